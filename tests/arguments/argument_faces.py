"""Calls a tool as a model would, in Python or over MCP, and shows what reached the wire."""

from dataclasses import dataclass

import anyio
from mcp import Client

from acigen.runtime.mcp.server import build_server
from support import make_tools, spec

STRING, INTEGER, NUMBER = {"type": "string"}, {"type": "integer"}, {"type": "number"}


@dataclass
class Face:
    kind: str
    tools: object
    recorder: object

    def call(self, name, arguments):
        """Whether it worked, and the text."""
        if self.kind == "python":
            result = self.tools.call(name, arguments)
            return result.ok, result.text
        return anyio.run(self._over_mcp, name, arguments)

    async def _over_mcp(self, name, arguments):
        async with Client(build_server(self.tools)) as client:
            result = await client.call_tool(name, arguments)
        return not result.is_error, result.content[0].text

    def sent(self, name, **arguments):
        ok, self.text = self.call(name, arguments)
        assert ok, self.text
        return self.recorder.last

    def refused(self, name, **arguments):
        before = len(self.recorder.requests)
        ok, text = self.call(name, arguments)
        assert not ok and len(self.recorder.requests) == before, text
        return text


def body_spec(properties, *, method="post", schemas=None, **keywords):
    schema = {"type": "object", "properties": properties, **keywords}
    body = {"required": True, "content": {"application/json": {"schema": schema}}}
    return spec({"/cats": {method: {"requestBody": body}}}, components={"schemas": schemas or {}})


class OneTool:
    """The only tool of a spec, with its writes let through."""

    def __init__(self, document, recorder, config=None, **options):
        self.tools = make_tools(document, config, base_url=recorder.url, allow="L5", **options)
        (self.tool,) = self.tools.plan.tools
        self.recorder = recorder

    def call(self, arguments):
        controls = {"dry_run": False} if self.tool.writes else {}
        return self.tools.call(self.tool.name, controls | arguments)

    def sent(self, **arguments):
        self.result = self.call(arguments)
        assert self.result.ok, self.result.text
        return self.recorder.last

    def error(self, **arguments):
        before = len(self.recorder.requests)
        result = self.call(arguments)
        assert not result.ok and len(self.recorder.requests) == before, result.text
        assert result.error.type == "invalid_params"
        return result.error

    def program(self, **arguments):
        self.tools._run(self.tool.name, arguments)
        return self.recorder.last
