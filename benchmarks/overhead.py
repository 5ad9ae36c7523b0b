"""What the runtime costs on GitHub's spec: start-up, each call above the bare client, and memory.

Times are the CPU of the calling thread or process, the best of several runs.
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx2

from acigen.runtime import Toolset
from benchmarks import corpus
from benchmarks.mcp_server import echo, generated

OPERATION = "GET /repos/{owner}/{repo}"
ARGUMENTS = {"owner": "octo", "repo": "demo"}
FIRST_ANSWER = f"""
import sys, time
from acigen.runtime import Toolset
assert Toolset.load(sys.argv[1], base_url=sys.argv[2]).call(sys.argv[3], {ARGUMENTS}).ok
print(time.process_time())
"""


def start_up(folder: Path, url: str, tool: str) -> float:
    """Seconds from the start of Python to a first answer, with bytecode as an install has it."""
    command = [sys.executable, "-c", FIRST_ANSWER, str(folder), url, tool]
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        return min(float(subprocess.check_output(command, env=environment)) for _ in range(4))


def each_call(calls: dict[str, Callable[[], object]], count: int = 300) -> dict[str, float]:
    """Milliseconds for each. They take turns, so that all meet the same load."""
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(7):
        for name, call in calls.items():
            started = time.thread_time()
            for _ in range(count):
                call()
            best[name] = min(best[name], (time.thread_time() - started) / count * 1000)
    return best


def growth(tools: Toolset, tool: str) -> int:
    """Blocks of memory gained over 10,000 distinct calls, half of which fail, once caches are full."""

    def blocks_after(numbers: range) -> int:
        for number in numbers:
            tools.call(tool, {**ARGUMENTS, "repo" if number % 2 else "rep": f"r{number}"})
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(range(5000))
    return blocks_after(range(5000, 15000)) - before


def main() -> None:
    with generated(corpus.path("github")) as folder, echo() as url:
        tools = Toolset.load(folder, base_url=url)
        tool = next(t.name for t in tools.permitted() for s in t.steps if s.operation == OPERATION)
        print(f"start to first answer: {start_up(folder, url, tool):.2f} s")
        with tools, httpx2.Client() as client:
            costs = each_call(
                {
                    "bare client": lambda: client.get(f"{url}/repos/octo/demo").json(),
                    "program": lambda: tools._run(tool, ARGUMENTS),
                    "model": lambda: tools.call(tool, ARGUMENTS),
                }
            )
            for name, cost in costs.items():
                print(f"{name}: {cost:.3f} ms a call ({cost - costs['bare client']:+.3f})")
            print(f"memory over 10,000 calls: {growth(tools, tool):+} blocks")


if __name__ == "__main__":
    main()
