"""YAML text to sorted values, by the rules of YAML 1.2: `on`, `no` and dates are strings.

libyaml parses. Values are built here from its events, so that the limits hold before any memory is
spent, and keys stay as they are written.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import yaml

from acigen.spec.ir import Diagnostic, InputError, Source
from acigen.spec.json_text import check_depth, duplicate_key, number, whole_characters
from acigen.spec.limits import MAX_ALIASED_CHARACTERS, MAX_ALIASED_VALUES, MAX_DEPTH, too_deep
from acigen.spec.raw import as_list, unusable

_CONSTANTS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]{1,4000})|(?P<based>0x[0-9a-fA-F]{1,3000}|0o[0-7]{1,3000})"
    r"|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
)
_WIDE_SPACE = re.compile("[\u00a0\u3000]")
_SPACE_HINT = "replace each no-break or full-width space (U+00A0, U+3000) with a plain one"
_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
# Valid YAML that libyaml refuses and PyYAML's own slow parser reads: a text block that starts with
# a tab, and an emoji escaped as a surrogate pair.
_LIBYAML_GAPS = ("where an indentation space is expected", "invalid Unicode character escape")


def parse_yaml(text: str, file: str) -> tuple[Any, list[Diagnostic]]:
    """The value, and a warning for each key that has two different values."""
    try:
        try:
            return _Builder(file).build(iter(yaml.CBaseLoader(text).get_event, None))
        except yaml.MarkedYAMLError as error:
            if not any(gap in str(error.problem) for gap in _LIBYAML_GAPS):
                raise
            return _Builder(file).build(map(_joined, yaml.parse(text, yaml.BaseLoader)))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        message = f"YAML does not allow the control character U+{error.character:04X}"
        raise unusable("syntax", Source(file), message, "remove it", line) from None


def _joined(event: yaml.Event) -> yaml.Event:
    if isinstance(event, yaml.ScalarEvent):
        event.value = whole_characters(event.value)
    return event


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    line = error.problem_mark.line if error.problem_mark else 0
    if "nesting depth" in str(error.problem):  # libyaml's own limit, met as it looks ahead
        return too_deep(file, line + 1)
    message = f"not valid YAML: {error.problem}"
    if error.context_mark and error.context_mark.line != line:
        message += f", {error.context} that starts on line {error.context_mark.line + 1}"
    lines = text.split("\n", line + 1)
    written = "".join(lines[line : line + 1])
    if re.match(r" *\t", written):
        hint = "indent with spaces, not tabs"
    elif _WIDE_SPACE.search("".join(lines[max(0, line - 1) : line + 1])):
        hint = _SPACE_HINT
    elif written.startswith("```"):
        hint = "remove the ``` lines of the Markdown code block"
    elif written.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        hint = "resolve the merge conflict"
    else:
        hint = "check the indentation, and put quotes around text that holds ': ' or starts with a symbol"
    return unusable("syntax", Source(file), message, hint, line + 1)


def _scalar(text: str) -> Any:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    match = _NUMBER.fullmatch(text)
    if match is None:
        return text
    if match["decimal"]:
        return int(text)
    return int(text, 0) if match["based"] else number(text)


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not come yet."""

    members: Any
    anchor: str | None = None
    counts: tuple[int, int] = (0, 0)  # of values and characters before it
    key: str | None = None  # whose value comes next
    key_line: int = 0
    written: dict[str | int, Any] = field(default_factory=dict)  # the text of numbers and booleans

    @property
    def slot(self) -> str | int:
        return len(self.members) if self.key is None else self.key


