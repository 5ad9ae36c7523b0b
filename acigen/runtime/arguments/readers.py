"""Turns a schema into a reader, which is lenient and exact all the way down.

Readers of nested values are made on first use, so cycles end and big schemas cost nothing.
"""

import json
from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from msgspec import UNSET

from ..nearest import nearest, spelling
from ..record import JsonSchema
from ..values.refusal import Refused, listed, quoted
from ..values.uploads import read_upload
from . import meanings, scalars
from .meanings import Surroundings
from .moments import time_reader
from .reading import Reader, Reading
from .rules import QUANTITIES, TIMES, Rule
from .scalars import SCALARS, bounded
from .shapes import Shapes, alternatives, is_range, rule_of_format, values_of, with_rules
from .unions import union_reader

MOST_DEPTH = 64
_PLAIN = Rule("plain")
_TYPO = 85  # how like a known key another must be, out of 100, to be taken for a slip


class Readers:
    def __init__(self, shapes: Shapes, around: Surroundings) -> None:
        self._shapes = shapes
        self._around = around
        self._made: dict[tuple[int, int], tuple[JsonSchema, Reader, bool]] = {}

    def make(self, schema: JsonSchema, rule: Rule | None, *, nested: bool) -> tuple[Reader, bool]:
        """A reader of values other than null, and whether null is a value too."""
        options, nullable = alternatives(schema, self._shapes)
        readers = [self._single(*each, nested) for each in with_rules(options, rule)]
        return readers[0] if len(readers) == 1 else union_reader(options, readers), nullable

    def _inner(self, schema: JsonSchema, rule: Rule | None = None) -> tuple[Reader, bool]:
        key = id(schema), id(rule)
        if key not in self._made:  # the schema is kept, so that its id is not used again
            self._made[key] = (schema, *self.make(schema, rule, nested=True))
        return self._made[key][1:]

    def _single(self, schema: JsonSchema, rule: Rule | None, nested: bool) -> Reader:
        type_name = schema.get("type", "")
        if rule and rule.kind == "command":
            return meanings.command_reader(schema, rule)
        if type_name == "array":
            return bounded(self._array(schema, rule, nested), schema)
        if type_name == "object":
            return bounded(self._object(schema, rule if is_range(schema) else None), schema)
        if schema.get("format") == "binary":
            folder = self._around.settings.upload_dir
            return lambda value, place, reading: read_upload(value, folder)
        if rule is None and nested:
            rule = rule_of_format(schema)
        return self._scalar(schema, rule or _PLAIN)

    def _scalar(self, schema: JsonSchema, rule: Rule) -> Reader:
        if rule.kind in QUANTITIES:
            return meanings.quantity_reader(schema, rule)
        if (rule.kind == "enum" and rule.values) or values_of(schema):
            return meanings.enum_reader(schema, rule if rule.kind == "enum" else _PLAIN)
        if rule.kind in TIMES:
            return time_reader(schema, rule, self._around)
        if rule.kind == "money":
            return meanings.money_reader(schema, rule)
        if rule.kind == "path":
            return meanings.path_reader(schema, rule)
        reader = SCALARS.get(schema.get("type", ""), self._anything)
        reader = bounded(reader, meanings.with_rule_bounds(schema, rule))
        return meanings.with_special_values(reader, rule)

    def _anything(self, value: Any, place: str, reading: Reading) -> Any:
        if isinstance(value, Mapping):
            return self._inner(_ANY_OBJECT)[0](value, place, reading)
        if isinstance(value, list | tuple):
            return self._inner(_ANY_LIST)[0](value, place, reading)
        if isinstance(value, bool):
            return value
        if isinstance(value, int | float | Decimal):
            return scalars.number(value, place, reading)
        if isinstance(value, date):
            return value.isoformat()
        return scalars.string(value, place, reading)

    def _array(self, schema: JsonSchema, rule: Rule | None, nested: bool) -> Reader:
        items = schema.get("items", _ANY)
        if rule is None and nested:
            item: Callable[[], tuple[Reader, bool]] = cache(lambda: self._inner(items))
        else:
            item = cache(lambda: self.make(items, rule, nested=nested))
        # A comma cannot be part of these items, so it can only part them.
        allowed = (rule.values if rule and rule.kind == "enum" else ()) or values_of(items)
        splits = bool(allowed) and not any("," in str(each) for each in allowed)

        def read(value: Any, place: str, reading: Reading) -> list[Any]:
            if not isinstance(value, list | tuple):
                if reading.exact:
                    raise Refused(f"must be a list, not {quoted(value)}.")
                value = _as_list(value, splits=splits)
            reader, nullable = item()
            _descend(reading)
            wire = []
            for index, each in enumerate(value):
                if reading.hopeless:
                    break
                if each is None and not nullable:
                    reading.refuse(f"{place}[{index}]", Refused("cannot be null."))
                wire.append(
                    each if each is None else reading.read(reader, each, f"{place}[{index}]")
                )
            reading.depth -= 1
            return wire

        return read

    def _object(self, schema: JsonSchema, rule: Rule | None) -> Reader:
        properties: dict[str, JsonSchema] = schema.get("properties", {})
        required = schema.get("required", ())
        others = schema.get("additionalProperties")
        other = others if isinstance(others, dict) else _ANY

        def read(value: Any, place: str, reading: Reading) -> dict[str, Any]:
            if isinstance(value, str) and not reading.exact:
                value = from_json(value)
            if not isinstance(value, Mapping):
                raise Refused(f"must be an object, not {quoted(value)}.")
            _descend(reading)
            wire: dict[str, Any] = {}
            for key, each in value.items():
                if each is UNSET or reading.hopeless:
                    continue
                if key not in properties and key not in required:
                    try:
                        key = _known_key(key, schema, value, reading)
                    except Refused as refusal:
                        reading.refuse(f"{place}.{quoted(key).strip(chr(34))}", refusal)
                        continue
                reader, nullable = self._inner(properties.get(key, other), rule)
                if each is not None:
                    wire[key] = reading.read(reader, each, f"{place}.{key}")
                elif nullable or key not in properties:  # in a map, null is no filler
                    wire[key] = None
            for key in required:
                if key not in wire:
                    reading.refuse(f"{place}.{key}", Refused("is required."))
            reading.depth -= 1
            return wire

        return read


