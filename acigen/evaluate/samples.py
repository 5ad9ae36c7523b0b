"""Values for a tool's arguments that come from the plan alone, and so from no user."""

from collections.abc import Iterable
from typing import Any

from acigen.runtime.plan import SHAPES, Argument, Plan, Tool
from acigen.runtime.record import JsonSchema

_BY_KIND = {"epoch": "-2h", "datetime": "-2h", "duration": "30s", "size": "64KB", "path": "a/b.txt"}
_BY_FORMAT = {"email": "name@example.com", "uri": "https://example.com"}
_DEEPEST = 3


def sample_call(tool: Tool, names: Iterable[str], plan: Plan) -> dict[str, Any]:
    wanted = set(names)
    return {each.name: sample(each, tool, plan) for each in tool.arguments if each.name in wanted}


def sample(argument: Argument, tool: Tool, plan: Plan) -> Any:
    for example in tool.examples:
        if argument.name in example:
            return example[argument.name]
    rule = argument.rule
    known = rule and next(iter((*choices(argument), *rule.allow)), None)
    if rule and rule.kind in _BY_KIND:
        default = argument.schema.get("default")
        is_quantity = rule.kind in ("duration", "size") and default is not None
        known = f"{default}{rule.unit}" if is_quantity else _BY_KIND[rule.kind]
    if known is None:
        return _of_schema(argument.name, argument.schema, plan, _DEEPEST)
    return [known] if argument.schema.get("type") == "array" else known


def choices(argument: Argument) -> list[Any]:
    """The values of an enum, as a model is shown them."""
    schema = argument.schema.get("items", argument.schema)
    rule = argument.rule if argument.rule and argument.rule.kind == "enum" else None
    shown = (rule.labels or rule.values) if rule else ()
    return [each for each in shown or schema.get("enum", ()) if each is not None]


def _of_schema(name: str, schema: JsonSchema, plan: Plan, depth: int) -> Any:
    schema = (schema.get("anyOf") or [schema])[0]
    schema = plan.shapes.get(schema.get("$ref", "").removeprefix(SHAPES), schema)
    kind = schema.get("type", "string")
    match kind[0] if isinstance(kind, list) else kind:
        case _ if schema.get("enum"):
            return schema["enum"][0]
        case "integer" | "number":
            return max(schema.get("minimum", 1), 1)
        case "boolean":
            return True
        case "array":
            return [_of_schema(name, schema.get("items", {}), plan, depth - 1)] if depth > 0 else []
        case "object":
            properties = schema.get("properties", {})
            required = schema.get("required", ()) if depth > 0 else ()
            return {
                key: _of_schema(key, properties.get(key, {}), plan, depth - 1) for key in required
            }
    return _BY_FORMAT.get(schema.get("format", ""), f"{name.removesuffix('_id')}_1")
