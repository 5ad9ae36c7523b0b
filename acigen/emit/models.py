"""JSON Schemas as annotations, and the definitions that those annotations need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from acigen.runtime.plan import SHAPES
from acigen.runtime.record import JsonSchema

from .cycles import endless_shapes
from .layout import WIDTH, literal, width
from .names import TypeNames, camel, is_attribute, item_name
from .usage import OWN, local, own_names

_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}

_LONGEST_UNION = 2000  # characters, of one that is written out wherever it is used


class Key(Struct, frozen=True):
    """One key of a TypedDict."""

    name: str
    annotation: str
    required: bool = False
    description: str = ""


class Models:
    """Collects what models.py defines. A type is a list of the members of a union.

    An annotation that would not fit in `room` columns becomes an alias, so lines stay short.
    """

    def __init__(self, shapes: Mapping[str, JsonSchema]) -> None:
        self.classes: dict[str, tuple[Key, ...]] = {}
        self.bases: dict[str, str] = {}  # of the classes that extend another
        self.aliases: dict[str, Sequence[str]] = {}  # each after those that it refers to
        self._shapes = shapes
        self._names = TypeNames()
        self._shape_names = {key: self._names.claim(camel(key)) for key in sorted(shapes)}
        self._endless = {self._shape_names[key] for key in endless_shapes(shapes)}
        self._resolved: dict[str, list[str]] = {}
        for key, name in self._shape_names.items():
            if _is_class(shapes[key]):
                self.classes[name] = self._keys(shapes[key], name)

    def annotation(self, schema: JsonSchema, name: str, room: int) -> str:
        return self.fit(self.members(schema, name, room), name, room)

    def members(self, schema: JsonSchema, name: str, room: int) -> list[str]:
        """The schema's type. What must be defined for it is named after `name`."""
        if scalar := _scalar(schema):
            return scalar.split(" | ")
        variants = list(_variants(schema))
        choices = [value for variant in variants for value in variant.get("enum", ())]
        members = _literals(choices)
        others = [variant for variant in variants if "enum" not in variant]
        several = sum(map(_is_class, others)) > 1
        for variant in others:
            members += self._plain(variant, name + _tag(variant) if several else name, room)
        return union(members)

    def fit(self, members: Sequence[str], name: str, room: int) -> str:
        text = " | ".join(members)
        solid = [member for member in members if member != "None"]
        is_one_name = len(solid) == 1 and "|" not in solid[0] and "Literal[" not in text
        if width(text) <= room or not solid or is_one_name:
            return text
        if len(solid) > 1:
            solid = [self.fit([member], name + "Value", WIDTH - 6) for member in solid]
        if self._is_endless(solid):
            return " | ".join([*solid, *members[len(solid) :]])
        name = self._names.claim(name)
        self.aliases[name] = solid
        return OWN + name + (" | None" if "None" in members else "")

    def define(self, name: str, keys: Iterable[Key], base: str = "") -> str:
        """Add a TypedDict of the keys, and of those of the class `base`."""
        name, base, keys = self._names.claim(name), local(base), tuple(keys)
        inherited = self.classes.get(base, ())
        added = {key.name for key in keys}
        if base and all(map(is_attribute, added)) and added.isdisjoint(k.name for k in inherited):
            self.bases[name] = base
        else:
            keys = (*(key for key in inherited if key.name not in added), *keys)
        return self._add_class(name, keys, base)

    def _add_class(self, name: str, keys: tuple[Key, ...], base: str = "") -> str:
        self.classes[name] = keys
        if base in self._endless or self._is_endless(key.annotation for key in keys):
            self._endless.add(name)
        return OWN + name

    def _is_endless(self, annotations: Iterable[str]) -> bool:
        """Such a type gets no alias: mypy would walk every path through its cycles, for minutes."""
        return not self._endless.isdisjoint(own_names(annotations))

    def _plain(self, schema: JsonSchema, name: str, room: int) -> list[str]:
        if "$ref" in schema:
            return self._shape(schema["$ref"].removeprefix(SHAPES))
        kinds = schema.get("type") or ("object" if "properties" in schema else ())
        members = []
        for kind in [kinds] if isinstance(kinds, str) else kinds:
            if kind == "array":
                members.append(
                    f"list[{self._inner(schema.get('items'), item_name(name), room - 6)}]"
                )
            elif kind == "object" and schema.get("properties"):
                own = self._names.claim(name)
                members.append(self._add_class(own, self._keys(schema, own)))
            elif kind == "object":
                values = self._inner(schema.get("additionalProperties"), name + "Value", room - 11)
                members.append(f"dict[str, {values}]")
            elif kind == "string" and schema.get("format") == "binary":
                members.append("Binary")
            else:
                members.append(_SCALARS.get(kind, "Any"))
        return members or ["Any"]

    def _inner(self, schema: object, name: str, room: int) -> str:
        return self.annotation(schema, name, max(room, 20)) if isinstance(schema, dict) else "Any"

    def _keys(self, schema: JsonSchema, owner: str) -> tuple[Key, ...]:
        required = set(schema.get("required", ()))
        keys = []
        for name, inner in sorted(self._properties(schema).items()):
            annotation = _scalar(inner) or self.annotation(
                inner, owner + camel(name), room_for_key(name)
            )
            keys.append(Key(name, annotation, name in required, inner.get("description", "")))
        return tuple(keys)

    def _properties(self, schema: JsonSchema) -> dict[str, JsonSchema]:
        """Its own, and those that only some of its variants have."""
        further: dict[str, list[JsonSchema]] = {}
        for variant in schema.get("anyOf", ()):
            variant = self._shapes.get(variant.get("$ref", "").removeprefix(SHAPES), variant)
            for name, inner in variant.get("properties", {}).items():
                if inner not in further.setdefault(name, []):
                    further[name].append(inner)
        own: dict[str, JsonSchema] = schema["properties"]
        return {name: {"anyOf": forms} for name, forms in further.items()} | own

    def _shape(self, key: str) -> list[str]:
        shape, name = self._shapes[key], self._shape_names[key]
        if _is_class(shape):
            return [OWN + name, "None"] if "null" in shape.get("type", ()) else [OWN + name]
        if key not in self._resolved:
            self._resolved[key] = ["Any"]  # where a union holds itself
            members = self.members(shape, name + "Value", WIDTH - len(name) - 14)
            solid = [member for member in members if member != "None"]
            if self._is_endless(solid):
                members = members if sum(map(len, members)) <= _LONGEST_UNION else ["Any"]
            elif solid and solid != ["Any"]:
                self.aliases[name] = solid
                members = [OWN + name, *members[len(solid) :]]
            self._resolved[key] = members
        return self._resolved[key]


