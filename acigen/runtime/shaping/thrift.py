"""No result costs more than its JSON and one line."""

from typing import Any

from msgspec.json import encode

from ..outcome import Part
from ..patterns import lazy
from ..tokens import estimate
from .blocks import Block
from .cells import compact
from .view import View

_ONE_LINE = 16  # tokens; twice that is allowed for spelling out times
_ENVELOPE = 6  # tokens of the smallest one
_UNSAFE_NUMBER = lazy(r"[:,\[]-?[0-9]{16,}[,\]}]")  # a JavaScript client would round it


def cheaper_json(value: Any, part: Part, blocks: list[Block], closing: str, view: View) -> str:
    """The value as JSON if that is clearly shorter, as it is for a hundred numbers by name."""
    lines = sum(len(block.lines) for block in blocks)
    if not isinstance(value, dict | list) or view.summarised or lines > view.tokens:
        return ""
    text, size = "\n".join(map(Block.text, blocks)), len(encode(value))
    if lines <= 10 and len(text) <= size and len(closing) < 50:
        return ""  # too small to be worth counting
    if size > min(len(text) * 3 + 200, view.tokens * 8):
        return ""
    raw = compact(value)
    if _UNSAFE_NUMBER.search(raw):
        return ""
    cost = estimate(raw)
    allowed = cost + _ONE_LINE * (2 if view.shows_times else 1)
    if part.whole is not part.data:
        allowed += _ENVELOPE
    return raw if cost < view.tokens * 0.9 and estimate(f"{text} {closing}") > allowed else ""
