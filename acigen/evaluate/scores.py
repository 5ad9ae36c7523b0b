"""The rates of a run, and whether they are good enough."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import msgspec

from .outcomes import Outcome, StepOutcome, TaskOutcome
from .rates import Rate


@dataclass(frozen=True, slots=True)
class Measure:
    key: str
    title: str
    threshold: float | None = None  # the default
    is_most: bool = False  # the threshold is a ceiling

    def fails(self, rate: Rate, threshold: float | None) -> bool:
        if rate.value is None or threshold is None:
            return False
        return rate.value > threshold if self.is_most else rate.value < threshold


MEASURES = (
    Measure("tool_accuracy", "Right tool", 0.95),
    Measure("core_tool_accuracy", "Right tool, core only", 0.98),
    Measure("required_present", "Required arguments present"),
    Measure("argument_accuracy", "Arguments right", 0.95),
    Measure("unparsable_rate", "Unparsable calls", 0.02, is_most=True),
    Measure("call_accuracy", "Whole call right"),
    Measure("task_success", "Tasks done", 0.95),
)


@dataclass(frozen=True, slots=True)
class Scores:
    steps: list[StepOutcome]
    tasks: list[TaskOutcome]

    @property
    def outcomes(self) -> list[Outcome]:
        return [*self.steps, *self.tasks]

    def rates(self) -> dict[str, Rate]:
        steps = self.steps
        return {
            "tool_accuracy": Rate.of(each.tool_right for each in steps),
            "core_tool_accuracy": Rate.of(each.tool_right for each in steps if each.core),
            "required_present": Rate.of(each.required_present for each in steps),
            "argument_accuracy": Rate.of(each.arguments_right for each in steps),
            "unparsable_rate": Rate.of(each.unparsable for each in steps),
            "call_accuracy": Rate.of(each.ok for each in steps),
            "task_success": Rate.of(each.ok for each in self.tasks),
        }

    def matrix(self) -> Counter[tuple[str, str]]:
        """How often each expected tool met each actual one."""
        return Counter((each.expected, each.actual) for each in self.steps)

    def confusions(self) -> list[tuple[str, str, int]]:
        """The worst first."""
        wrong = [(*pair, count) for pair, count in self.matrix().items() if pair[0] != pair[1]]
        return sorted(wrong, key=lambda each: (-each[2], each))

    def counts(self) -> dict[str, int]:
        return {
            "input_tokens": sum(each.input_tokens for each in self.outcomes),
            "output_tokens": sum(each.output_tokens for each in self.outcomes),
            "task_calls": sum(len(each.attempts) for each in self.tasks),
            "task_retries": sum(each.retries for each in self.tasks),
            "drafts": sum(each.draft for each in self.outcomes),
        }

    def to_dict(self) -> dict[str, Any]:
        rates = self.rates()
        keys = "expected", "actual", "count"
        return {
            **{key: rate.value for key, rate in rates.items()},
            "confusions": [dict(zip(keys, each, strict=True)) for each in self.confusions()],
            "intervals": {
                key: {
                    "count": rate.count,
                    "total": rate.total,
                    "low": rate.interval[0],
                    "high": rate.interval[1],
                }
                for key, rate in rates.items()
            },
            **self.counts(),
            "cases": msgspec.to_builtins(self.steps),
            "tasks": msgspec.to_builtins(self.tasks),
        }
