"""Enums: those that a schema declares, and lists in prose that are clearly closed."""

import re
from functools import lru_cache
from typing import Any

from acigen.design.kinds.evidence import Evidence
from acigen.design.kinds.lists import CUE, coded_list, listed_values
from acigen.design.words import words
from acigen.runtime.arguments.rules import Rule
from acigen.spec.ir import Operation, Schema

_LONGEST_LABEL = 40
_MAY_LIST = re.compile(
    r"\bor\b|[|\n或]|\(\d|asc|value|option|one of|\d ?[-=:.(]|[=:].*,|\d ?[^\x00-\x7f]"
)
# The value is several of those listed, or something made from them.
_COMPOSED = re.compile(
    r"\bcommas?\b|\bcsv (?:of|list|ind)|separat(?:ed|or|e (?:them|with|each|by))|delimit|\bmultiple\b|combin(?:ation|ed)|one or more|\blist of\b(?! (?:\w+ )?(?:values|options))"
    r"|\bany of|prefix|prepend|suffix|append|followed by|wildcard|regex|bit ?(?:mask|field|wise)"
    r"|\bsum of|minus sign|[`\"']-[`\"']|逗号|多个|多选"
)
_BUILT = re.compile(r"prefix|prepend|suffix|append|followed by|wildcard|regex|[`\"']-[`\"']")
_TEMPLATE = re.compile(r"[<{\[].*[>}\]]|\bX{2,}\b|\.\.\.|^https?://$")
_A_FORM = re.compile(r"in the form(?:at)?\b(?: of|:| [`\"'])|format should be|may change")
_SUGGESTED = re.compile(
    r"\b(?:enter|pass|use|specify) [`\"']([^`\"']+)[`\"'] (?:to|for)"
    r"|(?:example|e\.g\.)[:,]? [`\"']([^`\"']+)",
    re.IGNORECASE,
)
_IDENTIFIERS = frozenset("guid id ids name names path query uri url uuid".split())
_PICKS_A_FIELD = frozenset("by field group include mode order sort type".split())
_KINDS = frozenset(
    "action category channel dir direction flag format frequency gender granularity operator period severity kind level method mode order priority "
    "role scope sex sort source state status strategy style type unit visibility".split()
)


def declared_enum(evidence: Evidence, schema: Schema) -> Rule:
    values = schema.enum
    labels: dict[Any, str] = {}
    if all(map(_is_code, values)):
        said = dict(coded_list(evidence.text))
        labels = {each: said[str(each)] for each in values if str(each) in said}
        labels |= schema.labels
    return Rule("enum", values=values, labels=_usable(labels, values))


def prose_enum(evidence: Evidence, operation: Operation) -> Rule | None:
    rule = _listed(evidence)
    return None if rule is None or _names_arguments(rule, evidence, operation) else rule


def _names_arguments(rule: Rule, evidence: Evidence, operation: Operation) -> bool:
    """As in "specify either `org` or `org_id`"."""
    names = {words(each.name) for each in operation.parameters} | {evidence.name}
    if operation.body:
        contents = operation.body.contents.values()
        names |= {words(name) for each in contents for name in each.schema.properties}
    spelt = [words(str(each)) for each in rule.values]
    if (evidence.name in spelt or evidence.name[-1:] in spelt) and len(spelt) < 4:
        return True
    return names.issuperset(spelt) and not _PICKS_A_FIELD.intersection(evidence.name)


@lru_cache(maxsize=1 << 12)
def _listed(evidence: Evidence) -> Rule | None:
    if not _MAY_LIST.search(evidence.lower):
        return None
    if (_COMPOSED if evidence.whole else _BUILT).search(evidence.lower):
        return None
    if not evidence.whole and not CUE.search(evidence.text):
        return None
    if evidence.format not in ("", "string", "int32", "int64", "integer", "byte"):
        return None
    is_kind = any(word in _KINDS or word.endswith("type") for word in evidence.name[-2:])
    labels = dict(_closed_codes(evidence, is_kind))
    texts = list(labels) or listed_values(evidence.text, is_kind=is_kind)
    if evidence.type != "string":
        numbers = all(re.fullmatch(r"-?[0-9]{1,18}", each) for each in texts)
        if not numbers or not (labels or CUE.search(evidence.text)):
            return None
    if len(texts) < 2 or any(each not in texts for each in evidence.samples):
        return None
    if not labels and not _are_literal(texts, evidence):
        return None
    values = tuple(map(evidence.on_wire, texts))
    named = _usable({evidence.on_wire(code): label for code, label in labels.items()}, values)
    return Rule("enum", values=values, labels=named, reason="its description lists the values")


def _are_literal(texts: list[str], evidence: Evidence) -> bool:
    """Not templates, nor some of the ways to name a thing; and no other value is suggested."""
    if any(_TEMPLATE.search(each) for each in texts) or _A_FORM.search(evidence.lower):
        return False
    if {"1", "true", "t", "yes", "on"}.issuperset(texts):  # only the ways to say yes
        return False
    suggested = {"".join(each) for each in _SUGGESTED.findall(evidence.text)}
    if any(each.rpartition("=")[2] not in texts for each in suggested):
        return False
    identifies = _IDENTIFIERS.intersection((*evidence.name[:1], *evidence.name[-1:]))
    return not identifies or bool(re.search("values|options|one of", evidence.lower))


def _closed_codes(evidence: Evidence, is_kind: bool) -> list[tuple[str, str]]:
    """Codes with labels, unless they are the special values of a quantity: "0 = no limit"."""
    pairs = coded_list(evidence.text)
    open_ended = r"\betc\b|e\.g|example|such as|\.\.|…|[<>≥]|\b[nx]`? ?[-=:(]|any (?:positive|other)|\bect\b|other ?wise|other value|(?<![高中低初上下平相])等(?![待级于])|例如|比如"
    if len(pairs) < 2 or re.search(open_ended, evidence.lower):
        return []
    if not all(_is_code(code) for code, _ in pairs):
        return pairs if is_kind and evidence.type == "string" else []
    codes = sorted(int(code) for code, _ in pairs)
    counts = codes == list(range(codes[0], codes[0] + len(codes)))
    spans = not codes[-1] < (evidence.maximum or 0) < 127  # a type's own limit says nothing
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


def _is_code(value: Any) -> bool:
    """Whether a value says nothing by itself."""
    return not isinstance(value, bool) and bool(re.fullmatch(r"-?\d+", str(value)))


def _usable(labels: dict[Any, str], values: tuple[Any, ...]) -> dict[str, Any]:
    """Labels by name, if each is short and can mean only one value."""
    named = {label.strip(): value for value, label in labels.items() if value in values}
    taken = set(map(str, values))
    clear = all(0 < len(label) <= _LONGEST_LABEL and label not in taken for label in named)
    return named if clear and len(named) == len(labels) else {}
