"""For LangChain and LangGraph: `create_agent(model, as_tools(tools))`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from langchain_core.runnables import ensure_config
from langchain_core.tools import BaseTool, ToolException
from pydantic import Field

from .. import Approval, Result, Toolset
from ..protocols.calls import base64_of, images_of
from ..protocols.listing import for_any_model
from ..result import Error
from ..state import StoreError

_LONGEST_PAUSE = 30 * 24 * 3600  # seconds
_UNFINISHED = "Error (outcome_unknown): This call began before a pause. Read the current state."


def as_tools(toolset: Toolset, *, pause: bool = False) -> list[BaseTool]:
    """With `pause`, the graph needs a checkpointer. Resume with the interrupt's "digest"."""
    return [
        _Adapter(
            name=tool.name,
            description=tool.description,
            args_schema=tool.schema,
            handle_tool_error=True,
            toolset=toolset,
            pause=pause and not tool.hints["readOnlyHint"],
        )
        for tool in for_any_model(toolset)
    ]


class _Adapter(BaseTool):
    """Not a StructuredTool, which loses arguments named `config`, `run_manager` or `self`."""

    toolset: Any = Field(exclude=True, repr=False)
    pause: bool

    def _to_args_and_kwargs(
        self, tool_input: str | dict[str, Any], tool_call_id: str | None
    ) -> tuple[tuple[str, ...], dict[str, Any]]:
        """Pass the call's id by position, where no argument of the model's can hide it."""
        _, arguments = super()._to_args_and_kwargs(tool_input, tool_call_id)
        return (tool_call_id or "",), arguments

    def _run(self, call_id: str, /, **arguments: Any) -> Any:
        if not self.pause:
            return _content(self.toolset.call(self.name, arguments))
        approver = _interrupt(self.toolset.needs_approval(self.name, arguments))
        outcome = _Outcome(self.toolset, call_id)
        if (result := outcome.earlier()) is None:
            result = self.toolset.call(self.name, arguments, approver=approver)
            outcome.keep(result)
        return _content(result)

    async def _arun(self, call_id: str, /, **arguments: Any) -> Any:
        if not self.pause:
            return _content(await self.toolset.acall(self.name, arguments))
        approver = _interrupt(await self.toolset.aneeds_approval(self.name, arguments))
        outcome = _Outcome(self.toolset, call_id)
        if (result := await asyncio.to_thread(outcome.earlier)) is None:
            result = await self.toolset.acall(self.name, arguments, approver=approver)
            await asyncio.to_thread(outcome.keep, result)
        return _content(result)


class _Outcome:
    """Of one write in one run of a node. LangGraph repeats the whole node each time it resumes."""

    def __init__(self, toolset: Toolset, call_id: str) -> None:
        node = ensure_config()["configurable"].get("checkpoint_ns")
        self._store = toolset.store
        self._key = f"langgraph:{node}:{call_id}" if node and call_id else ""

    def earlier(self) -> Result[Any] | None:
        """None for the first run, which is then the only one that may send."""
        try:
            if not self._key or self._store.claim(self._key, b"", _LONGEST_PAUSE):
                return None
            kept = self._store.get(self._key)
        except StoreError as error:
            raise ToolException(f"It was not sent now, but may have run before. {error}") from error
        if not kept:
            raise ToolException(_UNFINISHED)
        text, failure = msgspec.json.decode(kept)
        return Result(text, error=Error(failure, text) if failure else None)

    def keep(self, result: Result[Any]) -> None:
        if self._key:
            kept = msgspec.json.encode((result.text, result.error and result.error.type))
            with suppress(StoreError):  # the write is done, and the model must hear of it
                self._store.put(self._key, kept, _LONGEST_PAUSE)


def _interrupt(request: Approval | None) -> Callable[[Approval], bool] | None:
    if request is None:
        return None
    from langgraph.types import interrupt

    answer = interrupt({"tool": request.tool, "preview": request.text, "digest": request.digest})
    # LangGraph hands out answers by position, so a bare "yes" could reach another waiting call.
    return lambda asked: bool(answer == asked.digest)


def _content(result: Result[Any]) -> Any:
    if not result.ok:
        raise ToolException(result.text)
    images = [
        {"type": "image", "base64": base64_of(image), "mime_type": image.media_type}
        for image in images_of(result)
    ]
    return [{"type": "text", "text": result.text}, *images] if images else result.text
