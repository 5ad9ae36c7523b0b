"""Notices a backend that gives the same page again."""

import zlib
from typing import Any

from ..media import to_json


def mark_of(items: list[Any]) -> bytes:
    """What tells a page from another: an id, or else all of it. The first item may be pinned."""
    ids = _ids(items)
    return _digest(ids[len(ids) // 2] if ids else items)


def repeats(mark: bytes, items: list[Any], *, loosely: bool) -> bool:
    """`loosely` also knows the page when new items have pushed the others along."""
    return mark == mark_of(items) or (loosely and mark in map(_digest, _ids(items)))


def is_uniform(items: list[Any]) -> bool:
    """Whether the items are all alike, so that two different pages of them look the same."""
    return len(items) > 1 and items.count(items[0]) == len(items)


def _ids(items: list[Any]) -> list[str]:
    ids = [str(each["id"]) for each in items if isinstance(each, dict) and "id" in each]
    return ids if 1 < len(items) == len(set(ids)) else []


def _digest(value: Any) -> bytes:
    return zlib.crc32(to_json(value)).to_bytes(4)
