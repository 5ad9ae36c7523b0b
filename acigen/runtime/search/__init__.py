"""`search_tools`: how a model finds the tools that it was not sent."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ..builtins import Builtin
from ..plan import Plan, Tool
from ..result import Result
from ..settings import Settings
from .subjects import subject_index

if TYPE_CHECKING:
    from .finder import Finder

_SCHEMA = {
    "type": "object",
    "properties": {"query": {"type": "string"}, "limit": {"type": "integer"}},
    "required": ["query"],
}


def search_builtin(tools: Sequence[Tool], plan: Plan, settings: Settings) -> Builtin:
    """Cheap to call: nothing is indexed until the first search."""
    indexing = threading.Lock()  # searches that come at once wait for one index

    @cache
    def finder() -> Finder:
        from .finder import Finder

        return Finder(tools, plan, settings)

    def run(arguments: dict[str, Any]) -> Result[Any]:
        with indexing:
            ready = finder()
        return ready.search(**arguments)

    description = (
        f"Find among {len(tools)} tools by an action and its object, or by name for details."
        f" Subjects: {subject_index(tools)}."
    )
    return Builtin("search_tools", description, _SCHEMA, run)
