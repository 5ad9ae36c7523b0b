"""Proportions, with their uncertainty."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

_Z = 1.959964  # for 95% confidence


@dataclass(frozen=True, slots=True)
class Rate:
    count: int
    total: int

    @classmethod
    def of(cls, verdicts: Iterable[bool | None]) -> Rate:
        """None stands for a case that does not count either way."""
        counted = [each for each in verdicts if each is not None]
        return cls(sum(counted), len(counted))

    @property
    def value(self) -> float | None:
        return self.count / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds for few cases and for rates near 0 or 1."""
        if not self.total:
            return 0.0, 1.0
        count, total = self.count, self.total
        centre = (count + _Z**2 / 2) / (total + _Z**2)
        half = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
        return round(max(centre - half, 0.0), 4), round(min(centre + half, 1.0), 4)

    def __str__(self) -> str:
        if not self.total:
            return "no cases"
        low, high = self.interval
        return f"{self.count}/{self.total} = {self.value:.1%} ({low:.0%} to {high:.0%})"
