"""A tool as a model sees it, before any vendor's envelope."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..arguments.nulls import null_warning, with_nulls
from ..arguments.shown import shown_schema
from ..plan import Plan, Tool
from ..record import JsonSchema
from .dialects import portable

if TYPE_CHECKING:
    from ..builtins import Builtin


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    description: str
    schema: JsonSchema
    hints: dict[str, bool] = field(default_factory=dict)  # MCP's annotations
    examples: tuple[dict[str, Any], ...] = ()


def definition(
    tool: Tool | Builtin,
    plan: Plan,
    time_zone: str = "",
    *,
    full: bool = False,
    nulls: bool = True,
) -> Definition:
    """With `full`, the schema spells out `options` too, and offers no null for an omission."""
    if isinstance(tool, Tool):
        schema = shown_schema(tool, plan, full=full, time_zone=time_zone)
        if nulls and not full:
            schema = with_nulls(schema, tool, plan)
        examples, warning = tool.examples, null_warning(tool, plan)
    else:
        schema, examples, warning = tool.schema, (), ""
    description = str(tool.description) or title_of(tool.name)  # some vendors refuse an empty one
    description = f"{description} {warning}".strip()
    return Definition(tool.name, description, portable(schema), _hints(tool), examples)


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _hints(tool: Tool | Builtin) -> dict[str, bool]:
    if not tool.writes:
        return {"readOnlyHint": True}
    if not isinstance(tool, Tool):
        return {"readOnlyHint": False, "destructiveHint": True}
    methods = {step.method for step in tool.steps}
    # MCP counts as destructive all that does more than add.
    overwrites = tool.replaces or tool.name.startswith("update_") or "PATCH" in methods
    hints = {"readOnlyHint": False, "destructiveHint": tool.risk >= "L4" or overwrites}
    if methods <= {"PUT", "DELETE"}:
        hints["idempotentHint"] = True
    return hints
