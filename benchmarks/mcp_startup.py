"""Process start to first answer over stdio on GitHub's spec, and steady calls, beside FastMCP.

Times are the server's CPU, the best of three starts. Linux only.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from typing import Any

from benchmarks import corpus
from benchmarks.mcp_load import cpu_seconds
from benchmarks.mcp_server import ACIGEN, echo, generated

STEADY_CALLS = 500
FASTMCP = """
import json, sys, httpx2
from fastmcp import FastMCP
with open(sys.argv[1], "rb") as file:
    server = FastMCP.from_openapi(json.load(file), httpx2.AsyncClient(base_url=sys.argv[2]))
server.run(show_banner=False, log_level="ERROR")
"""
CLIENT = {"name": "benchmark", "version": "1"}
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": CLIENT}


def measure(command: list[str], tool: str, bytecode: str) -> tuple[float, float, float]:
    """CPU and wall seconds to the first call's answer, then CPU milliseconds for each call."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    started = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    ) as process:

        def send(method: str, params: dict[str, Any], **id: int) -> Any:
            assert process.stdin and process.stdout
            message = {"jsonrpc": "2.0", "method": method, "params": params, **id}
            process.stdin.write(json.dumps(message).encode() + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())["result"] if id else None

        def call(id: int) -> None:
            result = send("tools/call", {"name": tool, "arguments": {}}, id=id)
            if result.get("isError"):
                raise RuntimeError(result)

        send("initialize", HELLO, id=0)
        send("notifications/initialized", {})
        send("tools/list", {}, id=1)
        call(2)
        first, wall = cpu_seconds(process.pid), time.perf_counter() - started
        for id in range(STEADY_CALLS):
            call(3 + id)
        return first, wall, 1000 * (cpu_seconds(process.pid) - first) / STEADY_CALLS


def main() -> None:
    spec = corpus.path("github")
    with generated(spec) as folder, echo() as url, tempfile.TemporaryDirectory() as bytecode:
        tools = json.loads((folder / "plan.json").read_text(encoding="utf-8"))["tools"]
        emojis = next(tool["name"] for tool in tools if tool["steps"][0]["path"] == "/emojis")
        servers = {
            "acigen": ([*ACIGEN, "serve", str(folder), "--base-url", url], emojis),
            "FastMCP": ([sys.executable, "-c", FASTMCP, str(spec), url], "emojisget"),
        }
        for name, (command, tool) in servers.items():
            runs = [measure(command, tool, bytecode) for _ in range(4)][1:]  # one compiles
            cpu, wall, steady = map(min, zip(*runs, strict=True))
            print(
                f"{name}: first answer {cpu:.2f} s CPU, {wall:.2f} s wall; {steady:.2f} ms a call"
            )


if __name__ == "__main__":
    main()
