"""A backend that misbehaves gives the right error, by the deadline, on both drivers."""

import asyncio
import gzip
import socket
import socketserver
import struct
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from wire import ITEM, acall, call, parameter, returns, tools_for

from acigen.runtime.connection import Connection
from acigen.runtime.planfile import dump_plan
from support import ROOT, Answer

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"
SHORT = {"timeout": 0.2}


def reset(peer, over):
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    peer.close()


def stall(peer, over):
    over.wait()


def dripping(start):
    def drip(peer, over):
        peer.sendall(start)
        while not over.wait(0.02):
            peer.sendall(b"1")

    return drip


def endless(peer, over):
    peer.sendall(HEAD + b"\r\n[")
    while not over.is_set():
        peer.sendall(b"1," * 30_000)


def bomb(peer, over):
    peer.sendall(HEAD + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(b" " * 3_000_000) * 3000)


def cut_short(peer, over):
    peer.sendall(HEAD + b'Content-Length: 99\r\n\r\n{"id": 1')


def cut_json(peer, over):
    peer.sendall(HEAD + b'Connection: close\r\n\r\n{"id": 1')


@contextmanager
def faulty(behave):
    """The fault lasts until the test is over, so a call returns only if we end it."""
    over = threading.Event()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            server.arrived.append(self.request.recv(65536))
            with suppress(OSError):
                behave(self.request, over)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.arrived = f"http://127.0.0.1:{server.server_address[1]}", []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            over.set()
            server.shutdown()


@pytest.fixture(params=["sync", "async"])
def run(request):
    return call if request.param == "sync" else lambda tools: asyncio.run(acall(tools))


@pytest.fixture(autouse=True)
def brief_pauses(monkeypatch):
    monkeypatch.setattr("acigen.runtime.http.exchange.FIRST_PAUSE", 0.001)


def cats(server, method="get", config=None, **declared):
    config = {"max_reply_bytes": 1_000_000, **(config or {})}
    return tools_for(server, {"/cats": {method: returns(ITEM) | declared}}, config)


FAULTS = {
    "reset": (reset, "unavailable", 3),
    "stall": (stall, "timeout", 1),
    "drip of headers": (dripping(HEAD + b"X-Slow: "), "timeout", 1),
    "drip of body": (dripping(HEAD + b"\r\n"), "timeout", 1),
    "endless": (endless, "backend_error", 1),
    "bomb": (bomb, "backend_error", 1),
    "cut short": (cut_short, "unavailable", 3),
    "cut JSON": (cut_json, "backend_error", 3),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_read(run, fault):
    behave, expected, attempts = FAULTS[fault]
    with faulty(behave) as server:
        error = run(cats(server, config=SHORT if expected == "timeout" else None)).error
    assert (error.type, error.service) == (expected, "api")
    assert (
        len(server.arrived) <= attempts
        if expected == "timeout"
        else len(server.arrived) == attempts
    )


@pytest.mark.parametrize("fault", FAULTS)
def test_a_write_is_never_resent(run, fault):
    behave, as_a_read, _ = FAULTS[fault]
    with faulty(behave) as server:
        error = run(
            cats(server, "post", {"timeout": 0.5} if as_a_read == "timeout" else None)
        ).error
    assert (error.type, error.retryable, len(server.arrived)) == ("outcome_unknown", False, 1)


def test_a_write_that_never_left_is_a_definite_failure(run):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        server = type("Down", (), {"url": f"http://127.0.0.1:{unheard.getsockname()[1]}"})
        error = run(cats(server, "post")).error
    assert (error.type, error.retryable) == ("unavailable", True)
    assert "Nothing was sent" in error.message


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (429, "rate_limit"),
        (500, "backend_error"),
        (502, "outcome_unknown"),
        (503, "unavailable"),
        (504, "outcome_unknown"),
    ],
)
def test_a_failed_write_is_sent_once(recorder, status, expected):
    recorder.reply(status=status)
    assert (call(cats(recorder, "post")).error.type, len(recorder.requests)) == (expected, 1)


