"""An operation with all that can be decided about it alone: inputs, reply, phrase and risk."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.argument_names import BARE
from acigen.design.config import ToolConfig
from acigen.design.credentials import Security
from acigen.design.fields import Field, Request
from acigen.design.phrases import Phrase
from acigen.design.readings import Readings
from acigen.design.replies import Answer
from acigen.design.routes import KEY, Route, Segments, Tree, is_lookup, noun_in
from acigen.design.words import is_plural, mentions, stems, words
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.paging.model import Paging
from acigen.runtime.plan import Binding
from acigen.runtime.record import Risk, is_write
from acigen.spec.ir import Operation, Schema

_SINGLES = frozenset({"current", "default", "latest", "local", "lookup"})
_PLACES_IN_LIST = frozenset({"count", "cursor", "limit", "offset"})


class Input(Struct, frozen=True):
    """A field that a caller gives."""

    name: str
    field: Field
    rule: Rule | None

    @property
    def required(self) -> bool:
        return self.field.binding.required


class Endpoint(Struct, frozen=True, eq=False, dict=True):
    operation: Operation
    route: Route
    tree: Tree
    request: Request
    answer: Answer
    readings: Readings
    phrase: Phrase
    phrase_source: str
    risk: Risk
    risk_reason: str
    config: ToolConfig | None  # its x-acigen
    paging: Paging | None = None
    inputs: tuple[Input, ...] = ()
    constants: tuple[Binding, ...] = ()
    security: Security = ()
    idempotency_header: str = ""

    @cached_property
    def id(self) -> str:
        return f"{self.operation.service}: {self.operation.key}"

    @cached_property
    def writes(self) -> bool:
        return is_write(self.risk)

    @cached_property
    def scope(self) -> Segments:
        return self.tree.scope_of(self.route.segments)

    @cached_property
    def owner(self) -> Segments:
        """Its scope, or else the top-level item that it is under."""
        segments = self.route.segments
        if self.scope or KEY not in segments[1:2]:
            return self.scope
        end = next((n for n in range(2, len(segments)) if segments[n] != KEY), 0)
        return segments[:end]

    @cached_property
    def keys(self) -> frozenset[str]:
        """The names of the inputs that it cannot run without."""
        return frozenset(each.name for each in self.inputs if each.required)

    @cached_property
    def owner_keys(self) -> frozenset[str]:
        wires = self.route.keys[: self.owner.count(KEY)]
        return frozenset(each.name for each in self.inputs if each.field.binding.wire in wires)

    @cached_property
    def filters(self) -> tuple[Input, ...]:
        """The inputs that shape its answer, as against those that say whose answer it is."""
        return tuple(each for each in self.inputs if each.field.binding.location != "path")

    @cached_property
    def is_list(self) -> bool:
        if self.paging or self.writes:
            return bool(self.paging)
        schema = self.answer.schema
        if self.phrase.verb in verbs.SEARCH:
            return not (self.route.is_item or self.finds_one)
        many = not self.route.is_item and is_plural(noun_in(self.route.segments))
        return many and not (schema and schema.properties)

    @cached_property
    def finds_one(self) -> bool:
        """Whether it looks one thing up, as /users/find?email= does, whatever its verb."""
        last, schema = "".join(self.route.segments[-1:]), self.answer.schema
        if self.paging or schema is None or not schema.properties:
            return False
        if last in _SINGLES and stems(words(schema.name)[-1:]) == stems(self.phrase.object[-1:]):
            return True
        finds = last.partition("_")[0] == "find" and not is_plural(last)
        finds = finds and self.readings.prose.verb != "search"
        return bool(self.keys) and (is_lookup(last) or finds)

    @cached_property
    def names_one(self) -> bool:
        """Whether the path ends in the key of one of the things that its object names."""
        route, subject = self.route, self.phrase.object
        if not (route.is_item and subject and (key := words(route.keys[-1]))):
            return False
        noun = words(noun_in(route.segments))
        if key[-1] in _PLACES_IN_LIST or ("by" in noun[1:] and key[-1] not in BARE):
            return False  # /getDeparturesByStation/{station}
        if noun and self.phrase.ending[-1:] == noun[-1:]:
            noun = subject  # as in /attributes/computed/{id}
        if is_plural(key[-1]) or not mentions(noun, subject[-1]):
            return self.phrase.rest == ("by", "id") and key[-1] == "id" and not self.paging
        if all(word in BARE or mentions(noun + subject, word) for word in key):
            return True
        # A path's plural is a convention, and an author's is a choice.
        is_object = route.by_id and self.answer.schema and self.answer.schema.properties
        is_convention = self.phrase_source == "path" and self.phrase.verb not in verbs.SEARCH
        return bool(is_convention or is_object) and not self.is_list

    @property
    def is_split(self) -> bool:
        return bool(self.config and self.config.split)

    @property
    def needs_own_tool(self) -> bool:
        """Whether its x-acigen says something of a tool, which a facet would lose."""
        of_tool = self.config and replace(self.config, risk=None, paging=None, domain="")
        return of_tool not in (None, ToolConfig())

    @property
    def is_check(self) -> bool:
        """Whether it answers yes or no by its status alone."""
        responses = self.operation.responses
        is_read = not self.writes and self.phrase.verb not in verbs.SEARCH
        return is_read and "204" in responses and "200" not in responses

    @cached_property
    def subject(self) -> Schema | None:
        """The schema of what it returns, or of one item of that."""
        schema = self.answer.schema
        for name in self.paging.items if self.paging else ():
            schema = schema.properties.get(name) if schema else None
        return schema.items if schema and self.paging else schema
