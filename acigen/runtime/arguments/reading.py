"""What is learnt while the arguments of one call are read."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from ..result import Error
from ..values.refusal import Refused

ENOUGH_FAULTS = 200

_LAST_INDEX = re.compile(r"\[\d+\]$")


class Reading:
    __slots__ = ("program", "exact", "depth", "now", "faults", "notes", "written", "moved", "tried")

    def __init__(self, program: bool, exact: bool = False) -> None:
        self.program = program
        self.exact = exact  # no leniency, to find the variant of a union that fits as it is
        self.depth = 0
        self.now: datetime | None = None  # one reading of the clock serves the whole call
        self.faults: list[Error] = []
        self.notes: list[str] = []
        self.written: list[Any] = []  # converted values, as a caller would write them again
        self.moved = False  # a time was counted from the clock
        self.tried: dict[tuple[int, str, bool], Any] = {}  # what unions have found

    def read(self, reader: Reader, value: Any, place: str) -> Any:
        """The value for the wire. If it is refused, the fault is kept and reading goes on."""
        try:
            return reader(value, place, self)
        except Refused as refusal:
            self.refuse(place, refusal)
            return None

    def refuse(self, place: str, refusal: Refused) -> None:
        message = f"{place} {refusal.message}"
        field = _LAST_INDEX.sub("", place)
        self.faults.append(
            Error("invalid_params", message, field, refusal.hint, refusal.candidates)
        )

    @property
    def hopeless(self) -> bool:
        """Whether there are so many faults that looking for more only costs time."""
        return len(self.faults) >= ENOUGH_FAULTS

    def trial(self, exact: bool) -> Reading:
        """A reading whose findings count only if it is adopted."""
        trial = Reading(self.program, exact)
        trial.depth, trial.now, trial.tried = self.depth, self.now, self.tried
        return trial

    def adopt(self, trial: Reading) -> None:
        self.faults += trial.faults
        self.notes += trial.notes
        self.written += trial.written
        self.moved |= trial.moved
        self.now = self.now or trial.now


# Takes a value and its place in the call, and gives the value for the wire or raises Refused.
type Reader = Callable[[Any, str, Reading], Any]
