"""A named draft as a tool of the plan: its steps and arguments."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.drafts import FORMAT, Draft, Member, same_type
from acigen.design.endpoints import Endpoint, Input
from acigen.design.fields import Groups
from acigen.design.kinds import at_least_one, either_or
from acigen.design.prose import clip, plain
from acigen.design.services import servers_of
from acigen.design.shapes import Shapes
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.plan import Argument, Binding, Description, Service, Step, Tool
from acigen.runtime.record import JsonSchema

type Rules = tuple[Groups, ...]

_PARTIAL = re.compile(
    r"only the (?:fields|properties|attributes)|remain unchanged|left unchanged|partial|不传|未传",
    re.I,
)
_OVERWRITES = verbs.UPDATE | {"set", "replace", "save"}
# Doing one of these twice leaves things as doing it once does.
_SETTLES = (
    verbs.UPDATE
    | verbs.DELETE
    | verbs.EXAMINE
    | frozenset(
        "accept activate approve archive block cancel clear close deactivate decline disable dismiss"
        " enable follow hide lock logout mark mute pause pin reject remove rename replace resume revoke"
        " set star stop suspend unarchive unblock unfollow unlock unpin unstar".split()
    )
)


def assemble(draft: Draft, domain: str, services: dict[str, Service], shapes: Shapes) -> Tool:
    lead = draft.lead
    one_of, any_of = _either_or(draft)
    return Tool(
        name=draft.name,
        domain=domain,
        risk=draft.risk,
        description=Description(),
        steps=tuple(_step(member, services, shapes) for member in _in_order(draft)),
        arguments=_arguments(draft, shapes),
        one_of=one_of,
        any_of=any_of,
        keyed=any(is_keyed(member.endpoint) for member in draft.members),
        replaces=_replaces(lead),
        deprecated=all(member.endpoint.operation.deprecated for member in draft.mains),
        reasons=(
            *sorted(draft.reasons),
            f"risk: {max(_in_order(draft), key=_risk).endpoint.risk_reason}",
        ),
    )


def _risk(member: Member) -> str:
    return member.endpoint.risk


def _in_order(draft: Draft) -> list[Member]:
    return sorted(draft.members, key=lambda member: (member.part, bool(member.earlier)))


def is_keyed(endpoint: Endpoint) -> bool:
    if not endpoint.writes or endpoint.idempotency_header:
        return endpoint.writes
    verb, method = endpoint.phrase.verb, endpoint.operation.method
    if method in {"POST", "GET"}:
        return verb == "post" or verb not in _SETTLES
    return method == "PUT" and verb in verbs.MONEY | {"send", "run", "execute"}


def _replaces(endpoint: Endpoint) -> bool:
    operation = endpoint.operation
    if operation.method != "PUT" or endpoint.phrase.verb not in _OVERWRITES:
        return False
    optional = any(
        each.field.binding.location == "body" and not each.required for each in endpoint.inputs
    )
    return optional and not _PARTIAL.search(f"{operation.summary} {operation.description}")


def _step(member: Member, services: dict[str, Service], shapes: Shapes) -> Step:
    bindings = tuple(_binding(each, member) for each in member.endpoint.inputs)
    step = step_of(member.endpoint, bindings, services, shapes)
    if not member.view:
        return replace(step, part=member.part)
    if media_type := dict(member.endpoint.answer.views).get(member.view):
        step = replace(step, accept=media_type, returns={"type": "string"}, paging=None)
    return replace(step, select={member.switch: member.view})


def step_of(
    endpoint: Endpoint, bindings: tuple[Binding, ...], services: dict[str, Service], shapes: Shapes
) -> Step:
    operation, subject = endpoint.operation, endpoint.subject
    returns = shapes.of_output(subject) if subject else None
    if endpoint.paging:
        returns = {"type": "array", "items": returns or {}}
    return Step(
        service=operation.service,
        method=operation.method,
        path=operation.path,
        summary=clip(plain(operation.summary), 100),
        bindings=(*bindings, *endpoint.constants),
        body_type=endpoint.request.body_type,
        body_required=endpoint.request.body_required,
        accept=endpoint.answer.media_type,
        security=(
            None if endpoint.security == services[operation.service].security else endpoint.security
        ),
        servers=servers_of(operation.servers),
        risk=endpoint.risk,
        paging=endpoint.paging,
        idempotency_header=endpoint.idempotency_header,
        returns=returns or None,
        units=shapes.units.of(subject, operation),
    )


def _binding(each: Input, member: Member) -> Binding:
    binding = each.field.binding
    if each.name in member.earlier:
        return replace(binding, earlier=member.earlier[each.name])
    if each.name in member.constants:
        return replace(binding, constant=member.constants[each.name])
    return replace(binding, argument=member.names.get(each.name, each.name))


def inputs_by_argument(draft: Draft) -> dict[str, list[Input]]:
    inputs: dict[str, list[Input]] = defaultdict(list)
    for member in _in_order(draft):
        for name, each in member.arguments.items():
            inputs[name].append(each)
    return inputs


def _arguments(draft: Draft, shapes: Shapes) -> tuple[Argument, ...]:
    required = frozenset.intersection(*(member.keys for member in draft.mains))
    keys = frozenset.union(*(member.keys for member in draft.mains))
    arguments = [
        Argument(
            name,
            _common_schema(inputs, shapes),
            required=name in required,
            rule=_common_rule(inputs),
        )
        for name, inputs in inputs_by_argument(draft).items()
    ]
    arguments.sort(key=lambda argument: (not argument.required, argument.name not in keys))
    if draft.has_views:
        forms = list(dict.fromkeys(member.view for member in draft.mains))
        switch, schema = draft.members[0].switch, {"type": "string", "enum": forms}
        usual = {"default": forms[0]} if switch == FORMAT else {}
        arguments.append(Argument(switch, schema | usual, required=not usual))
    if draft.facets:
        facets = {"type": "string", "enum": list(draft.facets)}
        arguments.append(Argument("include", {"type": "array", "items": facets}))
    return tuple(arguments)


def _common_rule(inputs: list[Input]) -> Rule | None:
    """Modes that have drifted apart since they were merged offer the values of each."""
    rules = [each.rule for each in inputs if each.rule]
    if len(rules) < len(inputs):
        return None
    values = tuple({repr(value): value for rule in rules for value in rule.values}.values())
    return rules[0] if values == rules[0].values else replace(rules[0], values=values)


def _common_schema(inputs: list[Input], shapes: Shapes) -> JsonSchema:
    """What holds of an argument in every mode. A default or bound that differs goes unsaid."""
    first, *others = written = [shapes.of_input(each.field.schema) for each in inputs]
    if all(each == first for each in others):
        return first
    in_path = any(each.field.binding.location == "path" for each in inputs)
    if not in_path and not all(
        same_type(inputs[0].field.schema, each.field.schema) for each in inputs
    ):
        return {
            "anyOf": [each for place, each in enumerate(written) if each not in written[:place]]
        }
    structure = {"type", "items", "properties", "anyOf", "$ref"}
    common = {
        k: v for k, v in first.items() if k in structure or all(e.get(k) == v for e in others)
    }
    if all("enum" in each for each in written):
        common["enum"] = list(
            {repr(value): value for each in written for value in each["enum"]}.values()
        )
    return common


def _either_or(draft: Draft) -> tuple[Rules, Rules]:
    """The groups of which exactly one, and those of which at least one, must be given."""
    if len(draft.modes) > 1:
        return (), ()
    arguments, endpoint = draft.members[0].arguments, draft.lead
    names = {each.field.binding.wire: name for name, each in arguments.items()}
    one_of, any_of = [endpoint.request.one_of], [endpoint.request.any_of]
    if not endpoint.request.one_of and not endpoint.request.any_of:
        fields = [each.field for each in arguments.values()]
        one_of = [_singly(wires) for wires in either_or(fields, endpoint.operation)]
        any_of = [_singly(wires) for wires in at_least_one(fields, endpoint.operation)]
    return _named(one_of, names), _named(any_of, names)


def _singly(wires: Iterable[str]) -> Groups:
    """Each field as a group of its own. "" stands for giving none."""
    return tuple((wire,) if wire else () for wire in wires)


def _named(rules: list[Groups], names: dict[str, str]) -> Rules:
    return tuple(
        tuple(tuple(names[wire] for wire in group) for group in groups)
        for groups in rules
        if len(set(groups)) > 1 and all(set(group) <= names.keys() for group in groups)
    )
