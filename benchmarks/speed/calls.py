"""What one small call costs above the bare HTTP client, which pays for the loopback server too."""

import asyncio
import importlib
import sys
from collections.abc import Awaitable, Callable
from types import ModuleType

import httpx2

from benchmarks.mcp_server import echo
from benchmarks.speed.measuring import WORK, best_calls, print_table
from benchmarks.speed.peer import fastmcp
from benchmarks.speed.subjects import PROBE, Subject, called

SYNC, ASYNC = ("`Tools`", "`call`"), ("`AsyncTools`", "`acall`", "FastMCP")
HEADS = ["Spec", "Bare client, sync", *SYNC, "Bare client, async", *ASYNC, "Ratio of `acall`"]
CALLS = 100
ROUNDS = 10


def report(subjects: list[Subject]) -> None:
    with echo() as url:
        rows = (_row(each, url) for each in called(subjects))
        print_table("One small call, in ms", HEADS, rows)


def _row(subject: Subject, url: str) -> list[object]:
    costs = _milliseconds(subject, url)
    cells: list[object] = [subject.name]
    for bare, ways in ("sync", SYNC), ("async", ASYNC):
        cells += [f"{costs[bare]:.2f}", *(f"{costs[way] - costs[bare]:+.2f}" for way in ways)]
    ratio = (costs["`acall`"] - costs["async"]) / (costs["FastMCP"] - costs["async"])
    return [*cells, f"{ratio:.2f}"]


def _milliseconds(subject: Subject, url: str) -> dict[str, float]:
    package, (tool, arguments) = _imported(subject), subject.call
    target = url + subject.path.format_map(subject.values)
    tools, async_tools = package.Tools(base_url=url), package.AsyncTools(base_url=url)
    method, async_method = getattr(tools, tool), getattr(async_tools, tool)
    server = fastmcp(subject.spec, url, subject.operation_id)
    client, async_client = httpx2.Client(), httpx2.AsyncClient()

    async def bare() -> object:
        return (await async_client.get(target)).json()

    def repeated(call: Callable[[], object]) -> Callable[[], object]:
        return lambda: [call() for _ in range(CALLS)]

    def awaited(call: Callable[[], Awaitable[object]]) -> Callable[[], object]:
        async def batch() -> object:
            return [await call() for _ in range(CALLS)]

        return lambda: runner.run(batch())

    with tools, client, asyncio.Runner() as runner:
        method(**arguments)  # it raises on a failure, which `call` would only return
        batches = {
            "sync": repeated(lambda: client.get(target).json()),
            "`Tools`": repeated(lambda: method(**arguments)),
            "`call`": repeated(lambda: tools.call(tool, arguments).text),
            "async": awaited(bare),
            "`AsyncTools`": awaited(lambda: async_method(**arguments)),
            "`acall`": awaited(lambda: async_tools.acall(tool, arguments)),
            "FastMCP": awaited(lambda: server.call_tool(PROBE, subject.values)),
        }
        costs = best_calls(batches, ROUNDS)
        runner.run(async_tools.aclose())
        runner.run(async_client.aclose())
    return {name: 1000 * seconds / CALLS for name, seconds in costs.items()}


def _imported(subject: Subject) -> ModuleType:
    if str(WORK) not in sys.path:
        sys.path.append(str(WORK))
    return importlib.import_module(".".join(subject.folder.relative_to(WORK).parts))
