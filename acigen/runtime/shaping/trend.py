"""The shape of a series of numbers: flat, a trend, a step or a spike."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from math import sumprod
from typing import NamedTuple

MOST_POINTS = 12
_NOTICEABLE = 0.1  # of the usual level
_BEYOND_NOISE = 8  # median deviations
_GOOD_FIT = 0.6  # of the variance


class Shape(NamedTuple):
    sentence: str
    landmarks: tuple[int, ...] = ()  # the points that show it


def shape_of(values: Sequence[float], when: Callable[[int], str]) -> Shape:
    if not values:
        return Shape("No values.")
    low, high, usual = min(values), max(values), median(values)
    if low == high:
        return Shape(f"Flat at {rounded(low)}.")
    spread = f"around {rounded(usual)}, from {rounded(low)} to {rounded(high)}"
    if high - low <= _NOTICEABLE / 2 * abs(usual) and not _is_monotonic(values):
        return Shape(f"Flat {spread}.")
    found = _spike(values, usual, when) or _step_or_trend(values, when)
    steady = high - low <= 5 * _NOTICEABLE * abs(usual)
    return found or Shape(f"Flat {spread}." if steady else f"No trend: varies {spread}.")


def samples(values: Sequence[float], landmarks: Sequence[int], count: int) -> list[int]:
    """The ends, the extremes and the landmarks, then points in the widest gaps."""
    extremes = values.index(max(values)), values.index(min(values))
    chosen = sorted({0, len(values) - 1, *extremes, *landmarks})
    while len(chosen) < min(count, len(values)):
        before, after = max(zip(chosen, chosen[1:], strict=False), key=lambda gap: gap[1] - gap[0])
        chosen = sorted((*chosen, (before + after) // 2))
    return chosen


def median(values: Iterable[float]) -> float:
    """The upper one of two. The statistics module would take longer to import than a call takes."""
    ordered = sorted(values)
    return ordered[len(ordered) // 2]


def rounded(number: float, digits: int = 3) -> str:
    return f"{number:.0f}" if 10**digits <= abs(number) + 0.5 < 1e21 else f"{number:.{digits}g}"


def _is_monotonic(values: Sequence[float]) -> bool:
    return len(set(values)) > 4 and list(values) in (sorted(values), sorted(values, reverse=True))


def _change(before: float, after: float) -> str:
    digits = 9 if rounded(before) == rounded(after) else 3
    told = f"from {rounded(before, digits)} to {rounded(after, digits)}"
    if before <= 0 or after < 0:
        return told
    ratio = after / before
    return f"{told} ({rounded(ratio, 2)}x)" if ratio >= 2 else f"{told} ({ratio - 1:+.0%})"


def _spike(values: Sequence[float], usual: float, when: Callable[[int], str]) -> Shape | None:
    """A departure from the usual level that is over by the end."""
    distances = [abs(value - usual) for value in values]
    height = max(distances)
    if height < _BEYOND_NOISE * median(distances) or height < _NOTICEABLE * abs(usual):
        return None
    peak = first = last = distances.index(height)
    away = [distance > height / 3 for distance in distances]
    while first > 0 and away[first - 1]:
        first -= 1
    while last < len(values) - 1 and away[last + 1]:
        last += 1
    at_an_end = first == 0 or last == len(values) - 1
    if at_an_end and last - first >= 2:
        return None
    word = "Spike" if values[peak] > usual else "Dip"
    sentence = f"{word} at {when(peak)}, {_change(usual, values[peak])}"
    if first < last:
        day = when(peak)[:11]
        sentence += f", lasting {when(first).removeprefix(day)} to {when(last).removeprefix(day)}"
    if last == len(values) - 1:
        sentence += ", not over yet"
    others = sum(now and not before for before, now in zip([False, *away], away, strict=False)) - 1
    if others:
        sentence += f"; {others} smaller too"
    around = max(first - 1, 0), first, last, min(last + 1, len(values) - 1)
    return Shape(sentence + ".", around)


def _step_or_trend(values: Sequence[float], when: Callable[[int], str]) -> Shape | None:
    """Whichever explains more of the variance, if either explains most of it."""
    count, mean = len(values), sum(values) / len(values)
    centred = [value - mean for value in values]
    variance = sumprod(centred, centred)
    sums = enumerate(accumulate(centred[:-1]), 1)
    gains = [total * total * count / (at * (count - at)) for at, total in sums]
    by_step = max(gains)
    split = gains.index(by_step) + 1
    spread = count * (count**2 - 1) / 12  # of the positions
    slope = sumprod(centred, range(count)) / spread
    by_line = slope**2 * spread
    if max(by_step, by_line) < _GOOD_FIT * variance:
        return None
    if by_step > by_line * 1.001:
        before, after = median(values[:split]), median(values[split:])
        word = "up" if after > before else "down"
        return Shape(f"Step {word} at {when(split)}, {_change(before, after)}.", (split - 1, split))
    word = "Rising" if slope > 0 else "Falling"
    return Shape(f"{word} trend, {_change(values[0], values[-1])}.")
