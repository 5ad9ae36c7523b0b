"""How a parser says no."""

import json
from collections.abc import Iterable
from typing import Any


class Refused(ValueError):
    """A value that cannot be sent. The message goes on from the argument's name: "must be..."."""

    def __init__(self, message: str, hint: str = "", candidates: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.candidates = tuple(candidates)


def quoted(value: Any) -> str:
    """A caller's value, short enough to repeat in a message."""
    if isinstance(value, str):
        text = value if len(value) <= 60 else value[:60] + "…"
        return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    return str(value)[:60]


def listed(values: Iterable[Any], most: int = 30) -> str:
    """Values with commas between them, and a count of those past the first `most`."""
    texts = [each if isinstance(each, str) and each else quoted(each) for each in values]
    rest = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest
