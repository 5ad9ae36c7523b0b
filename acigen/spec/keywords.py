"""The keywords of a schema that hold no other schema, in the terms of JSON Schema 2020-12."""

import json
import re
from typing import Any

from acigen.spec.ir import Schema
from acigen.spec.json_text import number
from acigen.spec.raw import Raw, as_list, as_mapping, as_text, is_true

_TYPES = {name: name for name in ("string", "integer", "number", "boolean", "array", "object")}
# What specs write in place of a type.
_TYPES |= dict.fromkeys(("file", "str", "text", "date", "datetime", "date-time", "uuid"), "string")
_TYPES |= dict.fromkeys(("int", "long", "int32", "int64"), "integer")
_TYPES |= dict.fromkeys(("float", "double", "decimal"), "number")
_TYPES |= {"bool": "boolean", "list": "array", "map": "object", "dict": "object"}
_SHAPES = {
    "object": {"properties", "additionalProperties", "patternProperties"},
    "array": {"items", "prefixItems"},
}
_VALUE_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
_VALUE_TYPES |= {list: "array", dict: "object"}

_COUNTS = {"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"}
_EXCLUSIVE = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_LIMITS = {*_COUNTS, *_EXCLUSIVE, "minimum", "maximum", "multipleOf", "pattern", "uniqueItems"}
_FLAGS = {
    "nullable": "nullable",
    "x-nullable": "nullable",
    "readOnly": "read_only",
    "writeOnly": "write_only",
    "deprecated": "deprecated",
}
_TEXTS = {"title", "description", "format"}
_LABEL_LISTS = ("x-enum-varnames", "x-enumNames", "x-enum-names", "x-enum-descriptions")
_NUMBER = re.compile(r"[-+]?(\d{1,400}(\.\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_SWITCHES = ("true", "yes", "on", "false", "no", "off")


def apply_keywords(schema: Schema, raw: Raw) -> dict[str, str]:
    """Adds one part of a schema. Its constraints narrow, and its annotations replace, the others'.

    Returns the bounds that cannot be read, each with what it should be.
    """
    unread = {}
    for key, value in raw.items():
        if key == "type":
            _narrow_types(schema, value)
        elif key in _TEXTS:
            if value:
                setattr(schema, key, as_text(value))
        elif key == "example":
            schema.examples = (value, *schema.examples)
        elif key == "examples":
            schema.examples = (*_examples(value), *schema.examples)
        elif key in _FLAGS:
            if is_true(value):
                setattr(schema, _FLAGS[key], True)
        elif key == "required":
            if isinstance(value, list):
                schema.required = schema.required.union(map(as_text, value))
        elif key == "default":
            schema.default = value
        elif key == "enum" or key == "const":
            narrow_enum(schema, [value] if key == "const" else as_list(value))
        elif key in _LIMITS:
            if value is not None and (expected := _narrow_limit(schema.limits, key, raw)):
                unread[key] = expected
        elif key.startswith("x-"):
            schema.extensions[key] = value
    if "contentEncoding" in raw or "contentMediaType" in raw:
        _apply_content(schema, raw)
    return unread


def _narrow_types(schema: Schema, written: Any) -> None:
    if not schema.types and isinstance(written, str) and _TYPES.get(written) == written:
        schema.types = (written,)
        return
    names = ["null" if each is None else as_text(each).lower() for each in as_list(written)]
    schema.nullable |= "null" in names
    if "file" in names:
        schema.format = "binary"
    types = tuple(dict.fromkeys(_TYPES[name] for name in names if name in _TYPES))
    both = {*types, *schema.types}
    common = [name for name in types if name in schema.types]
    if not common and {"integer", "number"} <= both:
        common = ["integer"]
    schema.types = tuple(common) or types or schema.types


def narrow_enum(schema: Schema, values: list[Any]) -> None:
    schema.nullable |= None in values
    allowed = {_identity(value) for value in schema.enum}
    given = [value for value in values if value is not None]
    schema.enum = tuple([each for each in given if _identity(each) in allowed] or given)


def _identity(value: Any) -> Any:
    """Hashable, and tells 1 from true."""
    return value if isinstance(value, str) else (json.dumps(value),)


def _narrow_limit(limits: Raw, key: str, raw: Raw) -> str:
    """Returns what the value should be, if it cannot be read."""
    value: Any = raw[key]
    if key == "pattern":
        if isinstance(value, str) and value:
            limits[key] = value
        return "" if isinstance(value, str) else "text"
    is_switch = str(value).lower() in _SWITCHES
    if key == "uniqueItems":
        if is_true(value):
            limits[key] = True
        return "" if is_switch else "true or false"
    if key in _EXCLUSIVE and is_switch:
        return ""  # it is read with its inclusive bound
    for exclusive, inclusive in _EXCLUSIVE.items():
        if key == inclusive and is_true(raw.get(exclusive)):
            key = exclusive
    value = _as_type(value.strip() if isinstance(value, str) else value, "number")
    if type(value) not in (int, float):
        return "a number"
    if key in _COUNTS and (value < 0 or value % 1):
        return "a whole number, 0 or more"
    if key == "multipleOf" and value <= 0:
        return "above 0"
    stricter = min if "max" in key.lower() else max
    limits[key] = stricter(value, limits.get(key, value))
    return ""


def _apply_content(schema: Schema, raw: Raw) -> None:
    """OpenAPI 3.1 describes a file by its media type, where 3.0 has `format: binary`."""
    encoding, media_type = raw.get("contentEncoding"), as_text(raw.get("contentMediaType"))
    if encoding == "base64":
        schema.format = "byte"
    elif encoding == "binary" or not (encoding or re.search("^text/|json|xml|jwt|^$", media_type)):
        schema.format = "binary"


def _examples(written: Any) -> list[Any]:
    if not isinstance(written, dict):
        return as_list(written)
    return [each["value"] for each in written.values() if "value" in as_mapping(each)]


def settle(schema: Schema, parts: list[Raw]) -> None:
    """Infers a missing type, and gives values the type that their schema states."""
    if not schema.types:
        schema.types = _inferred_types(schema, parts)
    if len(schema.types) == 1 and schema.default is not None:
        schema.default = _as_type(schema.default, schema.types[0])
    if not schema.enum:
        return
    labels = schema.labels or _labels(schema)
    if len(schema.types) == 1:
        schema.enum = tuple(_as_type(value, schema.types[0]) for value in schema.enum)
        labels = {_as_type(value, schema.types[0]): label for value, label in labels.items()}
    schema.enum = tuple({_identity(value): value for value in schema.enum}.values())
    schema.labels = labels
    if not any(_fits(value, schema.types) for value in schema.enum):
        schema.types = _value_types(schema.enum)  # else no value at all would pass


def _inferred_types(schema: Schema, parts: list[Raw]) -> tuple[str, ...]:
    for name, keywords in _SHAPES.items():
        if any(not keywords.isdisjoint(raw) for raw in parts):
            return (name,)
    if schema.format in ("binary", "byte", "date", "date-time"):
        return ("string",)
    return _value_types(schema.enum)


def _value_types(values: tuple[Any, ...]) -> tuple[str, ...]:
    types = {_VALUE_TYPES[type(value)] for value in values}
    return tuple(sorted(types - {"integer"} if "number" in types else types))


def _fits(value: Any, types: tuple[str, ...]) -> bool:
    return _VALUE_TYPES[type(value)] in types or (type(value) is int and "number" in types)


def _as_type(value: Any, name: str) -> Any:
    """Reads `"5"` in an integer's schema as 5, and `5` in a string's as "5"."""
    if name == "string" and isinstance(value, int | float):
        return json.dumps(value)
    if isinstance(value, str):
        if name == "boolean" and value.lower() in ("true", "false"):
            return is_true(value)
        if name in ("integer", "number") and _NUMBER.fullmatch(value):
            return int(value) if value.lstrip("-+").isdigit() else number(value)
    return value


def _labels(schema: Schema) -> dict[Any, str]:
    if not schema.extensions or any(isinstance(value, dict | list) for value in schema.enum):
        return {}
    for key in (*_LABEL_LISTS, "x-enumDescriptions"):
        names = schema.extensions.get(key)
        if isinstance(names, dict):
            names = [names.get(as_text(value)) for value in schema.enum]
        if isinstance(names, list) and len(names) == len(schema.enum):
            pairs = zip(schema.enum, map(as_text, names), strict=True)
            return {value: name for value, name in pairs if name}
    described = map(
        as_mapping, as_list(as_mapping(schema.extensions.get("x-ms-enum")).get("values"))
    )
    return {
        each["value"]: as_text(each["name"])
        for each in described
        if each.get("name") and each.get("value") in schema.enum
    }
