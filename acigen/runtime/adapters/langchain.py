"""For LangChain and LangGraph: `create_agent(model, as_tools(tools))`."""

from collections.abc import Callable
from typing import Any

from langchain_core.tools import BaseTool, ToolException
from pydantic import Field

from .. import Approval, Result, Toolset
from ..protocols.calls import base64_of, images_of
from ..protocols.listing import for_any_model


def as_tools(toolset: Toolset, *, pause: bool = False) -> list[BaseTool]:
    """With `pause`, the graph needs a checkpointer. Resume with the interrupt's "digest"."""
    return [
        _Adapter(
            name=tool.name,
            description=tool.description,
            args_schema=tool.schema,
            handle_tool_error=True,
            toolset=toolset,
            pause=pause,
        )
        for tool in for_any_model(toolset)
    ]


class _Adapter(BaseTool):
    """Not a StructuredTool, which loses arguments named `config`, `run_manager` or `self`."""

    toolset: Any = Field(exclude=True, repr=False)
    pause: bool

    def _run(self, /, **arguments: Any) -> Any:
        request = self.toolset.needs_approval(self.name, arguments) if self.pause else None
        return _content(self.toolset.call(self.name, arguments, approver=_interrupt(request)))

    async def _arun(self, /, **arguments: Any) -> Any:
        request = await self.toolset.aneeds_approval(self.name, arguments) if self.pause else None
        result = await self.toolset.acall(self.name, arguments, approver=_interrupt(request))
        return _content(result)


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
