"""The tools under test: as they were designed, or as the baseline renders them."""

import json
from typing import Any

from acigen.runtime import Result, Toolset
from acigen.runtime.plan import Tool
from acigen.runtime.protocols.vendors import vendor_of

from .baseline import plain_definition
from .conversation import Answer, Call, Entry
from .targets import Target
from .wire import inspect

# They reach no backend, and a model may need them before it can make its real call.
_PREPARATIONS = ("search_tools", "get_current_time")


class Designed:
    def __init__(self, toolset: Toolset) -> None:
        self.toolset = toolset
        self._owners: dict[str, list[str]] = {}
        for tool in toolset.plan.tools:
            for step in tool.steps:
                self._owners.setdefault(step.id, []).append(tool.name)

    def tools(self, protocol: str) -> list[Entry]:
        return self.toolset.schemas(protocol)

    def instructions(self) -> str:
        return self.toolset.instructions()

    def prepares(self, call: Call) -> bool:
        return call.name in _PREPARATIONS

    def right_tools(self, target: Target) -> list[str]:
        """The first is the one that reports name as expected."""
        return [target.tool, *(self._having(target) if target.by_operation else ())]

    def answer(self, call: Call) -> Answer:
        """Run the call under the tool set's policy."""
        result = self._run(call)
        whole = result.ok and not result.preview and not result.failed
        sent = inspect(self.toolset, call).requests if whole else ()
        return Answer(self._text(result), result.error, result.preview, sent)

    def _run(self, call: Call) -> Result[Any]:
        return self.toolset.call(call.name, call.arguments)

    def _text(self, result: Result[Any]) -> str:
        return result.text

    def _having(self, target: Target) -> list[str]:
        return [name for operation in target.operations for name in self._owners[operation]]


class Plain(Designed):
    """Over the tool set of a plain plan. It has no previews, and answers with the reply's JSON."""

    def tools(self, protocol: str) -> list[Entry]:
        plan = self.toolset.plan
        return [vendor_of(protocol).entry(plain_definition(tool, plan), {}) for tool in plan.tools]

    def instructions(self) -> str:
        return ""

    def prepares(self, call: Call) -> bool:
        return False

    def right_tools(self, target: Target) -> list[str]:
        return self._having(target) or [target.tool]

    def _run(self, call: Call) -> Result[Any]:
        tool, arguments = self.toolset.tool(call.name), call.parsed()
        if isinstance(tool, Tool) and tool.writes and arguments is not None:
            return self.toolset.call(call.name, {"dry_run": False} | arguments)
        return super()._run(call)

    def _text(self, result: Result[Any]) -> str:
        if not result.ok or result.preview:
            return result.text
        whole = result.to_dict()
        data = {key: whole[key] for key in ("data", "page") if key in whole}
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
