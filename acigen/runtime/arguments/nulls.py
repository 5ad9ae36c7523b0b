"""Models write each argument that they see. Offered null, they write that, and invent no value."""

from ..plan import Plan, Tool
from ..record import JsonSchema
from .shapes import alternatives, types_of


def with_nulls(schema: JsonSchema, tool: Tool, plan: Plan) -> JsonSchema:
    """The input schema, where each optional argument that has no default may be null."""
    # A model that wrote null for what it does not change would erase it.
    if tool.replaces or _sends_nulls(tool, plan):
        return schema
    fixed = {*schema.get("required", ()), "include", "options"}
    properties = {
        name: each if name in fixed else _omissible(each)
        for name, each in schema["properties"].items()
    }
    return schema | {"properties": properties}


def null_warning(tool: Tool, plan: Plan) -> str:
    """For an update whose nulls are sent. One that replaces already says what it may clear."""
    clears = is_update(tool) and not tool.replaces and _sends_nulls(tool, plan)
    return "Null clears a field: leave out what stays." if clears else ""


def is_update(tool: Tool) -> bool:
    methods = {step.method for step in tool.steps}
    return bool(methods & {"PATCH", "PUT"}) or tool.name.startswith(("update_", "set_"))


def _sends_nulls(tool: Tool, plan: Plan) -> bool:
    optional = (each for each in tool.arguments if not each.required)
    return tool.writes and any(alternatives(each.schema, plan.shapes)[1] for each in optional)


def _omissible(schema: JsonSchema) -> JsonSchema:
    types = types_of(schema)
    if not types or "default" in schema or "null" in types:
        return schema
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [*types, "null"]} | choices
