"""Times: epochs, and the formats of times that are text."""

import re
from datetime import UTC, datetime

from msgspec.structs import replace

from acigen.design.kinds.evidence import Evidence
from acigen.design.kinds.quantities import TIME_UNITS, special_values, unit_in_name, units_in_prose
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.arguments.scalars import check_for
from acigen.runtime.values.stamps import EPOCH_UNITS, RFC_3339, write_time

_FORMATS = {"unix-time": "s", "unixtime": "s", "unix-timestamp": "s", "utc-millisec": "ms"}
_SINCE_1970 = re.compile(
    r"\b(?:unix|posix)[ -]?(?:epoch|time|date|format|sec|milli|style|utc)|\(unix\)|\bin unix\b"
    r"|(?<!an )(?<!each )(?<!per )(?<!every )\bepoch\b|(?:since|from|after) [^.]{0,30}\b1970|时间戳"
)
_UNIT_WORDS = {
    "ns": r"nano ?sec|\bnanos\b|纳秒",
    "us": r"micro ?sec|微秒",
    "ms": r"mill?i ?-?sec|\bmillis?\b|\bms\b|\bmsecs?\b|毫秒|13 ?(?:位|digits)",
    "s": r"(?<!milli )(?<!milli-)(?<!\d )\bsec(?:ond)?s\b|(?<!\w)\(s(?:ec)?\)|(?<![毫微纳])秒|10 ?(?:位|digits)",
}
_STAMPS = frozenset({"timestamp", "epoch", "date"})
_ABOUT_TIMES = frozenset("filter format pattern query range timezone tz zone".split())
_TEXT_TOO = re.compile(r"iso.?8601|\biso\b|rfc.?\d|yyyy|\d{4}-\d\d-\d\d|relative|strtotime|string")
_TIMELY = frozenset(
    "after at before begin created date datetime day deadline due end expiration expires expiry "
    "from modified on since start time timestamp to until updated".split()
)

