"""The usual names of the fields that tell where a list stands, for replies and for schemas."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Literal

Role = Literal["next", "cursor", "more", "last", "total", "count", "other", "holder", ""]

_ROLES: dict[Role, str] = {
    "next": r"(odata|links?|paging|pagination)?next(page|results?|records|continuation|batch)?"
    r"(cursor|token|marker|link|url|uri|href|path|key|offset|start|id|number)?"
    r"|endcursor|after(cursor|url)|cursor(next|after)",
    # These may be the next cursor, or may only repeat the one that was sent.
    "cursor": r"(page|paging|pagination)?(cursor|marker)|(page|paging|pagination|continuation)token"
    r"|continuation|continue|after|scrollid|bookmark|skiptoken",
    "more": r"(has|is)?(more|next)(page|pages|items|results|data|records|available)?|istruncated",
    "last": r"(is)?last(page)?",
    "total": r"total(count|items|itemcount|elements|results|resultcount|records|recordcount|size"
    r"|entries|hits|rows|num|number)?|odatacount|numfound|nbhits",
    "count": r"count",
    "other": r"(has)?(prev|previous|first|last|self|current|this)(page)?(cursor|token|link|url|uri"
    r"|href|offset)?|page(size|number|num|no|index|count|length)?|pages|totalpages?|numpages"
    r"|perpage|itemsperpage|limit|offset|size|skip|start|startat|startindex|maxresults|number"
    r"|numberofelements|startcursor|before|from|to|empty|paged|unpaged|sorted|unsorted|href|url",
    "holder": r"meta|metadata|responsemetadata|pagination|paging|pager|pageinfo|pagemeta|pageable"
    r"|pagingmetadata|links|cursors?|pages?|next|nextpage|sort|resultinfo|info",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
_IN_NEXT = frozenset("href url uri link path after offset cursor token startingafter".split())


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """`next_page`, `nextPage` and `@next.page` are one name."""
    return re.sub(r"[\W_]", "", name).lower()


@lru_cache(maxsize=4096)
def roles(name: str) -> frozenset[Role]:
    """What a field of this name may be. Its type decides among them."""
    return frozenset(role for role, pattern in _PATTERNS.items() if pattern.fullmatch(plain(name)))


def walk[T](
    fields: Mapping[str, T],
    inside: Callable[[T], Mapping[str, T] | None],
    items: tuple[str, ...],
    path: tuple[str, ...] = (),
) -> Iterator[tuple[tuple[str, ...], frozenset[Role], T]]:
    """The fields around a list, with their roles. `inside` gives an object's fields."""
    in_next = bool(path) and "next" in roles(path[-1])
    for name, value in fields.items():
        here = (*path, name)
        children = inside(value)
        if here == items:
            continue
        if children is None:
            is_next = in_next and plain(name) in _IN_NEXT
            yield here, frozenset({"next"}) if is_next else roles(name), value
        elif len(here) < 4 and ("holder" in roles(name) or here == items[: len(here)]):
            yield from walk(children, inside, items, here)
