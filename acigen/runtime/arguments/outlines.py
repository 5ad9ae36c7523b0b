"""A value's schema as a caller writes the value, cut to a budget and free of references."""

from dataclasses import dataclass
from typing import Any

from ..fieldnames import is_id
from ..patterns import lazy
from ..plan import Argument
from ..record import JsonSchema
from ..values.refusal import listed
from .meanings import choices_of, with_rule_bounds
from .measures import quantity_outline, time_outline
from .rules import QUANTITIES, TIMES, Rule
from .shapes import Shapes, alternatives, is_range, types_of, unit_of, values_of, with_rules


@dataclass(frozen=True, slots=True)
class Budget:
    properties: int  # that are spelt out for one argument, at all depths together
    depth: int
    names: int  # that are listed for an object that is cut
    enum_characters: int
    prose: bool  # nested descriptions, and the bounds that rarely matter


BRIEF = Budget(properties=6, depth=2, names=12, enum_characters=240, prose=False)
FULL = Budget(properties=60, depth=5, names=30, enum_characters=1200, prose=True)

_UNIT_OR_CODE = lazy(
    r"(?i)\b(?:\w*seconds|ms|millis|minutes|hours|days|\w*bytes|[kmg]i?b|cents|unix|epoch)\b"
    r"|currency unit|\d ?[-=:：] ?[^\W\d]|单位|秒|分钟"
)
_PLAIN = Rule("plain")
_RANGE = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_KEPT = (
    *_RANGE,
    "multipleOf",
    "maxItems",
    "maxLength",
    "minLength",
    "minItems",
    "pattern",
    "uniqueItems",
)
_TELLING_FORMATS = ("email", "uri", "uuid", "ipv4", "ipv6", "hostname", "time", "duration")


class Outliner:
    def __init__(self, shapes: Shapes, budget: Budget, time_zone: str) -> None:
        self._shapes, self._budget, self._zone = shapes, budget, time_zone or "UTC"
        self._left = budget.properties
        self._name = ""
        self._lists = 0  # that hold the value being outlined

    def argument(self, argument: Argument, *, nulls: bool) -> JsonSchema:
        self._name = argument.name
        return self._value(argument.schema, argument.rule or _PLAIN, 0, nulls)

    def _value(self, schema: JsonSchema, rule: Rule, depth: int, nulls: bool) -> JsonSchema:
        options, nullable = alternatives(schema, self._shapes)
        objects = [each for each in options if each.get("type") == "object"]
        if (
            len(objects) > 1
            and sum(len(each.get("properties", ())) for each in objects) > self._left
        ):
            options = [_blend(objects), *(each for each in options if each not in objects)]
        outlines: list[JsonSchema] = []
        for option, own_rule in with_rules(options, rule):
            if (outline := self._single(option, own_rule or _PLAIN, depth)) not in outlines:
                outlines.append(outline)
        if {} in outlines:
            return {}
        return _union(outlines, nullable=nullable and nulls)

    def _single(self, schema: JsonSchema, rule: Rule, depth: int) -> JsonSchema:
        type_name = schema.get("type")
        if rule.kind == "command":
            return _text(f"No shell syntax. Allowed: {', '.join(rule.allow)}.")
        if type_name == "array":
            return self._array(schema, rule, depth)
        if type_name == "object" and is_range(schema) and rule.kind in (*TIMES, *QUANTITIES):
            ends = {name: {"type": "string"} for name in schema["properties"]}
            return {"type": "object", "properties": ends}
        if type_name == "object":
            return self._object(schema, depth)
        if schema.get("format") == "binary":
            return _text("File path in the upload folder, or a data: URL.")
        if rule.kind in QUANTITIES:
            return quantity_outline(schema, rule)
        if (rule.kind == "enum" and rule.values) or values_of(schema):
            return self._enum(schema, rule if rule.kind == "enum" else _PLAIN)
        if rule.kind in TIMES:
            return time_outline(rule, self._zone, self._name)
        if rule.kind == "path":
            return _text(f"Starts with {rule.root.rstrip('/')}/")
        return self._plain(with_rule_bounds(schema, rule), rule, depth)

    def _plain(self, schema: JsonSchema, rule: Rule, depth: int) -> JsonSchema:
        outline = {"type": schema["type"]} if "type" in schema else {}
        is_key = not depth and self._name.rpartition("_")[2] in ("id", "ids")
        wide = is_key and schema.get("format") in ("int64", "uint64")
        if schema.get("type") == "integer" and wide:
            outline["type"] = ["integer", "string"]  # a string survives a JavaScript client
        formats = _TELLING_FORMATS if self._budget.prose else ()
        if schema.get("format") in (*formats, *(("date", "date-time") if depth else ())):
            outline["format"] = schema["format"]
        outline |= self._bounds(schema) | _default(schema.get("default"))
        if rule.kind == "money" and rule.unit and not self._name.endswith(rule.unit):
            return add_description(outline, f"In {rule.unit}.")
        return outline

    def _bounds(self, schema: JsonSchema) -> JsonSchema:
        kept = {key: schema[key] for key in _KEPT if key in schema}
        if schema.get("type") != "array":
            kept.pop("uniqueItems", None)
        return {key: bound for key, bound in kept.items() if self._is_worth_showing(key, bound)}

    def _is_worth_showing(self, keyword: str, bound: Any) -> bool:
        """A bound that a model would hardly cross is still enforced, but costs no tokens."""
        if keyword == "pattern":
            return len(bound) <= (200 if self._budget.prose else 30) and bound[:1] != "/"
        if keyword in _RANGE and abs(bound) >= 2**31 - 1:
            return False
        if self._budget.prose:
            return bool(bound) or keyword in _RANGE
        if keyword == "uniqueItems":
            return bool(bound)
        if keyword in ("maxLength", "maxItems"):
            return bool(bound <= 100)
        return bound not in (0, 1) or keyword in ("maximum", "exclusiveMaximum")

    def _enum(self, schema: JsonSchema, rule: Rule) -> JsonSchema:
        choices = choices_of(schema, rule)
        values = choices.shown
        labelled = values != list(choices.values)
        type_name = "string" if labelled else schema.get("type")
        outline: JsonSchema = {"type": type_name} if type_name else {}
        if sum(len(str(each)) + 3 for each in values) > self._budget.enum_characters:
            outline["description"] = f"One of {len(values)} values, like {listed(values[:3])}."
        else:
            outline["enum"] = values
        default = schema.get("default")
        if default in choices.values:
            outline |= _default(values[list(choices.values).index(default)])
        if rule.labels and not labelled:
            pairs = (f"{value}={label}" for label, value in rule.labels.items())
            outline = add_description(outline, listed(pairs, self._budget.names))
        return outline

    def _array(self, schema: JsonSchema, rule: Rule, depth: int) -> JsonSchema:
        # A list of lists of itself has no object at which to end.
        self._lists += 1
        inner = schema.get("items", {}) if self._lists <= self._budget.depth + 1 else {}
        items = self._value(inner, rule, depth, nulls=False)
        self._lists -= 1
        outline = {"type": "array", "items": items} | self._bounds(schema)
        if rule is _PLAIN:
            outline |= _default(schema.get("default"))
        return add_description(outline, items.pop("description", ""))

    def _object(self, schema: JsonSchema, depth: int) -> JsonSchema:
        properties: dict[str, JsonSchema] = schema.get("properties", {})
        required = [name for name in schema.get("required", ()) if name in properties]
        outline: JsonSchema = {"type": "object"}
        deep = depth >= self._budget.depth
        if not properties:
            others = schema.get("additionalProperties")
            if isinstance(others, dict) and others and not deep:
                outline["additionalProperties"] = self._value(others, _PLAIN, depth + 1, False)
            return outline
        if deep or len(properties) > self._left:
            keys = dict.fromkeys((*required, *properties))
            names = [_key(name, properties[name], required=name in required) for name in keys]
            most = self._budget.names if depth < 2 else 5
            return add_description(outline, f"Keys: {listed(names, most)}")
        self._left -= len(properties)
        # A model writes them in this order, and says what a thing is before how many.
        order = sorted(properties, key=lambda name: (name not in required, not is_id(name)))
        outline["properties"] = {
            name: self._property(properties[name], depth + 1) for name in order
        }
        required.sort(key=order.index)
        if schema.get("additionalProperties") not in (None, False):
            outline["additionalProperties"] = True
        return {**outline, "required": required} if required else outline

    def _property(self, schema: JsonSchema, depth: int) -> JsonSchema:
        outline = self._value(schema, _PLAIN, depth, nulls=True)
        # Nested numbers are not converted, so a caller must see their unit or their codes.
        is_number = not {"integer", "number"}.isdisjoint(types_of(outline))
        said = schema.get("description", "")
        needs_prose = unit_of(schema) or (is_number and _UNIT_OR_CODE.search(said))
        if not needs_prose and (not self._budget.prose or depth > 2):
            return outline
        ours = outline.pop("description", "")
        return add_description(add_description(outline, said), ours)


