"""How much of an API hangs on each resource."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ..plan import Step, Tool

KEY = "{}"

type Address = tuple[str, ...]


class Centrality:
    def __init__(self, tools: Iterable[Tool]) -> None:
        self._beneath: Counter[tuple[str, Address]] = Counter()
        for service, path, _ in {(s.service, s.path, s.method) for t in tools for s in t.steps}:
            address = address_of(path)
            self._beneath.update((service, address[: end + 1]) for end in range(len(address)))

    def of(self, step: Step) -> int:
        """The operations on the step's resource, its collection, and all that lies below."""
        return self._beneath[step.service, resource_of(step.path)] or 1


@lru_cache(maxsize=1 << 16)
def address_of(path: str) -> Address:
    """The segments of a path, with every parameter alike."""
    segments = path.partition("?")[0].replace("#", "/").split("/")
    return tuple(KEY if each.startswith("{") else each for each in segments if each)


def resource_of(path: str) -> Address:
    """The same for a collection and for one of its items."""
    address = address_of(path)
    while address[-1:] == (KEY,):
        address = address[:-1]
    return address
