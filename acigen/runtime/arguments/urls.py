"""Keeps the value of a path parameter from taking a request to another endpoint."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ..plan import Argument, Binding, Plan, Step, Tool
from ..values.paths import check_segment
from ..values.refusal import Refused, quoted
from .reading import Reader, Reading

_PLACEHOLDER = re.compile(r"\{[^}]*\}")


def guard_url(
    reader: Reader, argument: Argument, uses: Sequence[tuple[Step, Binding]], tool: Tool, plan: Plan
) -> Reader:
    is_file = argument.rule is not None and argument.rule.kind == "path"
    rivals = [
        rival for step, binding in uses for rival in _rivals(step, binding, tool, plan, is_file)
    ]

    def read(value: Any, place: str, reading: Reading) -> Any:
        wire = reader(value, place, reading)
        if isinstance(wire, str):
            # "/" names the root folder, which may be read but not changed.
            if wire or not is_file or tool.writes:
                check_segment(wire)
            for pattern, hint in rivals:
                if pattern.fullmatch(wire):
                    raise Refused(f"cannot be {quoted(value)}: that is another endpoint.", hint)
        elif isinstance(wire, list | dict):
            for each in [*wire, *(wire.values() if isinstance(wire, dict) else ())] or [""]:
                check_segment(str(each))
        return wire

    return read


def _rivals(
    step: Step, binding: Binding, tool: Tool, plan: Plan, is_file: bool
) -> Iterator[tuple[re.Pattern[str], str]]:
    """The values that would spell another operation's URL, as "all" does in /keys/{id}."""
    before, _, after = _route(step.path).partition(f"{{{binding.wire}}}")
    fixed = before.partition("{")[0].rstrip("/")
    before, after = _blank(before), _blank(after)
    for path, hint in _other_paths(step, tool, plan):
        if not path.startswith(fixed):
            continue
        other = _blank(_route(path))
        if is_file and not after and other.rstrip("/") == before.rstrip("/"):
            yield re.compile(""), hint
        elif other.startswith(before) and other.endswith(after):
            middle = other[len(before) : len(other) - len(after)]
            if middle.replace("{}", "").strip("/") and (is_file or not set(middle) & set("/{")):
                pattern = re.escape(middle).replace(r"\{\}", ".+", 1 if middle[0] == "{" else 0)
                yield re.compile(pattern.replace(r"\{\}", "[^/]+") + "/?"), hint


def _other_paths(step: Step, tool: Tool, plan: Plan) -> Iterator[tuple[str, str]]:
    """The paths with this step's method, outside this tool, and what to do to reach each."""
    for other in plan.tools:
        for each in other.steps:
            same = each.method == step.method and each.service == step.service
            if same and (other.name != tool.name or tool.writes) and each.path != step.path:
                yield each.path, f"For that one, use {other.name}."
    for skipped in plan.skipped:
        method, _, path = skipped.operation.partition(" ")
        if method == step.method and skipped.service == step.service:
            yield path, ""


def _route(path: str) -> str:
    return path.partition("#")[0].partition("?")[0]


def _blank(path: str) -> str:
    return _PLACEHOLDER.sub("{}", path)
