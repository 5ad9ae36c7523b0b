"""Times as a caller writes them: ISO 8601, a date, "now", "-30m" or "2h ago"."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any

from .durations import read_duration
from .refusal import Refused, quoted

EXAMPLES = 'Write it like "2026-03-04 15:30:00", "2026-03-04", "now" or "-30m".'

_OFFSET = r"(?:UTC|GMT)?([+-])(\d{1,2})(?::?([0-5]\d))?"
_ABSOLUTE = re.compile(
    r"(?P<year>\d{4})(?P<mark>[-/])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
    r"(?:[Tt ] *(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<part>\d+))?)?)?"
    r"(?: *(?P<zone>[A-Za-z+-][\w/:+-]*))?",
    re.ASCII,
)
_BASIC = re.compile(r"(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(.*)", re.ASCII)
_DAY_OR_MONTH_FIRST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{2,4}\b")
_BEFORE = re.compile(r"(?:now *)?- *(.+)|(.+) ago|(.+)前", re.IGNORECASE)
_AFTER = re.compile(r"(?:now *)?\+ *(.+)|in (.+)|(.+) from now|(.+)后", re.IGNORECASE)
_ONE = re.compile(r"^an? ", re.IGNORECASE)
_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "昨天": -1, "今天": 0, "明天": 1}
_LONGEST = 100


@dataclass(frozen=True, slots=True)
class Moment:
    """A time, and how much of it the caller wrote."""

    at: datetime  # always with a zone
    zoned: bool = False  # the caller gave the zone
    relative: bool = False  # it was counted from the clock
    whole_day: bool = False


@lru_cache(maxsize=64)
def find_zone(name: str) -> tzinfo:
    """A zone from its IANA name or its offset; UTC for "". Raises ValueError."""
    if name.upper() in ("", "Z", "UTC", "GMT"):
        return UTC
    if (offset := re.fullmatch(_OFFSET, name, re.ASCII)) and int(offset[2]) < 24:
        delta = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-delta if offset[1] == "-" else delta)
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        message = f"{quoted(name)} is not a time zone. Use a name like Asia/Shanghai, or +08:00."
        raise ValueError(message) from None


def read_time(value: Any, zone: str, now: datetime) -> Moment:
    """Read a time. One that has no zone is in `zone`."""
    try:
        moment = _read(value, zone, now)
        # Near the ends of the calendar, a change of zone overflows.
        moment.at.astimezone(UTC)
    except OverflowError:
        raise Refused("is outside the years 1 to 9999.", EXAMPLES) from None
    return moment


def _read(value: Any, zone: str, now: datetime) -> Moment:
    if isinstance(value, datetime):
        if value.utcoffset() is not None:
            return Moment(value, zoned=True)
        if not zone:
            raise Refused("is a naive datetime.", "Give it a tzinfo, or configure time_zone.")
        return Moment(_localise(value, find_zone(zone)))
    if isinstance(value, date):
        return Moment(datetime.combine(value, time(), find_zone(zone)), whole_day=True)
    if isinstance(value, timedelta):
        return Moment((now + value).astimezone(find_zone(zone)), relative=True)
    if isinstance(value, str) and len(value) <= _LONGEST:
        text = value.strip()
        if basic := _BASIC.fullmatch(text):
            text = basic.expand(r"\1-\2-\3T\4:\5:\6\7")
        if found := _ABSOLUTE.fullmatch(text):
            return _absolute(found, zone)
        if _DAY_OR_MONTH_FIRST.match(text):
            message = f"is ambiguous: {quoted(value)} may start with the day or the month."
            raise Refused(message, "Write it as YYYY-MM-DD.")
        if moment := _relative(text, find_zone(zone), now):
            return moment
    raise Refused(f"must be a time, not {quoted(value)}.", EXAMPLES)


def _absolute(found: re.Match[str], zone: str) -> Moment:
    fields = found.group("year", "month", "day", "hour", "minute", "second")
    year, month, day, hour, minute, second = (int(each or 0) for each in fields)
    microsecond = int((found["part"] or "")[:6].ljust(6, "0"))
    named = found["zone"] or ""
    if named.isalpha() and named.upper() not in ("Z", "UTC", "GMT"):
        message = f"ends in {quoted(named)}, which is no clear time zone."
        raise Refused(message, "Use the 24-hour clock, and an offset such as +08:00.")
    try:
        naive = datetime(year, month, day, hour, minute, second, microsecond)
        place = find_zone(named or zone)
    except ValueError as error:
        raise Refused(f"is not a real time: {str(error).rstrip('.')}.") from None
    if found["hour"] is None:
        return Moment(naive.replace(tzinfo=place), zoned=bool(named), whole_day=True)
    return Moment(_localise(naive, place), zoned=bool(named))


def _localise(naive: datetime, zone: tzinfo) -> datetime:
    first, second = (naive.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.utcoffset() != second.utcoffset():
        message = f"is skipped or repeated in {zone}, as the clocks change then."
        raise Refused(message, "Add the offset.", (first.isoformat(), second.isoformat()))
    return first


def _relative(text: str, zone: tzinfo, now: datetime) -> Moment | None:
    word = text.lower()
    if word in ("now", "现在"):
        return Moment(now.astimezone(zone), relative=True)
    if word in _DAYS:
        day = now.astimezone(zone).date() + timedelta(days=_DAYS[word])
        return Moment(datetime.combine(day, time(), zone), relative=True, whole_day=True)
    for sign, pattern in ((-1, _BEFORE), (1, _AFTER)):
        if found := pattern.fullmatch(text):
            nanoseconds = read_duration(_ONE.sub("1 ", "".join(found.groups(""))))
            if nanoseconds >= 0:
                shift = timedelta(microseconds=sign * nanoseconds // 1000)
                return Moment((now + shift).astimezone(zone), relative=True)
    return None


def clock() -> datetime:
    """Now, to the second."""
    return datetime.now(UTC).replace(microsecond=0)


def show_time(moment: datetime, zone: str) -> str:
    """Such as "2026-03-04 15:30:00 UTC" or "2026-03-04 23:30:00+08:00". Arguments accept both."""
    local = moment.astimezone(find_zone(zone))
    if local.utcoffset() and local.strftime("%z")[5:]:
        local = moment.astimezone(UTC)  # before standard time, offsets had seconds
    text = local.isoformat(" ", precision(local))
    return text.replace("+00:00", " UTC")


def precision(moment: datetime) -> str:
    """The shortest `timespec` that keeps every digit."""
    if moment.microsecond % 1000:
        return "microseconds"
    return "milliseconds" if moment.microsecond else "seconds"


def current_time(zone: str) -> str:
    return show_time(clock(), zone)
