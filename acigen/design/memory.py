"""The previous plan as drafts, so that a change in a spec renames and regroups nothing else."""

from collections.abc import Sequence

from msgspec.structs import replace

from acigen.design.argument_names import free_name
from acigen.design.config import Config
from acigen.design.drafts import FORMAT, Draft, Member, clash
from acigen.design.endpoints import Endpoint, Input
from acigen.design.merge.alternatives import why_ambiguous
from acigen.runtime.http.addresses import PLACEHOLDER
from acigen.runtime.plan import Argument, Plan, Step, Tool

DECLARED = "merge: listed in acigen.yaml"
_KEPT = ("merge: ", "name: ")


class Memory:
    def __init__(self, previous: Plan | None, endpoints: Sequence[Endpoint]) -> None:
        self.tools = [tool for tool in previous.tools if not tool.workflow] if previous else []
        self._excluded = previous.excluded if previous else {}
        self._exact = {endpoint.id: endpoint for endpoint in endpoints}
        # To rename a path's placeholder is not to replace the operation.
        known = {step.id for tool in self.tools for step in tool.steps}
        self._loose = {
            PLACEHOLDER.sub("{}", e.id): e for e in endpoints if known and e.id not in known
        }

    def endpoint(self, step: Step) -> Endpoint | None:
        return self._exact.get(step.id) or self._loose.get(PLACEHOLDER.sub("{}", step.id))

    def used(self) -> set[Endpoint]:
        found = (self.endpoint(step) for tool in self.tools for step in tool.steps)
        return {endpoint for endpoint in found if endpoint}

    def drafts(self, available: dict[str, Endpoint]) -> list[Draft]:
        """Each tool as it was, less the operations that are gone or no longer fit in it."""
        drafts = []
        for tool in self.tools:
            members: list[Member] = []
            for step in tool.steps if DECLARED not in tool.reasons else ():
                old = self.endpoint(step)
                if old and old.id in available:
                    member = _member(step, tool, available[old.id])
                    if _fits(member, members):
                        members.append(member)
            if members:
                kept = _KEPT if len(members) > 1 else _KEPT[1:]
                reasons = tuple(reason for reason in tool.reasons if reason.startswith(kept))
                drafts.append(Draft(_tidied(members), reasons, tool.designed_as or tool.name, tool))
        return drafts

    def excluded(self, config: Config, available: dict[str, Endpoint]) -> list[Draft]:
        """The tools that the user still excludes, so that each name keeps its meaning."""
        drafts = []
        for name, operations in self._excluded.items():
            members = tuple(Member(available[each]) for each in operations if each in available)
            if members and name in config.tools and config.tools[name].exclude:
                drafts.append(Draft(members, name=name, declared=True))
        return drafts

    def declared(self, name: str) -> Tool | None:
        return next((each for each in self.tools if name == (each.designed_as or each.name)), None)


def _fits(member: Member, members: list[Member]) -> bool:
    if not members:
        return not member.part
    lead, endpoint = members[0].endpoint, member.endpoint
    if endpoint.writes != lead.writes or lead.is_split or endpoint.is_split:
        return False
    if member.part and endpoint.needs_own_tool:
        return False
    return not why_ambiguous((*members, member)) and not clash((*members, member), remembered=True)


def _tidied(members: list[Member]) -> tuple[Member, ...]:
    """With one view left, there is nothing to choose."""
    if (
        len({member.view for member in members if not member.part}) == 1
        and not members[0].constants
    ):
        return tuple(replace(member, view="") for member in members)
    return tuple(members)


def _member(step: Step, tool: Tool, endpoint: Endpoint) -> Member:
    arguments = {argument.name: argument for argument in tool.arguments}
    renamed = dict(
        zip(
            PLACEHOLDER.findall(step.path),
            PLACEHOLDER.findall(endpoint.operation.path),
            strict=False,
        )
    )
    bindings = {
        (b.location, renamed.get(b.wire, b.wire) if b.location == "path" else b.wire): b
        for b in step.bindings
    }
    switch, view = next(iter(step.select.items()), (FORMAT, ""))
    names, earlier, constants, new = {}, {}, {}, []
    for each in endpoint.inputs:
        binding = bindings.get((each.field.binding.location, each.field.binding.wire))
        if binding and binding.earlier:
            earlier[each.name] = binding.earlier
        elif binding and view and binding.constant == view:
            constants[each.name] = view
        elif binding and binding.argument and _means_the_same(arguments[binding.argument], each):
            argument = arguments[binding.argument]
            names[each.name] = argument.designed_as or argument.name
        else:
            new.append(each)
    spoken_for = {each.name for each in tool.arguments if each.designed_as} | step.select.keys()
    for each in new:
        names[each.name] = free_name(each.name, each.field, "", spoken_for | {*names.values()})
    return Member(endpoint, step.part, view, switch, names, earlier, constants)


def _means_the_same(argument: Argument, each: Input) -> bool:
    """A name such as `amount_cents` must not outlive its unit."""
    was = argument.rule.unit if argument.rule and argument.rule.kind == "money" else ""
    return not was or not each.rule or each.rule.unit == was
