"""What a model reads of a search: little, yet enough to make the call at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from ..arguments.controls import arguments_of, controls_of
from ..arguments.rules import QUANTITIES, TIMES
from ..arguments.shown import shown_argument, shown_schema
from ..builtins import CALL_READ_TOOL, CALL_WRITE_TOOL
from ..plan import Plan, Step, Tool
from ..record import JsonSchema
from ..shaping.cells import clip, compact, one_line
from ..tokens import fits
from .signatures import signature
from .terms import terms

_PURPOSE = 160  # characters
_MOST_OPTIONS = 2  # that are spelt out because the request names them
_CHOICES = 60  # characters of an optional argument's values, after the first result
_DETAILS = 4000  # tokens
_NOTATION = "* is required; untyped is string."
_CONTROLS = {"limit": "Lists take limit.", "dry_run": "Writes take dry_run."}
_NONE = "No arguments."


@dataclass(frozen=True, slots=True)
class Found:
    tool: Tool
    steps: tuple[Step, ...] = ()  # those that matched, best first

    @property
    def dispatcher(self) -> str:
        return (CALL_WRITE_TOOL if self.tool.writes else CALL_READ_TOOL).name

    @property
    def select(self) -> dict[str, Any]:
        """The arguments that reach what matched."""
        if self.tool.workflow or not self.steps:
            return {}
        parts = list(dict.fromkeys(step.part for step in self.steps if step.part))
        defaults = {each.name: each.schema.get("default") for each in self.tool.arguments}
        chosen = self.steps[0].select.items()
        select = {name: value for name, value in chosen if value != defaults.get(name)}
        return select | ({"include": parts} if parts else {})

    def to_dict(self) -> dict[str, Any]:
        tool = self.tool
        return {
            "name": tool.name,
            "description": str(tool.description),
            "risk": tool.risk,
            "dispatcher": self.dispatcher,
            "select": self.select,
        }


def listing(found: Sequence[Found], said: set[str], plan: Plan, time_zone: str) -> str:
    """`said` are the terms of the request."""
    best, *others = found
    first = f"{_heading(best, in_full=True)}\n{_arguments(best.tool, said, plan, time_zone)}"
    rest = (
        f"{_heading(each, in_full=False)}\n{_essentials(each.tool, plan, time_zone)}"
        for each in others
    )
    return "\n\n".join((_how_to_run(found), first, *rest))


def details(tool: Tool, others: Sequence[Found], plan: Plan, time_zone: str) -> str:
    """All that is known of one tool, with `options` and nested objects spelt out."""
    for schema in _schemas(tool, plan, time_zone):
        if fits(arguments := signature(schema, schema["properties"]), _DETAILS):
            break
    lines = [
        f"{tool.name}: {one_line(str(tool.description))}",
        f"Run with {Found(tool).dispatcher}. {_NOTATION}",
        arguments or _NONE,
        *(f"Example: {compact(example)}" for example in tool.examples[:1]),
    ]
    if others:
        lines.append(f"Similar: {', '.join(each.tool.name for each in others)}")
    return "\n".join(lines)


def _schemas(tool: Tool, plan: Plan, time_zone: str) -> Iterator[JsonSchema]:
    """Ever shorter: all of it; nested objects cut; options by name alone."""
    yield shown_schema(tool, plan, full=True, time_zone=time_zone)
    brief = shown_schema(tool, plan, time_zone=time_zone)
    folded = (each for each in arguments_of(tool) if each.folded)
    options = {each.name: shown_argument(each, plan, time_zone=time_zone) for each in folded}
    if options:
        yield brief | {"properties": brief["properties"] | {"options": {"properties": options}}}
    yield brief


def _how_to_run(found: Sequence[Found]) -> str:
    dispatchers = {each.dispatcher for each in found}
    both = f"{CALL_READ_TOOL.name}, or {CALL_WRITE_TOOL.name} if marked write"
    controls = {control.place for each in found for control in controls_of(each.tool)}
    sentences = (
        f"Run with {both if len(dispatchers) > 1 else dispatchers.pop()}.",
        _NOTATION,
        *(told for name, told in _CONTROLS.items() if name in controls),
    )
    return " ".join(sentences)


def _heading(found: Found, *, in_full: bool) -> str:
    tool, select = found.tool, found.select
    told = str(tool.description) if in_full else clip(tool.description.purpose, _PURPOSE)
    heading = f"{tool.name}{' (write)' if tool.writes else ''}: {one_line(told)}"
    if not select:
        return heading
    passed = ", ".join(f"{name}={compact(value)}" for name, value in select.items())
    summary = one_line(clip(found.steps[0].summary, _PURPOSE)).rstrip(".")
    return f"{heading}\nPass {passed}{f': {summary}' if summary else ''}."


def _arguments(tool: Tool, said: set[str], plan: Plan, time_zone: str) -> str:
    schema = _own(tool, plan, time_zone)
    asked = [each for each in tool.arguments if each.folded and said >= set(terms(each.name))]
    options = {
        each.place: shown_argument(each, plan, time_zone=time_zone)
        for each in asked[:_MOST_OPTIONS]
    }
    lines = signature(schema, schema["properties"]), signature({"properties": options}, options)
    return "\n".join(filter(None, lines)) or _NONE


def _essentials(tool: Tool, plan: Plan, time_zone: str) -> str:
    """The arguments with no prose, but for money, a required one's format, and either-or rules."""
    schema = _own(tool, plan, time_zone)
    needed = {*schema.get("required", ()), *_either_or(tool), "include"}
    rules = {each.name: each.rule.kind for each in tool.arguments if each.rule}
    properties = {
        name: each if name in needed else _in_a_word(each, rules.get(name))
        for name, each in schema["properties"].items()
    }
    ruled = {name for name, kind in rules.items() if kind != "enum"}
    money = {name for name, kind in rules.items() if kind == "money"}  # its unit is only in prose
    explained = (ruled & needed) | money | _either_or(tool)
    return signature(schema | {"properties": properties}, explained) or _NONE


def _in_a_word(schema: JsonSchema, kind: str | None) -> JsonSchema:
    """An optional argument by its type alone, where all of it would be long."""
    if kind in (*TIMES, *QUANTITIES):
        return {"type": "time" if kind in TIMES else kind}
    value = schema.get("items", schema)
    if "properties" in value or len(compact(value.get("enum", ""))) > _CHOICES:
        return {"type": schema.get("type", "any")}
    return {key: value for key, value in schema.items() if key != "description" or kind == "money"}


def _own(tool: Tool, plan: Plan, time_zone: str) -> JsonSchema:
    """Without the controls, which are told once, or a shortcut to what search finds anyway."""
    schema = shown_schema(replace(tool, shortcut=None), plan, time_zone=time_zone)
    places = {"options" if each.folded else each.name for each in tool.arguments}
    own = {name: each for name, each in schema["properties"].items() if name in places}
    return schema | {"properties": own}


def _either_or(tool: Tool) -> set[str]:
    return {name for rule in (*tool.one_of, *tool.any_of) for way in rule for name in way}
