"""Tools that came, went or changed."""

from collections.abc import Iterator
from dataclasses import replace

from acigen.runtime.plan import Plan, Tool

from .arguments import argument_changes
from .changes import Change, listed, quoted, reworded
from .schemas import Comparer
from .steps import identity, step_changes

_SETTINGS = "domain", "timeout", "fallback", "replaces", "check_with"


def tool_changes(old: Plan, new: Plan) -> Iterator[Change]:
    inputs, outputs = Comparer(old, new, is_input=True), Comparer(old, new, is_input=False)
    after = {tool.name: tool for tool in new.tools}
    names = {tool.name for tool in old.tools}
    added = {name: tool for name, tool in after.items() if name not in names}
    homes = {
        identity(step): tool.name for tool in new.tools for step in tool.steps if not step.part
    }
    for tool in old.tools:
        heirs = [homes[key] for key in map(identity, tool.steps) if key in homes]
        successor = after.get(tool.name)
        if not successor and heirs and heirs[0] in added:
            successor = added.pop(heirs[0])
        if not successor:
            yield _removed(tool, heirs, new)
            continue
        found = (
            *_changed(tool, successor, is_tiered=old.tiered and new.tiered),
            *step_changes(tool, successor, outputs),
            *argument_changes(tool, successor, inputs),
        )
        yield from (replace(change, tool=tool.name) for change in dict.fromkeys(found))
    for tool in added.values():
        kind, noun = ("write-added", "write") if tool.writes else ("tool-added", "read")
        message = f"is a new {noun} ({tool.risk}) of {_operations(tool)}"
        yield Change(kind, message, tool.steps[0].id, tool.name)


def _operations(tool: Tool) -> str:
    return listed(dict.fromkeys(step.operation for step in tool.steps), most=None)


def _removed(tool: Tool, heirs: list[str], new: Plan) -> Change:
    first = tool.steps[0]
    message = f"is gone, with {_operations(tool)}"
    reasons = [
        s.reason
        for s in new.skipped
        if (s.service, s.operation) == (first.service, first.operation)
    ]
    if heirs:
        message = f"is gone; for {_operations(tool)} see {listed(dict.fromkeys(heirs))}"
    elif reasons:
        message += f", now skipped: {quoted(reasons[0])}"
    return Change("tool-removed", message, first.id, tool.name)


def _changed(old: Tool, new: Tool, is_tiered: bool) -> Iterator[Change]:
    cause = new.steps[0].id
    if old.name != new.name:
        yield Change("tool-renamed", f"is now {quoted(new.name)}", cause)
    if old.risk != new.risk:
        kind, verb = ("risk-lowered", "fell") if new.risk < old.risk else ("risk-raised", "rose")
        effect = ", so it runs without approval" if old.writes and not new.writes else ""
        yield Change(kind, f"risk {verb} from {old.risk} to {new.risk}{effect}", cause)
    if revealed := [field for field in new.reveal if field not in old.reveal]:
        yield Change("field-revealed", f"now shows {listed(revealed)} unredacted", "acigen.yaml")
    if hidden := [field for field in old.reveal if field not in new.reveal]:
        yield Change("setting-changed", f"redacts {listed(hidden)} again", "acigen.yaml")
    if old.deprecated != new.deprecated:
        yield Change(
            "deprecated", f"is {'now' if new.deprecated else 'no longer'} deprecated", cause
        )
    yield from reworded("description", str(old.description), str(new.description), cause)
    if old.examples != new.examples:
        yield Change("examples-changed", "has other examples", cause)
    if is_tiered and (old.tier == "core") != (new.tier == "core"):
        state = "now sent each turn" if new.tier == "core" else "now found only by search"
        yield Change("tier-changed", f"is {state}")
    for field in _SETTINGS:
        before, after = getattr(old, field), getattr(new, field)
        if before != after:
            message = f"{field} is now {quoted(after)}, not {quoted(before)}"
            yield Change("setting-changed", message, cause)
