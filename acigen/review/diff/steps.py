"""Changes to the operations behind a tool, and to what they return."""

from collections.abc import Callable, Iterator

from msgspec import UNSET
from msgspec.structs import replace

from acigen.runtime.http.addresses import PLACEHOLDER
from acigen.runtime.plan import Step, Tool
from acigen.runtime.record import is_write

from .changes import Change, listed, quoted
from .schemas import Comparer

# Of a request, what neither a caller nor a model sees.
_PLUMBING = {
    "body_type": "media type",
    "accept": "accepted type",
    "idempotency_header": "idempotency header",
}


def identity(step: Step) -> tuple[str, str, str]:
    """The same for an operation whose path parameters were renamed."""
    return step.service, step.method, PLACEHOLDER.sub("{}", step.path)


def step_changes(old: Tool, new: Tool, outputs: Comparer) -> Iterator[Change]:
    gone, added = list(old.steps), list(new.steps)
    likenesses: tuple[Callable[[Step, Step], bool], ...] = (
        lambda a, b: a.id == b.id and _selector(a) == _selector(b),
        lambda a, b: identity(a) == identity(b) and _selector(a) == _selector(b),
        lambda a, b: identity(a) == identity(b),
        lambda a, b: _selector(a) == _selector(b) and _needs(a) == _needs(b),
    )
    for is_like in likenesses:
        for before in list(gone):
            if after := next((step for step in added if is_like(before, step)), None):
                gone.remove(before)
                added.remove(after)
                yield from _changed(before, after, new, outputs)
    for step in gone:
        message = f"no longer reaches {quoted(step.operation)}{_reached_by(step)}"
        yield Change("operation-removed", message, step.id)
    for step in added:
        kind = "facet-added" if step.part else "operation-added"
        message = f"also reaches {quoted(step.operation)}{_reached_by(step)}"
        yield Change("write-added" if is_write(step.risk) else kind, message, step.id)


def _selector(step: Step) -> list[str]:
    chosen = [f"{name}={value}" for name, value in step.select.items()]
    return [f"include={step.part}", *chosen] if step.part else chosen


def _reached_by(step: Step) -> str:
    return f" with {listed(_selector(step))}" if _selector(step) else ""


def _needs(step: Step) -> set[str]:
    return {each.argument for each in step.bindings if each.required and each.argument}


def _changed(old: Step, new: Step, tool: Tool, outputs: Comparer) -> Iterator[Change]:
    cause, name = new.id, quoted(new.operation)
    if identity(old) != identity(new):
        yield Change("operation-replaced", f"calls {name}, not {quoted(old.operation)}", cause)
    elif old.path != new.path:
        yield Change("request-changed", f"{quoted(old.operation)} is now {name}", cause)
    if _selector(old) != _selector(new) and _selector(old):
        message = f"no longer reaches {name}{_reached_by(old)}"
        yield Change("selector-changed", message, cause)
    always = {argument.name for argument in tool.arguments if argument.required}
    if needed := sorted(_needs(new) - _needs(old) - always):
        yield Change("argument-required", f"{name} now needs {listed(needed)}", cause)
    if old.security != new.security:
        yield Change("auth-changed", f"{name} takes other credentials or scopes", cause)
    before, after = _pinned(old), _pinned(new)
    for wire in sorted({*before, *after}):
        if before.get(wire) != after.get(wire):
            state = f"is always {after[wire]}" if wire in after else "is no longer pinned"
            yield Change("pinned-value-changed", f"{quoted(wire)} {state}", cause)
    for field, label in _PLUMBING.items():
        if getattr(old, field) != getattr(new, field):
            yield Change("request-changed", f"the {label} of {name} changed", cause)
    # Its filters are the tool's arguments, which are compared by themselves.
    pagings = [step.paging and replace(step.paging, filters=()) for step in (old, new)]
    if pagings[0] != pagings[1]:
        yield Change("request-changed", f"the paging of {name} changed", cause)
    if old.servers != new.servers:
        urls = listed(server.url for server in new.servers) or "its service's server"
        yield Change("url-changed", f"sends {name} to {urls}", cause)
    if moved := _rebound(old, new):
        yield Change("request-changed", f"sends {listed(moved)} differently", cause)
    place = f".{new.part}" if new.part else ""
    yield from outputs.changes(old.returns or {}, new.returns or {}, place, cause)


def _pinned(step: Step) -> dict[str, str]:
    return {
        each.wire: quoted(each.constant) for each in step.bindings if each.constant is not UNSET
    }


def _rebound(old: Step, new: Step) -> list[str]:
    """The arguments that go to another place on the wire, or in another style."""
    before, after = (
        {
            each.argument: (each.location, each.under, each.wire, each.style, each.explode)
            for each in step.bindings
            if each.argument and each.location != "path"
        }
        for step in (old, new)
    )
    return [name for name in after if before.get(name, after[name]) != after[name]]
