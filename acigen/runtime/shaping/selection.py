"""`fields`: show what the caller names, in full."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..fieldnames import spelled
from ..nearest import nearest
from ..replies.files import embedded_text
from .blocks import Block, verbatim
from .cells import cell, clip, compact, safe
from .identity import TITLES, first_of, key_of
from .tables import grid
from .view import View

MISSING: Any = object()


def pick(value: Any, path: str) -> Any:
    """The value at a dotted path. A path goes through each item of a list, or by an index."""
    path = path.replace("[]", "").replace("[", ".").replace("]", "").removesuffix(".*")
    if path in ("", "*"):
        return value
    head, _, rest = path.partition(".")
    if isinstance(value, list):
        if head.isdecimal() and len(head) < 10:
            return pick(value[int(head)], rest) if int(head) < len(value) else MISSING
        found = [pick(each, rest if head == "*" else path) for each in value]
        if found and all(each is MISSING for each in found):
            return MISSING
        return [None if each is MISSING else each for each in found]
    if not isinstance(value, dict):
        return MISSING
    if path in value:  # also a key that has dots
        return embedded_text(value, path) or value[path]
    key = (
        head
        if head in value
        else next((each for each in value if spelled(each) == spelled(head) != ""), None)
    )
    if key is None:
        key = next((each for each in value if path.startswith(f"{each}.")), None)
        rest = path[len(key or "") + 1 :]
    return MISSING if key is None else pick(value[key], rest)


def selected(value: Any, paths: Sequence[str], heading: str, view: View) -> list[Block]:
    if not isinstance(value, list):
        paths = list(_expanded(paths, [value]))
        return _fields({path: pick(value, path) for path in paths}, view)
    rows = [row for row in value if isinstance(row, dict)]
    if len(rows) < len(value):
        return [Block([cell("", each, view) for each in value], [f"{heading}:"], unit="items")]
    names = list(dict.fromkeys((*_identity(rows[0], view), *_expanded(paths, rows))))
    columns = [[_cell(name, pick(row, name), view) for row in rows] for name in names]
    return [grid(names, columns, len(rows), heading)]


def every_field(parts: dict[str, Any], view: View) -> Block:
    """A line for each field or item of each part."""

    def show(name: str, value: Any) -> str:
        # A series may have a million points, and JSON is by far the quickest way to write them.
        return compact(value) if view.summarised else cell(name, value, view)

    lines = []
    for part, value in parts.items():
        lines += [f"## {part}"] if part else []
        if isinstance(value, dict):
            lines += [f"{safe(name)}: {show(name, each)}" for name, each in value.items()]
        else:
            lines += [show("", each) for each in (value if isinstance(value, list) else [value])]
    return Block(lines)


def unknown(path: str, values: Sequence[Any]) -> str:
    """Say that a path leads nowhere, and what there is at the place where it went wrong."""
    known = path
    while True:
        known = known.rpartition(".")[0]
        holders = [pick(value, known) for value in values]
        names = list(dict.fromkeys(name for holder in holders for name in _names(holder)))
        if names or not known:
            break
    wrong = path[len(known) :].lstrip(".").partition(".")[0]
    names = list(dict.fromkeys((*nearest(wrong, names), *names)))
    more = f" and {len(names) - 60} more" if len(names) > 60 else ""
    there = ", ".join(safe(clip(name, 60)) for name in names[:60]) + more
    return f"No field {safe(clip(path, 100))}. {safe(known) or 'The reply'} has: {there or 'no fields'}."


def _names(holder: Any) -> Iterator[str]:
    if isinstance(holder, dict):
        yield from holder
    elif isinstance(holder, list):
        for each in holder[:100]:
            yield from _names(each)


def _expanded(paths: Sequence[str], items: list[Any]) -> Iterator[str]:
    for path in paths:
        yield from dict.fromkeys(_names(items)) or ["*"] if path == "*" else [path]


def _identity(row: dict[str, Any], view: View) -> list[str]:
    """What tells the rows apart, even if the caller did not ask for it."""
    numbered = "number" in row and "number" in view.wanted
    name = "number" if numbered else key_of(row) or first_of(row, TITLES)
    return [name] if name else []


def _cell(path: str, value: Any, view: View) -> str:
    return "" if value is MISSING or value is None else cell(path.rpartition(".")[2], value, view)


def _fields(values: dict[str, Any], view: View) -> list[Block]:
    short = Block([])
    long: list[Block] = []
    for path, value in values.items():
        name = path.removesuffix(".*")
        if len(long) < 8 and isinstance(value, str) and "\n" in value:
            long.append(verbatim(value, safe(name)))
        elif (
            len(long) < 8
            and isinstance(value, list)
            and len(value) > 1
            and isinstance(value[0], dict | list)
        ):
            long += selected(value, ["*"], f"{safe(name)} ({len(value)})", view)
        else:
            short.lines.append(f"{safe(name)}: {cell(name.rpartition('.')[2], value, view)}")
    return [short, *long] if short.lines else long
