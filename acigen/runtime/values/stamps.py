"""Times as a wire wants them: an epoch, RFC 3339, a date or a pattern of its own."""

import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any

from .durations import DURATIONS, SECOND
from .numbers import Number, as_decimal, read_number
from .refusal import Refused, quoted
from .times import EXAMPLES, precision

EPOCH_UNITS = ("s", "ms", "us", "ns")
NAMED_FORMATS = ("", "rfc3339", "date", "http")
RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.ASCII)

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# From 1973 to 5138. No count of seconds in this range is also a count of milliseconds in it.
_PLAUSIBLE_SECONDS = (10**8, 10**11)
_TOKENS = re.compile(r"YYYY|yyyy|MM|DD|dd|HH|mm|ss|SSS|XXX|ZZ|'[^']*'")


def to_epoch(moment: datetime, unit: str, *, whole: bool) -> Number:
    """The count of units since 1970. A wire of whole numbers gets it rounded down."""
    nanoseconds = (moment - EPOCH) // timedelta(microseconds=1) * 1000
    exact = None if whole else as_decimal(Fraction(nanoseconds, DURATIONS.units[unit]))
    return nanoseconds // DURATIONS.units[unit] if exact is None else exact


def from_epoch(count: Number, unit: str) -> datetime:
    return EPOCH + timedelta(microseconds=Fraction(count) * DURATIONS.units[unit] // 1000)


def read_epoch(value: Any, unit: str) -> Number:
    """A bare number, such as one copied from a reply, if it is clearly in the wire's unit."""
    count = read_number(value)
    earliest, latest = _PLAUSIBLE_SECONDS
    if count and not earliest <= Fraction(count) * DURATIONS.units[unit] / SECOND < latest:
        raise Refused(f"must be a time, not {quoted(value)}.", EXAMPLES)
    return count


def write_time(moment: datetime, pattern: str) -> str:
    """The time in its own zone, in a named format or a pattern such as "YYYY-MM-DD HH:mm:ss"."""
    if pattern in ("", "rfc3339"):
        return moment.isoformat("T", precision(moment)).replace("+00:00", "Z")
    if pattern == "date":
        return moment.date().isoformat()
    if pattern == "http":
        from email.utils import format_datetime

        return format_datetime(moment.astimezone(UTC), usegmt=True)
    if "%" in pattern:
        return moment.strftime(pattern)
    text = moment.isoformat("T", "milliseconds")
    year, month, day, hour, minute, second, part = re.split("[-T:.]", text[:23])
    fields = {"YYYY": year, "yyyy": year, "MM": month, "DD": day, "dd": day, "HH": hour}
    fields |= {"mm": minute, "ss": second, "SSS": part}
    fields |= {"XXX": text[23:], "ZZ": text[23:].replace(":", "")}
    return _TOKENS.sub(lambda token: fields.get(token[0], token[0].strip("'")), pattern)


def is_daily(pattern: str) -> bool:
    """Whether the format holds a date but no time of day."""
    if pattern in NAMED_FORMATS:
        return pattern == "date"
    return not re.search("HH|%[HITXcs]", pattern)


def carries_zone(pattern: str) -> bool:
    return pattern in ("", "rfc3339", "http") or bool(re.search("XXX|ZZ|%:?z", pattern))


def check_format(pattern: str) -> str:
    """What is wrong with a time format, or ""."""
    if pattern in NAMED_FORMATS or "%" in pattern:
        return ""
    if _TOKENS.search(pattern) and not re.search("[A-SU-Ya-z]", _TOKENS.sub("", pattern)):
        return ""
    return (
        f"{quoted(pattern)} is not a time format. Use date, rfc3339, http, "
        "or a pattern of YYYY MM DD HH mm ss SSS XXX."
    )
