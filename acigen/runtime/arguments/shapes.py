"""One view of a schema, whichever way it writes references, unions and null."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..plan import SHAPES, SINCE_1970, TIME_FORMAT, UNIT
from ..record import JsonSchema
from .rules import RANGE_KEYS, Rule

type Shapes = Mapping[str, JsonSchema]

_BY_FORMAT: dict[tuple[Any, Any], Rule] = {
    ("string", "date-time"): Rule("datetime"),
    ("string", "date"): Rule("datetime", format="date"),
    ("integer", "unix-time"): Rule("epoch", "s"),
}


def alternatives(schema: JsonSchema, shapes: Shapes) -> tuple[list[JsonSchema], bool]:
    """The schemas that a value may match, each of one type or any, and whether null does."""
    if isinstance(schema.get("type"), str) and "anyOf" not in schema and "$ref" not in schema:
        return ([{}], True) if schema["type"] == "null" else ([schema], False)
    flat = list(_flatten(schema, shapes, set()))
    kept = [each for each in flat if each.get("type") != "null"]
    untyped = any("type" not in each and "enum" not in each for each in kept)
    return kept or [{}], untyped or len(kept) < len(flat)


def _flatten(schema: Any, shapes: Shapes, seen: set[str]) -> Iterator[JsonSchema]:
    if not isinstance(schema, dict):
        yield {}
    elif "$ref" in schema:
        name = schema["$ref"].removeprefix(SHAPES)
        target = shapes.get(name, {})
        if name in seen:  # a variant that inherits the union that it is part of
            target = _without(target, "anyOf")
        seen.add(name)
        yield from _flatten(_join(target, _without(schema, "$ref")), shapes, seen)
    elif schema.get("anyOf"):
        common = _without(schema, "anyOf")
        for variant in schema["anyOf"]:
            for each in _flatten(variant, shapes, seen):
                yield from _flatten(_join(common, each), shapes, seen)
    elif isinstance(schema.get("type"), list):
        yield from ({**schema, "type": each} for each in schema["type"])
    elif "type" not in schema and "properties" in schema:
        yield {**schema, "type": "object"}
    else:
        yield schema


def _join(first: JsonSchema, second: JsonSchema) -> JsonSchema:
    joined = {**first, **second}
    if "properties" in first and "properties" in second:
        joined["properties"] = {**first["properties"], **second["properties"]}
    if "required" in first and "required" in second:
        joined["required"] = list(dict.fromkeys([*first["required"], *second["required"]]))
    return joined


def _without(schema: JsonSchema, key: str) -> JsonSchema:
    return {name: value for name, value in schema.items() if name != key}


def with_rules(
    options: list[JsonSchema], rule: Rule | None
) -> list[tuple[JsonSchema, Rule | None]]:
    """Each alternative with its rule. In a union, keywords such as "now" stay as they are."""
    if len(options) == 1 or rule is None or rule.kind == "enum":
        return [(each, rule) for each in options]
    return [(each, None if values_of(each) else rule) for each in options]


def rule_of_format(schema: JsonSchema) -> Rule | None:
    """Nested values have no rule of their own, but a format may say that they are times."""
    rule = _BY_FORMAT.get((schema.get("type"), schema.get("format")))
    if rule and rule.kind == "epoch" and schema.get(UNIT, "").endswith(SINCE_1970):
        return Rule("epoch", schema[UNIT].removesuffix(SINCE_1970))
    return Rule("datetime", format=schema[TIME_FORMAT]) if rule and TIME_FORMAT in schema else rule


def unit_of(field: JsonSchema) -> str:
    """Of a nested number, or of those in a nested list."""
    return str(field.get("items", field).get(UNIT, ""))


def is_range(schema: JsonSchema) -> bool:
    return bool(schema.get("properties")) and schema["properties"].keys() <= RANGE_KEYS


def values_of(schema: JsonSchema) -> list[Any]:
    """The values of an enum, without null."""
    values = [schema["const"]] if "const" in schema else schema.get("enum", ())
    return [each for each in values if each is not None]


def types_of(schema: JsonSchema) -> list[str]:
    declared = schema.get("type", [])
    return [declared] if isinstance(declared, str) else list(declared)
