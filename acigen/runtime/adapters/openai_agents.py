"""For the OpenAI Agents SDK: `Agent(name, tools=as_tools(tools))`."""

from typing import Any

from agents import FunctionTool, RunContextWrapper, Tool, ToolOutputImage, ToolOutputText
from agents.tool_context import ToolContext

from .. import Approval, Toolset
from ..protocols import Definition
from ..protocols.calls import data_url_of, images_of
from ..protocols.listing import for_any_model


def as_tools(toolset: Toolset, *, pause: bool = False) -> list[Tool]:
    """With `pause`, answer each of the run's `interruptions` on its RunState."""
    return [_adapt(toolset, tool, pause) for tool in for_any_model(toolset)]


def _adapt(toolset: Toolset, tool: Definition, pause: bool) -> FunctionTool:
    async def needs_approval(
        context: RunContextWrapper[Any], arguments: dict[str, Any], call_id: str
    ) -> bool:
        return await toolset.aneeds_approval(tool.name, arguments) is not None

    async def invoke(context: ToolContext[Any], arguments: str) -> Any:
        async def approver(request: Approval) -> bool:
            return context.is_tool_approved(tool.name, context.tool_call_id) is True

        result = await toolset.acall(tool.name, arguments, approver=approver if pause else None)
        images = [ToolOutputImage(image_url=data_url_of(image)) for image in images_of(result)]
        return [ToolOutputText(text=result.text), *images] if images else result.text

    return FunctionTool(
        name=tool.name,
        description=tool.description,
        params_json_schema=tool.schema,
        on_invoke_tool=invoke,
        strict_json_schema=False,  # the SDK's conversion makes every argument required
        needs_approval=needs_approval if pause and not tool.hints["readOnlyHint"] else False,
    )
