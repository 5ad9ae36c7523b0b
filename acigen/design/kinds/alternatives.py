"""Arguments of which exactly one must be given, where only prose says so."""

import re
from collections.abc import Sequence

from acigen.design.fields import Field
from acigen.design.prose import plain, sentences
from acigen.spec.ir import Operation

_EXACTLY_ONE = re.compile(
    r"\b(?:exactly one|one and only one|one, and only one)\b|二选一|有且[只仅]有一个"
    r"|\b(?:either|one of)\b.*\b(?:must|required)\b.*\bnot both|\bmust\b.*\beither\b.*\bnot both",
    re.IGNORECASE,
)
_HINTS = ("exactly one", "only one", "not both", "二选一", "有一个")
_CONDITIONAL = re.compile(r"\b(?:if|when|unless|for|with)\b|至少", re.IGNORECASE)


def either_or(fields: Sequence[Field], operation: Operation) -> tuple[tuple[str, ...], ...]:
    """Groups of wire names. "Either a or b is required" is not one: it allows both."""
    optional = {each.binding.wire for each in fields if not each.binding.required}
    groups = set()
    texts = [(each.binding.wire, each.description) for each in fields]
    for own, text in [("", operation.description), *texts]:
        if not any(hint in text.lower() for hint in _HINTS):
            continue
        for sentence in sentences(plain(text)):
            if _EXACTLY_ONE.search(sentence) and not _CONDITIONAL.search(sentence):
                names = optional.intersection(re.findall(r"\w+", sentence, re.ASCII))
                if own in optional and re.search(r"\bthis\b|[与和].*二选一", sentence, re.I):
                    names.add(own)
                if len(names) > 1 and len(names) > len(
                    re.findall(r", (?!or|and|but)| or ", sentence)
                ):
                    groups.add(tuple(sorted(names)))
    return tuple(sorted(groups))
