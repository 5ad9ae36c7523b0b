"""Keeps the values in a path from turning it into the path of another operation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from ..plan import Plan, Step
from .addresses import PLACEHOLDER

_DOT_SEGMENT = re.compile(r"(?:^|[/\\])\.\.?(?:[/\\;]|$)")


def has_dot_segment(value: str) -> bool:
    """Also once decoded, as often as a chain of proxies might."""
    for _ in range(4):
        if _DOT_SEGMENT.search(value):
            return True
        if "%" not in value:
            break
        value = unquote(value)
    return False


def path_of(template: str) -> str:
    return template.partition("#")[0].partition("?")[0]


@dataclass(slots=True)
class _Node:
    literal: dict[str, "_Node"] = field(default_factory=dict)
    templated: dict[tuple[str, str], "_Node"] = field(default_factory=dict)  # by prefix and suffix
    path: str = ""


class Routes:
    """The paths of each service, skipped operations' too, as trees of segments."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._trees: dict[tuple[str, str], _Node] = {}

    def rival(self, step: Step, path: str) -> str:
        """Another operation's path that a server could route `path` to, or "".

        Many servers decode %2F before they route, and all prefer a literal to a placeholder.
        """
        own = _segments(path_of(step.path))
        segments = _segments(unquote(path))
        for other in _matches(self._tree(step.service, step.method), segments):
            if other != path_of(step.path) and _wins(_segments(other), own):
                return other
        return ""

    def _tree(self, service: str, method: str) -> _Node:
        if (service, method) not in self._trees:
            root = _Node()
            for path in self._paths(service, method):
                node = root
                for segment in _segments(path):
                    if "{" in segment:
                        ends = segment.partition("{")[0], segment.rpartition("}")[2]
                        node = node.templated.get(ends) or node.templated.setdefault(ends, _Node())
                    else:
                        node = node.literal.get(segment) or node.literal.setdefault(
                            segment, _Node()
                        )
                node.path = path
            self._trees[service, method] = root
        return self._trees[service, method]

    def _paths(self, service: str, method: str) -> Iterator[str]:
        for tool in self._plan.tools:
            for step in tool.steps:
                if step.method == method and step.service == service:
                    yield path_of(step.path)
        for skipped in self._plan.skipped:
            if skipped.service == service and skipped.operation.startswith(method + " "):
                yield path_of(skipped.operation.partition(" ")[2])


def _segments(path: str) -> list[str]:
    return [segment for segment in path.split("/") if segment]


def _matches(node: _Node, segments: list[str]) -> Iterator[str]:
    if not segments:
        if node.path:
            yield node.path
        return
    first, rest = segments[0], segments[1:]
    if first in node.literal:
        yield from _matches(node.literal[first], rest)
    for (prefix, suffix), child in node.templated.items():
        if (
            len(first) > len(prefix + suffix)
            and first.startswith(prefix)
            and first.endswith(suffix)
        ):
            yield from _matches(child, rest)


def _wins(other: list[str], own: list[str]) -> bool:
    if len(other) != len(own):
        return len(other) > len(own)
    # Only if a value spells what is literal in the other, and nothing of ours is more literal.
    ours, theirs = ([len(_literal(segment)) for segment in path] for path in (own, other))
    return ours != theirs and all(mine <= its for mine, its in zip(ours, theirs, strict=True))


def _literal(segment: str) -> str:
    return PLACEHOLDER.sub("", segment)
