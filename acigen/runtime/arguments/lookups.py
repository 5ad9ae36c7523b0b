"""Where a read has several keys, models put any value in the first: an email in `customer_id`."""

import re
from typing import Any

from ..plan import Argument, Tool

_EMAIL = re.compile(r"[^@\s/]+@[^@\s/]+\.[A-Za-z]+")
_EXAMPLE = re.compile(r"(?:such as|e\.g\.,?|for example,?) \"?([A-Za-z]+[-_]?)\d+\b", re.IGNORECASE)


def move_misplaced_key(tool: Tool, given: dict[str, Any], notes: list[str]) -> None:
    """Move the one key that was given to the other key whose form it plainly has, and say so."""
    keys = _keys(tool)
    named = [key for key in keys if given.get(key.name) is not None]
    if len(keys) < 2 or len(named) != 1 or not isinstance(value := given[named[0].name], str):
        return
    fitting = [key for key in keys if _has_form_of(key, value)]
    if len(fitting) == 1 and fitting[0] is not named[0]:
        given[fitting[0].name] = given.pop(named[0].name)
        notes.append(
            f"The {named[0].name} has the form of {fitting[0].name}, and was used as that."
        )


def _keys(tool: Tool) -> list[Argument]:
    """The arguments that each find the subject by themselves."""
    mains = (step for step in tool.steps if not step.part and not step.paging)
    needs = ({each.argument for each in step.bindings if each.required} for step in mains)
    alone = {name for names in needs if len(names) == 1 for name in names}
    return [argument for argument in tool.arguments if argument.name in alone]


def _has_form_of(key: Argument, value: str) -> bool:
    if key.schema.get("format") == "email" or key.name == "email":
        return bool(_EMAIL.fullmatch(value))
    example = _EXAMPLE.search(key.description)
    return bool(example and re.fullmatch(rf"{example[1]}\d+", value))
