"""What a model reads of a search: little, yet enough to make the call at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..arguments.controls import arguments_of
from ..arguments.shown import shown_argument, shown_schema
from ..builtins import CALL_READ_TOOL, CALL_WRITE_TOOL
from ..plan import Plan, Step, Tool
from ..record import JsonSchema
from ..shaping.cells import clip, compact, one_line
from ..tokens import fits
from .signatures import signature
from .terms import terms

_FULLY_TOLD = 2  # the first results; the rest lose their prose
_PURPOSE = 160  # characters
_MOST_OPTIONS = 2  # that are spelt out because the request names them
_EACH = 120  # tokens for a result, on average; past that the last ones are cut
_DETAILS = 4000  # tokens
_NOTATION = "* is required; a type not given is string."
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
    blocks = [
        f"{_heading(each, in_full=rank < _FULLY_TOLD)}\n"
        + _arguments(each.tool, said, plan, time_zone, in_full=rank == 0)
        for rank, each in enumerate(found)
    ]
    opening = f"{_how_to_run(found)} {_NOTATION}"
    for rank in range(len(found) - 1, 0, -1):
        if fits("\n".join((opening, *blocks)), _EACH * max(len(found), 5)):
            break
        tool = found[rank].tool
        blocks[rank] = (
            f"{_heading(found[rank], in_full=False)}\n{_essentials(tool, plan, time_zone)}"
        )
    return "\n\n".join((opening, *blocks))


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
    if len(dispatchers) == 1:
        return f"Run with {dispatchers.pop()}."
    return f"Run with {CALL_READ_TOOL.name}, or {CALL_WRITE_TOOL.name} if marked write."


def _heading(found: Found, *, in_full: bool) -> str:
    tool, select = found.tool, found.select
    told = str(tool.description) if in_full else clip(tool.description.purpose, _PURPOSE)
    heading = f"{tool.name}{' (write)' if tool.writes else ''}: {one_line(told)}"
    if not select:
        return heading
    passed = ", ".join(f"{name}={compact(value)}" for name, value in select.items())
    summary = one_line(clip(found.steps[0].summary, _PURPOSE)).rstrip(".")
    return f"{heading}\nPass {passed}{f': {summary}' if summary else ''}."


def _arguments(tool: Tool, said: set[str], plan: Plan, time_zone: str, *, in_full: bool) -> str:
    schema = shown_schema(tool, plan, time_zone=time_zone)
    if not in_full:
        return signature(schema, _unguessable(tool)) or _NONE
    asked = [each for each in tool.arguments if each.folded and said >= set(terms(each.name))]
    options = {
        each.place: shown_argument(each, plan, time_zone=time_zone)
        for each in asked[:_MOST_OPTIONS]
    }
    lines = signature(schema, schema["properties"]), signature({"properties": options}, options)
    return "\n".join(filter(None, lines)) or _NONE


def _essentials(tool: Tool, plan: Plan, time_zone: str) -> str:
    """The required arguments, and the names of the optional ones."""
    schema = shown_schema(tool, plan, time_zone=time_zone)
    kept = {*schema.get("required", ()), *_either_or(tool)}
    properties = {name: each for name, each in schema["properties"].items() if name in kept}
    required = signature(schema | {"properties": properties}, _unguessable(tool))
    others = ", ".join(name for name in schema["properties"] if name not in kept)
    return "; ".join(filter(None, (required, others and f"types not shown: {others}"))) or _NONE


def _unguessable(tool: Tool) -> set[str]:
    """The arguments that have a unit, a time's format or an either-or rule."""
    ruled = {each.name for each in tool.arguments if each.rule and each.rule.kind != "enum"}
    return ruled | _either_or(tool)


def _either_or(tool: Tool) -> set[str]:
    return {name for rule in (*tool.one_of, *tool.any_of) for way in rule for name in way}
