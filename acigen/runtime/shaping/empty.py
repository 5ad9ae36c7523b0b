"""An empty list: either there are none, or a filter is wrong."""

import re
from collections.abc import Container, Mapping
from typing import Any

from ..fieldnames import spelled
from ..patterns import lazy
from ..plan import Argument, Step, Tool
from ..replies.failure import lister_of
from .cells import clip, compact

FORMALITIES = frozenset(("object", "url", "resultType", "kind", "etag", "href"))  # of a list
_COUNT = lazy("count|total", re.IGNORECASE)
_NO_FILTERS = frozenset(("sort", "sort_by", "order", "order_by", "direction", "expand", "step"))


def holds_nothing(data: Any) -> bool:
    """An empty list, bare or in a small wrapper such as {"resultType": "matrix", "result": []}."""
    if not isinstance(data, dict) or len(data) > 6:
        return bool(data == [])
    telling = {name: value for name, value in data.items() if name not in FORMALITIES}
    counts = [name for name, value in telling.items() if value == 0 and _COUNT.search(name)]
    lists = [name for name, value in telling.items() if value == [] and name != "errors"]
    return len(lists) == 1 and len(counts) == len(telling) - 1


def empty_text(
    step: Step, tool: Tool, given: Mapping[str, Any], usable: Container[str] | None
) -> str:
    values = {**given, **given["options"]} if isinstance(given.get("options"), dict) else given
    sent = {each.argument for each in step.bindings if each.location != "path"}
    filters = [
        each
        for each in tool.arguments
        if each.name in sent and each.name in values and spelled(each.name) not in _NO_FILTERS
    ]
    if not filters:
        return "There are none."
    used = ", ".join(f"{each.name}={clip(compact(values[each.name]), 100)}" for each in filters)
    doubtful = [each for each in filters if not _is_closed(each)]
    if not doubtful:
        return f"There are none with {used}."
    for argument in doubtful:
        lister = lister_of(argument)
        if lister and lister != tool.name and (usable is None or lister in usable):
            return f"No match for {used}. A filter may be wrong: {lister} lists the values of {argument.name}."
    return f"No match for {used}. A filter may be wrong or too narrow."


def _is_closed(argument: Argument) -> bool:
    """Whether the value was checked against all that there are, so that it cannot be a slip."""
    has_values = argument.rule is not None and bool(argument.rule.values)
    return has_values or "enum" in argument.schema or argument.schema.get("type") == "boolean"
