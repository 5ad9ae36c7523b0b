"""What was made of each operation, and why."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, to_builtins

from acigen.runtime.arguments.controls import controls_of
from acigen.runtime.plan import Argument, Binding, Plan, Step, Tool

type Json = dict[str, Any]

# By an argument's kind or type.
_MADE_UP = {"epoch": "-1h", "datetime": "-1h", "duration": "1h", "size": "1MB"} | {
    "boolean": True,
    "integer": 1,
    "number": 1,
}


def explain(plan: Plan, only: Tool | None = None) -> Json:
    tools = [only] if only else plan.tools
    operations = {step.id for tool in tools for step in tool.steps}
    successions = [
        {
            "first": each.first,
            "then": each.then,
            "count": each.count,
            "of": plan.traces.calls.get(each.first, 0),
        }
        for each in plan.traces.successions
        if each.first in operations
    ]
    calls = {name: count for name, count in plan.traces.calls.items() if name in operations}
    report = {
        "tools": [_tool(tool) for tool in tools],
        "skipped": [
            {"service": each.service, "operation": each.operation, "reason": each.reason}
            for each in (() if only else plan.skipped)
        ],
    }
    return {**report, "traces": {"calls": calls, "successions": successions}} if calls else report


def _tool(tool: Tool) -> Json:
    # An operation that runs in several ways, as in each of its views, is listed by the first.
    ways: dict[tuple[str, str, str], list[Step]] = {}
    for step in tool.steps:
        ways.setdefault((step.service, step.operation, step.part), []).append(step)
    return {
        "name": tool.name,
        "risk": tool.risk,
        "tier": tool.tier,
        "domain": tool.domain,
        "description": str(tool.description),
        "reasons": list(tool.reasons),
        "operations": [_operation(steps, tool) for steps in ways.values()],
    }


def _operation(steps: list[Step], tool: Tool) -> Json:
    step, *others = steps
    arguments = {argument.name: argument for argument in tool.arguments}
    parameters = [_parameter(binding, arguments.get(binding.argument)) for binding in step.bindings]
    operation = {
        "service": step.service,
        "operation": step.operation,
        "select": _select(step, tool),
        "parameters": parameters + _controlled(step, tool),
    }
    if views := [other.select for other in others if other.select]:
        operation["other_selects"] = views
    return operation


def _select(step: Step, tool: Tool) -> Json:
    """The arguments that reach the step, besides its required ones."""
    if tool.workflow:
        return {}
    if step.part:
        return {"include": [step.part]}
    rivals = [each for each in tool.steps[: tool.steps.index(step)] if not each.part]
    if not any(each.select == step.select and _needs(each) == _needs(step) for each in rivals):
        return step.select
    # A search that needs no more than its list is reached by any argument that the list lacks.
    own = _takes(step).difference(*map(_takes, rivals))
    candidates = [each for each in tool.arguments if each.name in own]
    if not candidates:
        return step.select
    argument = min(candidates, key=_awkwardness)
    value = {argument.name: _any_value(argument)}
    return step.select | ({"options": value} if argument.folded else value)


def _takes(step: Step) -> set[str]:
    return {binding.argument for binding in step.bindings if binding.argument}


def _needs(step: Step) -> set[str]:
    return {binding.argument for binding in step.bindings if binding.argument and binding.required}


def _awkwardness(argument: Argument) -> tuple[bool, bool, bool]:
    """How hard it is to make up a valid value."""
    constrained = not argument.schema.keys() <= {"type", "enum", "default"}
    return argument.name != "query", constrained, argument.folded


def _any_value(argument: Argument) -> Any:
    schema, rule = argument.schema.get("items", argument.schema), argument.rule
    kinds = rule.kind if rule else "", str(schema.get("type"))
    made_up = next((_MADE_UP[each] for each in kinds if each in _MADE_UP), "text")
    choices = (rule.labels or rule.values) if rule else schema.get("enum", ())
    value = next(iter(choices), made_up if rule else schema.get("minimum", made_up))
    return [value] if "items" in argument.schema else value


def _parameter(binding: Binding, argument: Argument | None) -> Json:
    wire = ".".join(filter(None, (*binding.under, binding.wire)))
    result: Json = {
        "wire": wire,
        "in": binding.location,
        "argument": argument and argument.place,
        "kind": "plain",
    }
    if binding.constant is not UNSET:
        result["constant"] = binding.constant
    if binding.earlier:
        result["from_reply"] = ".".join(
            map(str, (binding.earlier.part or "reply", *binding.earlier.path))
        )
    if argument and argument.rule:
        result |= to_builtins(argument.rule)
    return result


def _controlled(step: Step, tool: Tool) -> list[Json]:
    """The parameters that acigen fills from its own arguments."""
    taken_over = [(step.idempotency_header, "header", "idempotency_key")]
    if paging := step.paging:
        taken_over += [
            (paging.size, paging.location, "limit"),
            (paging.position, paging.location, "cursor"),
        ]
    places = {control.name: control.place for control in controls_of(tool)}
    return [
        {
            "wire": wire,
            "in": location,
            "argument": places.get(name),
            "kind": "limit" if name == "limit" else "plain",
        }
        for wire, location, name in taken_over
        if wire
    ]


def as_text(report: Json, detailed: bool) -> str:
    lines = [line for tool in report["tools"] for line in _tool_lines(tool, detailed)]
    skipped = ["    {service}: {operation}  ({reason})".format_map(e) for e in report["skipped"]]
    traced = [
        "    {then} followed {count} of {of} calls to {first}".format_map(each)
        for each in report.get("traces", {}).get("successions", ())
    ]
    for title, section in ("Skipped", skipped), ("In traces", traced):
        lines += ["", title, *section] if section else []
    return "\n".join(lines)


def _tool_lines(tool: Json, detailed: bool) -> Iterator[str]:
    yield "{name}  {risk}  {tier}  {domain}".format_map(tool)
    if detailed:
        yield from (f"  {line}" for line in (tool["description"], *tool["reasons"]))
    for operation in tool["operations"]:
        select = "".join(f"  {name}={value}" for name, value in operation["select"].items())
        yield f"    {operation['service']}: {operation['operation']}{select}"
        if detailed:
            yield from (f"      {_parameter_line(each)}" for each in operation["parameters"])


def _parameter_line(parameter: Json) -> str:
    origin = parameter["argument"] or parameter.get("from_reply") or repr(parameter.get("constant"))
    line = f"{origin} -> {parameter['in']} {parameter['wire']}".rstrip()
    if parameter["kind"] == "plain":
        return line
    note = parameter["kind"]
    if form := parameter.get("unit") or parameter.get("format"):
        note += f" in {form}"
    if reason := parameter.get("reason"):
        note += f": {reason}"
    return f"{line}  [{note}]"
