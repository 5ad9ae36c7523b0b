"""Results that report a failure, and what goes to the operator's own log."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from .. import shaping
from ..result import Error, Result
from .context import Request
from .digest import digest

if TYPE_CHECKING:
    from logging import Logger


def failed(request: Request, error: Error) -> Result[Any]:
    error = redacted(request, error)
    return Result(shaping.error_text(error), error=error)


def redacted(request: Request, error: Error) -> Error:
    if request.sent and not error.trace_id:  # only then does a backend know the trace
        error = replace(error, trace_id=request.trace_id)
    return request.redactor.error(error)


def add_note(result: Result[Any], note: str) -> Result[Any]:
    """Add a sentence to a failure, both to its text and to its error's hint."""
    result.text = f"{result.text}\n{note}"
    if result.error:
        result.error = replace(result.error, hint=f"{result.error.hint} {note}".strip())
    return result


def note_repeats(request: Request, result: Result[Any]) -> None:
    """Tell a model that it has made the same failing call before."""
    gateway = request.gateway
    if request.program or result.replayed or (result.ok and not gateway.failures):
        return
    try:
        call = digest(gateway.caller, gateway.session, request.name, request.arguments)
    except RecursionError, TypeError, ValueError:
        return  # arguments that are no JSON cannot be compared
    if result.error is None:
        gateway.failures.discard(call)
        return
    kind, count = gateway.failures.get(call) or ("", 0)
    count = count + 1 if kind == result.error.type else 1
    gateway.failures.put(call, (result.error.type, count))
    if count > 1:
        advice = "Wait longer" if result.error.retryable else "Do not repeat it: change it"
        add_note(result, f"This same call has failed {count} times. {advice}, or tell the user.")


def log() -> Logger:
    import logging

    return logging.getLogger("acigen")
