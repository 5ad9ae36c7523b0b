"""Check a model's plan of several calls, before any of them runs."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from .arguments.checker import Checker
from .arguments.shapes import Shapes, alternatives
from .gateway.dispatch import as_object, check_builtin
from .nearest import nearest
from .plan import Tool
from .record import JsonSchema, Record
from .result import Error, ToolError
from .steps import choose

if TYPE_CHECKING:
    from .toolset import Toolset

REFERENCE = "$steps."  # then a step's id, and a dotted path into its result's `data`
_STAND_IN = "1"  # for a value that is not known yet
_SHAPE = 'A plan is a list of {"id", "tool", "arguments"}.'


class PlannedCall(Record, frozen=True):
    tool: str
    arguments: dict[str, Any] = {}
    id: str | int | None = None  # its position from 0, if not given
    description: str = ""  # the planner's own note


def check_plan(toolset: "Toolset", steps: Any, *, max_steps: int = 20) -> list[Error]:
    """Every fault of the plan, which may be JSON text. Nothing is sent."""
    try:
        if isinstance(steps, str):
            steps = msgspec.json.decode(steps)
        calls = msgspec.convert(steps, list[PlannedCall])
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
        references: dict[str, str] = {}
        try:
            arguments = _with_stand_ins(as_object(call.arguments), "", references)
            found += _call_faults(toolset, call.tool, arguments, references)
        except ToolError as failure:
            found.append(failure.error)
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


def _with_stand_ins(value: Any, place: str, references: dict[str, str]) -> Any:
    """The value without its references, which are noted by their places."""
    if isinstance(value, str) and value.startswith(REFERENCE):
        references[place] = value
        return _STAND_IN
    if isinstance(value, Mapping):
        prefix = f"{place}." if place else ""
        return {key: _with_stand_ins(v, f"{prefix}{key}", references) for key, v in value.items()}
    if isinstance(value, list | tuple):
        return [_with_stand_ins(v, f"{place}[{n}]", references) for n, v in enumerate(value)]
    return value


def _call_faults(
    toolset: "Toolset", name: str, arguments: dict[str, Any], references: dict[str, str]
) -> list[Error]:
    tool = toolset.tool(name)
    if tool is None:
        close = tuple(nearest(name, [each.name for each in toolset.permitted()]))
        return [Error("unknown_tool", f"No tool is named {name!r}.", "tool", "", close)]
    if not isinstance(tool, Tool) and tool.run is None:
        return [Error("invalid_params", f"Name the tool itself, not {name}.", "tool")]
    try:
        if isinstance(tool, Tool):
            choose(
                tool, Checker(tool, toolset.plan, toolset.settings).check(arguments, program=False)
            )
        else:
            check_builtin(tool, arguments)
    except ToolError as failure:
        faults = replace(failure.error, others=()), *failure.error.others
        return [fault for fault in faults if not _is_about_a_stand_in(fault, references)]
    return []


def _is_about_a_stand_in(fault: Error, references: dict[str, str]) -> bool:
    """Its value is checked when the step runs. Its name, and whether it may be given, are now."""
    if fault.message.startswith(("is not an argument", "is not a known key", "Give ", "Unknown ")):
        return False
    field = fault.field.removeprefix("options.")
    places = (place.removeprefix("options.") for place in references)
    return any(field == place or field.startswith((f"{place}.", f"{place}[")) for place in places)


def _path_faults(
    tool: Tool, given: dict[str, Any], path: list[str], place: str, shapes: Shapes
) -> Iterator[Error]:
    """Follow a path through what the spec says that a tool returns, as far as it says."""
    part = ""
    if path and any(step.part == path[0] for step in tool.steps):
        part, path = path[0], path[1:]
        if not tool.workflow and part not in str(given.get("include")):
            yield Error("invalid_params", f"That step does not include {part!r}.", place)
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
