"""All that the steps of one call share."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .connection import Connection
from .plan import Plan, Tool

if TYPE_CHECKING:
    from .arguments.checker import Checked
    from .state import ScopedStore


@dataclass(slots=True)
class Call:
    plan: Plan = field(repr=False)
    tool: Tool = field(repr=False)
    checked: Checked = field(repr=False)
    connection: Connection
    deadline: float  # on the clock of time.monotonic
    trace_id: str
    traceparent: str
    idempotency_key: str = ""
    store: ScopedStore | None = field(default=None, repr=False)  # for cursors too long to copy

    @property
    def how_to_check(self) -> str:
        means = f" with {self.tool.check_with}" if self.tool.check_with else ""
        return f"Check{means} whether it was done before repeating it."
