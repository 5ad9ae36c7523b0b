"""The user's last word on one argument."""

import keyword
import re
from itertools import permutations

from msgspec import UNSET
from msgspec.structs import replace

from acigen.design.config import ArgumentConfig
from acigen.design.faults import refused
from acigen.design.fields import Groups
from acigen.design.kinds import check_rule, override_rule
from acigen.design.words import snake
from acigen.runtime import reserved
from acigen.runtime.arguments.rules import QUANTITIES
from acigen.runtime.plan import SINCE_1970, Argument, Binding, Tool
from acigen.runtime.record import JsonSchema
from acigen.spec.ir import Source

VALID_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")


def find_argument(name: str, tool: Tool) -> Argument | None:
    """By its name, the name that it was designed with, or its name on the wire."""
    wired = [b.argument for step in tool.steps for b in step.bindings if b.wire == name]
    for matches in (
        lambda a: a.name == name,
        lambda a: a.designed_as == name,
        lambda a: a.name in wired,
    ):
        if found := next(filter(matches, tool.arguments), None):
            return found
    return None


def override_argument(
    tool: Tool, argument: Argument, change: ArgumentConfig, source: Source
) -> Tool:
    bindings = [b for step in tool.steps for b in step.bindings if b.argument == argument.name]
    if change.pin is not UNSET or change.hide:
        if not bindings:
            raise refused(
                source, f"{argument.name} chooses among the tool's operations", "use `split`"
            )
        if change.hide and any(binding.required for binding in bindings):
            message = f"{tool.name} cannot be called without {argument.name}"
            raise refused(source.child("hide"), message, "give it a value with `pin`")
        tool = _without(tool, argument.name, change)
        if not _can_choose(tool):
            message = f"without {argument.name}, the arguments of {tool.name} cannot safely choose an operation"
            raise refused(
                source, message, "pin it under the top-level `arguments`, or add `split: true`"
            )
        return tool
    schema = _tightened(argument.schema, change.schema)
    rule = override_rule(argument.rule, change)
    if rule and rule.values and "enum" in change.schema:
        rule = replace(rule, values=tuple(change.schema["enum"]))
    if rule and rule != argument.rule and (why := check_rule(rule, schema)):
        raise refused(source, f"{argument.name} of {tool.name}: {why}")
    required = argument.required if change.required is None else change.required
    if argument.required and not required:
        raise refused(
            source.child("required"), f"the API needs {argument.name}", "give it a value with `pin`"
        )
    name, description = change.name or argument.name, argument.description
    if change.kind == "plain" and argument.rule and argument.rule.kind in (*QUANTITIES, "epoch"):
        # It takes a bare number again, so its name and text must give the unit.
        name = change.name or snake(bindings[0].wire)
        since = SINCE_1970 if argument.rule.kind == "epoch" else ""
        description = f"{description} In {argument.rule.unit}{since}.".lstrip()
    if name != argument.name and argument.name == "include":
        raise refused(source.child("name"), "acigen itself names the argument `include`")
    if name != argument.name:
        _check_name(name, tool, source)
    changed = replace(
        argument,
        name=name,
        designed_as=argument.designed_as or (argument.name if name != argument.name else ""),
        schema=schema,
        rule=rule,
        required=required,
        description=description if change.description is None else change.description,
        folded=not required and (argument.folded if change.folded is None else change.folded),
        source=change.source or argument.source,
    )
    arguments = tuple(changed if each is argument else each for each in tool.arguments)
    return _renamed(replace(tool, arguments=arguments), argument.name, name)


def _can_choose(tool: Tool) -> bool:
    mains = [step for step in tool.steps if not step.part]
    for one, other in permutations(mains, 2):
        needs = {binding.argument for binding in one.bindings if binding.required} - {""}
        takes = [{binding.argument for binding in step.bindings} - {""} for step in (one, other)]
        if one.select == other.select and (
            needs <= takes[1] if tool.writes else takes[0] == takes[1]
        ):
            return False
    return True


def _tightened(schema: JsonSchema, keywords: JsonSchema) -> JsonSchema:
    """On a list, what is not about the list is about its items."""
    if "items" not in schema or "items" in keywords:
        return schema | keywords
    of_list = {key: value for key, value in keywords.items() if key.endswith("Items")}
    of_items = {key: value for key, value in keywords.items() if key not in of_list}
    return schema | of_list | {"items": schema["items"] | of_items}


def _check_name(name: str, tool: Tool, source: Source) -> None:
    if not VALID_NAME.fullmatch(name) or keyword.iskeyword(name) or name == "self":
        raise refused(source.child("name"), f"{name!r} is no valid name for an argument")
    if name in reserved.ARGUMENTS or any(each.name == name for each in tool.arguments):
        raise refused(source.child("name"), f"{tool.name} already has an argument named {name!r}")


def _renamed(tool: Tool, old: str, new: str) -> Tool:
    if old == new:
        return tool

    def rename(binding: Binding) -> Binding:
        return replace(binding, argument=new) if binding.argument == old else binding

    def regroup(rules: tuple[Groups, ...]) -> tuple[Groups, ...]:
        return tuple(
            tuple(tuple(new if n == old else n for n in group) for group in groups)
            for groups in rules
        )

    when = re.sub(rf"\b{old}\b", new, tool.description.when)
    return replace(
        tool,
        steps=tuple(
            replace(step, bindings=tuple(map(rename, step.bindings))) for step in tool.steps
        ),
        description=replace(tool.description, when=when),
        one_of=regroup(tool.one_of),
        any_of=regroup(tool.any_of),
    )


def _without(tool: Tool, name: str, change: ArgumentConfig) -> Tool:
    """The tool with the argument pinned to a value, or never sent."""
    steps = []
    for step in tool.steps:
        bindings = [
            (
                replace(binding, argument="", constant=change.pin)
                if binding.argument == name
                else binding
            )
            for binding in step.bindings
            if binding.argument != name or not change.hide
        ]
        steps.append(replace(step, bindings=tuple(bindings)))
    when = re.sub(rf"\b{name} \+ | \+ {name}\b", "", tool.description.when)
    return replace(
        tool,
        steps=tuple(steps),
        arguments=tuple(each for each in tool.arguments if each.name != name),
        description=replace(tool.description, when=when),
        one_of=tuple(
            groups for groups in tool.one_of if not any(name in group for group in groups)
        ),
        any_of=tuple(
            groups for groups in tool.any_of if not any(name in group for group in groups)
        ),
    )
