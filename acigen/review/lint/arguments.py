"""Rules about a tool's arguments."""

import re
from collections.abc import Iterator

from acigen.design.fields import Field
from acigen.design.kinds import looks_unitless
from acigen.design.words import stems, words
from acigen.runtime.arguments.shapes import alternatives
from acigen.runtime.plan import Argument, Tool

from .findings import Finding, Subject, for_arguments, for_tool, in_spec

MOST_ARGUMENTS = 5
MOST_REQUIRED = 3  # besides those that name the resource in the path

_SIZES = frozenset("size length quota capacity memory storage disk".split())
_MONEY = frozenset("amount price cost fee balance total".split())
_ACTIONS = frozenset("action operation op command cmd method function verb".split())
_SWITCHES = _ACTIONS | {"type", "kind", "mode"}
_PERIODS = frozenset("minute hour hourly day daily week weekly month monthly year yearly".split())


def check(tool: Tool, subject: Subject) -> Iterator[Finding]:
    yield from _counts(tool, subject)
    for argument, field in subject.inputs(tool):
        if _is_plain(argument) and looks_unitless(field) and not _counts_periods(field, tool):
            message = f"{argument.place} is a number with no unit"
            fix = for_arguments(tool, [argument], **_likely_unit(argument, field))
            yield subject.finding("number-without-unit", tool, message, fix, field.source)
        elif _hides_default(argument, field) and not _has_no_default(field, tool, subject):
            message = f"{argument.name} is optional, and its default is not stated"
            fix = in_spec({"default": "VALUE"}, f"the schema of {field.binding.wire}")
            yield subject.finding("unstated-default", tool, message, fix, field.source)
        if dependents := _dependents(argument, field, tool, subject):
            message = f"{argument.name} decides the meaning of {', '.join(dependents[:5])}"
            fix = _one_tool_each(argument, field, tool)
            yield subject.finding("universal-tool", tool, message, fix, field.source)


def _counts(tool: Tool, subject: Subject) -> Iterator[Finding]:
    shown = [each for each in tool.arguments if not each.folded and each.name != "include"]
    optional = [each for each in shown if not each.required]
    if len(shown) > MOST_ARGUMENTS:
        surplus = optional[MOST_ARGUMENTS - len(shown) :]
        fix = (
            for_arguments(tool, surplus, folded=True)
            if surplus
            else for_arguments(tool, shown[-1:], pin="VALUE")
        )
        yield subject.finding("too-many-arguments", tool, f"shows {len(shown)} arguments", fix)
    required = [(each, field) for each, field in subject.inputs(tool) if each.required]
    to_fill = [each for each, field in required if field.binding.location != "path"]
    if len(to_fill) > MOST_REQUIRED:
        message = f"requires {', '.join(each.name for each, _ in required)}"
        fix = for_arguments(tool, to_fill[-1:], pin="VALUE")
        yield subject.finding("too-many-required", tool, message, fix)


def _is_plain(argument: Argument) -> bool:
    return argument.rule is None or argument.rule.kind == "plain"


def _counts_periods(field: Field, tool: Tool) -> bool:
    """Whether it is an interval whose unit another argument chooses, as in "every 2 weeks"."""
    choices = (" ".join(map(str, each.schema.get("enum", ()))) for each in tool.arguments)
    has_periods = any(len(_PERIODS.intersection(_stems(each))) > 1 for each in choices)
    return has_periods and "interval" in words(field.binding.wire)


def _stems(text: str) -> set[str]:
    return {*words(text), *stems(words(text))}


def _likely_unit(argument: Argument, field: Field) -> dict[str, str]:
    if _SIZES.intersection(words(argument.name)):
        return {"kind": "size", "unit": "B"}
    if _MONEY.intersection(words(argument.name)):
        return {"kind": "money", "unit": "cents" if "integer" in field.schema.types else "dollars"}
    return {"kind": "duration", "unit": "s"}


def _hides_default(argument: Argument, field: Field) -> bool:
    """Whether leaving out a switch, a choice or a number has an effect that nobody states."""
    schema = field.schema
    if argument.required or field.binding.required or argument.folded:
        return False
    if (
        "default" in argument.schema
        or "default" in (field.description + argument.description).lower()
    ):
        return False
    if re.search(r"\b(only|filter|omit|unset|unless)", field.description, re.IGNORECASE):
        return False
    is_number = bool({"integer", "number"} & set(schema.types)) and _is_plain(argument)
    is_quantity = (
        is_number and field.binding.location == "query" and "id" not in words(argument.name)
    )
    return len(schema.enum) > 1 or "boolean" in schema.types or is_quantity


def _has_no_default(field: Field, tool: Tool, subject: Subject) -> bool:
    """Left out, a field of an update stays as it is, and a filter of a list lets all through."""
    if tool.name.startswith("update_") or tool.steps[0].method == "PATCH":
        return True
    items = [(step.returns or {}).get("items", {}) for step in tool.steps if step.paging]
    forms = (form for item in items for form in alternatives(item, subject.plan.shapes)[0])
    listed = {words(name) for form in forms for name in form.get("properties", ())}
    return words(field.binding.wire) in listed


def _dependents(switch: Argument, field: Field, tool: Tool, subject: Subject) -> list[str]:
    """The arguments that matter only for some values of this one."""
    values = [str(value).lower() for value in field.schema.enum]
    if switch.name not in _SWITCHES:
        return _by_variant(field)
    others = [
        (each, at) for each, at in subject.inputs(tool) if each is not switch and not each.required
    ]
    conditional = [
        each.name
        for each, at in others
        if {switch.name, *values} & set(said := words(at.description))
        and {"when", "if", "only", "depends", "depending", "for"} & set(said)
        and (switch.name in said or "only" in said or "required" in said)
    ]
    if len(values) > 1 and len(conditional) > 1:
        return conditional
    loose = [each.name for each, at in others if at.binding.location != "path"]
    operation = subject.operation(tool.steps[0])
    prose = f"{operation.summary} {operation.description}".lower()
    if len(values) > 1 and re.search(rf"\bdepend\w* on (?:the )?\W?{switch.name}\b", prose):
        return loose
    if switch.name in _ACTIONS and switch.required and len(values) != 1:
        is_open = any("object" in at.schema.types and not at.schema.properties for _, at in others)
        return loose if is_open or (len(values) > 2 and len(loose) > 1) else []
    return []


def _by_variant(field: Field) -> list[str]:
    """The fields of a whole body that is a union told apart by an action."""
    variants = () if field.binding.wire else field.schema.variants
    for name in sorted(_SWITCHES) if len(variants) > 1 else ():
        if all(name in each.properties and each.properties[name].enum for each in variants):
            keys = [set(each.properties) for each in variants]
            return sorted(set.union(*keys) - set.intersection(*keys))
    return []


def _one_tool_each(switch: Argument, field: Field, tool: Tool) -> str:
    if not field.schema.enum:
        return "give each action an operation of its own in the spec"
    value = field.schema.enum[0]
    name = "_".join((*words(str(value)), *(words(tool.name)[1:] or ["object"])))
    pinned = for_tool(tool, name=name, arguments={switch.name: {"pin": value}})
    return f"{pinned}\n# or, in the spec, give each value an operation of its own"
