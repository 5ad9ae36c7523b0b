"""The unit of a field inside a schema, which has no rule of its own to hold it."""

from acigen.design.fields import Field
from acigen.design.kinds import stated_unit
from acigen.runtime.plan import UNIT, Binding
from acigen.runtime.record import JsonSchema
from acigen.spec.ir import Schema


def with_unit(written: JsonSchema, name: str, schema: Schema) -> JsonSchema:
    """A field of a reply, with the unit that the spec gives it."""
    value = schema.items or schema
    if {"integer", "number"}.isdisjoint(value.types) and not value.format.endswith("int64"):
        return written
    unit = stated_unit(Field(Binding(name, "body"), schema, schema.description, schema.source))
    return _annotated(written, {UNIT: unit}) if unit else written


def _annotated(written: JsonSchema, keywords: JsonSchema) -> JsonSchema:
    """On a list, they are about the items."""
    if "items" in written:
        return written | {"items": written["items"] | keywords}
    return written | keywords
