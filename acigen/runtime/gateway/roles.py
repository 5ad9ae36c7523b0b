"""The plan as a role sees it.

Everything that lists, searches, hints or runs reads the narrowed plan, so none needs a check of
its own.
"""

import re
from fnmatch import fnmatchcase

from msgspec.structs import astuple, replace

from ..plan import Argument, Description, Plan, Step, Tool
from ..settings import Role

_SENTENCE = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_NAME = re.compile(r"\w+", re.ASCII)


def narrow(plan: Plan, role: Role) -> Plan:
    """Keep what the role may use, and drop every mention of the rest."""
    listed = (tool for tool in plan.tools if _is_listed(tool, role))
    tools = [kept for tool in listed if (kept := _within(tool, role.services))]
    denied = {tool.name for tool in plan.tools} - {tool.name for tool in tools}
    # A name of one word, such as `search`, cannot be told from prose.
    names = {name for name in denied if "_" in name}
    return replace(plan, tools=tuple(_forget(tool, denied, names) for tool in tools))


def _is_listed(tool: Tool, role: Role) -> bool:
    if not role.tools and not role.domains:
        return bool(role.services)
    return tool.domain in role.domains or any(fnmatchcase(tool.name, glob) for glob in role.tools)


def _within(tool: Tool, services: tuple[str, ...]) -> Tool | None:
    """The tool without its steps in other services, or None if it cannot run without them."""
    if not services or all(step.service in services for step in tool.steps):
        return tool
    steps = _runnable([step for step in tool.steps if step.service in services])
    if tool.workflow or not any(step.part == "" for step in steps):
        return None
    arguments = tuple(filter(None, (_usable(argument, tool, steps) for argument in tool.arguments)))
    names = {argument.name for argument in arguments}
    one_of = (tuple(filter(names.issuperset, groups)) for groups in tool.one_of)
    lost = {step.part for step in tool.steps} - {step.part for step in steps}
    description = replace(
        tool.description,
        when=_without(tool.description.when, lost),
        returns=_without(tool.description.returns, lost),
    )
    return replace(
        tool,
        steps=tuple(steps),
        arguments=arguments,
        one_of=tuple(filter(None, one_of)),
        description=description,
        examples=(),  # one might use what was removed
    )


def _runnable(steps: list[Step]) -> list[Step]:
    """Without the steps that need the reply to a part that is gone."""
    parts = {step.part for step in steps}
    kept = [
        step
        for step in steps
        if all(binding.earlier.part in parts for binding in step.bindings if binding.earlier)
    ]
    return kept if len(kept) == len(steps) else _runnable(kept)


def _usable(argument: Argument, tool: Tool, steps: list[Step]) -> Argument | None:
    """The argument as far as these steps use it."""
    if argument.name == "include":
        values = [step.part for step in steps]
    elif any(argument.name in step.select for step in tool.steps):
        values = [step.select.get(argument.name, "") for step in steps]
    else:
        bound = {binding.argument for step in steps for binding in step.bindings}
        return argument if argument.name in bound else None
    choices = argument.schema.get("items", argument.schema)
    offered = choices.get("enum", ())
    kept = [value for value in offered if value in values]
    if not kept:
        return None
    choices = {**choices, "enum": kept}
    rule = argument.rule
    return replace(
        argument,
        schema={**argument.schema, "items": choices} if "items" in argument.schema else choices,
        description=_without(argument.description, set(offered) - set(kept)),
        rule=replace(rule, values=tuple(kept)) if rule and rule.values else rule,
    )


def _forget(tool: Tool, denied: set[str], names: set[str]) -> Tool:
    """The tool without its pointers to denied tools, or a sentence that holds one of the names."""

    def pointer(name: str) -> str:
        return "" if name in denied else name

    arguments = (
        replace(
            argument,
            description=_without(argument.description, names),
            source=pointer(argument.source),
            rule=argument.rule and replace(argument.rule, lister=pointer(argument.rule.lister)),
        )
        for argument in tool.arguments
    )
    return replace(
        tool,
        description=Description(*(_without(text, names) for text in astuple(tool.description))),
        arguments=tuple(arguments),
        check_with=pointer(tool.check_with),
        fallback=pointer(tool.fallback),
    )


def _without(text: str, names: set[str]) -> str:
    """The sentences that hold none of the names."""
    if names.isdisjoint(_NAME.findall(text)):
        return text
    return " ".join(s for s in _SENTENCE.split(text) if s and names.isdisjoint(_NAME.findall(s)))
