"""Check what acigen.yaml says of tools against the tools that there are."""

from fnmatch import filter as matching

from acigen.design.config import Config
from acigen.design.examples import why_invalid
from acigen.design.faults import CONFIG, refused, stale
from acigen.runtime.plan import Plan, Tool


def check_references(plan: Plan, config: Config) -> None:
    tools = {tool.name: tool for tool in plan.tools}
    for tool in plan.tools:
        source = CONFIG.child("tools", tool.designed_as or tool.name)
        for argument in tool.arguments:
            for name in argument.source, argument.rule.lister if argument.rule else "":
                if name and name not in tools:
                    raise stale(source.child("arguments", argument.name), "tool", name, tools)
        if tool.fallback:
            _check_fallback(tool, tools)
        declared = config.tools.get(tool.designed_as or tool.name)
        for index, example in enumerate(declared.examples if declared else ()):
            if why := why_invalid(example, tool, plan):
                raise refused(source.child("examples", index), f"this call would be refused: {why}")
    for name, role in config.roles.items():
        known = {
            "tools": tools,
            "domains": {t.domain for t in plan.tools},
            "services": plan.services,
        }
        for key, choices in known.items():
            for pattern in getattr(role, key):
                if not matching(choices, pattern):
                    raise stale(CONFIG.child("roles", name, key), key[:-1], pattern, choices)


def _check_fallback(tool: Tool, tools: dict[str, Tool]) -> None:
    source = CONFIG.child("tools", tool.designed_as or tool.name, "fallback")
    if tool.fallback not in tools:
        raise stale(source, "tool", tool.fallback, tools)
    if tool.writes or tools[tool.fallback].writes:
        raise refused(source, "only a read can fall back, and only on a read")