_PATTERN = re.compile(
    r"(?<![a-z/.-])(?:yyyy([-/.]?)mm\1dd|(?:mm([-/.]?)dd\2|dd([-/.]?)mm\3)yyyy)"
    r"(?:('t'|[t ]?)hh(:?)(?:mm|ii|mi)(\5ss)?(\.(?:sss|fff))?('z'|z| ?utc)?)?"
)
_OTHER_FORMS = re.compile(
    r"\bcommas?\b|separat|range of|min-max|prefix|operator|relative|keyword|wildcard|\.\.|[<>]=?|\bgte?\b"
    r"|\b(?:or|also) (?:an? |the )?(?:unix|epoch|timestamp|integer|number|duration|year|string|special)"
    r"|\bor [`\"']|yyyy(?:-mm)?(?![-/.a-z])|\bduration|\b(?:latest|current|never|all)[`\"']"
)
# A filter such as ">=2026-01-01" is more than a time, whatever format it declares.
_MORE_THAN_A_TIME = re.compile(
    r"[<>]=?(?:\d{4}-|yyyy)|\d\.\.[\d*]|\b(?:gte?|lte?):|(?:epoch|unix)[ -](?:time|sec|milli)"
    r"|search syntax|date range syntax"
)
_ANY_TIME = datetime(2026, 3, 14, 15, 9, 26, tzinfo=UTC)
_USUAL_FORMATS = (
    "YYYY-MM-DDTHH:mm:ss.SSSZ",
    "YYYY-MM-DDTHH:mm:ssXXX",
    "YYYY-MM-DDTHH:mm:ss",
    "YYYY-MM-DD HH:mm:ss",
    "date",
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LOCAL = re.compile(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d")


def epoch(evidence: Evidence) -> Rule | None:
    name, lower = evidence.name, evidence.lower
    declared = _FORMATS.get(evidence.format, "")
    said = bool(_SINCE_1970.search(lower)) or bool({"unix", "unixtime"} & set(name))
    said = said or (len(name) > 2 and name[-2] == "at" and name[-1] in ("ms", "millis"))
    stamped = "timestamp" in lower or "date" in lower[:40] or bool(_STAMPS.intersection(name))
    if not (declared or said or stamped) or not evidence.numeric:
        return None
    if evidence.type == "string" and _TEXT_TOO.search(lower):
        return None
    if name[-1:] in (("id",), ("ids",)) or re.search(r"train|\bepochs\b|\bor (?:a )?dur", lower):
        return None
    sized = _unit_by_size(evidence)
    named = unit_in_name(name, TIME_UNITS)
    units = {unit for unit, words in _UNIT_WORDS.items() if re.search(words, lower)}
    stated = [unit for unit in units_in_prose(evidence) if unit in EPOCH_UNITS]
    units = (set(stated) if len(units) > 1 and stated else units) | ({named} if named else set())
    if not (declared or said) and not _is_timestamp(evidence, units, sized):
        return None
    units |= sized
    if not units and (declared or _is_unix(evidence)):
        units = {declared or "s"}
    if len(units) != 1 or not units <= set(EPOCH_UNITS):
        return None
    if evidence.type == "string" and not (declared or sized or _is_timely(evidence)):
        return None
    reason = "its format is an epoch" if declared else "it is described as an epoch"
    return Rule("epoch", units.pop(), values=special_values(evidence), reason=reason)


def _unit_by_size(evidence: Evidence) -> set[str]:
    """The units in which its examples fall between 2001 and 2065."""
    quoted = re.findall(r"(?<![\d.])[12]\d{9}(?:\d{3})?(?!\d)", evidence.text)
    numbers = [*evidence.numbers, *map(float, quoted)]
    return {
        unit
        for power, unit in enumerate(EPOCH_UNITS)
        for number in numbers
        if 1 <= number / 10 ** (9 + 3 * power) < 3 and number != 2**31 - 1
    }


def _is_timestamp(evidence: Evidence, units: set[str], sized: set[str]) -> bool:
    """Whether a value that names no epoch still counts from 1970."""
    if sized:
        return _is_timely(evidence)
    elsewhere = r"video|audio|media|track|offset|position|duration|number of|interval|elapsed|frame|timeout|how long|update"
    return bool(units) and _is_timely(evidence) and not re.search(elsewhere, evidence.lower)


def _is_unix(evidence: Evidence) -> bool:
    """Unix time is in seconds. A bare "epoch" in 64 bits is as often in milliseconds."""
    text = f"{' '.join(evidence.name)} {evidence.lower}"
    if re.search("unix|posix", text):
        return True
    return evidence.format == "int32" and "epoch" in text and _is_timely(evidence)


def _is_timely(evidence: Evidence) -> bool:
    return any(word in _TIMELY or word.endswith(("date", "time")) for word in evidence.name)


def formatted_time(evidence: Evidence) -> Rule | None:
    rule = _described(evidence) if evidence.type == "string" else None
    if rule is None or not evidence.pattern:
        return rule
    # What is sent must match the schema's pattern, so that chooses among the usual formats.
    matches = check_for("pattern", evidence.pattern)
    for each in (rule.format, *_USUAL_FORMATS):
        if matches is None or matches(write_time(_ANY_TIME, each)):
            return replace(rule, format=each)
    return None


def _described(evidence: Evidence) -> Rule | None:
    if evidence.format in ("date", "date-time"):
        return None if _MORE_THAN_A_TIME.search(evidence.lower) else _declared(evidence)
    if not _mentions_time(evidence) or _OTHER_FORMS.search(evidence.lower) or not evidence.whole:
        return None
    written, shown = _patterns(evidence), set(map(_format_of, evidence.samples))
    if "?" in shown and (not written or any(each[:1].isalpha() for each in evidence.samples)):
        return None
    shown -= {"?"}
    # A YAML reader may have turned an example date into a timestamp, so that alone proves little.
    said = f"{' '.join(evidence.name)} {evidence.lower} {evidence.format.lower()}"
    if shown == {"rfc3339"} and (written or not re.search(r"time|\bat\b|8601|3339", said)):
        shown = set()
    formats = written or shown or _standard(evidence)
    if len(formats) != 1 or "?" in formats or (shown and shown != formats):
        return None
    return _rule(formats.pop(), evidence, "its description or example gives the format")


def _declared(evidence: Evidence) -> Rule:
    """Generators write date-time for any date type, so prose that spells a pattern wins."""
    written, shown = _patterns(evidence) - {"?"}, set(map(_format_of, evidence.samples))
    usual = "date" if evidence.format == "date" else ""
    if len(written) == 1:
        return _rule(written.pop(), evidence, "its description gives the format")
    if not written and shown == {"YYYY-MM-DD HH:mm:ss"}:
        return _rule(shown.pop(), evidence, "its example gives the format")
    return Rule("datetime", format=usual, reason=f"its format is {evidence.format}")


def _rule(pattern: str, evidence: Evidence, reason: str) -> Rule:
    zoneless = "HH" in pattern and not pattern.endswith("Z")
    zone = "UTC" if zoneless and re.search(r"\b(?:utc|gmt)\b(?! ?[+-])", evidence.lower) else ""
    return Rule("datetime", format=pattern, zone=zone, reason=reason)


def _mentions_time(evidence: Evidence) -> bool:
    if evidence.format not in ("", "string", "datetime", "dateTime", "google-datetime"):
        return False
    if evidence.name[-1:] and evidence.name[-1] in _ABOUT_TIMES:
        return False
    lower = evidence.lower
    if evidence.format == "google-datetime" or "8601" in lower or "3339" in lower:
        return _is_timely(evidence) or "timestamp" in lower or "date" in lower
    shown = bool(evidence.samples) or _DATE.search(lower) is not None
    return "yyyy" in lower or (shown and _is_timely(evidence))


def _patterns(evidence: Evidence) -> set[str]:
    """The formats that the description spells out. "?" stands for one that we cannot write."""
    lower = evidence.lower
    return {
        "?" if re.match(r"[\w+±\[:(]|[.-]\w| hh| ?\[", lower[found.end() :]) else _pattern(found)
        for found in _PATTERN.finditer(lower)
    }


def _pattern(found: re.Match[str]) -> str:
    gap, colon, seconds, part, zone = found.group(4, 5, 6, 7, 8)
    day = re.split("[^ymd/.-]", found[0])[0].upper()
    if gap is None:
        return "date" if day == "YYYY-MM-DD" else day
    gap = gap.strip("'").upper()
    clock = f"HH{colon}mm" + (f"{colon}ss" if seconds else "") + (".SSS" if part else "")
    pattern = day + gap + clock + ("Z" if zone and "z" in zone else "")
    return "rfc3339" if pattern == "YYYY-MM-DDTHH:mm:ssZ" else pattern


def _format_of(sample: str) -> str:
    if RFC_3339.fullmatch(sample):
        return "rfc3339"
    if local := _LOCAL.fullmatch(sample):
        return f"YYYY-MM-DD{local[1]}HH:mm:ss"
    return "date" if _DATE.fullmatch(sample) else "?"


def _standard(evidence: Evidence) -> set[str]:
    """The format of the examples in the description, or else of the standard that it names."""
    quoted = re.findall(r"\d{4}-\d\d-\d\d(?:[T ]\d[\d:.]*\d(?:Z|[+-][\d:]*\d)?)?", evidence.text)
    if quoted:
        return set(map(_format_of, quoted))
    timed = re.search("timestamp|date.?time|date and time|3339|time.*8601(?! date)", evidence.lower)
    return {"rfc3339"} if timed or evidence.format == "google-datetime" else set()
