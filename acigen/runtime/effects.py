"""What the executor asks a driver to do. The executor itself does no I/O."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(slots=True)
class Send:
    """Send one request. The answer is a Reply; NoReply is thrown in if none came."""

    service: str
    method: str
    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    content: bytes | None = field(repr=False)
    deadline: float  # on the clock of time.monotonic


@dataclass(slots=True)
class Reply:
    status: int
    headers: dict[str, str] = field(repr=False)  # names in lower case
    content: bytes = field(repr=False)


class NoReply(Exception):
    """No whole reply came. `sent` is false only if the request cannot have arrived."""

    def __init__(
        self, kind: Literal["timeout", "broken", "setup", "too_large"], why: str, sent: bool
    ):
        super().__init__(why)
        self.kind = kind
        self.sent = sent


@dataclass(slots=True)
class Wait:
    """Wait until another call completes `future`, or until the deadline."""

    future: Future[None]
    deadline: float


@dataclass(slots=True)
class Sleep:
    seconds: float


@dataclass(slots=True)
class Together:
    """Run these at once. The answer lists what each returned."""

    flows: Sequence[Flow[Any]]


@dataclass(slots=True)
class Invoke:
    """Call a store or a user's callback, which may block or be async. The answer is its value."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...] = ()


type Effect = Send | Wait | Sleep | Together | Invoke
type Flow[T] = Generator[Effect, Any, T]
