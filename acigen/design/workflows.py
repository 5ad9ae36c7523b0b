"""Workflows declared in acigen.yaml: the only tools that may chain writes."""

import json
from typing import Any

from msgspec.structs import replace

from acigen.design.assemble import is_keyed, step_of
from acigen.design.config import Workflow, WorkflowStep
from acigen.design.describe import Boilerplate, argument_text
from acigen.design.endpoints import Endpoint, Input
from acigen.design.faults import CONFIG, refused, stale
from acigen.design.overrides import check_name, redescribed
from acigen.design.prose import plain
from acigen.design.routes import noun_in
from acigen.design.shapes import Shapes
from acigen.design.survey import Survey
from acigen.runtime import reserved
from acigen.runtime.plan import Argument, Binding, Description, Earlier, Tool
from acigen.spec.ir import Source
from acigen.spec.raw import suggest

_REFERENCES = _ARGUMENT, _STEP = "$arguments.", "$steps."


def workflow_tool(
    name: str,
    workflow: Workflow,
    survey: Survey,
    shapes: Shapes,
) -> Tool:
    source = CONFIG.child("workflows", name)
    check_name(name, source)
    if not workflow.steps:
        raise refused(source.child("steps"), "a workflow needs a step")
    steps = []
    endpoints: list[Endpoint] = []
    arguments: dict[str, Argument] = {}
    for index, declared in enumerate(workflow.steps):
        place = source.child("steps", index)
        done = dict(zip((each.name for each in workflow.steps), endpoints, strict=False))
        if not declared.name or declared.name in done:
            raise refused(place.child("name"), "each step needs a name of its own")
        endpoint = survey.find(declared.operation, place.child("operation"))
        bindings = []
        for each, binding in _bindings(declared, endpoint, done, place):
            bindings.append(binding)
            if binding.argument:
                _add_argument(arguments, binding, each, shapes, place)
        steps.append(
            replace(step_of(endpoint, tuple(bindings), survey.services, shapes), part=declared.name)
        )
        endpoints.append(endpoint)
    order = f"Runs in order: {', '.join(step.part for step in steps)}. Stops at a failure and undoes nothing."
    risk = max(step.risk for step in steps)
    return Tool(
        name=name,
        domain=noun_in(endpoints[0].route.segments[len(endpoints[0].scope) :][:1]) or "workflows",
        risk=risk,
        description=redescribed(
            Description(effects=order if risk > "L2" else ""), workflow.description
        ),
        steps=tuple(steps),
        arguments=tuple(sorted(arguments.values(), key=lambda argument: not argument.required)),
        workflow=True,
        keyed=any(map(is_keyed, endpoints)),
        reasons=("workflow: declared in acigen.yaml", "risk: that of its highest step"),
    )


def _bindings(
    step: WorkflowStep, endpoint: Endpoint, done: dict[str, Endpoint], source: Source
) -> list[tuple[Input, Binding]]:
    """What `bind` names, and an argument for each required input that it leaves out."""
    inputs = {each.name: each for each in endpoint.inputs}
    inputs |= {each.field.binding.wire: each for each in reversed(endpoint.inputs)}
    values: dict[str, Any] = {
        each.name: _ARGUMENT + each.name for each in endpoint.inputs if each.required
    }
    for name, value in step.bind.items():
        if name not in inputs:
            raise stale(
                source.child("bind", name), f"input of {endpoint.operation.key} named", name, inputs
            )
        values[inputs[name].name] = value
    return [
        (each, _binding(each.field.binding, values[each.name], done, source.child("bind")))
        for each in endpoint.inputs
        if each.name in values
    ]


def _binding(binding: Binding, value: Any, done: dict[str, Endpoint], source: Source) -> Binding:
    if not isinstance(value, str) and any(f'"{each}' in json.dumps(value) for each in _REFERENCES):
        message = f"a reference inside the value of {binding.wire} would be sent as text"
        raise refused(source, message, "bind the whole value to one reference")
    if not isinstance(value, str) or not value.startswith("$"):
        return replace(binding, constant=value)
    if value.startswith(_ARGUMENT):
        name = value.removeprefix(_ARGUMENT)
        if not (name.isidentifier() and name.isascii()) or name in reserved.ARGUMENTS:
            raise refused(source, f"{name!r} is no valid name for an argument")
        return replace(binding, argument=name)
    if not value.startswith(_STEP):
        raise refused(
            source, f"cannot read {value!r}", "write $arguments.NAME or $steps.STEP.FIELD"
        )
    part, *path = value.removeprefix(_STEP).split(".")
    if part not in done:
        raise stale(source, "earlier step", part, done)
    # A reply may hold more than its spec says, so only a near miss is taken for a slip.
    reply, field = done[part].subject, next((key for key in path if not key.isdecimal()), "")
    if reply and field and field not in reply.properties and suggest(field, reply.properties):
        raise stale(source, f"field of {part} named", field, reply.properties)
    keys = tuple(int(key) if key.isdecimal() else key for key in path)
    return replace(binding, earlier=Earlier(part, keys))


def _add_argument(
    arguments: dict[str, Argument], binding: Binding, each: Input, shapes: Shapes, source: Source
) -> None:
    argument = Argument(binding.argument, shapes.of_input(each.field.schema), rule=each.rule)
    text = argument_text(argument, plain(each.field.description), "", Boilerplate(()))
    known = arguments.setdefault(argument.name, replace(argument, description=text))
    units = {
        (rule.kind, rule.unit) if rule and rule.unit else None for rule in (known.rule, each.rule)
    }
    if len(units) > 1:
        raise refused(
            source,
            f"{argument.name} has another unit here than in an earlier step",
            "bind each to an argument of its own",
        )
    arguments[argument.name] = replace(known, required=known.required or binding.required)
