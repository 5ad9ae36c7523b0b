"""What a case expects, in terms of requests, so that any rendering of the tools can be judged."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import jsonschema_rs
from msgspec.structs import replace

from acigen.runtime import Toolset
from acigen.runtime.arguments.checker import Checked, Checker
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.builtins import Builtin
from acigen.runtime.plan import Argument, Step, Tool
from acigen.runtime.result import ToolError
from acigen.runtime.values.stamps import from_epoch
from acigen.spec.raw import suggest

from .cases import Expected, Place
from .conversation import Sent
from .wire import LIMIT, as_json, is_chained, place_of

NO_CALL = "(no call)"

# "-1h" is read at one moment for the case and at another for the model.
_DRIFT_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Value:
    argument: str
    wire: Any  # None: it must not be sent
    drifts: Rule | None = None  # the rule of a time that was written relative to now

    def matches(self, sent: Any) -> bool:
        if self.drifts is None or sent is None or sent == self.wire:
            return bool(sent == self.wire and isinstance(sent, bool) == isinstance(self.wire, bool))
        try:
            gap = _moment(sent, self.drifts) - _moment(self.wire, self.drifts)
        except TypeError, ValueError, OverflowError:
            return False
        return abs(gap.total_seconds()) <= _DRIFT_SECONDS


def _moment(value: Any, rule: Rule) -> datetime:
    return (
        from_epoch(int(value), rule.unit) if rule.kind == "epoch" else datetime.fromisoformat(value)
    )


@dataclass(frozen=True, slots=True)
class Need:
    """One request that must be made, by any of these operations."""

    ways: dict[str, dict[str, Value]]  # by operation, then by place
    chosen_by: tuple[str, ...]  # the arguments that lead to it
    foreign: tuple[str, ...]  # the arguments that lead to another operation of the tool

    def wrong_arguments(self, requests: Sequence[Sent], given: Collection[str]) -> list[str]:
        """Those of the request that comes nearest, or those that led the call elsewhere."""
        attempts = [
            [
                value.argument
                for place, value in self.ways[request.operation].items()
                if not value.matches(request.values.get(place))
            ]
            for request in requests
            if request.operation in self.ways
        ]
        astray = [name for name in self.foreign if name in given]
        return min(attempts, key=len, default=astray or list(self.chosen_by))


@dataclass(frozen=True, slots=True)
class Target:
    tool: str
    needs: tuple[Need, ...] = ()
    arguments: dict[str, Any] = field(default_factory=dict)  # as the tool takes them
    core: bool = False
    by_operation: bool = False  # any tool that has the operation is right

    @property
    def operations(self) -> list[str]:
        return [operation for need in self.needs for operation in need.ways]

    def wrong_arguments(self, requests: Sequence[Sent], given: Collection[str] = ()) -> list[str]:
        wrong = (name for need in self.needs for name in need.wrong_arguments(requests, given))
        return list(dict.fromkeys(wrong))


def target_of(expected: Expected, place: Place, toolset: Toolset) -> Target:
    """Raises InputError if the case does not fit the plan."""
    if not expected.tool and not expected.operation:
        return Target(NO_CALL)
    named = toolset.tool(expected.tool) if expected.tool else None
    if expected.tool and named is None:
        names = (tool.name for tool in toolset.plan.tools)
        raise place.fault(f"no tool is named {expected.tool!r}.{suggest(expected.tool, names)}")
    if isinstance(named, Builtin):
        return Target(named.name)
    if expected.operation:
        tool, step = _find(expected.operation, [named] if named else toolset.plan.tools, place)
        steps = [step]
    else:
        assert named
        tool, steps = named, list(named.steps)
    values, checked = _read(expected.arguments or {}, tool, toolset, place)
    if expected.operation:
        groups = [steps]
        checked.given.update(steps[0].select | ({"include": [step.part]} if step.part else {}))
    else:
        groups = _groups(tool, values, checked.include)
    needs = tuple(_need(tool, group, values, checked.limit) for group in groups)
    return Target(tool.name, needs, checked.given, tool.tier == "core", not expected.tool)


def _find(operation: str, tools: Sequence[Tool], place: Place) -> tuple[Tool, Step]:
    pairs = [(tool, step) for tool in tools for step in tool.steps]
    found = [pair for pair in pairs if operation.strip() in (pair[1].id, pair[1].operation)]
    if not found:
        near = suggest(operation, (step.operation for _, step in pairs))
        hint = 'write it as `acigen explain` does, such as "GET /orders/{id}"'
        raise place.fault(f"no tool has the operation {operation!r}.{near}", hint)
    if len(names := sorted({step.id for _, step in found})) > 1:
        raise place.fault(f"several services have {operation!r}", f"write one of {names}")
    return min(found, key=lambda pair: (pair[0].workflow, is_chained(pair[1]), bool(pair[1].part)))


def _read(
    written: dict[str, Any], tool: Tool, toolset: Toolset, place: Place
) -> tuple[dict[str, Value], Checked]:
    """A case may give only some arguments, each as the tool takes it or as the wire does."""
    optional = tuple(replace(each, required=False) for each in tool.arguments)
    relaxed = replace(tool, arguments=optional, one_of=(), any_of=())
    checker = Checker(relaxed, toolset.plan, toolset.settings)
    options = written.get("options")
    flat = (
        {k: v for k, v in written.items() if k != "options"} | options
        if isinstance(options, dict)
        else written
    )
    values, whole = {}, Checked()
    for key, value in flat.items():
        argument = _argument(key, tool)
        try:
            checked = checker.check({key: value}, program=False)
        except ToolError as failure:
            if argument is None or not _fits_wire(value, argument, toolset):
                raise place.fault(f"an expected argument is not valid: {failure}") from None
            checked = Checked({argument.name: value})
        if value is None and argument:
            checked.values[argument.name] = None
        for each in tool.arguments:
            if each.name in checked.values:
                drifts = each.rule if each.name in checked.resolved else None
                values[each.name] = Value(each.name, as_json(checked.values[each.name]), drifts)
        whole.given |= checked.given
        whole.include += checked.include
        whole.limit = checked.limit or whole.limit
    return values, whole


def _argument(key: str, tool: Tool) -> Argument | None:
    bindings = (binding for step in tool.steps for binding in step.bindings)
    names = [key, *(binding.argument for binding in bindings if binding.wire == key)]
    return next((each for name in names for each in tool.arguments if each.name == name), None)


def _fits_wire(value: Any, argument: Argument, toolset: Toolset) -> bool:
    schema = argument.schema | {"$defs": toolset.plan.shapes}
    return bool(argument.rule) and jsonschema_rs.is_valid(schema, as_json(value))


def _groups(tool: Tool, values: dict[str, Value], include: tuple[str, ...]) -> list[list[Step]]:
    """For each part that the case asks for, the steps that fit its arguments best."""
    given = {name for name, value in values.items() if value.wire is not None} - {"include"}

    def fit(step: Step) -> int:
        selected = (name for name in given if step.select.get(name) == values[name].wire)
        return len(given & _takes([step]) | set(selected))

    def best(part: str) -> list[Step]:
        steps = [step for step in tool.steps if step.part == part]
        return [step for step in steps if fit(step) == max(map(fit, steps))]

    if tool.workflow:
        return [[step] for step in tool.steps]
    facets = [best(part) for part in include]
    # A facet is enough by itself, if it shows all that the case says.
    if facets and all(fit(steps[0]) == len(given) for steps in facets):
        return facets
    return [best(""), *facets]


def _need(tool: Tool, steps: list[Step], values: dict[str, Value], limit: int | None) -> Need:
    ways = {}
    for step in steps:
        way = {
            place_of(each): values[each.argument]
            for each in step.bindings
            if each.argument in values
        }
        if limit and step.paging:
            way[LIMIT] = Value(LIMIT, limit)
        ways[step.id] = way
    first = steps[0]
    required = (binding.argument for binding in first.bindings if binding.required)
    chosen_by = ("include",) if first.part else (*first.select, *filter(None, required))
    rivals = [step for step in tool.steps if not step.part and not first.part]
    return Need(ways, chosen_by or ("arguments",), tuple(sorted(_takes(rivals) - _takes(steps))))


def _takes(steps: list[Step]) -> set[str]:
    return {binding.argument for step in steps for binding in step.bindings}
