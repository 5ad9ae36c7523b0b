"""Follows a set or a service that was renamed, as happens when a spec's file is."""

from collections.abc import Iterator

from msgspec.structs import replace

from acigen.design.renamed_services import with_services_renamed
from acigen.design.words import words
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
    renamed = replace(
        with_services_renamed(old, names),
        services={names.get(name, name): service for name, service in old.services.items()},
        skipped=tuple(replace(s, service=names.get(s.service, s.service)) for s in old.skipped),
    )
    return renamed, list(_renamings(old, new, names))


def _renamings(old: Plan, new: Plan, names: dict[str, str]) -> Iterator[Change]:
    """A lone spec under another file name, such as v1.json and v2.json, breaks only credentials."""
    if old.name != new.name:
        is_incidental = _is_named_after_spec(old) and _is_named_after_spec(new)
        message = f"the set {quoted(old.name)} is now {quoted(new.name)}, and so is its package"
        yield Change("source-renamed" if is_incidental else "set-renamed", message)
    for before, after in names.items():
        message = f"the service {quoted(before)} is now {quoted(after)}"
        service = old.services[before]
        if service.schemes or service.settings.auth:
            yield Change("set-renamed", f"{message}, also in the names of its credentials")
        elif len(old.services) > 1:
            yield Change("set-renamed", f"{message}, also where it is given a base URL")
        else:
            yield Change("source-renamed", message)


def _is_named_after_spec(plan: Plan) -> bool:
    return [words(service) for service in plan.services] == [words(plan.name)]


def _operations(plan: Plan, service: str) -> set[str]:
    return {step.operation for tool in plan.tools for step in tool.steps if step.service == service}
