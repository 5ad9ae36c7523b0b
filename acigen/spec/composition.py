"""Takes `$ref`, `allOf` and unions apart, into the plain parts that a value must match."""

from dataclasses import dataclass, field
from typing import Any

from acigen.spec.ir import Source
from acigen.spec.raw import Defect, Node, Raw, as_list, as_mapping
from acigen.spec.refs import Refs, circular, is_ref

COMPOSING = frozenset({"$ref", "allOf", "oneOf", "anyOf"})
# Keywords that say how a schema is used in one place, and leave its shape alone.
ANNOTATIONS = frozenset(
    {"description", "title", "summary", "default", "example", "examples", "externalDocs", "xml"}
    | {"nullable", "readOnly", "writeOnly", "deprecated", "$comment"}
)


@dataclass(slots=True)
class Composition:
    parts: list[tuple[Raw, Source]] = field(default_factory=list)  # the most specific last
    unions: list[list[Node]] = field(default_factory=list)
    exclusive: bool = False  # the last union is a oneOf
    nullable: bool = False
    defects: list[Defect] = field(default_factory=list)


class Composer:
    def __init__(self, refs: Refs, ref_siblings: bool) -> None:
        self._refs = refs
        self._ref_siblings = ref_siblings  # whether constraints beside a `$ref` count, as from 3.1
        self._ends: dict[Source, Node] = {}

    def skip_aliases(self, raw: Any, source: Source) -> Node:
        """The end of a chain of bare references, or the last link before a broken one."""
        passed: dict[Source, None] = {}
        while is_ref(raw) and len(raw) == 1 and source not in passed:
            passed[source] = None
            try:
                raw, source = self._ends.get(source) or self._refs.target(raw["$ref"], source)
            except Defect:
                break  # `compose` meets it again, and reports it
        if len(passed) > 1:
            self._ends.update(dict.fromkeys(passed, (raw, source)))
        return raw, source

    def compose(self, nodes: list[Node]) -> Composition:
        found = Composition()
        pending, seen = list(nodes), set()
        while pending:
            raw, source = pending.pop()
            if source in seen:
                continue
            seen.add(source)
            if not isinstance(raw, dict):
                raw = {"type": raw} if isinstance(raw, str) else {}
            if is_ref(raw):
                if not self._ref_siblings:
                    raw = {key: raw[key] for key in raw if key == "$ref" or _is_annotation(key)}
                try:
                    pending.append(self._refs.target(raw["$ref"], source))
                except Defect as defect:
                    found.defects.append(defect)
            found.parts.append((raw, source))
            pending += _members(raw, "allOf", source)
            for keyword in ("oneOf", "anyOf"):
                members = self._alternatives(raw, keyword, source, found)
                # A subtype that extends the union of all subtypes has made its choice.
                if any(place in seen for _, place in members):
                    continue
                if len(members) == 1:
                    pending += members
                elif members:
                    found.unions.append(members)
                    found.exclusive = keyword == "oneOf"
        if not found.defects and all(is_ref(raw) for raw, _ in found.parts):
            found.defects.append(circular(found.parts[0][1]))
        found.parts.reverse()
        return found

    def wrapped(self, raw: Raw, source: Source) -> list[Node]:
        """The schemas that this one is made of, if it adds nothing to their shape."""
        if is_ref(raw) and (not self._ref_siblings or not has_shape(raw, ignore=COMPOSING)):
            try:
                return [self._refs.target(raw["$ref"], source)]
            except Defect:
                return []
        if has_shape(raw, ignore=COMPOSING | {"type"}):
            return []
        return [node for key in ("allOf", "oneOf", "anyOf") for node in _members(raw, key, source)]

    def _alternatives(
        self, raw: Raw, keyword: str, source: Source, found: Composition
    ) -> list[Node]:
        """The members of a union, apart from null and from the union itself."""
        members = {}
        for written in _members(raw, keyword, source):
            member, place = self.skip_aliases(*written)
            if _is_null(as_mapping(member)):
                found.nullable = True
            elif place != source and member is not False:
                members[place] = member, place
        return list(members.values())


def has_shape(raw: Any, ignore: frozenset[str] = frozenset()) -> bool:
    """Whether a schema does more than annotate, or allow null."""
    if not isinstance(raw, dict) or _is_null(raw):
        return False
    return not all(key in ignore or _is_annotation(key) for key in raw)


def _is_annotation(key: str) -> bool:
    return key in ANNOTATIONS or key.startswith("x-")


def _members(raw: Raw, keyword: str, source: Source) -> list[Node]:
    return [(each, source.child(keyword, i)) for i, each in enumerate(as_list(raw.get(keyword)))]


def _is_null(raw: Raw) -> bool:
    return (
        raw.get("type", "") in ("null", ["null"], None)
        or raw.get("enum") == [None]
        or raw.get("const", "") is None
    )
