"""An MCP server's CPU: from its start to a first answer, and for each call after that.

The client is bare JSON-RPC, because the official one hides the process that it starts.
"""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import httpx2

from benchmarks.mcp_server import ACIGEN, echo, listening
from benchmarks.speed.measuring import ENVIRONMENT, ROUNDS, cpu_seconds, print_table
from benchmarks.speed.subjects import PROBE, Subject, called, fastmcp_command

HEADS = ["Spec", "Transport", "First answer", "FastMCP", "Ratio", "Each call", "FastMCP", "Ratio"]
CALLS = 300
VERSION = "2025-11-25"
HELLO = {
    "protocolVersion": VERSION,
    "capabilities": {},
    "clientInfo": {"name": "benchmark", "version": "1"},
}

type Message = dict[str, Any]
# How to send and get the reply, and the process id.
type Server = tuple[Callable[[Message], Any], int]


def report(subjects: list[Subject]) -> None:
    with echo() as url:
        rows = (_row(each, way, url) for each in called(subjects) for way in ("stdio", "http"))
        print_table("MCP", HEADS, rows)


def _row(subject: Subject, transport: str, url: str) -> list[object]:
    connect, options = (_stdio, []) if transport == "stdio" else (_http, ["--http", "0"])
    serve = [*ACIGEN, "serve", str(subject.folder), "--base-url", url, *options]
    peer = fastmcp_command(transport, subject.spec, url, subject.operation_id)
    ours, theirs = [], []
    for _ in range(ROUNDS):
        with connect(serve) as server:
            ours.append(_measure(server, *subject.call))
        with connect(peer) as server:
            theirs.append(_measure(server, PROBE, subject.values))
    first, steady = map(min, zip(*ours, strict=True))
    their_first, their_steady = map(min, zip(*theirs, strict=True))
    return [
        subject.name,
        transport,
        *(f"{first:.2f} s", f"{their_first:.2f} s", f"{first / their_first:.2f}"),
        *(f"{steady:.2f} ms", f"{their_steady:.2f} ms", f"{steady / their_steady:.2f}"),
    ]


def _measure(server: Server, tool: str, arguments: dict[str, str]) -> tuple[float, float]:
    """Seconds to the first answer, and milliseconds for each later one."""
    send, pid = server

    def call(id: int) -> None:
        reply = send(_message("tools/call", {"name": tool, "arguments": arguments}, id=id))
        if reply["result"].get("isError"):
            raise RuntimeError(reply)

    send(_message("initialize", HELLO, id=0))
    send(_message("notifications/initialized", {}))
    send(_message("tools/list", {}, id=1))
    call(2)
    first = cpu_seconds(pid)
    for number in range(CALLS):
        call(3 + number)
    return first, 1000 * (cpu_seconds(pid) - first) / CALLS


def _message(method: str, params: Message, **id: int) -> Message:
    return {"jsonrpc": "2.0", "method": method, "params": params, **id}


@contextmanager
def _stdio(command: list[str]) -> Iterator[Server]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=ENVIRONMENT) as process:

        def send(message: Message) -> Any:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps(message).encode() + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline()) if "id" in message else None

        yield send, process.pid


@contextmanager
def _http(command: list[str]) -> Iterator[Server]:
    headers = {"accept": "application/json, text/event-stream", "mcp-protocol-version": VERSION}
    with (
        listening(command, ENVIRONMENT) as (url, pid),
        httpx2.Client(headers=headers, timeout=300, trust_env=False) as client,
    ):

        def send(message: Message) -> Any:
            response = client.post(url, json=message).raise_for_status()
            if session := response.headers.get("mcp-session-id"):
                client.headers["mcp-session-id"] = session
            # The reply is JSON, or the last event of a stream.
            reply = response.text.rpartition("\ndata: ")[2]
            return json.loads(reply) if "id" in message else None

        yield send, pid
