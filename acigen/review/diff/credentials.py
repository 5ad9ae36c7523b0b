"""Whether the credentials that worked before still do."""

from collections.abc import Iterator, Mapping, Sequence

from acigen.runtime.plan import Plan, Step

from .changes import Change, listed, quoted
from .steps import identity

_Security = Sequence[Mapping[str, object]]  # alternatives, each naming the schemes that it needs


def credential_changes(old: Plan, new: Plan) -> Iterator[Change]:
    """What a service asks of all its operations is told once."""
    for name in sorted(old.services.keys() & new.services.keys()):
        if message := _unmet(old.services[name].security, new.services[name].security):
            yield Change("credential-required", f"{quoted(name)} {message}", f"{name}: security")
    before = {identity(step): (tool, step) for tool in old.tools for step in tool.steps}
    after = {identity(step): step for tool in new.tools for step in tool.steps}
    for key, (tool, was) in before.items():
        now = after.get(key)
        if now is None or was.security is now.security is None:
            continue
        if message := _unmet(_security(was, old), _security(now, new)):
            yield Change("credential-required", message, now.id, tool.name)


def _security(step: Step, plan: Plan) -> _Security:
    return plan.services[step.service].security if step.security is None else step.security


def _unmet(old: _Security, new: _Security) -> str:
    """Empty if a caller who met any of the old alternatives meets one of the new."""
    if not new or all(any(set(need) <= set(held) for need in new) for held in old or [{}]):
        return ""
    return "now needs the credential " + " or ".join(listed(need) for need in new)