@pytest.mark.parametrize(("status", "attempts"), [(429, 3), (500, 3), (503, 3), (404, 1), (501, 1)])
def test_a_read_is_retried_only_if_that_may_help(recorder, status, attempts):
    recorder.reply(status=status)
    assert (call(cats(recorder)).error.status, len(recorder.requests)) == (status, attempts)


def test_retry_after_is_waited_for(recorder, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    recorder.queue(status=429, headers={"Retry-After": "7"})
    assert call(cats(recorder)).ok
    assert pauses == [7]


def test_a_wait_beyond_the_deadline_is_left_to_the_caller(recorder, run):
    recorder.reply(status=429, headers={"Retry-After": "3600"})
    error = run(cats(recorder)).error
    assert (error.type, error.retry_after, len(recorder.requests)) == ("rate_limit", 3600, 1)


def test_the_concurrency_cap_holds_across_threads_and_loops(recorder):
    inside, counts = [], []

    def slow(request):
        inside.append(request)
        counts.append(len(inside))
        time.sleep(0.02)
        inside.pop()
        return Answer({})

    recorder.handler = slow
    tools = cats(recorder, config={"services": {"api": {"concurrency": 2}}})
    runs = [lambda: call(tools), lambda: asyncio.run(acall(tools))] * 5
    with ThreadPoolExecutor(10) as threads:
        assert all(result.ok for result in threads.map(lambda run: run(), runs))
    assert max(counts) <= 2


def test_cancelled_calls_give_their_places_back(recorder):
    arrived, over = threading.Event(), threading.Event()
    recorder.handler = lambda request: (arrived.set(), over.wait(), Answer({}))[-1]
    tools = cats(recorder, config={"services": {"api": {"concurrency": 1}}})

    async def cancel_then_call():
        tasks = [asyncio.create_task(acall(tools)) for _ in range(3)]
        await asyncio.to_thread(arrived.wait)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        over.set()
        return await acall(tools)

    assert asyncio.run(cancel_then_call()).ok


def test_a_tool_set_outlives_its_event_loop_and_being_closed(recorder):
    tools = cats(recorder)
    assert asyncio.run(acall(tools)).ok and asyncio.run(acall(tools)).ok and call(tools).ok
    tools.close()
    assert call(tools).ok


def test_the_blocking_path_imports_no_asyncio(recorder, tmp_path):
    plan = cats(recorder).plan
    (tmp_path / "plan.json").write_text(dump_plan(plan), encoding="utf-8")
    program = f"""
import sys
from acigen.runtime import Toolset
tools = Toolset.load({str(tmp_path)!r}, base_url={recorder.url!r})
assert "httpx2" not in sys.modules
assert tools.call({plan.tools[0].name!r}).ok
assert "asyncio" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_a_trace_is_continued(recorder):
    tools, trace = cats(recorder), "0af7651916cd43dd8448eb211c80319c"
    recorder.reply(status=404)
    error = tools.call(
        tools.plan.tools[0].name, traceparent=f"00-{trace}-b7ad6b7169203331-01"
    ).error
    assert recorder.last.headers["traceparent"].split("-")[1] == error.trace_id == trace


def test_the_idempotency_key_is_passed_on(recorder):
    tools = cats(recorder, "post", parameters=[parameter("Idempotency-Key", "header")])
    call(tools, idempotency_key="order:17"), call(tools), call(tools)
    given, *made_up = (each.headers["idempotency-key"] for each in recorder.requests)
    assert given == "order:17" and len(set(made_up)) == 2


def test_a_proxy_that_cannot_be_used_is_an_error(recorder, monkeypatch):
    monkeypatch.setenv("all_proxy", "gopher://127.0.0.1:1")
    error = call(cats(recorder)).error
    assert (error.type, error.retryable) == ("unavailable", False) and "proxy" in error.message


def test_a_forked_process_gets_its_own_sockets(recorder, monkeypatch):
    connection = Connection(cats(recorder).plan)
    parents = connection.clients
    monkeypatch.setattr("os.getpid", lambda: -1)
    assert connection.clients is not parents
