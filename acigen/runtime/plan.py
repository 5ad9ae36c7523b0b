"""The plan: all that acigen decided, and the only thing that the runtime and emitters read."""

from typing import Any, Literal

from msgspec import UNSET

from .arguments.rules import Rule
from .paging.model import Paging
from .record import JsonSchema, Record, Risk, is_write
from .replies.envelope import Envelope
from .settings import Scheme, Server, ServiceSettings, Settings

FORMAT = 1
SMALL_TOOLS = 20  # a set of more is not sent whole, unless tiers are off
SHAPES = "#/$defs/"  # a `$ref` in any schema of the plan is this prefix and a key of Plan.shapes
UNIT = "x-unit"  # a keyword of a field in any schema of the plan, such as "ms" or "s since 1970"
SINCE_1970 = " since 1970"
TIME_FORMAT = "x-time-format"  # a keyword too, where the wire's form is not as `format` says

Location = Literal["path", "query", "header", "cookie", "querystring", "body"]
Tier = Literal["core", "domain", "tail"]


class Argument(Record, frozen=True):
    """One input of a tool. Its name is unique in the tool, `options` included."""

    name: str
    schema: JsonSchema  # of the value on the wire; `rule` says what a caller writes instead
    description: str = ""
    required: bool = False  # whichever steps run
    folded: bool = False  # under `options`
    rule: Rule | None = None
    source: str = ""  # the tool that yields or lists its values
    designed_as: str = ""  # its name before the user renamed it

    @property
    def place(self) -> str:
        return f"options.{self.name}" if self.folded else self.name


class Earlier(Record, frozen=True):
    """A value from the reply to an earlier part."""

    part: str
    path: tuple[str | int, ...] = ()


class Binding(Record, frozen=True):
    """Where one value of a request comes from: an argument, an earlier reply or a constant."""

    wire: str  # in the body, "" stands for the whole of it
    location: Location
    argument: str = ""
    earlier: Earlier | None = None
    constant: Any = UNSET
    required: bool = False
    under: tuple[str, ...] = ()  # the objects that hold a body field, outermost first
    style: str = ""  # "" is the location's default: simple in paths and headers, else form
    explode: bool | None = None  # None is the style's default: true for form and deepObject
    allow_reserved: bool = False
    media_type: str = ""  # of a parameter that has `content`, or of a multipart part


class Step(Record, frozen=True):
    """One operation of a tool, and when it runs.

    Steps with the same `part` are alternatives. The one that runs has its `select` matched and its
    required bindings given, and uses the most of the arguments. The main part, "", always runs;
    another runs when `include` names it. In a workflow every part runs, in order.
    """

    service: str
    method: str
    path: str  # as the spec writes it; a "#fragment" is not sent, a "?query" is
    part: str = ""
    select: dict[str, Any] = {}  # the values that choose it, such as {"format": "diff"}
    summary: str = ""
    bindings: tuple[Binding, ...] = ()
    body_type: str = ""  # the media type to send; "" if the operation has no body
    body_required: bool = False  # send an empty body when no field is given
    accept: str = ""
    security: tuple[dict[str, tuple[str, ...]], ...] | None = None  # None: the service's
    servers: tuple[Server, ...] = ()  # where they differ from the service's
    risk: Risk = "L1"
    paging: Paging | None = None  # set on every list, also one that the backend does not page
    idempotency_header: str = ""
    returns: JsonSchema | None = None  # without the envelope; for a list, an array of its items
    units: dict[str, Rule] = {}  # of the reply's numbers, by field

    @property
    def operation(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def id(self) -> str:
        """Its operation among those of all services."""
        return f"{self.service}: {self.operation}"


class Description(Record, frozen=True):
    """The elements of a description. The seventh, arguments, is on each Argument."""

    purpose: str = ""
    when: str = ""
    when_not: str = ""
    returns: str = ""
    errors: str = ""
    effects: str = ""

    def __str__(self) -> str:
        parts = self.purpose, self.when, self.when_not, self.returns, self.errors, self.effects
        return " ".join(filter(None, parts))


class Shortcut(Record, frozen=True):
    """The facet of another tool that gives this tool's subjects by their owner."""

    tool: str
    part: str


class Tool(Record, frozen=True):
    name: str
    domain: str  # its subject, a lower-case identifier
    risk: Risk
    description: Description
    steps: tuple[Step, ...]
    arguments: tuple[Argument, ...] = ()  # `include` and `format` too, but no other control
    tier: Tier = "tail"
    one_of: tuple[tuple[tuple[str, ...], ...], ...] = ()  # each: give exactly one of these groups
    any_of: tuple[tuple[tuple[str, ...], ...], ...] = ()  # each: give at least one whole group
    workflow: bool = False
    keyed: bool = False  # takes `idempotency_key`
    replaces: bool = False  # fields that are left out may be cleared
    check_with: str = ""  # the read that shows whether this write happened
    shortcut: Shortcut | None = None  # a model may give that owner's key to this tool
    examples: tuple[dict[str, Any], ...] = ()  # calls, as a model would write them
    requests: tuple[str, ...] = ()  # what a user might ask for, to help search
    keywords: str = ""  # more words from the spec, to help search
    deprecated: bool = False
    timeout: float | None = None
    fallback: str = ""
    reveal: tuple[str, ...] = ()  # fields that are not redacted
    designed_as: str = ""  # its name before the user renamed it
    reasons: tuple[str, ...] = ()  # "pass: why", for people

    @property
    def writes(self) -> bool:
        return is_write(self.risk)


class Service(Record, frozen=True):
    title: str = ""
    servers: tuple[Server, ...] = ()
    schemes: dict[str, Scheme] = {}
    security: tuple[dict[str, tuple[str, ...]], ...] = ()  # alternatives: scheme to scopes
    envelope: Envelope | None = None
    settings: ServiceSettings = ServiceSettings()


class Skipped(Record, frozen=True):
    service: str
    operation: str
    reason: str
    defect: bool = False


class Succession(Record, frozen=True):
    """How often one operation followed another. Operations are "service: METHOD /path"."""

    first: str
    then: str
    count: int
    # For a parameter of `then`, what it nearly always equalled: a parameter of `first`, by its
    # wire name, or a field of the reply to `first`, by its path.
    same: dict[str, str] = {}
    from_reply: dict[str, tuple[str | int, ...]] = {}
    unrelated: tuple[str, ...] = ()  # its parameters that mostly equalled neither


class Traces(Record, frozen=True):
    """Counts from traces. No traced value is ever kept."""

    calls: dict[str, int] = {}
    successions: tuple[Succession, ...] = ()


class Plan(Record, frozen=True):
    format: int
    name: str
    services: dict[str, Service]
    tools: tuple[Tool, ...]  # sorted by name
    description: str = ""
    version: str = ""  # of the package, from acigen.yaml
    tiered: bool = False  # only the core is sent, and the rest is found by search
    settings: Settings = Settings()
    skipped: tuple[Skipped, ...] = ()
    excluded: dict[str, tuple[str, ...]] = {}  # the operations of each tool that the user dropped
    traces: Traces = Traces()
    shapes: dict[str, JsonSchema] = {}
