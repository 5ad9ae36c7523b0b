"""Checks the arguments of a call, and turns them into the wire's values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NoReturn

from msgspec.structs import replace

from ..plan import Argument, Plan, Tool
from ..result import Binary, Error, ToolError
from ..settings import ServiceSettings, Settings
from ..values.numbers import show_number
from ..values.refusal import Refused, quoted
from . import scalars
from .controls import FIELDS, MOST_ITEMS, controls_of
from .lookups import move_misplaced_key
from .meanings import Surroundings
from .names import Names
from .nulls import is_update
from .places import guard_header, guard_url
from .readers import Readers, from_json
from .reading import Reader, Reading
from .rules import QUANTITIES, TIMES
from .shown import HELP, describe_groups, details, explain_options

_MOST_FAULTS = 20
_CONVERTED = (*QUANTITIES, *TIMES, "path")


@dataclass(slots=True)
class Checked:
    """A valid call."""

    values: dict[str, Any] = field(default_factory=dict)  # by argument name, as the wire wants them
    given: dict[str, Any] = field(default_factory=dict)  # as a caller would write them again; JSON
    include: tuple[str, ...] = ()
    limit: int | None = None
    cursor: str | None = None
    fields: tuple[str, ...] = ()
    dry_run: bool | None = None
    idempotency_key: str | None = None
    notes: list[str] = field(default_factory=list)
    # What times such as "-30m" came to. `given` keeps them as written, so it does not move.
    resolved: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Slot:
    """How one argument is read."""

    place: str
    reader: Reader
    sends_null: bool
    converted: bool


class Checker:
    """Built once for a tool. Each argument's reader is made when it is first given."""

    def __init__(self, tool: Tool, plan: Plan, settings: Settings) -> None:
        self._tool, self._plan, self._settings = tool, plan, settings
        self._own = {argument.name: argument for argument in tool.arguments}
        # Any result can be narrowed, though only some tools spend tokens to say so.
        controls = {each.name: each for each in (*controls_of(tool), FIELDS)}
        self._names = Names(tool, (controls | self._own).values())
        self._required = [argument for argument in tool.arguments if argument.required]
        self._is_update = tool.writes and is_update(tool)
        self._slots: dict[str, _Slot] = {}

    def check(self, arguments: Mapping[str, Any], *, program: bool) -> Checked:
        """Raises a ToolError that holds every fault of the call."""
        reading = Reading(program)
        checked = Checked(notes=reading.notes)
        given = self._names.gather(arguments, reading)
        if not program and len(self._tool.steps) > 1 and not self._tool.writes:
            move_misplaced_key(self._tool, given, reading.notes)
        for name, value in given.items():
            if name in self._own:
                self._take(name, value, checked, reading)
            elif name == HELP:
                self._help()
            elif value is not None:
                setattr(checked, name, reading.read(_CONTROLS[name], value, name))
        for argument in self._required:
            if argument.name not in checked.values:
                reading.refuse(argument.place, Refused("is required."))
        for groups in self._tool.one_of:
            self._check_one_of(groups, checked, reading)
        for groups in self._tool.any_of:
            if not any(checked.values.keys() >= set(group) for group in groups):
                message, first = describe_groups(groups, "at least one"), groups[0][0]
                reading.faults.append(Error("invalid_params", message, self._own[first].place))
        if reading.faults:
            self._fail(reading.faults)
        if self._is_update:
            checked.notes += self._on_nulls(given, checked)
        if "include" in checked.values and any(step.part for step in self._tool.steps):
            checked.include = tuple(dict.fromkeys(checked.values["include"]))
        return checked

    def _on_nulls(self, given: dict[str, Any], checked: Checked) -> list[str]:
        """In an update, a caller may mean null as "clear it" or as "leave it"."""
        nulls = [name for name, value in given.items() if value is None and name in self._own]
        said = {
            "Sent as null, which clears": [name for name in nulls if name in checked.values],
            "Null, so not sent": [name for name in nulls if name not in checked.values],
        }
        return [f"{what}: {', '.join(names)}." for what, names in said.items() if names]

    def _help(self) -> NoReturn:
        options = explain_options(self._tool, self._plan, self._settings.time_zone)
        message = f"Nothing was done. The options are: {options}"
        raise ToolError(Error("invalid_params", message, "options", f"Call again without {HELP}."))

    def _take(self, name: str, value: Any, checked: Checked, reading: Reading) -> None:
        slot = self._slots.get(name) or self._make_slot(self._own[name])
        if value is None:
            if slot.sends_null:
                checked.values[name] = checked.given[name] = None
            return
        wire = checked.values[name] = reading.read(slot.reader, value, slot.place)
        if reading.faults:
            return
        if slot.converted and reading.written:
            checked.given[name] = _rewritten(wire, reading.written)
        else:
            checked.given[name] = wire if type(wire) is str else _as_json(wire)
        if reading.written:
            if reading.moved:
                checked.resolved[name], checked.given[name] = checked.given[name], _as_json(value)
            reading.written, reading.moved = [], False

    def _make_slot(self, argument: Argument) -> _Slot:
        uses = [
            (step, binding)
            for step in self._tool.steps
            for binding in step.bindings
            if binding.argument == argument.name
        ]
        service = self._plan.services.get(uses[0][0].service) if uses else None
        around = Surroundings(self._settings, service.settings if service else ServiceSettings())
        readers = Readers(self._plan.shapes, around)
        reader, nullable = readers.make(argument.schema, argument.rule, nested=False)
        in_body = any(binding.location == "body" for _, binding in uses)
        in_url = any(binding.location == "path" for _, binding in uses)
        kind = argument.rule and argument.rule.kind
        if in_url:
            reader = guard_url(reader, may_be_root=kind == "path" and not self._tool.writes)
        if any(binding.location in ("header", "cookie") for _, binding in uses):
            reader = guard_header(reader)
        sends_null = nullable and in_body and not in_url
        slot = _Slot(argument.place, reader, sends_null, kind in _CONVERTED)
        self._slots[argument.name] = slot
        return slot

    def _check_one_of(
        self, groups: tuple[tuple[str, ...], ...], checked: Checked, reading: Reading
    ) -> None:
        names = dict.fromkeys(name for group in groups for name in group)
        given = [name for name in names if name in checked.values]
        if any(set(group) == set(given) for group in groups):
            return
        # A null beside a real value is a filler, even where null could be sent.
        real = [name for name in given if checked.values[name] is not None or reading.faults]
        if real and any(set(group) == set(real) for group in groups):
            for name in set(given) - set(real):
                del checked.values[name], checked.given[name]
            return
        got = f" Got {' and '.join(given)}." if given else ""
        first = self._own[(given or list(names))[0]].place
        reading.faults.append(Error("invalid_params", describe_groups(groups) + got, first))

    def _fail(self, faults: list[Error]) -> NoReturn:
        explained: set[str] = set()
        first, *others = (self._with_hint(each, explained) for each in faults[:_MOST_FAULTS])
        if len(faults) > _MOST_FAULTS:
            others.append(Error("invalid_params", "There are more faults."))
        raise ToolError(replace(first, others=tuple(others)))

    def _with_hint(self, fault: Error, explained: set[str]) -> Error:
        """Add, once for each argument, what its definition left out."""
        name = fault.field.removeprefix("options.").replace("[", ".").partition(".")[0]
        if name not in self._own or name in explained:
            return fault
        explained.add(name)
        more = details(self._own[name], self._plan, self._settings.time_zone, fault)
        return replace(fault, hint=f"{fault.hint} {more}".strip())


