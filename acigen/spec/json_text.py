"""JSON text to sorted values."""

import gc
import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

from acigen.spec.ir import Diagnostic, Source
from acigen.spec.limits import MAX_DEPTH, too_deep
from acigen.spec.raw import Node, Raw, unusable

_KEY = itemgetter(0)
_NOT_BLANK = re.compile(r"[^\s\ufeff]")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def parse_json(text: str, file: str) -> tuple[Any, list[Diagnostic]]:
    """The value, and a warning for each key that has two different values."""
    repeated: dict[int, tuple[Raw, list[str]]] = {}

    def mapping(pairs: list[tuple[str, Any]]) -> Raw:
        pairs.sort(key=_KEY)
        made = dict(pairs)
        if len(made) < len(pairs):
            repeated[id(made)] = made, [key for key, value in pairs if value != made[key]]
        return made

    with _explained(file):
        value = json.loads(
            text, object_pairs_hook=mapping, parse_float=number, parse_constant=str, strict=False
        )
    check_depth(value, file)
    duplicates = [
        duplicate_key(source.child(key), key)
        for raw, source in (mappings_in(value, Source(file)) if repeated else ())
        if id(raw) in repeated
        for key in repeated[id(raw)][1]
    ]
    if _SURROGATE.search(text):
        value = json.loads(whole_characters(json.dumps(value, ensure_ascii=False)))
    return value, duplicates


def json_values(text: str, file: str) -> Iterator[tuple[Any, int]]:
    """Each of several values in a row, as in JSON Lines, with the line that it starts on."""
    decoder = json.JSONDecoder(parse_float=number, parse_constant=str, strict=False)
    start, end, line = 0, 0, 1
    while found := _NOT_BLANK.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        with _explained(file):
            value, end = decoder.raw_decode(text, start)
        yield value, line


@contextmanager
def _explained(file: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        message = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        hint = "JSON has no comments, trailing commas or single quotes, and closes every bracket"
        if error.doc.startswith("```", error.pos):
            hint = "remove the ``` lines of the Markdown code block"
        raise unusable("syntax", Source(file), message, hint, error.lineno) from None
    except ValueError:
        raise unusable("syntax", Source(file), "a number has too many digits") from None
    except RecursionError:
        raise too_deep(file) from None


def number(text: str) -> int | float | str:
    """1.0 is 1, as it is to JSON Schema. What no float can hold stays text."""
    value = float(text)
    if not math.isfinite(value):
        return text
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def whole_characters(text: str) -> str:
    """Joins surrogate pairs and replaces lone halves, which could not be written to a file."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def check_depth(value: Any, file: str) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        level = gc.get_referents(*level)  # the members of every list and mapping, at C speed
    if level:
        raise too_deep(file)


def duplicate_key(source: Source, key: str, line: int | None = None) -> Diagnostic:
    message = f"the key {key!r} is written twice with different values"
    return Diagnostic("duplicate-key", "warning", source, message, "merge the two", line)


def mappings_in(value: Any, source: Source) -> Iterator[Node]:
    """Every mapping of a document, with its place."""
    pending = [(value, source)]
    while pending:
        value, source = pending.pop()
        if isinstance(value, dict):
            yield value, source
        if isinstance(value, dict | list):
            members = value.items() if isinstance(value, dict) else enumerate(value)
            pending += [
                (each, source.child(key)) for key, each in members if isinstance(each, dict | list)
            ]
