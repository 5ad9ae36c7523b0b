"""What a call gives back."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from msgspec.structs import asdict

from .media import BYTES
from .record import Record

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
    others: tuple[Error, ...] = ()  # further faults of the same call

    def to_dict(self) -> dict[str, Any]:
        always = "type", "field", "message", "hint", "candidates", "retryable"
        fields = asdict(self) | {
            "candidates": list(self.candidates),
            "others": [other.to_dict() for other in self.others],
        }
        return {name: fields[name] for name in always} | {
            name: value for name, value in fields.items() if value not in (None, "", [])
        }


class ToolError(Exception):
    """A call failed. Typed wrappers raise it; `call` returns its `error` in a result."""

    def __init__(self, error: Error) -> None:
        super().__init__(error)
        self.error = error

    def __str__(self) -> str:
        from .shaping import error_text

        return error_text(self.error)


@dataclass(frozen=True, slots=True)
class Page:
    """Where a list stands. Pass `cursor` to the same tool to go on."""

    cursor: str | None = None
    total: int | None = None
    extra: dict[str, Any] = field(default_factory=dict, repr=False)  # the reply's other fields
    obstacle: str = ""  # why the rest of the list, if there is any, cannot be reached

    @property
    def more(self) -> bool:
        return self.cursor is not None

    @property
    def cut_short(self) -> bool:
        return bool(self.obstacle)

    def to_dict(self) -> dict[str, Any]:
        always = {"more": self.more, "cursor": self.cursor, "total": self.total}
        return always | ({"cut_short": True} if self.cut_short else {})


@dataclass(frozen=True, slots=True)
class Binary:
    """A reply or upload that is not text."""

    content: bytes = field(repr=False)
    media_type: str = BYTES
    filename: str = ""


@dataclass(frozen=True, slots=True)
class Pager:
    """Repeats a call with another cursor."""

    fetch: Callable[[str], Result[Any]]
    afetch: Callable[[str], Awaitable[Result[Any]]]


class Result[T]:
    """`text` is what a model reads; `data` is the whole, unredacted value."""

    trace_id: str = ""
    replayed: bool = False  # an idempotency key gave back an earlier result, and nothing was sent
    fallback: str = ""  # the tool that answered instead, because the backend was down
    pager: Pager | None = None

    def __init__(
        self,
        text: str | Callable[[], str],
        data: Any = None,
        *,
        error: Error | None = None,
        page: Page | None = None,
        preview: bool = False,
        images: Sequence[Binary] = (),
        redact: Callable[[Any], Any] | None = None,
    ) -> None:
        self.data: T = data
        self.error = error
        self.page = page
        self.preview = preview
        self.images = list(images)
        self.beside: dict[str, Any] = {}  # what the reply held beside the data; unredacted
        self.facet_pages: dict[str, Page] = {}  # where each facet that is a list stands
        self.failed: dict[str, Error] = {}  # the facets that failed while the rest succeeded
        self._text = text
        self._redact = redact

    @property
    def ok(self) -> bool:
        return self.error is None

    @cached_property
    def text(self) -> str:
        return self._text if isinstance(self._text, str) else self._text()

    def to_dict(self) -> dict[str, Any]:
        """The result as redacted JSON."""
        if self.error:
            return {"ok": False, "text": self.text, "error": self.error.to_dict()}
        page, redact = self.page, self._redact or (lambda value: value)
        data = redact(self.data)
        rest = {
            "page": page and page.to_dict(),
            "beside": self.beside and redact(self.beside),
            "failed": {part: error.to_dict() for part, error in self.failed.items()},
            "replayed": self.replayed,
            "fallback": self.fallback,
        }
        always = {"ok": True, "preview": self.preview, "text": self.text, "data": data}
        return always | {name: value for name, value in rest.items() if value}

    def pages(self) -> Iterator[Result[T]]:
        """This page and each later one, list by list.

        Raises ToolError if one cannot be fetched, or at the end if a list was cut short.
        """
        yield self.or_raise()
        obstacles = self._obstacles()
        for cursor in self._cursors():
            while cursor is not None and self.pager:
                result = self.pager.fetch(cursor).or_raise()
                yield result
                obstacles += result._obstacles()
                cursor = result.page.cursor if result.page else None
        if obstacles:
            raise ToolError(obstacles[0])

    async def apages(self) -> AsyncIterator[Result[T]]:
        yield self.or_raise()
        obstacles = self._obstacles()
        for cursor in self._cursors():
            while cursor is not None and self.pager:
                result = (await self.pager.afetch(cursor)).or_raise()
                yield result
                obstacles += result._obstacles()
                cursor = result.page.cursor if result.page else None
        if obstacles:
            raise ToolError(obstacles[0])

    def _obstacles(self) -> list[Error]:
        """An error for each list that ends here and may not be complete."""
        lists = {f"The list of {name}": page for name, page in self.facet_pages.items()}
        hint = "Narrow the filters, or declare the tool's `paging` in acigen.yaml."
        return [
            Error("backend_error", f"{name} is cut short: {page.obstacle}.", hint=hint)
            for name, page in (lists | {"The list": self.page}).items()
            if page and page.cut_short
        ]

    def _cursors(self) -> list[str | None]:
        """Where the main list goes on, and then each facet."""
        pages = (self.page, *self.facet_pages.values())
        return list(dict.fromkeys(page.cursor for page in pages if page))

    def items[Item](self: Result[list[Item]]) -> Iterator[Item]:
        """The items of this page and of each later one. Raises ToolError as `pages` does."""
        for page in self.pages():
            yield from _listed(page)

    async def aitems[Item](self: Result[list[Item]]) -> AsyncIterator[Item]:
        async for page in self.apages():
            for item in _listed(page):
                yield item

    def or_raise(self) -> Result[T]:
        """This result if it is a success. Otherwise, raises its error as a ToolError."""
        if self.error:
            raise ToolError(self.error)
        return self

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 200 else self.text[:200] + "..."
        return f"Result(ok={self.ok}, preview={self.preview}, text={text!r})"


def _listed[Item](result: Result[list[Item]]) -> list[Item]:
    if not isinstance(result.data, list):
        raise TypeError("This result is not a list. Read `.data`, or go on with `.pages()`.")
    return result.data
