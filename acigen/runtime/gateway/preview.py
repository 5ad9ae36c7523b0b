"""What a write would send, for a model to confirm or a person to approve."""

import os
from typing import Any

from .. import steps
from ..plan import SHAPES, Binding, Plan, Step
from ..record import JsonSchema
from ..result import Result
from ..shaping.cells import compact
from .context import Job

# The model has just written these values, and need not read them whole again.
_LONGEST_VALUE = 200
_LONGEST_BODY = 1500
_MOST_FIELDS = 40


def preview(job: Job) -> Result[Any]:
    requests = _requests(job)
    cleared = _left_out(job)
    key = job.checked.idempotency_key or (_new_key(job) if job.tool.keyed else "")
    lines = [
        "Nothing was done. This would send:",
        *(_show(request, whole=False) for request in requests),
        *_cautions(job, cleared),
        _way_on(job, key),
    ]
    extra = {"may_clear": cleared, "idempotency_key": key}
    data = {"requests": requests} | {name: value for name, value in extra.items() if value}
    return Result("\n".join(lines), data, preview=True, redact=job.request.redactor.value)


def approval_text(job: Job) -> str:
    """Nothing is shortened: a person must see all that they agree to."""
    lines = [
        f"{job.tool.name} ({job.tool.risk}) would send:",
        *(_show(request, whole=True) for request in _requests(job)),
        *_cautions(job, _left_out(job)),
    ]
    text = "\n".join(lines)
    # Control and direction characters could make a terminal show something else.
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def _requests(job: Job) -> list[dict[str, Any]]:
    described = steps.describe(job.call(), job.steps)
    requests = [
        {"method": each.method, "url": each.url, "headers": _headers(job, step), "body": each.body}
        for step, each in zip(job.steps, described, strict=True)
    ]
    redacted: list[dict[str, Any]] = job.request.redactor.value(requests)
    return redacted


def _headers(job: Job, step: Step) -> dict[str, Any]:
    """The headers and cookies that the caller chose."""
    values = job.checked.values
    return {
        binding.wire: values[binding.argument]
        for binding in step.bindings
        if binding.location in ("header", "cookie") and binding.argument in values
    }


def _show(request: dict[str, Any], *, whole: bool) -> str:
    lines = [f"{request['method']} {request['url']}"]
    lines += [f"{name}: {compact(value)}" for name, value in request["headers"].items()]
    if (body := request["body"]) is not None:
        lines.append(compact(body) if whole else _clip(compact(_shorten(body)), _LONGEST_BODY))
    return "\n".join(lines)


def _shorten(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _shorten(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_shorten(item) for item in value]
    return _clip(value, _LONGEST_VALUE) if isinstance(value, str) else value


def _clip(text: str, length: int) -> str:
    extra = len(text) - length
    return f"{text[:length]}…({extra} more characters)" if extra > 30 else text


def _cautions(job: Job, cleared: list[str]) -> list[str]:
    notes = [job.request.redactor.text(note) for note in job.checked.notes]
    if not cleared:
        return notes
    names = ", ".join(cleared[:_MOST_FIELDS])
    more = f" and {len(cleared) - _MOST_FIELDS} more" if len(cleared) > _MOST_FIELDS else ""
    caution = f"It replaces the whole record, and may clear what you left out: {names}{more}."
    return [*notes, caution]


def _way_on(job: Job, key: str) -> str:
    again = "call again with dry_run=false"
    if job.checked.idempotency_key:
        again += " and the same idempotency_key"
    elif key:
        again += f' and idempotency_key="{key}"'
    if job.is_allowed:
        return f"To do it, {again}."
    if job.request.approver:
        return f"To ask for approval and do it, {again}."
    levels = f"It is {job.tool.risk}, and only {job.gateway.allow} is allowed"
    return f"{levels}: tell the user. Once the operator allows it, {again}."


def _new_key(job: Job) -> str:
    if not any(step.idempotency_header for step in job.steps):
        return os.urandom(6).hex()
    import uuid

    return str(uuid.uuid4())  # the one form that every backend takes


def _left_out(job: Job) -> list[str]:
    """The places of the body fields that a replacing write does not give."""
    if not job.tool.replaces:
        return []
    arguments = {argument.name: argument for argument in job.tool.arguments}
    values = job.checked.values
    places = []
    for binding in _body_bindings(job):
        argument = arguments[binding.argument]
        if argument.name in values:
            below = _missing(argument.schema, values[argument.name], job.gateway.plan)
            places += [f"{argument.place}.{name}" for name in below]
        else:
            places.append(argument.place)
    return list(dict.fromkeys(places))


def _body_bindings(job: Job) -> list[Binding]:
    bindings = (binding for step in job.steps for binding in step.bindings)
    return [binding for binding in bindings if binding.location == "body" and binding.argument]


def _missing(schema: JsonSchema, value: Any, plan: Plan) -> list[str]:
    if not isinstance(value, dict):
        return []
    schema = plan.shapes.get(schema.get("$ref", "").removeprefix(SHAPES), schema)
    places = []
    for name, inner in schema.get("properties", {}).items():
        if name not in value:
            places.append(name)
        elif isinstance(inner, dict):
            places += [f"{name}.{below}" for below in _missing(inner, value[name], plan)]
    return places
