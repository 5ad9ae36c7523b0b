"""All that can be decided about one operation by itself: inputs, reply, paging, phrase and risk."""

from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from acigen.design import verbs
from acigen.design.argument_names import base_name, free_name, singular_noun
from acigen.design.config import ToolConfig
from acigen.design.credentials import Security, is_credential, with_credentials
from acigen.design.fields import Field, Request, fields_of
from acigen.design.kinds import argument_name, infer_rule
from acigen.design.paging import find_paging, wire_parameters
from acigen.design.phrases import Phrase, read_operation
from acigen.design.replies import Answer, answer_of
from acigen.design.risk import judge
from acigen.design.routes import KEY, Route, Segments, Tree, noun_in
from acigen.design.wording import choose_phrase
from acigen.design.words import is_plural, snake
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.paging.model import Paging
from acigen.runtime.plan import Binding, Service
from acigen.runtime.record import Risk, is_write
from acigen.spec.ir import Operation, Schema

_NOT_NOUNS = (verbs.ALL - verbs.ALSO_NOUNS) | {"detail", "info", "list", "page", "query", "search"}
_PLACES = {"path": 0, "query": 1, "querystring": 1, "body": 2, "header": 3, "cookie": 4}


@dataclass(frozen=True, slots=True)
class Input:
    """A field that a caller gives."""

    name: str
    field: Field
    rule: Rule | None

    @property
    def required(self) -> bool:
        return self.field.binding.required


@dataclass(frozen=True, eq=False)
class Endpoint:
    operation: Operation
    route: Route
    tree: Tree
    request: Request
    answer: Answer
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
    def filters(self) -> tuple[Input, ...]:
        """The inputs that shape its answer, as against those that say whose answer it is."""
        return tuple(each for each in self.inputs if each.field.binding.location != "path")

    @cached_property
    def is_list(self) -> bool:
        if self.paging or self.writes:
            return bool(self.paging)
        schema = self.answer.schema
        if self.phrase.verb in verbs.SEARCH:
            return not self.route.is_item
        many = not self.route.is_item and is_plural(noun_in(self.route.segments))
        return many and not (schema and schema.properties)

    @property
    def is_check(self) -> bool:
        """Whether it answers yes or no by its status alone."""
        responses = self.operation.responses
        return not self.writes and "204" in responses and "200" not in responses

    @cached_property
    def subject(self) -> Schema | None:
        """The schema of what it returns, or of one item of that."""
        schema = self.answer.schema
        for name in self.paging.items if self.paging else ():
            schema = schema.properties.get(name) if schema else None
        return schema.items if schema and self.paging else schema


def study(
    operation: Operation,
    route: Route,
    tree: Tree,
    service: Service,
    config: ToolConfig | None,
    has_writer: bool,
) -> Endpoint:
    """The endpoint without its inputs, which is enough to select it."""
    request = fields_of(operation)
    readings = read_operation(operation, route, tree)
    phrase, phrase_source = choose_phrase(operation, route, readings)
    risk, reason = judge(operation, route, readings, phrase, request.fields, has_writer)
    if config and config.risk:
        risk, reason = config.risk, "set by x-acigen"
    answer = answer_of(operation, service.envelope)
    return Endpoint(
        operation, route, tree, request, answer, phrase, phrase_source, risk, reason, config
    )


def with_inputs(endpoint: Endpoint, service: Service) -> Endpoint:
    """Sort the fields into credentials, paging, constants and what the caller gives."""
    operation, fields = endpoint.operation, endpoint.request.fields
    paging = None if endpoint.writes else find_paging(operation, fields, endpoint.answer.schema)
    if endpoint.config and endpoint.config.paging is not None:
        paging = endpoint.config.paging or None
    paged = wire_parameters(paging) if paging else set()
    hidden = {name.lower() for name in service.settings.headers}
    schemes = service.schemes | service.settings.auth
    credentials, constants, given, idempotency_header = [], [], [], ""
    for field in fields:
        binding, schema = field.binding, field.schema
        header = binding.wire.lower() if binding.location == "header" else ""
        if header in hidden or (binding.wire in paged and binding.location in {"query", "body"}):
            continue
        if is_credential(field, schemes, bool(operation.security)):
            credentials.append(field)
        elif endpoint.writes and "idempotency" in snake(header):
            idempotency_header = binding.wire
        elif binding.required and len(schema.enum) == 1 and binding.location in {"header", "query"}:
            constants.append(structs.replace(binding, constant=schema.enum[0]))
        else:
            given.append(field)
    declared = [field for field in credentials if not is_configured(field, service)]
    return replace(
        endpoint,
        paging=paging,
        inputs=_named(given, endpoint),
        constants=tuple(constants),
        security=with_credentials(operation.security, declared, service.schemes),
        idempotency_header=idempotency_header,
    )


def is_configured(field: Field, service: Service) -> bool:
    wire = field.binding.wire.lower()
    return any(scheme.name.lower() == wire for scheme in service.settings.auth.values())


def _named(fields: list[Field], endpoint: Endpoint) -> tuple[Input, ...]:
    route, operation = endpoint.route, endpoint.operation
    noun = singular_noun(noun_in(tuple(s for s in route.segments if s not in _NOT_NOUNS)))
    fields.sort(key=lambda field: _order(field, operation.path))
    wanted = []
    for field in fields:
        rule = infer_rule(field, operation)
        wanted.append(
            (argument_name(base_name(field, route, not endpoint.writes, noun), rule), field, rule)
        )
    # Among equals, the field that the API itself calls so keeps the name.
    claims = sorted(
        wanted,
        key=lambda each: (each[1].binding.location != "path", each[0] != each[1].binding.wire),
    )
    names: dict[int, str] = {}
    taken: set[str] = set()
    for name, field, _ in claims:
        names[id(field)] = free_name(name, field, noun, taken)
        taken.add(names[id(field)])
    return tuple(Input(names[id(field)], field, rule) for _, field, rule in wanted)


def _order(field: Field, path: str) -> tuple[int, int, bool, str]:
    wire, location = field.binding.wire, field.binding.location
    return _PLACES[location], path.find(f"{{{wire}}}") if location == "path" else 0, not wire, wire
