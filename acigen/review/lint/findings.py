"""The rules, what they look at, and what they find."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import yaml

from acigen.design.config import Config
from acigen.design.config_file import tool_config
from acigen.design.fields import Field, fields_of
from acigen.runtime.plan import Argument, Plan, Step, Tool
from acigen.spec.ir import Api, Operation, Source

# Each rule, in the order of the report, and why it matters.
RULES = {
    "invalid-spec": "The spec breaks the OpenAPI standard, so it may be misread.",
    "model-instructions": "A model may obey text that reaches it from a spec.",
    "invisible-characters": "They can hide text from a reviewer.",
    "token-budget": "Every turn pays for every definition that is sent.",
    "universal-tool": "Models mix up arguments that depend on a switch.",
    "vague-name": "A model chooses by name first.",
    "missing-description": "A model has only the name to go by.",
    "similar-descriptions": "A model cannot tell these tools apart.",
    "number-without-unit": "A model will guess the unit.",
    "too-many-required": "A model invents the values that it does not have.",
    "too-many-arguments": "Calls get worse beyond about five arguments.",
    "unbounded-list": "Each call fetches the whole list.",
    "no-idempotency": "After a timeout, nobody knows whether a retry would repeat the write.",
    "unstated-default": "A model cannot know what leaving the argument out does.",
    "undescribed-argument": "A model has only the argument's name to go by.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    source: Source
    message: str
    fix: str  # a sentence, or YAML under a comment that names the file
    tool: str = ""
    level: Literal["warning", "error"] = "warning"


@dataclass
class Subject:
    """The plan, and the way back from it to the specs."""

    plan: Plan
    apis: tuple[Api, ...]
    config: Config
    _inputs: dict[str, list[tuple[Argument, Field]]] = field(default_factory=dict)

    def is_described(self, tool: Tool) -> bool:
        """Whether the user wrote a description, in place of the spec's."""
        own = self.config.tools.get(tool.name) or self.config.tools.get(tool.designed_as)
        own = own or tool_config(self.operation(tool.steps[0]))
        return tool.workflow or bool(own and own.description)

    def operation(self, step: Step) -> Operation:
        return self._operations[step.service, step.operation]

    def inputs(self, tool: Tool) -> list[tuple[Argument, Field]]:
        """The arguments that the spec declares, each with its first declaration."""
        if tool.name not in self._inputs:
            fields = dict(reversed(list(self._fields(tool))))
            found = [(each, fields[each.name]) for each in tool.arguments if each.name in fields]
            self._inputs[tool.name] = found
        return self._inputs[tool.name]

    def finding(
        self, rule: str, tool: Tool, message: str, fix: str, source: Source | None = None
    ) -> Finding:
        source = source or self.operation(tool.steps[0]).source
        return Finding(rule, source, f"{tool.name}: {message}", fix, tool.name)

    def _fields(self, tool: Tool) -> Iterator[tuple[str, Field]]:
        for step in tool.steps:
            names = {(each.location, each.wire): each.argument for each in step.bindings}
            for each in fields_of(self.operation(step)).fields:
                yield names.get((each.binding.location, each.binding.wire), ""), each

    @cached_property
    def _operations(self) -> dict[tuple[str, str], Operation]:
        return {(api.service, each.key): each for api in self.apis for each in api.operations}


def in_config(lines: dict[str, Any]) -> str:
    return _snippet("acigen.yaml", lines)


def in_spec(lines: dict[str, Any], where: str = "this operation") -> str:
    return _snippet(f"the spec, in {where}", lines)


def for_tool(tool: Tool, **settings: Any) -> str:
    return in_config({"tools": {tool.name: settings}})


def for_arguments(tool: Tool, arguments: list[Argument], **settings: Any) -> str:
    return for_tool(tool, arguments={each.name: dict(settings) for each in arguments})


def _snippet(place: str, lines: dict[str, Any]) -> str:
    text = yaml.dump(lines, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    return f"# {place}\n{text.rstrip()}"
