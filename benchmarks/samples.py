"""Valid calls, made up from a plan, for driving every operation of a spec."""

import math
import re
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from acigen.runtime.arguments.rules import Rule
from acigen.runtime.plan import SHAPES, Argument, Plan, Step, Tool

_FORMATS = {
    "binary": "data:text/plain;name=sample.txt,sample",
    "byte": "c2FtcGxl",
    "date": "2024-05-06",
    "date-time": "2024-05-06T07:08:09Z",
    "duration": "PT1H",
    "email": "someone@example.com",
    "hostname": "example.com",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
    "time": "07:08:09Z",
    "uri": "https://example.com/a",
    "url": "https://example.com/a",
    "uuid": "123e4567-e89b-42d3-a456-426614174000",
}
_DEEPEST = 12  # a schema that requires itself has no finite value
_OPTIONAL_DEPTH = 2


def sample_arguments(
    tool: Tool, step: Step, plan: Plan, *, everything: bool = False
) -> dict[str, Any]:
    """A call, as a model writes it, that reaches `step`.

    With `everything`, it also gives each optional argument that the step takes.
    """
    names = {each.name for each in tool.arguments if each.required}
    steps = _steps_needed(tool, step)
    for each in steps:
        whole = everything and each is step
        names |= {b.argument for b in each.bindings if b.argument and (b.required or whole)}
    names |= _telling_apart(tool, step, names)
    takes = {binding.argument for each in steps for binding in each.bindings}
    for groups in tool.one_of:
        best = max(groups, key=lambda group: (takes >= set(group), names >= set(group)))
        names = names - {name for group in groups for name in group} | set(best)
    for groups in tool.any_of:
        names |= set(max(groups, key=lambda group: (takes >= set(group), names >= set(group))))
    maker = _Maker(plan, everything)
    call: dict[str, Any] = {}
    for argument in tool.arguments:
        if argument.name in names:
            holder = call.setdefault("options", {}) if argument.folded else call
            holder[argument.name] = maker.argument(argument)
    for each in steps:
        call |= each.select
    if step.part and not tool.workflow:
        call["include"] = [step.part]
    return call


def sample_reply(tool: Tool) -> Any:
    """A reply that holds whatever a later step of this tool takes from it."""
    data: Any = {}
    for earlier in (each.earlier for step in tool.steps for each in step.bindings if each.earlier):
        value: Any = 7
        for key in reversed(earlier.path):
            value = [value] if isinstance(key, int) else {key: value}
        data = _merged(data, value)
    return data


def _merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _merged(old.get(key), value) for key, value in new.items()}


def _steps_needed(tool: Tool, step: Step) -> list[Step]:
    """The step, and for a facet the main step that goes best with it."""
    if tool.workflow:
        return list(tool.steps)
    if not step.part:
        return [step]
    own = _required(step)
    mains = [each for each in tool.steps if not each.part]
    if any(binding.earlier for binding in step.bindings):
        # It runs only if what its direct alternatives need is not given.
        direct = [
            _required(each) for each in tool.steps if each.part == step.part and each is not step
        ]
        mains = [
            main for main in mains if not any(_required(main) >= each for each in direct)
        ] or mains
    return [min(mains, key=lambda main: len(_required(main) ^ own)), step]


def _telling_apart(tool: Tool, step: Step, names: set[str]) -> set[str]:
    """An optional argument for each earlier alternative that would otherwise win the tie."""
    extra = set()
    for other in tool.steps[: tool.steps.index(step)]:
        rivals = other.part == step.part and other.select == step.select
        if rivals and _required(other) <= names and names & _takes(other) >= names & _takes(step):
            extra |= set(sorted(_takes(step) - _takes(other))[:1])
    return extra


def _takes(step: Step) -> set[str]:
    return {binding.argument for binding in step.bindings if binding.argument}


def _required(step: Step) -> set[str]:
    return {binding.argument for binding in step.bindings if binding.argument and binding.required}


