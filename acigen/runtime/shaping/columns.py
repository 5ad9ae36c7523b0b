"""Choose the columns of a list: those that identify its items and tell them apart."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from ..fieldnames import is_id, spelled
from ..tokens import estimate
from .cells import cell, clip, compact, is_empty
from .identity import (
    IDS,
    TITLES,
    first_of,
    is_identified,
    is_link,
    is_plumbing,
    noisy_links,
    reference,
)
from .moments import moment_of, names_a_time
from .view import View

Row = dict[str, Any]
Path = tuple[str, ...]

_SHARE = 0.21  # of the raw JSON's tokens; the rest of a quarter is for the lines around the table
_LEAST, _MOST = 14, 70  # tokens for a row
_STATE = re.compile(r"(?:^|_)(?:status|state|level|severity|conclusion|result)$")
_TEXT = frozenset(("message", "msg", "text", "summary", "body", "content", "description", "note"))
_MONEY = re.compile(r"(?:^|_)(?:amount|price|total|balance|cents|currency|quantity|qty|value)$")
_TELLING = re.compile(
    r"(?:type|kind|user|author|owner|creator|actor|assignees?|labels|tags|artists|customer|service"
    r"|host|priority|private|draft|merged|completed|done|active|enabled|version|size|email|role)$"
)
_NAMES_ITSELF = frozenset(
    (*IDS, "number", "index", "name", "path", "login", "username", "ref", "ts")
)


class Rank(IntEnum):
    ID = 0
    TITLE = 1
    STATE = 2  # these three are always shown
    TELLING = 3
    PLAIN = 4
    MINOR = 5


@dataclass(slots=True)
class Column:
    path: Path
    values: list[Any]  # in the sampled rows
    rank: Rank = Rank.PLAIN
    width: int = 120
    whole: bool = False  # objects are shown whole, not by name

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def example(self) -> Any:
        return next((value for value in self.values if not is_empty(value)), None)

    def show(self, value: Any, view: View) -> str:
        if is_empty(value):
            return ""
        if isinstance(value, str):
            return cell(self.path[-1], self._clipped(value, view), view)
        if not isinstance(value, dict | list):
            return cell(self.path[-1], value, view)
        many = value if isinstance(value, list) else [value]
        if not self.whole and all(isinstance(each, dict) and is_identified(each) for each in many):
            with_id = f"{spelled(self.path[-1])}_id" in view.wanted and len(many) == 1
            text = ", ".join(reference(each, view, with_id=with_id) for each in many[: self.width])
            view.noise["nested fields"] = None
        else:
            text = cell(self.path[-1], value, view)
        return self._clipped(text, view)

    def _clipped(self, text: str, view: View) -> str:
        if len(text) <= self.width or self.rank is Rank.ID:
            return text
        view.left_out[f"rest of {self.name}"] = None
        return clip(text, self.width)


def choose(rows: list[Row], count: int, view: View) -> list[Column]:
    """The columns for a list of `count` rows, of which `rows` is a sample."""
    lean = all(_is_lean(row) for row in rows)
    columns = list(_candidates(rows, (), view, lean))
    _rank(columns, view)
    if lean:
        # Nothing here is a dump: every field counts, and long texts share the room.
        long = [
            each for each in columns if any(len(str(value)) > each.width for value in each.values)
        ]
        for column in long:
            column.width = max(200, view.tokens * 2 // (count * len(long)))
        return columns
    chosen = _affordable(sorted(columns, key=lambda each: each.rank), rows, count, view)
    for column in columns:
        if not any(column is each for each in chosen):
            view.left_out[column.name] = None
    return chosen


def at(row: Any, path: Path) -> Any:
    for key in path:
        row = row.get(key) if isinstance(row, dict) else None
    return row


def _is_lean(row: Row) -> bool:
    leaves = [each for value in row.values() for each in _leaves(value)]
    return len(leaves) <= 12 and not any(is_link(name, value) for name, value in row.items())


def _leaves(value: Any) -> list[Any]:
    inner = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    )
    if inner is None or (
        isinstance(value, list) and not any(isinstance(v, dict) for v in value[:1])
    ):
        return [value]
    return [leaf for each in list(inner)[:13] for leaf in _leaves(each)]


def _candidates(rows: list[Row], path: Path, view: View, lean: bool) -> list[Column]:
    columns: list[Column] = []
    model = {
        name: value for row in reversed(rows) for name, value in row.items() if not is_empty(value)
    }
    links = noisy_links(model)
    is_wrapper = not path and not is_identified(model)
    for name in list(dict.fromkeys(name for row in rows for name in row))[:300]:
        example = model.get(name)
        if example is None or name in links:
            view.noise["empty fields" if example is None else "links"] = None
            continue
        if is_plumbing(name, model, view):
            continue
        values = [row.get(name) for row in rows]
        all_objects = all(isinstance(value, dict) or value is None for value in values)
        if all_objects and len(path) < 2 and (lean or is_wrapper or not _is_reference(example)):
            columns += _candidates([value or {} for value in values], (*path, name), view, lean)
        else:
            columns.append(Column((*path, name), values, whole=lean))
    return columns


def _is_reference(item: Row) -> bool:
    """Whether an object is another thing, to be named, rather than a group of this one's fields."""
    has_text = not _TEXT.isdisjoint(item) and not first_of(item, TITLES)
    return is_identified(item) and not has_text and not ("date" in item and "id" not in item)


