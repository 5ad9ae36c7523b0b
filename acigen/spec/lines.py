"""Finds the line of a JSON Pointer. The file is read again, so specs without faults pay nothing."""

import json
import os
import re
from functools import lru_cache
from typing import Any

from acigen.spec.documents import looks_like_json, read_text
from acigen.spec.ir import InputError, Source
from acigen.spec.refs import pointer_keys

_BETWEEN = re.compile(r"[\s,:]*")

# By key or index: the line that a member starts on, and what stands for its value.
_Members = dict[str, tuple[int, Any]]


def line_of(source: Source) -> int | None:
    """The line of a place, or of the nearest one around it. None for a URL or a whole file."""
    if not source.pointer or not os.path.isfile(source.file):
        return None
    status = os.stat(source.file)
    index: Any = _index(os.path.abspath(source.file), status.st_mtime_ns, status.st_size)
    if index is None:
        return None
    line, value = None, index.root
    for key in pointer_keys(source.pointer):
        members = index.members(value)
        if key not in members:
            break
        line, value = members[key]
    return line


@lru_cache(maxsize=16)
def _index(file: str, *version: int) -> _JsonIndex | _YamlIndex | None:
    try:
        text = read_text(file)
    except InputError:
        return None
    if looks_like_json(text) and not file.lower().endswith((".yaml", ".yml")):
        return _JsonIndex(text)
    return _YamlIndex(text)


class _JsonIndex:
    """A value is known by its offset and line."""

    def __init__(self, text: str) -> None:
        self.text = text
        start = self._next(0)
        self.root: Any = start, text.count("\n", 0, start) + 1
        self.known: dict[int, _Members] = {}

    def members(self, value: tuple[int, int]) -> _Members:
        start, line = value
        if start not in self.known:
            self.known[start] = self._scan(start, line) if self.text[start] in "{[" else {}
        return self.known[start]

    def _scan(self, start: int, line: int) -> _Members:
        text, decode = self.text, json.JSONDecoder(strict=False).raw_decode
        members: _Members = {}
        counted, at = start, self._next(start + 1)
        while text[at] not in "}]":
            line += text.count("\n", counted, at)
            counted, key = at, str(len(members))
            if text[start] == "{":
                key, end = decode(text, at)
                at = self._next(end)
            members[key] = line, (at, line + text.count("\n", counted, at))
            at = self._next(decode(text, at)[1])
        return members

    def _next(self, at: int) -> int:
        match = _BETWEEN.match(self.text, at)
        return match.end() if match else at


class _YamlIndex:
    """A value is known by its node."""

    def __init__(self, text: str) -> None:
        import yaml

        self.known: dict[int, _Members] = {}
        try:
            self.root = next(yaml.compose_all(text, yaml.CBaseLoader), None)
        except yaml.YAMLError:
            self.root = None

    def members(self, node: Any) -> _Members:
        if id(node) not in self.known:
            self.known[id(node)] = self._scan(node) if node else {}
        return self.known[id(node)]

    def _scan(self, node: Any) -> _Members:
        if node.id == "mapping":
            return {key.value: (key.start_mark.line + 1, value) for key, value in node.value}
        items = node.value if node.id == "sequence" else ()
        return {str(i): (item.start_mark.line + 1, item) for i, item in enumerate(items)}
