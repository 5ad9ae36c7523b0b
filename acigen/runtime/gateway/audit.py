"""The record of each call: a line of the audit log, and an entry in its session's history."""

import os
import time
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from ..effects import Flow, Invoke
from ..result import Result
from ..state import StoreError
from .context import Gateway, Request
from .reports import log

SESSION_SECONDS = 7 * 24 * 3600
SESSION_CALLS = 1000


class AuditLog:
    """A JSON Lines file. It is opened for each line, so it can be rotated or shared."""

    def __init__(self, location: str) -> None:
        self.path = Path(os.path.expanduser(os.path.expandvars(location))).absolute()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._append(b"")
        except OSError as error:
            raise ValueError(f"Cannot write the audit log {self.path}: {error.strerror}.") from None

    def write(self, entry: dict[str, Any]) -> None:
        try:
            self._append(msgspec.json.encode(entry) + b"\n")
        except OSError as error:  # the call has run, and its caller must still learn how it went
            log().error("Call %s is missing from the audit log: %s", entry["trace_id"], error)

    def _append(self, line: bytes) -> None:
        with open(self.path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(line)


def record(request: Request, result: Result[Any], started: float) -> Flow[None]:
    gateway = request.gateway
    if not gateway.audit_log and not gateway.session:
        return
    entry = entry_of(request, result, started)
    if gateway.audit_log:
        yield Invoke(gateway.audit_log.write, (entry,))
    if gateway.session:
        try:
            yield Invoke(_remember, (gateway, entry, result))
        except StoreError as error:
            log().error("Call %s is missing from its session: %s", request.trace_id, error)


def entry_of(request: Request, result: Result[Any], started: float) -> dict[str, Any]:
    gateway, error = request.gateway, result.error
    return {
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "trace_id": request.trace_id,
        "session": gateway.session,
        "caller": gateway.caller or local_user(),
        "tool": request.redactor.text(request.name[:200]),
        # In text that is no JSON, nobody can tell which part is secret.
        "arguments": request.redactor.value(request.arguments) if request.parsed else None,
        "operations": [step.id for step in request.sent],
        "ok": result.ok,
        "preview": result.preview,
        "error": error and {"type": error.type, "field": error.field, "message": error.message},
        "duration_ms": round((time.monotonic() - started) * 1000, 1),
    }


def history(gateway: Gateway) -> list[dict[str, Any]]:
    entries = gateway.store.entries(f"session:{gateway.session}") if gateway.session else []
    return [msgspec.json.decode(entry) for entry in entries]


def _remember(gateway: Gateway, entry: dict[str, Any], result: Result[Any]) -> None:
    line = msgspec.json.encode({**entry, "text": result.text})
    gateway.store.append(f"session:{gateway.session}", line, SESSION_SECONDS, SESSION_CALLS)


@cache
def local_user() -> str:
    import getpass

    try:
        return getpass.getuser()
    except KeyError, OSError:  # a container's user may have a number and no name
        return f"uid {os.getuid()}"
