"""What acigen.yaml can say.

An operation is selected by "METHOD /path", by its operationId, or by either after "service: ".
"""

from typing import Any, Literal

from msgspec import UNSET

from acigen.runtime.arguments.rules import Rule
from acigen.runtime.paging.model import Paging
from acigen.runtime.plan import Description, Tier
from acigen.runtime.record import Record, Risk
from acigen.runtime.replies.envelope import Envelope
from acigen.runtime.settings import ServiceSettings, Settings


class Filter(Record, frozen=True):
    """The operations that match every key given. Values are globs."""

    service: str = ""
    tag: str = ""
    path: str = ""
    method: str = ""
    risk: Risk | None = None
    operation: str = ""


class ArgumentConfig(Rule, frozen=True, omit_defaults=True):
    """Changes to one argument. `kind: plain` switches off what was inferred."""

    name: str = ""
    description: str | None = None
    pin: Any = UNSET  # always send this value, and show no argument
    hide: bool = False  # never send it
    required: bool | None = None
    folded: bool | None = None
    source: str = ""
    schema: dict[str, Any] = {}  # tighter bounds or a pattern, as JSON Schema keywords


class ToolConfig(Record, frozen=True):
    """Changes to the tool of this name, or with `operations`, a tool made of those operations.

    As `x-acigen` on an operation, it applies to the tool that the operation is in.
    """

    operations: tuple[str, ...] = ()
    name: str = ""
    split: bool = False  # one tool for each of its operations
    exclude: bool = False
    domain: str = ""
    risk: Risk | None = None
    tier: Tier | None = None
    description: Description | str = ""  # a string is the purpose
    arguments: dict[str, ArgumentConfig] = {}
    one_of: tuple[tuple[str, ...], ...] = ()  # each: give exactly one of these arguments
    examples: tuple[dict[str, Any], ...] = ()
    requests: tuple[str, ...] = ()
    paging: Paging | Literal[False] | None = None
    timeout: float | None = None
    fallback: str = ""
    reveal: tuple[str, ...] = ()


class WorkflowStep(Record, frozen=True):
    name: str
    operation: str
    # By wire name: "$arguments.NAME", "$steps.STEP.path.to.field" or a constant.
    bind: dict[str, Any] = {}


class Workflow(Record, frozen=True):
    description: Description | str
    steps: tuple[WorkflowStep, ...]


class Pull(Record, frozen=True):
    url: str
    headers: dict[str, str] = {}  # ${NAME} is read from the environment


class ServiceConfig(ServiceSettings, frozen=True):
    spec: str = ""  # a file, from the folder of acigen.yaml, or a URL
    pull: Pull | None = None
    overlays: tuple[str, ...] = ()
    envelope: Envelope | Literal[False] | None = None


class Lint(Record, frozen=True):
    ignore: tuple[str, ...] = ()  # "rule", or "rule:tool" for one tool


class Config(Settings, frozen=True):
    format: Literal[1] = 1
    name: str = ""
    version: str = ""
    description: str = ""
    services: dict[str, ServiceConfig] = {}  # if empty, the specs beside acigen.yaml
    allow_refs: tuple[str, ...] = ()  # folders and URL prefixes
    traces: tuple[str, ...] = ()
    include: tuple[Filter, ...] = ()
    exclude: tuple[Filter, ...] = ()
    merge: bool = True  # false gives one tool for each operation
    tiers: Literal["auto", "off", "search"] = "auto"
    arguments: dict[str, ArgumentConfig] = {}  # for every tool that has one of this name
    tools: dict[str, ToolConfig] = {}
    workflows: dict[str, Workflow] = {}
    lint: Lint = Lint()
