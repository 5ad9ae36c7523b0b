"""What there is to search for. A model cannot ask for what it has never heard of."""

from collections import Counter
from collections.abc import Sequence

from ..plan import Tool
from ..tokens import estimate

_TOKENS = 190
_CHARACTERS = 850  # OpenAI allows 1,024 in a description


def subject_index(tools: Sequence[Tool]) -> str:
    """The largest subjects that fit."""
    sizes: Counter[str] = Counter()
    for tool in tools:
        sizes[tool.domain] += len(tool.steps)
    shown: list[str] = []
    tokens = characters = 0
    for domain in sorted(sizes, key=lambda each: (-sizes[each], each)):
        subject = domain.replace("_", " ")
        tokens += estimate(f", {subject}")
        characters += len(subject) + 2
        if tokens > _TOKENS or characters > _CHARACTERS:
            return f"{', '.join(shown)} and {len(sizes) - len(shown)} more"
        shown.append(subject)
    return ", ".join(shown) or "none"
