"""A backend's failure as an Error: what was wrong, in our argument's name, and what to do."""

import re
import time
from collections.abc import Mapping
from http import HTTPStatus
from string import ascii_letters, digits
from typing import Any

from msgspec.structs import replace

from ..effects import Reply
from ..fieldnames import spelled
from ..patterns import lazy
from ..plan import Argument, Binding, Step, Tool
from ..record import is_write
from ..result import Error, ErrorType
from .complaints import Complaint, Report, read_json, read_text
from .decode import Unreadable, parse_json, text_of
from .envelope import Envelope

_BY_STATUS: dict[int, ErrorType] = {
    400: "invalid_params",
    401: "unauthenticated",
    403: "permission_denied",
    404: "not_found",
    407: "unauthenticated",
    408: "timeout",
    409: "conflict",
    410: "not_found",
    412: "conflict",
    413: "invalid_params",
    414: "invalid_params",
    416: "invalid_params",
    422: "invalid_params",
    429: "rate_limit",
    502: "unavailable",
    503: "unavailable",
    504: "timeout",
}
_BY_CODE_NUMBER = {str(status): kind for status, kind in _BY_STATUS.items()}
# For failures under status 200, whose code is the only clue.
_BY_CODE: dict[ErrorType, re.Pattern[str]] = {
    "rate_limit": lazy(r"rate_?limit|too_many_requests|throttl"),
    "unauthenticated": lazy(r"not_authed|unauth|invalid_(auth|token)|token_(expired|revoked)"),
    "permission_denied": lazy(r"forbidden|permission|access_denied|missing_scope"),
    "not_found": lazy(r"not_?found|no_such|not_exist"),
    "conflict": lazy(r"already_exists|conflict|duplicate|_taken"),
    "invalid_params": lazy(r"^(invalid|missing|bad)_|validation"),
    "backend_error": lazy(r"internal_(server_)?error|fatal_error"),
}
_HINTS: dict[ErrorType, str] = {
    "unauthenticated": "The operator must supply a valid credential; other arguments will not help.",
    "permission_denied": "The credential lacks this right; tell the user rather than retry.",
    "conflict": "Read the current state before trying again.",
    "rate_limit": "Wait, then retry.",
    "timeout": "Retry, or ask for less.",
    "unavailable": "Retry later.",
    "backend_error": "The fault is the service's; if it lasts, tell the user.",
    "rejected": "The same call will be refused again.",
}
_PASSING = frozenset((408, 429, 500, 502, 503, 504))
_RATE_LIMITED = lazy(r"rate.?limit", re.IGNORECASE)
_QUOTED_NAME = lazy(
    r"""[\["'`]([\w.-]{1,60})[\]"'`]|^(\w{1,60})(?::| is | must | should )|(?:field|parameter|param|argument):? (\w{1,60})"""
)
_EVERYDAY = frozenset(
    "a body data format from in key message name on request state status to type value".split()
)
_LONGEST = 400
_IN_A_WORD = ascii_letters + digits + "._~+/=%-"


def status_error(reply: Reply, step: Step, tool: Tool) -> Error:
    report = _read(reply)
    kind = _BY_STATUS.get(
        reply.status, "rejected" if 400 <= reply.status < 500 else "backend_error"
    )
    if reply.status == 403 and _is_rate_limited(reply, report):
        kind = "rate_limit"
    return _error(kind, report, reply, step, tool)


def refusal(
    body: dict[str, Any], envelope: Envelope | None, reply: Reply, step: Step, tool: Tool
) -> Error:
    """A failure that came under a status of success."""
    report = read_json(body)
    if envelope:
        status, message = body.get(envelope.status), body.get(envelope.message)
        if not isinstance(status, bool | None) and str(status).lower() not in (
            "error",
            "fail",
            "failed",
        ):
            report.code = str(status)[:100]
        if isinstance(message, str) and not report.complaints:
            report.complaints = read_json(message).complaints
    code = spelled(report.code)
    by_words = (kind for kind, pattern in _BY_CODE.items() if pattern.search(code))
    kind = next(by_words, None) or _BY_CODE_NUMBER.get(code, "rejected")
    return _error(kind, report, reply, step, tool)


def unreadable(why: str, reply: Reply, step: Step, tool: Tool) -> Error:
    error = Error("backend_error", f"The reply {why}.", service=step.service, status=reply.status)
    if is_write(step.risk):
        check = f"Check with {tool.check_with}" if tool.check_with else "Check"
        return replace(
            error,
            type="outcome_unknown",
            hint=f"The write was probably done. {check} before repeating it.",
        )
    if "web page" in why:
        return replace(error, hint="The operator should check the base URL and the credential.")
    return replace(error, hint=_HINTS["backend_error"], retryable=True)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the backend asks us to wait."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value):
        return float(value)
    if value:
        from email.utils import mktime_tz, parsedate_tz

        date = parsedate_tz(value)
        return max(0.0, mktime_tz(date) - time.time()) if date and date[0] < 9999 else None
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and re.fullmatch(r"[0-9]{1,10}", reset):
        is_epoch = len(reset) == 10
        return max(0.0, int(reset) - time.time()) if is_epoch else float(reset)
    return None


