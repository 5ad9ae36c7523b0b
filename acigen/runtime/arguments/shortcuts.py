"""A model that has only an owner's id still turns to the tool that is named for what it wants.

A pointer in prose does not stop it. So that tool takes the owner's key, and runs the owner's facet.
"""

from typing import Any

from ..plan import Argument, Plan, Tool
from ..result import Error, ToolError

_PASSED_ON = ("limit", "cursor", "fields", "options")
_NOT_GIVEN = (None, "")


def owner_key(tool: Tool, plan: Plan) -> Argument | None:
    """The argument that takes the tool's shortcut, if the caller may use that facet."""
    shortcut = tool.shortcut
    if shortcut is None or sum(each.required for each in tool.arguments) > 1:
        return None
    host = next((each for each in plan.tools if each.name == shortcut.tool), None)
    steps = [step for step in host.steps if step.part == shortcut.part] if host else []
    keys = {each.argument for step in steps for each in step.bindings if each.required} - {""}
    if host is None or len(keys) != 1 or any(each.name in keys for each in tool.arguments):
        return None
    key = next(each for each in host.arguments if each.name in keys)
    said = f"Instead, for the {shortcut.part} of one {host.name.partition('_')[2] or 'owner'}."
    return Argument(key.name, key.schema, said.replace("_", " "))


def routed(tool: Tool, plan: Plan, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The tool that answers a model's call, and the arguments for it."""
    key = owner_key(tool, plan)
    if key is None or tool.shortcut is None:
        return tool.name, given
    others = {name: value for name, value in given.items() if name != key.name}
    if given.get(key.name) in _NOT_GIVEN:
        return tool.name, others
    for name, value in others.items():
        if value not in _NOT_GIVEN and name not in ("include", *_PASSED_ON):
            message = f"{name[:100]} cannot be combined with {key.name}."
            raise ToolError(Error("invalid_params", message, name[:100], "Drop one of them."))
    kept = {name: given[name] for name in (key.name, *_PASSED_ON) if name in given}
    return tool.shortcut.tool, kept | {"include": [tool.shortcut.part]}
