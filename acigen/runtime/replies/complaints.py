"""What a backend's error reply says, in whichever of the common forms."""

import re
from dataclasses import dataclass, field
from typing import Any

from ..fieldnames import spelled
from ..patterns import lazy
from ..sensitive import nature_of

# Each in order of preference, as `spelled` writes them.
_MESSAGES = (
    "detail", "error_description", "message", "msg", "errmsg", "err_msg", "error_message",
    "error_msg", "description", "default_message", "error", "title", "reason",
)  # fmt: skip
_CODES = ("code", "error_code", "errcode", "err_code", "error_type", "errno", "type", "error", "id")
_PLACES = (
    "loc",
    "field",
    "param",
    "parameter",
    "pointer",
    "property",
    "instance_path",
    "path",
    "name",
)
_LISTS = (
    "errors", "error", "detail", "details", "invalid_params", "violations", "field_violations",
    "field_errors", "validation_errors", "issues", "error_messages", "messages", "message",
    "non_field_errors", "response_metadata",
)  # fmt: skip
_TRACE = lazy(
    r"Traceback \(most recent call last\)|\n[ \t]{1,16}at [\w$.<>/ ]{1,200}[(:]|goroutine \d+ \[|Stack trace:"
)
_HIDDEN = lazy(r"<(script|style|head|svg)\b.*?(?:</\1>|$)", re.DOTALL | re.IGNORECASE)
_TITLE = lazy(r"<title[^<>]*>([^<]*)", re.IGNORECASE)
_TAG = lazy(r"<[^<>]*>")
_MOST = 8


@dataclass(slots=True)
class Complaint:
    message: str
    place: tuple[str, ...] = ()  # the path of the value at fault, in the wire's names


@dataclass(slots=True)
class Report:
    complaints: list[Complaint] = field(default_factory=list)
    code: str = ""


def read_json(body: Any, depth: int = 0) -> Report:
    """The most general complaint comes first."""
    report = Report()
    if isinstance(body, str) and body.strip():
        report.complaints.append(Complaint(without_trace(body)))
    elif isinstance(body, list) and depth < 5:
        for each in body[:_MOST]:
            _absorb(report, read_json(each, depth + 1))
    elif isinstance(body, dict) and depth < 5:
        _read_object(report, body, depth)
    return report


def read_text(text: str) -> Report:
    """Plain text, or what a person would see of a page."""
    text = text[:100_000]
    if text.lstrip().startswith("<"):
        import html

        title = _TITLE.search(text)
        heading = " ".join(title[1].split()) if title else ""
        seen = _TAG.sub(" ", _HIDDEN.sub(" ", text))
        text = html.unescape(seen if heading in seen else f"{heading}: {seen}")
    return read_json(text)


def without_trace(message: str) -> str:
    trace = _TRACE.search(message)
    if trace and trace[0].startswith("Traceback"):
        # Python names the exception last.
        last = message.rstrip().rpartition("\n")[2]
        message = message[: trace.start()] + ("" if last.startswith((" ", "Traceback")) else last)
    elif trace:
        message = message[: trace.start()]
    return message.strip()


def _read_object(report: Report, body: dict[str, Any], depth: int) -> None:
    named = {spelled(name): value for name, value in body.items()}
    message = next((named[key] for key in _MESSAGES if _is_text(named.get(key))), "")
    report.code = next((str(named[key]) for key in _CODES if _is_code(named.get(key))), "")
    place = _place(named, depth)
    if message and message == report.code and not place:
        message += _particulars(named)
    if message or place:
        report.complaints.append(
            Complaint(without_trace(message or report.code or "invalid"), place)
        )
    nested = [named[key] for key in _LISTS if isinstance(named.get(key), list | dict)]
    for each in nested:
        _absorb(report, read_json(each, depth + 1))
    if not report.complaints and not nested:
        # Such as {"email": ["is taken"]}.
        for name, faults in list(body.items())[:_MOST]:
            if isinstance(faults, list | dict) or (depth and not report.code):
                found = read_json(faults, depth + 1).complaints
                report.complaints += [
                    Complaint(each.message, (name, *each.place)) for each in found
                ]


def _particulars(named: dict[str, Any]) -> str:
    """What else is said beside a message that is only a code, such as the scope that is missing."""
    known = {*_MESSAGES, *_CODES, "status"}
    told = [
        f"{name}: {value}"
        for name, value in named.items()
        if name not in known and nature_of(name) == "plain" and _is_text(value) and len(value) < 200
    ]
    return f" ({'; '.join(told[:4])})" if told else ""


def _absorb(report: Report, inner: Report) -> None:
    report.code = report.code or inner.code
    report.complaints += [each for each in inner.complaints if each not in report.complaints]


def _place(named: dict[str, Any], depth: int) -> tuple[str, ...]:
    source = named.get("source")
    holder = source if isinstance(source, dict) else named
    # At the top, `path` is the request's and `name` the exception's.
    for key in _PLACES if depth else _PLACES[:-2]:
        place = holder.get(key)
        if isinstance(place, list):
            return tuple(map(str, place[:_MOST]))
        if _is_text(place):
            return tuple(re.findall(r"[^/.\[\]#$]+", str(place)[:200]))
    return ()


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_code(value: Any) -> bool:
    if isinstance(value, str):
        return 0 < len(value) <= 100 and " " not in value and value != "about:blank"
    return type(value) is int
