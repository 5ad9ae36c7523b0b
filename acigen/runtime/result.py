"""What a call gives back."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from .record import Record

T = TypeVar("T")

ErrorType = Literal[
    "invalid_params",
    "unknown_tool",
    "unauthenticated",
    "permission_denied",
    "approval_required",
    "not_found",
    "conflict",
    "rejected",
    "rate_limit",
    "timeout",
    "outcome_unknown",
    "unavailable",
    "backend_error",
]


class Error(Record, frozen=True):
    type: ErrorType
    message: str
    field: str = ""
    hint: str = ""
    candidates: tuple[Any, ...] = ()
    retryable: bool = False
    service: str = ""
    status: int | None = None
    code: str = ""  # the backend's own
    trace_id: str = ""
    retry_after: float | None = None
    others: "tuple[Error, ...]" = ()  # further faults of the same call


class ToolError(Exception):
    """A call failed. Typed wrappers raise it; `call` returns its `error` in a result."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.message)
        self.error = error


@dataclass(frozen=True, slots=True)
class Page:
    """Where a list stands. Pass `cursor` to the same tool to go on."""

    cursor: str | None = None
    total: int | None = None
    extra: dict[str, Any] = field(default_factory=dict, repr=False)  # the reply's other fields

    @property
    def more(self) -> bool:
        return self.cursor is not None


@dataclass(frozen=True, slots=True)
class Binary:
    """A reply or upload that is not text."""

    content: bytes = field(repr=False)
    media_type: str = "application/octet-stream"
    filename: str = ""


class Result(Generic[T]):
    """`text` is what a model reads; `data` is the whole, unredacted value."""

    ok: bool
    preview: bool
    text: str
    data: T
    error: Error | None
    page: Page | None
