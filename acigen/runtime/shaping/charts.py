"""A time series as one sentence and a few points."""

from statistics import median

from ..values.durations import show_duration
from .blocks import Block
from .cells import cell, safe, time_text
from .series import Series, number_of, time_of
from .trend import MOST_POINTS, rounded, samples, shape_of
from .view import View

_FEW = 3  # series, up to which each gets its points


def chart(found: list[Series], path: str, view: View) -> Block:
    """Series that move come first, as the likely answer."""
    drawn = [_Drawing(series, view) for series in found]
    drawn.sort(key=lambda each: each.shape.sentence.startswith(("Flat", "No ")))
    lines = []
    for each in drawn:
        is_flat = each.shape.sentence.startswith("Flat")
        lines.append(f"{each.title()}: {each.shape.sentence}")
        with_points = bool(each.values) and (not is_flat or len(drawn) <= _FEW)
        if with_points:
            lines.append(each.points(MOST_POINTS // 3 if is_flat else MOST_POINTS))
        if not with_points or len(each.values) > MOST_POINTS:
            source = ".".join(filter(None, (path, each.series.source)))
            view.left_out[safe(source) or "*"] = None
    return Block(lines)


class _Drawing:
    def __init__(self, series: Series, view: View) -> None:
        self.series, self.view = series, view
        numbers = map(number_of, series.values)
        points = [
            point
            for point in zip(series.times, numbers, series.values, strict=True)
            if point[1] is not None
        ]
        if points and points[0][0] > points[-1][0]:
            points.reverse()
        self.times = [time for time, _, _ in points]
        self.values = [number or 0.0 for _, number, _ in points]
        self.written = [str(written) for _, _, written in points]
        self.shape = shape_of(self.values, self._when)

    def title(self) -> str:
        labels = dict(self.series.labels)
        name = " ".join(
            safe(str(each)) for each in (labels.pop("__name__", ""), self.series.measure) if each
        )
        about = cell("", labels, self.view) if labels else ""
        return " ".join(filter(None, (name, about))) or "Series"

    def points(self, most: int) -> str:
        count = len(self.values)
        chosen = samples(self.values, self.shape.landmarks, count if count <= MOST_POINTS else most)
        texts, day = [], ""
        for index in chosen:
            time = self._when(index)
            value = self.written[index]
            value = (
                rounded(self.values[index], 6)
                if "." in value and len(value) > 12
                else value.strip()
            )
            # The date is given when it changes.
            texts.append(f"{time[11:] if time[:10] == day else time} {value}")
            day = time[:10]
        share = f"{len(chosen)} of {count}" if len(chosen) < count else str(count)
        gaps = len(self.series.values) - count
        about = f"{share} points{self._spacing()}" + (f", {gaps} without a value" if gaps else "")
        return f"  {about}: {', '.join(texts)}"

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
