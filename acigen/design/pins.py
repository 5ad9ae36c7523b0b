"""Values that the user has fixed, and whether the operations take them."""

import json
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from typing import Any

from msgspec import UNSET, Struct

from acigen.design.config_file import EXTENSION, argument_config
from acigen.design.endpoints import Endpoint, Input
from acigen.design.faults import CONFIG, refused
from acigen.design.shapes import Shapes
from acigen.runtime.arguments.scalars import check_for
from acigen.runtime.http.styles import is_json, text
from acigen.runtime.plan import Binding, Plan, Step
from acigen.spec.ir import Schema, Source


class Pins(Struct):
    """`values` are for every tool. They apply before merging, which goes by what callers give."""

    values: dict[str, Any]
    used: set[str] = set()  # the names under the top-level `arguments` that some tool has
    sources: dict[tuple[object, ...], Source] = {}

    def value_of(self, each: Input, operation: str, neighbours: Container[str]) -> Any:
        """A name on the wire counts unless it is what another input is called."""
        field = each.field
        wire = field.binding.wire
        name = each.name if each.name in self.values or wire in neighbours else wire
        if name in self.values:
            self.used.add(name)
            self.note(operation, field.binding, self.values[name], CONFIG.child("arguments", name))
            return self.values[name]
        own = argument_config(field.extensions, field.source)
        if own is None:
            return UNSET
        self.note(operation, field.binding, own.pin, field.source.child(EXTENSION))
        return own.pin

    def note(self, operation: str, binding: Binding, value: Any, source: Source) -> None:
        if value is not UNSET:
            self.sources[operation, _place(binding), repr(value)] = source.child("pin")

    def check(self, plan: Plan, endpoint_of: Callable[[Step], Endpoint | None]) -> None:
        """Raises InputError at a value that the plan would send and its schema does not allow."""
        for step in (step for tool in plan.tools for step in tool.steps if self.sources):
            for binding in step.bindings:
                source = self.sources.get((step.id, _place(binding), repr(binding.constant)))
                if source and (endpoint := endpoint_of(step)):
                    schemas = {_place(f.binding): f.schema for f in endpoint.request.fields}
                    _check(step, binding, schemas[_place(binding)], source)


def _place(binding: Binding) -> tuple[object, ...]:
    return binding.location, binding.under, binding.wire


def _check(step: Step, binding: Binding, schema: Schema, source: Source) -> None:
    from jsonschema_rs import Draft202012Validator

    value, shapes = binding.constant, Shapes()
    media_type = binding.media_type or (step.body_type if binding.location == "body" else "")
    if value is None and not is_json(media_type) and not binding.required:
        return  # it is left out
    whole = {**shapes.of_input(schema), "$defs": shapes.finish()}
    validator = Draft202012Validator(_without_foreign_patterns(whole), validate_formats=False)
    forms = [value] if is_json(media_type) or value is None else _same_as_text(value, binding)
    faults = [next(validator.iter_errors(each), None) for each in forms]
    errors = [each for each in faults if each]
    if len(errors) == len(faults):
        # A form of the right type tells best what is wrong.
        error = min(errors, key=lambda each: each.schema_path[-1] == "type")
        place = ".".join(map(str, (binding.wire or "body", *error.instance_path)))
        message = f"{step.operation} does not take this value. {place}: {error.message}"
        hint = "write it as the wire wants it; if the spec is wrong, mend that with an overlay"
        raise refused(source, message, hint)


def _same_as_text(value: Any, binding: Binding) -> Iterator[Any]:
    """Outside JSON, 5, "5" and a list of just that are sent alike."""
    if isinstance(value, dict):
        yield from (value, {key: _parsed(each) for key, each in value.items()})
        return
    items = value if isinstance(value, list) else [value]
    if isinstance(value, str) and (binding.explode is False or binding.location != "query"):
        items = value.split(",")
    if not isinstance(value, list):
        yield from (value, text(value), _parsed(value))
    yield from (items, list(map(text, items)), list(map(_parsed, items)))


def _parsed(value: Any) -> Any:
    with suppress(ValueError):
        return json.loads(value, parse_constant=str) if isinstance(value, str) else value
    return value


def _without_foreign_patterns(schema: Any) -> Any:
    """A pattern in another dialect would fail the whole schema, or refuse every value."""
    if isinstance(schema, list):
        return list(map(_without_foreign_patterns, schema))
    if not isinstance(schema, dict):
        return schema
    pattern = schema.get("pattern")
    is_foreign = isinstance(pattern, str) and (
        pattern.startswith("/") or not check_for("pattern", pattern)
    )
    return {
        key: _without_foreign_patterns(value)
        for key, value in schema.items()
        if key != "pattern" or not is_foreign
    }
