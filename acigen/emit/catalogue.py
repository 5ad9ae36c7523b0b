"""TOOLS.md: the tool set as a reviewer needs to see it."""

from collections import Counter
from collections.abc import Iterator

from acigen.runtime.plan import SHAPES, Argument, Plan, Step, Tool
from acigen.runtime.protocols import cost, definition
from acigen.runtime.record import JsonSchema, is_write

from .markdown import code, inert, table
from .picture import picture
from .schemas import inert_toolset
from .templating import render
from .text import counted
from .wrappers import by_domain

RISKS = {
    "L1": "read",
    "L2": "sensitive read",
    "L3": "create, update",
    "L4": "delete, cancel, send, run",
    "L5": "money, credentials, permissions",
}
CATALOGUE = "TOOLS.md"
_SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "QUERY"})
_MOST_VALUES = 8


def catalogue(plan: Plan) -> str:
    operations = {(step.service, step.operation) for tool in plan.tools for step in tool.steps}
    risks = Counter(tool.risk for tool in plan.tools)
    sent, tokens = resident_cost(plan)
    doubtful = [
        (code(tool.name), code(step.operation), inert(step.summary))
        for tool in plan.tools
        for step in tool.steps
        if step.method not in _SAFE_METHODS and not is_write(step.risk)
    ]
    skipped = [(inert(s.service), code(s.operation), inert(s.reason)) for s in plan.skipped]
    return render(
        "TOOLS.md",
        name=inert(plan.name),
        description=inert(plan.description),
        operations=counted(len(operations), "operation"),
        services=counted(len(plan.services), "service"),
        tools=counted(len(plan.tools), "tool"),
        tiered=plan.tiered,
        sent=counted(sent, "definition"),
        tokens=f"{round(tokens, -2 if tokens > 1000 else -1):,}",
        risks=[(risk, RISKS[risk], risks[risk], is_write(risk)) for risk in sorted(risks)],
        picture=picture(plan),
        doubtful=doubtful and table(("Tool", "Operation", "Summary"), doubtful),
        skipped=skipped and table(("Service", "Operation", "Reason"), skipped),
        domains={
            inert(domain.replace("_", " ").capitalize()): [_entry(tool, plan) for tool in tools]
            for domain, tools in by_domain(plan).items()
        },
    )


def resident_cost(plan: Plan) -> tuple[int, int]:
    """How many definitions a model is sent each turn, and their estimated tokens."""
    sent = inert_toolset(plan).offered()
    return len(sent), sum(cost(definition(tool, plan, plan.settings.time_zone)) for tool in sent)


def _entry(tool: Tool, plan: Plan) -> dict[str, object]:
    marks = [tool.risk, RISKS[tool.risk]]
    if plan.tiered and tool.tier == "core":
        marks.append("core")
    if tool.deprecated:
        marks.append("deprecated")
    return {
        "name": code(tool.name),
        "marks": " · ".join(marks),
        "description": inert(str(tool.description)),
        "steps": dict.fromkeys(_step(step, len(plan.services) > 1) for step in tool.steps),
        "arguments": _arguments(tool, in_full=not plan.tiered or tool.tier == "core"),
    }


def _step(step: Step, with_service: bool) -> str:
    conditions = [f"{name}={value}" for name, value in step.select.items()]
    text = code(step.operation) + (f" of {inert(step.service)}" if with_service else "")
    if step.part:
        text += f", as {code(step.part)}"
    return text + "".join(f", with {code(condition)}" for condition in conditions)


def _arguments(tool: Tool, in_full: bool) -> str:
    def name(argument: Argument) -> str:
        return code(argument.place) + (" (required)" if argument.required else "")

    if not tool.arguments:
        return ""
    if in_full:
        rows = [
            (name(each), inert(_kind(each)), inert(each.description)) for each in tool.arguments
        ]
        return table(("Argument", "Type", "Description"), rows)
    names = [name(each) for each in tool.arguments if not each.folded]
    if folded := len(tool.arguments) - len(names):
        names.append(counted(folded, "option"))
    return f"Arguments: {', '.join(names)}."


def _kind(argument: Argument) -> str:
    rule = argument.rule
    if rule and rule.kind == "enum" and rule.labels:
        return _choices(list(rule.labels))
    if rule and rule.kind and rule.kind not in ("plain", "enum"):
        return f"{rule.kind}, sent in {rule.unit}" if rule.unit else rule.kind
    return type_words(argument.schema)


def type_words(schema: JsonSchema) -> str:
    return " or ".join(dict.fromkeys(_types(schema))) or "any"


def _types(schema: JsonSchema) -> Iterator[str]:
    kinds = schema.get("type", ())
    if "$ref" in schema:
        yield schema["$ref"].removeprefix(SHAPES)
    elif "enum" in schema:
        yield _choices(schema["enum"])
    elif schema.get("format") == "binary":
        yield "file"
    elif "array" in kinds:
        yield f"list of {type_words(schema.get('items', {}))}"
    else:
        yield from [kinds] if isinstance(kinds, str) else kinds
        for variant in schema.get("anyOf", ()):
            yield from _types(variant)


def _choices(values: list[object]) -> str:
    more = f" and {len(values) - _MOST_VALUES} more" if len(values) > _MOST_VALUES else ""
    return ", ".join(map(str, values[:_MOST_VALUES])) + more
