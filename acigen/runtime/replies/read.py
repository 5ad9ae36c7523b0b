"""What one reply means: its data, or the failure that it reports."""

from typing import Any

from ..arguments.shapes import alternatives
from ..effects import Reply
from ..outcome import Part
from ..plan import Plan, Step, Tool
from .decode import Unreadable, decode, padded_numbers
from .envelope import Envelope, admits_failure
from .failure import refusal, status_error, unreadable

_NO_NEWS = frozenset(
    ("", "ok", "success", "successful", "succeeded", "成功", "操作成功", "请求成功")
)


def read_reply(reply: Reply, step: Step, tool: Tool, plan: Plan) -> Part:
    part = Part(step, status=reply.status)
    if reply.status == 304:
        part.notes.append("Not modified.")
    elif not 200 <= reply.status < 300:
        part.error = status_error(reply, step, tool)
    else:
        try:
            part.data = part.whole = decode(reply, step)
        except Unreadable as fault:
            part.error = unreadable(str(fault), reply, step, tool)
        else:
            part.padded = padded_numbers(reply.content)
            _read_success(part, reply, tool, plan)
    return part


def _read_success(part: Part, reply: Reply, tool: Tool, plan: Plan) -> None:
    body, envelope = part.whole, plan.services[part.step.service].envelope
    if isinstance(body, dict):
        wrapped = envelope is not None and envelope.wraps(body)
        if envelope.failed(body) if envelope and wrapped else _fails_anyway(part, plan):
            part.data, part.error = None, refusal(body, envelope, reply, part.step, tool)
            return
        if envelope and wrapped:
            _unwrap(part, body, envelope)
    if reply.status == 202:
        part.notes.append("Accepted; the work may not be finished yet.")
    if part.data is None and "location" in reply.headers:
        part.notes.append(f"Location: {reply.headers['location']}")


def _fails_anyway(part: Part, plan: Plan) -> bool:
    if plan.services[part.step.service].envelope == Envelope():  # switched off
        return False
    if not admits_failure(part.whole, ()):  # the usual case, with no schema to read
        return False
    kinds, _ = alternatives(part.step.returns or {}, plan.shapes)
    declared = {name for kind in kinds for name in kind.get("properties", ())}
    path = part.step.paging.items if part.step.paging else ()
    return admits_failure(part.whole, {*declared, *path})


def _unwrap(part: Part, body: dict[str, Any], envelope: Envelope) -> None:
    own = envelope.status, envelope.data
    rest = {name: value for name, value in body.items() if name not in own}
    if envelope.status and not envelope.success and not isinstance(body[envelope.status], bool):
        # Nobody knows which code means success, so the reader has to judge.
        told = [
            name for name in (envelope.status, envelope.message) if body.get(name) not in (None, "")
        ]
        part.verdict = {name: body[name] for name in told}
        part.notes.append(", ".join(f"{name}: {body[name]}" for name in told))
        rest.pop(envelope.message, None)
    elif str(rest.get(envelope.message) or "").lower() in _NO_NEWS:
        rest.pop(envelope.message, None)
    if envelope.data in body:
        part.data, part.beside = body[envelope.data], rest
    else:
        part.data = rest or None
