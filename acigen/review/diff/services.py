"""Follows a service that was renamed, as happens when its spec's file is."""

from msgspec.structs import replace

from acigen.runtime.plan import Plan

from .changes import Change, quoted


def with_new_names(old: Plan, new: Plan) -> tuple[Plan, list[Change]]:
    """The old plan under the service names of the new one, so that their operations pair up."""
    names: dict[str, str] = {}
    for service in sorted(old.services.keys() - new.services.keys()):
        for other in sorted(new.services.keys() - old.services.keys() - set(names.values())):
            is_alone = len(old.services) == len(new.services) == 1
            before, after = _operations(old, service), _operations(new, other)
            if is_alone or len(before & after) * 2 > len(before):
                names[service] = other
                break
    if not names:
        return old, []

    def name(service: str) -> str:
        return names.get(service, service)

    tools = tuple(
        replace(tool, steps=tuple(replace(step, service=name(step.service)) for step in tool.steps))
        for tool in old.tools
    )
    renamed = replace(
        old,
        tools=tools,
        services={name(key): service for key, service in old.services.items()},
        skipped=tuple(replace(each, service=name(each.service)) for each in old.skipped),
    )
    message = "the service {} is now {}, also in the names of its credentials"
    changes = [Change("set-renamed", message.format(*map(quoted, pair))) for pair in names.items()]
    return renamed, changes


def _operations(plan: Plan, service: str) -> set[str]:
    return {step.operation for tool in plan.tools for step in tool.steps if step.service == service}
