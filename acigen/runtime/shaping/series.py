"""Find the time series in a reply, in any of the usual layouts."""

import math
from dataclasses import dataclass, field
from datetime import datetime
from itertools import compress
from typing import Any

from ..fieldnames import is_id, names_a_time
from .moments import moment_of
from .trend import MOST_POINTS

_MOST_MEASURES = 6
_HUGE = 1e100  # so that squares of sums stay finite


@dataclass(slots=True)
class Series:
    times: list[Any]  # as the reply has them
    values: list[Any]
    source: str = ""  # the field that holds the points
    labels: dict[str, Any] = field(default_factory=dict)
    measure: str = ""


def is_series(items: Any) -> bool:
    """Whether a list is the points of a series, which must not be cut into pages."""
    return isinstance(items, list) and len(items) > MOST_POINTS and bool(_from_points(items))


def find_series(value: Any) -> list[Series]:
    """The series that a value consists of; none if it is anything else."""
    if isinstance(value, dict):
        return _from_columns(value)
    if len(value) > MOST_POINTS and (found := _from_points(value)):
        return found
    if not all(isinstance(item, dict) for item in value):
        return []
    found = []
    for item in value:
        labelled = _from_labelled(item)
        if not labelled:
            return []
        found += labelled
    return found


def measured(series: Series) -> tuple[list[Any], list[Any], list[float]]:
    """The points that have a value, oldest first: their times, values as written, and numbers."""
    order = 1 if series.times[0] <= series.times[-1] else -1
    times, written = series.times[::order], series.values[::order]
    numbers = [math.nan if each is None else float(each) for each in written]
    if sum(map(abs, numbers)) < _HUGE:  # false for NaN too
        return times, written, numbers
    kept = [abs(number) < _HUGE for number in numbers]
    return list(compress(times, kept)), list(compress(written, kept)), list(compress(numbers, kept))


def _from_labelled(item: dict[str, Any]) -> list[Series]:
    """Such as {"metric": {...}, "values": [[time, "value"], ...]}."""
    for name, points in item.items():
        if not isinstance(points, list) or not points:
            continue
        if len(points) <= MOST_POINTS and not isinstance(points[0], list):
            continue
        found = _from_points(points)
        for series in found:
            series.source = name
            series.labels |= _labels(item, name)
        if found and len(item) <= 12:
            return found
    return _from_columns(item)


def _labels(item: dict[str, Any], *without: str) -> dict[str, Any]:
    labels: dict[str, Any] = {}
    for name, value in item.items():
        if name not in without:
            labels |= value if isinstance(value, dict) else {name: value}
    return labels


def _from_points(points: list[Any]) -> list[Series]:
    first = points[0]
    if isinstance(first, list) and len(first) == 2:
        if set(map(type, points)) != {list} or set(map(len, points)) != {2}:
            return []
        left, right = [point[0] for point in points], [point[1] for point in points]
        for times, values in ((left, right), (right, left)):
            if _are_times(times) and _are_numbers(values):
                return [Series(times, values)]
    elif isinstance(first, dict) and len(first) <= 12 and not any(map(is_id, first)):
        names = first.keys()
        if all(isinstance(point, dict) and point.keys() == names for point in points):
            return _from_rows({name: [point[name] for point in points] for name in first})
    return []


def _from_rows(columns: dict[str, list[Any]]) -> list[Series]:
    """A time and numbers. Any other column must be the same throughout."""
    clock = next((name for name, cells in columns.items() if _is_clock(name, cells)), None)
    if clock is None:
        return []
    labels, measures = {}, []
    for name, cells in columns.items():
        if name == clock:
            continue
        if _are_numbers(cells):
            measures.append(name)
        elif cells.count(cells[0]) == len(cells):
            labels[name] = cells[0]
        else:
            return []
    if len(measures) > _MOST_MEASURES:
        return []
    return [Series(columns[clock], columns[name], name, dict(labels), name) for name in measures]


def _from_columns(item: dict[str, Any]) -> list[Series]:
    """Such as {"timestamps": [...], "values": [...]}."""
    columns = {
        name: cells
        for name, cells in item.items()
        if isinstance(cells, list) and len(cells) > MOST_POINTS
    }
    if len(columns) < 2 or len(set(map(len, columns.values()))) > 1:
        return []
    found = _from_rows(columns)
    for series in found:
        series.labels |= _labels(item, *columns)
    return found


def _is_clock(name: str, cells: list[Any]) -> bool:
    named = isinstance(cells[0], str) or name == "x" or names_a_time(name.removesuffix("s"))
    return (named or names_a_time(name)) and _are_times(cells)


def time_of(value: Any) -> datetime | None:
    """As `moment_of`, and a date too."""
    is_date = isinstance(value, str) and len(value) == 10
    return moment_of(f"{value} 00:00" if is_date else value)


def _are_times(cells: list[Any]) -> bool:
    """Times in order, either way, with none twice."""
    if not time_of(cells[0]) or not time_of(cells[-1]):
        return False
    kinds = set(map(type, cells))
    if kinds == {str}:
        if not all(map(time_of, cells)):
            return False
    elif not kinds <= {int, float}:
        return False
    in_order = cells == sorted(cells) or cells == sorted(cells, reverse=True)
    return (
        in_order
        and len(set(cells)) == len(cells)
        and all(map(math.isfinite, cells if kinds != {str} else ()))
    )


def _are_numbers(cells: list[Any]) -> bool:
    try:
        return bool([float(each) for each in cells if each is not None]) and bool not in map(
            type, cells
        )
    except TypeError, ValueError, OverflowError:
        return False
