"""Check a model's plan of several calls, before any of them runs."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from .arguments.checker import Checked, Checker
from .arguments.shapes import Shapes, alternatives
from .arguments.shortcuts import routed
from .builtins import Builtin
from .gateway.dispatch import as_object, check_builtin
from .nearest import nearest
from .plan import Tool
from .record import JsonSchema, Record
from .result import Error, ToolError
from .steps import choose

if TYPE_CHECKING:
    from .toolset import Toolset

REFERENCE = "$steps."  # then a step's id, and a dotted path into its result's `data`
_SHAPE = 'A plan is a list of {"id", "tool", "arguments"}.'


class PlannedCall(Record, frozen=True):
    tool: str
    arguments: Any = None
    id: str | int | None = None  # its position from 0, if not given
    description: str = ""  # the planner's own note


def check_plan(toolset: Toolset, steps: Any, *, max_steps: int = 20) -> list[Error]:
    """Every fault of the plan, which may be JSON text. Nothing is sent."""
    try:
        if isinstance(steps, str):
            steps = msgspec.json.decode(steps)
        calls = msgspec.convert(steps, list[PlannedCall])
        calls = [_as_run(call, toolset) for call in calls]
    except ToolError as failure:
        return [failure.error]
    except (msgspec.DecodeError, RecursionError) as error:
        return [Error("invalid_params", f"{error}.".replace("`$", "`steps"), "steps", _SHAPE)]
    if len(calls) > max_steps:
        message = f"The plan has {len(calls)} steps, and may have {max_steps}."
        return [Error("invalid_params", message, "steps", "Plan the first part only.")]

    ids = [str(index if call.id is None else call.id) for index, call in enumerate(calls)]
    tools = {id: toolset.tool(call.tool) for id, call in zip(ids, calls, strict=True)}
    faults: list[Error] = []
    needs: dict[str, list[str]] = {}
    for index, (id, call) in enumerate(zip(ids, calls, strict=True)):
        found = []
        if id in ids[:index] or "." in id:
            found.append(Error("invalid_params", "Each step needs its own id, with no dot.", "id"))
        references = dict(_references(call.arguments))
        found += _call_faults(toolset, call, list(references))
        for place, reference in references.items():
            source, *path = reference.removeprefix(REFERENCE).split(".")
            needs.setdefault(id, []).append(source)
            if source not in ids[:index]:
                message = f"No earlier step has the id {source!r}."
                found.append(Error("invalid_params", message, place, "", tuple(ids[:index])))
            elif isinstance(tool := tools[source], Tool):
                given = calls[ids.index(source)].arguments
                found += _path_faults(tool, given, path, place, toolset.plan.shapes)
        faults += [
            replace(each, field=f"steps[{index}].{each.field}".rstrip(".")) for each in found
        ]
    return [*_cycle_faults(needs), *faults]


def _as_run(call: PlannedCall, toolset: Toolset) -> PlannedCall:
    name, arguments = call.tool, as_object(call.arguments, "steps")
    if isinstance(tool := toolset.tool(name), Tool):
        name, arguments = routed(tool, toolset.plan, arguments)
    return replace(call, tool=name, arguments=arguments)


def _references(value: Any, place: str = "") -> Iterator[tuple[str, str]]:
    """Each reference, after its place."""
    if isinstance(value, str) and value.startswith(REFERENCE):
        yield place, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _references(inner, f"{place}.{key}".removeprefix("."))
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            yield from _references(inner, f"{place}[{index}]")


def _filled(value: Any, stand_in: Any) -> Any:
    if isinstance(value, dict):
        return {key: _filled(inner, stand_in) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_filled(inner, stand_in) for inner in value]
    return stand_in if isinstance(value, str) and value.startswith(REFERENCE) else value


def _call_faults(toolset: Toolset, call: PlannedCall, unknown: list[str]) -> list[Error]:
    """`unknown` lists the places whose values are checked only when the step runs."""
    tool = toolset.tool(call.tool)
    if tool is None:
        close = tuple(nearest(call.tool, [each.name for each in toolset.permitted()]))
        return [Error("unknown_tool", f"No tool is named {call.tool!r}.", "tool", "", close)]
    if isinstance(tool, Builtin) and tool.run is None:
        return [Error("invalid_params", f"Name the tool itself, not {tool.name}.", "tool")]

    try:
        checked = _check(toolset, tool, _filled(call.arguments, "1"))
    except ToolError as failure:
        faults = _each(failure)
    else:
        return _step_faults(tool, checked) if isinstance(tool, Tool) else []
    # A wrong name is wrong with no value too. An either-or rule is about what is given at all.
    try:
        _check(toolset, tool, _filled(call.arguments, None))
        lasting = set()
    except ToolError as failure:
        lasting = {fault.message for fault in _each(failure)}
    return [
        fault
        for fault in faults
        if fault.message in lasting
        or fault.message.startswith("Give ")
        or not any(_overlap(fault.field, place) for place in unknown)
    ]


def _check(toolset: Toolset, tool: Tool | Builtin, arguments: dict[str, Any]) -> Any:
    if isinstance(tool, Builtin):
        return check_builtin(tool, arguments)
    return Checker(tool, toolset.plan, toolset.settings).check(arguments, program=False)


def _step_faults(tool: Tool, checked: Checked) -> list[Error]:
    try:
        choose(tool, checked)
    except ToolError as failure:
        return _each(failure)
    return []


def _each(failure: ToolError) -> list[Error]:
    return [replace(failure.error, others=()), *failure.error.others]


def _overlap(field: str, place: str) -> bool:
    """Whether one of two places is, or is inside, the other."""
    first, second = (
        f"{each.removeprefix('options.')}.".replace("[", ".") for each in (field, place)
    )
    return first.startswith(second) or second.startswith(first)


def _path_faults(
    tool: Tool, given: dict[str, Any], path: list[str], place: str, shapes: Shapes
) -> Iterator[Error]:
    """Follow a path through what the spec says that a tool returns, as far as it says."""
    parts = {step.part for step in tool.steps}
    part = ""
    included = re.findall(r"\w+", str(given.get("include")))  # a list, or a text of names
    if path and path[0] in parts and (tool.workflow or path[0] in included):
        part, path = path[0], path[1:]
    elif tool.workflow:
        return
    schemas = [step.returns or {} for step in tool.steps if step.part == part]
    for key in path:
        options = [option for schema in schemas for option in alternatives(schema, shapes)[0]]
        schemas = [inner for option in options if (inner := _inside(option, key)) is not None]
        if not schemas:
            names = [name for option in options for name in option.get("properties", ())]
            listed = any(option.get("type") == "array" for option in options)
            hint = "It is a list: give a position first, such as 0." if listed else ""
            hint = f"Add {key!r} to that step's include." if key in parts else hint
            message = f"The result of {tool.name} has no {key!r} there."
            yield Error("invalid_params", message, place, hint, tuple(nearest(key, names)))
            return


def _inside(schema: JsonSchema, key: str) -> JsonSchema | None:
    """The schema of `key` in a value: empty if unknown, None if there can be no such key."""
    kind, properties = schema.get("type", "object"), schema.get("properties", {})
    if kind == "array":
        return schema.get("items", {}) if key.isdecimal() else None
    if kind == "object" and (not properties or schema.get("additionalProperties")):
        properties = {key: {}} | properties
    inner: JsonSchema | None = properties.get(key)
    return inner


def _cycle_faults(needs: dict[str, list[str]]) -> Iterator[Error]:
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        cycle = " -> ".join(error.args[1])
        yield Error(
            "invalid_params", f"These steps wait for each other in a cycle: {cycle}.", "steps"
        )
