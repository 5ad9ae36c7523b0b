"""Serve a tool set over the Model Context Protocol."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .callers import Caller

if TYPE_CHECKING:
    from .http import asgi_app
    from .server import build_server

__all__ = ["Caller", "asgi_app", "build_server"]

_LAZY = {"asgi_app": ".http", "build_server": ".server"}


def __getattr__(name: str) -> Any:
    """The SDK takes half a second to import, which commands other than `serve` should not pay."""
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)
