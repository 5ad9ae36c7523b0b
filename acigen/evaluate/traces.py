"""Reads what went wrong, and what worked next, from audit logs and the results of `eval`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from acigen.spec.documents import read_text
from acigen.spec.ir import Source
from acigen.spec.json_text import json_values
from acigen.spec.raw import Raw, as_list, as_mapping, as_text, as_texts, unusable

WRONG_TOOL, WRONG_VALUE = "wrong_tool", "wrong_value"  # faults that only `eval` can see

_MISUSE = ("invalid_params", "unknown_tool", "not_found")
_LOOKAHEAD = 3  # a call later than this is no longer an answer to the failure


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    """One call. It is equal only to itself, so a call with several faults can count once."""

    tool: str
    arguments: Raw  # with `options` spread out


@dataclass(frozen=True, slots=True)
class Misuse:
    use: Use
    type: str
    field: str = ""  # the argument, without `options.` or a place inside it
    message: str = ""
    fix: Use | None = None  # the call that worked, or that the case expected


@dataclass(slots=True)
class Evidence:
    calls: Counter[str] = field(default_factory=Counter)
    misuses: list[Misuse] = field(default_factory=list)
    # Two calls that worked, one after the other, the second with arguments of the first.
    repeats: Counter[tuple[str, str]] = field(default_factory=Counter)


def read_evidence(files: Sequence[str]) -> Evidence:
    """Raises InputError."""
    evidence = Evidence()
    for file in dict.fromkeys(files):
        sessions: dict[str, list[Raw]] = {}
        for value, line in json_values(read_text(file), file):
            for record in map(as_mapping, as_list(value)):
                if "tool_accuracy" in record:
                    _add_results(record, evidence)
                elif "tool" in record and record.keys() & {"ok", "error"}:
                    key = f"{as_text(record.get('caller'))} {as_text(record.get('session'))}"
                    sessions.setdefault(key, []).append(record)
                else:
                    message = "this is neither an audit log nor the result of `acigen eval --json`"
                    hint = "`--audit-log FILE` records one; HAR files go to `generate --traces`"
                    raise unusable("not-a-trace", Source(file), message, hint, line)
        for records in sessions.values():
            _add_session(records, evidence)
    return evidence


def _add_results(results: Raw, evidence: Evidence) -> None:
    for case in map(as_mapping, as_list(results.get("cases"))):
        use = _use(case.get("actual"), case.get("arguments"))
        fix = _use(case.get("expected"), case.get("expected_arguments"))
        evidence.calls[fix.tool] += 1
        if not case.get("tool_right"):
            evidence.misuses.append(Misuse(use, WRONG_TOOL, fix=fix))
        elif case.get("error"):
            evidence.misuses += _refusals(use, case["error"], fix)
        else:
            wrong = as_texts(case.get("wrong_arguments"))
            evidence.misuses += (Misuse(use, WRONG_VALUE, name, fix=fix) for name in wrong)
    for task in map(as_mapping, as_list(results.get("tasks"))):
        _add_session(list(map(as_mapping, as_list(task.get("attempts")))), evidence)


def _add_session(records: list[Raw], evidence: Evidence) -> None:
    uses = [_use(record.get("tool"), record.get("arguments")) for record in records]
    worked = [record.get("ok") is not False and not record.get("error") for record in records]
    for index, (use, record) in enumerate(zip(uses, records, strict=True)):
        evidence.calls[use.tool] += 1
        if not worked[index]:
            window = range(index + 1, min(index + 1 + _LOOKAHEAD, len(uses)))
            fix = _fix(use, [uses[each] for each in window if worked[each]])
            evidence.misuses += _refusals(use, record.get("error"), fix)
        elif index and worked[index - 1] and _repeats(uses[index - 1], use):
            evidence.repeats[uses[index - 1].tool, use.tool] += 1


def _fix(failed: Use, later: list[Use]) -> Use | None:
    """The same tool again, or else another that was given the same thing."""
    given = [value for value in failed.arguments.values() if _is_telling(value)]
    again = (use for use in later if use.tool == failed.tool)
    instead = (use for use in later[:1] if any(each in given for each in use.arguments.values()))
    return next(again, None) or next(instead, None)


def _is_telling(value: Any) -> bool:
    return isinstance(value, str | int) and not isinstance(value, bool) and value != ""


def _repeats(first: Use, then: Use) -> bool:
    same = all(first.arguments.get(name) == value for name, value in then.arguments.items())
    return first.tool != then.tool and bool(then.arguments) and same


def _refusals(use: Use, error: Any, fix: Use | None) -> Iterator[Misuse]:
    """Faults of the backend, the network or the policy are not the model's, and are left out."""
    error = as_mapping(error)
    for fault in (error, *map(as_mapping, as_list(error.get("others")))):
        if fault.get("type") in _MISUSE:
            place = as_text(fault.get("field")).removeprefix("options.")
            name = place.replace("[", ".").partition(".")[0]
            yield Misuse(use, fault["type"], name, as_text(fault.get("message")), fix)


def _use(tool: Any, arguments: Any) -> Use:
    written = dict(as_mapping(arguments))
    options = as_mapping(written.pop("options", None))
    return Use(as_text(tool), written | options)
