"""Runs the tools of a plan. It stands alone, so that it can be copied into a package."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec import UNSET
from msgspec import UnsetType as Unset

from .result import Binary, Error, Page, Result, ToolError

if TYPE_CHECKING:
    from .gateway.options import Approval, Options
    from .planfile import PlanError
    from .settings import Role
    from .toolset import Toolset

__all__ = [
    "UNSET",
    "Approval",
    "Binary",
    "Error",
    "Options",
    "Page",
    "PlanError",
    "Result",
    "Role",
    "ToolError",
    "Toolset",
    "Unset",
]

# Imported on first use: the generator needs the plan's types, but no HTTP client.
_MODULES = {
    "Approval": ".gateway.options",
    "Options": ".gateway.options",
    "PlanError": ".planfile",
    "Role": ".settings",
    "Toolset": ".toolset",
}

if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)
