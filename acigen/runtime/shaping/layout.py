"""Lay out any JSON value, by what it is rather than by what the spec declared."""

from dataclasses import replace
from typing import Any

from ..replies.decode import as_text
from ..replies.files import embedded_file
from ..values.sizes import show_size
from .blocks import Block, verbatim
from .cells import cell, is_empty, safe
from .charts import chart
from .identity import is_identified, is_plumbing, key_of, noisy_links, reference
from .series import find_series
from .tables import table
from .view import INNER_ROW, View

_MOST_BLOCKS = 8
_SMALL = 8  # fields of a nested object that is shown whole
_LONG = 600  # characters of a text that gets lines of its own


def layout(value: Any, heading: str, view: View) -> list[Block]:
    """`heading` says how many items a list has."""
    if isinstance(value, str):
        is_short = len(value) < _LONG and "\n" not in value
        return [Block([safe(value)]) if is_short else verbatim(value)]
    if isinstance(value, list):
        return [_list(value, heading, "", view)]
    if not isinstance(value, dict):
        return [Block([cell("", value, view)])]
    if found := find_series(value):
        return [chart(found, "", view)]
    if rows := _entries(value):
        return [table(rows, f"{len(rows)} entries", view)]
    blocks = [Block([])]
    _record(value, "", 0, blocks, view)
    return [block for block in blocks if block.lines or block.head]


def _list(items: list[Any], heading: str, path: str, view: View) -> Block:
    if found := find_series(items):
        return chart(found, path, view, heading if " of " in heading else "")
    if all(_is_sample(item) for item in items):
        items = [
            item["metric"] | {"time": item["value"][0], "value": item["value"][1]} for item in items
        ]
    if not path:
        return table(items, heading, view)
    inner = replace(view, left_out={}, row_tokens=INNER_ROW)
    block = table(items, heading, inner)
    view.shows_times |= inner.shows_times
    if inner.left_out:
        view.left_out[f"{path}.*"] = None
    return block


def _is_sample(item: Any) -> bool:
    """One labelled value of an instant query: {"metric": {...}, "value": [time, "value"]}."""
    if not isinstance(item, dict) or item.keys() != {"metric", "value"}:
        return False
    return (
        isinstance(item["metric"], dict)
        and isinstance(item["value"], list)
        and len(item["value"]) == 2
    )


def _entries(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of an object that is a map: many values of one kind, by their keys."""
    first = next(iter(value.values()), None)
    if len(value) > 500 and not isinstance(first, dict | list):
        return [{"key": key, "value": each} for key, each in value.items()]
    if len(value) < 20 or not isinstance(first, dict) or "key" in first:
        return []
    if all(isinstance(each, dict) and each.keys() == first.keys() for each in value.values()):
        return [{"key": key} | each for key, each in value.items()]
    return []


def _record(item: dict[str, Any], path: str, depth: int, blocks: list[Block], view: View) -> None:
    """Add a line for each field to the first block, and a block for each list or long text."""
    links = noisy_links(item, view)
    files = _files(item)
    lines, indent = blocks[0].lines, " " * depth
    for name, value in item.items():
        place = f"{path}.{name}" if path else name
        if name in links or (is_empty(value) and not _is_telling(value, item)):
            view.noise["links" if name in links else "empty fields"] = None
        elif is_plumbing(name, item, view) or (files and value == "base64"):
            continue
        elif name in files:
            blocks.append(_file(files[name], safe(place), view))
        elif isinstance(value, dict) and value:
            _nested(
                value, name, place, depth, is_identified(item) or bool(key_of(item)), blocks, view
            )
        elif len(blocks) < _MOST_BLOCKS and _needs_block(value):
            if isinstance(value, str):
                blocks.append(verbatim(value, safe(place)))
            else:
                blocks.append(_list(value, f"{safe(place)} ({len(value)})", place, view))
        else:
            lines.append(f"{indent}{safe(name)}: {cell(name, value, view)}")


def _nested(
    item: dict[str, Any],
    name: str,
    place: str,
    depth: int,
    in_resource: bool,
    blocks: list[Block],
    view: View,
) -> None:
    start = f"{' ' * depth}{safe(name)}:"
    lines = blocks[0].lines
    if in_resource and len(item) > _SMALL and is_identified(item) and not _files(item):
        lines.append(f"{start} {reference(item, view, with_id=True)}")
        view.left_out[f"{place}.*"] = None
    elif (
        len(item) <= _SMALL
        and not any(isinstance(each, dict) or _needs_block(each) for each in item.values())
        and not _files(item)
    ):
        links = noisy_links(item, view)
        kept = {key: each for key, each in item.items() if key not in links and not is_empty(each)}
        kept = {key: each for key, each in kept.items() if not is_plumbing(key, item, view)}
        if len(kept) < len(item):
            view.noise["links" if links else "empty fields"] = None
        if kept:
            lines.append(f"{start} {cell(name, kept, view)}")
    elif len(blocks) < _MOST_BLOCKS and (rows := _entries(item)):
        blocks.append(_list(rows, f"{safe(place)} ({len(rows)})", place, view))
    else:
        lines.append(start)
        count = len(lines)
        _record(item, place, depth + 1, blocks, view)
        if len(lines) == count:
            lines.pop()


def _is_telling(empty: Any, item: dict[str, Any]) -> bool:
    """In a small reply, that a list is empty or a value null may be the answer."""
    return len(item) <= 3 and empty != ""


def _needs_block(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) > _LONG or "\n" in value.strip()
    if not isinstance(value, list) or not value:
        return False
    return (
        len(value) > 30
        or isinstance(value[0], dict)
        or (isinstance(value[0], list) and len(value) > 3)
    )


def _files(item: dict[str, Any]) -> dict[str, bytes]:
    texts = (name for name, value in item.items() if isinstance(value, str))
    return {name: file for name in texts if (file := embedded_file(item, name)) is not None}


def _file(content: bytes, place: str, view: View) -> Block:
    text = as_text(content)
    if text is None:
        view.files.append(content)
        return Block([f"{place}: binary, {show_size(len(content), 'B')}"])
    return verbatim(text, place) if text else Block([f"{place}: empty"])
