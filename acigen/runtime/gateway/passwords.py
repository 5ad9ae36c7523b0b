"""The fields that the spec marks as passwords, whatever their names."""

from collections.abc import Iterator

from ..arguments.shapes import Shapes
from ..plan import SHAPES, Tool
from ..record import JsonSchema

_DEEPEST = 5  # in a large spec, references lead on to nearly every schema

type Named = tuple[str, JsonSchema]


def passwords_of(tool: Tool, shapes: Shapes) -> tuple[str, ...]:
    """Their names in the tool's arguments, requests and replies."""
    level = [(argument.name, argument.schema) for argument in tool.arguments]
    level += [("", step.returns) for step in tool.steps if step.returns]
    names: set[str] = set()
    seen: set[str] = set()
    for _ in range(_DEEPEST):
        names.update(name for name, schema in level if schema.get("format") == "password")
        level = [inner for named in level for inner in _inside(named, shapes, seen)]
    bindings = (binding for step in tool.steps for binding in step.bindings)
    names.update([binding.wire for binding in bindings if binding.argument in names - {""}])
    return tuple(sorted(names - {""}))


def _inside(named: Named, shapes: Shapes, seen: set[str]) -> Iterator[Named]:
    """An object's fields; and under the same name, a list's items and a union's variants."""
    name, schema = named
    if (reference := schema.get("$ref")) and reference not in seen:
        seen.add(reference)
        schema = shapes.get(reference.removeprefix(SHAPES), {})
    yield from schema.get("properties", {}).items()
    for inner in (schema.get("items"), *schema.get("anyOf", ())):
        if inner:
            yield name, inner
