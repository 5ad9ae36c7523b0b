"""Keeps the values in a path from turning it into the path of another operation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from ..plan import Plan, Step, Tool
from .addresses import PLACEHOLDER


def path_of(template: str) -> str:
    return template.partition("#")[0].partition("?")[0]


@dataclass(frozen=True, slots=True)
class Route:
    path: str
    tool: str = ""  # "" for an operation that was skipped
    open_ended: bool = False  # it ends in a file path, which takes any number of segments


@dataclass(slots=True)
class _Node:
    literal: dict[str, _Node] = field(default_factory=dict)
    templated: dict[tuple[str, ...], _Node] = field(default_factory=dict)  # by its literal pieces
    end: Route | None = None


class Routes:
    """The paths of each service, skipped operations' too, as trees of segments."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._trees: dict[tuple[str, str], _Node] = {}

    def rival(self, step: Step, path: str, tool: Tool) -> Route | None:
        """Another operation that a server could route `path` to.

        Many servers decode %2F before they route, and all prefer a literal to a placeholder.
        """
        own, segments = path_of(step.path), _segments(unquote(path))
        stretched = len(segments) > len(_segments(path))
        for other in _matches(self._tree(step.service, step.method), segments):
            if other.path == own or _is_same_read(other, step, tool):
                continue
            theirs, ours = _segments(other.path), _segments(own)
            if (stretched and len(theirs) >= len(ours)) or _wins(theirs, ours):
                return other
        return None

    def is_taken(self, step: Step, path: str) -> bool:
        """Whether `path` belongs to another operation than the step's."""
        routes = _matches(self._tree(step.service, step.method), _segments(unquote(path)))
        return any(route.path != path_of(step.path) for route in routes)

    def _tree(self, service: str, method: str) -> _Node:
        if (service, method) not in self._trees:
            root = _Node()
            for route in self._routes(service, method):
                node = root
                for segment in _segments(route.path):
                    if "{" in segment:
                        key = tuple(PLACEHOLDER.split(segment)[::2])
                        node = node.templated.get(key) or node.templated.setdefault(key, _Node())
                    else:
                        node = node.literal.get(segment) or node.literal.setdefault(
                            segment, _Node()
                        )
                node.end = node.end or route
            self._trees[service, method] = root
        return self._trees[service, method]

    def _routes(self, service: str, method: str) -> Iterator[Route]:
        for tool in self._plan.tools:
            for step in tool.steps:
                if step.method == method and step.service == service:
                    yield Route(path_of(step.path), tool.name, _ends_in_file(tool, step))
        for skipped in self._plan.skipped:
            if skipped.service == service and skipped.operation.startswith(method + " "):
                yield Route(path_of(skipped.operation.partition(" ")[2]))


def file_paths(tool: Tool) -> list[str]:
    """The arguments whose slashes stay slashes."""
    return [each.name for each in tool.arguments if each.rule and each.rule.kind == "path"]


def _ends_in_file(tool: Tool, step: Step) -> bool:
    last = step.path.rpartition("/{")[2].removesuffix("}")
    return any(each.wire == last and each.argument in file_paths(tool) for each in step.bindings)


def _segments(path: str) -> list[str]:
    return [segment for segment in path.split("/") if segment]


def _matches(node: _Node, segments: list[str]) -> Iterator[Route]:
    if not segments:
        if node.end:
            yield node.end
        return
    first, rest = segments[0], segments[1:]
    if first in node.literal:
        yield from _matches(node.literal[first], rest)
    for pieces, child in node.templated.items():
        if _fits(first, pieces):
            yield from _matches(child, rest)
            if rest and child.end and child.end.open_ended:
                yield child.end


def _fits(segment: str, pieces: tuple[str, ...]) -> bool:
    """Whether it is these literal pieces in order, with something between each and the next."""
    if not (segment.startswith(pieces[0]) and segment.endswith(pieces[-1])):
        return False
    end = len(pieces[0])
    for piece in pieces[1:-1]:
        start = segment.find(piece, end + 1)
        if start < 0:
            return False
        end = start + len(piece)
    return end < len(segment) - len(pieces[-1])


def _wins(other: list[str], own: list[str]) -> bool:
    if len(other) != len(own):
        return len(other) > len(own)
    # Only if a value spells what is literal in the other, and nothing of ours is more literal.
    ours, theirs = ([len(_literal(segment)) for segment in path] for path in (own, other))
    return ours != theirs and all(mine <= its for mine, its in zip(ours, theirs, strict=True))


def _is_same_read(other: Route, step: Step, tool: Tool) -> bool:
    """Such as /users/me, where it is another way for this tool to get a user."""
    alternatives = (each for each in tool.steps if each.part == step.part)
    return not tool.writes and any(path_of(each.path) == other.path for each in alternatives)


def _literal(segment: str) -> str:
    return PLACEHOLDER.sub("", segment)
