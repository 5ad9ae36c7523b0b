"""A list as lines of one format under one header."""

from typing import Any

from .blocks import Block
from .cells import cell, safe
from .columns import at, choose
from .view import View

_SAMPLE = 100


def table(items: list[Any], heading: str, view: View) -> Block:
    if not all(isinstance(item, dict) for item in items):
        return Block([_item(item, view) for item in items], [f"{heading}:"], unit="items")
    columns = choose(items[:: -(-len(items) // _SAMPLE)], len(items), view)
    if len(items) > _SAMPLE:
        known = {column.path[0] for column in columns}
        unseen = {name for item in items for name in item} - known
        view.left_out |= dict.fromkeys(
            sorted(unseen - {name for item in items[:1] for name in item})
        )
    cells = [[column.show(at(item, column.path), view) for item in items] for column in columns]
    return grid([column.name for column in columns], cells, len(items), heading)


def grid(names: list[str], columns: list[list[str]], count: int, heading: str) -> Block:
    """What every row has in common is said once, in the heading."""
    varying, shared = [], []
    for index, (name, cells) in enumerate(zip(names, columns, strict=True)):
        if (
            index
            and count > 1
            and cells[0]
            and len(cells[0]) < 200
            and cells.count(cells[0]) == count
        ):
            shared.append(f"{safe(name)}={cells[0]}")
        else:
            varying.append((safe(name), cells))
    heading += f", all with {'; '.join(shared)}:" if shared else ":"
    if not varying:
        return Block([], [f"{heading} all empty"])
    rows = zip(*(cells for _, cells in varying), strict=True)
    lines = [" | ".join(row).strip() or "-" for row in rows]
    return Block(lines, [heading, " | ".join(name for name, _ in varying)], unit="items")


def _item(item: Any, view: View) -> str:
    if isinstance(item, list):
        return " | ".join(cell("", each, view) for each in item) or "[]"
    return cell("", item, view)
