"""Models write each argument that they see. Offered null, they write that, and invent no value."""

from ..plan import Plan, Tool
from ..record import JsonSchema
from .shapes import alternatives, types_of


def with_nulls(schema: JsonSchema, tool: Tool, plan: Plan) -> JsonSchema:
    """The input schema, where each optional argument that has no default may be null."""
    if _null_clears(tool, plan):
        return schema
    fixed = {*schema.get("required", ()), "include", "options"}
    properties = {
        name: each if name in fixed else _or_null(each)
        for name, each in schema["properties"].items()
    }
    return schema | {"properties": properties}


def _null_clears(tool: Tool, plan: Plan) -> bool:
    """A model that wrote null for what it does not change would erase it."""
    optional = (each for each in tool.arguments if not each.required)
    return tool.writes and any(alternatives(each.schema, plan.shapes)[1] for each in optional)


def _or_null(schema: JsonSchema) -> JsonSchema:
    types = types_of(schema)
    if not types or "default" in schema or "null" in types:
        return schema
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [*types, "null"]} | choices
