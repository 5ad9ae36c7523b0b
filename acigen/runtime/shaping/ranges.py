"""Keep a result within its budget, and read on from where it was cut."""

from hashlib import blake2b
from typing import Any

import msgspec

from ..result import Error, ToolError
from ..settings import Settings
from ..tokens import estimate, fits
from .blocks import Block

_CUT_LINE = 45  # tokens of the line that says how to go on
_SURE = 0.96  # of a budget: line by line, the estimate runs a little low


def keep(value: Any, stored: dict[str, Any]) -> str:
    """Put a value under a handle. The same content gets the same handle."""
    handle = "h" + blake2b(msgspec.json.encode(value), digest_size=5).hexdigest()
    stored[handle] = value
    return handle


def keep_block(block: Block, tokens: int, stored: dict[str, Any]) -> str:
    if not fits("\n".join(block.head), tokens // 3):  # too long to repeat above every range
        block.lines, block.head, block.unit = block.head + block.lines, [], "lines"
    _split_long_lines(block, tokens)
    return keep(msgspec.to_builtins(block), stored)


def within(blocks: list[Block], tokens: int, budget: int, stored: dict[str, Any]) -> list[str]:
    """The blocks in `tokens`, of a whole `budget`. Small ones stay whole; the rest share alike."""
    texts = [block.text() for block in blocks]
    if fits("\n".join(texts), tokens):
        return texts
    costs = [
        estimate(text[: tokens * 8]) if len(text) < tokens * 8 else len(text) for text in texts
    ]
    for done, index in enumerate(sorted(range(len(blocks)), key=costs.__getitem__)):
        share = tokens // (len(blocks) - done)
        if costs[index] > max(share, _CUT_LINE):
            block = blocks[index]
            handle = keep_block(block, budget, stored)
            texts[index] = _range(block, handle, 0, len(block.lines), share, at_least=0)
            costs[index] = estimate(texts[index])
        tokens -= costs[index]
    return texts


def read_range(
    stored: Any, handle: str, start: int | None, end: int | None, settings: Settings
) -> str:
    """Lines `start` to `end` of what a handle holds, counted from 1, as far as the budget goes."""
    if "base64" in stored:
        message = f"{handle} holds {stored['media_type']} data, which cannot be read as text."
        raise ToolError(Error("invalid_params", message, "handle"))
    block = msgspec.convert(stored, Block)
    total = len(block.lines)
    first, last = max(1, start or 1), total if end is None else min(end, total)
    if (start or 0) < 0 or first > last:
        field = "start" if first > total or (start or 0) < 0 else "end"
        hint = f"Give 1 <= start <= end <= {total}."
        raise ToolError(Error("invalid_params", f"{handle} has {total} {block.unit}.", field, hint))
    return _range(block, handle, first - 1, last, settings.result_tokens, at_least=1)


def _range(block: Block, handle: str, start: int, end: int, tokens: int, at_least: int) -> str:
    room = int(tokens * _SURE) - _CUT_LINE - estimate(block.text(0, 0))
    stop = start
    while stop < end:
        room -= estimate(block.lines[stop]) + 1
        if room < 0 and stop - start >= at_least:
            break
        stop += 1
    total = len(block.lines)
    shown = (
        f"{block.unit} {start + 1}-{stop} of {total}" if stop > start else f"{total} {block.unit}"
    )
    if stop == end:
        return f"{block.text(start, stop)}\n[{shown.capitalize()}.]"
    go_on = f'read_range(handle="{handle}", start={stop + 1}, end={end})'
    return f"{block.text(start, stop)}\n[Cut: {shown}. Read on: {go_on}]".lstrip("\n")


def _split_long_lines(block: Block, tokens: int) -> None:
    """A line that would fill most of a result becomes several, so that all of it can be read."""
    width = max(40, tokens // 3)
    if max(map(len, block.lines), default=0) <= width:
        return
    lines: list[str] = []
    for line in block.lines:
        if fits(line, tokens * 2 // 3):
            lines.append(line)
        else:
            # Outside a fence, a piece must not start as a line of ours does.
            joint = "" if block.fence else "…"
            pieces = range(0, len(line), width)
            lines += [(joint if at else "") + line[at : at + width] for at in pieces]
    if len(lines) > len(block.lines):
        block.lines, block.unit = lines, "pieces"
