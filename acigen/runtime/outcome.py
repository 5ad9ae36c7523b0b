"""What the steps of a call brought back, before it is shaped for a reader."""

from dataclasses import dataclass, field
from typing import Any

from .plan import Step
from .result import Error, Page


@dataclass(slots=True)
class Part:
    """The answer to one step."""

    step: Step
    data: Any = None  # JSON, text, Binary or None; for a list, the items of this page
    page: Page | None = None
    error: Error | None = None
    status: int | None = None
    notes: list[str] = field(default_factory=list)  # what the reader must see first
    whole: Any = None  # the decoded reply, with its envelope
    beside: dict[str, Any] = field(default_factory=dict)  # the envelope's other fields
    verdict: dict[str, Any] = field(default_factory=dict)  # a code that may or may not mean success
    padded: dict[float, str] = field(default_factory=dict)  # such as 19.9, if it was written 19.90
