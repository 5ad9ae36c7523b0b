"""Puts cases to a model."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from acigen.runtime import Toolset

from .cases import Case, Place
from .conversation import Answer, Call, Model, Turn, converse
from .journal import Journal, digest
from .outcomes import StepOutcome, TaskOutcome, judge_step, judge_task
from .scores import Scores
from .subjects import Designed
from .targets import Target, target_of

_STEP_TURNS = 4  # room to search twice and look at the clock


@dataclass(frozen=True, slots=True)
class Exam:
    """Cases that are known to fit a plan."""

    toolset: Toolset  # the designed tools, in whose terms the cases are written
    steps: list[tuple[Case, Target]]
    tasks: list[tuple[Case, list[Target]]]

    @classmethod
    def of(cls, cases: Sequence[tuple[Case, Place]], toolset: Toolset) -> Exam:
        """Raises InputError, before any model is asked."""
        steps, tasks = [], []
        for case, place in cases:
            for check in case.then:
                tool = toolset.tool(check.tool)
                if tool is None or tool.writes:
                    raise place.fault(f"`then` takes read tools, and {check.tool!r} is none")
            if case.is_task:
                tasks.append((case, [target_of(each, place, toolset) for each in case.calls]))
            else:
                steps.append((case, target_of(case, place, toolset)))
        return cls(toolset, steps, tasks)


@dataclass(slots=True)
class Sitting:
    """One model with one rendering of the tools."""

    exam: Exam
    subject: Designed
    model: Model
    settings: object  # of the model; a conversation is reused only under the same
    journal: Journal
    most_turns: int

    def run(self, jobs: int, advance: Callable[[], None]) -> Scores:
        """Raises ModelError. What was finished by then is in the journal."""
        tools = self.subject.tools(self.model.protocol)
        scope = digest(self.settings, tools)
        seen: dict[str, int] = {}

        def key(case: Case) -> str:
            """A case that is written twice is asked twice."""
            text = digest(scope, case.prompt, case.is_task, case.then)
            seen[text] = seen.get(text, 0) + 1
            return f"{text}-{seen[text]}"

        def step(key: str, case: Case, target: Target) -> StepOutcome:
            def ends(call: Call) -> bool:
                return call.name == target.tool or not self.subject.prepares(call)

            turns = self.journal.once(
                key,
                lambda: converse(
                    self.model, case.prompt, tools, self.subject.answer, _STEP_TURNS, ends
                ),
            )
            advance()
            return judge_step(case, target, turns, self.subject)

        def task(key: str, case: Case, targets: list[Target]) -> TaskOutcome:
            def run() -> list[Turn]:
                turns = converse(
                    self.model, case.prompt, tools, self.subject.answer, self.most_turns
                )
                return [*turns, Turn(answers=self._checks(case))]

            *turns, checks = self.journal.once(key, run)
            advance()
            return judge_task(case, targets, turns, checks.answers, self.subject)

        keyed = [(key(case), case, target) for case, target in self.exam.steps]
        if jobs == 1:  # on this thread, so that Ctrl-C need not wait for a slow model
            steps = [step(*each) for each in keyed]
        else:
            with ThreadPoolExecutor(jobs) as pool:
                steps = list(pool.map(lambda each: step(*each), keyed))
        # Tasks share one backend, so they run in order.
        return Scores(steps, [task(key(case), case, targets) for case, targets in self.exam.tasks])

    def _checks(self, case: Case) -> tuple[Answer, ...]:
        calls = (Call("", check.tool, json.dumps(check.arguments)) for check in case.then)
        return tuple(map(Designed(self.exam.toolset).answer, calls))
