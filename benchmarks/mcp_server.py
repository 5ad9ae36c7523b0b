"""What the benchmarks share: a backend that echoes, its tools, and `acigen serve` on them."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

ACIGEN = [sys.executable, "-m", "acigen"]
_ID = {"name": "item_id", "in": "path", "required": True, "schema": {"type": "string"}}
_GET = {"operationId": "getItem", "parameters": [_ID], "responses": {"200": {"description": "OK"}}}
SPEC = {
    "openapi": "3.1.0",
    "info": {"title": "Echo", "version": "1"},
    "paths": {"/items/{item_id}": {"get": _GET}},
}


@contextmanager
def generated(spec: Path | None = None) -> Iterator[Path]:
    """A generated folder; by default, of the echo."""
    with tempfile.TemporaryDirectory() as scratch:
        if spec is None:
            spec = Path(scratch) / "echo.json"
            spec.write_text(json.dumps(SPEC))
        folder = Path(scratch) / "tools"
        subprocess.run([*ACIGEN, "generate", spec, "-o", folder], check=True, capture_output=True)
        yield folder


@contextmanager
def echo(reply: bytes = b"") -> Iterator[str]:
    """The URL of a backend that answers each GET with `reply` or its path. It takes little CPU."""

    class Echo(asyncio.Protocol):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            assert isinstance(transport, asyncio.Transport)
            self.transport, self.received = transport, b""

        def data_received(self, data: bytes) -> None:
            self.received += data
            if self.received.endswith(b"\r\n\r\n"):
                body = reply or json.dumps({"path": self.received.split()[1].decode()}).encode()
                head = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: %d"
                self.transport.write(head % len(body) + b"\r\n\r\n" + body)
                self.received = b""

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(loop.create_server(Echo, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(server.close)


def serving(folder: Path, base_url: str) -> AbstractContextManager[tuple[str, int]]:
    return listening([*ACIGEN, "serve", str(folder), "--http", "0", "--base-url", base_url])


@contextmanager
def listening(
    command: list[str], environment: Mapping[str, str] | None = None
) -> Iterator[tuple[str, int]]:
    """The URL and the process id of an MCP server whose first line of log has the URL."""
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            first = process.stderr.readline()
            threading.Thread(target=sys.stderr.writelines, args=[process.stderr]).start()
            if not (url := re.search(r"http://\S+/mcp", first)):
                raise RuntimeError(f"The server did not start: {first}")
            yield url[0], process.pid
        finally:
            process.terminate()
