"""Choose the columns of a list: those that identify its items and tell them apart."""

import math
from dataclasses import replace
from itertools import chain, islice, starmap
from typing import Any

from ..fieldnames import spelled
from ..tokens import estimate
from .cells import compact, is_empty
from .column import Column, Path, Rank, Row
from .identity import (
    TITLES,
    first_of,
    is_identified,
    is_link,
    is_plumbing,
    key_of,
    noisy_links,
)
from .moments import moment_of
from .ranking import TEXTS, is_time, rank
from .view import View

_SHARE = 0.21  # of the raw JSON's tokens; the rest of a quarter is for the lines around the table
_LEAN = 10  # values of a row that is shown whole
_MOST = 70  # tokens for a row
_TINY = 36  # tokens for a whole table, below which leaving a field out saves nothing
_FEW = 3  # rows, for which a second call would cost more than their other fields do
# With so many columns chosen, no more of this rank are added.
_ENOUGH = {Rank.TELLING: 10, Rank.PLAIN: 10, Rank.MINOR: 4, Rank.LINK: 2}


def choose(rows: list[Row], count: int, view: View) -> list[Column]:
    """The columns for a list of `count` rows, of which `rows` is a sample."""
    lean = all(_is_lean(row, links=1 if count <= _FEW else 0) for row in rows)
    columns = list(_candidates(rows, (), view, lean))
    rank(columns, view)
    columns = [each for each in columns if not _repeats_the_call(each, view)] or columns
    if lean:
        return _nearly_all(columns, count, view)
    columns.sort(key=lambda each: each.rank)
    chosen = _affordable(columns, rows, count, view)
    shown = {column.name for column in chosen}
    for column in columns:
        if column.name not in shown:
            view.left_out[column.path[0] + ".*" * (len(column.path) > 1)] = None
    return chosen


def _repeats_the_call(column: Column, view: View) -> bool:
    """Such as the order's id, in each of the shipments that were asked for by it."""
    is_given = (spelled(column.name), str(column.example)) in view.known
    return is_given and column.values.count(column.example) == len(column.values)


def _nearly_all(columns: list[Column], count: int, view: View) -> list[Column]:
    """Small items are no dump: every field counts but a web page and a second time."""
    kept = []
    for column in columns:
        is_update = column.rank is Rank.MINOR and spelled(column.name).startswith("updated")
        if column.rank is Rank.LINK and len(columns) > 2 and not view.keeps_links:
            view.noise["links"] = None
        elif is_update and count > _FEW and view.fields_argument:
            view.left_out[column.name] = None
        else:
            kept.append(column)
    long = [each for each in kept if any(len(str(value)) > each.width for value in each.values)]
    for column in long:  # they share the room
        column.width = max(200, view.tokens * 2 // (count * len(long)))
    return kept


def _is_lean(row: Row, links: int) -> bool:
    is_small = len(row) <= _LEAN and _leaves(row) <= _LEAN
    return is_small and sum(starmap(is_link, row.items())) <= links


def _leaves(value: Any) -> int:
    """A list of plain values counts as one."""
    if isinstance(value, dict):
        return sum(map(_leaves, islice(value.values(), _LEAN + 1)))
    has_objects = isinstance(value, list) and value and isinstance(value[0], dict)
    return sum(map(_leaves, value[: _LEAN + 1])) if has_objects else 1


def _candidates(rows: list[Row], path: Path, view: View, lean: bool) -> list[Column]:
    columns: list[Column] = []
    names = list(dict.fromkeys(chain.from_iterable(rows)))[:300]
    found = {name: [row.get(name) for row in rows] for name in names}
    model = {name: _example(values) for name, values in found.items()}
    links = noisy_links(model, view)
    is_wrapper = not path and not is_identified(model) and not key_of(model)
    for name, values in found.items():
        example = model[name]
        if example is None or name in links:
            view.noise["empty fields" if example is None else "links"] = None
            continue
        if is_plumbing(name, model, view):
            continue
        all_objects = set(map(type, values)) <= {dict, type(None)}
        if all_objects and len(path) < 2 and (lean or is_wrapper or not _is_reference(example)):
            columns += _candidates([value or {} for value in values], (*path, name), view, lean)
        else:
            columns.append(Column((*path, name), values, example, whole=lean))
    return columns


def _example(values: list[Any]) -> Any:
    return next((value for value in values if not is_empty(value)), None)


def _is_reference(item: Row) -> bool:
    """Whether an object is another thing, to be named, rather than a group of this one's fields."""
    has_text = not TEXTS.isdisjoint(item) and not first_of(item, TITLES)
    return is_identified(item) and not has_text and not ("date" in item and "id" not in item)


def _affordable(columns: list[Column], rows: list[Row], count: int, view: View) -> list[Column]:
    """The best columns, while the list stays within its share of the raw JSON and of the budget."""
    sample = rows[:3]
    raw = estimate(compact(sample)[: 1500 * len(sample)]) / len(sample)
    room = min(raw * _SHARE - 30 / count, _MOST, view.tokens * 0.85 / min(count, 50))
    room = max(room, view.row_tokens, _TINY / count)
    trial = replace(view, left_out={}, noise={}, zoneless={})
    chosen: list[Column] = []
    seen: set[str] = set()
    for column in columns:
        is_constant = len(rows) > 1 and column.values.count(column.values[0]) == len(rows)
        if column.rank > Rank.TELLING and len(chosen) >= 3 and (is_constant or room < 2):
            continue
        if len(chosen) >= _ENOUGH.get(column.rank, math.inf):
            continue
        shown = " | ".join(column.show(value, trial) for value in column.values[:8])
        if column.rank > Rank.STATE and shown in seen:
            continue  # it says what another column does
        if isinstance(column.example, str | list | dict):
            seen.add(shown)
        each_row = (estimate(shown) + 1) / len(column.values[:8])
        cost = (each_row / count if is_constant else each_row) + (len(column.name) // 5 + 2) / count
        if (
            column.rank is Rank.TELLING
            and cost > room
            and all(map(moment_of, column.values))
            and is_time(column)
        ):
            column.by_day, cost = True, cost * 0.6 - 3
        if column.rank <= Rank.STATE or cost <= room or len(chosen) < 2:
            chosen.append(column)
            room -= cost
            if column.rank <= Rank.STATE:
                room = max(room, _TINY / 3 / count)
    return chosen