def room_for_key(name: str) -> int:
    return WIDTH - len(f"    {name}: NotRequired[]")


def union(members: Iterable[str]) -> list[str]:
    """The members, each once, with None last."""
    distinct = list(dict.fromkeys(members))
    if "Any" in distinct or not distinct:
        return ["Any"]
    if "float" in distinct and "int" in distinct:
        distinct.remove("int")
    return sorted(distinct, key=lambda member: member == "None")


def _scalar(schema: JsonSchema) -> str:
    """A short cut for most schemas: a plain scalar, which may be null. "" for the others."""
    if "enum" in schema or "anyOf" in schema or schema.get("format") == "binary":
        return ""
    match schema.get("type"):
        case str(kind):
            return _SCALARS.get(kind, "")
        case [kind, "null"] if kind in _SCALARS:
            return _SCALARS[kind] + " | None"
    return ""


def _literals(values: Sequence[Any]) -> list[str]:
    """The members that allow these values. Literal takes only some types."""
    spelled = dict.fromkeys(literal(value) for value in values if type(value) in (str, int))
    loose = {bool: "bool", float: "float", type(None): "None"}
    others = [loose.get(type(value), "Any") for value in values if type(value) not in (str, int)]
    return [f"Literal[{', '.join(spelled)}]", *others] if spelled else others


def _variants(schema: JsonSchema) -> Iterator[JsonSchema]:
    if "anyOf" in schema and "properties" not in schema:
        for variant in schema["anyOf"]:
            is_typed = "type" not in schema or not {"type", "$ref", "anyOf"}.isdisjoint(variant)
            yield from _variants(variant if is_typed else {"type": schema["type"]} | variant)
    else:
        yield schema
        if "enum" in schema and "null" in schema.get("type", ()):
            yield {"type": "null"}


def _is_class(schema: JsonSchema) -> bool:
    kinds = schema.get("type", "object")
    is_object = kinds == "object" or set(kinds) - {"null"} == {"object"}
    return is_object and bool(schema.get("properties")) and "enum" not in schema


def _tag(variant: JsonSchema) -> str:
    """The constant that tells this member of a union from the others, as part of a name."""
    for _, inner in sorted(variant.get("properties", {}).items()):
        if len(inner.get("enum", ())) == 1:
            return camel(str(inner["enum"][0]))
    return ""
