"""A list as lines of one format under one header."""

import math
from typing import Any

from .blocks import Block
from .cells import cell, safe
from .choosing import choose
from .view import View

_SAMPLE = 100


def table(items: list[Any], heading: str, view: View) -> Block:
    if not all(isinstance(item, dict) for item in items):
        return Block([_item(item, view) for item in items], [f"{heading}:"], unit="items")
    sample = items[:: math.ceil(len(items) / _SAMPLE)]
    columns = choose(sample, len(items), view)
    if len(items) > _SAMPLE:
        unsampled = set().union(*items) - set().union(*sample)
        view.left_out.update(dict.fromkeys(sorted(unsampled)))
    cells = [column.cells(items, view) for column in columns]
    return grid([column.name for column in columns], cells, len(items), heading)


def grid(names: list[str], columns: list[list[str]], count: int, heading: str) -> Block:
    """What every row has in common is said once, in the heading."""
    named = [(safe(name), cells) for name, cells in zip(names, columns, strict=True)]
    varying = [(name, cells) for name, cells in named if not _is_constant(cells)] or named[:1]
    kept = {name for name, _ in varying}
    shared = [f"{name}={cells[0]}" for name, cells in named if name not in kept]
    whose = "these" if " of " in heading else "all"  # of the other pages, nothing is known
    heading += f", {whose} with {' | '.join(shared)}:" if shared else ":"
    if not varying:
        return Block([], [f"{heading} all empty"])
    rows = zip(*(cells for _, cells in varying), strict=True)
    lines = [line.strip() or "-" for line in map(" | ".join, rows)]
    return Block(lines, [heading, " | ".join(name for name, _ in varying)], unit="items")


def _is_constant(cells: list[str]) -> bool:
    return len(cells) > 1 and 0 < len(cells[0]) < 200 and cells.count(cells[0]) == len(cells)


def _item(item: Any, view: View) -> str:
    if isinstance(item, list):
        return " | ".join(cell("", each, view) for each in item) or "[]"
    return cell("", item, view)