def _read(reply: Reply) -> Report:
    if b"\0" in reply.content[:1000]:
        return Report()
    text = text_of(reply)
    try:
        body = parse_json(text)
    except Unreadable:
        return read_text(text)
    report = read_json(body)
    if not report.complaints and not report.code and body:
        report.complaints.append(Complaint(text))
    return report


def _is_rate_limited(reply: Reply, report: Report) -> bool:
    if "retry-after" in reply.headers or reply.headers.get("x-ratelimit-remaining") == "0":
        return True
    return any(_RATE_LIMITED.search(each.message) for each in report.complaints)


def _error(kind: ErrorType, report: Report, reply: Reply, step: Step, tool: Tool) -> Error:
    faults = [_fault(kind, each, step, tool) for each in report.complaints[:8] if each.message]
    # A heading such as "Validation failed" gives way to the faults that name an argument.
    first, *others = sorted(faults, key=lambda fault: not fault.field) or [
        Error(kind, _phrase(reply.status))
    ]
    general = [fault.message for fault in others if not fault.field]
    message = _short("; ".join([first.message, *general]))
    wait = retry_after(reply.headers)
    field, hint = first.field, _hint(kind, first.field, wait, tool)
    if kind == "not_found" and not field:
        field, hint = _missing(step, tool)
    return Error(
        kind,
        message,
        field=field,
        hint=hint,
        retryable=kind in ("rate_limit", "unavailable", "timeout") or reply.status in _PASSING,
        service=step.service,
        status=reply.status,
        code="" if report.code == str(reply.status) and reply.status >= 300 else report.code,
        retry_after=wait,
        others=tuple(fault for fault in others if fault.field),
    )


def _fault(kind: ErrorType, complaint: Complaint, step: Step, tool: Tool) -> Error:
    message = _short(complaint.message)
    place = complaint.place
    if not place and kind in ("invalid_params", "conflict", "rejected"):
        named = (name for match in _QUOTED_NAME.findall(message) for name in match if name)
        place = next(((name,) for name in named if _binding(name, step)), ())
    if not place and kind == "invalid_params":
        place = _only_mention(message, step)
    for index, name in enumerate(place):
        is_location = index == 0 and len(place) > 1 and name in ("body", "query", "path", "header")
        binding = None if is_location else _binding(name, step)
        if binding:
            return Error(
                kind, message, field=".".join((_place(binding, tool), *place[index + 1 :]))
            )
    return Error(kind, f"{'.'.join(complaint.place)}: {message}" if complaint.place else message)


def _only_mention(message: str, step: Step) -> tuple[str, ...]:
    """The one parameter that a message such as "unknown metric x" names."""
    words = set(re.findall(r"\w+", message.lower())) - _EVERYDAY
    named = {each.wire for each in step.bindings if each.argument and each.wire.lower() in words}
    return tuple(named) if len(named) == 1 else ()


def _binding(wire: str, step: Step) -> Binding | None:
    found = (
        each for each in step.bindings if each.argument and spelled(each.wire) == spelled(wire)
    )
    return next(found, None)


def _place(binding: Binding, tool: Tool) -> str:
    places = (each.place for each in tool.arguments if each.name == binding.argument)
    return next(places, binding.argument)


def _hint(kind: ErrorType, field: str, wait: float | None, tool: Tool) -> str:
    if wait is not None and kind in ("rate_limit", "unavailable"):
        return f"Retry in {wait:.0f}s."
    source = next((lister_of(each) for each in tool.arguments if each.place == field), "")
    if source:
        return f"{source} gives valid values of {field}."
    if kind == "invalid_params":
        return f"Correct {field or 'the arguments'} and call again."
    return _HINTS.get(kind, "")


def lister_of(argument: Argument) -> str:
    """The tool that gives valid values of an argument."""
    return argument.source or (argument.rule.lister if argument.rule else "")


def _missing(step: Step, tool: Tool) -> tuple[str, str]:
    """The argument that most likely names nothing, the last in the path, and what to do."""
    in_path = [each for each in step.bindings if each.location == "path" and each.argument]
    in_path.sort(key=lambda each: step.path.find(f"{{{each.wire}}}"))
    places = [_place(each, tool) for each in in_path]
    if not places:
        return "", "Check the arguments."
    source = _hint("not_found", places[-1], None, tool)
    check = f"Check {', '.join(places)}."
    return places[-1], source if source and len(places) == 1 else f"{check} {source}".strip()


def _phrase(status: int) -> str:
    if status < 300:
        return "The service reported a failure and gave no reason."
    return next((each.phrase for each in HTTPStatus if each == status), "No reason was given.")


def _short(message: str) -> str:
    """One line, never cut inside a word, so that redaction still sees any secret whole."""
    line = " ".join(message[: _LONGEST * 50].split())
    if len(line) <= _LONGEST:
        return line
    return (line[:_LONGEST].rstrip(_IN_A_WORD).rstrip() or line[:3]) + "…"