class _Maker:
    def __init__(self, plan: Plan, everything: bool) -> None:
        self._shapes = plan.shapes
        self._everything = everything

    def argument(self, argument: Argument) -> Any:
        return self._value(argument.schema, argument.rule, 0)

    def _value(self, schema: dict[str, Any], rule: Rule | None, depth: int) -> Any:
        if "$ref" in schema:
            rest = {key: each for key, each in schema.items() if key != "$ref"}
            schema = self._shapes[schema["$ref"].removeprefix(SHAPES)] | rest
        if (variants := schema.get("anyOf")) and depth <= _DEEPEST:
            return self._value(
                self._with_variant(schema, variants), rule, depth + ("$ref" in variants[0])
            )
        types = schema.get("type", "object" if "properties" in schema else "string")
        kind = types if isinstance(types, str) else min(types, key=lambda each: each == "null")
        if kind == "array" and not (rule and rule.kind == "command"):
            if depth > _DEEPEST:
                return []
            item = self._value(schema.get("items", {}), rule, depth + 1)
            return _several(item, schema)
        if rule and (written := _by_rule(rule, schema)) is not None:
            return written
        if choices := [each for each in schema.get("enum", ()) if each is not None]:
            return next((each for each in choices if each != ""), "")
        if kind == "object":
            return self._object(schema, depth)
        if kind in ("integer", "number"):
            return _number(schema)
        return {"boolean": True, "null": None}[kind] if kind != "string" else _string(schema)

    def _with_variant(self, schema: dict[str, Any], variants: list[Any]) -> dict[str, Any]:
        variant = min(variants, key=lambda each: each.get("type") == "null")
        if "$ref" in variant:
            variant = self._shapes[variant["$ref"].removeprefix(SHAPES)]
        merged = {key: each for key, each in schema.items() if key != "anyOf"} | variant
        if properties := schema.get("properties", {}) | variant.get("properties", {}):
            merged["properties"] = properties
        return merged | {"required": [*schema.get("required", ()), *variant.get("required", ())]}

    def _object(self, schema: dict[str, Any], depth: int) -> dict[str, Any]:
        if depth > _DEEPEST:
            return {}
        properties = schema.get("properties", {})
        names = list(schema.get("required", ()))
        optional = [name for name in properties if name not in names]
        least = max(schema.get("minProperties", 0), depth == 0)  # so that something is sent
        wanted = len(properties) if self._everything and depth < _OPTIONAL_DEPTH else least
        names += optional[: max(min(wanted, schema.get("maxProperties", wanted)) - len(names), 0)]
        others = schema.get("additionalProperties", True)
        if len(names) < min(least, schema.get("maxProperties", 1)) and others is not False:
            names.append("key")
        others = others if isinstance(others, dict) else {}
        return {name: self._value(properties.get(name, others), None, depth + 1) for name in names}


def _by_rule(rule: Rule, schema: dict[str, Any]) -> Any:
    if rule.kind == "enum":
        return next((each for each in rule.values if each not in (None, "")), None)
    if rule.kind in ("duration", "size"):
        amount = next(iter(schema.get("enum", ())), None) or _number(schema)
        return rule.min or f"{amount}{rule.unit}"
    if rule.kind in ("epoch", "datetime"):
        return rule.min or rule.max or _FORMATS["date-time"]
    if rule.kind == "path":
        return rule.root.rstrip("/") + "/docs/sample.txt"
    if rule.kind == "command":
        return rule.allow[0] if rule.allow else None
    return _number(schema) if rule.kind == "money" and "pattern" not in schema else None


def _several(item: Any, schema: dict[str, Any]) -> list[Any]:
    count = min(max(schema.get("minItems", 1), 1), schema.get("maxItems", math.inf))
    if not schema.get("uniqueItems") or count < 2:
        return [item] * count
    if choices := schema.get("items", {}).get("enum"):
        return list(choices[:count])
    return (
        [item + (str(n) if isinstance(item, str) else n) for n in range(count)]
        if isinstance(item, str | int)
        else [item] * count
    )


def _number(schema: dict[str, Any]) -> int | float:
    low = schema.get("minimum", schema.get("exclusiveMinimum", -math.inf))
    high = schema.get("maximum", schema.get("exclusiveMaximum", math.inf))
    step = schema.get("multipleOf", 1)
    near = step * math.ceil(min(max(7, low), high) / step)
    for number in (near, near + step, near - step, (low + high) / 2):
        inside = number not in (schema.get("exclusiveMinimum"), schema.get("exclusiveMaximum"))
        if inside and low <= number <= high:
            return int(number) if number == int(number) else round(number, 9)
    return int(near)


def _string(schema: dict[str, Any]) -> str:
    shortest, longest = schema.get("minLength", 0), schema.get("maxLength", 1000)
    plain = _FORMATS.get(schema.get("format", "")) or "sample"[:longest].ljust(shortest, "x")
    if "pattern" not in schema:
        return plain
    try:
        pattern = re.sub(r"\\p\{\w+\}", r"\\w", schema["pattern"]).replace(r"\z", "$")
        pattern = re.sub(r"^/(.+)/[gimsuy]*$", r"\1", pattern)  # a JavaScript literal
        tree = _parser.parse(pattern)
    except re.error:
        return plain
    counts = 1, 3, shortest // 2, shortest, 0, *range(max(shortest - 8, 0), shortest)
    spelled = (_spell(tree, repeats).ljust(shortest, "x") for repeats in counts)
    fitting = (each for each in spelled if max(shortest, 1) <= len(each) <= longest)
    # Lazily and on short texts only: some patterns backtrack badly on what they do not match.
    usable = (each for each in fitting if not each.endswith(("/.", "/..")))
    return next((each for each in usable if re.search(pattern, each)), plain)


def _spell(tree: Any, repeats: int) -> str:
    """A text that a parsed regular expression matches, look-arounds aside."""
    text = ""
    for operator, operand in tree:
        match str(operator):
            case "LITERAL":
                text += chr(operand)
            case "ANY" | "NOT_LITERAL" | "IN":
                text += _letter(operator, operand)
            case "BRANCH":
                text += max((_spell(each, repeats) for each in operand[1]), key=bool)
            case "SUBPATTERN":
                text += _spell(operand[-1], repeats)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, inner = operand
                text += _spell(inner, min(repeats, 3)) * min(max(least, repeats), most)
    return text


def _letter(operator: Any, operand: Any) -> str:
    one = _compiler.compile(_parser.SubPattern(_parser.State(), [(operator, operand)]))
    return next(filter(one.match, "a1A_-" + "".join(map(chr, range(32, 127)))), "a")
