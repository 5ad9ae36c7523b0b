"""Keeps each finished conversation on disk, so that a run can go on where it stopped."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from .conversation import Turn

_Line = tuple[str, list[Turn]]


def digest(*values: object) -> str:
    return sha256(msgspec.json.encode(values)).hexdigest()[:32]


class Journal:
    """A JSON Lines file of conversations, each under a digest of all that led to it."""

    def __init__(self, path: Path, *, resume: bool) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        if not resume:
            path.write_bytes(b"")
        self._kept: dict[str, list[Turn]] = {}
        for line in path.read_bytes().splitlines():
            with suppress(msgspec.DecodeError):  # a run that was killed may leave half a line
                key, turns = msgspec.json.decode(line, type=_Line)
                self._kept[key] = turns

    def once(self, key: str, run: Callable[[], list[Turn]]) -> list[Turn]:
        """The conversation that is kept under this key, or else a new one."""
        if key in self._kept:
            return self._kept[key]
        turns = self._kept[key] = run()
        with self._path.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode((key, turns)))
        return turns
