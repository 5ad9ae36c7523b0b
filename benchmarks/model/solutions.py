"""The fewest calls that make a task's requests, on each side. A solution is a list of rounds."""

from dataclasses import dataclass, field

from acigen.evaluate.wire import is_chained
from acigen.runtime.arguments.rules import QUANTITIES


@dataclass
class Planned:
    tool: str
    query: str  # to find the tool by: the summary of the operation, the same on both sides
    arguments: dict = field(default_factory=dict)


def operations_of(documents):
    return {
        f"{method.upper()} {path}": operation
        for document in documents
        for path, item in document["paths"].items()
        for method, operation in item.items()
        if isinstance(operation, dict) and "operationId" in operation
    }


def fastmcp_name(operation):
    return operation["operationId"].partition("__")[0].replace("-", "_")[:56]


def fastmcp_solution(rounds, operations):
    return [
        [
            Planned(fastmcp_name(operations[key]), operations[key]["summary"], values)
            for key, values in requests.items()
        ]
        for requests in rounds
    ]


def acigen_solution(rounds, operations, plan):
    """A request joins an earlier call wherever that call's tool has it as a facet."""
    tools = {tool.name: tool for tool in plan.tools}
    solution = []
    for requests in rounds:
        calls = []
        for key, values in requests.items():
            earlier = [call for each in (*solution, calls) for call in each]
            if not any(_join(call, tools[call.tool], key, values) for call in earlier):
                calls.append(_call(plan, key, values, operations[key]["summary"]))
        if calls:
            solution.append(calls)
    return solution


def _call(plan, key, values, query):
    pairs = [(tool, step) for tool in plan.tools for step in tool.steps if step.operation == key]
    tool, step = min(pairs, key=lambda pair: (is_chained(pair[1]), bool(pair[1].part)))
    arguments = _arguments(tool, step, values) | step.select
    if step.part:
        arguments["include"] = [step.part]
    if tool.writes:
        arguments["dry_run"] = False
    return Planned(tool.name, query, arguments)


def _join(call, tool, key, values):
    for step in (each for each in tool.steps if each.operation == key and each.part):
        if _arguments(tool, step, values).items() <= call.arguments.items():
            call.arguments["include"] = [*call.arguments.get("include", []), step.part]
            return True
    return False


def _arguments(tool, step, values):
    rules = {argument.name: argument.rule for argument in tool.arguments}
    arguments = {}
    for binding in step.bindings:
        if binding.argument and binding.wire in values:
            value, rule = values[binding.wire], rules[binding.argument]
            has_unit = rule and rule.kind in QUANTITIES
            arguments[binding.argument] = f"{value}{rule.unit}" if has_unit else value
    return arguments
