"""How a duration, a size or a time is shown to a model."""

from typing import Any

from ..record import JsonSchema
from ..values.refusal import Refused, listed
from ..values.stamps import is_daily
from .meanings import SCALES
from .rules import Rule
from .shapes import values_of

_EXAMPLES = {"ms": "30s", "s": "30s", "min": "30m", "h": "12h", "d": "7d", "w": "2w", "B": "10MB"}
_STARTS = frozenset("after begin from gt gte min oldest since start".split())  # of a range
_LIMITS_OF_TYPES = (2**31 - 1, 2**32 - 1, 2**53 - 1, 2**63 - 1, -(2**31), -(2**63))


def quantity_outline(schema: JsonSchema, rule: Rule) -> JsonSchema:
    outline: JsonSchema = {"type": "string"}
    if allowed := values_of(schema):
        outline["enum"] = [_amount(each, rule) for each in allowed]
    else:
        outline["description"] = f"{str(rule.kind).title()} {_span(schema, rule)}{_special(rule)}"
    if default := _amount(schema.get("default"), rule):
        outline["default"] = default
    return outline


def _span(schema: JsonSchema, rule: Rule) -> str:
    """The bounds, which serve as examples too."""
    lowest = schema.get("minimum")
    least = rule.min or (lowest not in (0, 1, *rule.values) and _amount(lowest, rule))
    most = rule.max or _amount(schema.get("maximum"), rule)
    if least and most:
        return f"from {least} to {most}"
    if least or most:
        return f"of at least {least}" if least else f"up to {most}"
    return f"such as {_EXAMPLES.get(rule.unit, f'10{rule.unit}')}"


def _amount(number: Any, rule: Rule) -> str:
    if number in rule.values:
        return str(number)
    try:
        return "" if number in _LIMITS_OF_TYPES else SCALES[rule.kind][0].show(number, rule.unit)
    except Refused:  # there is none, or it is no number
        return ""


def time_outline(rule: Rule, zone: str, name: str) -> JsonSchema:
    if rule.kind == "datetime" and is_daily(rule.format):
        text = f"YYYY-MM-DD, today or -7d ({zone})"
    elif _STARTS.isdisjoint(name.split("_")):
        text = f"YYYY-MM-DD HH:mm:ss ({zone}), now, +1d or -1h"
    else:
        # Relative first: a model that works out "the last hour" by itself often gets it wrong.
        text = f"-3h for the last 3 hours, -7d, or YYYY-MM-DD HH:mm:ss ({zone})"
    text += _special(rule)
    if rule.min is not None:
        text += f"; not before {rule.min}"
    if rule.max is not None:
        text += f"; not after {rule.max}"
    return {"type": "string", "description": text}


def _special(rule: Rule) -> str:
    special = rule.labels or rule.values
    return f"; or {listed(special)}" if special else ""
