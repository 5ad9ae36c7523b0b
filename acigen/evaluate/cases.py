"""Reads a file of cases."""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from acigen.runtime.record import Record
from acigen.spec.documents import parse_document, read_text
from acigen.spec.ir import InputError, Source
from acigen.spec.json_text import json_values
from acigen.spec.raw import suggest, unusable


class Expected(Record, frozen=True, kw_only=True):
    """A call, named by its tool or by its operation. `tool: null` is no call at all."""

    tool: str | None | UnsetType = UNSET
    operation: str = ""
    arguments: dict[str, Any] | None = None


class Check(Record, frozen=True):
    """A read that shows whether a task was done."""

    tool: str
    contains: str
    arguments: dict[str, Any] = {}


class Case(Expected, frozen=True, kw_only=True):
    """A single step, or with `calls`, `answer` or `then`, a whole task."""

    prompt: str
    id: str | int = ""
    note: str = ""
    draft: bool = False
    calls: tuple[Expected, ...] = ()
    answer: str | tuple[str, ...] = ()
    then: tuple[Check, ...] = ()

    @property
    def is_task(self) -> bool:
        return bool(self.calls or self.answer or self.then)


@dataclass(frozen=True, slots=True)
class Place:
    source: Source
    line: int | None = None

    def fault(self, message: str, hint: str = "") -> InputError:
        return unusable("bad-case", self.source, message, hint, self.line)


def read_cases(file: str) -> list[tuple[Case, Place]]:
    """A YAML or JSON list, which may be under `cases`, or JSON Lines. Raises InputError."""
    cases = [(_case(raw, place), place) for raw, place in _entries(file)]
    if not cases:
        hint = "`acigen eval DIR NEW_FILE --draft` writes some to start from"
        raise Place(Source(file)).fault("the file holds no cases", hint)
    return cases


def _entries(file: str) -> list[tuple[Any, Place]]:
    text, source = read_text(file), Source(file)
    if text.lstrip().startswith("{") and not file.lower().endswith((".yaml", ".yml")):
        values = list(json_values(text, file))
        if len(values) > 1:
            return [(value, Place(source, line)) for value, line in values]
    document = parse_document(text, file).value
    if isinstance(document, dict) and "cases" in document:
        document, source = document["cases"], source.child("cases")
    if isinstance(document, list):
        return [(value, Place(source.child(index))) for index, value in enumerate(document)]
    return [] if document is None else [(document, Place(source))]


def _case(raw: Any, place: Place) -> Case:
    keys = Case.__struct_fields__
    if not isinstance(raw, dict):
        raise place.fault("a case is a mapping with `prompt`, and `tool` or `operation`")
    for key in sorted(raw.keys() - set(keys)):
        message = f"unknown key {key!r}.{suggest(key, keys)}"
        raise place.fault(message, f"the keys of a case are {', '.join(sorted(keys))}")
    try:
        case = msgspec.convert(raw, Case)
    except msgspec.ValidationError as error:
        raise place.fault(str(error).replace("$.", "")) from None
    if not case.prompt.strip():
        raise place.fault("the prompt is empty")
    if case.is_task and (case.tool is not UNSET or case.operation or case.arguments):
        raise place.fault("a task lists its tools under `calls`")
    if not all(each.tool or each.operation for each in case.calls):
        raise place.fault("each of `calls` needs `tool` or `operation`")
    if not case.is_task and case.tool is UNSET and not case.operation:
        raise place.fault("the case expects nothing", "add `tool` or `operation`")
    return case
