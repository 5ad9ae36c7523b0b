"""One search, from the query to the result."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..nearest import spelling
from ..plan import Plan, Step, Tool
from ..result import Error, Result, ToolError
from ..settings import Settings
from . import answers
from .answers import Found
from .entries import Entry
from .ranking import Index, Match
from .subjects import subject_index
from .terms import terms

if TYPE_CHECKING:
    from .embeddings import Meanings

DEFAULT_LIMIT = 5
MOST_RESULTS = 20
LONGEST_QUERY = 1000  # characters


class Finder:
    """It knows only the tools that it is given, so it can name no other."""

    def __init__(self, tools: Sequence[Tool], plan: Plan, settings: Settings) -> None:
        self._tools, self._plan, self._zone = tools, plan, settings.time_zone
        self._named = {spelling(tool.name): tool for tool in tools}
        self._named |= {tool.name: tool for tool in tools}
        self._index = Index(tools, plan)
        model, entries = settings.embeddings, self._index.entries
        self._meanings = _meanings(model, entries, plan.name) if model and entries else None

    def search(self, query: str, limit: int = DEFAULT_LIMIT) -> Result[Any]:
        query = query.strip()
        _check(query, limit)
        closeness = self._meanings.closeness(query) if self._meanings else {}
        found = _by_tool(self._index.rank(self._index.read(query), closeness), limit)
        if tool := self._tool_named(query):
            others = [each for each in found if each.tool is not tool][: limit - 1]
            text = answers.details(tool, others, self._plan, self._zone)
            found = [Found(tool), *others]
        elif found:
            text = answers.listing(found, set(terms(query)), self._plan, self._zone)
        else:
            text = f"No tool matches. Try other words. Subjects: {subject_index(self._tools)}."
        return Result(text, [each.to_dict() for each in found])

    def _tool_named(self, query: str) -> Tool | None:
        """Words apart, as in "create order", are a request and not a name."""
        name = query.strip("`'\"").removesuffix("()")
        return self._named.get(name) or (None if " " in name else self._named.get(spelling(name)))


def _meanings(model: str, entries: Sequence[Entry], name: str) -> Meanings:
    try:
        from .embeddings import Meanings

        return Meanings(model, entries, name)
    except ImportError as error:
        message = f"Search by meaning needs {error.name}."
        fix = "install the `embeddings` extra"
    except (OSError, ValueError) as error:
        cause = next(filter(None, str(error).splitlines()), "").rstrip(".")
        message = f"The embedding model {model} cannot be loaded: {cause}."
        fix = "correct `embeddings`"
    raise ToolError(Error("unavailable", message, hint=f"Tell the user to {fix}, or to unset it."))


def _check(query: str, limit: int) -> None:
    if not 0 < len(query) <= LONGEST_QUERY:
        message = f"Must have 1 to {LONGEST_QUERY} characters."
        raise ToolError(Error("invalid_params", message, "query", "Say one action and its object."))
    if not 1 <= limit <= MOST_RESULTS:
        raise ToolError(Error("invalid_params", f"Must be 1 to {MOST_RESULTS}.", "limit"))


def _by_tool(matches: Sequence[Match], limit: int) -> list[Found]:
    """The best tools, each with the facets and views that the request asks for."""
    tools: dict[str, Tool] = {}
    steps: defaultdict[str, list[Step]] = defaultdict(list)
    for match in matches:
        tool = match.entry.tool
        is_best = tool.name not in tools
        if is_best and len(tools) == limit:
            continue
        tools[tool.name] = tool
        if match.named >= 1 or (is_best and match.named > 0):
            steps[tool.name].append(match.entry.step)
    return [Found(tool, tuple(steps[name])) for name, tool in tools.items()]
