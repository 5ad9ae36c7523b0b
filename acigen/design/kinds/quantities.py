"""Durations and sizes."""

import re
from collections.abc import Mapping

from acigen.design.kinds.evidence import BY_NAME, Evidence
from acigen.runtime.arguments.rules import Kind, Rule
from acigen.runtime.values.scales import spellings

# Only spellings that mean nothing else at the end of a name: "min" may be a minimum.
TIME_UNITS = spellings(
    {
        "ns": "nanos nanoseconds",
        "us": "micros microseconds usec",
        "ms": "msec msecs millis millisec millisecs milliseconds miliseconds",
        "s": "sec secs seconds",
        "min": "mins minutes",
        "h": "hrs hours",
        "d": "days",
        "w": "weeks",
    }
)
for _unclear in ("ns", "us", "s", "min", "h", "d", "w"):
    del TIME_UNITS[_unclear]
SIZE_UNITS = spellings(
    {
        "B": "bytes",
        "KB": "kbytes kilobytes",
        "MB": "mbytes megabytes",
        "GB": "gbytes gigabytes",
        "TB": "terabytes",
        "KiB": "kibibytes",
        "MiB": "mebibytes",
        "GiB": "gibibytes",
        "TiB": "tebibytes",
    }
)
del SIZE_UNITS["b"]

_CHINESE_TIME = {"纳秒": "ns", "微秒": "us", "毫秒": "ms", "秒": "s", "秒钟": "s", "分钟": "min"}
_CHINESE_TIME |= {"小时": "h", "天": "d"}
_SINGULAR = {
    unit[:-1]: name for unit, name in (TIME_UNITS | SIZE_UNITS).items() if re.search("...s$", unit)
}
_IN_PROSE = TIME_UNITS | SIZE_UNITS | _SINGULAR | _CHINESE_TIME
_IN_PROSE |= {"字节": "B", "s": "s", "min": "min", "h": "h", "ns": "ns"}
_PLURAL = "|".join(sorted(TIME_UNITS | SIZE_UNITS, key=len, reverse=True))
_ANY = "|".join(sorted(_IN_PROSE, key=len, reverse=True))
_NO_RATE = r"(?![a-z])(?! ?/| per\b| (?:and|or|to) (?:[a-z]+ )?(?:months|years|percent))"

UNIT_PHRASE = re.compile(
    rf"\bin (?:(?:whole|decimal|full|integer|units of|number of|terms of) )?[`\"']?({_PLURAL}"
    rf"|(?:milli)?second(?= ?[.,)]|$)|(?:mega|giga|kilo)?byte|min(?= ?[.,)]|$)){_NO_RATE}"
    rf"|\b(?:(?:number|amount|count|no\.|#|maximum) o[fn]|how many|^(?:the )?total) (?:whole |full |calendar )?"
    rf"({_PLURAL}){_NO_RATE}"
    rf"|(?<![a-z\d](?=\(s\)))[(\[](?:in )?({_ANY})[)\],]"
    rf"|(?:\bunits?(?: is| are| ?[:=])|单位[:为是]?|以(?=..?.?为单位)) ?({_ANY}){_NO_RATE}"
    rf"|^(?:the |total |max |maximum |minimum )?({_PLURAL}) (?:to|before|after|until|between|since|from|relative|count|of|for|that)\b"
    rf"|[,.] ({_PLURAL})(?=\.?$|\. )"
    r"|(毫秒|秒|分钟|小时|天|字节)[数级]|(?:时[长间]|间隔|大小|期) ?[ ,/:](毫秒|秒|分钟|小时|天|字节)(?![\u4e00-\u9fff])",
    re.IGNORECASE,
)
_HAS_UNIT = re.compile(
    r"sec|min|hour|hrs|day|week|byte|milli|[(\[\s:](?:[mn]?s|h|[kmgt]i?b)\b|[秒分时天节位]"
)

