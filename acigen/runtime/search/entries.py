"""What is indexed: one entry for each operation of a tool, so that a facet is found by itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..plan import SHAPES, Argument, Plan, Step, Tool
from ..record import JsonSchema
from .actions import PLAIN_VERBS, Action, action_of
from .centrality import KEY, Centrality, address_of
from .terms import Terms, content, stem

# What a term counts for, by where it is found.
NAME = 1.0
SUMMARY = 0.9
PATH = 0.8
PURPOSE = 0.5
INPUT = 0.45
PROSE = 0.3
REPLY = 0.25

_MOST_VALUES = 30  # a longer enum lists currencies, events or the like, which match anything
_PLAIN = frozenset(map(stem, PLAIN_VERBS))
_VERSION = re.compile(r"v\d.*|api", re.I)


@dataclass(frozen=True, slots=True)
class Entry:
    tool: Tool
    step: Step
    is_facet: bool
    action: Action
    titles: tuple[Terms, ...]  # each says by itself what the operation is about
    choice: Terms  # its facet or view
    size: int  # of its resource, in operations
    calls: int


def entries_of(tools: Sequence[Tool], plan: Plan) -> Iterator[tuple[Entry, dict[str, float]]]:
    """Each entry, with what each of its terms counts for."""
    centrality = Centrality(tools)
    outlines = _Outlines(plan)
    for tool in tools:
        inputs = {each.name: _input_terms(each, outlines) for each in tool.arguments}
        for step in tool.steps:
            is_facet = bool(step.part) and not tool.workflow
            name = _title(tool.name) + _choice_terms(step)
            requests = () if is_facet else tuple(map(_title, tool.requests))
            summary = _title(step.summary)
            literals = _literals(step.path)
            titles = tuple(filter(None, (name, summary, *requests)))
            service = step.service if len(plan.services) > 1 else ""
            given = [inputs[each.argument] for each in step.bindings if each.argument in inputs]
            fields = (
                (REPLY, [] if tool.writes else [outlines.of(step.returns or {})]),
                (PROSE, [prose for _, prose in given]),
                (PROSE, [] if is_facet else [content(f"{tool.description} {tool.keywords}")]),
                (INPUT, [names for names, _ in given] + [content(f"{tool.domain} {service}")]),
                (PURPOSE, [] if is_facet else [_title(tool.description.purpose)]),
                (PATH, literals),
                (SUMMARY, [summary, *requests, *map(pairs, titles)]),
                (NAME, [name]),
            )
            weights = {term: weight for weight, texts in fields for each in texts for term in each}
            entry = Entry(
                tool,
                step,
                is_facet,
                action_of(tool, step),
                titles,
                choice=_choice_terms(step),
                size=centrality.of(step),
                calls=plan.traces.calls.get(step.id, 0),
            )
            yield entry, weights


def pairs(terms: Terms) -> Terms:
    """Neighbours as terms of their own, so that a phrase counts for more than its words."""
    return tuple(map(" ".join, pairwise(terms)))


def _title(text: str) -> Terms:
    """Without an opening verb that only names the action."""
    terms = content(text)
    return terms[1:] if len(terms) > 1 and terms[0] in _PLAIN else terms


def _choice_terms(step: Step) -> Terms:
    chosen = " ".join(map(str, (step.part, *step.select.values())))
    return content(chosen)


def _literals(path: str) -> list[Terms]:
    segments = (each for each in address_of(path) if each != KEY and not _VERSION.fullmatch(each))
    return list(filter(None, map(content, segments)))


def _input_terms(argument: Argument, outlines: _Outlines) -> tuple[Terms, Terms]:
    """Its name and values, and then what else is said of it."""
    rule = argument.rule
    values = _few((*rule.values, *rule.labels, *rule.aliases)) if rule else []
    inner = outlines.of(argument.schema)
    return content(" ".join((argument.name, *values))), content(argument.description) + inner


def _few(values: Sequence[object]) -> list[str]:
    return [each for each in values if isinstance(each, str)] if len(values) <= _MOST_VALUES else []


class _Outlines:
    """The names of an object's own fields, and their values."""

    def __init__(self, plan: Plan) -> None:
        self._shapes = plan.shapes
        self._known: dict[str, Terms] = {}

    def of(self, schema: JsonSchema) -> Terms:
        if reference := schema.get("$ref"):
            if reference not in self._known:
                self._known[reference] = ()  # it may hold itself
                shape = self._shapes.get(reference.removeprefix(SHAPES), {})
                self._known[reference] = self.of(shape)
            return self._known[reference]
        if inner := [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]:
            return tuple(dict.fromkeys(term for each in inner for term in self.of(each)))
        fields = schema.get("properties", {})
        values = (value for each in fields.values() for value in _few(each.get("enum", ())))
        return tuple(term for word in (*fields, *values) for term in content(word))
