"""A tool's arguments on one line, in a third of the tokens of their JSON Schema."""

from collections.abc import Container

from ..arguments.shapes import types_of
from ..record import JsonSchema
from ..shaping.cells import compact, one_line

_TYPES = {"integer": "int", "boolean": "bool"}
_SHOWN = ("type", "enum", "anyOf", "properties", "required", "items", "default", "description")


def signature(schema: JsonSchema, explained: Container[str]) -> str:
    """The properties of an object. Only those in `explained` keep their descriptions."""
    required = schema.get("required", ())
    shown = []
    for name, each in schema.get("properties", {}).items():
        kind = _kind(each)
        text = name + ("*" if name in required else "") + ("" if kind == "string" else f": {kind}")
        if "default" in each:
            text += f" = {_value(each['default'])}"
        # The keys of an object that was cut are in its description.
        is_told = name in explained or "object" in kind
        notes = [one_line(each.get("description", "")).rstrip(".")] if is_told else []
        if name in explained:
            notes += [f"{key} {_value(each[key])}" for key in each if key not in _SHOWN]
        shown.append(f"{text} ({'; '.join(filter(None, notes))})" if any(notes) else text)
    return ", ".join(shown)


def _kind(schema: JsonSchema) -> str:
    if "enum" in schema:
        return "|".join(map(_value, schema["enum"]))
    if "anyOf" in schema:
        return "|".join(dict.fromkeys(_kind(each) for each in schema["anyOf"]))
    if "properties" in schema:
        return f"{{{signature(schema, schema['properties'])}}}"
    if "items" in schema:
        return f"[{_kind(schema['items'])}]"
    return "|".join(_TYPES.get(each, each) for each in types_of(schema)) or "any"


def _value(value: object) -> str:
    """A string goes bare, unless it could be taken for something else."""
    is_word = isinstance(value, str) and value.replace("-", "_").isidentifier()
    return str(value) if is_word and value not in ("true", "false", "null") else compact(value)
