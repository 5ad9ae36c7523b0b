"""Schemas of the IR as JSON Schema. Named and repeated ones are written once, as shapes."""

import zlib
from collections import deque
from itertools import count
from typing import Any

from msgspec import UNSET

from acigen.design.field_units import reply_field, request_field
from acigen.design.reply_units import ReplyUnits
from acigen.design.words import words
from acigen.runtime.plan import SHAPES
from acigen.runtime.record import JsonSchema
from acigen.spec.ir import Schema

_DEEPEST = 8  # levels written in place
_LARGEST = 150  # schemas written in place
_KEYWORDS = frozenset(
    "additionalProperties allOf anyOf application~1json content items oneOf properties schema responses".split()
)
# The formats that change what a caller writes or a reader sees. The rest are noise.
_FORMATS = frozenset(
    "binary byte date date-time decimal email int64 password time uint64 unix-time uri uuid".split()
)


class Shapes:
    """Collects the shapes that the schemas it writes refer to."""

    def __init__(self) -> None:
        self.units = ReplyUnits()
        self._shapes: dict[str, JsonSchema] = {}
        self._names: dict[tuple[Any, ...], str] = {}
        self._written: dict[tuple[Schema, bool], tuple[JsonSchema, int]] = {}
        self._open: set[Schema] = set()
        self._pending: deque[tuple[str, Schema, bool]] = deque()

    def of_input(self, schema: Schema) -> JsonSchema:
        """What a caller may send: with limits and descriptions, without read-only fields."""
        return self._nested(schema, True)[0]

    def of_output(self, schema: Schema) -> JsonSchema:
        """What a reply holds: only types and units."""
        return self._nested(schema, False)[0]

    def finish(self) -> dict[str, JsonSchema]:
        # A queue, not recursion: chains of references run to thousands.
        while self._pending:
            name, schema, sent = self._pending.popleft()
            self._shapes[name] = self._write(schema, sent)[0]
        return dict(sorted(self._shapes.items()))

    def _nested(self, schema: Schema, sent: bool) -> tuple[JsonSchema, int]:
        """The schema in place or as a reference, and the number of schemas written for it."""
        if known := self._written.get((schema, sent)):
            return known
        composite = schema.properties or schema.variants
        looped = schema in self._open
        if (
            (schema.name and composite)
            or looped
            or (composite and len(self._open) > _DEEPEST)
            or len(self._open) > 4 * _DEEPEST
        ):
            result = self._reference(schema, sent), 1
        else:
            self._open.add(schema)
            result = self._write(schema, sent)
            self._open.remove(schema)
            if result[1] > _LARGEST:
                result = self._reference(schema, sent), 1
        if schema.nullable and result[0]:
            result = _or_null(result[0]), result[1]
        self._written[schema, sent] = result
        return result

    def _reference(self, schema: Schema, sent: bool) -> JsonSchema:
        # Copies of a component differ in prose or nullability, but share their parts.
        parts = (*schema.properties.values(), *schema.variants) or (schema,)
        key = sent, schema.name, schema.required, *parts
        if key not in self._names:
            self._names[key] = name = self._free_name(schema, sent)
            self._shapes[name] = {}
            self._pending.append((name, schema, sent))
        return {"$ref": SHAPES + self._names[key]}

    def _free_name(self, schema: Schema, sent: bool) -> str:
        """Programs import these names, so none depends on how many came before it."""
        place = [
            key
            for key in schema.source.pointer.split("/")
            if key not in _KEYWORDS and not key.isdigit()
        ]
        told = (
            words(schema.name)
            or words(schema.title)[:4]
            or words(" ".join(place[-2:]).replace("~1", " "))[-4:]
        )
        name = "".join(map(str.capitalize, told))
        name = name if name[:1].isalpha() else f"Shape{name}"
        if sent and not name.endswith(("Input", "Request", "Option", "Options", "Params")):
            name += "Input"
        mark = zlib.crc32(" ".join((schema.source.pointer, *schema.properties)).encode())
        return next(
            each
            for n in count()
            if (each := f"{name}{(mark + n) % 10_000}" if n else name) not in self._shapes
        )

    def _write(self, schema: Schema, sent: bool) -> tuple[JsonSchema, int]:
        result: JsonSchema = {}
        size = 1
        if schema.types:
            result["type"] = schema.types[0] if len(schema.types) == 1 else list(schema.types)
        if schema.format in _FORMATS:
            result["format"] = schema.format
        if schema.enum and (sent or len(schema.enum) <= 20):
            result["enum"] = list(schema.enum)
        if sent:
            result |= schema.limits
            if schema.default is not UNSET and schema.default is not None:
                result["default"] = schema.default
        if schema.properties:
            result["properties"], size = self._properties(schema, sent)
        hidden = schema.properties.keys() - result.get("properties", {}).keys()
        if required := sorted(schema.required - hidden - _endless(schema)):
            result["required"] = required
        for keyword, child in ("items", schema.items), ("additionalProperties", schema.additional):
            if isinstance(child, Schema):
                result[keyword], nested = self._nested(child, sent)
                size += nested
        if "array" in schema.types:
            result.setdefault("items", {})
        if sent and isinstance(schema.additional, bool):
            result["additionalProperties"] = schema.additional
        if schema.variants:
            written = [self._nested(each, sent) for each in schema.variants]
            result["anyOf"] = [each for each, _ in written]
            size += sum(nested for _, nested in written)
        return result, size

    def _properties(self, schema: Schema, sent: bool) -> tuple[JsonSchema, int]:
        properties, size = {}, 1
        for name, each in schema.properties.items():
            if each.read_only if sent else each.write_only:
                continue
            written, nested = self._nested(each, sent)
            properties[name] = (request_field if sent else reply_field)(written, name, each)
            size += nested
        return properties, size


def _endless(schema: Schema) -> set[str]:
    """Required fields that are the object itself. No finite value has them all the way down."""
    return {
        name
        for name in schema.required
        if (each := schema.properties.get(name))
        and each.properties.get(name) is each
        and not each.nullable
    }


def _or_null(schema: JsonSchema) -> JsonSchema:
    if "anyOf" in schema and "type" not in schema:
        return schema | {"anyOf": [*schema["anyOf"], {"type": "null"}]}
    if "$ref" in schema or "anyOf" in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    result = dict(schema)
    if "type" in schema:
        kinds = schema["type"]
        result["type"] = [*([kinds] if isinstance(kinds, str) else kinds), "null"]
    if "enum" in schema:
        result["enum"] = [*schema["enum"], None]
    return result
