"""10,000 MCP calls over HTTP, 50 at a time, from the official client. Linux only.

It counts errors and replies that belong to another call, and watches the server's memory.
"""

import asyncio
import os
import time
from collections import Counter
from pathlib import Path

import click
from mcp import Client, MCPError

from benchmarks.mcp_server import echo, generated, serving

AT_ONCE = 50
ROUNDS = 5


def megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def load(url: str, pid: int, mode: str, calls: int) -> Counter[str]:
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
        memory, started, cpu = [], time.perf_counter(), cpu_seconds(pid)
        for first in range(ROUNDS):
            numbers = list(range(first, calls, ROUNDS))
            await asyncio.gather(*(worker(client, numbers) for _ in range(AT_ONCE)))
            memory.append(f"{megabytes(pid):.0f}")
    print(
        f"{mode}: {outcomes['right']} right, {outcomes['error']} errors, {outcomes['crossed']} crossed;"
        f" {calls / (time.perf_counter() - started):.0f} calls/s;"
        f" server CPU {1000 * (cpu_seconds(pid) - cpu) / calls:.2f} ms a call;"
        f" MB after each fifth: {' '.join(memory)}"
    )
    return outcomes


@click.command()
@click.option("--calls", default=10_000)
@click.option("--mode", "modes", multiple=True, default=["2026-07-28", "legacy"])
def main(calls: int, modes: tuple[str, ...]) -> None:
    with generated() as folder, echo() as backend:
        for mode in modes:
            with serving(folder, backend) as (url, pid):
                if asyncio.run(load(url, pid, mode, calls))["right"] != calls:
                    raise SystemExit(1)


if __name__ == "__main__":
    main()
