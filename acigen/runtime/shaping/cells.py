"""One value on one line. Whatever a backend wrote, it cannot pass for a line or cell of ours."""

import json
import re
from datetime import datetime
from functools import lru_cache
from typing import Any

from ..arguments.rules import Rule
from ..fieldnames import names_a_time, spelled
from ..patterns import lazy
from ..sensitive import MARK
from ..values.durations import show_duration
from ..values.sizes import show_size
from ..values.times import find_zone, precision, show_time
from .moments import from_epoch, from_iso
from .view import View

_EXACT_IN_JAVASCRIPT = 2**53
_INVISIBLE = lazy("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# A long number is quoted so that it is written back as a string, which no client rounds.
_UNSAFE = lazy(r'\||^(?:[ "\[`]|##)| $|^-?[0-9.]{16,}$')
_ENCODE = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_UNITS = {
    **dict.fromkeys(("ms", "millis", "milliseconds", "msec"), Rule("duration", "ms")),
    **dict.fromkeys(("sec", "secs", "seconds"), Rule("duration", "s")),
    "minutes": Rule("duration", "min"),
    "bytes": Rule("size", "B"),
}
_RATE = lazy(r"(?:^|_)per_")


def compact(value: Any) -> str:
    """JSON on one line."""
    text = _ENCODE(value)
    return text if text.isprintable() else _INVISIBLE.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def safe(text: str) -> str:
    """The text itself, or if that could mislead, the text as a JSON string."""
    if text == MARK or (text.isprintable() and not _UNSAFE.search(text)):
        return text
    return compact(text)


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else _INVISIBLE.sub(" ", line)


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[:width].rstrip() + "…"


def is_empty(value: Any) -> bool:
    return value is None or (not value and isinstance(value, str | list | dict))


def cell(name: str, value: Any, view: View) -> str:
    """The value of a field, in a form that our own arguments accept back."""
    if isinstance(value, str):
        return _text(name, value, view)
    if value is None or isinstance(value, bool):
        return "null" if value is None else "true" if value else "false"
    if isinstance(value, int | float):
        return _number(name, value, view)
    if isinstance(value, dict):
        pairs = (f"{safe(key)}: {_member(key, each, view)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    return "[" + ", ".join(_member(name, each, view) for each in value) + "]"


def are_plain(name: str, values: list[Any], width: int, view: View) -> bool:
    """Whether `cell` would only call `str` on each, which is far quicker to find out in bulk."""
    kinds = set(map(type, values))
    if name in view.rules or _rule_in_name(name) or (view.padded and float in kinds):
        return False
    if kinds <= {int, float}:
        return not names_a_time(name) and max(map(abs, values)) < _EXACT_IN_JAVASCRIPT
    if kinds != {str} or max(map(len, values)) > width:
        return False
    joined = "".join(values)
    return joined.isprintable() and ":" not in joined and not any(map(_UNSAFE.search, values))


def time_text(moment: datetime, view: View) -> str:
    """Without its zone, which the result names once."""
    view.shows_times = True
    local = moment.astimezone(find_zone(view.zone))
    if view.zone and local.utcoffset() != local.replace(fold=1 - local.fold).utcoffset():
        return show_time(moment, view.zone)  # the clocks went back, so this hour came twice
    return local.replace(tzinfo=None).isoformat(" ", precision(local) if view.exact else "seconds")


def _member(name: str, value: Any, view: View) -> str:
    if isinstance(value, str) and (not value or "," in value or value[-1] in "]}"):
        return value if value == MARK else compact(value)
    return cell(name, value, view)


def _text(name: str, text: str, view: View) -> str:
    moment = from_iso(text)
    if moment is None:
        return safe(text) + _label(view.rules.get(name), text) if text else '""'
    if moment.tzinfo is None:
        view.zoneless[safe(name)] = None
        return text
    return time_text(moment, view)


def _number(name: str, number: int | float, view: View) -> str:
    rule = view.rules.get(name) or _rule_in_name(name)
    is_time = rule.kind == "epoch" if rule and name in view.rules else names_a_time(name)
    if is_time and (moment := from_epoch(number)):
        return time_text(moment, view)
    if isinstance(number, int) and abs(number) >= _EXACT_IN_JAVASCRIPT:
        return safe(str(number))
    digits = view.padded.get(number, "") if isinstance(number, float) else ""
    if rule is None:
        return digits or str(number)
    if rule.kind in ("duration", "size") and 0 < number < _EXACT_IN_JAVASCRIPT:
        if isinstance(number, float):
            return f"{number}{rule.unit}"
        return (
            _duration(number, rule.unit)
            if rule.kind == "duration"
            else show_size(number, rule.unit)
        )
    if rule.kind == "money" and rule.unit not in name.lower():
        return f"{digits or number} {rule.unit}"
    return f"{digits or number}{_label(rule, number)}"


def _duration(amount: int, unit: str) -> str:
    """Such as 3m27.959s."""
    if unit != "ms" or amount < 1000 or amount % 1000 == 0:
        return show_duration(amount, unit)
    minutes, rest = divmod(amount, 60_000)
    return f"{show_duration(minutes, 'min') if minutes else ''}{rest / 1000:g}s"


@lru_cache(maxsize=8192)
def _rule_in_name(name: str) -> Rule | None:
    words = spelled(name)
    return None if "_" not in words or _RATE.search(words) else _UNITS.get(words.rpartition("_")[2])


def _label(rule: Rule | None, code: Any) -> str:
    """What a numeric code stands for."""
    if rule is None or not str(code).lstrip("-").isdigit():
        return ""
    labels = (label for label, value in rule.labels.items() if str(value) == str(code))
    return next((f" ({one_line(label)})" for label in labels), "")
