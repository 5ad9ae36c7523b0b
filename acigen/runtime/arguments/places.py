"""What a value must not hold because of where it is sent."""

from typing import Any

from ..values.paths import check_segment
from ..values.refusal import Refused
from .reading import Reader, Reading


def guard_url(reader: Reader, *, may_be_root: bool) -> Reader:
    """For a path parameter. With `may_be_root`, it is a file path, and "/" comes to nothing."""

    def read(value: Any, place: str, reading: Reading) -> Any:
        wire = reader(value, place, reading)
        if wire == "" and may_be_root:
            return wire
        for text in _texts(wire) or [""]:
            check_segment(text)
        return wire

    return read


def guard_header(reader: Reader) -> Reader:
    def read(value: Any, place: str, reading: Reading) -> Any:
        wire = reader(value, place, reading)
        if any(mark in text for text in _texts(wire) for mark in "\r\n\0"):
            raise Refused("cannot hold a line break, as it is sent in a header.")
        return wire

    return read


def _texts(wire: Any) -> list[str]:
    if isinstance(wire, dict):
        return [*wire, *map(str, wire.values())]
    return list(map(str, wire)) if isinstance(wire, list) else [str(wire)]
