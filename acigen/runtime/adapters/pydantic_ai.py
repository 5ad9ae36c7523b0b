"""For pydantic-ai: `Agent(model, toolsets=[as_toolset(tools)])`."""

from dataclasses import dataclass
from typing import Any

from pydantic_ai import (
    AbstractToolset,
    ApprovalRequired,
    BinaryContent,
    RunContext,
    ToolDefinition,
    ToolFailed,
    ToolsetTool,
)
from pydantic_core import SchemaValidator, core_schema

from .. import Approval, Toolset
from ..protocols import instructions
from ..protocols.calls import images_of
from ..protocols.listing import for_any_model

_ANY_OBJECT = SchemaValidator(core_schema.dict_schema())
_RETRIES = 3  # of arguments that are not JSON, which never reach us


def as_toolset(toolset: Toolset, *, pause: bool = False) -> AbstractToolset[Any]:
    """With `pause`, add DeferredToolRequests to the agent's `output_type`."""
    return _Adapter(toolset, pause)


@dataclass
class _Adapter(AbstractToolset[Any]):
    toolset: Toolset
    pause: bool

    @property
    def id(self) -> str:
        return self.toolset.plan.name

    async def get_instructions(self, ctx: RunContext[Any]) -> str:
        return instructions(self.toolset)

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        definitions = (
            ToolDefinition(
                name=tool.name,
                description=tool.description,
                parameters_json_schema=tool.schema,
                strict=False,
                sequential=not tool.hints["readOnlyHint"],
            )
            for tool in for_any_model(self.toolset)
        )
        return {
            each.name: ToolsetTool(
                toolset=self, tool_def=each, max_retries=_RETRIES, args_validator=_ANY_OBJECT
            )
            for each in definitions
        }

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        async def approver(request: Approval) -> bool:
            if not ctx.tool_call_approved:
                raise ApprovalRequired({"tool": request.tool, "preview": request.text})
            return True

        result = await self.toolset.acall(
            name, tool_args, approver=approver if self.pause else None
        )
        if not result.ok:
            raise ToolFailed(result.text)  # unlike ModelRetry, it never ends the run
        images = [
            BinaryContent(image.content, media_type=image.media_type) for image in images_of(result)
        ]
        return [result.text, *images] if images else result.text
