"""Runs the steps of a call: facets at once, chains after what they need, workflows in order."""

import os
from dataclasses import dataclass
from string import punctuation
from typing import Any
from urllib.parse import quote

from msgspec import UNSET
from msgspec.structs import replace

from .call import Call
from .choosing import choose, needs
from .effects import Flow, Together
from .http.bodies import Bound
from .http.exchange import exchange
from .http.faults import invalid
from .http.request import Request, build
from .http.styles import escape
from .outcome import Part
from .paging.cursors import part_of
from .paging.pager import read_list
from .paging.signals import dig
from .plan import Binding, Earlier, Step
from .result import Error, ToolError

__all__ = ["Call", "Described", "choose", "describe", "run"]


@dataclass(frozen=True, slots=True)
class Described:
    """A request as a preview shows it, with no credential."""

    method: str
    url: str
    body: Any  # as given, before it is encoded; None if there is none


def run(call: Call, chosen: list[Step]) -> Flow[list[Part]]:
    """A failure is a Part with an error. A workflow's parts end at the first that failed."""
    done: dict[str, Part] = {}
    if len(chosen) == 1 or call.tool.workflow:
        if len(chosen) > 1 and (unsendable := _first_unsendable(call, chosen)):
            return [unsendable]
        for step in chosen:
            done[step.part] = yield from _run_step(call, step, done)
            if done[step.part].error:
                break
        return list(done.values())
    waiting = chosen
    while waiting:
        ready = [step for step in waiting if done.keys() >= set(needs(step))]
        parts = yield Together([_run_step(call, step, done) for step in ready])
        done.update((part.step.part, part) for part in parts)
        waiting = [step for step in waiting if step.part not in done]
    return [done[step.part] for step in chosen]


def describe(call: Call, chosen: list[Step]) -> list[Described]:
    """Raises ToolError if a request could not be built."""
    described = []
    for step in chosen:
        request = _build(call, step, _bind(call, step, None))
        url = call.connection.addresses.base_or_blank(step.service, step.servers) + request.target
        for earlier in filter(None, (binding.earlier for binding in step.bindings)):
            url = url.replace(escape(_stand_in(earlier)), _stand_in(earlier))
        described.append(
            Described(step.method, url, None if request.body is UNSET else request.body)
        )
    return described


def _first_unsendable(call: Call, chosen: list[Step]) -> Part | None:
    """A workflow must not stop halfway for a fault that could be seen before it began."""
    for step in chosen:
        try:
            _build(call, step, _bind(call, step, None))
            call.connection.addresses.base(step.service, step.servers)
        except ToolError as failure:
            return Part(step, error=_stamped(failure.error, call, step))
    return None


def _run_step(call: Call, step: Step, done: dict[str, Part]) -> Flow[Part]:
    def make(bound: Bound) -> Request:
        return _build(call, step, bound)

    cursor = call.checked.cursor
    try:
        bound = _bind(call, step, done)
        if cursor and part_of(cursor, call.tool) != step.part:
            cursor = None
        if step.paging:
            part = yield from read_list(call, step, step.paging, bound, make, cursor)
        elif cursor:
            raise invalid(
                "cursor", "With these arguments the result is not a list.", "Drop cursor."
            )
        else:
            part, _ = yield from exchange(call, step, make(bound))
    except ToolError as failure:
        part = Part(step, error=failure.error)
    if part.error:
        part.error = _stamped(part.error, call, step)
    return part


def _stamped(error: Error, call: Call, step: Step) -> Error:
    places = (each.place for each in call.tool.arguments if each.name == error.field)
    field = next(places, error.field)
    if error.type == "invalid_params" and error.status is None:
        return replace(error, field=field)  # ours: no request was sent that could be traced
    return replace(
        error, field=field, service=error.service or step.service, trace_id=call.trace_id
    )


def _bind(call: Call, step: Step, done: dict[str, Part] | None) -> Bound:
    """The value of each binding that has one. Without `done`, replies have stand-ins."""
    values = call.checked.values
    bound: Bound = []
    for binding in step.bindings:
        if binding.argument in values:
            value = values[binding.argument]
        elif binding.earlier:
            value = (
                _stand_in(binding.earlier)
                if done is None
                else _from_reply(binding, binding.earlier, done)
            )
        else:
            value = binding.constant
        if value is not UNSET:
            bound.append((binding, value))
    return bound


def _from_reply(binding: Binding, earlier: Earlier, done: dict[str, Part]) -> Any:
    part, name = done[earlier.part], earlier.part or "the main part"
    if part.error:
        message = f"Not fetched, because {name} failed."
        raise ToolError(Error(part.error.type, message, retryable=part.error.retryable))
    value = dig(part.data, earlier.path)
    if value is UNSET:
        value = dig(part.whole, earlier.path)
    if value is UNSET or (value is None and binding.location != "body"):
        # Even if the parameter is optional: a filter that is left out would widen the request.
        where = ".".join(map(str, earlier.path)) or "data"
        raise ToolError(Error("not_found", f"The reply of {name} has no {where} to go on with."))
    return value


def _stand_in(earlier: Earlier) -> str:
    return f"<{'.'.join(map(str, (earlier.part, *earlier.path)))}>"


def _build(call: Call, step: Step, bound: Bound) -> Request:
    request = build(call.tool, step, bound, call.connection.routes)
    if step.idempotency_header and step.idempotency_header not in request.headers:
        # Some services require the header, so a call without a key gets one of its own.
        key = call.idempotency_key or os.urandom(16).hex()
        key = f"{key}-{step.part}" if step.part else key
        request.headers[step.idempotency_header] = quote(key, safe=punctuation)
    return request
