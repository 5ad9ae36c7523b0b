"""Puts lessons into the text of an acigen.yaml, and keeps its comments and layout."""

import io
from collections.abc import Iterable
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.util import load_yaml_guess_indent

from acigen.design.override_arguments import find_argument
from acigen.runtime.plan import Plan, Tool

from .lessons import Lesson


def with_lessons(text: str, lessons: Iterable[Lesson], plan: Plan) -> str:
    """`text` must be valid YAML. A lesson that it already holds changes nothing."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 10_000
    document = yaml.load(text)
    # A file of nothing but comments has no node to hang them on.
    head = "" if document is not None else text.rstrip() + "\n" * bool(text.strip())
    document = CommentedMap() if document is None else document
    _, indent, offset = load_yaml_guess_indent(text)
    nested = (len(line) - len(line.lstrip(" ")) for line in text.splitlines() if _is_key(line))
    step = next(filter(None, nested), 2)
    yaml.indent(
        mapping=step,
        sequence=indent if offset is not None else step + 2,
        offset=step if offset is None else offset,
    )
    yaml.explicit_start = not head and text.startswith("---")
    tools = {tool.name: tool for tool in plan.tools}
    for lesson in lessons:
        tool = tools[lesson.tool]
        _apply(lesson, tool, _tool_entry(_mapping(document, "tools"), tool))
    stream = io.StringIO()
    yaml.dump(document, stream)
    return head + stream.getvalue()


def _is_key(line: str) -> bool:
    return ":" in line and not line.lstrip().startswith(("#", "-"))


def _apply(lesson: Lesson, tool: Tool, entry: CommentedMap) -> None:
    match lesson.kind:
        case "errors" | "when_not":
            if isinstance(entry.get("description"), str):
                entry["description"] = CommentedMap(purpose=entry["description"])
            description = _mapping(entry, "description")
            # The setting replaces what was designed, so it must repeat it.
            before = description.get(lesson.kind) or getattr(tool.description, lesson.kind)
            if lesson.value not in before:
                description[lesson.kind] = f"{before.strip()} {lesson.value}".lstrip()
        case "alias":
            arguments = _mapping(entry, "arguments")
            meant = find_argument(lesson.argument, tool)
            key = next((key for key in arguments if find_argument(key, tool) is meant), None)
            aliases = _mapping(_mapping(arguments, key or lesson.argument), "aliases")
            aliases.setdefault(*lesson.value)
        case "example":
            if not entry.get("examples"):
                entry["examples"] = CommentedSeq(map(_on_one_line, tool.examples))
            if lesson.value not in entry["examples"]:
                entry["examples"].append(_on_one_line(lesson.value))
        case "merge":
            entry["operations"] = lesson.value
        case "core":
            entry["tier"] = lesson.value


def _tool_entry(tools: CommentedMap, tool: Tool) -> CommentedMap:
    renamed = tool.name not in tools and tool.designed_as in tools
    return _mapping(tools, tool.designed_as if renamed else tool.name)


def _mapping(parent: CommentedMap, key: str) -> CommentedMap:
    child = parent.get(key)
    if not child:
        child = parent[key] = CommentedMap()
    elif child.anchor.value:  # other places refer to it, and must not change with it
        child = parent[key] = CommentedMap(child)
    assert isinstance(child, CommentedMap)
    return child


def _on_one_line(call: dict[str, Any]) -> CommentedMap:
    mapping = CommentedMap(call)
    mapping.fa.set_flow_style()
    return mapping
