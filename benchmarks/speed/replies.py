"""A whole call whose reply is 10 MB. acigen shapes and stores it; FastMCP passes it on."""

import asyncio
import json
from typing import Any

from acigen.runtime import Toolset
from benchmarks.mcp_server import SPEC, echo, generated
from benchmarks.speed.measuring import best_calls, print_table
from benchmarks.speed.peer import fastmcp
from benchmarks.speed.subjects import PROBE, Subject, write_spec

HEADS = ["Reply", "acigen", "FastMCP", "Ratio"]
_LIST = {"application/json": {"schema": {"type": "array", "items": {"type": "object"}}}}


def report(subjects: list[Subject]) -> None:
    row = {"status": "open", "created_at": "2026-01-01T10:00:00Z", "note": "Leave it at the door"}
    rows = [{"id": number, "name": f"item {number}", **row} for number in range(90_000)]
    log = "".join(f"2026-01-01 10:00:00 INFO served request {n} in 12 ms\n" for n in range(180_000))
    points = [[1_767_261_600 + 60 * at, str(at % 17)] for at in range(10_000)]
    series = [{"metric": {"host": number}, "values": points} for number in range(50)]
    replies = [
        ("A list", rows, _LIST),
        ("A list that the spec does not declare", {"id": 1, "rows": rows}, {}),
        ("Text", {"log": log}, {}),
        ("Time series", series, {}),
    ]
    print_table("A 10 MB reply", HEADS, (_row(*each) for each in replies))


def _row(kind: str, reply: Any, content: dict[str, Any]) -> list[object]:
    read = {"operationId": "read", "responses": {"200": {"description": "OK", "content": content}}}
    spec = write_spec(SPEC | {"paths": {"/report": {"get": read}}})
    with (
        echo(json.dumps(reply).encode()) as url,
        generated(spec) as folder,
        Toolset.load(folder, base_url=url) as tools,
        asyncio.Runner() as runner,
    ):
        server = fastmcp(spec, url, "read")
        ours, theirs = best_calls(
            {
                "acigen": lambda: tools.call(tools.plan.tools[0].name).or_raise().text,
                "FastMCP": lambda: runner.run(server.call_tool(PROBE, {})),
            }
        ).values()
    return [kind, f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}"]
