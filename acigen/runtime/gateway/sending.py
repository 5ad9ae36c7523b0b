"""The one place where a call that has passed the policy goes out."""

import time

from .. import steps
from ..effects import Flow
from ..outcome import Part
from .context import Job
from .digest import digest


def send(job: Job) -> Flow[list[Part]]:
    request = job.request
    job.gateway.limits.admit(job.gateway.caller, job.steps)
    # The clock starts here, so that an approver may take as long as they like.
    job.deadline = job.deadline or time.monotonic() + job.timeout
    call = job.call(_backend_key(job))
    before = request.sent
    request.sent = before + job.steps
    parts = yield from steps.run(call, job.steps)
    request.sent = before + [part.step for part in parts]  # a workflow may have stopped early
    if job.tool.writes and any(_may_have_written(part, job) for part in parts):
        request.may_have_written = True
    return parts


def _may_have_written(part: Part, job: Job) -> bool:
    if part.error:  # a server can crash after it has committed
        return part.error.type == "outcome_unknown" or part.error.status == 500
    return part.step.risk > "L2" or not job.tool.workflow


def _backend_key(job: Job) -> str:
    """The key for the backend's own header. Callers who share a credential never share one."""
    key, caller = job.checked.idempotency_key, job.gateway.caller
    if not key or not caller:
        return key or ""
    import uuid

    return str(uuid.UUID(digest(caller, key)[:32], version=4))