_LASTS = frozenset(
    "age backoff cache cooldown delay duration elapsed expiration expire expires expiry grace "
    "interval latency lease length lifespan lifetime lookback offset period position retention "
    "sleep span threshold timeout timespan tolerance ttl validity wait window".split()
)
_AFTER_A_UNIT = frozenset(
    "after ago ahead back before between estimate left limit offset old remaining since spent to "
    "until used valid".split()
)
_A_SPAN = re.compile(
    r"\b(?:number of|how (?:many|long)|duration|amount of|length of|after which|to wait|offset"
    r"|relative|between|spent|taken|elapsed|timeout|delay|interval|period|allowed|maximum|within|used)|时长|间隔|超时|耗时|有效期"
)
_NOT_MEASURED = frozenset("id ids per rate percent percentage ratio price cost fee".split())
_POINT_IN_TIME = frozenset("since until from to before begin start end".split())
_EVENTS = frozenset(
    "arrival birth create creation current departure event expiration expire expiry finish login "
    "modification modify order pay publish send update".split()
)
_CLOCK_FACE = re.compile(
    r"\bof (?:the |a )?(?:hour|day|week|month|minute)\b|\b(?:time|day) ?of ?(?:day|week|month)"
    r"|(?:after|past|from|since) midnight|past the hour|\b(?:business|working|work|trading) days"
)
_OTHER_FORMS = re.compile(
    r"iso.?8601|min-max|^(?:a )?list of|hh:mm|suffix|ending with|terminated by|followed by|\bcommas?\b|timecode|duration string"
    r"|\b(?:depend(?:s|ing) on|based on) the .{0,20}unit|\bor (?:as )?an? (?:percent|date|string)"
)
_SPECIAL = re.compile(r"(?<![\w.-])-[12](?![\d:]|\.\d)")
_KEYWORD = re.compile(r"[`\"'](infinite|infinity|never|none|unlimited|forever|auto)[`\"']", re.I)
_SIGNED = re.compile(r"(?<!non-)(?<!non )(?<!not be )(?<!non)negative|offset|shift|delta|adjust")


def units_in_prose(evidence: Evidence) -> list[str]:
    """The units that the description says the value is in, first mentioned first."""
    phrases = UNIT_PHRASE.finditer(re.sub(r"milli[ -]sec", "millisec", evidence.lower[:600]))
    units = [_IN_PROSE["".join(phrase.groups(""))] for phrase in phrases]
    if re.search("单位[:为是]? ?分(?!钟)", evidence.text) and _LASTS.intersection(evidence.name):
        units.append("min")  # for anything but a duration, 分 is money
    return list(dict.fromkeys(units))


def only_unit_said(evidence: Evidence) -> str:
    """The unit of a number, if its description gives just one."""
    is_number = evidence.type != "string" or evidence.format.endswith("int64")
    said = units_in_prose(evidence) if is_number and _HAS_UNIT.search(evidence.lower) else []
    is_clear = len(said) == 1 and not _OTHER_FORMS.search(evidence.lower)
    return said[0] if is_clear and _is_about_the_value(evidence) else ""


def unit_in_name(name: tuple[str, ...], units: Mapping[str, str]) -> str:
    """From `timeout_ms`, `delayInSeconds`, `daysToKeep` or `numbytes`."""
    if not name or "per" in name:
        return ""
    if name[-1] in units:
        return units[name[-1]]
    if len(name) > 2 and name[-2] == "in" and name[-1] in _IN_PROSE:
        return _IN_PROSE[name[-1]] if _IN_PROSE[name[-1]] in units.values() else ""
    if name[-1] == "s" and name[-2:-1] and name[-2] in _LASTS:  # not the plural of "IDs"
        return "s" if "s" in units.values() else ""
    if len(name) > 1 and name[-1] in _SINGULAR and _LASTS.intersection(name):
        return _SINGULAR[name[-1]] if _SINGULAR[name[-1]] in units.values() else ""
    for word, following in zip(name, name[1:], strict=False):
        if word in units and following in _AFTER_A_UNIT:
            return units[word]
    return units.get(re.sub("^(num|max|min)", "", name[0]), "") if len(name) == 1 else ""


def duration(evidence: Evidence) -> Rule | None:
    rule = _measure(evidence, "duration", TIME_UNITS)
    if rule is None or _CLOCK_FACE.search(f"{' '.join(evidence.name)}. {evidence.lower[:80]}"):
        return None
    if re.search(r"epoch|\bunix|1970|时间戳", evidence.lower) or "timestamp" in evidence.name:
        return None
    if re.search(r"\bdate\b", evidence.lower[:60]) and rule.unit == "ms":
        return None
    if evidence.maximum in (23, 59) and len(evidence.name) == 1:
        return None
    # "Start time in milliseconds" may count from 1970, or from the start of a recording.
    if rule.unit in ("s", "ms", "us", "ns") and _may_be_a_moment(evidence):
        return None
    return rule