_ANY: JsonSchema = {}
_ANY_LIST: JsonSchema = {"type": "array"}
_ANY_OBJECT: JsonSchema = {"type": "object"}


def _descend(reading: Reading) -> None:
    if reading.depth >= MOST_DEPTH:
        raise Refused(f"is nested more than {MOST_DEPTH} deep.")
    reading.depth += 1


def from_json(text: str) -> Any:
    """The list or object that a string holds as JSON, or else the string."""
    if not text.lstrip().startswith(("[", "{")):
        return text
    try:
        return json.loads(text, parse_float=Decimal)
    except ValueError, ArithmeticError, RecursionError:
        return text


def _as_list(value: Any, *, splits: bool) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if isinstance(value, str):
        if isinstance(parsed := from_json(value), list):
            return parsed
        if splits:
            return [each.strip() for each in value.split(",")]
    return [value]


def _known_key(written: Any, schema: JsonSchema, given: Mapping[Any, Any], reading: Reading) -> str:
    """The key to send for one that the schema does not list."""
    key = scalars.string(written, "", reading)
    properties = schema.get("properties", {})
    others = schema.get("additionalProperties")
    if others not in (None, False) or (not properties and others is None):
        return key
    if reading.exact:
        raise Refused("is not a known key.")
    unused = [name for name in properties if name not in given]
    same = [name for name in unused if spelling(name) == spelling(key)]
    if len(same) == 1 and sum(spelling(str(each)) == spelling(key) for each in given) == 1:
        return str(same[0])
    # Where the spec does not close the object, only a near miss is refused.
    close = nearest(key, unused, cutoff=60 if others is False else _TYPO)
    if close or others is False:
        raise Refused("is not a known key.", f"Keys: {listed(properties)}.", close)
    return key
