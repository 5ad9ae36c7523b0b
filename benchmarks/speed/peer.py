"""FastMCP as its guide sets it up: `python -m benchmarks.speed.peer ACTION SPEC URL [ID [JSON]]`.

The operation with that id becomes the tool "probe". This module imports nothing of acigen.
"""

import asyncio
import json
import socket
import sys
from pathlib import Path

import httpx2
from fastmcp import FastMCP


def fastmcp(spec: Path, url: str, operation_id: str = "") -> FastMCP:
    client = httpx2.AsyncClient(base_url=url)
    names = {operation_id: "probe"}
    return FastMCP.from_openapi(json.loads(spec.read_bytes()), client, mcp_names=names)


def serve_http(server: FastMCP) -> None:
    import uvicorn

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # as on a socket of uvicorn's
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(server.http_app(), log_level="error")).run([listener])


def main(action: str, spec: str, url: str, operation_id: str = "", arguments: str = "") -> None:
    server = fastmcp(Path(spec), url, operation_id)
    match action:
        case "list":
            asyncio.run(server.list_tools())
        case "call":
            asyncio.run(server.call_tool("probe", json.loads(arguments)))
        case "stdio":
            server.run(show_banner=False, log_level="ERROR")
        case "http":
            serve_http(server)


if __name__ == "__main__":
    main(*sys.argv[1:])
