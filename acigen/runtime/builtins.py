"""The tools that the runtime itself provides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from .record import JsonSchema
from .result import Error, Result, ToolError
from .settings import Settings
from .state import ScopedStore, StoreError

HANDLE_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Builtin:
    """`run` gets arguments that fit `schema`, may block, and raises ToolError on failure."""

    name: str
    description: str
    schema: JsonSchema
    run: Callable[[dict[str, Any]], Result[Any]] | None = None  # None: it stands for another tool
    writes: bool = False


def _object(required: str = "", **properties: JsonSchema) -> JsonSchema:
    schema = {"type": "object", "properties": properties}
    return {**schema, "required": [required]} if required else schema


_ANOTHER_TOOL = _object("name", name={"type": "string"}, arguments={"type": "object"})
CALL_READ_TOOL = Builtin(
    "call_read_tool", "Run a read tool that search_tools found.", _ANOTHER_TOOL
)
CALL_WRITE_TOOL = Builtin(
    "call_write_tool",
    "Run a write tool that search_tools found.",
    _ANOTHER_TOOL,
    writes=True,
)


def get_current_time(settings: Settings) -> Builtin:
    def run(arguments: dict[str, Any]) -> Result[Any]:
        from .values.times import current_time

        now = current_time(settings.time_zone)
        return Result(now, now)

    return Builtin("get_current_time", "The date and time now.", _object(), run)


def read_range(store: ScopedStore, settings: Settings) -> Builtin:
    def run(arguments: dict[str, Any]) -> Result[Any]:
        from . import shaping

        handle, start, end = arguments["handle"], arguments.get("start"), arguments.get("end")
        text = shaping.read_range(_kept(store, handle), handle, start, end, settings)
        return Result(text, text)

    line = {"type": "integer"}
    schema = _object("handle", handle={"type": "string"}, start=line, end=line)
    return Builtin("read_range", "Read lines of a result that was cut.", schema, run)


def keep_handles(store: ScopedStore, stored: dict[str, Any]) -> None:
    """Keep what was cut from a result, for `read_range`."""
    for handle, value in stored.items():
        store.put(f"handle:{handle}", msgspec.json.encode(value), HANDLE_SECONDS)


def _kept(store: ScopedStore, handle: str) -> Any:
    hint = "Repeat the read that gave it."
    try:
        kept = store.get(f"handle:{handle}")
    except StoreError:
        raise ToolError(
            Error("unavailable", "Cut results cannot be read now.", retryable=True)
        ) from None
    if kept is None:
        raise ToolError(Error("not_found", "No such handle, or it has expired.", "handle", hint))
    return msgspec.json.decode(kept)
