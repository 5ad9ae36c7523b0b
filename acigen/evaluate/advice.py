"""The sentences that `learn` may add to a description.

A trace only chooses among them. Every word is written here or comes from the plan, so nothing that
a user, a model or a backend wrote can reach a description.
"""

import json
from typing import Any

from acigen.design.prose import clip, sentences
from acigen.runtime.plan import Argument, Tool

from .outcomes import is_missing
from .samples import choices
from .traces import WRONG_VALUE, Misuse, Use

_MOST_CHOICES = 8
_LONGEST_PURPOSE = 80
_TIME = 'is a time such as "2026-03-04 15:30:00", or "-30m" for 30 minutes ago'
_FORMS = {
    "duration": 'needs a unit, such as "30s" or "2h"',
    "size": 'needs a unit, such as "64KB"',
    "epoch": _TIME,
    "datetime": _TIME,
}
_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
}


def when_not(right: Tool, fix: Use) -> str:
    """For the tool that was called in place of `right`."""
    if parts := _parts(right, fix.arguments.get("include")):
        return f"For {' and '.join(parts)}, use {right.name} with include."
    purpose = clip(next(iter(sentences(right.description.purpose)), ""), _LONGEST_PURPOSE)
    job = purpose.rstrip(".") or right.name.replace("_", " ")
    return f"Not for what {right.name} does ({job[:1].lower()}{job[1:]})."


def common_error(misuse: Misuse, tool: Tool) -> str:
    """What would have prevented it, or "" if the plan has nothing to say."""
    argument = next((each for each in tool.arguments if each.name == misuse.field), None)
    if argument is None:
        unknown = misuse.type == "invalid_params" and "not an argument" in misuse.message
        return "It takes only the arguments listed." if unknown else ""
    name, value = argument.name, misuse.use.arguments.get(argument.name)
    wanted = misuse.fix.arguments.get(name) if misuse.fix else None
    if name == "include" and (parts := _parts(tool, wanted)):
        return f"For {' and '.join(parts)}, give include={json.dumps(parts)}."
    if value is None:
        if is_missing(misuse.message):
            return f"Always give {name}." if argument.required else ""
        return f"Give {name} whenever the request names it."
    if wanted is None and misuse.fix and misuse.fix.tool == tool.name:
        meant = [key for key, each in misuse.fix.arguments.items() if each == value]
        if other := next((each.name for each in tool.arguments if each.name in meant), ""):
            return f"Do not put the {other} in {name}."
        if not argument.required:
            return f"Leave out {name} unless the request names it."
    return _form(argument, value, tool, misuse)


def _form(argument: Argument, value: Any, tool: Tool, misuse: Misuse) -> str:
    name, rule = argument.name, argument.rule
    kind = rule.kind if rule else None
    if kind in _FORMS:
        return f"{name} {_FORMS[kind]}."
    if rule and kind == "money":
        return f"{name} is in {rule.unit}: 12.50 is 1250." if rule.unit == "cents" else ""
    if rule and kind == "path":
        return f"{name} is an existing path under {rule.root or '/'}."
    if rule and kind == "command":
        return f"{name} is one plain command, with no pipes."
    if _is_segment(argument, tool) and "/" in str(value):
        return f"{name} is a single name, with no slash."
    if misuse.type == WRONG_VALUE:
        return ""
    if 0 < len(values := choices(argument)) <= _MOST_CHOICES:
        return f"{name} is exactly one of {', '.join(map(str, values))}."
    if origin := (rule and rule.lister) or argument.source:
        return f"Never guess {name}: take it from {origin}."
    if values:
        return f"{name} is exactly one of its listed values."
    if misuse.type == "invalid_params" and (form := _TYPES.get(str(argument.schema.get("type")))):
        return f"{name} is {form}{_bounds(argument)}."
    return ""


def _bounds(argument: Argument) -> str:
    words = {"minimum": "from", "maximum": "up to"}
    return "".join(
        f" {word} {argument.schema[key]}" for key, word in words.items() if key in argument.schema
    )


def _is_segment(argument: Argument, tool: Tool) -> bool:
    bindings = (binding for step in tool.steps for binding in step.bindings)
    return any(each.argument == argument.name and each.location == "path" for each in bindings)


def _parts(tool: Tool, include: Any) -> list[str]:
    wanted = include if isinstance(include, list) else []
    return list(
        dict.fromkeys(step.part for step in tool.steps if step.part and step.part in wanted)
    )
