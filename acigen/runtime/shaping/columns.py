"""Choose the columns of a list: those that identify its items and tell them apart."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain, islice, starmap
from typing import Any

from ..fieldnames import is_id, names_a_time, spelled
from ..tokens import estimate
from .cells import are_plain, cell, clip, compact, is_empty
from .identity import (
    FOR_PEOPLE,
    IDS,
    TITLES,
    first_of,
    is_identified,
    is_link,
    is_plumbing,
    noisy_links,
    reference,
)
from .moments import moment_of
from .view import View

Row = dict[str, Any]
Path = tuple[str, ...]

_SHARE = 0.21  # of the raw JSON's tokens; the rest of a quarter is for the lines around the table
_LEAN = 10  # values of a row that is shown whole
_MOST = 70  # tokens for a row
_TINY = 36  # tokens for a whole table, below which leaving a field out saves nothing
_STATE = re.compile(r"(?:^|_)(?:status|state|level|severity|conclusion|result)$")
_TEXT = frozenset(("message", "msg", "text", "summary", "body", "content", "description", "note"))
_SPEAKERS = frozenset(("user", "author", "sender", "from", "service", "host"))
_MONEY = re.compile(r"(?:^|_)(?:amount|price|total|balance|cents|currency|quantity|qty|value)$")
_TELLING = re.compile(
    r"(?:type|kind|user|author|owner|creator|actor|assignees?|labels|tags|artists|customer|service"
    r"|host|priority|private|draft|merged|completed|done|active|enabled|version|email|role)$"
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
    LINK = 6


@dataclass(slots=True, eq=False)
class Column:
    path: Path
    values: list[Any]  # in the sampled rows
    example: Any  # the first that is not empty
    rank: Rank = Rank.PLAIN
    width: int = 120
    by_day: bool = False  # times are shown as dates
    whole: bool = False  # objects are shown whole, not by name

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def cells(self, rows: list[Row], view: View) -> list[str]:
        values: list[Any] = rows
        for key in self.path:
            values = [each.get(key) if isinstance(each, dict) else None for each in values]
        if (
            len(values) > 100
            and not self.by_day
            and are_plain(self.path[-1], values, self.width, view)
        ):
            return list(map(str, values))
        return [self.show(value, view) for value in values]

    def show(self, value: Any, view: View) -> str:
        if is_empty(value):
            return ""
        if self.by_day:
            view.noise["times of day"] = None
            return cell(self.path[-1], value, view)[:10]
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
    columns.sort(key=lambda each: each.rank)
    chosen = _affordable(columns, rows, count, view)
    shown = {column.name for column in chosen}
    for column in columns:
        if column.name not in shown:
            view.left_out[column.path[0] + ".*" * (len(column.path) > 1)] = None
    return chosen


def _is_lean(row: Row) -> bool:
    return len(row) <= _LEAN and _leaves(row) <= _LEAN and not any(starmap(is_link, row.items()))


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
    is_wrapper = not path and not is_identified(model)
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
        # The description of a thing is short; the body of a message is for `fields` to fetch.
        beside_title = Rank.PLAIN if texts[0].path[-1] in ("body", "content") else Rank.TELLING
        texts[0].rank, texts[0].width = (beside_title, 80) if title else (Rank.TITLE, 160)
    for column in times:
        column.rank = Rank.MINOR
    if times:
        asked = [each for each in times if spelled(each.path[-1]).startswith(view.asked)]
        created = [each for each in times if "creat" in each.name.lower()]
        usual = [each for each in times if None not in each.values]
        for column in (asked or created or usual)[:1]:
            column.rank = Rank.TELLING
    if texts and not title:  # a message means little without who and when
        for column in columns:
            if column.rank is Rank.TELLING and (column in times or column.name in _SPEAKERS):
                column.rank = Rank.STATE


def _is_time(column: Column) -> bool:
    example = column.example
    return (isinstance(example, str) or names_a_time(column.path[-1])) and bool(moment_of(example))


def _rank_of(column: Column, is_own: bool, view: View) -> Rank:
    name, example = spelled(column.path[-1]), column.example
    is_scalar = type(example) in (str, int)
    if is_link(column.path[-1], example):
        # Links that are not noise: a page for people, or the content, as a webhook's target is.
        return Rank.LINK if name in FOR_PEOPLE else Rank.PLAIN
    if is_own and is_scalar and name in view.wanted and (name in _NAMES_ITSELF or is_id(name)):
        return Rank.ID
    if is_own and is_scalar and _STATE.search(name):
        return Rank.STATE
    if is_own and not isinstance(example, dict | list) and _MONEY.search(name):
        return Rank.STATE if "_" not in name or name.endswith("cents") else Rank.PLAIN
    if name in view.asked or f"{name}_id" in view.wanted or (is_own and _TELLING.match(name)):
        return Rank.TELLING
    if is_own and is_scalar and _is_taken_elsewhere(name, view):
        return Rank.TELLING
    if not is_own:
        return Rank.PLAIN if name in TITLES and len(column.path) < 3 else Rank.MINOR
    return Rank.MINOR if is_id(name) or not any(column.values) else Rank.PLAIN


def _is_taken_elsewhere(name: str, view: View) -> bool:
    """Such as `tag_name` or `head_branch`, where some tool takes a `tag` or a `branch`."""
    word = name.removesuffix("_name").rpartition("_")[2]
    return "_" in name and word in view.wanted and word not in ("id", "type")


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
        if column.rank > Rank.STATE and len(chosen) >= 10:
            break
        if column.rank > Rank.TELLING and len(chosen) >= 3 and (is_constant or room < 2):
            continue
        if column.rank is Rank.LINK and len(chosen) > 1:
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
            and _is_time(column)
        ):
            column.by_day, cost = True, cost * 0.6 - 3
        if column.rank <= Rank.STATE or cost <= room or len(chosen) < 2:
            chosen.append(column)
            room -= cost
            if column.rank <= Rank.STATE:
                room = max(room, _TINY / 3 / count)
    return chosen
