"""Downloads a document."""

from collections.abc import Callable, Mapping

import httpx2

from acigen.spec.documents import public_url
from acigen.spec.ir import InputError, Source
from acigen.spec.limits import MAX_BYTES, too_large
from acigen.spec.raw import unusable

MAX_REDIRECTS = 10
_ACCEPT = {"Accept": "application/json, application/yaml, */*;q=0.5"}


def fetch(
    url: str,
    headers: Mapping[str, str] | None = None,
    *,
    may_fetch: Callable[[str], bool] | None = None,
    shown: str = "",
) -> tuple[bytes, str]:
    """The body, and the URL that it came from without any credential.

    `headers` go only to the origin of `url`. `may_fetch` judges each redirect. Errors name `shown`.
    """
    source = Source(shown or public_url(url))
    try:
        first = target = httpx2.URL(url)
        with httpx2.Client(timeout=60, headers=_ACCEPT) as client:
            for _ in range(MAX_REDIRECTS + 1):
                own = headers if _origin(target) == _origin(first) else None
                with client.stream("GET", target, headers=own) as response:
                    if response.next_request is None:
                        return _body(response, source), public_url(str(target))
                    target = response.next_request.url
                if may_fetch and not may_fetch(str(target)):
                    raise _failed(source, f"it redirects to {target.host}, which is not allowed")
    except httpx2.LocalProtocolError, httpx2.InvalidURL, UnicodeError:
        # These errors quote the value, which may be a credential.
        raise _failed(source, "the URL or a header holds a character that HTTP forbids") from None
    except httpx2.HTTPError as error:
        raise _failed(source, str(error) or type(error).__name__) from None
    raise _failed(source, f"it redirects more than {MAX_REDIRECTS} times")


def is_under(url: str, prefix: str) -> bool:
    """Whether a URL has the origin of `prefix`, and a path at or below its path."""
    try:
        inner, outer = httpx2.URL(url), httpx2.URL(prefix)
    except httpx2.InvalidURL:
        return False
    segments, wanted = inner.path.split("/"), outer.path.rstrip("/").split("/")
    return (
        _origin(inner) == _origin(outer)
        and segments[: len(wanted)] == wanted
        and ".." not in segments
    )


def _origin(url: httpx2.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def _body(response: httpx2.Response, source: Source) -> bytes:
    if not response.is_success:
        denied = response.status_code in (401, 403)
        hint = "`acigen pull` sends the credentials in a service's pull.headers" if denied else ""
        raise _failed(source, f"the server answered {response.status_code}", hint)
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        if len(data) > MAX_BYTES:
            raise too_large(source.file)
    return bytes(data)


def _failed(source: Source, reason: str, hint: str = "") -> InputError:
    return unusable("download", source, f"cannot download the document: {reason}", hint)
