"""Which tools a model is sent. A built-in tool is offered only where it is of use."""

from .. import builtins
from ..builtins import CALL_READ_TOOL, CALL_WRITE_TOOL, Builtin
from ..plan import Tool
from .context import Gateway


def offered(gateway: Gateway, *, everything: bool = False) -> list[Tool | Builtin]:
    sent, behind_search = [], []
    for tool in gateway.plan.tools:
        resident = tool.tier == "core" or tool.domain in gateway.domains
        if everything or resident or not gateway.plan.tiered:
            sent.append(tool)
        else:
            behind_search.append(tool)
    return [*sent, *finders(gateway, behind_search), *_helpers(gateway)]


def finders(gateway: Gateway, tools: list[Tool]) -> list[Builtin]:
    """What a model needs to find these tools and run them."""
    if not tools:
        return []
    kinds = {tool.writes for tool in tools}
    dispatchers = (each for each in (CALL_READ_TOOL, CALL_WRITE_TOOL) if each.writes in kinds)
    return [gateway.catalogue.search, *dispatchers]


def find(gateway: Gateway, name: str) -> Tool | Builtin | None:
    """A permitted tool, or a built-in one, whether it is offered or not."""
    match name:
        case "call_read_tool":
            return CALL_READ_TOOL
        case "call_write_tool":
            return CALL_WRITE_TOOL
        case "get_current_time":
            return builtins.get_current_time(gateway.settings)
        case "read_range":
            return builtins.read_range(gateway.store, gateway.settings)
        case "search_tools":
            return gateway.catalogue.search
    return gateway.catalogue.tools.get(name)


def _helpers(gateway: Gateway) -> list[Builtin]:
    helpers = []
    if any(map(_may_be_cut, gateway.plan.tools)):
        helpers.append(builtins.read_range(gateway.store, gateway.settings))
    if gateway.catalogue.takes_times:
        helpers.append(builtins.get_current_time(gateway.settings))
    return helpers


def _may_be_cut(tool: Tool) -> bool:
    return not tool.writes or any(step.returns is not None for step in tool.steps)
