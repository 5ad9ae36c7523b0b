"""Which redirects are followed, and which of those carry credentials."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import urljoin, urlsplit

from ..call import Call
from ..effects import Reply
from ..outcome import Part
from ..plan import Step
from ..record import is_write
from ..result import Error
from .addresses import origin

MOST = 5


@dataclass(slots=True, repr=False)
class Hop:
    method: str
    url: str
    content: bytes | None
    trusted: bool = True  # every hop so far was to the service itself
    after_write: bool = False  # the write is done, and this only fetches its result


def is_redirect(reply: Reply) -> bool:
    return reply.status in (301, 302, 303, 307, 308) and "location" in reply.headers


def next_hop(call: Call, step: Step, hop: Hop, reply: Reply) -> Hop | Part:
    try:
        url = urljoin(hop.url, reply.headers["location"]).partition("#")[0]
        own, listed = _is_own(call, step, url), _is_listed(call, step, url)
    except ValueError:
        return _refused(step, reply.status, "an address that is not valid")
    done = hop.after_write or (is_write(step.risk) and reply.status == 303)
    pending = is_write(step.risk) and not done
    if pending and reply.status == 302:
        # This is how servers say both "done, see there" and "log in first".
        message = f"The {step.service} service answered with a redirect to {_shown(url)}."
        error = Error("outcome_unknown", message, hint=call.how_to_check, service=step.service)
        return Part(step, error=error, status=302)
    as_get = reply.status == 303 and hop.method != "HEAD"
    method, content = ("GET", None) if as_get else (hop.method, hop.content)
    if own and hop.trusted and not (pending and reply.status == 301):
        return Hop(method, url, content, True, done)
    if (own or listed) and content is None and not pending:
        return Hop(method, url, None, False, done)
    if done:
        return written(step, url)
    if not pending and not step.accept and step.returns is None and reply.status in (302, 303, 307):
        # The spec promises no content, so the address is the answer: a download, as a rule.
        note = "The service points to another host, which was not contacted."
        return Part(step, {"location": url}, status=reply.status, notes=[note])
    return _refused(step, reply.status, _shown(url))


def written(step: Step, url: str) -> Part:
    return Part(step, {"location": url}, status=303, notes=["Done; its result was not fetched."])


def endless(step: Step, hop: Hop) -> Part:
    if hop.after_write:
        return written(step, hop.url)
    message = f"The {step.service} service redirected more than {MOST} times."
    return Part(step, error=Error("backend_error", message, service=step.service))


def _refused(step: Step, status: int, where: str) -> Part:
    message = f"The {step.service} service redirected to {where}; that was not followed."
    hint = "The operator should check the base URL and credential, or set redirect_hosts."
    error = Error("backend_error", message, hint=hint, service=step.service, status=status)
    return Part(step, error=error, status=status)


def _is_own(call: Call, step: Step, url: str) -> bool:
    addresses = call.connection.addresses
    base = addresses.base(step.service, step.servers)
    scheme, host, port = origin(base)
    upgraded = (scheme, port) == ("http", 80) and origin(url) == ("https", host, 443)
    if "@" in urlsplit(url).netloc or not (upgraded or origin(url) == origin(base)):
        return False
    # Behind a gateway, services share a host. The one with the longest matching prefix owns it.
    bases = [base, *map(addresses.base_or_blank, call.plan.services)]
    path = urlsplit(url).path + "/"
    owners = [
        each
        for each in bases
        if each and origin(each) == origin(base) and path.startswith(urlsplit(each).path + "/")
    ]
    return max(owners, key=len, default=base) in (base, addresses.base_or_blank(step.service))


def _is_listed(call: Call, step: Step, url: str) -> bool:
    scheme, host, _ = origin(url)
    patterns = call.plan.services[step.service].settings.redirect_hosts
    return scheme in ("http", "https") and any(fnmatchcase(host or "", each) for each in patterns)


def _shown(url: str) -> str:
    return url.partition("?")[0][:200]
