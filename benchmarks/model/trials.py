"""Puts the cases to the model, with one side's tools."""

from dataclasses import dataclass

from msgspec.structs import replace

from acigen.evaluate.conversation import Turn, converse
from acigen.evaluate.journal import digest
from acigen.evaluate.models import ModelSettings, open_model
from benchmarks.model.backends import NOW
from benchmarks.model.judge import step_fault, task_fault

# The time is given in each form that the specs use, as FastMCP's side has no other clock.
SYSTEM = (
    "You are an assistant that does what the user asks by calling the tools. It is now"
    f" {NOW:%A, %Y-%m-%dT%H:%M:%SZ} (Unix time {NOW.timestamp():.0f} s,"
    f" {NOW.timestamp() * 1000:.0f} ms). The user is in UTC."
)
MAX_TOKENS = 160
STEP_TURNS, TASK_TURNS = 3, 5
LONGEST_RESULT = 6000  # characters; a small model's context holds little more


@dataclass
class Trial:
    case: dict
    turns: list[Turn]
    fault: str  # "" if the model was right


class Trials:
    def __init__(self, name, url, journal):
        self._settings = ModelSettings(name, "openai", url, SYSTEM, MAX_TOKENS, 0.0, seed=1)
        self._model = open_model(self._settings, timeout=3600)
        self._journal = journal

    def step(self, side, backend, case):
        """The first reply that does more than prepare. Its calls are run anew each time."""

        def ends(call):
            return not side.prepares(call)

        def ask():
            return converse(self._model, case["ask"], side.tools, side.answer, STEP_TURNS, ends)

        *before, last = self._journal.once(self._key(side, case), ask)
        backend.reset()
        answers = tuple(side.answer(call, confirm=True) for call in last.calls)
        sent = [request for answer in answers for request in answer.sent]
        return Trial(case, [*before, replace(last, answers=answers)], step_fault(case, sent))

    def task(self, side, backend, case):
        """The whole loop. The model has to go on from a preview by itself."""

        def answer(call):
            given = side.answer(call)
            return replace(given, text=given.text[:LONGEST_RESULT])

        def ask():
            backend.reset()
            return converse(self._model, case["ask"], side.tools, answer, TASK_TURNS)

        turns = self._journal.once(self._key(side, case), ask)
        sent = [request for turn in turns for each in turn.answers for request in each.sent]
        return Trial(case, turns, task_fault(case, sent, turns[-1].text))

    def _key(self, side, case):
        return digest(replace(self._settings, url=""), side.tools, case["ask"])
