"""Changes to the arguments of a tool."""

from collections.abc import Iterator
from typing import Any

from acigen.emit.methods import program_arguments
from acigen.runtime.arguments.meanings import SCALES
from acigen.runtime.arguments.rules import TIMES, Rule
from acigen.runtime.plan import Argument, Tool

from .changes import Change, listed, quoted, reworded
from .schemas import Comparer

_OF_STEPS = "include"  # its values are facets, which are compared as steps
_GUARDED = "command", "path"


def argument_changes(old: Tool, new: Tool, inputs: Comparer) -> Iterator[Change]:
    before = {each.name: each for each in program_arguments(old) if each.name != _OF_STEPS}
    after = {each.name: each for each in program_arguments(new) if each.name != _OF_STEPS}
    added = {name: each for name, each in after.items() if name not in before}
    by_wire = {wire: name for name in added for wire in _wires(new, name)}
    for name, argument in before.items():
        renamed = [by_wire[wire] for wire in _wires(old, name) if by_wire.get(wire) in added]
        successor = after.get(name) or (added.pop(renamed[0]) if renamed else None)
        if successor:
            yield from _changed(argument, successor, _cause(new, successor.name), inputs)
        else:
            yield Change("argument-removed", f"{quoted(argument.place)} is gone", _cause(old, name))
    for name, argument in added.items():
        kind = "argument-required" if argument.required else "argument-added"
        state = "new and required" if argument.required else "new"
        yield Change(kind, f"{quoted(argument.place)} is {state}", _cause(new, name))
    yield from _either_or(old, new)


def _wires(tool: Tool, name: str) -> list[tuple[str, str, str]]:
    return [
        (step.id, binding.location, ".".join((*binding.under, binding.wire)))
        for step in tool.steps
        for binding in step.bindings
        if binding.argument == name
    ]


def _cause(tool: Tool, name: str) -> str:
    for operation, location, wire in _wires(tool, name):
        noun = "field" if location == "body" else "parameter"
        return f"{operation}, {location} {noun} {wire}" if wire else f"{operation}, body"
    return tool.steps[0].id


def _changed(old: Argument, new: Argument, cause: str, inputs: Comparer) -> Iterator[Change]:
    name = quoted(new.place)
    if old.place != new.place:
        yield Change("argument-renamed", f"{quoted(old.place)} is now {name}", cause)
    if new.required and not old.required:
        yield Change("argument-required", f"{name} is now required", cause)
    if old.required and not new.required:
        yield Change("input-widened", f"{name} is now optional", cause)
    found = list(inputs.changes(old.schema, new.schema, new.place, cause))
    yield from found
    before, after = old.rule or Rule(), new.rule or Rule()
    for kind, message in _rule(before, after, in_schema="enum" in {*old.schema, *new.schema}):
        if not any(change.kind == kind for change in found):
            yield Change(kind, f"{name} {message}", cause)
    yield from reworded(name, old.description, new.description, cause)


def _meaning(rule: Rule) -> str:
    if rule.kind in (None, "plain", "enum"):
        return "a plain value"
    details = " ".join(filter(None, (rule.unit, rule.format, rule.zone)))
    return f"{rule.kind} in {quoted(details)}" if details else str(rule.kind)


def _rule(old: Rule, new: Rule, in_schema: bool) -> Iterator[tuple[str, str]]:
    if old.kind in _GUARDED and new.kind != old.kind:
        yield "reach-widened", f"is no longer checked as a {old.kind}"
        return
    if new.kind in _GUARDED and new.kind != old.kind:
        yield "input-narrowed", f"is now checked as a {new.kind}"
        return
    if _meaning(old) != _meaning(new):
        yield "unit-changed", f"was sent as {_meaning(old)}, and now as {_meaning(new)}"
    if old.root != new.root:
        yield "reach-widened", f"now has the root {quoted(new.root)}, not {quoted(old.root)}"
    if added := [each for each in new.allow if each not in old.allow]:
        yield "reach-widened", f"also allows {listed(added)}"
    if gone := [each for each in old.allow if each not in new.allow]:
        yield "input-narrowed", f"no longer allows {listed(gone)}"
    if gone := [each for each in old.deny if each not in new.deny]:
        yield "reach-widened", f"no longer refuses {listed(gone)}"
    if added := [each for each in new.deny if each not in old.deny]:
        yield "input-narrowed", f"now refuses {listed(added)}"
    for bound in "min", "max":
        was, now = getattr(old, bound), getattr(new, bound)
        if was != now and now is None:
            yield "input-widened", f"no longer has a {bound}"
        elif was != now:
            kind = "input-widened" if _is_looser(bound, was, now, new) else "input-narrowed"
            yield kind, f"now has the {bound} {quoted(now)}"
    if moved := [k for k, value in old.labels.items() if new.labels.get(k, value) != value]:
        yield "unit-changed", f"sends another value for {listed(moved)}"
    before, after = (
        [*rule.labels, *rule.aliases, *(() if in_schema else rule.values)] for rule in (old, new)
    )  # what a caller may write, beyond what the schema says
    if new.values and not old.values and not in_schema:
        yield "input-narrowed", f"now takes only {listed(after)}"
    elif added := [each for each in after if each not in before]:
        yield "input-widened", f"also takes {listed(added)}"
    if (new.values or old.labels) and (gone := [each for each in before if each not in after]):
        yield "input-narrowed", f"no longer takes {listed(gone)}"


def _is_looser(bound: str, old: Any, new: Any, rule: Rule) -> bool:
    """Bounds of times move with the clock, so a change to one counts as narrowing."""
    if old is None or rule.kind in TIMES:
        return False
    read = SCALES[rule.kind][1] if rule.kind in SCALES else float
    return (read(new) < read(old)) == (bound == "min")


def _either_or(old: Tool, new: Tool) -> Iterator[Change]:
    """A rule breaks no call if every old call already meets it."""
    existing = {argument.name for argument in old.arguments}
    required = {argument.name for argument in old.arguments if argument.required}
    sides = ("exactly", new.one_of, old.one_of), ("at least", new.any_of, old.one_of + old.any_of)
    for how_many, rules, earlier in sides:
        for groups in (groups for groups in rules if groups not in earlier):
            usable = {group for group in groups if existing.issuperset(group)}
            is_given = len(usable) == 1 and required.issuperset(*usable)
            kind = "input-widened" if is_given or usable in map(set, earlier) else "either-or-added"
            message = f"takes {how_many} one of {listed(' + '.join(group) for group in groups)}"
            yield Change(kind, message, new.steps[0].id)
