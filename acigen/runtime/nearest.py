"""What a misspelt name or value may have meant."""

import re
from collections.abc import Iterable

_SEPARATORS = re.compile(r"[\s_.\-]+")
_LONGEST = 300  # comparing costs the product of the lengths


def spelling(word: str) -> str:
    """What is left of a word without its case and separators."""
    return _SEPARATORS.sub("", word).casefold()


def nearest(word: str, choices: Iterable[str], count: int = 3, *, cutoff: int = 60) -> list[str]:
    """The choices most like `word`, best first. `cutoff` is the least likeness, out of 100."""
    from rapidfuzz import fuzz
    from rapidfuzz.distance import OSA

    wanted = spelling(word[:_LONGEST])

    def likeness(choice: str) -> float:
        other = spelling(choice)
        whole = max(fuzz.ratio(wanted, other), 100 * OSA.normalized_similarity(wanted, other))
        shorter, longer = sorted((wanted, other), key=len)
        part = len(shorter) > 1 and (longer.startswith(shorter) or longer.endswith(shorter))
        return max(whole, 60 + whole / 5) if part else whole

    ranked = sorted((-likeness(choice), choice) for choice in set(choices))
    return [choice for score, choice in ranked[:count] if -score >= cutoff]
