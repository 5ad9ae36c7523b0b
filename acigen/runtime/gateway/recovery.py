"""What is tried after a failure: another tool, or a look for the path that was meant."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from .. import shaping
from ..arguments.controls import MOST_ITEMS, arguments_of
from ..effects import Flow
from ..outcome import Part
from ..plan import Tool
from ..result import Error, Result, ToolError
from .context import Job
from .policy import admit
from .presenting import present
from .sending import send

_MOST_PAGES = 10


def recover(job: Job, error: Error) -> Flow[Result[Any] | Error]:
    """An answer from elsewhere, or the error with what more could be found out."""
    if error.type == "not_found":
        return (yield from _with_nearest_paths(job, error))
    fallback = job.gateway.catalogue.tools.get(job.tool.fallback)
    if fallback and _is_down(job, error) and not job.checked.cursor:
        return (yield from _fall_back(job, fallback, error))
    return error


def _is_down(job: Job, error: Error) -> bool:
    if job.tool.writes:  # only if the write surely did not happen
        return error.type == "unavailable" and not job.request.may_have_written
    return error.type in ("unavailable", "timeout", "backend_error")


def _fall_back(job: Job, fallback: Tool, error: Error) -> Flow[Result[Any] | Error]:
    arguments, dropped = _arguments_for(fallback, job)
    note = f"{job.tool.name} is down, so this is from its fallback, {fallback.name}"
    note += f", which ignored {', '.join(dropped)}." if dropped else "."
    try:
        other, parts = yield from _run_aside(job, fallback, arguments, may_write=job.tool.writes)
    except ToolError as failure:
        if job.request.may_have_written:
            return replace(failure.error, message=f"{note} {failure.error.message}")
        tried = f"Its fallback, {fallback.name}, failed too ({failure.error.type})."
        return replace(error, hint=f"{tried} {error.hint}".strip())
    parts[0].notes.insert(0, note)
    result = yield from present(other, parts)
    result.fallback = fallback.name
    return result


def _arguments_for(fallback: Tool, job: Job) -> tuple[dict[str, Any], list[str]]:
    """The call's arguments, and those left out. Only a model's read, which is told, loses any."""
    checked = job.checked
    taken = {argument.name for argument in arguments_of(fallback)}
    may_drop = not (job.tool.writes or job.request.program)
    dropped = [name for name in checked.given if may_drop and name not in taken]
    arguments = {name: value for name, value in checked.given.items() if name not in dropped}
    if checked.limit and "limit" in taken:
        arguments["limit"] = checked.limit
    return arguments, dropped


def _with_nearest_paths(job: Job, error: Error) -> Flow[Error]:
    if not any(each.rule and each.rule.kind == "path" for each in job.tool.arguments):
        return error
    from ..arguments.paths import nearest_paths

    found = yield from nearest_paths(job.tool, job.checked, job.gateway.plan, partial(_list, job))
    if found is None:
        return error
    place, paths = found
    return replace(error, field=place, candidates=tuple(paths), hint="")


def _list(job: Job, name: str, arguments: dict[str, Any]) -> Flow[Any]:
    """The data of a read. For a list, that of several pages, so that a big folder is seen whole."""
    tool = job.gateway.catalogue.tools[name]
    if any(step.paging for step in tool.steps):
        arguments = {**arguments, "limit": MOST_ITEMS}
    items = []
    for _ in range(_MOST_PAGES):
        _job, parts = yield from _run_aside(job, tool, arguments, deadline=job.deadline)
        part = parts[0]
        if not isinstance(part.data, list):
            return part.data
        items += part.data
        if not part.page or not part.page.more:
            break
        arguments = {**arguments, "cursor": part.page.cursor}
    return items


def _run_aside(
    job: Job, tool: Tool, arguments: dict[str, Any], *, may_write: bool = False, deadline: float = 0
) -> Flow[tuple[Job, list[Part]]]:
    """Run another tool for this call, under the same policy. Nobody is asked to approve it."""
    if tool.risk > job.gateway.allow or (tool.writes and not may_write):
        raise ToolError(Error("approval_required", f"{tool.name} is not allowed here."))
    other = yield from admit(job.request, tool, arguments)
    other.deadline = deadline
    parts = yield from send(other)
    if error := shaping.failure_of(parts, tool):
        raise ToolError(error)
    return other, parts
