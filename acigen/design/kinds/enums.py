"""Enums: those that a schema declares, and lists in prose that are clearly closed."""

import re
from typing import Any

from acigen.design.kinds.evidence import Evidence
from acigen.design.kinds.lists import CUE, coded_list, listed_values
from acigen.runtime.arguments.rules import Rule

_LONGEST_LABEL = 40
_MAY_LIST = re.compile(r"\bor\b|[|\n或]|value|option|one of|\d ?[-=:.(]|[=:].*,|\d ?[^\x00-\x7f]")
# The value is several of those listed, or something made from them.
_COMPOSED = re.compile(
    r"comma|separat|delimit|\bmultiple\b|combin|one or more|\blist of\b(?! (?:\w+ )?(?:values|options))"
    r"|\bany of|prefix|prepend|suffix|append|followed by|wildcard|regex|bit ?(?:mask|field|wise)"
    r"|\bsum of|minus sign|[`\"']-[`\"']|\bsubset|逗号|多个|多选"
)
_KINDS = frozenset(
    "action category channel direction flag format gender kind level method mode order priority "
    "role scope sex sort source state status strategy style type unit visibility".split()
)


def declared_enum(evidence: Evidence) -> Rule:
    values = evidence.schema.enum
    labels: dict[Any, str] = {}
    if all(map(_is_code, values)):
        said = dict(coded_list(evidence.text))
        labels = {each: said[str(each)] for each in values if str(each) in said}
        labels |= evidence.schema.labels
    return Rule("enum", values=values, labels=_usable(labels, values))


def prose_enum(evidence: Evidence) -> Rule | None:
    if evidence.type == "number" or not _MAY_LIST.search(evidence.lower):
        return None
    if evidence.whole and _COMPOSED.search(evidence.lower):
        return None
    if evidence.schema.format not in ("", "string", "int32", "int64", "integer", "byte"):
        return None
    is_kind = any(word in _KINDS or word.endswith("type") for word in evidence.name[-2:])
    labels = dict(_closed_codes(evidence, is_kind))
    texts = list(labels) or listed_values(evidence.text, is_kind=is_kind)
    if evidence.type == "integer":
        numbers = all(re.fullmatch(r"-?[0-9]{1,18}", each) for each in texts)
        if not numbers or not (labels or CUE.search(evidence.text)):
            return None
    if len(texts) < 2 or any(_as_text(each) not in texts for each in evidence.samples):
        return None
    values = tuple(map(evidence.on_wire, texts))
    named = _usable({evidence.on_wire(code): label for code, label in labels.items()}, values)
    return Rule("enum", values=values, labels=named, reason="its description lists the values")


def _closed_codes(evidence: Evidence, is_kind: bool) -> list[tuple[str, str]]:
    """Codes with labels, unless they are the special values of a quantity: "0 = no limit"."""
    pairs = coded_list(evidence.text)
    open_ended = r"\betc\b|e\.g|example|such as|\.\.|…|[<>≥]|\b[nx] ?[-=:]|other ?wise|other value|等(?![待级])|例如|比如"
    if len(pairs) < 2 or re.search(open_ended, evidence.lower):
        return []
    codes = sorted(int(code) for code, _ in pairs)
    counts = codes == list(range(codes[0], codes[0] + len(codes)))
    limits = evidence.schema.limits
    spans = limits.get("maximum", codes[-1]) <= codes[-1] or limits["maximum"] >= 127
    quantity = re.search(
        r"limit|number of|how many|\bmax|\bmin|between|range|scale|不限|数量|次数", evidence.lower
    )
    cued = CUE.search(evidence.text)
    clear = (
        is_kind
        or cued
        or (counts and (len(codes) > 2 or not evidence.text.isascii() or codes == [0, 1]))
    )
    return pairs if clear and spans and (not quantity or (is_kind and counts)) else []


def _as_text(sample: Any) -> str:
    return str(sample).lower() if isinstance(sample, bool) else str(sample)


def _is_code(value: Any) -> bool:
    """Whether a value says nothing by itself."""
    return not isinstance(value, bool) and bool(re.fullmatch(r"-?\d+", str(value)))


def _usable(labels: dict[Any, str], values: tuple[Any, ...]) -> dict[str, Any]:
    """Labels by name, if each is short and can mean only one value."""
    named = {label.strip(): value for value, label in labels.items() if value in values}
    taken = set(map(str, values))
    clear = all(0 < len(label) <= _LONGEST_LABEL and label not in taken for label in named)
    return named if clear and len(named) == len(labels) else {}
