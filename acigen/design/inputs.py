"""Sort an operation's fields into credentials, paging, constants and what a caller gives."""

from collections.abc import Container
from typing import Any, Literal

from msgspec import UNSET
from msgspec.structs import replace

from acigen.design.argument_names import CALLS, base_name, free_name, singular_noun
from acigen.design.credentials import is_credential, with_credentials
from acigen.design.endpoints import Endpoint, Input
from acigen.design.fields import Field
from acigen.design.kinds import argument_name, infer_rule
from acigen.design.paging import find_paging, wire_parameters
from acigen.design.pins import Pins
from acigen.design.routes import noun_in
from acigen.runtime.paging.model import Paging
from acigen.runtime.plan import Service

_NOT_NOUNS = CALLS | {"list", "page", "query", "search"}
_PLACES = {"path": 0, "query": 1, "querystring": 1, "body": 2, "header": 3, "cookie": 4}


def with_inputs(
    endpoint: Endpoint, service: Service, told: Paging | Literal[False] | None, pins: Pins
) -> Endpoint:
    """`told` is the paging that the user has set."""
    operation, fields = endpoint.operation, endpoint.request.fields
    paging = told or None
    if told is None and not endpoint.writes:
        paging = find_paging(operation, fields, endpoint.answer.schema)
    paged = wire_parameters(paging) if paging else set()
    configured = {name.lower() for name in service.settings.headers}
    schemes = service.schemes | service.settings.auth
    credentials, given, idempotency_header = [], [], ""
    for each in fields:
        wire, location = each.binding.wire, each.binding.location
        header = wire.lower() if location == "header" else ""
        if header in configured or (wire in paged and location in {"query", "body"}):
            continue
        if header and paging and paging.position_in_header and wire == paging.position:
            continue
        if is_credential(each, schemes, bool(operation.security)):
            credentials.append(each)
        elif endpoint.writes and "idempotency" in header:
            idempotency_header = wire
        else:
            given.append(each)
    named = {each.name: each for each in _named(given, endpoint, service)}
    inputs = [(each, _fixed_value(each, endpoint, pins, named)) for each in named.values()]
    return replace(
        endpoint,
        paging=paging,
        inputs=tuple(each for each, value in inputs if value is UNSET),
        constants=tuple(
            replace(each.field.binding, constant=value)
            for each, value in inputs
            if value is not UNSET
        ),
        security=with_credentials(operation.security, credentials, service),
        idempotency_header=idempotency_header,
    )


def _fixed_value(each: Input, endpoint: Endpoint, pins: Pins, neighbours: Container[str]) -> Any:
    choices = each.field.schema.enum
    if each.required and len(choices) == 1 and each.field.binding.location in {"header", "query"}:
        return choices[0]
    return pins.value_of(each, endpoint.id, neighbours)


def _named(fields: list[Field], endpoint: Endpoint, service: Service) -> list[Input]:
    route, operation = endpoint.route, endpoint.operation
    things = [each for each in route.segments if each not in _NOT_NOUNS]
    if things[1:] and things[-1] == endpoint.phrase.verb:
        things.pop()  # /order/pay?id= takes the id of an order
    noun = singular_noun(noun_in(tuple(things)))
    wanted = []
    for each in sorted(fields, key=lambda each: _order(each, operation.path)):
        rule = infer_rule(each, operation)
        if rule and rule.kind == "datetime":
            # Said in the rule, two services' forms of a time are never merged as one argument.
            wire_form = rule.format or service.settings.time_format
            rule = replace(rule, format=wire_form, zone=rule.zone or service.settings.time_zone)
        wanted.append(
            Input(
                argument_name(base_name(each, route, not endpoint.writes, noun), rule), each, rule
            )
        )
    taken: set[str] = set()
    for place in sorted(range(len(wanted)), key=lambda place: _claim(wanted[place])):
        name = free_name(wanted[place].name, wanted[place].field, noun, taken)
        taken.add(name)
        if name != wanted[place].name:
            wanted[place] = replace(wanted[place], name=name)
    return wanted


def _order(each: Field, path: str) -> tuple[int, int, bool, str]:
    wire, location = each.binding.wire, each.binding.location
    return _PLACES[location], path.find(f"{{{wire}}}") if location == "path" else 0, not wire, wire


def _claim(each: Input) -> tuple[bool, bool]:
    """A name goes to a key of the path, then to the field that the API itself calls so."""
    return each.field.binding.location != "path", each.name != each.field.binding.wire
