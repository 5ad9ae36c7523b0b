"""What a call would put on the wire. Nothing is sent."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from acigen.runtime import Toolset
from acigen.runtime.arguments.checker import Checker
from acigen.runtime.choosing import choose
from acigen.runtime.gateway.dispatch import resolve
from acigen.runtime.media import to_json
from acigen.runtime.plan import Binding, Step, Tool
from acigen.runtime.result import Error, ToolError

from .conversation import Call, Sent

LIMIT = "limit"  # the one control that decides what is fetched; it is compared like a wire value


@dataclass(frozen=True, slots=True)
class Inspected:
    tool: str  # the real one, if it was called through a dispatcher
    arguments: dict[str, Any] | None  # redacted; None if they are no JSON object
    writes: bool = False
    requests: tuple[Sent, ...] = ()
    error: Error | None = None


def inspect(toolset: Toolset, call: Call) -> Inspected:
    request = toolset._request(call.name, call.arguments, program=False)
    tool, error = None, None
    requests: tuple[Sent, ...] = ()
    try:
        tool = resolve(request)
        if isinstance(tool, Tool):
            requests = _requests(toolset, tool, request.arguments)
    except ToolError as failure:
        error = request.redactor.error(failure.error)
    arguments = as_json(request.redactor.value(request.arguments)) if request.parsed else None
    return Inspected(request.name, arguments, bool(tool and tool.writes), requests, error)


def _requests(toolset: Toolset, tool: Tool, arguments: dict[str, Any]) -> tuple[Sent, ...]:
    checked = Checker(tool, toolset.plan, toolset.settings).check(arguments, program=False)
    limit = {LIMIT: checked.limit} if checked.limit else {}
    return tuple(
        Sent(step.id, wire_values(step, checked.values) | limit) for step in choose(tool, checked)
    )


def is_chained(step: Step) -> bool:
    return any(binding.earlier for binding in step.bindings)


def wire_values(step: Step, values: Mapping[str, Any]) -> dict[str, Any]:
    """From values by argument to values by their place in the request."""
    bound = (binding for binding in step.bindings if binding.argument in values)
    return {place_of(binding): as_json(values[binding.argument]) for binding in bound}


def place_of(binding: Binding) -> str:
    return ".".join((binding.location, *binding.under, binding.wire))


def as_json(value: Any) -> Any:
    return msgspec.json.decode(to_json(value))
