"""Which tools a model is sent each turn, and which it finds by search."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from acigen.design.config import Config
from acigen.design.endpoints import Endpoint
from acigen.design.words import stems, words
from acigen.runtime import builtins
from acigen.runtime.plan import SMALL_TOOLS, Plan, Tier, Tool
from acigen.runtime.protocols import cost, definition
from acigen.runtime.search import search_builtin
from acigen.runtime.search.centrality import KEY, Centrality, address_of
from acigen.runtime.state import ScopedStore, open_store

SMALL_TOKENS = 4000
MOST_SENT = 12
MOST_CORE = 8
BUDGET = 1300  # as compact JSON; with a space after each comma and colon it is under 1,500
# Without traces the core is a guess. Among many tools it is mostly wrong, and is paid for each turn.
GUESSED = 350
MANY_TOOLS = 48

_CANDIDATES = 20  # only these are rendered
# So that a small change moves no tool out of the core: its lead, and its room to grow in tokens.
_INCUMBENT = 2
_LEEWAY = 30


def assign_tiers(
    plan: Plan, config: Config, previous: Plan | None = None, endpoints: Iterable[Endpoint] = ()
) -> Plan:
    """`endpoints` are read for the tiers that `x-acigen` sets."""
    if config.tiers == "off" or (config.tiers == "auto" and _is_small(plan)):
        return _with_tiers(plan, {tool.name: "core" for tool in plan.tools})
    plan = replace(plan, tiered=True)
    tiers = _configured(plan, config, endpoints)
    earlier = previous.tools if previous and previous.tiered else ()
    incumbents = {tool.name for tool in earlier if tool.tier == "core"}
    pinned = [tool for tool in plan.tools if tiers.get(tool.name) == "core"]
    ranked = _ranked(plan, incumbents) if config.tiers == "auto" else []
    candidates = [tool for tool in ranked if tool.name not in tiers]
    for tool in _fill(pinned, candidates[:_CANDIDATES], incumbents, plan):
        tiers[tool.name] = "core"
    return _with_tiers(plan, tiers)


def _is_small(plan: Plan) -> bool:
    return len(plan.tools) <= SMALL_TOOLS and _tokens(plan.tools, plan) <= SMALL_TOKENS


def _tokens(tools: Iterable[Tool | builtins.Builtin], plan: Plan) -> int:
    return sum(cost(definition(tool, plan, plan.settings.time_zone)) for tool in tools)


def _configured(plan: Plan, config: Config, endpoints: Iterable[Endpoint]) -> dict[str, Tier]:
    in_specs = {
        (each.operation.service, each.operation.key): each.config
        for each in endpoints
        if each.config
    }
    tiers = {}
    for tool in plan.tools:
        changes = [in_specs.get((s.service, s.operation)) for s in tool.steps if not s.part]
        changes += [config.tools.get(tool.designed_as), config.tools.get(tool.name)]
        for change in changes:
            if change and change.tier:
                tiers[tool.name] = change.tier
    return tiers


def _ranked(plan: Plan, incumbents: set[str]) -> list[Tool]:
    """The most called first; then reads before writes, and central resources before the rest."""
    tools = [tool for tool in plan.tools if not tool.deprecated]
    worth = _worth(tools)

    def rank(tool: Tool) -> tuple[float, ...]:
        lead = _INCUMBENT if tool.name in incumbents else 1
        return -_calls(tool, plan) * lead, tool.writes, -worth[tool.name] * lead

    return sorted(tools, key=rank)


def _calls(tool: Tool, plan: Plan) -> int:
    operations = {step.id for step in tool.steps}
    return sum(plan.traces.calls.get(each, 0) for each in operations)


def _worth(tools: list[Tool]) -> dict[str, float]:
    """A tool is worth most if much hangs on its resource, and others need the ids that it gives."""
    centrality = Centrality(tools)
    needed = Counter(name for tool in tools for name in {each.source for each in tool.arguments})
    domains = Counter(tool.domain for tool in tools for _ in tool.steps)
    worth = {}
    for tool in tools:
        mains = [step for step in tool.steps if not step.part] or tool.steps
        size = max(map(centrality.of, mains)) + needed[tool.name]
        if stems(words(tool.name)[1:]) == stems(words(tool.domain)):
            size += domains[tool.domain]
        keys = min(address_of(step.path).count(KEY) for step in mains)
        worth[tool.name] = size / (1 + keys / 2)
    # One subject must not fill the core.
    seen: Counter[tuple[str, bool]] = Counter()
    for tool in sorted(tools, key=lambda each: -worth[each.name]):
        seen[tool.domain, tool.writes] += 1
        worth[tool.name] /= seen[tool.domain, tool.writes] ** 2
    return worth


def _fill(
    pinned: list[Tool], candidates: list[Tool], incumbents: set[str], plan: Plan
) -> list[Tool]:
    own = _builtins(plan)
    room = min(MOST_CORE, MOST_SENT - len(own))
    budget = BUDGET - _tokens(own, plan)
    core, spent = list(pinned), _tokens(pinned, plan)
    for tool in candidates:
        is_guess = not _calls(tool, plan) and len(plan.tools) > MANY_TOOLS
        most = min(budget, GUESSED) if is_guess else budget
        tokens = _tokens([tool], plan)
        leeway = 0 if tool.name in incumbents else _LEEWAY
        if len(core) < room and spent + tokens + leeway <= most:
            core.append(tool)
            spent += tokens
        elif is_guess and core:
            break  # a lesser tool does not earn a place by being small
    return core


def _builtins(plan: Plan) -> list[builtins.Builtin]:
    """All of them, whether or not this plan has a use for each."""
    unopened = ScopedStore(open_store(""))
    return [
        search_builtin(plan.tools, plan, plan.settings),
        builtins.CALL_READ_TOOL,
        builtins.CALL_WRITE_TOOL,
        builtins.read_range(unopened, plan.settings),
        builtins.get_current_time(plan.settings),
    ]


def _with_tiers(plan: Plan, tiers: dict[str, Tier]) -> Plan:
    tools = (replace(t, tier=tiers[t.name]) if t.name in tiers else t for t in plan.tools)
    return replace(plan, tools=tuple(tools))
