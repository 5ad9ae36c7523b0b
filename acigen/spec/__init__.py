"""Reads Swagger 2.0 and OpenAPI 3.0 to 3.2 into one form, and says where a spec is at fault."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from acigen.spec.documents import load_document
    from acigen.spec.lines import line_of
    from acigen.spec.reader import read_spec
    from acigen.spec.report import render

__all__ = ["line_of", "load_document", "read_spec", "render"]

_MODULES = {
    "line_of": "lines",
    "load_document": "documents",
    "read_spec": "reader",
    "render": "report",
}


def __getattr__(name: str) -> Any:
    """Imports on first use: every command needs `ir`, and `call` and `serve` need no reader."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
