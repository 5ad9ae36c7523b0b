"""Next links: what is taken from one, and what a cursor may say about one."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from ..call import Call
from ..http.request import Request
from ..http.styles import escape
from ..plan import Step
from ..values.paths import check_segment
from ..values.refusal import Refused
from .cursors import Place
from .names import roles

type Changes = list[tuple[str, str]]


def query_of(link: str) -> Changes:
    return parse_qsl(link.partition("#")[0].partition("?")[2], keep_blank_values=True)


@dataclass(frozen=True, slots=True)
class Links:
    """A link never leads to another host or operation, nor sets what the caller may not."""

    call: Call
    step: Step

    def changes(self, link: str, first_page: Request) -> Changes:
        """The parameters in which a link differs from the first page's request."""
        ours, theirs = query_of(first_page.target), query_of(link)
        changed = {name for name, _ in set(theirs) - set(ours)} - self._fixed()
        return [pair for pair in theirs if pair[0] in changed]

    def path(self, link: str, first_page: Request) -> str:
        """The link's own path, such as /orders/page/2, if it is in the service and is free."""
        base = self.call.connection.addresses.base(self.step.service, self.step.servers)
        try:
            url = urlsplit(urljoin(base + first_page.path, link))
            check_segment(url.path)
        except ValueError, Refused:
            return ""
        address = f"{url.scheme}://{url.netloc}{url.path}"
        path = quote(address.removeprefix(base), safe="/%:@!$&'()*+,;=")
        if not address.startswith(f"{base}/") or path.rstrip("/") == first_page.path.rstrip("/"):
            return ""
        return "" if self.call.connection.routes.is_taken(self.step, path) else path

    def follow(self, request: Request, place: Place) -> None:
        request.path = place.path or request.path
        changes = place.position if isinstance(place.position, list) else []
        changed = {escape(name) for name, _ in changes}
        kept = [pair for pair in request.query if pair.partition("=")[0] not in changed]
        request.query = [*kept, *(f"{escape(name)}={escape(value)}" for name, value in changes)]

    def only_pages(self, place: Place) -> bool:
        """Whether a caller who made this place up could do no more than move in the list."""
        if not isinstance(place.position, list):
            return not place.path
        filters = self._fixed() | {binding.wire for binding in self.step.bindings}
        return not place.path and all(
            roles(name) and name not in filters for name, _ in place.position
        )

    def _fixed(self) -> set[str]:
        """Credentials, and what the caller has no argument for."""
        step = self.step
        service = self.call.plan.services[step.service]
        schemes = (*service.schemes.values(), *service.settings.auth.values())
        fixed = {"_method", *(scheme.name for scheme in schemes)}
        fixed.update(step.paging.filters if step.paging else ())
        fixed.update(name for name, _ in query_of(step.path))
        fixed.update(binding.wire for binding in step.bindings)
        return fixed - {binding.wire for binding in step.bindings if binding.argument}
