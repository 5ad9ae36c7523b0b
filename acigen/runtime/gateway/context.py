"""What a call runs under, and what is known of it as it goes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..arguments.checker import Checked
from ..connection import Connection
from ..plan import Plan, Step, Tool
from ..record import Risk
from ..redaction import MARK, Redactor
from ..settings import Settings
from ..state import ScopedStore
from ..state.recent import Recent
from ..steps import Call
from .catalogue import Catalogue
from .limits import RateLimits
from .options import Approver, Summariser, Validator

if TYPE_CHECKING:
    from .audit import AuditLog


@dataclass(frozen=True, slots=True)
class Gateway:
    """One caller's view of a tool set."""

    catalogue: Catalogue
    connection: Connection
    store: ScopedStore
    granted: Risk | None  # by the operator or the profile
    allow: Risk  # in force, once the role has had its say
    caller: str  # "" is the user of this process
    session: str
    domains: frozenset[str]
    approver: Approver | None
    validator: Validator | None
    summariser: Summariser | None
    # Shared by all callers:
    audit_log: AuditLog | None
    limits: RateLimits
    failures: Recent[tuple[str, int]]  # for each failing call, its error and how often in a row
    originals: Recent[Any]  # the data of keyed writes, where the stored copy differs from it

    @property
    def plan(self) -> Plan:
        return self.catalogue.plan

    @property
    def settings(self) -> Settings:
        return self.catalogue.settings

    def redactor(self, tool: Tool | None, more_secrets: tuple[str, ...] = ()) -> Redactor:
        return Redactor(
            lambda: (*self.connection.secrets(), *more_secrets),
            reveal=self.settings.reveal + (tool.reveal if tool else ()),
            redact=self.settings.redact + (self.catalogue.passwords(tool) if tool else ()),
        )


@dataclass
class Request:
    """One call. `name` and `arguments` are those of the real tool once a dispatcher is opened."""

    gateway: Gateway
    name: str
    arguments: Any
    program: bool  # from a typed wrapper, not from a model
    approver: Approver | None
    trace_id: str
    traceparent: str
    parsed: bool = False
    note: str = ""  # says so, if it runs as another tool than the one that was called
    tool: Tool | None = None  # to redact by, even if the role may not use it
    sent: list[Step] = field(default_factory=list)
    may_have_written: bool = False

    @cached_property
    def redactor(self) -> Redactor:
        """It also knows the secrets among the arguments, which a URL or a reply may repeat."""
        masked = self.gateway.redactor(self.tool).value(self.arguments)
        secrets = _masked_values(self.arguments, masked)
        return self.gateway.redactor(self.tool, tuple(secrets))


@dataclass(slots=True)
class Job:
    """A call whose arguments have passed every check, with the steps that it will run."""

    request: Request
    tool: Tool
    checked: Checked
    steps: list[Step]
    deadline: float = 0  # set when it is sent

    @property
    def gateway(self) -> Gateway:
        return self.request.gateway

    @property
    def previews(self) -> bool:
        dry_run = self.checked.dry_run
        return self.tool.writes and (not self.request.program if dry_run is None else dry_run)

    @property
    def is_allowed(self) -> bool:
        return self.tool.risk <= self.gateway.allow

    @property
    def timeout(self) -> float:
        services = (self.gateway.plan.services[step.service] for step in self.steps)
        slowest = (
            service.settings.timeout or self.gateway.settings.timeout for service in services
        )
        return self.tool.timeout or max(slowest)

    def call(self, idempotency_key: str = "") -> Call:
        return Call(
            plan=self.gateway.plan,
            tool=self.tool,
            checked=self.checked,
            connection=self.gateway.connection,
            deadline=self.deadline,
            trace_id=self.request.trace_id,
            traceparent=self.request.traceparent,
            idempotency_key=idempotency_key,
            store=self.gateway.store,
        )


def _masked_values(value: Any, masked: Any) -> list[str]:
    if isinstance(value, str | int):
        return [str(value)] if masked == MARK else []
    if isinstance(value, dict) and isinstance(masked, dict):
        value, masked = list(value.values()), list(masked.values())
    if isinstance(value, list | tuple) and isinstance(masked, list):
        pairs = zip(value, masked, strict=False)
        return [secret for pair in pairs for secret in _masked_values(*pair)]
    return []
