"""Strict mode: schemas that a vendor can enforce while the model writes.

Where every property must be written, null stands for "left out". The checker of arguments maps it
back, since it drops a null wherever a tool's own schema has none.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..arguments.shapes import types_of
from ..record import JsonSchema
from .dialects import put_in_words, rewrite, split_types

_STRUCTURE = frozenset({"type", "description", "enum", "anyOf", "items", "properties", "required"})
_FORMATS = frozenset(
    {"date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
)
_UNSUPPORTED_PATTERN = re.compile(r"\(\?[^:]|\\[1-9bBpPkAZz]")


class NotStrict(Exception):
    """Strict mode would change what a tool means, or cannot hold it. The message says why."""


@dataclass(frozen=True, slots=True)
class StrictRules:
    keywords: frozenset[str]  # beyond those of structure
    all_required: bool  # an optional property is written as one that may be null
    per_tool: dict[str, int] = field(default_factory=dict)  # limits on what `measure` counts
    per_request: dict[str, int] = field(default_factory=dict)

    def keeps(self, keyword: str, value: Any) -> bool:
        if keyword == "format":
            return value in _FORMATS
        if keyword == "pattern" and _UNSUPPORTED_PATTERN.search(value):
            return False
        return keyword in _STRUCTURE or keyword in self.keywords


OPENAI = StrictRules(
    frozenset({"pattern", "minimum", "maximum", "minItems", "maxItems"}),
    all_required=True,
    per_tool={
        "properties": 5000,
        "levels": 10,
        "enum values": 1000,
        "characters": 120_000,
        "characters in a long enum": 15_000,
    },
)
ANTHROPIC = StrictRules(
    frozenset({"default"}),
    all_required=False,
    per_request={"tools": 20, "optional arguments": 24, "unions": 16},
)


def make_strict(schema: JsonSchema, rules: StrictRules) -> JsonSchema:
    """Raises NotStrict."""

    def convert(node: JsonSchema) -> JsonSchema:
        if "const" in node:
            node["enum"] = [node.pop("const")]
        if "anyOf" in node:
            if node.keys() & {"type", "properties", "items"}:
                raise NotStrict("a union has fields of its own")
            return put_in_words(node, rules.keeps)
        if not types_of(node):
            raise NotStrict("a value may be of any type")
        if any(isinstance(value, dict | list) for value in node.get("enum", ())):
            raise NotStrict("an enum holds objects or lists")
        is_open = node.get("additionalProperties") not in (None, False)
        if "object" in types_of(node) and (is_open or not node.get("properties")):
            raise NotStrict("an object takes free-form keys")
        node = put_in_words(node, rules.keeps)
        if "object" in types_of(node):
            node = _closed(node, rules)
        return split_types(node)

    if not schema["properties"]:
        return _closed(schema, rules)
    strict = rewrite(schema, convert)
    _check_limits(measure(strict), rules.per_tool, "one schema")
    return strict


def spend(used: Counter[str], schema: JsonSchema, rules: StrictRules) -> None:
    """Count a strict schema against the limits of one request. Raises NotStrict if it is over."""
    size = measure(schema)
    _check_limits(used + size, rules.per_request, "one request")
    used.update(size)


def measure(schema: JsonSchema) -> Counter[str]:
    size = Counter({"tools": 1})
    for node, level in _nodes(schema, 1):
        names, values = node.get("properties", {}), node.get("enum", ())
        characters = sum(len(json.dumps(value)) for value in values)
        size["properties"] += len(names)
        size["optional arguments"] += len(names.keys() - set(node.get("required", ())))
        size["unions"] += "anyOf" in node
        size["enum values"] += len(values)
        size["characters"] += characters + sum(map(len, names))
        size["characters in a long enum"] += characters if len(values) > 250 else 0
        size["levels"] = max(size["levels"], level)
    return size


def _closed(node: JsonSchema, rules: StrictRules) -> JsonSchema:
    properties = dict(node["properties"])
    required = [name for name in node.get("required", ()) if name in properties]
    if len(required) < len(node.get("required", ())):
        raise NotStrict("an object takes free-form keys")
    if rules.all_required:
        for name, child in node["properties"].items():
            if name not in required:
                properties[name] = _or_null(child)
        required = list(properties)
    return {**node, "properties": properties, "required": required, "additionalProperties": False}


def _or_null(node: JsonSchema) -> JsonSchema:
    if any("null" in types_of(branch) for branch in node.get("anyOf", [node])):
        raise NotStrict("sending null differs from leaving a field out")
    if "anyOf" in node:
        return {**node, "anyOf": [*node["anyOf"], {"type": "null"}]}
    if node.keys() & {"enum", "properties", "items"}:
        return {"anyOf": [node, {"type": "null"}]}
    return {**node, "type": [node["type"], "null"]}


def _nodes(node: JsonSchema, level: int) -> Iterator[tuple[JsonSchema, int]]:
    yield node, level
    for branch in node.get("anyOf", ()):
        yield from _nodes(branch, level)
    for child in node.get("properties", {}).values():
        yield from _nodes(child, level + 1)
    if "items" in node:
        yield from _nodes(node["items"], level + 1)


def _check_limits(size: Counter[str], limits: dict[str, int], scope: str) -> None:
    for what, limit in limits.items():
        if size[what] > limit:
            raise NotStrict(f"{scope} may hold only {limit} {what}")
