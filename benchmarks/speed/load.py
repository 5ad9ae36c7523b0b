"""Many calls: over MCP from the official client, and in Python. Does anything cross, or grow?"""

import asyncio
import gc
import sys
from collections import Counter
from pathlib import Path

from mcp import Client, MCPError

from acigen.runtime import Toolset
from benchmarks.mcp_server import echo, generated, serving
from benchmarks.speed.measuring import cpu_seconds, megabytes, print_table
from benchmarks.speed.subjects import Subject

HEADS = ["Client mode", "Right", "Errors", "Crossed", "Server CPU a call", "MB after each fifth"]
CALLS = 10_000
AT_ONCE = 50
ROUNDS = 5


def report(subjects: list[Subject]) -> None:
    with generated() as folder, echo() as backend:
        rows = (_row(folder, backend, mode) for mode in ("2026-07-28", "legacy"))
        print_table(f"{CALLS:,} MCP calls over HTTP, {AT_ONCE} at a time", HEADS, rows)
        growth = _growth(folder, backend)
        print(
            f"In Python, {CALLS:,} distinct calls, half of them refused: {growth:+} blocks of memory."
        )


def _row(folder: Path, backend: str, mode: str) -> list[object]:
    with serving(folder, backend) as (url, pid):
        return [mode, *asyncio.run(_load(url, pid, mode))]


async def _load(url: str, pid: int, mode: str) -> list[str]:
    outcomes: Counter[str] = Counter()

    async def worker(client: Client, numbers: list[int]) -> None:
        while numbers:
            id = f"n{numbers.pop()}x"
            try:
                result = await client.call_tool("get_item", {"item_id": id})
            except MCPError:
                outcomes["error"] += 1
                continue
            own = id in str(result.content)
            outcomes["error" if result.is_error else "right" if own else "crossed"] += 1

    async with Client(url, mode=mode) as client:
        await worker(client, [-1])
        outcomes.clear()
        memory, started = [], cpu_seconds(pid)
        for first in range(ROUNDS):
            numbers = list(range(first, CALLS, ROUNDS))
            await asyncio.gather(*(worker(client, numbers) for _ in range(AT_ONCE)))
            memory.append(f"{megabytes(pid):.0f}")
    counts = (f"{outcomes[each]:,}" for each in ("right", "error", "crossed"))
    return [*counts, f"{1000 * (cpu_seconds(pid) - started) / CALLS:.2f} ms", ", ".join(memory)]


def _growth(folder: Path, backend: str) -> int:
    """The blocks that Python's allocator gains, once the caches are full."""

    def blocks_after(numbers: range) -> int:
        for number in numbers:
            tools.call("get_item", {"item_id" if number % 2 else "other": f"n{number}"})
        gc.collect()
        return sys.getallocatedblocks()

    with Toolset.load(folder, base_url=backend) as tools:
        before = blocks_after(range(-CALLS // 2, 0))
        return blocks_after(range(CALLS)) - before
