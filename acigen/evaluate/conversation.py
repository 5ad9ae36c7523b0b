"""A conversation between a model and tools, in no vendor's format."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from acigen.runtime.gateway.dispatch import as_object
from acigen.runtime.record import Record
from acigen.runtime.result import Error, ToolError

type Entry = dict[str, Any]  # a tool's definition, in the model's protocol


class Call(Record, frozen=True):
    id: str
    name: str
    arguments: str  # as the model wrote them

    def parsed(self) -> dict[str, Any] | None:
        """None if the arguments are not a JSON object."""
        try:
            return as_object(self.arguments)
        except ToolError:
            return None


class Sent(Record, frozen=True):
    """A request that reached the backend."""

    operation: str
    values: dict[str, Any] = {}  # by wire name
    ok: bool = True


class Answer(Record, frozen=True):
    """What came of a call."""

    text: str
    error: Error | None = None
    preview: bool = False
    sent: tuple[Sent, ...] = ()


class Turn(Record, frozen=True):
    """One reply of the model, and the answers to its calls."""

    text: str = ""
    calls: tuple[Call, ...] = ()
    answers: tuple[Answer, ...] = ()
    garbled: bool = False  # it tried to call a tool, in a form that its server could not read
    input_tokens: int = 0
    output_tokens: int = 0


class Model(Protocol):
    protocol: str

    def reply(self, prompt: str, turns: Sequence[Turn], tools: Sequence[Entry]) -> Turn: ...


def converse(
    model: Model,
    prompt: str,
    tools: Sequence[Entry],
    answer: Callable[[Call], Answer],
    most_turns: int,
    ends: Callable[[Call], bool] = lambda call: False,
) -> list[Turn]:
    """Go on until the model calls nothing, or makes a call that `ends`, which is not run."""
    turns: list[Turn] = []
    while len(turns) < most_turns:
        turn = model.reply(prompt, turns, tools)
        if not turn.calls or any(map(ends, turn.calls)):
            return [*turns, turn]
        answers = tuple(map(answer, turn.calls))
        turns.append(replace(turn, answers=answers))
    return turns
