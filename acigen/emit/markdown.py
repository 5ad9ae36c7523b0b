"""Markdown in which text from a spec is only text: no HTML, image, link or mention."""

import re
from collections.abc import Iterable, Sequence

from .text import one_line

_BREAK = "&#8203;"  # GitHub finds mentions after it has read escapes, so only a gap stops them
_REPLACED = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "|": "&#124;", "@": "@" + _BREAK}
_ACTIVE = re.compile(
    r"""
      [<>&|@\\`*~\[\]$]
    | _(?![^\W_]) | (?<![^\W_])_      # an underscore inside a word is plain
    | :(?=//|[\w+-]+:) | (?<=www)\.   # links and emoji
    | \#(?=\d) | (?<=GH)-(?=\d)       # references to issues
    | ^[-+=\#]                        # lists and headings
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)(?=[.)] )")


def inert(text: str) -> str:
    text = _ACTIVE.sub(_escape, one_line(text))
    return _NUMBERED.sub(r"\1\\", text) if text[:1].isdigit() else text


def _escape(found: re.Match[str]) -> str:
    mark = found[0]
    if mark in "#-" and found.string[found.end() : found.end() + 1].isdigit():
        return ("\\" if found.start() == 0 else "") + mark + _BREAK
    return _REPLACED.get(mark, "\\" + mark)


def code(text: str) -> str:
    """A name or a path as code, unless it has a character that could end a span or a cell."""
    text = one_line(text)
    return f"`{text}`" if text and not re.search(r"[`|<@\\]", text) else inert(text)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(row) for row in (head, ["---"] * len(head), *rows)]
    return "\n".join(f"| {line} |" for line in lines)
