"""Errors as a model reads them."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..outcome import Part
from ..plan import Tool
from ..record import is_write
from ..result import Error
from .cells import clip, compact, one_line, safe
from .identity import key_of


def error_text(error: Error) -> str:
    """What was wrong and what to do, a line for each fault, then what an operator would ask for."""
    lines = [f"Error ({error.type}): {_fault(error)}"]
    lines += [f"Also: {_fault(other)}" for other in error.others[:20]]
    if len(error.others) > 20:
        lines.append(f"And {len(error.others) - 20} more.")
    facts = [
        error.service,
        f"HTTP {error.status}" if error.status else "",
        f"code {safe(error.code)}" if error.code and error.code != error.message else "",
        f"trace {error.trace_id}" if error.trace_id and (error.service or error.status) else "",
    ]
    if any(facts):
        lines.append(f"[{', '.join(filter(None, facts))}]")
    return "\n".join(lines)


def failure_of(parts: Sequence[Part], tool: Tool) -> Error | None:
    """The error of a call as a whole. A failed facet beside a good main part is none."""
    errors = [(part, part.error) for part in parts if part.error]
    if not errors:
        return None
    failed, error = errors[0]
    if tool.workflow:
        done = [_done(part) for part in parts if not part.error]
        progress = f"Already done, not undone: {', '.join(done)}." if done else "No step was done."
        message = f"Step {failed.step.part} failed: {_sentence(error.message)} {progress}"
        wrote = any(not part.error and is_write(part.step.risk) for part in parts)
        return replace(error, message=message, retryable=error.retryable and not wrote)
    if len(errors) == len(parts):
        return next((error for part, error in errors if not part.step.part), error)
    return next((error for part, error in errors if not part.step.part), None)


def _done(part: Part) -> str:
    key = key_of(part.data) if isinstance(part.data, dict) else ""
    return f"{part.step.part} ({key} {safe(str(part.data[key]))})" if key else part.step.part


def _fault(error: Error) -> str:
    message = _sentence(clip(one_line(error.message), 1500))
    if error.field and not message.startswith((error.field, f"`{error.field}")):
        message = f"{safe(error.field)}: {message}"
    hint = _sentence(one_line(error.hint))
    unsaid = [each for each in error.candidates if str(each) not in hint]
    choices = f"Nearest: {', '.join(map(_candidate, error.candidates[:20]))}." if unsaid else ""
    return " ".join(filter(None, (message, choices, hint)))


def _candidate(value: object) -> str:
    return safe(value) if isinstance(value, str) else compact(value)


def _sentence(text: str) -> str:
    return text if not text or text[-1] in ".!?…。！？" else f"{text}."
