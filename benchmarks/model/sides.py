"""The two sides. Each has `tools` to send to the model, and runs a call for real."""

import json
import logging
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
from anyio.from_thread import start_blocking_portal
from fastmcp import Client, FastMCP
from fastmcp.server.providers.openapi import OpenAPIProvider
from fastmcp.server.transforms.search import BM25SearchTransform
from mcp import MCPError

from acigen.evaluate.conversation import Answer, Call
from acigen.project import design_only
from acigen.runtime import Toolset
from acigen.runtime.result import Error
from benchmarks.model.specs import documents


class Acigen:
    def __init__(self, toolset, backend):
        self.toolset, self._backend = toolset, backend
        self.tools = toolset.schemas("openai")

    def prepares(self, call):
        """Whether the call only looks up a tool or the time, and so is no step of its own."""
        return call.name in ("search_tools", "get_current_time")

    def search(self, query):
        """The names that a search finds, and the text that the model reads."""
        result = self.toolset.call("search_tools", {"query": query})
        return [each["name"] for each in result.data], result.text

    def dispatcher(self, name):
        return "call_write_tool" if self.toolset.tool(name).writes else "call_read_tool"

    def answer(self, call, *, confirm=False):
        """With `confirm`, a preview is followed by the call that sends what it showed."""
        result = self.toolset.call(call.name, call.arguments)
        if confirm and result.preview:
            arguments = call.parsed()
            inner = arguments.get("arguments", arguments)
            inner["dry_run"] = False
            result = self.toolset.call(call.name, json.dumps(arguments))
        return Answer(result.text, result.error, result.preview, self._backend.take())


class Fastmcp:
    def __init__(self, client, portal, backend):
        self._client, self._portal, self._backend = client, portal, backend
        self.tools = [
            {
                "type": "function",
                "function": {
                    "name": tool.name,
                    "description": tool.description,
                    "parameters": tool.input_schema,
                },
            }
            for tool in portal.call(client.list_tools)
        ]

    def prepares(self, call):
        return call.name == "search_tools"

    def search(self, query):
        text, _ = self._run(Call("", "search_tools", json.dumps({"query": query})))
        return [each["name"] for each in json.loads(text or "[]")], text

    def dispatcher(self, name):
        return "call_tool"

    def answer(self, call, *, confirm=False):
        text, failed = self._run(call)
        error = Error("rejected", text) if failed else None
        return Answer(text, error, sent=self._backend.take())

    def _run(self, call):
        arguments = call.parsed()
        if arguments is None:
            return "The arguments are not a JSON object.", True
        try:
            result = self._portal.call(self._client.call_tool_mcp, call.name, arguments)
        except MCPError as error:
            return str(error), True
        # It sends the same again as structured content, which is not counted against it.
        return "\n".join(getattr(block, "text", "") for block in result.content), result.is_error


@contextmanager
def acigen_side(source, backend):
    with TemporaryDirectory() as scratch:
        plan = design_only([str(source)], Path(scratch, "unused"), fresh=True).plan
        store = Path(scratch, "state.sqlite3")
        with Toolset(plan, base_url=backend.url, allow="L5", store=store) as toolset:
            yield Acigen(toolset, backend)


@contextmanager
def fastmcp_side(source, backend, *, search=False):
    """Two of its defaults would refuse correct calls here, so they are relaxed in its favour."""
    logging.getLogger("fastmcp").setLevel(logging.CRITICAL)
    http = httpx2.AsyncClient(base_url=backend.url, timeout=120)
    providers = [
        OpenAPIProvider(document, http, validate_output=False, allow_path_slashes=True)
        for document in documents(source)
    ]
    server = FastMCP(providers=providers, transforms=[BM25SearchTransform()] if search else [])
    with start_blocking_portal() as portal:
        with portal.wrap_async_context_manager(Client(server)) as client:
            yield Fastmcp(client, portal, backend)
        portal.call(http.aclose)
