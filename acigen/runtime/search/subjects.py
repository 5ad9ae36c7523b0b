"""What there is to search for. A model cannot ask for what it has never heard of."""

from collections import Counter
from collections.abc import Sequence

from ..plan import Tool
from ..tokens import estimate

_TOKENS = 170
_CHARACTERS = 850  # OpenAI allows 1,024 in a description
_VAGUE = "data", "details", "id", "info", "items", "options", "resources", "summary", "values"


def subject_index(tools: Sequence[Tool]) -> str:
    """The subjects with the most operations, as many as fit."""
    sizes = _subjects(tools)
    shown: list[str] = []
    tokens = characters = 0
    for subject in sorted(sizes, key=lambda each: (-sizes[each], each)):
        tokens += estimate(f", {subject}")
        characters += len(subject) + 2
        if tokens > _TOKENS or characters > _CHARACTERS:
            return f"{', '.join(sorted(shown))} and more"
        shown.append(subject)
    return ", ".join(sorted(shown)) or "none"


def _subjects(tools: Sequence[Tool]) -> Counter[str]:
    """The domains, and the things that a large domain would hide."""
    domains: Counter[str] = Counter()
    for tool in tools:
        domains[tool.domain] += len(tool.steps)
    by_singular = {_singular(domain): domain for domain in sorted(domains)}
    sizes: Counter[str] = Counter()
    for domain, size in domains.items():
        first, *others = domain.split("_")
        # "order_items" goes without saying beside "orders".
        sizes[by_singular.get(_singular(first)) or " ".join((first, *others[:2]))] += size
    said = {_singular(word) for subject in sizes for word in subject.split()}
    said.update(map(_singular, _VAGUE))
    things = Counter(_singular(tool.name.rpartition("_")[2]) for tool in tools)
    for tool in tools:
        thing = tool.name.rpartition("_")[2]
        if tool.name.startswith("search_") and thing.isalpha() and _singular(thing) not in said:
            said.add(_singular(thing))
            if (size := things[_singular(thing)]) > 2:
                sizes[thing] = size
    return sizes


def _singular(word: str) -> str:
    """Not a word, but the same for both numbers."""
    return word.removesuffix("s").removesuffix("e").replace("y", "i")
