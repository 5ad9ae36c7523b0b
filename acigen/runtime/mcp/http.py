"""Streamable HTTP: who may come in, as an ASGI app."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from contextvars import Context
from functools import partial
from typing import Any

from mcp.server.auth.middleware.bearer_auth import (
    AuthenticatedUser,
    BearerAuthBackend,
    RequireAuthMiddleware,
)
from mcp.server.auth.provider import AccessToken, TokenVerifier
from mcp.server.auth.routes import build_resource_metadata_url, create_protected_resource_routes
from mcp.server.auth.settings import AuthSettings
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware.authentication import AuthenticationMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from ..toolset import Toolset
from .callers import Caller, CallerHook, is_loopback, token_subject
from .server import CALLER_KEY, build_server

_LOOPBACK = [host + port for host in ("127.0.0.1", "localhost", "[::1]") for port in ("", ":*")]


def asgi_app(
    toolset: Toolset,
    *,
    caller: CallerHook | None = None,
    auth: AuthSettings | None = None,
    token_verifier: TokenVerifier | None = None,
    origins: Sequence[str] = (),
    path: str = "/mcp",
    approvals: bool = True,
    stateless: bool = False,
) -> Starlette:
    """An app to run or to mount. With neither `caller` nor `auth` it answers only this machine.

    Args:
        caller: Maps each request to a Caller, or to None, which is refused.
        auth: With `token_verifier`, makes this an OAuth resource server.
        origins: Web pages that may call, such as "https://app.example.com".
        approvals: Whether a client's user may approve a write that is above `allow`.
        stateless: Keep no sessions for clients older than 2026-07-28, so that any replica can
            answer them. They cannot then be asked for approval.
    """
    if (auth is None) != (token_verifier is None):
        raise ValueError("Give both auth and token_verifier, or neither.")
    server = build_server(toolset, approvals=approvals)
    sessions = _Sessions(partial(StreamableHTTPSessionManager, server, stateless=stateless))
    hook = caller or (token_subject if auth else None)
    endpoint: ASGIApp = _Identify(sessions, toolset, hook) if hook else sessions
    routes: list[Route] = []
    if auth and token_verifier:
        endpoint, routes = _with_oauth(endpoint, auth, token_verifier)
    endpoint = _Guard(endpoint, origins, local=hook is None)
    return Starlette(routes=[Route(path, endpoint), *routes], lifespan=sessions.lifespan)


class _Guard:
    """Checks Origin and, where nobody is authenticated, that the client is on this machine."""

    def __init__(self, app: ASGIApp, origins: Sequence[str], *, local: bool) -> None:
        self._app, self._local = app, local
        settings = TransportSecuritySettings(
            validate_host=local,
            allowed_hosts=_LOOPBACK,
            allowed_origins=[*(f"http://{host}" for host in _LOOPBACK), *origins],
        )
        self._security = TransportSecurityMiddleware(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        refusal: Response | None = await self._security.validate_request(request)
        if self._local and request.client and not is_loopback(request.client.host):
            refusal = PlainTextResponse("Only loopback is served without authentication.", 403)
        await (refusal or self._app)(scope, receive, send)


class _Identify:
    """Gives each request its caller's own view of the tool set."""

    def __init__(self, app: ASGIApp, toolset: Toolset, hook: CallerHook) -> None:
        self._app, self._toolset, self._hook = app, toolset, hook

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        caller = await self._caller(request)
        if caller is None:
            verified = isinstance(scope.get("user"), AuthenticatedUser)
            status, headers = (403, {}) if verified else (401, {"WWW-Authenticate": "Bearer"})
            await PlainTextResponse("Unknown caller.", status, headers)(scope, receive, send)
            return
        tools = self._toolset.for_caller(
            caller.id, role=caller.role, allow=caller.allow, credentials=caller.credentials
        )
        # The SDK lets only the user who opened a session use it.
        user = AuthenticatedUser(AccessToken(token="", client_id=caller.id, scopes=[]))
        scope = {**scope, "user": user, CALLER_KEY: (tools, caller.approves)}
        await self._app(scope, receive, send)

    async def _caller(self, request: Request) -> Caller | None:
        found: Any
        if inspect.iscoroutinefunction(self._hook):
            found = self._hook(request)
        else:
            found = await run_in_threadpool(self._hook, request)
        caller = await found if inspect.isawaitable(found) else found
        if caller is not None and not (isinstance(caller, Caller) and caller.id):
            raise TypeError("The caller hook must return None, or a Caller that has an id.")
        return caller


class _Sessions:
    """The SDK's session manager, started by the first request: a mounted app has no lifespan."""

    def __init__(self, new_manager: Callable[[], StreamableHTTPSessionManager]) -> None:
        self._new_manager = new_manager
        self._task: asyncio.Task[None] | None = None
        self._ready: asyncio.Future[StreamableHTTPSessionManager]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._task is None or self._task.done():
            self._ready = asyncio.get_running_loop().create_future()
            self._task = asyncio.create_task(self._run(), context=Context())
        manager = await asyncio.shield(self._ready)
        await manager.handle_request(scope, receive, send)

    async def _run(self) -> None:
        manager = self._new_manager()
        async with manager.run():
            self._ready.set_result(manager)
            await asyncio.Event().wait()

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        yield
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])


def _with_oauth(
    app: ASGIApp, auth: AuthSettings, verifier: TokenVerifier
) -> tuple[ASGIApp, list[Route]]:
    """Admit only tokens that were issued for this server, and publish where to get one."""
    resource, scopes = auth.resource_server_url, auth.required_scopes or []
    if resource is None:
        raise ValueError("auth needs resource_server_url, the public URL of this server.")
    app = RequireAuthMiddleware(app, scopes, build_resource_metadata_url(resource))
    app = AuthenticationMiddleware(app, BearerAuthBackend(verifier, resource_server_url=resource))
    routes = create_protected_resource_routes(
        resource, [auth.issuer_url], auth.scopes_supported or auth.required_scopes
    )
    return app, routes
