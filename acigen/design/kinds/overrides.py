"""Rules from acigen.yaml, over those that were inferred."""

from typing import Any

from msgspec.structs import replace

from acigen.runtime.arguments.meanings import SCALES
from acigen.runtime.arguments.rules import QUANTITIES, TIMES, Rule
from acigen.runtime.record import JsonSchema
from acigen.runtime.values.programs import RUNNERS, SUITES
from acigen.runtime.values.refusal import Refused, listed, quoted
from acigen.runtime.values.stamps import EPOCH_UNITS, check_format
from acigen.runtime.values.times import clock, find_zone, read_time

_UNSET = Rule()
_NUMBERS = {"integer", "number", "string"}
_TYPES = {
    **dict.fromkeys(("duration", "size", "epoch", "money"), _NUMBERS),
    **dict.fromkeys(("datetime", "path", "command"), {"string"}),
}
# The keys that only some kinds use.
_KINDS_OF_KEY = {
    "unit": (*QUANTITIES, "epoch", "money"),
    "format": ("datetime",),
    "zone": ("datetime",),
    "min": (*QUANTITIES, *TIMES, "money", "plain"),
    "max": (*QUANTITIES, *TIMES, "money", "plain"),
    "signed": QUANTITIES,
    "root": ("path",),
    "absolute": ("path",),
    "allow": ("command",),
    "deny": ("command",),
}


def override_rule(inferred: Rule | None, config: Rule) -> Rule | None:
    """A config of another kind replaces the rule. Any other changes only the keys that it gives."""
    given: dict[str, Any] = {
        key: getattr(config, key)
        for key in Rule.__struct_fields__
        if getattr(config, key) != getattr(_UNSET, key)
    }
    if not given:
        return inferred
    if inferred is None or config.kind not in (None, inferred.kind):
        inferred = Rule("enum" if config.values or config.labels else "plain")
    for key in {"labels", "aliases"} & given.keys():
        given[key] = getattr(inferred, key) | given[key]
    rule = replace(inferred, **{"reason": "set in acigen.yaml", **given})
    if rule.kind == "enum" and not rule.values:
        return replace(rule, values=tuple(dict.fromkeys(rule.labels.values())))
    if rule.kind == "enum" and config.values:
        kept = {label: value for label, value in rule.labels.items() if value in rule.values}
        return replace(rule, labels=kept | config.labels)
    return rule


def check_rule(rule: Rule, schema: JsonSchema) -> str:
    """What is wrong with a rule, as `override_rule` gives it, on this wire schema; or ""."""
    kind = rule.kind or "plain"
    for key, kinds in _KINDS_OF_KEY.items():
        if getattr(rule, key) != getattr(_UNSET, key) and kind not in kinds:
            return f"`{key}` does not apply to kind {kind}. It is for: {listed(kinds)}."
    value = schema.get("items", schema)
    declared = value.get("type", ())
    types = {declared} if isinstance(declared, str) else set(declared)
    if types and not types & _TYPES.get(kind, types):
        return f"kind {kind} does not fit a value of type {listed(sorted(types))}."
    if kind == "enum":
        return _check_enum(rule, types)
    if kind == "command":
        return _check_command(rule)
    if kind == "path" and rule.root and (rule.root[0] != "/" or ".." in rule.root.split("/")):
        return "`root` must be an absolute path, such as /srv/repo."
    units = EPOCH_UNITS if kind == "epoch" else SCALES[kind][0].units if kind in SCALES else None
    if units is not None and rule.unit not in units:
        return f"kind {kind} needs the wire's `unit`, one of: {listed(units)}."
    try:
        find_zone(rule.zone)
    except ValueError as error:
        return str(error)
    return check_format(rule.format) or _check_bounds(rule)


def _check_enum(rule: Rule, types: set[str]) -> str:
    if not rule.values and not rule.lister:
        return "kind enum needs `values`, `labels` or a `lister`."
    if rule.labels and all(
        name.isdigit() and not str(value).isdigit() for name, value in rule.labels.items()
    ):
        return "`labels` go from the label to the code, such as {paid: 1}."
    for name, value in (rule.labels | rule.aliases).items():
        if value not in rule.values:
            return f"{name} stands for {quoted(value)}, which is not one of: {listed(rule.values)}."
    for value in rule.values:
        if types and ("string" in types) != isinstance(value, str) and len(types - {"null"}) == 1:
            return f"the value {quoted(value)} is not of the wire's type, {listed(sorted(types))}."
    return ""


def _check_command(rule: Rule) -> str:
    if not rule.allow or not all(map(str.split, rule.allow)):
        return "kind command needs `allow`, a list of programs and subcommands."
    for program, *subcommand in map(str.split, rule.allow):
        name = program.rpartition("/")[2]
        if name in RUNNERS and not subcommand:
            return f"{name} can run or write anything, so it cannot be allowed by itself."
        if name in SUITES and not subcommand:
            return f"name the subcommands of {name} to allow, as some of them write."
    return ""


def _check_bounds(rule: Rule) -> str:
    for key, bound in (("min", rule.min), ("max", rule.max)):
        if bound is None:
            continue
        try:
            if rule.kind in TIMES:
                read_time(bound, "", clock())
            elif rule.kind in SCALES:
                SCALES[rule.kind][1](bound)
            elif isinstance(bound, str):
                return f"`{key}` must be a number."
        except Refused as refusal:
            return f"`{key}` {refusal.message} {refusal.hint}".strip()
    return ""
