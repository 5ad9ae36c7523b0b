"""Readers of times."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from ..record import JsonSchema
from ..values.numbers import Number, read_number
from ..values.refusal import Refused
from ..values.stamps import (
    RFC_3339,
    carries_zone,
    from_epoch,
    is_daily,
    read_epoch,
    to_epoch,
    write_time,
)
from ..values.times import Moment, clock, find_zone, read_time, show_time
from . import scalars
from .meanings import Surroundings, as_wire_type, with_special_values
from .reading import Reader, Reading
from .rules import Rule


def time_reader(schema: JsonSchema, rule: Rule, around: Surroundings) -> Reader:
    times = _Times(schema, rule, around)
    if rule.kind == "epoch":
        reader = as_wire_type(times.epoch, schema, lambda count: show_epoch(count, rule.unit))
    else:
        reader = times.day if is_daily(times.format) else times.text
    return with_special_values(reader, rule)


def show_epoch(count: Any, unit: str) -> str:
    try:
        return show_time(from_epoch(read_number(count), unit), "")
    except OverflowError:  # a bound such as the largest integer
        return str(count)


class _Times:
    def __init__(self, schema: JsonSchema, rule: Rule, around: Surroundings) -> None:
        self.rule = rule
        self.count = scalars.integer if schema.get("type") == "integer" else scalars.number
        self.whole = schema.get("type") != "number"
        self.zone = around.settings.time_zone
        self.format = rule.format or around.service.time_format
        self.wire_zone = rule.zone or around.service.time_zone

    def epoch(self, value: Any, place: str, reading: Reading) -> Number:
        unit = self.rule.unit
        if _is_number(value):
            count = read_epoch(self.count(value, place, reading), unit)
            self._check_bounds(from_epoch(count, unit), reading)
            reading.written.append(value if type(value) is int else str(value))
            return count
        moment = self._read(value, reading)
        count = to_epoch(moment.at, unit, whole=self.whole)
        self._report(moment, from_epoch(count, unit), place, reading)
        return count

    def text(self, value: Any, place: str, reading: Reading) -> str:
        moment = self._read(value, reading)
        standard = self.format in ("", "rfc3339")
        if standard and isinstance(value, str) and RFC_3339.fullmatch(value) and not self.wire_zone:
            reading.written.append(value)
            return value  # as it came, down to the nanosecond
        fine = standard or "SSS" in self.format or "%f" in self.format
        sent = moment.at if fine else moment.at.replace(microsecond=0)
        self._report(moment, sent, place, reading)
        # A wire whose times carry no zone is taken to be in the caller's, unless it is known.
        usual = "UTC" if carries_zone(self.format) else self.zone
        literal_z = self.format.endswith(("ssZ", "SZ", "mmZ", "'Z'"))
        zone = "UTC" if literal_z else self.wire_zone or usual
        return write_time(_in_zone(sent, zone), self.format)

    def day(self, value: Any, place: str, reading: Reading) -> str:
        moment = self._read(value, reading, by_day=True)
        # A date is the same date everywhere. A time falls on a date in the wire's zone.
        local = moment.at
        if self.wire_zone and not moment.whole_day:
            local = _in_zone(local, self.wire_zone)
        day = local.date().isoformat()
        if moment.relative or not moment.whole_day:
            reading.notes.append(f"{place} was read as {day} ({local.tzinfo}).")
        reading.written.append(day)
        return write_time(local, self.format)

    def _read(self, value: Any, reading: Reading, *, by_day: bool = False) -> Moment:
        moment = read_time(value, self.zone, _now(reading))
        self._check_bounds(moment.at, reading, by_day=by_day)
        reading.moved |= moment.relative
        return moment

    def _check_bounds(self, at: datetime, reading: Reading, *, by_day: bool = False) -> None:
        for bound, side, word in ((self.rule.min, -1, "before"), (self.rule.max, 1, "after")):
            if bound is None:
                continue
            limit = read_time(bound, self.zone, _now(reading)).at
            # The clock is read to the second, so a bound holds to the second.
            gap = at.date() - limit.date() if by_day else at.replace(microsecond=0) - limit
            if gap.total_seconds() * side > 0:
                shown = limit.date() if by_day else show_time(limit, self.zone)
                if bound == "now":
                    when = "future" if side > 0 else "past"
                    raise Refused(f"cannot be in the {when}: it is now {shown}.")
                raise Refused(f"cannot be {word} {shown}.")

    def _report(self, moment: Moment, sent: datetime, place: str, reading: Reading) -> None:
        shown = show_time(_in_zone(sent, self.zone), self.zone)
        reading.written.append(shown)
        if not moment.zoned or sent.microsecond != moment.at.microsecond:
            named = f" ({self.zone})" if "/" in self.zone else ""
            reading.notes.append(f"{place} was read as {shown}{named}.")


def _now(reading: Reading) -> datetime:
    reading.now = reading.now or clock()
    return reading.now


def _in_zone(moment: datetime, zone: str) -> datetime:
    try:
        return moment.astimezone(UTC).astimezone(find_zone(zone))
    except OverflowError:
        raise Refused("is outside the years 1 to 9999.") from None


def _is_number(value: Any) -> bool:
    with suppress(Refused):
        read_number(value)
        return True
    return False
