"""A service is named after its file, so saving api-v1.yaml as api-v2.yaml renames it."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from acigen.runtime.plan import Plan, Traces
from acigen.spec.ir import Api


def under_present_names(previous: Plan, apis: Sequence[Api]) -> Plan:
    """The previous plan, with its tools and counts under the names that its services have now."""
    return with_services_renamed(previous, _successors(previous, apis))


def with_services_renamed(previous: Plan, successors: dict[str, str]) -> Plan:
    if not successors:
        return previous

    def moved(operation: str) -> str:
        service, _, key = operation.partition(": ")
        return f"{successors.get(service, service)}: {key}"

    tools = []
    for tool in previous.tools:
        steps = (replace(s, service=successors.get(s.service, s.service)) for s in tool.steps)
        tools.append(replace(tool, steps=tuple(steps)))
    traces = Traces(
        calls={moved(name): count for name, count in previous.traces.calls.items()},
        successions=tuple(
            replace(each, first=moved(each.first), then=moved(each.then))
            for each in previous.traces.successions
        ),
    )
    excluded = {name: tuple(map(moved, each)) for name, each in previous.excluded.items()}
    return replace(previous, tools=tuple(tools), traces=traces, excluded=excluded)


def _successors(previous: Plan, apis: Sequence[Api]) -> dict[str, str]:
    """For each service that is gone, the one new service that has at least half its operations."""
    present = {api.service for api in apis}
    gone: dict[str, set[str]] = defaultdict(set)
    for step in (step for tool in previous.tools for step in tool.steps):
        if step.service not in present:
            gone[step.service].add(step.operation)
    new = {
        api.service: {each.key for each in api.operations} | {each.key for each in api.defective}
        for api in apis
        if api.service not in previous.services
    }
    successors = {}
    for service, had in gone.items():
        heirs = [name for name, has in new.items() if 2 * len(had & has) >= len(had)]
        if len(heirs) == 1:
            successors[service] = heirs[0]
            del new[heirs[0]]
    return successors
