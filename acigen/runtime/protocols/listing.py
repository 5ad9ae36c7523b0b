"""The list of tools to send to a model."""

import json
import warnings
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from ..plan import SMALL_TOOLS, Tool
from ..record import JsonSchema
from ..tokens import estimate
from ..values.refusal import listed
from .definitions import Definition, definition
from .strict import NotStrict, StrictRules, make_strict, spend
from .vendors import MOST_DEFERRED, VENDORS, Entry, vendor_of

if TYPE_CHECKING:
    from ..builtins import Builtin
    from ..toolset import Toolset


def schemas(
    toolset: Toolset,
    protocol: str,
    *,
    all: bool = False,
    strict: bool = False,
    deferred: bool = False,
) -> list[Entry]:
    """One entry for each tool. Only with `all` can the list exceed the vendor's limit."""
    vendor = vendor_of(protocol)
    if strict and not vendor.strict_rules:
        raise ValueError(f"{protocol} has no strict mode for tools. Leave out strict=True.")
    if deferred and not vendor.tool_search:
        raise ValueError(f"{protocol} has no deferred loading. Leave out deferred=True.")

    tools = toolset.offered(all=all or deferred)
    if not all:
        tools = within(MOST_DEFERRED - 1 if deferred else vendor.most_tools, tools, toolset)
    later = _deferred_names(tools, toolset) if deferred else set()
    strict_schemas = {}
    if strict and vendor.strict_rules:
        strict_schemas = _strict_schemas(tools, later, toolset, vendor.strict_rules)

    entries = []
    for tool in tools:
        # A deferred tool costs nothing until it is found, so it can afford its details.
        shown = defined(tool, toolset, full=tool.name in later, nulls=vendor.nulls)
        flags: Entry = {"strict": tool.name in strict_schemas} if strict else {}
        if tool.name in strict_schemas:
            shown = replace(shown, schema=strict_schemas[tool.name])
        if tool.name in later:
            flags["defer_loading"] = True
        entries.append(vendor.entry(shown, flags))
    return [dict(vendor.tool_search), *entries] if later and vendor.tool_search else entries


def for_any_model(toolset: Toolset) -> list[Definition]:
    """For a framework, whose vendor is not known: within the lowest limit of any."""
    tools = within(VENDORS["openai"].most_tools, toolset.offered(), toolset)
    return [defined(tool, toolset) for tool in tools]


def cost(tool: Definition) -> int:
    """Estimated tokens over MCP, whose envelope is the largest."""
    entry = VENDORS["mcp"].entry(tool, {})
    return estimate(json.dumps(entry, ensure_ascii=False, separators=(",", ":")))


def defined(
    tool: Tool | Builtin, toolset: Toolset, *, full: bool = False, nulls: bool = True
) -> Definition:
    return definition(tool, toolset.plan, toolset.settings.time_zone, full=full, nulls=nulls)


def within(
    limit: int | None, tools: list[Tool | Builtin], toolset: Toolset
) -> list[Tool | Builtin]:
    """Cut a list that is too long. What is left out is still found by search."""
    if limit is None or len(tools) <= limit:
        return tools
    builtins = {
        tool.name: tool for tool in (*tools, *toolset.finders()) if not isinstance(tool, Tool)
    }
    own = [tool for tool in tools if isinstance(tool, Tool)]
    own.sort(key=lambda tool: ("core", "domain", "tail").index(tool.tier))
    return [*own[: limit - len(builtins)], *builtins.values()]


def _deferred_names(tools: list[Tool | Builtin], toolset: Toolset) -> set[str]:
    """All but the core and the preloaded domains. A small set is sent whole."""
    resident = {tool.name for tool in toolset.offered()}
    if not toolset.plan.tiered and len(toolset.plan.tools) > SMALL_TOOLS:
        resident = set()  # tiers are off, so there is no core
    return {tool.name for tool in tools if isinstance(tool, Tool)} - resident


def _strict_schemas(
    tools: list[Tool | Builtin], later: set[str], toolset: Toolset, rules: StrictRules
) -> dict[str, JsonSchema]:
    converted: dict[str, JsonSchema] = {}
    declined: dict[str, list[str]] = {}
    used: Counter[str] = Counter()
    # Where a request has room for only some, resident writes come first.
    for tool in sorted(tools, key=lambda tool: (tool.name in later, not tool.writes)):
        try:
            schema = make_strict(defined(tool, toolset, full=True).schema, rules)
            spend(used, schema, rules)
            converted[tool.name] = schema
        except NotStrict as reason:
            if isinstance(tool, Tool):
                declined.setdefault(str(reason), []).append(tool.name)
    if declined:
        cases = (f"{listed(names, 5)} ({reason})" for reason, names in declined.items())
        warnings.warn(f"Not in strict mode: {'; '.join(cases)}.", stacklevel=4)
    return converted