def _rank(columns: list[Column], view: View) -> None:
    if not columns:
        return
    # An item that wraps another, as a playlist entry does its track, takes its identity from it.
    named = [each for each in columns if spelled(each.path[-1]) in (*IDS, *TITLES)]
    home = min((each.path[:-1] for each in named), key=len, default=())
    own = {each.path[-1]: each.example for each in columns if each.path[:-1] == home}
    title, key = first_of(own, TITLES), first_of(own, IDS)
    texts = [
        each
        for each in columns
        if spelled(each.path[-1]) in _TEXT and isinstance(each.example, str)
    ]
    times = [each for each in columns if _is_time(each)]
    for column in columns:
        is_own = column.path[:-1] == home
        column.rank = _rank_of(column, is_own, view)
        if is_own and column.path[-1] in (key, title):
            column.rank = min(column.rank, Rank.ID if column.path[-1] == key else Rank.TITLE)
    for column in texts:
        column.rank, column.width = Rank.MINOR, 80
    if texts:
        texts[0].rank, texts[0].width = (Rank.PLAIN, 80) if title else (Rank.TITLE, 160)
    for column in times:
        column.rank = Rank.MINOR
    if times:
        asked = [each for each in times if spelled(each.path[-1]).startswith(view.asked)]
        created = [each for each in times if "creat" in each.name.lower()]
        (asked or created or times)[0].rank = Rank.TELLING


def _is_time(column: Column) -> bool:
    example = column.example
    return (isinstance(example, str) or names_a_time(column.path[-1])) and bool(moment_of(example))


def _rank_of(column: Column, is_own: bool, view: View) -> Rank:
    name, example = spelled(column.path[-1]), column.example
    is_scalar = type(example) in (str, int)
    if is_link(column.path[-1], example):
        return Rank.MINOR
    if is_own and is_scalar and name in view.wanted and (name in _NAMES_ITSELF or is_id(name)):
        return Rank.ID
    if is_own and is_scalar and _STATE.search(name):
        return Rank.STATE
    if is_own and not isinstance(example, dict | list) and _MONEY.search(name):
        return Rank.STATE if "_" not in name or name.endswith("cents") else Rank.PLAIN
    if name in view.asked or f"{name}_id" in view.wanted or (is_own and _TELLING.match(name)):
        return Rank.TELLING
    if not is_own:
        return Rank.PLAIN if name in TITLES and len(column.path) < 3 else Rank.MINOR
    return Rank.MINOR if is_id(name) or not any(column.values) else Rank.PLAIN


def _affordable(columns: list[Column], rows: list[Row], count: int, view: View) -> list[Column]:
    """The best columns, while the list stays within its share of the raw JSON and of the budget."""
    sample = rows[:3]
    raw = estimate(compact(sample)[:6000]) / len(sample)
    room = max(_LEAST, min(raw * _SHARE - 30 / count, _MOST, view.tokens * 0.85 / min(count, 50)))
    trial = replace(view, left_out={}, noise={}, zoneless={})
    chosen: list[Column] = []
    for column in columns:
        if any(column.values == each.values for each in chosen if isinstance(each.example, str)):
            continue
        is_constant = len(rows) > 1 and column.values.count(column.values[0]) == len(rows)
        if column.rank > Rank.STATE and (len(chosen) >= 10 or room < 2):
            break
        if column.rank > Rank.TELLING and is_constant and len(chosen) >= 3:
            continue
        shown = " | ".join(column.show(value, trial) for value in column.values[:8])
        each_row = (estimate(shown) + 1) / len(column.values[:8])
        cost = (each_row / count if is_constant else each_row) + (len(column.name) // 5 + 2) / count
        if column.rank <= Rank.STATE or cost <= room or len(chosen) < 2:
            chosen.append(column)
            room -= cost
    return chosen
