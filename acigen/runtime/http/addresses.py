"""Where each service is: from the options, the profile, acigen.yaml or the spec, in that order."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any
from urllib.parse import urljoin, urlsplit

from ..plan import Plan
from ..result import ToolError
from ..settings import Profile, Server
from .faults import unconfigured

type Urls = str | Mapping[str, str]
type ByService = Mapping[str, str | Mapping[str, str]]

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_VARIABLE = re.compile(r"\$\{(\w+)\}")


class Addresses:
    def __init__(
        self,
        plan: Plan,
        profiles: Collection[str],
        profile: Profile,
        base_url: Urls | None,
        token_url: Urls | None,
        variables: ByService | None,
    ) -> None:
        self._services = plan.services
        self._profiles = profiles
        self._profile = profile
        self._base_urls = _given_urls("base_url", base_url, plan.services)
        self._token_urls = _given_urls("token_url", token_url, plan.services)
        self._variables = by_service("variables", variables, plan.services)
        self._known: dict[str, str] = {}

    def base(self, service: str, servers: tuple[Server, ...] = ()) -> str:
        """The URL before an operation's path. `servers` are the operation's own, if any."""
        if servers:
            return self._find(service, servers)
        if service not in self._known:
            self._known[service] = self._find(service, self._services[service].servers)
        return self._known[service]

    def base_or_blank(self, service: str, servers: tuple[Server, ...] = ()) -> str:
        try:
            return self.base(service, servers)
        except ToolError:
            return ""

    def token(self, service: str, declared: str) -> str:
        url = self._token_urls.get(service) or _of(self._profile.token_url, service)
        url = expand(url, service) if url else declared
        return url and urljoin(self.base(service) + "/", url)

    def _find(self, service: str, servers: tuple[Server, ...]) -> str:
        settings = self._services[service].settings
        chosen = {**settings.variables, **self._variables[service]}
        if url := self._base_urls.get(service) or self._configured(service):
            defaults = servers[0].variables if servers else {}
            servers = (Server(url, defaults),)
        elif self._profiles:
            message = f"No profile in use gives a URL for the {service} service."
            hint = (
                f"Choose a profile with env (--env): {', '.join(self._profiles)}; or set base_url."
            )
            raise unconfigured(service, message, hint)
        urls = [_fill(server.url, server.variables | chosen) for server in servers]
        for url in urls:
            if not _fault(url) and "{" not in url and "?" not in url:
                return _normal(url)
        if urls and (missing := PLACEHOLDER.search(urls[0])):
            message = f"The URL of the {service} service needs a value for {missing[0]}."
            raise unconfigured(service, message, "Set it in variables, or set base_url.")
        why = f": the one given {_fault(urls[0]) or 'has a query'}" if urls else ""
        message = f"The {service} service has no usable URL{why}."
        raise unconfigured(service, message, f"Set base_url (--base-url {service}=URL).")

    def _configured(self, service: str) -> str:
        url = _of(self._profile.base_url, service) or self._services[service].settings.base_url
        prefix = self._profile.prefixes.get(service, "").strip("/")
        return url and f"{expand(url, service).rstrip('/')}/{prefix}"


def expand(text: str, service: str) -> str:
    def unset(name: str) -> ToolError:
        message = f"The {service} service needs the environment variable {name}."
        return unconfigured(service, message, "Set it and start again.")

    return from_environment(text, unset)


def from_environment(text: str, unset: Callable[[str], Exception]) -> str:
    """Replaces each ${NAME} of acigen.yaml. `unset` makes the error for one that has no value."""
    for name in variables_in(text):
        if not os.environ.get(name):
            raise unset(name)
    return _VARIABLE.sub(lambda found: os.environ[found[1]].strip(), text)


def variables_in(text: str) -> list[str]:
    return _VARIABLE.findall(text)


def by_service(
    option: str, given: ByService | None, services: Collection[str]
) -> dict[str, dict[str, str]]:
    """Reads `{name: value}`, which is for every service, and `{service: {name: value}}`."""
    given = given or {}
    own = {key: value for key, value in given.items() if isinstance(value, Mapping)}
    _check_services(option, own, services)
    shared = {key: value for key, value in given.items() if key not in own}
    return {
        service: {key: str(value) for key, value in {**shared, **own.get(service, {})}.items()}
        for service in services
    }


def origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)


def _given_urls(option: str, given: Urls | None, services: Collection[str]) -> dict[str, str]:
    if not given:
        return {}
    if not isinstance(given, Mapping):
        named = re.fullmatch(r"([^=:/]+)=(.*)", str(given))
        given = {named[1]: named[2]} if named else dict.fromkeys(services, str(given))
    _check_services(option, given, services)
    urls = {service: str(url).strip() for service, url in given.items()}
    for url in urls.values():
        if fault := _fault(PLACEHOLDER.sub("1", url)):
            raise ValueError(f"{option} {fault}. Write it like https://api.example/v1.")
        if option == "base_url" and "?" in url:
            raise ValueError("base_url has a query. Pin the parameter in acigen.yaml instead.")
    return urls


def _check_services(option: str, given: Mapping[str, Any], services: Collection[str]) -> None:
    for name in given:
        if name not in services:
            raise ValueError(f"{option}: no service is named {name!r}. Use: {', '.join(services)}.")


def _of(urls: Urls, service: str) -> str:
    return urls if isinstance(urls, str) else urls.get(service, "")


def _fill(url: str, variables: Mapping[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        given = variables.get(match[1])
        may_be_empty = match.end() == len(url) or url.count("/", 0, match.start()) > 2
        return given if given or (given == "" and may_be_empty) else match[0]

    return PLACEHOLDER.sub(value, url)


def _normal(url: str) -> str:
    return urlsplit(url).geturl().rstrip("/")


def _fault(url: str) -> str:
    """Never quotes the URL, which may hold a password."""
    try:
        scheme, host, _ = origin(url)
    except ValueError:
        return "has a malformed host or port"
    if scheme not in ("http", "https") or not host:
        return "does not start with http:// or https:// and a host"
    if "@" in urlsplit(url).netloc:
        return "holds a user name, which belongs in credentials"
    if "#" in url:
        return "has a fragment"
    return ""
