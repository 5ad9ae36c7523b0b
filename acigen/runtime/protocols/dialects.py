"""JSON Schema cut down to what a vendor takes. Calls are still checked against all of it."""

import json
from collections.abc import Callable
from copy import copy
from typing import Any

from ..arguments.outlines import add_description
from ..arguments.shapes import types_of
from ..record import JsonSchema

_GEMINI_KEYWORDS = frozenset(
    {"type", "description", "enum", "anyOf", "minimum", "maximum"}
    | {"items", "minItems", "maxItems", "properties", "required", "additionalProperties"}
)
_KEYWORDS_OF_TYPE = {
    "string": {"format", "pattern", "minLength", "maxLength"},
    "number": {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"},
    "array": {"items", "minItems", "maxItems", "uniqueItems"},
    "object": {"properties", "required", "additionalProperties"},
}
_KEYWORDS_OF_TYPE["integer"] = _KEYWORDS_OF_TYPE["number"]
_TYPED_KEYWORDS = frozenset().union(*_KEYWORDS_OF_TYPE.values())
_CLASSES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "boolean": (bool,),
    "integer": (int, float),
    "number": (int, float),
    "array": (list,),
    "object": (dict,),
}
_IN_WORDS = {
    "enum": "One of {}.",
    "const": "Always {}.",
    "default": "Default {}.",
    "format": "Format: {}.",
    "pattern": "Matches {}.",
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "exclusiveMinimum": "Above {}.",
    "exclusiveMaximum": "Below {}.",
    "multipleOf": "A multiple of {}.",
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
    "uniqueItems": "No duplicates.",
}


def rewrite(schema: JsonSchema, change: Callable[[JsonSchema], JsonSchema]) -> JsonSchema:
    """A copy with `change` applied to each subschema, innermost first. It may edit its argument."""
    node = {keyword: copy(value) for keyword, value in schema.items()}
    if "properties" in node:
        node["properties"] = {
            name: rewrite(child, change) for name, child in node["properties"].items()
        }
    for keyword in ("items", "additionalProperties"):
        if isinstance(node.get(keyword), dict):
            node[keyword] = rewrite(node[keyword], change)
    if "anyOf" in node:
        node["anyOf"] = [rewrite(branch, change) for branch in node["anyOf"]]
    return change(node)


def put_in_words(node: JsonSchema, keeps: Callable[[str, Any], bool]) -> JsonSchema:
    """Drop the keywords that a vendor refuses, and say in the description what they meant."""
    kept = {keyword: value for keyword, value in node.items() if keeps(keyword, value)}
    for keyword, value in node.items():
        if keyword not in kept and keyword in _IN_WORDS and (value or keyword != "uniqueItems"):
            kept = add_description(kept, _IN_WORDS[keyword].format(_spell(value)))
    return kept


def portable(schema: JsonSchema) -> JsonSchema:
    """What every vendor needs: a plain object at the root, and `items` on each array."""
    root = {"type": "object", "properties": schema.get("properties", {})}
    if schema.get("required"):
        root["required"] = schema["required"]
    return rewrite(root, _with_items)


def for_gemini(schema: JsonSchema) -> JsonSchema:
    return rewrite(schema, _gemini_node)


def split_types(node: JsonSchema) -> JsonSchema:
    """Write a list of types as a union, each branch with the keywords of its own type."""
    types = types_of(node)
    if len(types) < 2:
        return {**node, "type": types[0]} if types else node
    branches = []
    for name in types:
        own = _KEYWORDS_OF_TYPE.get(name, set())
        branch = {"type": name} | {key: value for key, value in node.items() if key in own}
        if "enum" in node and name != "null":
            branch["enum"] = [value for value in node["enum"] if type(value) in _CLASSES[name]]
            if not branch["enum"]:
                continue
        branches.append(branch)
    shared = node.keys() - _TYPED_KEYWORDS - {"type", "enum"}
    return {"anyOf": branches} | {key: value for key, value in node.items() if key in shared}


def _gemini_node(node: JsonSchema) -> JsonSchema:
    if isinstance(node.get("const"), str):
        node["enum"] = [node.pop("const")]
    if "anyOf" not in node:
        node = split_types(node)
    if "anyOf" not in node:
        return put_in_words(node, _gemini_keeps)
    # `anyOf` must stand alone, so what was said of the union is said of its first branch.
    union = put_in_words(node, lambda keyword, _: keyword in ("anyOf", "description"))
    first, *rest = (
        put_in_words(leaf, _gemini_keeps)
        for branch in union["anyOf"]
        for leaf in branch.get("anyOf", [branch])
    )
    return {"anyOf": [add_description(first, union.get("description", "")), *rest]}


def _gemini_keeps(keyword: str, value: Any) -> bool:
    if keyword == "enum":
        return all(isinstance(choice, str) for choice in value)
    return keyword in _GEMINI_KEYWORDS


def _with_items(node: JsonSchema) -> JsonSchema:
    if "array" in types_of(node) and not isinstance(node.get("items"), dict):
        node["items"] = {}
    return node


def _spell(value: Any) -> str:
    if isinstance(value, str):
        return value or '""'
    return json.dumps(value, ensure_ascii=False)
