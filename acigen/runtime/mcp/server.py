"""The MCP server of a tool set, on any transport."""

from functools import partial
from typing import Any

from mcp import MCPError, stdio_server
from mcp.server import CacheHint, CallNext, HandlerResult, Server, ServerRequestContext
from mcp.types import INVALID_PARAMS, CallToolRequestParams, PaginatedRequestParams

from ..protocols import instructions, schemas
from ..protocols.calls import mcp_result
from ..toolset import Toolset
from .approval import InputRequired, ask, can_ask

Context = ServerRequestContext[Any]

CALLER_KEY = "acigen.caller"  # in the ASGI scope: the caller's tool set, and whether they approve


def build_server(toolset: Toolset, *, approvals: bool = True) -> Server[Any]:
    """Without `approvals` the client's user is never asked, so `allow` is a hard limit."""

    def view(context: Context) -> tuple[Toolset, bool]:
        scope = context.request.scope if context.request else {}
        tools, approves = scope.get(CALLER_KEY, (toolset, True))
        return tools, approves and approvals

    async def list_tools(context: Context, params: PaginatedRequestParams) -> HandlerResult:
        if params.cursor:
            raise MCPError(INVALID_PARAMS, "Unknown cursor: the list of tools has one page.")
        return {"resultType": "complete", "tools": schemas(view(context)[0], "mcp")}

    async def call_tool(context: Context, params: CallToolRequestParams) -> HandlerResult:
        tools, approves = view(context)
        asks = approves and tools.approver is None and can_ask(context)
        try:
            result = await tools.acall(
                params.name,
                params.arguments,
                approver=partial(ask, tools, context, params) if asks else None,
                traceparent=_traceparent(context),
            )
        except InputRequired as question:
            return question.result
        if result.error and result.error.type == "unknown_tool" and not tools.tool(params.name):
            raise MCPError(INVALID_PARAMS, result.text)
        return mcp_result(result)

    async def add_instructions(ctx: Context, call_next: CallNext) -> HandlerResult:
        """They depend on the caller's role, so the server's one fixed text will not do."""
        result = await call_next(ctx)
        if ctx.method in ("initialize", "server/discover") and isinstance(result, dict):
            result["instructions"] = instructions(view(ctx)[0])
        return result

    server: Server[Any] = Server(
        toolset.plan.name,
        version=toolset.plan.version or "0",
        description=toolset.plan.description or None,
        cache_hints={"tools/list": CacheHint(ttl_ms=60_000, scope="private")},
        # No argument travels in a header. Without this, the SDK lists the tools at every call.
        get_tool_input_schema=lambda name: None,
    )
    server.add_request_handler("tools/list", PaginatedRequestParams, list_tools)
    server.add_request_handler("tools/call", CallToolRequestParams, call_tool)
    server.middleware.append(add_instructions)
    return server


async def serve_stdio(toolset: Toolset, *, approvals: bool = True) -> None:
    server = build_server(toolset, approvals=approvals)
    async with toolset, stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _traceparent(context: Context) -> str | None:
    given = (context.meta or {}).get("traceparent")
    if given is None and context.request:
        given = context.request.headers.get("traceparent")
    return given if isinstance(given, str) else None
