"""No result costs more than its JSON and one line."""

import re
from typing import Any

from ..outcome import Part
from ..tokens import estimate
from .blocks import Block
from .cells import compact
from .view import View

_ONE_LINE = 16  # tokens; twice that is allowed for spelling out times
_ENVELOPE = 6  # tokens of the smallest one
_UNSAFE_NUMBER = re.compile(r"[:,\[]-?[0-9]{16,}[,\]}]")  # a JavaScript client would round it


def cheaper_json(value: Any, part: Part, blocks: list[Block], closing: str, view: View) -> str:
    """The value as JSON if that is clearly shorter, as it is for a hundred numbers by name."""
    lines = sum(len(block.lines) for block in blocks)
    if not isinstance(value, dict | list) or view.summarised or lines > view.tokens:
        return ""
    text, raw = "\n".join(block.text() for block in blocks), compact(value)
    if lines <= 10 and len(text) <= len(raw) and len(closing) < 50:
        return ""  # too small to be worth counting
    if len(raw) > min(len(text) * 2 + 200, view.tokens * 4) or _UNSAFE_NUMBER.search(raw):
        return ""
    cost = estimate(raw)
    allowed = cost + _ONE_LINE * (2 if view.shows_times else 1)
    if part.whole is not part.data:
        allowed += _ENVELOPE
    return raw if cost < view.tokens * 0.9 and estimate(f"{text} {closing}") > allowed else ""
