"""One request to its answer: the concurrency cap, credentials, redirects and retries."""

import random
import time

from msgspec.structs import replace

from ..call import Call
from ..effects import Flow, NoReply, Reply, Send, Sleep
from ..outcome import Part
from ..plan import Step
from ..record import is_write
from ..replies.read import read_reply
from ..result import Error, ToolError
from . import redirects
from .auth import Proof, prove
from .request import DEFAULT_HEADERS, Request

ATTEMPTS = 3
FIRST_PAUSE = 0.1  # seconds; each later one is three times as long
_MAY_HAVE_RUN = frozenset((502, 504))  # a gateway lost touch with the service


def exchange(call: Call, step: Step, request: Request) -> Flow[tuple[Part, dict[str, str]]]:
    """The answer, and the headers of its reply. Only a read is sent more than once."""
    deadline = _deadline(call, step)
    for attempt in range(1, ATTEMPTS + 1):
        part, headers = yield from _attempt(call, step, request, deadline)
        error = part.error
        if error is None or not error.retryable or is_write(step.risk) or attempt == ATTEMPTS:
            break
        pause = max(
            error.retry_after or 0, FIRST_PAUSE * 3 ** (attempt - 1) * random.uniform(1, 1.5)
        )
        if time.monotonic() + pause + FIRST_PAUSE >= deadline:
            break
        yield Sleep(pause)
    return part, headers


def _deadline(call: Call, step: Step) -> float:
    """A quick service does not inherit the time that a slow one in the same call is given."""
    own = call.plan.services[step.service].settings.timeout
    if own and not call.tool.timeout:
        return min(call.deadline, time.monotonic() + own)
    return call.deadline


def _attempt(
    call: Call, step: Step, request: Request, deadline: float
) -> Flow[tuple[Part, dict[str, str]]]:
    connection = call.connection
    try:
        url = connection.addresses.base(step.service, step.servers) + request.target
        proof = yield from prove(connection, step, deadline)
        answer = yield from _follow(call, step, request, url, proof, deadline)
        if isinstance(answer, Reply) and answer.status == 401 and proof.renewable:
            fresh = yield from prove(connection, step, deadline, refused=proof)
            if fresh.secrets != proof.secrets:
                answer = yield from _follow(call, step, request, url, fresh, deadline)
    except NoReply as failure:
        return Part(step, error=_no_reply(failure, call, step)), {}
    except ToolError as failure:
        return Part(step, error=failure.error), {}
    if isinstance(answer, Part):
        return answer, {}
    part = read_reply(answer, step, call.tool, call.plan)
    if part.error:
        part.error = _advised(part.error, call, step)
    return part, answer.headers


def _follow(
    call: Call, step: Step, request: Request, url: str, proof: Proof, deadline: float
) -> Flow[Reply | Part]:
    """The last reply, or a Part that says why a redirect was not followed."""
    hop = redirects.Hop(step.method, url, request.content)
    gate = call.connection.gates[step.service]
    yield from gate.enter(deadline)
    try:
        for _ in range(redirects.MOST + 1):
            try:
                reply: Reply = yield _send(call, step, request, hop, proof, deadline)
            except NoReply:
                if not hop.after_write:
                    raise
                return redirects.written(step, hop.url)
            if not redirects.is_redirect(reply):
                failed = hop.after_write and reply.status >= 300
                return redirects.written(step, hop.url) if failed else reply
            following = redirects.next_hop(call, step, hop, reply)
            if isinstance(following, Part):
                return following
            hop = following
        return redirects.endless(step, hop)
    finally:
        gate.leave()


def _send(
    call: Call, step: Step, request: Request, hop: redirects.Hop, proof: Proof, deadline: float
) -> Send:
    url = hop.url
    if proof.query:
        # A redirect may repeat the key, also on the way to another host.
        path, _, query = url.partition("?")
        pairs = [
            each for each in query.split("&") if each and each.partition("=")[0] not in proof.query
        ]
        pairs += (f"{name}={key}" for name, key in proof.query.items() if hop.trusted)
        url = f"{path}?{'&'.join(pairs)}".removesuffix("?")
    if hop.trusted:
        layers = [{"traceparent": call.traceparent}, request.headers, proof.headers]
        cookies = [*request.cookies, *(f"{name}={value}" for name, value in proof.cookies.items())]
    else:
        layers, cookies = [{"Accept": step.accept or "*/*"}], []
    # Names differ in case, and the last layer wins.
    merged = {pair[0].lower(): pair for each in (DEFAULT_HEADERS, *layers) for pair in each.items()}
    if cookies:
        merged["cookie"] = "Cookie", "; ".join([*merged.get("cookie", ())[1:], *cookies])
    if not call.traceparent:
        merged.pop("traceparent", None)
    if hop.content is None and request.content is not None:
        merged.pop("content-type", None)
    return Send(step.service, hop.method, url, dict(merged.values()), hop.content, deadline)


def _no_reply(failure: NoReply, call: Call, step: Step) -> Error:
    service, why = step.service, str(failure).rstrip(".")
    if failure.sent and is_write(step.risk):
        message = f"The write reached {service}, or may have, but {why}."
        return Error("outcome_unknown", message, hint=call.how_to_check, service=service)
    if failure.kind == "too_large":
        message = f"The {service} service answered, but {why}."
        return Error("backend_error", message, hint="Ask for less.", service=service)
    unsent = " Nothing was sent." if is_write(step.risk) else ""
    if failure.kind == "timeout":
        message = f"The call to the {service} service timed out: {why}.{unsent}"
        return Error(
            "timeout", message, hint="Retry, or ask for less.", retryable=True, service=service
        )
    verb = "broke off its reply" if failure.sent else "cannot be reached"
    message = f"The {service} service {verb}: {why}.{unsent}"
    if failure.kind == "setup":
        hint = "The operator must mend the network settings: verify, cert or proxy."
        return Error("unavailable", message, hint=hint, service=service)
    return Error("unavailable", message, hint="Retry later.", retryable=True, service=service)


def _advised(error: Error, call: Call, step: Step) -> Error:
    if error.type == "unauthenticated" and error.status != 407:
        return replace(error, hint=call.connection.credentials.advice(step))
    if is_write(step.risk) and error.status in _MAY_HAVE_RUN:
        return replace(error, type="outcome_unknown", hint=call.how_to_check, retryable=False)
    if is_write(step.risk) and error.status == 500:
        return replace(error, hint=call.how_to_check, retryable=False)
    return error
