"""A model that has only an owner's id still turns to the tool that is named for what it wants.

A pointer in prose does not stop it. So that tool takes the owner's key, and runs the owner's facet.
"""

from typing import Any, NamedTuple

from msgspec import UNSET

from ..nearest import spelling
from ..plan import Argument, Plan, Tool
from ..result import Error, ToolError

_CONTROLS = frozenset({"limit", "cursor", "fields", "options"})
_NOT_GIVEN = (None, "")


class Way(NamedTuple):
    key: Argument  # the owner's, as this tool shows it
    host: str
    part: str
    takes: frozenset[str]  # the arguments of the facet


def way_by_owner(tool: Tool, plan: Plan) -> Way | None:
    """The tool's shortcut, if the caller may use that facet."""
    shortcut = tool.shortcut
    if shortcut is None or _is_narrowed(tool):
        return None
    host = next((each for each in plan.tools if each.name == shortcut.tool), None)
    steps = [step for step in host.steps if step.part == shortcut.part] if host else []
    bindings = [each for step in steps for each in step.bindings if each.argument]
    keys = {each.argument for each in bindings if each.required}
    if host is None or len(keys) != 1 or any(each.name in keys for each in tool.arguments):
        return None
    key = next(each for each in host.arguments if each.name in keys)
    said = f"Instead, for the {shortcut.part} of one {host.name.partition('_')[2] or 'owner'}."
    shown = Argument(key.name, key.schema, said.replace("_", " "))
    return Way(shown, host.name, shortcut.part, frozenset(each.argument for each in bindings))


def _is_narrowed(tool: Tool) -> bool:
    """Whether it insists on more than its own key: a pin or a filter, which the facet would skip."""
    bindings = [each for step in tool.steps for each in step.bindings]
    in_path = {each.argument for each in bindings if each.location == "path"}
    required = {each.name for each in tool.arguments if each.required}
    is_pinned = any(each.constant is not UNSET for each in bindings)
    return is_pinned or len(required) > 1 or not required <= in_path


def routed(tool: Tool, plan: Plan, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The tool that answers a model's call, and the arguments for it."""
    way = way_by_owner(tool, plan)
    if way is None:
        return tool.name, given
    key = way.key.name
    others = {name: value for name, value in given.items() if spelling(name) != spelling(key)}
    kept = {name: value for name, value in given.items() if value not in _NOT_GIVEN}
    if kept.keys() <= others.keys():
        return tool.name, others
    for name in sorted(kept.keys() & others.keys() - way.takes - _CONTROLS - {"include"}):
        message = f"{name[:100]} cannot be combined with {key}."
        raise ToolError(Error("invalid_params", message, name[:100], "Drop one of them."))
    return way.host, kept | {"include": [way.part]}