def _may_be_a_moment(evidence: Evidence) -> bool:
    name = [word for word in evidence.name if word not in TIME_UNITS and word != "in"]
    if not name or name[-1] in ("at", "date"):
        return bool(name)
    if _A_SPAN.search(evidence.lower[:120]):
        return False
    if any(number > 10**9 for number in evidence.numbers) and not _LASTS.intersection(name):
        return True
    if name[-1] == "time" and len(name) > 1 and name[-2] in _EVENTS:
        return True
    core = [word for word in name if word != "time"]
    pointed = not core or core[-1] in _POINT_IN_TIME or core[-1].endswith("ed")
    return pointed and not _LASTS.intersection(name)


def size(evidence: Evidence) -> Rule | None:
    rule = _measure(evidence, "size", SIZE_UNITS)
    if rule and re.search(r"\b[KMG]b\b|bits?\b|bps|(?:bytes|[KMG]B) ?(?:/|per) ?s", evidence.text):
        # It may be a rate, or in bits.
        return rule if re.search("size|memory|disk|storage", " ".join(evidence.name)) else None
    return rule


def _measure(evidence: Evidence, kind: Kind, units: Mapping[str, str]) -> Rule | None:
    """One unit, on which the name and the description agree."""
    named = unit_in_name(evidence.name, units)
    if not named and not _HAS_UNIT.search(evidence.lower):
        return None
    said = units_in_prose(evidence)
    if not named and not said:
        said = _unit_of_numbers(evidence, units)
    unit = named or (said[0] if len(said) == 1 else "")
    if unit not in units.values() or (said and unit not in said[:1]):
        return None
    if not evidence.numeric or _OTHER_FORMS.search(evidence.lower):
        return None
    if not named and not _is_about_the_value(evidence):
        return None
    if evidence.type == "string" and not _holds_digits(evidence, named):
        return None
    reason = BY_NAME if named else "its description gives the unit"
    special = special_values(evidence)
    lowest = evidence.minimum or 0
    signed = lowest < -2 or bool(_SIGNED.search(f"{' '.join(evidence.name)} {evidence.lower}"))
    return Rule(kind, unit, values=special, signed=signed, reason=reason)


def _unit_of_numbers(evidence: Evidence, units: Mapping[str, str]) -> list[str]:
    """A unit after a stand-in for the value: "within N seconds"."""
    if evidence.type == "string":
        return []
    stand_in = rf"(?:\b[nx]|[<{{`]\w+[>}}`]|this many|specified|given) ({_PLURAL})\b"
    return [units[each] for each in re.findall(stand_in, evidence.lower) if each in units]


def _is_about_the_value(evidence: Evidence) -> bool:
    """Whether a unit in the description is this value's, and not that of something beside it."""
    if evidence.name and (evidence.name[-1] in _NOT_MEASURED or "per" in evidence.name[-2:]):
        return False
    counted = re.match(r"(?:the )?(?:max\w* |min\w* |total )?number of (\w+ \w+)", evidence.lower)
    return not counted or any(word in _IN_PROSE for word in counted[1].split())


def _holds_digits(evidence: Evidence, named: str) -> bool:
    """A string is taken for a number only if its unit comes early, or an example shows it."""
    if evidence.numbers or evidence.format.endswith(("32", "64")):
        return True
    if re.search(r"[\"'`]\d+ ?[a-z]+[\"'`]", evidence.lower):
        return False
    if named:
        return len(evidence.name) > 1 or bool(units_in_prose(evidence))
    measured = _LASTS | {"size", "time", "memory"}
    return bool(measured.intersection(evidence.name) and UNIT_PHRASE.search(evidence.lower[:120]))


def special_values(evidence: Evidence) -> tuple[object, ...]:
    """Negative numbers and words that stand for "never" or "no limit"."""
    found = set(_SPECIAL.findall(evidence.text))
    bounds = (evidence.minimum, *evidence.numbers)
    found |= {str(int(each)) for each in bounds if each in (-1, -2)}
    if evidence.type == "string":
        found |= set(_KEYWORD.findall(evidence.text))
    return tuple(evidence.on_wire(each) for each in sorted(found))


def sounds_measured(evidence: Evidence) -> bool:
    measured = {"timeout", "ttl", "duration", "delay", "interval", "lifetime", "timestamp"}
    measured |= {"memory", "amount", "price", "time", "expiry", "expiration", "retention"}
    name = evidence.name
    is_size = name[-1:] == ("size",) and bool({"file", "disk", "volume", "storage"} & set(name))
    return is_size or bool(name and name[-1] in measured)
