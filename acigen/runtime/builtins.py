"""The tools that the runtime itself provides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .record import JsonSchema
from .result import Result


@dataclass(frozen=True, slots=True)
class Builtin:
    """`run` gets arguments that fit `schema`, may block, and raises ToolError on failure."""

    name: str
    description: str
    schema: JsonSchema
    run: Callable[[dict[str, Any]], Result[Any]] | None = None  # None: it stands for another tool
    writes: bool = False
