"""What a call must pass before anything is sent: its rules, the validator, and `allow`."""

from typing import Any

from .. import steps
from ..arguments.checker import Checked
from ..effects import Flow, Invoke
from ..plan import Tool
from ..redaction import MARK, find_mark
from ..result import Error, ToolError
from .context import Job, Request
from .digest import digest_of
from .options import Approval
from .preview import approval_text


def admit(request: Request, tool: Tool, arguments: dict[str, Any]) -> Flow[Job]:
    """Normalise and validate a call, and choose its steps."""
    if tool.writes and (place := find_mark(arguments)) is not None:
        message = f"{MARK} only stands for a hidden value, and would overwrite it."
        otherwise = "left out, it may be cleared" if tool.replaces else "or leave it out"
        hint = f"Ask the user for the real value; {otherwise}."
        raise ToolError(Error("invalid_params", message, place, hint))
    checked = _check(request, tool, arguments)
    if request.note:
        checked.notes.append(request.note)
    job = Job(request, tool, checked, steps.choose(tool, checked))
    if validator := request.gateway.validator:
        try:
            verdict = yield Invoke(validator, (tool.name, checked.given | checked.resolved))
        except ValueError as refusal:
            verdict = str(refusal) or False
        if isinstance(verdict, Error):
            raise ToolError(verdict)
        if verdict not in (None, True, ""):
            raise ToolError(Error("rejected", str(verdict or "A business rule refuses this call.")))
    return job


def _check(request: Request, tool: Tool, arguments: dict[str, Any]) -> Checked:
    catalogue = request.gateway.catalogue
    try:
        return catalogue.checker(tool).check(arguments, program=request.program)
    except ToolError as failure:
        whole = catalogue.whole.tools[tool.name]
        if len(whole.steps) == len(tool.steps):
            raise
        try:
            catalogue.whole.checker(whole).check(arguments, program=request.program)
        except ToolError:
            raise failure from None
        # The call would be right, but for a facet or a scope that the role lacks.
        message = f"Your role may not use this part of {tool.name}."
        error = Error("permission_denied", message, failure.error.field, "Call it without that.")
        raise ToolError(error) from None


def authorise(job: Job) -> Flow[None]:
    """Return if the call is within `allow` or the approver agrees. Otherwise raise."""
    if job.is_allowed:
        return
    gateway, tool = job.gateway, job.tool
    if job.request.approver is None:
        message = (
            f"Nothing was done: {tool.name} is {tool.risk}, and only {gateway.allow} is allowed."
        )
        hint = f'Pass allow="{tool.risk}" or an approver.'
        if not job.request.program:
            hint = f"Tell the user: only the operator can allow {tool.risk}."
        raise ToolError(Error("approval_required", message, hint=hint))
    # Nobody is asked about a call that would be refused anyway.
    gateway.limits.admit(gateway.caller, job.steps, count=False)
    if (yield Invoke(job.request.approver, (approval_of(job),))) is not True:
        message = f"Nothing was done: {tool.name} was not approved."
        raise ToolError(Error("approval_required", message, hint="Ask the user how to go on."))


def approval_of(job: Job) -> Approval:
    return Approval(
        tool=job.tool.name,
        risk=job.tool.risk,
        arguments=job.request.redactor.value(job.checked.given),
        text=approval_text(job),
        digest=digest_of(job),
    )
