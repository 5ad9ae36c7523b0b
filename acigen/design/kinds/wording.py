"""Names and descriptions that fit what a caller writes, not what the wire takes."""

import re

from acigen.design.kinds.quantities import SIZE_UNITS, TIME_UNITS
from acigen.design.prose import ended, sentences
from acigen.runtime.arguments.meanings import SCALES
from acigen.runtime.arguments.rules import QUANTITIES, TIMES, Rule

_UNITS = TIME_UNITS | SIZE_UNITS
_NAMED_MONEY = ("cents", "fen", "pence", "micros")
_QUALIFIERS = frozenset("max min maximum minimum num number of total last past in".split())

_UNIT = rf"(?:{'|'.join(_UNITS)}|(?:milli)?second|(?:mega|giga)byte)\b"
_CHINESE_UNIT = r"(?:毫秒|秒|分钟?|小时|天|字节|[KMG]?B|m?s)"
_AS = r"(?:(?:measured|specified|expressed|given|formatted|represented) )?"
_EPOCH = r"(?:(?:unix|posix|epoch|utc)[ -]){1,3}(?:time ?stamp|time|format|seconds|milliseconds)"

_ABOUT_THE_UNIT = re.compile(
    rf" ?[(\[](?:in |unit: ?)?{_UNIT}[)\]]|, {_AS}in {_UNIT},|,? {_AS}in (?:decimal |whole )?{_UNIT}"
    rf"|, {_UNIT}(?=\.|$)|[，,]? ?[（(]?单位[:：为是]? ?{_CHINESE_UNIT}[）)]?|[（(]{_CHINESE_UNIT}[）)]"
    rf"|[，,]?以{_CHINESE_UNIT}为单位",
    re.IGNORECASE,
)
_COUNT_OF_UNITS = re.compile(rf"\b(?:number|amount) of {_UNIT}|^{_UNIT}(?= \w)", re.IGNORECASE)
_BARE_AMOUNT = re.compile(
    r"\b((?:defaults?|max|maximum|min|minimum|between|and|to|least|most|than)"
    r"(?: value)?(?: is| of| ?[:=])? )(\d{1,15})(?=[,;)]|\.?$|\. | (?:and|to) \d+(?:[,;.)]|$))",
    re.IGNORECASE,
)
_ABOUT_THE_EPOCH = re.compile(
    rf",? {_AS}(?:in|as) (?:an? |the )?(?:number of )?(?:{_EPOCH}(?: (?:in )?{_UNIT})?|{_UNIT}"
    r"(?: since (?:the )?(?:unix )?epoch)?)|[，,] ?(?:\d+位|毫?秒级?)?时间戳|(?:\d+位|毫?秒级?)(?=时间戳)",
    re.IGNORECASE,
)
_ABOUT_THE_FORMAT = re.compile(
    rf",? \(?{_AS}(?:in|as|using) (?:an? |the )?(?:format )?"
    r"\(?(?:iso.?8601|rfc.?3339|yyyy[\w:/-]*(?: hh[\w:]*)?)\)?"
    r"(?: (?:date|timestamp|date-time))?(?: format)?(?::? \(?yyyy[\w:/-]*\)?)?\)?"
    r"| ?\(yyyy[\w:/ -]*\)|[，,]? ?[（(]?格式[:：为]? ?yyyy[\w:/ -]*[）)]?",
    re.IGNORECASE,
)
_STILL_ON_THE_WIRE = re.compile(r"epoch|unix|yyyy|8601|3339|1970|\d{10}", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"(?:this is |(?:the value )?must be |it is )?(?:an? |the )?(?:timestamp|measured|value)?\W*",
    re.IGNORECASE,
)


def argument_name(name: str, rule: Rule | None) -> str:
    """A unit leaves the name where the value brings its own, and joins it for money."""
    if rule is None:
        return name
    parts = name.split("_")
    if rule.kind == "money" and rule.unit in _NAMED_MONEY:
        return name if rule.unit.rstrip("s") in name else f"{name}_{rule.unit}"
    if rule.kind in (*QUANTITIES, "epoch") and _UNITS.get(parts[-1]) == rule.unit:
        rest = parts[:-2] if parts[-2:-1] == ["in"] else parts[:-1]
        if not _QUALIFIERS.issuperset(rest):
            return "_".join(rest)
        if rest[-1:] in (["max"], ["min"]) and rule.kind in QUANTITIES:
            return "_".join([*rest, rule.kind])
    return name


def argument_description(text: str, rule: Rule | None) -> str:
    """Plain text without what it says of the wire's form, which a caller does not write."""
    if rule is None or rule.kind not in (*QUANTITIES, *TIMES):
        return text
    if rule.kind in QUANTITIES:
        kept = list(sentences(_of_quantity(text, rule)))
    else:
        kept = [
            each for each in sentences(_of_time(text, rule)) if not _STILL_ON_THE_WIRE.search(each)
        ]
    text = " ".join(ended(each.rstrip(".")) for each in kept if not _SAYS_NOTHING.fullmatch(each))
    return text[:1].upper() + text[1:]


def _of_quantity(text: str, rule: Rule) -> str:
    noun = "time" if rule.kind == "duration" else "size"
    text = _COUNT_OF_UNITS.sub(noun, _ABOUT_THE_UNIT.sub("", text))
    scale = SCALES[rule.kind][0]
    if rule.unit not in scale.units:  # check_rule reports it
        return text
    return _BARE_AMOUNT.sub(lambda found: found[1] + scale.show(int(found[2]), rule.unit), text)


def _of_time(text: str, rule: Rule) -> str:
    text = (_ABOUT_THE_EPOCH if rule.kind == "epoch" else _ABOUT_THE_FORMAT).sub("", text)
    text = re.sub(rf"(?i)\b{_EPOCH}", "time", _ABOUT_THE_UNIT.sub("", text))
    return re.sub(r"(?i),? since (?:the )?(?:unix )?epoch", "", text).replace("时间戳", "时间")
