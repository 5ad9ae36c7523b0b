"""How a tool set reaches its services: URLs, credentials and pooled clients."""

import os
import re
from collections.abc import Iterable
from copy import copy
from typing import TYPE_CHECKING, Any

from .http.addresses import Addresses, ByService, Urls, by_service, expand, variables_in
from .http.credentials import CALLER, Credentials, Given
from .http.faults import unconfigured
from .http.gate import Gate
from .http.network import Certificate, Network, Verify
from .http.request import header_fault
from .http.routes import Routes
from .plan import Plan
from .settings import Profile, Settings

if TYPE_CHECKING:
    from .http.clients import Clients

CONCURRENCY = 64  # requests in flight to one service, unless acigen.yaml says otherwise
_SECRET_HEADER = re.compile("auth|key|token|secret|passw|cookie|session|signature", re.IGNORECASE)


class Connection:
    """Safe to share between threads and event loops. Nothing is opened before the first request."""

    def __init__(
        self,
        plan: Plan,
        *,
        base_url: Urls | None = None,
        token_url: Urls | None = None,
        credentials: Given | None = None,
        env: str | None = None,
        variables: ByService | None = None,
        headers: ByService | None = None,
        verify: Verify = True,
        cert: Certificate | None = None,
        proxy: Any = None,
        transport: Any = None,
        settings: Settings | None = None,
    ) -> None:
        settings = settings or plan.settings
        profile = _profile(settings, env)
        self.allow = profile.allow
        self.addresses = Addresses(plan, settings.profiles, profile, base_url, token_url, variables)
        self.credentials = Credentials(plan, profile.credentials, credentials)
        self.routes = Routes(plan)
        self.true_totals: set[str] = set()  # operations whose total has exceeded its page
        self.gates = {
            name: Gate(service.settings.concurrency or CONCURRENCY)
            for name, service in plan.services.items()
        }
        self.scope = " ".join(
            f"{name}={self.addresses.base_or_blank(name)}" for name in sorted(plan.services)
        )
        self._plan = plan
        self._given_headers = by_service("headers", headers, plan.services)
        for name, value in (pair for each in self._given_headers.values() for pair in each.items()):
            if fault := header_fault(name, value):
                raise ValueError(f"headers: {name!r} {fault}.")
        self._headers: dict[str, dict[str, str]] = {}
        self._header_secrets = self._find_header_secrets()
        self._pool = _Pool(Network(verify, cert, proxy, transport), settings.max_reply_bytes)

    @property
    def clients(self) -> Clients:
        return self._pool.open()

    def headers(self, service: str) -> dict[str, str]:
        """Those that go with every request to this service, and like credentials nowhere else."""
        if service not in self._headers:
            given = self._given_headers[service]
            replaced = {name.lower() for name in given}
            headers = {
                name: expand(value, service)
                for name, value in self._plan.services[service].settings.headers.items()
                if name.lower() not in replaced
            }
            for name, value in headers.items():
                if fault := header_fault(name, value):
                    raise unconfigured(
                        service, f"The header {name!r} {fault}.", "Mend acigen.yaml."
                    )
            self._header_secrets = self._find_header_secrets()  # the environment may have changed
            self._headers[service] = {key: text.strip() for key, text in (headers | given).items()}
        return self._headers[service]

    def secrets(self) -> Iterable[str]:
        """Every credential in use, in each form in which it is sent."""
        return tuple(dict.fromkeys((*self._header_secrets, *self.credentials.secrets())))

    def with_credentials(self, credentials: Given) -> Connection:
        """For one caller. It shares pools and caps with this one, but no token of the caller's."""
        other = copy(self)
        other.credentials = copy(self.credentials)
        other.credentials.add(credentials, CALLER)
        return other

    def close(self) -> None:
        if self._pool.clients:
            self._pool.clients.close()

    async def aclose(self) -> None:
        if self._pool.clients:
            await self._pool.clients.aclose()

    def _find_header_secrets(self) -> list[str]:
        secrets = []
        for service, given in self._given_headers.items():
            configured = self._plan.services[service].settings.headers
            for name, value in (*configured.items(), *given.items()):
                if variables := variables_in(value):
                    secrets += [os.environ.get(variable, "").strip() for variable in variables]
                elif _SECRET_HEADER.search(name):
                    secrets += [value.strip(), *value.split()[-1:]]
        return [secret for secret in dict.fromkeys(secrets) if secret]


class _Pool:
    """Puts off importing the HTTP library until a request needs it."""

    def __init__(self, network: Network, max_reply_bytes: int) -> None:
        self._arguments = network, max_reply_bytes
        # A forked process must not read the replies on its parent's sockets.
        self._by_process: dict[int, Clients] = {}

    @property
    def clients(self) -> Clients | None:
        return self._by_process.get(os.getpid())

    def open(self) -> Clients:
        if clients := self.clients:
            return clients
        from .http.clients import Clients

        return self._by_process.setdefault(os.getpid(), Clients(*self._arguments))


def _profile(settings: Settings, env: str | None) -> Profile:
    if not env:
        return Profile()
    if env not in settings.profiles:
        choices = ", ".join(settings.profiles)
        fix = f"Use: {choices}." if choices else "Declare it under profiles in acigen.yaml."
        raise ValueError(f"env: no profile is named {env!r}. {fix}")
    return settings.profiles[env]
