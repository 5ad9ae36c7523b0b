"""The input schema that a model sees. It pays for every token, so only what helps is there."""

import json
from collections.abc import Sequence
from typing import Any

from ..plan import Argument, Plan, Tool
from ..record import JsonSchema
from ..result import Error
from ..values.refusal import listed
from .controls import controls_of
from .outlines import BRIEF, FULL, Outliner, add_description
from .shortcuts import way_by_owner

HELP = "help"  # as a key of `options`, it asks for their details

# A thing is named first. `query`, shown before the filters, draws the words meant for them.
_PLACES = {"title": -1, "query": 1}
_MOST_OPTION_NAMES = 40
_MOST_HELP = 6000
_MOST_DETAIL = 1500  # characters of a schema in an error


def shown_schema(tool: Tool, plan: Plan, *, full: bool = False, time_zone: str = "") -> JsonSchema:
    """With `full`, options and nested objects are spelt out too."""
    arguments = _in_order(tool, plan)
    in_body = {b.argument for step in tool.steps for b in step.bindings if b.location == "body"}

    def show(each: Argument) -> JsonSchema:
        nulls = each.name in in_body
        return shown_argument(each, plan, full=full, time_zone=time_zone, nulls=nulls)

    properties = {each.name: show(each) for each in arguments if not each.folded}
    required = [each.name for each in arguments if each.required and not each.folded]
    if way := way_by_owner(tool, plan):
        properties, required = {way.key.name: show(way.key)} | properties, []
    if folded := [each for each in arguments if each.folded]:
        options: JsonSchema = {"type": "object"}
        if full:
            options["properties"] = {each.name: show(each) for each in folded}
        elif own := [each.name for each in tool.arguments if each.folded]:
            # The controls in it go unnamed, as a result names each when it is of use.
            options["description"] = f"Keys: {listed(own, _MOST_OPTION_NAMES)}"
            if not plan.tiered:  # a tiered plan gives the details with its search results
                options["description"] += f". {HELP}=true explains them."
        properties["options"] = options
    rules = [(each, "one") for each in tool.one_of] + [
        (each, "at least one") for each in tool.any_of
    ]
    for groups, count in rules:
        first = next((name for group in groups for name in group if name in properties), "options")
        said = describe_groups(groups, count)
        if first in properties and said not in str(tool.description):
            properties[first] = add_description(properties[first], said)
    schema = {"type": "object", "properties": properties}
    return {**schema, "required": required} if required else schema


def _in_order(tool: Tool, plan: Plan) -> list[Argument]:
    """Some servers let a model write the arguments only in this order."""

    def place(argument: Argument) -> int:
        return -2 if argument.required else _PLACES.get(argument.name, 0)

    return [*sorted(tool.arguments, key=place), *controls_of(tool, plan.shapes)]


def shown_argument(
    argument: Argument, plan: Plan, *, full: bool = False, time_zone: str = "", nulls: bool = True
) -> JsonSchema:
    """`nulls` is false where null is never sent, as in a query."""
    outliner = Outliner(plan.shapes, FULL if full else BRIEF, time_zone or plan.settings.time_zone)
    schema = outliner.argument(argument, nulls=nulls)
    said = [argument.description, schema.pop("description", ""), _origin(argument)]
    for text in said:
        schema = add_description(schema, text)
    return schema


def _origin(argument: Argument) -> str:
    lister = argument.rule.lister if argument.rule and argument.rule.kind != "path" else ""
    tool = lister or argument.source
    if not tool or tool in argument.description:
        return ""
    if lister:
        return f"Listed by {tool}."
    # Users know such numbers. Told where they are from, a model looks up one that it was given.
    is_number = argument.name.endswith(("_index", "_number")) and not argument.description
    return f"Its number. If none is given, see {tool}." if is_number else f"From {tool}."


def describe_groups(groups: Sequence[Sequence[str]], count: str = "one") -> str:
    """An either-or rule in words."""
    choices = ["+".join(group) for group in groups if group]
    count = count if all(groups) else "at most one"
    return f"Give {count} of: {', '.join(choices)}."


def details(argument: Argument, plan: Plan, time_zone: str, fault: Error) -> str:
    """What a caller who got this argument wrong may not have been shown."""
    full = shown_argument(argument, plan, full=True, time_zone=time_zone)
    brief = shown_argument(argument, plan, time_zone=time_zone)
    nested = _has_properties(full)
    if nested and (argument.folded or full != brief):
        return (
            f"{argument.name} is {_compact(full if len(_compact(full)) <= _MOST_DETAIL else brief)}"
        )
    if fault.hint:
        return _origin(argument)
    if argument.folded:
        return f"It is {_compact(brief)}"
    return str(brief.get("description", "")) if fault.message.endswith("is required.") else ""


def explain_options(tool: Tool, plan: Plan, time_zone: str) -> str:
    """The schema of each option, as fully as fits; failing that, all their names."""
    folded = [each for each in tool.arguments if each.folded]
    for full in (True, False):
        shown = {a.name: shown_argument(a, plan, full=full, time_zone=time_zone) for a in folded}
        if len(text := _compact(shown)) <= _MOST_HELP:
            break
    return text if len(text) <= _MOST_HELP else listed(shown, _MOST_HELP // 20)


def _has_properties(schema: JsonSchema) -> bool:
    inner = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return "properties" in schema or any(map(_has_properties, inner))


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
