"""One column of a list, and how its cells are written."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from ..replies.files import is_bytes
from .cells import are_plain, cell, clip, is_empty
from .identity import is_identified, needs_id, reference
from .view import View

type Row = dict[str, Any]
type Path = tuple[str, ...]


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
        if isinstance(value, str) and is_bytes(value):
            view.left_out[self.name] = None
            return "(binary)"
        if isinstance(value, str):
            return cell(self.path[-1], self._clipped(value.rstrip("\n") or value, view), view)
        if not isinstance(value, dict | list):
            return cell(self.path[-1], value, view)
        many = value if isinstance(value, list) else [value]
        if not self.whole and all(isinstance(each, dict) and is_identified(each) for each in many):
            with_id = len(many) <= 3 and needs_id(self.path[-1], many[0], view)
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
