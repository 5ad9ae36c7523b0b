"""A tool in the making: the endpoints in it, and the part that each plays."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from acigen.design.endpoints import Endpoint, Input
from acigen.design.prose import plain
from acigen.design.routes import noun_in
from acigen.design.words import mentions, stems, words
from acigen.runtime.plan import Earlier, Tool
from acigen.runtime.record import Risk
from acigen.spec.ir import Schema

MAX_FACETS = 12
FORMAT = "format"
_DEGREES = frozenset(
    "base basic brief compact detail detailed dto full item minimal model object private public"
    " response result search short simple simplified summary view vo with".split()
)


class Member(Struct, frozen=True, eq=False, dict=True):
    """An endpoint in a tool. The mappings are by the name of its input."""

    endpoint: Endpoint
    part: str = ""  # the facet; "" for a main call
    view: str = ""  # the value of the switch that chooses it
    switch: str = FORMAT
    names: dict[str, str] = {}  # where the tool's argument has another
    earlier: dict[str, Earlier] = {}
    constants: dict[str, Any] = {}

    @cached_property
    def arguments(self) -> dict[str, Input]:
        """The inputs that a caller gives, by the tool's name for them."""
        return {
            self.names.get(each.name, each.name): each
            for each in self.endpoint.inputs
            if each.name not in self.earlier and each.name not in self.constants
        }

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(name for name, each in self.arguments.items() if each.required)


class Draft(Struct, frozen=True, eq=False, dict=True):
    members: tuple[Member, ...]  # the first leads
    reasons: tuple[str, ...] = ()
    name: str = ""  # as designed; the user may rename it
    previous: Tool | None = None  # what it was in the last plan
    declared: bool = False  # the user listed its operations

    @property
    def lead(self) -> Endpoint:
        return self.members[0].endpoint

    @cached_property
    def mains(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if not member.part)

    @cached_property
    def modes(self) -> tuple[Member, ...]:
        """The main calls that a caller chooses among by the arguments that it gives."""
        return tuple(member for member in self.mains if member.view == self.members[0].view)

    @cached_property
    def facets(self) -> tuple[str, ...]:
        return tuple(sorted({member.part for member in self.members} - {""}))

    @property
    def risk(self) -> Risk:
        return max(member.endpoint.risk for member in self.members)

    @property
    def has_views(self) -> bool:
        return any(member.view for member in self.members)

    @cached_property
    def is_free(self) -> bool:
        """Whether it may be dissolved into another tool."""
        return not (self.previous or self.declared or self.lead.is_split or self.name_in_spec)

    @property
    def name_in_spec(self) -> str:
        """The name that x-acigen gives it."""
        configs = (member.endpoint.config for member in reversed(self.mains))
        return next((each.name for each in configs if each and each.name), "")

    def alone(self) -> Draft:
        """Its first operation, under the same names."""
        named = tuple(reason for reason in self.reasons if reason.startswith("name: "))
        lead = Member(self.lead, names=self.members[0].names)
        return replace(self, members=(lead,), reasons=named)

    def joined(self, members: Iterable[Member], reason: str) -> Draft:
        reasons = dict.fromkeys((*self.reasons, f"merge: {reason}"))
        return replace(self, members=(*self.members, *members), reasons=tuple(reasons))


def clash(members: Iterable[Member], *, remembered: bool = False) -> str:
    """An argument that would mean one thing to one member and another to the next, or "".

    Callers rely on a remembered tool, so only another unit or form of a value breaks one up.
    """
    seen: dict[str, Input] = {}
    for member in members:
        for name, each in member.arguments.items():
            first = seen.setdefault(name, each)
            if first is not each and (
                _form_of(first) != _form_of(each) or not (remembered or _same_meaning(first, each))
            ):
                return name
    return ""


def _same_meaning(one: Input, other: Input) -> bool:
    if _values_of(one) != _values_of(other):
        return False
    if "path" in (one.field.binding.location, other.field.binding.location):
        return True
    if not same_type(one.field.schema, other.field.schema):
        return False
    own = set(words(one.name))
    said, also_said = (_topic(each.field.description) - own for each in (one, other))
    return len(said) < 3 or len(also_said) < 3 or bool(said & also_said)


def _form_of(each: Input) -> tuple[Any, ...]:
    rule = each.rule
    if rule is None or (rule.kind == "enum" and not rule.labels):
        return ()
    return rule.kind, rule.unit, rule.format, rule.zone, rule.root, rule.labels


def _values_of(each: Input) -> list[str]:
    return sorted(map(str, each.rule.values)) if each.rule else []


def same_type(one: Schema, other: Schema) -> bool:
    def outline(schema: Schema | None) -> tuple[Any, ...]:
        return (schema.types, schema.properties.keys(), len(schema.variants)) if schema else ()

    return outline(one) == outline(other) and outline(one.items) == outline(other.items)


def _topic(description: str) -> set[str]:
    return {word for word in stems(words(plain(description))) if len(word) > 3}


def likeness(one: Endpoint, other: Endpoint) -> float | None:
    """How alike the things that they return are, from 0 to 1. None if a spec does not say."""
    if one.subject is None or other.subject is None:
        return None
    mine, theirs = _fields(one.subject), _fields(other.subject)
    names = one.subject.name, other.subject.name
    if names[0] and names[0] == names[1] and mine == theirs:
        return 1.0
    if not mine or not theirs:
        return None
    shared = len(mine & theirs)
    owners = (*words(noun_in(one.owner)), *words(noun_in(other.owner)))
    if all(names) and not _same_kind(*names, owners):
        return 0.6 * shared / len(mine | theirs)
    # A summary of a thing is that thing, but `id` and `name` alone prove nothing.
    return shared / min(len(mine), len(theirs)) if shared > 2 else shared / len(mine | theirs)


def _fields(schema: Schema) -> set[str]:
    return set(schema.properties).union(*(each.properties for each in schema.variants))


def _same_kind(one: str, other: str, owners: tuple[str, ...]) -> bool:
    """Whether schemas' names agree, but for whose it is and how much of it is shown."""
    mine, theirs = (
        tuple(w for w in stems(words(name)) if w not in _DEGREES and not mentions(owners, w))
        for name in (one, other)
    )
    return all(mentions(theirs, w) for w in mine) and all(mentions(mine, w) for w in theirs)
