"""The opaque cursor: a place in one list, sealed to the tool and the filters that made it."""

import os
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from ..effects import Flow, Invoke
from ..http.faults import invalid
from ..plan import Tool
from ..result import ToolError
from ..state import ScopedStore, StoreError

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**40)]
LONGEST = 120  # characters that a model is asked to copy
KEPT_SECONDS = 24 * 3600
_SEAL = 3  # bytes
_MOST_BYTES = 100_000


class Place(msgspec.Struct, array_like=True, frozen=True):
    """A page of the backend's, and how far into it the caller has read."""

    size: Count = 0  # as asked of the backend
    # A page number, offset or token, or the parameters that a next link changes.
    position: int | str | list[tuple[str, str]] | None = None
    before: Count = 0  # items on earlier pages
    mark: bytes = b""  # of the page before, to notice a backend that repeats it
    skip: Count = 0
    guessed: bool = False  # nothing said that this page exists
    part: str = ""
    times: dict[str, Any] = {}  # what "now" and "-30m" were on the first call
    kept: bool = False  # the place is in the store, and `mark` is its key
    path: str = ""  # where a next link leads, if not to the operation's own path


def encode(place: Place, filters: bytes, store: ScopedStore | None, *, harmless: bool) -> Flow[str]:
    """It holds all that it needs, unless that is long, or not `harmless` in a caller's hands."""
    cursor = _write(place, filters)
    if store and (len(cursor) > LONGEST or not harmless):
        key = os.urandom(6)
        with suppress(StoreError):  # a long cursor works as well, and any other is refused
            yield Invoke(store.put, (f"cursor:{key.hex()}", cursor.encode(), KEPT_SECONDS))
            return _write(Place(mark=key, part=place.part, kept=True), filters)
    return cursor


def decode(
    cursor: str, filters: bytes, store: ScopedStore | None, is_harmless: Callable[[Place], bool]
) -> Flow[Place]:
    place = _unseal(cursor, filters)
    if not place.kept and is_harmless(place):
        return place
    kept = None
    with suppress(StoreError):
        kept = store and (yield Invoke(store.get, (f"cursor:{place.mark.hex()}",)))
    if not isinstance(kept, bytes):
        raise invalid("cursor", "cursor is no longer known.", "Start again without it.")
    return _unseal(kept.decode(), filters)


def _unseal(cursor: str, filters: bytes) -> Place:
    place, body, seal = _open(cursor)
    if seal != _seal(body, filters):
        raise _refusal()
    return place


def _write(place: Place, filters: bytes) -> str:
    fields, defaults = list(msgspec.structs.astuple(place)), msgspec.structs.astuple(Place())
    while fields and fields[-1] == defaults[len(fields) - 1]:
        fields.pop()
    packed = msgspec.msgpack.encode(fields)
    body = min(packed, b"z" + zlib.compress(packed, wbits=-15), key=len)
    return "c" + urlsafe_b64encode(body + _seal(body, filters)).decode().rstrip("=")


def part_of(cursor: str, tool: Tool) -> str:
    """The part whose list it goes on in. Its seal is checked later, against that part's filters."""
    part = _open(cursor)[0].part
    if not any(step.part == part and step.paging for step in tool.steps):
        raise _refusal()
    return part


def _open(cursor: str) -> tuple[Place, bytes, bytes]:
    with suppress(ValueError, zlib.error, msgspec.DecodeError):
        raw = urlsafe_b64decode(cursor.strip().removeprefix("c") + "==")
        body = packed = raw[:-_SEAL]
        if body.startswith(b"z"):
            packed = zlib.decompressobj(wbits=-15).decompress(body[1:], _MOST_BYTES)
        return msgspec.msgpack.decode(packed, type=Place), body, raw[-_SEAL:]
    raise _refusal()


def _seal(body: bytes, filters: bytes) -> bytes:
    """Catches slips and changed filters. It is no secret, so the pager trusts no place."""
    return zlib.crc32(filters + body).to_bytes(4)[:_SEAL]


def _refusal() -> ToolError:
    message = "cursor did not come from this tool with these arguments."
    hint = "Repeat the earlier call's arguments and copy its cursor exactly, or drop cursor."
    return invalid("cursor", message, hint)