def add_description(schema: JsonSchema, text: str) -> JsonSchema:
    before = schema.get("description", "")
    if not text or text.rstrip(".").lower() in before.lower():
        return schema
    gap = "" if not before else " " if before.endswith((".", "。", "?", "!", "…")) else ". "
    return {**schema, "description": before + gap + text}


def _key(name: str, schema: JsonSchema, *, required: bool) -> str:
    """A field that is only named. A caller who guessed its unit would send a wrong number."""
    said = ", ".join(filter(None, ("required" if required else "", unit_of(schema))))
    return f"{name} ({said})" if said else name


def _text(description: str) -> JsonSchema:
    return {"type": "string", "description": description}


def _default(value: Any) -> JsonSchema:
    """A default is shown and never filled in. One that is empty or false goes without saying."""
    telling = value not in (None, "", [], {}) and value is not False and len(str(value)) <= 60
    return {"default": value} if telling else {}


def _union(outlines: list[JsonSchema], *, nullable: bool) -> JsonSchema:
    if len(outlines) > 1 and any(set(each) != {"type"} for each in outlines):
        return {"anyOf": [*outlines, {"type": "null"}] if nullable else outlines}
    outline = dict(outlines[0])
    if "type" in outline and (nullable or len(outlines) > 1):
        types = [name for each in outlines for name in types_of(each)]
        outline["type"] = [*dict.fromkeys(types), *(["null"] if nullable else [])]
    if nullable and "enum" in outline:
        outline["enum"] = [*outline["enum"], None]
    return outline


def _blend(objects: list[JsonSchema]) -> JsonSchema:
    """One object that takes what any of these does."""
    variants: dict[str, list[JsonSchema]] = {}
    for each in objects:
        for name, schema in each.get("properties", {}).items():
            if schema not in variants.setdefault(name, []):
                variants[name].append(schema)
    properties = {name: _either(schemas) for name, schemas in variants.items()}
    required = [n for n in properties if all(n in each.get("required", ()) for each in objects)]
    return {"type": "object", "properties": properties, "required": required}


def _either(schemas: list[JsonSchema]) -> JsonSchema:
    if len(schemas) > 1 and all(
        each.get("type") == "string" and values_of(each) for each in schemas
    ):
        tags = dict.fromkeys(value for each in schemas for value in values_of(each))
        return {"type": "string", "enum": list(tags)}
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}