class _Builder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.stack = [_Open([])]
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # with their values and characters
        self.values = self.characters = self.aliased_values = self.aliased_characters = 0
        self.duplicates: list[Diagnostic] = []

    def build(self, events: Iterable[Any]) -> tuple[Any, list[Diagnostic]]:
        for event in events:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                self._scalar(event)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                self._open({} if kind is yaml.MappingStartEvent else [], event)
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._close(event)
            elif kind is yaml.AliasEvent:
                self._alias(event)
        documents = [each for each in self.stack[0].members if each is not None]
        if len(documents) > 1:
            message = f"the file holds {len(documents)} YAML documents, separated by '---'"
            raise unusable("syntax", Source(self.file), message, "put each in its own file")
        value = documents[0] if documents else None
        if self.aliased_values:
            check_depth(value, self.file)
        return value, self.duplicates

    def _scalar(self, event: Any) -> None:
        top, value = self.stack[-1], event.value
        self.values += 1
        self.characters += len(value)
        is_key = top.key is None and type(top.members) is dict
        if is_key and not event.style and _WIDE_SPACE.match(value):
            # Pasted from a web page. It would parse, as a key at the wrong level.
            raise self._error("the line is not indented with plain spaces", _SPACE_HINT, event)
        if not is_key and (event.tag in _TYPED_TAGS if event.tag else not event.style):
            value = _scalar(value)
            if type(value) is not str and event.value not in ("", "~", "null"):
                top.written[top.slot] = event.value
        if event.anchor:
            self.anchors[event.anchor] = value, 1, len(event.value)
        self._add(value, event)

    def _open(self, members: Any, event: Any) -> None:
        if len(self.stack) > MAX_DEPTH:
            raise too_deep(self.file, event.start_mark.line + 1)
        self.stack.append(_Open(members, event.anchor, (self.values, self.characters)))
        self.values += 1

    def _close(self, event: Any) -> None:
        closed = self.stack.pop()
        value, parent = closed.members, self.stack[-1]
        if isinstance(value, dict):
            value = self._merged(value, event)
            if closed.written and "string" in as_list(value.get("type")):
                # In a string's schema, `enum: [1.10, 007]` means that very text.
                keys = closed.written.keys() & {"enum", "const", "default", "example"}
                value.update({str(key): closed.written[key] for key in keys})
        elif closed.written and parent.key == "enum":
            parent.written["enum"] = [closed.written.get(i, each) for i, each in enumerate(value)]
        if closed.anchor:
            values, characters = closed.counts
            self.anchors[closed.anchor] = value, self.values - values, self.characters - characters
        self._add(value, event)

    def _merged(self, mapping: dict[str, Any], event: Any) -> dict[str, Any]:
        for base in as_list(mapping.pop("<<", None)):
            if not isinstance(base, dict):
                raise self._error("'<<' merges only mappings", "give it an alias of one", event)
            mapping = base | mapping
        return {key: mapping[key] for key in sorted(mapping)}

    def _alias(self, event: Any) -> None:
        if event.anchor not in self.anchors:
            message = f"the alias *{event.anchor} has no anchor that ends before it"
            raise self._error(message, "use $ref for a cycle; quote text that starts with *", event)
        value, values, characters = self.anchors[event.anchor]
        self.values += values
        self.characters += characters
        self.aliased_values += values
        self.aliased_characters += characters
        if (
            self.aliased_values > MAX_ALIASED_VALUES
            or self.aliased_characters > MAX_ALIASED_CHARACTERS
        ):
            limits = f"{MAX_ALIASED_VALUES:,} values or {MAX_ALIASED_CHARACTERS:,} characters"
            message = f"YAML aliases expand past the limit of {limits}"
            raise self._error(message, "use $ref instead", event, code="too-many-aliases")
        self._add(value, event)

    def _add(self, value: Any, event: Any) -> None:
        top = self.stack[-1]
        key, members = top.key, top.members
        if type(members) is list:
            members.append(value)
        elif key is None:
            if isinstance(value, dict | list):
                hint = "put quotes around text that starts with { or ["
                raise self._error("a key is a list or mapping, not text", hint, event)
            top.key, top.key_line = str(value), event.start_mark.line + 1
        else:
            if key == "<<":
                value = as_list(members.get(key)) + as_list(value)
            elif key in members and members[key] != value:
                source = Source(self.file).child(*(each.slot for each in self.stack[1:]))
                self.duplicates.append(duplicate_key(source, key, top.key_line))
            members[key] = value
            top.key = None

    def _error(self, message: str, hint: str, event: Any, code: str = "syntax") -> InputError:
        return unusable(code, Source(self.file), message, hint, event.start_mark.line + 1)
