"""A time series as one sentence and a few points."""

from typing import Any

from ..values.durations import show_duration
from .blocks import Block
from .cells import cell, safe, time_text
from .series import Series, measured, time_of
from .trend import MOST_POINTS, median, rounded, samples, shape_of
from .view import View


def chart(found: list[Series], path: str, view: View, heading: str = "") -> Block:
    """Series that move come first, as the likely answer."""
    shared = _shared_labels(found)
    drawn = [_Drawing(series, view, len(found) == 1) for series in found]
    drawn.sort(key=lambda each: each.shape.sentence.startswith(("Flat", "No ")))
    lines = []
    for each in drawn:
        count = len(each.values)
        if each.shape.sentence.startswith("Flat"):
            most = 4 if len(drawn) == 1 and len(set(each.values)) > 1 else 0
        else:
            most = min(MOST_POINTS, max(5, count // 8))
        lines.append(f"{each.title(shared)}: {each.shape.sentence} {each.points(most)}".rstrip())
        if count > MOST_POINTS or not most:
            view.summarised = True
            view.left_out[safe(".".join(filter(None, (path, each.series.source)))) or "*"] = None
    about = f", all with {cell('', shared, view)}" if shared else ""
    head = [f"{heading or f'{len(found)} series'}{about}:"] if heading or len(found) > 1 else []
    return Block(lines, head, unit="series")


def _shared_labels(found: list[Series]) -> dict[str, Any]:
    first, *rest = (series.labels for series in found)
    return {
        name: value
        for name, value in first.items()
        if rest and all(each.get(name) == value for each in rest)
    }


def _without_zeros(times: list[str]) -> list[str]:
    for zeros in (" 00:00:00", ":00"):
        if all(len(time) == 19 and time.endswith(zeros) for time in times):
            return [time.removesuffix(zeros) for time in times]
    return times


class _Drawing:
    def __init__(self, series: Series, view: View, alone: bool) -> None:
        self.series, self.view, self.alone = series, view, alone
        self.times, self.written, self.values = measured(series)
        self.extremes = min(self.values, default=0), max(self.values, default=0)
        self.shape = shape_of(self.values, self._when)

    def title(self, shared: dict[str, Any]) -> str:
        labels = {name: value for name, value in self.series.labels.items() if name not in shared}
        name = " ".join(
            safe(str(each)) for each in (labels.pop("__name__", ""), self.series.measure) if each
        )
        about = cell("", labels, self.view) if labels else ""
        return " ".join(filter(None, (name, about))) or "Series"

    def points(self, most: int) -> str:
        count = len(self.values)
        if not most or not count:
            return f"{count} points until {self._when(-1)}." if count and self.alone else ""
        chosen = samples(self.values, self.shape.landmarks, count if count <= MOST_POINTS else most)
        times = _without_zeros([self._when(index) for index in chosen])
        texts, day = [], ""
        for index, time in zip(chosen, times, strict=True):
            # The date is given when it changes.
            texts.append(f"{time[11:] if time[:10] == day else time}={self._value(index)}")
            day = time[:10]
        share = f"{len(chosen)} of {count}" if len(chosen) < count else str(count)
        gaps = len(self.series.values) - count
        about = f"{share} points{self._spacing()}" + (f", {gaps} without a value" if gaps else "")
        return f"{about}: {', '.join(texts)}"

    def _value(self, index: int) -> str:
        """Extremes keep their digits; the points between them only show the shape."""
        written, value = str(self.written[index]).strip(), self.values[index]
        if "." not in written:
            return written
        low, high = self.extremes
        if value in (low, high) or len(self.values) <= MOST_POINTS:
            return written if len(written) <= 14 else rounded(value, 8)
        return rounded(value, 3 if high - low > abs(value) / 20 else 8)

    def _spacing(self) -> str:
        moments = [moment for moment in map(time_of, self.times[:20]) if moment]
        if len(moments) <= MOST_POINTS or len({each.tzinfo is None for each in moments}) > 1:
            return ""
        gaps = ((b - a).total_seconds() for a, b in zip(moments, moments[1:], strict=False))
        return f" {show_duration(abs(round(median(gaps) * 1000)), 'ms')} apart"

    def _when(self, index: int) -> str:
        time = self.times[index]
        moment = None if isinstance(time, str) else time_of(time)
        return time_text(moment, self.view) if moment else cell("time", time, self.view)
