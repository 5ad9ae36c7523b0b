"""Readers for the kinds of rule: each takes what a caller writes and gives the wire's value."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..record import JsonSchema
from ..settings import ServiceSettings, Settings
from ..values.commands import read_command
from ..values.durations import DURATIONS, read_duration
from ..values.enums import Choices
from ..values.numbers import Number, read_number, refuse_rounded, show_number
from ..values.paths import resolve_path
from ..values.refusal import Refused, listed, quoted
from ..values.scales import Scale
from ..values.sizes import SIZES, read_size
from . import scalars
from .reading import Reader, Reading
from .rules import Rule
from .scalars import bounded
from .shapes import values_of

SCALES: dict[str | None, tuple[Scale, Callable[[Any], Fraction]]] = {
    "duration": (DURATIONS, read_duration),
    "size": (SIZES, read_size),
}


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a value's meaning depends on, besides its schema and rule."""

    settings: Settings
    service: ServiceSettings


def choices_of(schema: JsonSchema, rule: Rule) -> Choices:
    return Choices(rule.values or values_of(schema), rule.labels, rule.aliases)


def enum_reader(schema: JsonSchema, rule: Rule) -> Reader:
    choices = choices_of(schema, rule)

    def read(value: Any, place: str, reading: Reading) -> Any:
        if reading.exact and value not in choices.values:
            raise Refused(f"cannot be {quoted(value)}.")
        return choices.read(value)

    return read


def quantity_reader(schema: JsonSchema, rule: Rule) -> Reader:
    scale, parse = SCALES[rule.kind]
    whole = schema.get("type") != "number"
    allowed = [read_number(each) for each in values_of(schema)]

    def show(amount: Any) -> str:
        return scale.show(amount, rule.unit)

    def convert(value: Any, place: str, reading: Reading) -> Number:
        # Zero is the same in every unit.
        amount = Fraction() if value in (0, "0") and value is not False else parse(value)
        if amount < 0 and not rule.signed:
            raise Refused("cannot be negative.")
        if rule.min is not None and amount < parse(rule.min):
            raise Refused(f"must be at least {rule.min}.")
        if rule.max is not None and amount > parse(rule.max):
            raise Refused(f"must be at most {rule.max}.")
        number = scale.convert(amount, rule.unit, whole=whole)
        if allowed and number not in allowed:
            raise Refused(f"must be one of: {listed(map(show, allowed))}.")
        reading.written.append(show(number))
        return number

    return with_special_values(as_wire_type(convert, schema, show), rule)


def as_wire_type(reader: Reader, schema: JsonSchema, show: Callable[[Any], str]) -> Reader:
    """Bound a reader of numbers, and have it give digits where the wire wants a string."""
    numeric = {key: bound for key, bound in schema.items() if key.endswith(("imum", "Of"))}
    reader = bounded(reader, numeric, show)
    if schema.get("type") != "string":
        return reader
    return lambda value, place, reading: show_number(reader(value, place, reading))


def with_special_values(reader: Reader, rule: Rule) -> Reader:
    """Let values such as -1, for "never", go as they are."""
    special = {str(each): each for each in rule.values} | rule.labels | rule.aliases
    if not special:
        return reader

    def read(value: Any, place: str, reading: Reading) -> Any:
        text = value if isinstance(value, str) else quoted(value)
        if text in special:
            reading.written.append(value)
            return special[text]
        return reader(value, place, reading)

    return read


def money_reader(schema: JsonSchema, rule: Rule) -> Reader:
    """Money is never converted: it is only checked, with its unit named in each refusal."""
    unit = f" in {rule.unit}" if rule.unit else ""
    hint = f"Give the amount{unit}, in digits only."
    whole = schema.get("type") == "integer" or rule.unit in ("cents", "fen")

    def read(value: Any, place: str, reading: Reading) -> Number:
        if not reading.program:
            refuse_rounded(value, decimals=True)
        try:
            return (scalars.integer if whole else scalars.number)(value, place, reading)
        except Refused as refusal:
            raise Refused(refusal.message, refusal.hint or hint) from None

    reader = as_wire_type(read, with_rule_bounds(schema, rule), str)
    return bounded(reader, {"pattern": schema["pattern"]}) if "pattern" in schema else reader


def with_rule_bounds(schema: JsonSchema, rule: Rule) -> JsonSchema:
    """The schema of a plain number, narrowed by the rule's `min` and `max`."""
    narrowed = dict(schema)
    for keyword, bound, tighter in (("minimum", rule.min, max), ("maximum", rule.max, min)):
        if isinstance(bound, int | float):
            narrowed[keyword] = tighter(bound, schema.get(keyword, bound))
    return narrowed


def path_reader(schema: JsonSchema, rule: Rule) -> Reader:
    def read(value: Any, place: str, reading: Reading) -> str:
        text = scalars.string(value, place, reading)
        absolute, relative = resolve_path(text, rule.root)
        if absolute != text:
            reading.notes.append(f"{place} was resolved to {absolute}.")
        reading.written.append(absolute)
        return absolute if rule.absolute else relative

    return bounded(read, schema)


def command_reader(schema: JsonSchema, rule: Rule) -> Reader:
    """The wire takes a line, or where it is an array, the words of one."""

    def read(value: Any, place: str, reading: Reading) -> str | list[str]:
        words = read_command(value, rule.allow, rule.deny)
        line = value.strip() if isinstance(value, str) else shlex.join(words)
        scalars.string(line, place, reading)
        return words if schema.get("type") == "array" else line

    return bounded(read, schema)
