"""Closed lists of values, with labels for their codes."""

import json
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import Enum
from functools import cached_property
from typing import Any

from ..nearest import nearest, spelling
from .refusal import Refused, listed, quoted

_MEANT_MARK = re.compile(r"^[-.]|(?<=\d)[-._ ](?=\d)")


class Choices:
    """Finds the one value that a caller means."""

    def __init__(
        self,
        values: Sequence[Any],
        labels: Mapping[str, Any] | None = None,
        aliases: Mapping[str, Any] | None = None,
    ) -> None:
        self.values = values
        self.labels = labels or {}
        # A value outranks a label that is spelt like it.
        self._named = {**(aliases or {}), **self.labels, **{_text(each): each for each in values}}

    def read(self, value: Any) -> Any:
        if isinstance(value, Enum):
            value = value.value
        text = _text(value)
        if text in self._named:
            return self._named[text]
        for loosen, index in self._looser:
            fits = index.get(loosen(text), {})
            if len(fits) == 1:
                return next(iter(fits.values()))
        raise self._refusal(value, text)

    @cached_property
    def shown(self) -> list[Any]:
        """The values, each replaced by its label if all have one."""
        named = {_text(value): label for label, value in [*self.labels.items()][::-1]}
        if named and all(_text(each) in named for each in self.values):
            return [named[_text(each)] for each in self.values]
        return list(self.values)

    @cached_property
    def _looser(self) -> list[tuple[Any, dict[str, dict[str, Any]]]]:
        indexes = []
        for loosen in (_without_case, _without_separators):
            index: dict[str, dict[str, Any]] = {}
            for name, value in self._named.items():
                index.setdefault(loosen(name), {})[_text(value)] = value
            indexes.append((loosen, index))
        return indexes

    def _refusal(self, value: Any, text: str) -> Refused:
        meant = {name: name if name in self.labels else each for name, each in self._named.items()}
        close = list({_text(meant[name]): meant[name] for name in nearest(text, meant)}.values())
        few = len(self.values) <= 30
        hint = f"Use one of: {listed(self.shown)}." if few else f"It has {len(self.values)} values."
        candidates = close or self.shown[: 30 if few else 5]
        return Refused(f"cannot be {quoted(value)}.", hint, candidates)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float | Decimal):
        return str(value).removesuffix(".0")
    if isinstance(value, dict | list):
        return json.dumps(value, default=str, skipkeys=True)
    return quoted(value)


def _without_case(text: str) -> str:
    return text.strip().casefold()


def _without_separators(text: str) -> str:
    """A sign, or a mark between digits, is no slip: "-date" is not "date", nor "1.5" "15"."""
    return spelling(_MEANT_MARK.sub("\0", text.strip()))