def _rewritten(wire: Any, written: list[Any]) -> Any:
    """A converted value, list or range, with each value as a caller writes it."""
    if isinstance(wire, dict):
        return dict(zip(wire, written, strict=False))
    return written if isinstance(wire, list) else written[0]


def _as_json(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {key: _as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(each) for each in value]
    if isinstance(value, Decimal):
        return float(value) if Decimal(repr(float(value))) == value else show_number(value)
    if isinstance(value, Binary):
        from hashlib import sha256

        digest = sha256(value.content).hexdigest()[:32]
        return f"{value.filename or 'file'} ({len(value.content)} bytes, sha256 {digest})"
    return str(value)


def _limit(value: Any, place: str, reading: Reading) -> int:
    limit = scalars.integer(value, place, reading)
    if limit > MOST_ITEMS:
        hint = "Narrow the search with filters, or go on with the cursor of each result."
        raise Refused(f"must be at most {MOST_ITEMS}.", hint)
    if limit < 1:
        raise Refused("must be at least 1.")
    return limit


def _text(value: Any, place: str, reading: Reading) -> str | None:
    return scalars.string(value, place, reading).strip() or None


def _fields(value: Any, place: str, reading: Reading) -> tuple[str, ...]:
    names = from_json(value) if isinstance(value, str) else value
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list | tuple) or not all(isinstance(each, str) for each in names):
        raise Refused(f"must be a list of field names, not {quoted(value)}.")
    return tuple(filter(None, (part.strip() for each in names for part in each.split(","))))


_CONTROLS: dict[str, Reader] = {
    "limit": _limit,
    "cursor": _text,
    "fields": _fields,
    "dry_run": scalars.boolean,
    "idempotency_key": _text,
}
