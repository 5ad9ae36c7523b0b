"""The one path of every call: normalise, validate, policy, send, shape, redact.

It does no I/O. It yields effects, and a driver, blocking or async, carries them out.
"""

import time
from functools import partial
from typing import Any

from . import shaping
from .builtins import Builtin
from .effects import Flow, Invoke
from .gateway import audit, policy
from .gateway.context import Job, Request
from .gateway.dispatch import check_builtin, resolve
from .gateway.idempotency import once
from .gateway.options import Approval
from .gateway.presenting import present
from .gateway.preview import preview
from .gateway.recovery import recover
from .gateway.reports import failed, note_repeats
from .gateway.sending import send
from .result import Error, Result, ToolError

_INTERRUPTED = Error("outcome_unknown", "The call was interrupted.")


def execute(request: Request) -> Flow[Result[Any]]:
    """A failure is a result too. Only an interruption or a callback's own exception escapes."""
    started = time.monotonic()
    try:
        result = yield from _answer(request)
    except ToolError as failure:
        result = failed(request, failure.error)
    except BaseException:
        # A cancelled flow can yield no more, yet what it has sent belongs in the log.
        if request.sent and request.gateway.audit_log:
            ended = failed(request, _INTERRUPTED)
            request.gateway.audit_log.write(audit.entry_of(request, ended, started))
        raise
    result.trace_id = request.trace_id
    note_repeats(request, result)
    yield from audit.record(request, result, started)
    return result


def would_ask(request: Request) -> Flow[Approval | None]:
    """What an approver would be asked about this call. Nothing is sent or recorded."""
    try:
        tool = resolve(request)
        if isinstance(tool, Builtin) or tool.risk <= request.gateway.allow:
            return None
        job = yield from policy.admit(request, tool, request.arguments)
        return None if job.previews else policy.approval_of(job)
    except ToolError:
        return None


def _answer(request: Request) -> Flow[Result[Any]]:
    tool = resolve(request)
    if isinstance(tool, Builtin):
        assert tool.run, "a dispatcher has been opened by now"
        result: Result[Any] = yield Invoke(tool.run, (check_builtin(tool, request.arguments),))
        return result
    job = yield from policy.admit(request, tool, request.arguments)
    if job.previews:
        return preview(job)
    if key := job.checked.idempotency_key:
        return (yield from once(job, key, partial(_perform, job)))
    yield from policy.authorise(job)
    return (yield from _perform(job))


def _perform(job: Job) -> Flow[Result[Any]]:
    parts = yield from send(job)
    error = shaping.failure_of(parts, job.tool)
    if error is None:
        if job.checked.cursor:  # the parts before the last were read only to lead to its list
            parts = parts[-1:]
        return (yield from present(job, parts))
    outcome = yield from recover(job, error)
    return failed(job.request, outcome) if isinstance(outcome, Error) else outcome
