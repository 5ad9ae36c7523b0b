"""Python source, laid out as black would leave it.

black needs many seconds for a large API. So the few forms that wrappers use are written here
directly, and black formats only a statement that fits none of them.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from textwrap import indent

from .text import one_line, visible

WIDTH = 88
INDENT = "    "
STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")

_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def literal(value: object) -> str:
    """A string, integer or boolean as source."""
    return _quoted(value) if isinstance(value, str) else repr(value)


@lru_cache(maxsize=4096)
def _quoted(text: str) -> str:
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + visible(text.translate(_ESCAPES)).replace(quote, "\\" + quote) + quote


def width(text: str) -> int:
    """At least as many columns as black counts, and the same for ASCII."""
    return len(text.encode())


def docstring(
    paragraphs: Sequence[str], depth: int, sections: Mapping[str, Sequence[str]] | None = None
) -> str:
    """A docstring of the paragraphs, then of each section that has any rows."""
    margin = INDENT * depth
    texts = [text for text in map(_escaped, paragraphs) if text]
    if texts:
        texts[0] = '"""' + texts[0]
    blocks = [_wrap(text, margin, margin) for text in texts]
    for title, rows in (sections or {}).items():
        lines = [_wrap(_escaped(row), margin + INDENT, margin + INDENT * 2) for row in rows]
        blocks += ["\n".join([f"{margin}{title}:", *lines])] if lines else []
    text = "\n\n".join(blocks)
    if "\n" not in text:
        return text and text + (' """' if text.endswith('"') else '"""')
    opening = "" if texts else f'{margin}"""\n'
    return f'{opening}{text}\n{margin}"""'


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    text = one_line(text.replace("\\", "\\\\"))
    return re.sub(r'^"|"(?="")', r'\\"', text) if '"' in text else text


def _wrap(text: str, first: str, rest: str) -> str:
    if len(first) + len(text) <= WIDTH:
        return first + text
    return first + f"\n{rest}".join(_lines(WIDTH - len(rest)).findall(text))


@cache
def _lines(columns: int) -> re.Pattern[str]:
    # Many times quicker than textwrap. A longer word gets a line of its own.
    return re.compile(rf"\S.{{0,{columns - 1}}}(?= |$)|\S+")


def bracketed(opening: str, items: Sequence[str], closing: str, depth: int) -> str:
    """The items on one line if they fit, or else each on its own."""
    margin = INDENT * depth
    line = f"{margin}{opening}{', '.join(items)}{closing}"
    if width(line) <= WIDTH:
        return line
    rows = [f"{margin}{opening}", *(f"{margin}{INDENT}{item}," for item in items), margin + closing]
    text = "\n".join(rows)  # an item is one name or value, which black cannot split either
    return text if width(rows[0]) <= WIDTH else _by_black(text, depth)


def assignment(name: str, members: Sequence[str]) -> str:
    """A type alias of the union of the members."""
    opening, union = f"type {name} = ", " | ".join(members)
    if width(opening + union) <= WIDTH:
        return opening + union
    if len(members) == 1 and union.startswith("Literal["):
        values = re.findall(rf"{STRING.pattern}|-?\d+", union)
        if len(values) > 1:
            return bracketed(opening + "Literal[", values, "]", 0)
    rows = _split(opening, union, "", 0)
    return _checked(rows, 0) if rows else _by_black(opening + union, 0)


def attribute(name: str, annotation: str) -> str:
    """A field of a class."""
    line = f"{INDENT}{name}: {annotation}"
    if width(line) <= WIDTH:
        return line
    rows = _split(f"{name}: ", annotation, "", 1)
    return _checked(rows, 1) if rows else _by_black(line, 1)


def typed_dict_call(name: str, entries: Sequence[str], options: Sequence[str]) -> str:
    """A TypedDict whose keys cannot be fields of a class."""
    keys = ["{", *(f"{INDENT}{entry}," for entry in entries), "},"]
    rows = [f"{literal(name)},", *keys, *(f"{option}," for option in options)]
    return _checked([f"{name} = TypedDict(", *(INDENT + row for row in rows), ")"], 0)


def signature(opening: str, parameters: Sequence[tuple[str, str, str]], returns: str) -> str:
    """The head of a keyword-only method. A parameter is a name, an annotation and a default."""
    margin, closing = INDENT * 2, f") -> {returns}:"
    items = ["self", "*"] if parameters else ["self"]
    items += [f"{name}: {annotation}{default}" for name, annotation, default in parameters]
    together = ", ".join(items)
    line = f"{INDENT}{opening}({together}{closing}"
    if width(line) <= WIDTH:
        return line
    is_long_result = width(INDENT + closing) > WIDTH
    if parameters and line.isascii() and len(margin + together) <= WIDTH and not is_long_result:
        rows = [margin + together]
    else:
        rows = [f"{margin}{item}," for item in items[:2]]
        for (name, annotation, default), item in zip(parameters, items[2:], strict=True):
            row = f"{margin}{item},"
            split = _split(f"{name}: ", annotation, default + ",", 2) if width(row) > WIDTH else []
            rows += split or [row]
    ending = _split(") -> ", returns, "", 1) if is_long_result else []
    rows = [f"{INDENT}{opening}(", *rows, *(ending or [f"{INDENT}) -> {returns}"])]
    rows[-1] += ":"
    return _checked(rows, 1, body=f"\n{margin}pass")


def _split(opening: str, annotation: str, tail: str, depth: int) -> list[str]:
    """The rows of a type that is too long for its line; none where only black can tell."""
    margin = INDENT * depth
    outer, bracket, inner = annotation.partition("[")
    if not annotation.isascii():
        return []
    if len(_members(annotation)) > 1 or (not bracket and not tail):
        return [f"{margin}{opening}(", *_inside(annotation, depth + 1), f"{margin}){tail}"]
    if bracket and not tail:
        return [f"{margin}{opening}{outer}[", *_inside(inner[:-1], depth + 1), f"{margin}]"]
    return []


def _inside(text: str, depth: int) -> list[str]:
    """The rows of a type between brackets."""
    margin = INDENT * depth
    members = _members(text)
    if len(margin + text) <= WIDTH or len(_members(text, ", ")) > 1:
        return [margin + text]
    if len(members) > 1:
        return [margin + row for row in (members[0], *(f"| {each}" for each in members[1:]))]
    return _split("", text, "", depth) if "[" in text else [margin + text]


def _members(annotation: str, separator: str = " | ") -> list[str]:
    """Split where the separator is outside all brackets and strings."""
    members, start, depth = [], 0, 0
    for mark in re.finditer(rf"{STRING.pattern}|\[|\]| \| |, ", annotation):
        depth += {"[": 1, "]": -1}.get(mark[0], 0)
        if mark[0] == separator and depth == 0:
            members.append(annotation[start : mark.start()])
            start = mark.end()
    return [*members, annotation[start:]]


def _checked(rows: Sequence[str], depth: int, body: str = "") -> str:
    text = "\n".join(rows)
    if all(width(row) <= WIDTH for row in rows):
        return text
    return _by_black(text + body, depth).removesuffix(body)


def _by_black(statement: str, depth: int) -> str:
    import black

    holders = "".join(indent("class _:\n", INDENT * level) for level in range(depth))
    formatted = black.format_str(holders + statement, mode=black.Mode())
    return formatted.removeprefix(holders).strip("\n")
