"""What was made of each operation, and why."""

from typing import Any

from msgspec import UNSET, to_builtins

from acigen.runtime.arguments.controls import controls_of
from acigen.runtime.plan import Argument, Binding, Plan, Step, Tool

Json = dict[str, Any]


def explain(plan: Plan, only: Tool | None = None) -> Json:
    tools = [only] if only else plan.tools
    operations = {f"{step.service}: {step.operation}" for tool in tools for step in tool.steps}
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
        "parameters": parameters + _paging(step, tool),
    }
    if views := [other.select for other in others if other.select]:
        operation["other_selects"] = views
    return operation


def _select(step: Step, tool: Tool) -> Json:
    if tool.workflow:
        return {}
    if step.part:
        return {"include": [step.part]}
    # A search that needs no more than its list is reached by any argument that the list lacks.
    rivals = [each for each in tool.steps[: tool.steps.index(step)] if not each.part]
    if any(each.select == step.select and _needs(each) == _needs(step) for each in rivals):
        theirs = {binding.argument for each in rivals for binding in each.bindings}
        own = [
            each for each in tool.arguments if each.name not in theirs and each.name in _takes(step)
        ]
        if argument := min(own, key=lambda each: (each.name != "query", each.folded), default=None):
            value = {argument.name: _any_value(argument)}
            return {"options": value} if argument.folded else value
    return step.select


def _takes(step: Step) -> set[str]:
    return {binding.argument for binding in step.bindings}


def _needs(step: Step) -> set[str]:
    return {binding.argument for binding in step.bindings if binding.required}


def _any_value(argument: Argument) -> Any:
    usual = {"boolean": True, "integer": 1, "number": 1}.get(
        str(argument.schema.get("type")), "text"
    )
    return argument.schema.get("enum", [usual])[0]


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


def _paging(step: Step, tool: Tool) -> list[Json]:
    if step.paging is None:
        return []
    places = {control.name: control.place for control in controls_of(tool)}
    paging = step.paging
    position_in = "header" if paging.position_in_header else paging.location
    taken_over = (
        (paging.size, paging.location, "limit", "limit"),
        (paging.position, position_in, "cursor", "plain"),
    )
    return [
        {"wire": wire, "in": location, "argument": places.get(name), "kind": kind}
        for wire, location, name, kind in taken_over
        if wire
    ]


def as_text(report: Json, detailed: bool) -> str:
    lines = []
    for tool in report["tools"]:
        lines.append(f"{tool['name']}  {tool['risk']}  {tool['tier']}  {tool['domain']}")
        if detailed:
            lines += [f"  {tool['description']}", *(f"  {reason}" for reason in tool["reasons"])]
        for operation in tool["operations"]:
            select = "".join(f"  {name}={value}" for name, value in operation["select"].items())
            lines.append(f"    {operation['service']}: {operation['operation']}{select}")
            lines += [
                f"      {_parameter_line(each)}" for each in operation["parameters"] if detailed
            ]
    if report["skipped"]:
        lines += ["", "Skipped"]
        lines += [
            f"    {e['service']}: {e['operation']}  ({e['reason']})" for e in report["skipped"]
        ]
    if successions := report.get("traces", {}).get("successions"):
        lines += ["", "In traces"]
        lines += [
            f"    {e['then']} followed {e['count']} of {e['of']} calls to {e['first']}"
            for e in successions
        ]
    return "\n".join(lines)


def _parameter_line(parameter: Json) -> str:
    origin = parameter["argument"] or parameter.get("from_reply") or repr(parameter["constant"])
    line = f"{origin} -> {parameter['in']} {parameter['wire']}".rstrip()
    if parameter["kind"] == "plain":
        return line
    kind = " in ".join(
        filter(None, (parameter["kind"], parameter.get("unit") or parameter.get("format")))
    )
    return f"{line}  [{': '.join(filter(None, (kind, parameter.get('reason'))))}]"
