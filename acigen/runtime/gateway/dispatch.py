"""From a name and arguments, as a model wrote them, to a tool that the caller may use."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import UNSET

from ..arguments.shortcuts import routed
from ..builtins import Builtin
from ..nearest import nearest
from ..plan import Tool
from ..replies.decode import Unreadable, parse_json
from ..result import Error, ToolError
from .context import Gateway, Request
from .offer import find

_DEEPEST = 100
_DISPATCHERS = "call_read_tool", "call_write_tool"
_TYPES: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool}


def resolve(request: Request) -> Tool | Builtin:
    """Find the tool, through a dispatcher if need be, and make `request.arguments` a dict."""
    gateway, called = request.gateway, request.name
    request.arguments = as_object(request.arguments)
    if called in _DISPATCHERS:
        request.name, request.arguments = _unwrap(request.arguments)
    request.parsed = True
    request.tool = gateway.catalogue.whole.tools.get(request.name)
    tool = _lookup(gateway, request.name, field="name" if called in _DISPATCHERS else "")
    if tool.writes and called == "call_read_tool":
        message = f"{tool.name} changes data, and call_read_tool only reads."
        raise ToolError(Error("permission_denied", message, "name", "Use call_write_tool."))
    return tool if request.program or isinstance(tool, Builtin) else _by_owner(request, tool)


def _by_owner(request: Request, tool: Tool) -> Tool:
    """The tool that has this one's subjects as a facet, if the call gives their owner's key."""
    catalogue = request.gateway.catalogue
    request.name, request.arguments = routed(tool, catalogue.plan, request.arguments)
    if request.name != tool.name:
        request.tool = catalogue.whole.tools[request.name]
        request.note = f"Ran as {request.name} with include={request.arguments['include']}."
    return catalogue.tools[request.name]


def _lookup(gateway: Gateway, name: str, field: str) -> Tool | Builtin:
    if tool := find(gateway, name):
        return tool
    if name in gateway.catalogue.whole.tools:
        hint = "Tell the user; do not work around it."
        raise ToolError(Error("permission_denied", f"Your role may not use {name}.", field, hint))
    name = name[:100]
    candidates = tuple(nearest(name, list(gateway.catalogue.tools)))
    hint = "Find one with search_tools." if gateway.plan.tiered and gateway.plan.tools else ""
    raise ToolError(Error("unknown_tool", f"No tool is named {name!r}.", field, hint, candidates))


def as_object(arguments: Any, field: str = "") -> dict[str, Any]:
    hint = 'Write one JSON object, such as {"name": "value"}.'
    if isinstance(arguments, str):
        try:
            arguments = parse_json(arguments.strip().removeprefix("\ufeff") or "{}")
        except Unreadable as fault:
            message = f"The text of the arguments {fault}."
            raise ToolError(Error("invalid_params", message, field, hint)) from None
    if arguments is None:
        return {}
    if not isinstance(arguments, Mapping):
        raise ToolError(Error("invalid_params", "The arguments are not an object.", field, hint))
    given = {str(name): value for name, value in arguments.items() if value is not UNSET}
    if _is_deeper(given, _DEEPEST):
        message = f"The arguments are nested more than {_DEEPEST} levels deep."
        raise ToolError(Error("invalid_params", message, field))
    return given


def _is_deeper(value: Any, levels: int) -> bool:
    if isinstance(value, dict):
        value = value.values()
    elif not isinstance(value, list | tuple):
        return False
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in value)


def _unwrap(outer: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The tool and arguments inside a dispatcher's. Those beside `arguments` are meant for it."""
    name = outer.get("name")
    if not isinstance(name, str) or name in _DISPATCHERS:
        raise ToolError(Error("invalid_params", "Give the name of the tool to run.", "name"))
    inner = as_object(outer.get("arguments"), "arguments")
    for key, value in outer.items():
        if key not in ("name", "arguments") and inner.setdefault(key, value) != value:
            message = "Given twice, with different values."
            raise ToolError(Error("invalid_params", message, key, "Give it inside arguments only."))
    return name, inner


def check_builtin(tool: Builtin, arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments of a built-in tool, which are all scalars, in their proper types."""
    properties = tool.schema["properties"]
    given = {name: value for name, value in arguments.items() if value is not None}
    missing = (name for name in tool.schema.get("required", ()) if name not in given)
    faults = [Error("invalid_params", "Required.", name) for name in missing]
    for name, value in given.items():
        if name not in properties:
            choices = tuple(properties)
            faults.append(Error("invalid_params", "Unknown argument.", name[:100], "", choices))
            continue
        kind = properties[name].get("type")
        try:
            given[name] = msgspec.convert(value, _TYPES.get(kind, Any), strict=False)
        except msgspec.ValidationError:
            faults.append(Error("invalid_params", f"Must be of type {kind}.", name))
    if faults:
        raise ToolError(msgspec.structs.replace(faults[0], others=tuple(faults[1:])))
    return given
