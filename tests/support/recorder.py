"""A real HTTP server on loopback that keeps each request and answers as it is told."""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl

NO_JSON = object()


@dataclass
class Recorded:
    method: str
    target: str  # the path and the query, exactly as sent
    headers: dict[str, str]  # names in lower case
    body: bytes

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def query(self):
        return parse_qsl(self.target.partition("?")[2], keep_blank_values=True)

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Answer:
    json: Any = NO_JSON
    body: bytes | str = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)

    def encode(self):
        """The headers and the body to send."""
        body, headers = self.body, {}
        if self.json is not NO_JSON:
            body = json.dumps(self.json)
            headers["content-type"] = "application/json"
        content = body.encode() if isinstance(body, str) else body
        headers["content-length"] = str(len(content))
        return headers | {name.lower(): value for name, value in self.headers.items()}, content


class Recorder:
    """Answers from the queue first, then from `handler`, then with the default reply."""

    def __init__(self):
        self.requests = []
        self.handler = None
        self._default = Answer(json={})
        self._queue = deque()
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.recorder = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def last(self):
        return self.requests[-1]

    def reply(self, json=NO_JSON, **answer):
        """Set the default answer. Takes the fields of `Answer`."""
        self._default = Answer(json, **answer)

    def queue(self, json=NO_JSON, **answer):
        """Answer one request. Takes the fields of `Answer`."""
        self._queue.append(Answer(json, **answer))

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            if self._queue:
                return self._queue.popleft()
        return self.handler(request) if self.handler else self._default

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name):
        if name.startswith("do_"):  # every method, QUERY and the like too
            return self._serve
        raise AttributeError(name)

    def handle(self):
        with suppress(ConnectionError):  # a client that timed out has hung up
            super().handle()

    def log_message(self, *args):
        pass

    def _serve(self):
        # Not self.path, in which http.server collapses leading slashes.
        target = self.requestline.split()[1]
        sent = {name.lower(): ", ".join(self.headers.get_all(name)) for name in self.headers}
        answer = self.server.recorder.answer(Recorded(self.command, target, sent, self._body()))
        headers, content = answer.encode()
        self.send_response(answer.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD" and answer.status not in (204, 304):
            self.wfile.write(content)

    def _body(self):
        if self.headers.get("transfer-encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("content-length", 0)))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size))
            self.rfile.readline()
        self.rfile.readline()
        return b"".join(chunks)
