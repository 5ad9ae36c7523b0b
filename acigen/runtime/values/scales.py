"""Amounts with units, converted exactly. Durations and sizes are both written this way."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from .numbers import Number, as_decimal, read_number, show_number
from .refusal import Refused, quoted

_TERM = re.compile(r"(\d+(?:\.\d+)?|\.\d+) *([^\d\s.,+-]+)(?:,? *and +|, +| *)", re.ASCII)
_LONGEST = 100


@dataclass(frozen=True)
class Scale:
    """The units of one quantity."""

    noun: str
    examples: str
    units: Mapping[str, int]  # as the wire names them, to their size in the smallest
    spellings: Mapping[str, str]  # in lower case, to a unit
    unclear: Mapping[str, str]  # spellings that are refused, to why
    shown: Mapping[str, str]  # the units that we write, largest first, to how

    def parse(self, text: str) -> Fraction:
        """The amount in the smallest unit."""
        rest = text.strip()
        sign = -1 if rest.startswith("-") else 1
        position = int(rest.startswith(("-", "+")))
        amounts: dict[str, Fraction] = {}
        while len(rest) <= _LONGEST and (term := _TERM.match(rest, position)):
            unit = self._unit(term[2], text)
            if unit in amounts:
                break
            amounts[unit] = Fraction(term[1]) * self.units[unit]
            position = term.end()
            if position == len(rest):
                return sign * sum(amounts.values(), Fraction())
        raise self.refusal(text)

    def refusal(self, value: object) -> Refused:
        message = f"must be a {self.noun} with a unit, not {quoted(value)}."
        return Refused(message, f"Write it like {self.examples}.")

    def convert(self, amount: Fraction, unit: str, *, whole: bool) -> Number:
        """An amount of the smallest unit in the wire's, which must hold it exactly."""
        ratio = amount / self.units[unit]
        number = as_decimal(ratio)
        if number is not None and (isinstance(number, int) or not whole):
            return number
        below = ratio.numerator // ratio.denominator
        around = [self.show(each, unit) for each in (below, below + 1) if each]
        message = f"must be a multiple of {self.show(1, unit)}."
        raise Refused(message, f"Use {' or '.join(around)}.", around)

    def show(self, amount: float | Number, unit: str) -> str:
        """The amount in the largest unit that holds it whole."""
        number = read_number(amount)
        total = Fraction(number) * self.units[unit]
        for each, symbol in self.shown.items():
            if total and total % self.units[each] == 0:
                return f"{total // self.units[each]}{symbol}"
        return show_number(number) + self.shown.get(unit, unit)

    def _unit(self, word: str, text: str) -> str:
        if why := self.unclear.get(word) or self.unclear.get(word.lower()):
            raise Refused(f"is unclear: {why}.", f"Write it like {self.examples}.")
        if word.lower() not in self.spellings:
            raise self.refusal(text)
        return self.spellings[word.lower()]


def spellings(words: Mapping[str, str]) -> dict[str, str]:
    """Turn {unit: "its spellings"} into {spelling: unit}."""
    return {each: unit for unit, text in words.items() for each in (unit.lower(), *text.split())}
