"""One write for one key, among threads, processes and restarts.

A key is claimed in the store before anything is sent, and the claim is replaced by the outcome.
A claim whose holder has died is never taken over, because its write may have arrived.
"""

import copy
import os
import socket
import time
from collections.abc import Callable
from typing import Any

import msgspec

from ..effects import Flow, Invoke, Sleep
from ..result import Binary, Error, Result, ToolError
from ..state import StoreError
from .context import Job
from .digest import digest_of
from .policy import authorise
from .reports import add_note, log

KEY_SECONDS = 24 * 3600
_GRACE_SECONDS = 5  # after its deadline, for the holder of a claim to store the outcome
_LARGEST_ORIGINAL = 100_000  # bytes


class _Entry(msgspec.Struct, omit_defaults=True):
    """A claim, or with `text`, an outcome. All of it is redacted."""

    digest: str
    host: str = ""
    pid: int = 0
    until: float = 0  # when a claim lapses, on the wall clock
    text: str | None = None
    data: Any = None
    binary: Binary | None = None
    error: Error | None = None


def once(job: Job, key: str, write: Callable[[], Flow[Result[Any]]]) -> Flow[Result[Any]]:
    """Authorise and run `write`, unless the key has been used: then give what came of that."""
    name = f"key:{key}"
    call = digest_of(job)
    try:
        earlier = yield from _claim(job, name, call)
    except StoreError as error:
        log().error("A keyed write was refused, because the store is down: %s", error)
        message = "Nothing was done: the store of idempotency keys cannot be reached."
        hint = "Retry later with the same key."
        raise ToolError(Error("unavailable", message, hint=hint, retryable=True)) from None
    if earlier is not None:
        return _replay(job, earlier)
    try:
        result = yield from write()
    except GeneratorExit:
        raise
    except BaseException:  # a rate limit, a cancellation, or a fault in a callback
        lapsed = msgspec.json.encode(_Entry(call)) if job.request.sent else None
        yield from _settle(job, name, lapsed)
        raise
    remembered = result.ok or job.request.may_have_written
    yield from _settle(job, name, _outcome(job, call, result) if remembered else None)
    return result


def _claim(job: Job, name: str, call: str) -> Flow[_Entry | None]:
    """Take the key, or wait for the outcome of the call that has it."""
    store = job.gateway.store
    give_up = time.monotonic() + job.timeout
    pause = 0.01
    authorised = orphaned = False
    while True:
        stored = yield Invoke(store.get, (name,))
        if stored is None:
            if not authorised:  # before the claim, so that no key is held while a person thinks
                yield from authorise(job)
                authorised, give_up = True, time.monotonic() + job.timeout
            until = time.time() + job.timeout + _GRACE_SECONDS
            claim = msgspec.json.encode(_Entry(call, socket.gethostname(), os.getpid(), until))
            if (yield Invoke(store.claim, (name, claim, KEY_SECONDS))):
                return None
            continue
        entry = msgspec.json.decode(stored, type=_Entry)
        if entry.digest != call:
            message = "Nothing was done: this key was used for a different call."
            hint = "For a new write, use a new key."
            raise ToolError(Error("conflict", message, "idempotency_key", hint))
        if entry.text is not None:
            return entry
        if orphaned:
            raise ToolError(_unknown(job, "was interrupted, and may have been done", False))
        # Look once more before saying so: its holder may have finished just before it ended.
        orphaned = entry.until < time.time() or _has_died(entry)
        if not orphaned and time.monotonic() + pause > give_up:
            raise ToolError(_unknown(job, "is still running", True))
        yield Sleep(pause)
        pause = min(pause * 1.5, 0.2)


def _has_died(claim: _Entry) -> bool:
    if os.name != "posix" or claim.host != socket.gethostname():
        return False
    try:
        os.kill(claim.pid, 0)  # sends no signal
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _unknown(job: Job, state: str, retryable: bool) -> Error:
    check = f"Check with {job.tool.check_with}" if job.tool.check_with else "Check the result"
    hint = f"{check}; only if it was not done, call again with a new key."
    return Error(
        "outcome_unknown",
        f"Nothing was sent now: an earlier call with this key {state}.",
        hint="Call again with the same key." if retryable else hint,
        retryable=retryable,
    )


def _outcome(job: Job, call: str, result: Result[Any]) -> bytes:
    if isinstance(result.data, Binary):
        return msgspec.json.encode(_Entry(call, text=result.text, binary=result.data))
    data = job.request.redactor.value(result.data)
    outcome = msgspec.json.encode(_Entry(call, text=result.text, data=data, error=result.error))
    if data != result.data and len(outcome) <= _LARGEST_ORIGINAL:
        job.gateway.originals.put((job.gateway.caller, call), (data, copy.deepcopy(result.data)))
    return outcome


def _settle(job: Job, name: str, outcome: bytes | None) -> Flow[None]:
    """Replace the claim by the outcome, or free the key."""
    store = job.gateway.store
    try:
        if outcome is None:
            yield Invoke(store.delete, (name,))
        else:
            yield Invoke(store.put, (name, outcome, KEY_SECONDS))
    except StoreError as error:
        # The claim stays, so the key gives outcome_unknown rather than a second write.
        log().error("The outcome of a keyed write could not be stored: %s", error)


def _replay(job: Job, entry: _Entry) -> Result[Any]:
    data = entry.binary or entry.data
    known = job.gateway.originals.get((job.gateway.caller, entry.digest))
    if known is not None and known[0] == data:
        data = copy.deepcopy(known[1])
    result = Result[Any](
        entry.text or "", data, error=entry.error, redact=job.request.redactor.value
    )
    result.replayed = True
    if entry.error:
        note = "This is the first result for this key. To send it again, use a new key."
        return add_note(result, note)
    result.text = (
        f"Already done with this key; nothing was sent again. First result:\n{result.text}"
    )
    return result
