"""A schema with its references followed and its unions spread, ready to compare."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from acigen.runtime.plan import SHAPES
from acigen.runtime.record import JsonSchema


@dataclass
class View:
    types: set[str] = field(default_factory=set)  # empty if any value is allowed
    choices: list[Any] | None = None  # None unless every scalar is from an enum
    objects: list[JsonSchema] = field(default_factory=list)
    items: list[JsonSchema] = field(default_factory=list)
    keywords: JsonSchema = field(default_factory=dict)  # of all the variants together


def view_of(schema: JsonSchema, shapes: Mapping[str, JsonSchema]) -> View:
    view, is_open, is_any = View(), False, False
    for variant in _variants(schema, shapes, set()):
        types = _types(variant)
        is_any |= not types
        view.types |= types
        view.keywords = variant | view.keywords
        if "enum" in variant:
            view.choices = [*(view.choices or ()), *(v for v in variant["enum"] if v is not None)]
        elif types - {"null", "object", "array"}:
            is_open = True
        if "object" in types:
            view.objects.append(variant)
        if "array" in types:
            view.items.append(variant.get("items", {}))
    view.keywords |= schema
    if is_open:
        view.choices = None
    if is_any:
        view.types = set()
    return view


def _variants(
    schema: JsonSchema, shapes: Mapping[str, JsonSchema], seen: set[str]
) -> Iterator[JsonSchema]:
    if "$ref" in schema:
        if schema["$ref"] not in seen:
            seen.add(schema["$ref"])
            yield from _variants(shapes[schema["$ref"].removeprefix(SHAPES)], shapes, seen)
    elif "anyOf" in schema:
        common = {keyword: value for keyword, value in schema.items() if keyword != "anyOf"}
        for each in schema["anyOf"]:
            yield from (_merged(common, variant) for variant in _variants(each, shapes, seen))
    else:
        yield schema


def _merged(common: JsonSchema, variant: JsonSchema) -> JsonSchema:
    merged = common | variant
    if "properties" in merged:
        merged["properties"] = common.get("properties", {}) | variant.get("properties", {})
        merged["required"] = [*common.get("required", ()), *variant.get("required", ())]
    return merged


def _types(schema: JsonSchema) -> set[str]:
    kinds = schema.get("type")
    if kinds:
        return {kinds} if isinstance(kinds, str) else set(kinds)
    if "properties" in schema:
        return {"object"}
    names = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
    return {names.get(type(value), "object") for value in schema.get("enum", ())}


def paired(
    old: list[JsonSchema], new: list[JsonSchema]
) -> tuple[list[tuple[JsonSchema, JsonSchema]], list[JsonSchema], list[JsonSchema]]:
    """The objects of two unions, the most alike first; and those left over on each side."""
    if len(old) == len(new) == 1:
        return [(old[0], new[0])], [], []
    left = {index: _marks(each) for index, each in enumerate(old)}
    right = {index: _marks(each) for index, each in enumerate(new)}
    ranked = sorted(
        (-(len(a & b) + 1) / (len(a | b) + 1), i, j)
        for i, a in left.items()
        for j, b in right.items()
    )
    pairs = []
    for _, i, j in ranked:
        if i in left and j in right:
            pairs.append((old[i], new[j]))
            del left[i], right[j]
    return pairs, [old[i] for i in left], [new[j] for j in right]


def _marks(schema: JsonSchema) -> set[str]:
    """Its fields, and the constants among them."""
    fields = schema.get("properties", {})
    constants = (f"{n}={s['enum'][0]}" for n, s in fields.items() if len(s.get("enum", ())) == 1)
    return {*fields, *constants}
