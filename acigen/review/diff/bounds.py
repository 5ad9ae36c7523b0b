"""Whether the limits of a schema became tighter or looser."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from acigen.runtime.record import JsonSchema

from .changes import Change, quoted

_LOWER = "minLength", "minItems", "minProperties"
_UPPER = "maxLength", "maxItems", "maxProperties"
_ENDS = ("minimum", "exclusiveMinimum", 1), ("maximum", "exclusiveMaximum", -1)
_CHECKED_FORMATS = frozenset("byte date date-time email time uri uuid".split())


def bound_changes(old: JsonSchema, new: JsonSchema, is_whole: bool) -> Iterator[Change]:
    for inclusive, exclusive, sign in _ENDS:
        before, after = (_end(each, inclusive, exclusive, sign, is_whole) for each in (old, new))
        if before != after:
            changed = [key for key in (inclusive, exclusive) if old.get(key) != new.get(key)]
            message = ", and ".join(moved(keyword, old, new) for keyword in changed)
            yield Change("input-narrowed" if after > before else "input-widened", message)
    for keyword in (*_LOWER, *_UPPER, "pattern", "multipleOf", "uniqueItems", "format"):
        if old.get(keyword) != new.get(keyword):
            kind = _kind(keyword, old.get(keyword), new.get(keyword))
            yield Change(kind, moved(keyword, old, new))


def moved(keyword: str, old: JsonSchema, new: JsonSchema) -> str:
    if keyword not in new:
        return f"no longer has the {keyword} {quoted(old[keyword])}"
    was = f", not {quoted(old[keyword])}" if keyword in old else ""
    return f"now has the {keyword} {quoted(new[keyword])}{was}"


def _end(
    schema: JsonSchema, inclusive: str, exclusive: str, sign: int, is_whole: bool
) -> tuple[float, bool]:
    """One end of a range, and whether it is open. The greater of two is the tighter."""
    ends = [(-math.inf, False)]
    if inclusive in schema:
        ends.append((sign * schema[inclusive], False))
    if exclusive in schema:
        value = sign * schema[exclusive]
        ends.append((value // 1 + 1, False) if is_whole else (value, True))
    return max(ends)


def _kind(keyword: str, old: Any, new: Any) -> str:
    if keyword == "format":
        return "input-narrowed" if new in _CHECKED_FORMATS else "request-changed"
    if keyword in _LOWER:
        is_tighter = (new or 0) > (old or 0)
    elif keyword in _UPPER:
        is_tighter = new is not None and (old is None or new < old)
    elif keyword == "multipleOf" and old and new:
        is_tighter = Fraction(str(old)) % Fraction(str(new)) != 0
    else:
        is_tighter = bool(new)
    return "input-narrowed" if is_tighter else "input-widened"
