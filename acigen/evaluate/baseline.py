"""The plain rendering to compare with: a tool for each operation, with the wire's own arguments."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from acigen.design.words import snake
from acigen.runtime import reserved
from acigen.runtime.arguments.controls import CURSOR, LIMIT
from acigen.runtime.arguments.shown import shown_argument
from acigen.runtime.plan import Argument, Description, Plan, Step, Tool
from acigen.runtime.protocols import Definition
from acigen.runtime.protocols.dialects import portable

from .wire import is_chained

_LONGEST_NAME = 60  # leaves room for a number


def plain_plan(plan: Plan) -> Plan:
    """Nothing is merged, renamed, converted or put behind search. Risk levels stay."""
    pairs = [(tool, step) for tool in plan.tools for step in tool.steps]
    # Inside a chain or a workflow, an operation lacks the arguments that earlier replies fill.
    pairs.sort(key=lambda pair: (pair[0].workflow, is_chained(pair[1])))
    first: dict[str, tuple[Tool, Step]] = {}
    for tool, step in pairs:
        first.setdefault(step.id, (tool, step))
    tools: dict[str, Tool] = {}
    for _, (tool, step) in sorted(first.items()):
        name = _unused(snake(f"{step.method} {step.path}")[:_LONGEST_NAME], tools)
        tools[name] = _plain_tool(name, tool, step)
    return replace(plan, tools=tuple(tools[name] for name in sorted(tools)), tiered=False)


def plain_definition(tool: Tool, plan: Plan) -> Definition:
    paging = tool.steps[0].paging
    arguments = [*tool.arguments, *((LIMIT, CURSOR) if paging and paging.style != "none" else ())]
    schema = {
        "type": "object",
        "properties": {each.name: shown_argument(each, plan, full=True) for each in arguments},
        "required": [each.name for each in arguments if each.required],
    }
    return Definition(tool.name, str(tool.description), portable(schema))


def _plain_tool(name: str, tool: Tool, step: Step) -> Tool:
    designed = {argument.name: argument for argument in tool.arguments}
    arguments: dict[str, Argument] = {}
    bindings = []
    for binding in step.bindings:
        if binding.argument or binding.earlier:
            wanted = re.sub(r"\W", "_", binding.wire, flags=re.ASCII)[:_LONGEST_NAME] or "body"
            own = _unused(wanted, {*arguments, *reserved.ARGUMENTS})
            known = designed.get(binding.argument, Argument(own, {"type": "string"}))
            arguments[own] = _plain_argument(own, known, binding.required)
            binding = replace(binding, argument=own, earlier=None)
        bindings.append(binding)
    alone = replace(step, part="", select={}, bindings=tuple(bindings))
    purpose = step.summary or (tool.description.purpose if len(tool.steps) == 1 else "")
    description = Description(purpose or step.operation)
    return Tool(name, tool.domain, tool.risk, description, (alone,), tuple(arguments.values()))


def _plain_argument(name: str, designed: Argument, required: bool) -> Argument:
    """The design took units out of the descriptions, so they are put back."""
    rule, description = designed.rule, designed.description
    if rule and rule.unit and rule.unit not in description.replace(".", " ").split():
        unit = f"Unix time in {rule.unit}." if rule.kind == "epoch" else f"In {rule.unit}."
        description = f"{description} {unit}".lstrip()
    # These two rules guard the backend, so they stay.
    guard = replace(rule, lister="") if rule and rule.kind in ("path", "command") else None
    return Argument(name, designed.schema, description, required, rule=guard)


def _unused(name: str, taken: Collection[str]) -> str:
    candidates = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 2)))
    return next(each for each in candidates if each not in taken)
