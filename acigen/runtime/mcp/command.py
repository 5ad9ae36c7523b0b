"""The `serve` command, of acigen and of packaged tools."""

import gc
import os
import pkgutil
import signal
import socket
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..commands import open_toolset, toolset_options
from .callers import CallerHook, is_loopback, shared_token

if TYPE_CHECKING:
    from starlette.types import ASGIApp

TOKEN_VARIABLE = "ACIGEN_MCP_TOKEN"


def serve_command(folder: Path | None) -> click.Command:
    """With no folder, the command takes one as DIR."""

    @click.command("serve")
    @click.option(
        "--http",
        "port",
        type=click.IntRange(0, 65535),
        metavar="PORT",
        help="Serve at HOST:PORT/mcp, not on stdio.",
    )
    @click.option("--host", help="With --http: the address.  [default: 127.0.0.1]")
    @click.option(
        "--callers",
        metavar="MODULE:FUNCTION",
        help="With --http: maps each request to a Caller, or to None.",
    )
    @click.option(
        "--origin", "origins", multiple=True, help="With --http: a web page that may call."
    )
    @click.option("--stateless", is_flag=True, help="With --http: no sessions for older clients.")
    @click.option("--domain", "domains", multiple=True, help="List this domain's tools too.")
    @click.option("--no-approvals", is_flag=True, help="Never ask to go above --allow.")
    @toolset_options
    def serve(
        port: int | None,
        host: str | None,
        callers: str | None,
        origins: tuple[str, ...],
        stateless: bool,
        no_approvals: bool,
        **options: Any,
    ) -> None:
        """Serve the tools over MCP."""
        if not find_spec("mcp"):  # it is an extra of packaged tools
            package = __name__.partition(".")[0]
            raise click.UsageError(f"Serving needs the MCP SDK: pip install '{package}[mcp]'.")
        if port is None and (host or callers or origins or stateless):
            raise click.UsageError("--host, --callers, --origin and --stateless need --http PORT.")
        host = host or "127.0.0.1"
        hook = _hook(callers)
        if not is_loopback(host) and hook is None:
            raise click.UsageError(
                f"Serving on {host} needs authentication: set {TOKEN_VARIABLE}, or give --callers."
            )

        toolset = open_toolset(options.pop("folder", folder), **options)
        gc.disable()  # importing the SDK makes many objects and no garbage
        import asyncio

        from .http import asgi_app
        from .server import serve_stdio

        gc.freeze()
        gc.enable()

        if port is None:
            # Otherwise Ctrl-C waits for a thread that is blocked on standard input.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            asyncio.run(serve_stdio(toolset, approvals=not no_approvals))
            return
        app = asgi_app(
            toolset, caller=hook, origins=origins, approvals=not no_approvals, stateless=stateless
        )
        with toolset:
            _serve_http(app, host, port)

    if folder is None:
        serve.params.append(click.Argument(["folder"], metavar="DIR", type=Path))
    return serve


def _hook(name: str | None) -> CallerHook | None:
    if not name:
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        return shared_token(token) if token else None
    sys.path.append(os.getcwd())
    try:
        hook: CallerHook = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise click.BadParameter(f"{name}: {error}", param_hint="--callers") from error
    if not callable(hook):
        raise click.BadParameter(f"{name} is not a function.", param_hint="--callers")
    return hook


def _serve_http(app: ASGIApp, host: str, port: int) -> None:
    import uvicorn

    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {shown}:{port}: {error.strerror}") from error
    # Connections inherit this. Without it, each reply waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    click.echo(f"Serving MCP at http://{shown}:{listener.getsockname()[1]}/mcp", err=True)
    # Idle connections outlive those of clients and balancers, which are then the ones to close.
    config = uvicorn.Config(
        app, log_level="warning", ws="none", timeout_keep_alive=75, timeout_graceful_shutdown=5
    )
    uvicorn.Server(config).run([listener])
