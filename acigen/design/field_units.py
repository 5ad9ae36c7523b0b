"""The unit of a field inside a schema, which has no rule of its own to hold it."""

from msgspec.structs import replace

from acigen.design.fields import Field
from acigen.design.kinds import stated_time_format, stated_unit
from acigen.design.prose import clip, ended, plain
from acigen.runtime.plan import TIME_FORMAT, UNIT, Binding
from acigen.runtime.record import JsonSchema
from acigen.spec.ir import Schema

_NOTE = 120  # characters of a nested field's description


def reply_field(written: JsonSchema, name: str, schema: Schema) -> JsonSchema:
    """With the unit that the spec gives it."""
    value = schema.items or schema
    if {"integer", "number"}.isdisjoint(value.types) and not value.format.endswith("int64"):
        return written
    return _annotated(written, UNIT, stated_unit(_field(name, schema)))


def request_field(written: JsonSchema, name: str, schema: Schema) -> JsonSchema:
    """With its unit or time format, and a short description that tells the unit."""
    field = _field(name, schema)
    unit, note = stated_unit(field), clip(plain(field.description), _NOTE)
    # What the note alone tells, without the format, the examples or the sentences that were cut.
    value = schema.items or schema
    bare = Schema(schema.source, types=value.types, variants=value.variants)
    if unit and unit != stated_unit(replace(field, schema=bare, description=note, examples=())):
        note = f"{ended(note)} In {unit}.".lstrip()
    written = _annotated(written, UNIT, unit)
    if value.format in ("date", "date-time"):
        written = _annotated(written, TIME_FORMAT, stated_time_format(field))
    return written | {"description": note} if note else written


def _field(name: str, schema: Schema) -> Field:
    return Field(Binding(name, "body"), schema, schema.description, schema.source, schema.examples)


def _annotated(written: JsonSchema, keyword: str, text: str) -> JsonSchema:
    """On a list, the keyword is about the items."""
    if not text:
        return written
    if "items" in written:
        return written | {"items": written["items"] | {keyword: text}}
    return written | {keyword: text}
