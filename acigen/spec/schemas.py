"""Builds the graph of schemas.

A schema is handed out empty and filled from a queue, so cycles and long chains need no recursion.
"""

import math
import re
from itertools import chain, product
from pathlib import PurePosixPath
from typing import Any

from acigen.spec.composition import COMPOSING, Composer, has_shape
from acigen.spec.ir import Schema, Source
from acigen.spec.keywords import apply_keywords, settle
from acigen.spec.limits import MAX_MERGED_PARTS, too_complex
from acigen.spec.raw import Defect, Node, Raw, as_mapping
from acigen.spec.refs import Refs, is_ref, pointer_keys
from acigen.spec.unions import add_constants, untangle

_COMPONENT = re.compile(r"(/components/schemas|/definitions|.*/\$defs)/[^/]+")
_MAX_COMBINATIONS = 64  # of the members of unions that all apply
_NESTING = frozenset(
    {"properties", "additionalProperties", "patternProperties", "items", "prefixItems"}
    | {"discriminator", "then", "else", "dependentSchemas", "unevaluatedProperties"}
)

type Parts = list[tuple[Raw, Source]]


class Schemas:
    def __init__(self, refs: Refs, ref_siblings: bool) -> None:
        self._refs = refs
        self._composer = Composer(refs, ref_siblings)
        self._made: dict[Source, Schema] = {}
        self._merged: dict[tuple[Source, ...], Schema] = {}
        self._merged_parts = 0
        self._empty: list[tuple[Schema, list[Node]]] = []
        self._properties: dict[tuple[Source, ...], tuple[dict[str, Schema], set[str]]] = {}
        self._defects: dict[Schema, Defect] = {}
        self._sound: set[Schema] = set()  # known to need no defective part

    def read(self, raw: Any, source: Source) -> Schema:
        """A part that cannot be read is reported, and accepts any value."""
        schema = self._promise(raw, source)
        unions = []
        while self._empty:
            filled, nodes = self._empty.pop()
            self._fill(filled, nodes)
            if filled.variants:
                unions.append(filled)
        if len(unions) > 1:
            untangle(unions)
        return schema

    def read_input(self, raw: Any, source: Source) -> Schema:
        """Raises Defect if a part that the caller has to send cannot be read."""
        schema = self.read(raw, source)
        pending, seen = [schema] if self._defects else [], set()
        while pending:
            each = pending.pop()
            if each in self._defects:
                raise self._defects[each].with_traceback(None)
            if each not in seen and each not in self._sound:
                seen.add(each)
                pending += [each.items] if each.items else []
                pending += [
                    member
                    for name, member in each.properties.items()
                    if name in each.required and not member.read_only
                ]
        self._sound |= seen
        return schema

    def _promise(self, raw: Any, source: Source) -> Schema:
        if is_ref(raw):
            raw, source = self._composer.skip_aliases(raw, source)
        schema = self._made.get(source)
        if schema is None:
            schema = self._made[source] = Schema(source)
            self._empty.append((schema, [(raw, source)]))
        return schema

    def _promise_all(self, nodes: list[Node]) -> Schema:
        """The schema of values that match every node."""
        if len(nodes) > 1:
            ends = (self._composer.skip_aliases(*node) for node in nodes)
            nodes = list({source: (raw, source) for raw, source in ends}.values())
        if len(nodes) == 1:
            return self._promise(*nodes[0])
        key = tuple(source for _, source in nodes)
        if key not in self._merged:
            self._merged_parts += len(key)
            if self._merged_parts > MAX_MERGED_PARTS:
                raise too_complex(key[-1])
            self._merged[key] = Schema(key[-1])
            self._empty.append((self._merged[key], nodes))
        return self._merged[key]

    def _fill(self, schema: Schema, nodes: list[Node]) -> None:
        parts, found = nodes, None
        raw = nodes[0][0]
        if len(nodes) > 1 or not isinstance(raw, dict) or not COMPOSING.isdisjoint(raw):
            found = self._composer.compose(nodes)
            parts, schema.nullable = found.parts, found.nullable
            schema.name = self._wrapped_name(nodes)
            for defect in found.defects:
                self._defects[schema] = defect
                self._refs.warnings[defect.diagnostic] = None
        else:
            schema.name = self._name(schema.source)
        nests = False
        for raw, source in parts:
            for key, expected in apply_keywords(schema, raw).items():
                message = f"{key} is not enforced, because it is not {expected}"
                self._refs.warn("bad-bound", source.child(key), message, "correct it or remove it")
            nests = nests or not _NESTING.isdisjoint(raw)
        if found and found.unions:
            self._add_unions(schema, found.unions)
            schema.exclusive = found.exclusive and len(found.unions) == 1 and not schema.enum
        if nests:
            self._add_properties(schema, parts)
            self._add_additional(schema, parts)
            self._add_items(schema, parts)
        if nests and not schema.variants and schema.additional is None and _is_base_type(parts):
            schema.additional = True
        if schema.enum and schema.types == ("array",):
            self._move_enum_to_items(schema, parts)
        if schema.enum or not schema.types or "default" in raw or len(parts) > 1:
            settle(schema, [raw for raw, _ in parts])

    def _add_unions(self, schema: Schema, unions: list[list[Node]]) -> None:
        unions = [members for members in unions if not add_constants(schema, members)]
        if math.prod(map(len, unions)) > _MAX_COMBINATIONS:
            unions = [list(chain(*unions))]  # looser, but every member stays on offer
        if unions:
            schema.variants = tuple(self._promise_all(list(each)) for each in product(*unions))

    def _add_properties(self, schema: Schema, parts: Parts) -> None:
        owners = [(raw, source) for raw, source in parts if not _NESTING.isdisjoint(raw)]
        key = tuple(source for _, source in owners)
        if key not in self._properties:
            self._properties[key] = self._read_properties(owners)
        schema.properties, required = self._properties[key]
        if required:
            schema.required |= required

    def _read_properties(self, parts: Parts) -> tuple[dict[str, Schema], set[str]]:
        """The properties, and those that say `required: true` themselves, as draft 3 had it."""
        nodes: dict[str, list[Node]] = {}
        required = set()
        for raw, source in parts:
            written, place = raw.get("properties"), source.child("properties")
            written, place = self._refs.optional(written, place)
            for name, member in written.items():
                if member is not False:
                    nodes.setdefault(name, []).append((member, place.child(name)))
                if isinstance(member, dict) and member.get("required") is True:
                    required.add(name)
        for raw, source in chain.from_iterable(_conditional_parts(*part) for part in parts):
            for name, member in as_mapping(raw.get("properties")).items():
                nodes.setdefault(name, [(member, source.child("properties", name))])
        return {name: self._promise_all(nodes[name]) for name in sorted(nodes)}, required

    def _add_additional(self, schema: Schema, parts: Parts) -> None:
        for raw, source in parts:
            patterns = as_mapping(raw.get("patternProperties"))
            key = (
                "additionalProperties" if "additionalProperties" in raw else "unevaluatedProperties"
            )
            written = raw.get(key)
            if patterns:
                members = [
                    (patterns[each], source.child("patternProperties", each)) for each in patterns
                ]
                members += [(written, source.child(key))] if written else []
                schema.additional = self._any_of(members)
            elif isinstance(written, dict) and written:
                schema.additional = self._promise(written, source.child(key))
            elif written is not None:
                schema.additional = written not in (False, "false")

    def _add_items(self, schema: Schema, parts: Parts) -> None:
        nodes: list[Node] = []
        for raw, source in parts:
            # The members of a tuple are read as alternatives.
            key = "prefixItems" if "prefixItems" in raw else "items"
            if isinstance(raw.get(key), list):
                members = [(each, source.child(key, i)) for i, each in enumerate(raw[key])]
                if key == "prefixItems" and isinstance(raw.get("items"), dict):
                    members.append((raw["items"], source.child("items")))
                schema.items = self._any_of(members) if members else None
            elif "items" in raw:
                nodes.append((raw["items"], source.child("items")))
        if nodes:
            schema.items = self._promise_all(nodes)

    def _any_of(self, members: list[Node]) -> Schema:
        if all(raw == members[0][0] for raw, _ in members):
            return self._promise(*members[0])
        return Schema(members[0][1], variants=tuple(self._promise(*each) for each in members))

    def _move_enum_to_items(self, schema: Schema, parts: Parts) -> None:
        """Specs often put the values of a list's items on the list."""
        if not any(isinstance(value, list) for value in schema.enum):
            items = [(raw["items"], at.child("items")) for raw, at in parts if "items" in raw]
            values = {"enum": list(schema.enum)}, schema.source.child("enum")
            schema.items, schema.enum = self._promise_all([*items, values]), ()

    def _name(self, source: Source) -> str:
        """The name of the component at this place, if it is one."""
        is_top = source.file != self._refs.main and source.pointer.count("/") < 2
        if not is_top and not _COMPONENT.fullmatch(source.pointer):
            return ""
        return (pointer_keys(source.pointer) or [PurePosixPath(source.file).stem])[-1]

    def _wrapped_name(self, nodes: list[Node]) -> str:
        """The name of the one component that these nodes only annotate or make nullable."""
        seen = set()
        while len(nodes := [node for node in nodes if has_shape(node[0])]) == 1:
            source = nodes[0][1]
            if (name := self._name(source)) or source in seen:
                return name
            seen.add(source)
            nodes = self._composer.wrapped(*nodes[0])
        return ""


def _is_base_type(parts: Parts) -> bool:
    """Whether a value will be of some subtype, with fields that this schema does not list."""
    owners = [raw for raw, _ in parts if "properties" in raw or "discriminator" in raw]
    return len(owners) == 1 and "discriminator" in owners[0]


def _conditional_parts(raw: Raw, source: Source) -> Parts:
    """Parts that apply to some values only. Their properties are offered, and never required."""
    parts = [(as_mapping(raw[key]), source.child(key)) for key in ("then", "else") if key in raw]
    for name, part in as_mapping(raw.get("dependentSchemas")).items():
        parts.append((as_mapping(part), source.child("dependentSchemas", name)))
    return parts
