"""Recognise times in a reply."""

import re
from datetime import datetime, timedelta
from typing import Any

from ..values.stamps import EPOCH

_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}")


def from_epoch(number: float) -> datetime | None:
    """The years 2001 to 2099, in seconds, milliseconds, microseconds or nanoseconds."""
    for per_second in (1, 10**3, 10**6, 10**9):
        if 10**9 * per_second <= number < 4_102_444_800 * per_second:
            return EPOCH + timedelta(microseconds=round(number * 10**6 / per_second))
    return None


def from_iso(text: str) -> datetime | None:
    """Naive if the text names no zone."""
    if not (16 <= len(text) <= 40 and _ISO.match(text)):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if 1900 < moment.year < 9000 else None


def moment_of(value: Any) -> datetime | None:
    if isinstance(value, str):
        return from_iso(value)
    return from_epoch(value) if type(value) in (int, float) else None
