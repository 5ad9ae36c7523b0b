"""The user's last word on a designed tool, from acigen.yaml and `x-acigen`."""

import keyword
from collections.abc import Iterator

from msgspec import UNSET, structs
from msgspec.structs import replace

from acigen.design.config import ArgumentConfig, Config, ToolConfig
from acigen.design.config_file import EXTENSION, argument_config
from acigen.design.declared import keys_of
from acigen.design.drafts import Draft
from acigen.design.faults import CONFIG, refused, stale
from acigen.design.override_arguments import VALID_NAME, find_argument, override_argument
from acigen.design.pins import Pins
from acigen.runtime import reserved
from acigen.runtime.plan import Description, Tool
from acigen.spec.ir import InputError, Source

type Override = tuple[ToolConfig, Source]


def overrides_of(name: str, draft: Draft | None, config: Config) -> list[Override]:
    """What applies to the tool, weakest first. A workflow has no draft."""
    found = [
        (endpoint.config, endpoint.operation.source.child(EXTENSION))
        for endpoint in dict.fromkeys(member.endpoint for member in (draft.mains if draft else ()))
        if endpoint.config
    ]
    keys = keys_of(draft, config) if draft else [name] if name in config.tools else []
    return found + [(config.tools[key], CONFIG.child("tools", key)) for key in keys]


def final_names(overrides: dict[Draft, list[Override]], config: Config) -> dict[Draft, str]:
    names = {draft: draft.name for draft in overrides}
    claimed = set(config.workflows)
    for draft, own in overrides.items():
        for each, source in own:
            if each.name or each.operations:
                names[draft] = each.name or draft.name
                check_name(names[draft], source.child("name") if each.name else source)
    for draft in sorted(names, key=lambda each: names[each] != each.name):
        if names[draft] in claimed:
            source = (
                overrides[draft][-1][1]
                if overrides[draft]
                else CONFIG.child("workflows", names[draft])
            )
            raise refused(source, f"another tool is named {names[draft]!r}", "rename one of them")
        claimed.add(names[draft])
    applied = {source for own in overrides.values() for _, source in own}
    for name in config.tools:
        if CONFIG.child("tools", name) not in applied and name not in config.workflows:
            raise _no_such_tool(name, list(names))
    return names


def _no_such_tool(key: str, drafts: list[Draft]) -> InputError:
    source = CONFIG.child("tools", key)
    for draft in drafts:
        operations = (member.endpoint.operation for member in draft.members)
        if any(key in (each.id, each.key) for each in operations):
            hint = f"write {draft.name}, or make it a tool of its own with `operations: [{key}]`"
            return refused(source, f"{key!r} is an operation of the tool {draft.name}", hint)
    return stale(source, "tool", key, (draft.name for draft in drafts))


def check_name(name: str, source: Source) -> None:
    if not VALID_NAME.fullmatch(name) or keyword.iskeyword(name):
        hint = "use at most 64 letters, digits and underscores, and start with a letter"
        raise refused(source, f"{name!r} is no valid name for a tool", hint)
    if name in reserved.TOOLS:
        raise refused(source, f"acigen itself uses the name {name!r}")


def overridden(
    tool: Tool, draft: Draft | None, own: list[Override], config: Config, pins: Pins
) -> Tool:
    """Tells `pins` the names of the arguments that it changes, and the values that it pins."""
    designed = tool
    for name, change, source, must_exist in _argument_changes(draft, own, config):
        argument = find_argument(name, tool)
        if argument and argument.name != name and change.pin is not UNSET and not must_exist:
            continue  # a namesake on the wire of what was pinned before merging
        if argument:
            for step in tool.steps:
                for binding in (each for each in step.bindings if each.argument == argument.name):
                    pins.note(step.id, binding, change.pin, source)
            tool = override_argument(tool, argument, change, source)
            pins.used.add(name)
        elif must_exist and not find_argument(name, designed):
            known = (each.name for each in tool.arguments)
            raise stale(source, f"argument of {tool.name} named", name, known)
    for each, source in own:
        tool = _changed(tool, each, source)
    return tool


def _argument_changes(
    draft: Draft | None, own: list[Override], config: Config
) -> Iterator[tuple[str, ArgumentConfig, Source, bool]]:
    for member in draft.members if draft else ():
        for name, each in member.arguments.items():
            if change := argument_config(each.field.extensions, each.field.source):
                yield name, change, each.field.source.child(EXTENSION), False
    for name, change in config.arguments.items():
        yield name, change, CONFIG.child("arguments", name), False
    for each_tool, source in own:
        for name, change in each_tool.arguments.items():
            yield name, change, source.child("arguments", name), True


def _changed(tool: Tool, change: ToolConfig, source: Source) -> Tool:
    if tool.workflow and (change.risk or change.name or change.split or change.exclude):
        raise refused(
            source, "a workflow has the name that it is declared by, and the risk of its steps"
        )
    if change.domain and not (change.domain.isidentifier() and change.domain.isascii()):
        raise refused(
            source.child("domain"), "a domain is named by letters, digits and underscores"
        )
    return replace(
        tool,
        domain=change.domain.lower() or tool.domain,
        description=redescribed(tool.description, change.description),
        one_of=tool.one_of + tuple(_group(names, tool, source) for names in change.one_of),
        examples=change.examples or tool.examples,
        requests=tool.requests + change.requests,
        timeout=change.timeout or tool.timeout,
        fallback=change.fallback or tool.fallback,
        reveal=tool.reveal + change.reveal,
    )


def redescribed(description: Description, change: Description | str) -> Description:
    given = {"purpose": change} if isinstance(change, str) else structs.asdict(change)
    return replace(
        description, **{name: " ".join(text.split()) for name, text in given.items() if text}
    )


def _group(names: tuple[str, ...], tool: Tool, source: Source) -> tuple[tuple[str, ...], ...]:
    group = []
    for name in names:
        argument = find_argument(name, tool)
        if argument is None:
            raise stale(
                source.child("one_of"), "argument", name, (each.name for each in tool.arguments)
            )
        group.append((argument.name,))
    return tuple(group)
