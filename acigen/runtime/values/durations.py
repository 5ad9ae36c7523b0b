"""Durations: "30m", "1h30m", "90 seconds", "PT5M" or a timedelta."""

import re
from datetime import timedelta
from fractions import Fraction
from typing import Any

from .numbers import Number
from .scales import Scale, spellings

SECOND = 10**9

DURATIONS = Scale(
    noun="duration",
    examples='"90s", "30m" or "1h30m"',
    units={
        "ns": 1,
        "us": 10**3,
        "ms": 10**6,
        "s": SECOND,
        "min": 60 * SECOND,
        "h": 3600 * SECOND,
        "d": 86400 * SECOND,
        "w": 7 * 86400 * SECOND,
    },
    spellings=spellings(
        {
            "ns": "nanosecond nanoseconds 纳秒",
            "us": "µs μs microsecond microseconds 微秒",
            "ms": "msec msecs millis millisecond milliseconds 毫秒",
            "s": "sec secs second seconds 秒 秒钟",
            "min": "m mins minute minutes 分 分钟",
            "h": "hr hrs hour hours 时 小时 个小时",
            "d": "day days 天 日",
            "w": "wk wks week weeks 周 星期",
        }
    ),
    unclear={
        "M": "M may mean minutes or months",
        **dict.fromkeys(
            ("mo", "month", "months", "个月", "月", "y", "yr", "year", "years", "年"),
            "months and years differ in length, so give days",
        ),
    },
    shown={"d": "d", "h": "h", "min": "m", "s": "s", "ms": "ms"},
)

_ISO_8601 = re.compile(r"(-?)P((?:[\d.]+[WD])*)(?:T((?:[\d.]+[HMS])+))?", re.ASCII)


def read_duration(value: Any) -> Fraction:
    """The duration in nanoseconds."""
    if isinstance(value, timedelta):
        return Fraction(value // timedelta(microseconds=1) * 1000)
    if not isinstance(value, str):
        raise DURATIONS.refusal(value)
    if iso := _ISO_8601.fullmatch(value.strip()):
        value = "".join(iso.groups("")).lower() or value
    return DURATIONS.parse(value)


def show_duration(amount: float | Number, unit: str) -> str:
    """Such as "30m", for 1800 and "s"."""
    return DURATIONS.show(amount, unit)
