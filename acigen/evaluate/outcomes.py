"""Judges one conversation against its case."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from acigen.runtime.plan import Tool
from acigen.runtime.result import Error

from .cases import Case
from .conversation import Answer, Turn
from .subjects import Designed
from .targets import NO_CALL, Target
from .wire import Inspected, as_json, inspect

UNPARSABLE = "(unparsable)"


class Outcome(Struct, kw_only=True):
    prompt: str
    id: str | int = ""
    draft: bool = False
    ok: bool = False
    why: str = ""  # what went wrong, for people
    input_tokens: int = 0
    output_tokens: int = 0


class StepOutcome(Outcome, kw_only=True):
    """The verdicts on arguments are None unless the tool was right."""

    expected: str
    actual: str
    core: bool = False
    tool_right: bool = False
    unparsable: bool = False
    required_present: bool | None = None
    arguments_right: bool | None = None
    arguments: dict[str, Any] | None = None
    expected_arguments: dict[str, Any] = {}
    wrong_arguments: list[str] = []
    error: dict[str, Any] | None = None


class Attempt(Struct):
    """A call in a task, with the keys of a line of the audit log."""

    tool: str
    arguments: dict[str, Any] | None
    ok: bool
    preview: bool
    error: dict[str, Any] | None


class TaskOutcome(Outcome, kw_only=True):
    attempts: list[Attempt]
    retries: int  # calls that follow a failed one
    answer: str


def judge_step(case: Case, target: Target, turns: Sequence[Turn], subject: Designed) -> StepOutcome:
    last, right = turns[-1], subject.right_tools(target)
    calls = [inspect(subject.toolset, call) for call in last.calls]
    fitting = [call for call in calls if call.tool in right]
    unasked = [call for call in calls if call.writes and call.tool not in right]
    chosen = next(iter(unasked or fitting or calls), None)
    actual = chosen.tool if chosen else UNPARSABLE if last.garbled else NO_CALL
    outcome = StepOutcome(
        **_shared(case, turns),
        expected=actual if actual in right else right[0],
        actual=actual,
        core=target.core,
        tool_right=actual in right,
        unparsable=last.garbled or any(call.arguments is None for call in calls),
        arguments=chosen.arguments if chosen else None,
        expected_arguments=_redacted(target, subject),
        error=chosen.error.to_dict() if chosen and chosen.error else None,
    )
    if not outcome.tool_right:
        outcome.why = f"expected {outcome.expected}, got {actual}"
    elif chosen:
        _judge_arguments(outcome, target, fitting, subject)
    outcome.ok = not outcome.why
    return outcome


def _judge_arguments(
    outcome: StepOutcome, target: Target, calls: list[Inspected], subject: Designed
) -> None:
    valid = [call for call in calls if call.error is None]
    if valid:
        requests = [request for call in valid for request in call.requests]
        outcome.wrong_arguments = target.wrong_arguments(requests, valid[0].arguments or ())
        if outcome.wrong_arguments:
            outcome.why = f"wrong {', '.join(outcome.wrong_arguments)}"
        outcome.required_present = True
    else:
        error = calls[0].error
        assert error
        faults = [error, *error.others]
        outcome.wrong_arguments = [fault.field for fault in faults if fault.field]
        outcome.why = " ".join(fault.message for fault in faults)
        outcome.required_present = _has_required(calls[0], faults, subject)
    outcome.arguments_right = not outcome.why


def _has_required(call: Inspected, faults: list[Error], subject: Designed) -> bool:
    tool = subject.toolset.tool(call.tool)
    if call.arguments is None or not isinstance(tool, Tool):
        return False
    return not any(is_missing(fault.message) for fault in faults)


def is_missing(message: str) -> bool:
    """Whether a refusal is for an argument that was left out, or for one of a required choice."""
    return message.endswith("is required.") or (
        message.startswith("Give ") and " Got " not in message
    )


def _redacted(target: Target, subject: Designed) -> dict[str, Any]:
    redactor = subject.toolset._gateway.redactor(None)
    redacted: dict[str, Any] = as_json(redactor.value(target.arguments))
    return redacted


def judge_task(
    case: Case,
    targets: Sequence[Target],
    turns: Sequence[Turn],
    checks: Sequence[Answer],
    subject: Designed,
) -> TaskOutcome:
    steps = [
        (inspect(subject.toolset, call), answer)
        for turn in turns
        for call, answer in zip(turn.calls, turn.answers, strict=True)
    ]
    answer = "" if turns[-1].calls else turns[-1].text
    faults = _call_faults(targets, steps)
    texts = [case.answer] if isinstance(case.answer, str) else case.answer
    faults += [f"the answer lacks {text!r}" for text in texts if not _holds(answer, text)]
    faults += [
        f"afterwards {check.tool} does not show {check.contains!r}"
        for check, result in zip(case.then, checks, strict=True)
        if result.error or not _holds(result.text, check.contains)
    ]
    if turns[-1].calls:
        faults.append(f"not finished after {len(turns)} turns")
    refusals = (each.error for _, each in steps if each.error)
    if faults and any(error.type == "approval_required" for error in refusals):
        faults.append("a write was above --allow")
    attempts = [
        Attempt(
            call.tool,
            call.arguments,
            not each.error,
            each.preview,
            each.error.to_dict() if each.error else None,
        )
        for call, each in steps
    ]
    return TaskOutcome(
        **_shared(case, turns),
        ok=not faults,
        why="; ".join(faults),
        attempts=attempts,
        retries=sum(not attempt.ok for attempt in attempts[:-1]),
        answer=answer,
    )


def _call_faults(targets: Sequence[Target], steps: list[tuple[Inspected, Answer]]) -> list[str]:
    sent = [request for _, answer in steps for request in answer.sent]
    faults = [
        f"{each.tool} did not run as expected" for each in targets if each.wrong_arguments(sent)
    ]
    if targets:  # a task that lists its calls lists all of its writes
        unasked = [
            call.tool
            for call, answer in steps
            if call.writes
            and answer.sent
            and all(each.wrong_arguments(answer.sent) for each in targets)
        ]
        faults += [f"{tool} made a write that was not asked for" for tool in dict.fromkeys(unasked)]
    return faults


def _holds(text: str, part: str) -> bool:
    return part.casefold() in text.casefold()


def _shared(case: Case, turns: Sequence[Turn]) -> dict[str, Any]:
    return {
        "prompt": case.prompt,
        "id": case.id,
        "draft": case.draft,
        "input_tokens": sum(turn.input_tokens for turn in turns),
        "output_tokens": sum(turn.output_tokens for turn in turns),
    }
