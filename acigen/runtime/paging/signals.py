"""What a reply says about the rest of its list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import UNSET

from .model import Paging
from .names import Role, plain, roles, walk

_LINK = re.compile(r"""<([^<>]*)>[^<]*?;\s*rel\s*=\s*(?:"([^"]*)"|([^\s,;]+))""", re.IGNORECASE)
_URL = re.compile(r"https?://|/?[\w./-]*\?[^=&]+=")
_TOKEN_HEADER = re.compile(
    r"next-?(cursor|token|page)|(?<!prev-)cursor(-next)?$|continuation(-?token)?$"
)
_TOTAL_HEADERS = "x-total-count", "x-total", "total-count", "x-pagination-total-count"


@dataclass(slots=True)
class Signals:
    more: bool | None = None  # None if the reply does not say
    link: str = ""
    token: str | int | None = None  # of the next page
    may_echo: bool = False  # only a field that may repeat what was sent says that there is more
    echo: Any = None  # the field that has the name of the position parameter
    total: int | None = None
    count: int | None = None  # of this page or of all; replies use the name for both


def read_signals(around: dict[str, Any], headers: Mapping[str, str], paging: Paging) -> Signals:
    """`around` is the reply's fields, those of its envelope too."""
    found: dict[Role, list[Any]] = {}
    signals = Signals()
    for path, its_roles, value in walk(around, _fields, paging.items):
        for role in its_roles:
            found.setdefault(role, []).append(value)
        if paging.position and plain(path[-1]) == plain(paging.position):
            signals.echo = value
        if plain(path[-1]) == "links" and isinstance(value, list):
            hrefs = (
                each.get("href") for each in value if _fields(each) and each.get("rel") == "next"
            )
            found.setdefault("next", []).extend(hrefs)
    for role, path in (("next", paging.next), ("more", paging.more), ("total", paging.total)):
        if path and dig(around, path) is not UNSET:
            found[role] = [dig(around, path), *found.get(role, [])]
    totals = [*found.get("total", []), *(headers.get(name) for name in _TOTAL_HEADERS)]
    signals.total, signals.count = _whole_number(totals), _whole_number(found.get("count", []))
    if paging.style == "cursor" and "next" not in found:
        tokens = [value for name, value in headers.items() if _TOKEN_HEADER.search(name)]
        if paging.position_in_header and not tokens and paging.position.lower() in headers:
            tokens = [headers[paging.position.lower()]]
        found["cursor"] = [*found.get("cursor", []), *tokens]
    _read_next(signals, found, paging)
    _read_link_header(signals, headers.get("link", ""))
    flags = [each for each in found.get("more", []) if isinstance(each, bool)]
    flags += [not each for each in found.get("last", []) if isinstance(each, bool)]
    if flags:
        signals.more, signals.may_echo = flags[0], False
    return signals


def dig(value: Any, path: Sequence[str | int]) -> Any:
    """The value at a path, or UNSET."""
    for key in path:
        if isinstance(value, dict):
            value = value.get(str(key), UNSET)
        elif isinstance(value, list) and str(key).isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            return UNSET
    return value


def other_fields(
    around: dict[str, Any], paging: Paging, path: tuple[str, ...] = ()
) -> dict[str, Any]:
    """All but the list and the backend's own paging, which our cursor stands for."""
    kept = {}
    for name, value in around.items():
        here = (*path, name)
        if here in (paging.items, paging.next):
            continue
        if isinstance(value, dict) and (
            "holder" in roles(name) or here == paging.items[: len(here)]
        ):
            if rest := other_fields(value, paging, here):
                kept[name] = rest
        elif isinstance(value, dict | list) or not _is_paging(name, paging):
            kept[name] = value
    return kept


def locate_list(data: Any) -> tuple[str, ...]:
    """The path to the list in a reply of unknown shape: the longest one near the top."""
    found: list[tuple[int, tuple[str, ...]]] = []
    level: list[tuple[tuple[str, ...], Any]] = [((), data)]
    for _ in range(3):
        found = found or [(len(each), path) for path, each in level if isinstance(each, list)]
        level = [
            ((*path, name), each)
            for path, holder in level
            for name, each in (_fields(holder) or {}).items()
            if plain(name) not in ("links", "errors", "warnings", "included", "sort")
        ]
    return max(found, key=lambda pair: pair[0], default=(0, ()))[1]


def _is_paging(name: str, paging: Paging) -> bool:
    return "next" in roles(name) or (paging.style != "none" and bool(roles(name)))


def _read_next(signals: Signals, found: dict[Role, list[Any]], paging: Paging) -> None:
    values = [each for each in found.get("next", []) if not isinstance(each, bool | list | dict)]
    if not values and paging.style == "cursor" and not paging.last_item:
        values = [*found.get("cursor", []), signals.echo]
        signals.may_echo = True
    for value in values:
        is_path = paging.style != "cursor" and str(value).startswith("/")  # a token may start so
        if isinstance(value, str) and (is_path or _URL.match(value)):
            signals.link = signals.link or value
        elif signals.token is None and type(value) in (str, int) and value not in ("", 0, -1, "0"):
            signals.token = value
    if signals.link or signals.token is not None:
        signals.more = True
    elif values and (found.get("next") or found.get("cursor")):
        signals.more = False


def _read_link_header(signals: Signals, header: str) -> None:
    links = {
        relation: url
        for url, quoted, bare in _LINK.findall(header)
        for relation in (quoted or bare).lower().split()
    }
    if "next" in links:
        signals.link, signals.more = links["next"], True
    elif links.keys() & {"prev", "previous", "first", "last"}:
        signals.more = False


def _fields(value: Any) -> dict[str, Any] | None:
    return value if isinstance(value, dict) else None


def _whole_number(values: list[Any]) -> int | None:
    numbers = (str(each) for each in values if type(each) in (int, str))
    return next((int(each) for each in numbers if each.isdecimal() and len(each) < 19), None)
