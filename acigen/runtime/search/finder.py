"""One search, from the query to the result."""

from collections.abc import Sequence
from typing import Any

from ..plan import Plan, Tool
from ..result import Result
from ..settings import Settings
from .terms import terms


class Finder:
    def __init__(self, tools: Sequence[Tool], plan: Plan, settings: Settings) -> None:
        self._tools = tools

    def search(self, query: str, limit: int | None) -> Result[Any]:
        wanted = set(terms(query))

        def score(tool: Tool) -> int:
            named, told = set(terms(tool.name)), set(terms(str(tool.description)))
            return 3 * len(wanted & named) + len(wanted & told)

        found = sorted(filter(score, self._tools), key=score, reverse=True)[: limit or 5]
        lines = [
            f"{tool.name}({', '.join(each.name for each in tool.arguments)}): {tool.description}"
            f" Run with call_{'write' if tool.writes else 'read'}_tool."
            for tool in found
        ]
        return Result("\n".join(lines) or "No tool matches.", [{"name": t.name} for t in found])
