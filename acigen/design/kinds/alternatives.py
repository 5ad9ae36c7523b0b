"""Either-or rules that only prose states."""

import re
from collections.abc import Iterator, Sequence

from acigen.design.fields import Field, Groups
from acigen.design.prose import plain, sentences
from acigen.spec.ir import Operation

_HINTS = ("either", "one of", "only one", "not both", "exclusive", "二选一", "一个")
_EXACTLY = re.compile(r"\b(?:exactly one|one,? and only one)\b|二选一|有且[只仅]有一个", re.I)
_AT_MOST = re.compile(r"\bnot both\b|\b(?:only|at most) one of\b|mutually exclusive", re.I)
_AT_LEAST = re.compile(
    r"\b(?:either|one of)\b.*\b(?:(?:is|are) required|must be (?:given|provided|set|s\w+ed))"
    r"|\bmust (?:give|include|pass|provide|send|set|specify|supply) (?:either|(?:at least )?one of)"
    r"|至少\S{0,3}一个",
    re.I,
)
_CONDITIONAL = re.compile(
    r"\b(?:if|when|unless|for|otherwise|recommend\w*|in order|to [a-z]+ an?)\b|如果|当|时", re.I
)
_ITSELF = re.compile(r"\bthis\b|^[^A-Za-z]*[与和]|^mutually exclusive with", re.I)
_BETWEEN = re.compile(r", (?!or|and|but|not)|\b(?:or|and|with) (?!only|both)", re.I)


def either_or(fields: Sequence[Field], operation: Operation) -> Groups:
    """Wire names, of which exactly one is given. "" among them stands for giving none."""
    groups = {
        names if needed else ("", *names)
        for names, needed, exclusive in _rules(fields, operation)
        if exclusive
    }
    return tuple(sorted(each for each in groups if each[0] or each[1:] not in groups))


def at_least_one(fields: Sequence[Field], operation: Operation) -> Groups:
    """Wire names, of which one or more are given: "either a or b is required" allows both."""
    rules = _rules(fields, operation)
    return tuple(sorted({names for names, needed, exclusive in rules if needed and not exclusive}))


def _rules(
    fields: Sequence[Field], operation: Operation
) -> Iterator[tuple[tuple[str, ...], bool, bool]]:
    """Each group of names, whether one is needed, and whether they exclude each other."""
    optional = {each.binding.wire for each in fields if not each.binding.required}
    if len(optional) < 2:
        return
    texts = [(each.binding.wire, each.description) for each in fields]
    for own, text in [("", operation.description), *texts]:
        lower = text.lower()
        if not any(hint in lower for hint in _HINTS):
            continue
        for sentence in sentences(plain(text)):
            exactly = bool(_EXACTLY.search(sentence))
            exclusive = exactly or bool(_AT_MOST.search(sentence))
            # An update often shares its prose with the creation, but needs no field.
            needed = (exactly or bool(_AT_LEAST.search(sentence))) and operation.method not in (
                "PATCH",
                "PUT",
            )
            if (needed or exclusive) and not _CONDITIONAL.search(sentence):
                names = _all_named(sentence, optional, own)
                if names:
                    yield names, needed, exclusive


def _all_named(sentence: str, optional: set[str], own: str) -> tuple[str, ...]:
    """The fields that a sentence lists, or none if it lists anything else, or pairs."""
    names = optional.intersection(re.findall(r"\w+(?:[.-]\w+|\[\w+\])*", sentence, re.ASCII)) - {""}
    if own and own in optional and _ITSELF.search(sentence):
        names.add(own)
    paired = re.search(r"\bor\b", sentence) and re.search(r"\band\b(?! only)", sentence)
    one_against_many = len(names) > 2 and "exclusive with" in sentence.lower()
    if paired or one_against_many or len(names) <= max(1, len(_BETWEEN.findall(sentence))):
        return ()
    return tuple(sorted(names))
