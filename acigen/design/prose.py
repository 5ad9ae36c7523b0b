"""A spec's Markdown and HTML as plain sentences."""

import html
import re
from functools import lru_cache

_READ = 3000  # characters; what follows would be cut anyway

_MARKED = re.compile(r"[^ !\"$%'-),./0-;=?-Z\\a-{}-]|  |^\W")
_BLOCK = re.compile(
    r"```.*?(?:```|\Z)|<(pre|script|style|table)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.S
)
_NOT_PROSE = re.compile(r"^[ \t]*(?:#{1,6} .*|\|.*|[-=*_]{3,}[ \t]*|\[[^\]\n]+\]: \S+.*)$", re.M)
_BREAK = re.compile(r"\n[ \t>]*(?:\n|[-*+] |\d+\. )|</?(?:p|li|ul|ol|div|br|h\d)\b[^<>]*>", re.I)
_IMAGE = re.compile(r"!\[[^\]\[]*\]\([^()]*\)|\[![A-Z]+\]")
_LINK = re.compile(r"\[([^\]\[]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]\[]*\])")
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|code|span|tt|sup|sub|img|font|small|note|important|fullname|d[ltd])"
    r"(?:\s[^<>]*)?/?>",
    re.I,
)
_EMPHASIS = re.compile(r"\*\*|`|(?<!\w)__|__(?!\w)|^[ \t]*>+|^[ \t]*[-*+] ", re.M)
_ITALIC = re.compile(r"(?<![\w*/])([*_])(\w[^*_\n]*)\1(?![\w*])")
# They can hide text from a reviewer that a model still reads.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\U000e0000-\U000e007f]"
)
_END = re.compile(r" (?<=[.!?] )(?<!\be\.g\. )(?<!\bi\.e\. )(?<!\bvs\. )(?![a-z])")
_WIDE_END = re.compile(r"(?<=[。！？]) ?")
_CLAUSE = re.compile(r"[,;:] |[，；、]| \(| - ")
_STOPS = ".!?。！？…"


@lru_cache(maxsize=1 << 14)
def plain(markup: str) -> str:
    """One line of text, in which each paragraph or list item but the last ends with a stop."""
    if not _MARKED.search(markup) and len(markup) < _READ:
        return markup.strip()
    text = _NOT_PROSE.sub("", _BLOCK.sub("\n\n", markup[:_READ]))
    *first, last = [line for part in _BREAK.split(text) if (line := _inline(part))] or [""]
    return " ".join([*(line if line[-1] in ":：,;" else ended(line) for line in first), last])


@lru_cache(maxsize=1 << 14)
def _inline(text: str) -> str:
    if "[" in text:
        text = _LINK.sub(r"\1", _IMAGE.sub("", text))
    text = _EMPHASIS.sub("", _TAG.sub("", text))
    if "*" in text or "_" in text:
        text = _ITALIC.sub(r"\2", text)
    return " ".join(_INVISIBLE.sub("", html.unescape(text)).split())


@lru_cache(maxsize=1 << 14)
def sentences(text: str) -> tuple[str, ...]:
    found = _END.split(text)
    if not text.isascii():
        found = [part for each in found for part in _WIDE_END.split(each)]
    return tuple(filter(None, found))


def ended(text: str) -> str:
    """The text with a full stop of its own script."""
    text = text.rstrip(" ,;:，；：")
    if not text or text[-1] in _STOPS:
        return text
    return text + ("。" if _is_wide(text[-1]) else ".")


def clip(text: str, chars: int) -> str:
    """Whole sentences within `chars`. The first stays whole up to twice that, then ends at a clause."""
    if width(text) <= chars:
        return text
    first, *rest = sentences(text)
    if width(first) > 2 * chars:
        return _shorten(first, chars * 2 * len(first) // width(first))
    for sentence in rest:
        if width(first) + width(sentence) >= chars:
            break
        first += sentence if _is_wide(first[-1]) else " " + sentence
    return first


def width(text: str) -> int:
    """The length in Latin letters that would cost as many tokens."""
    return len(text) if text.isascii() else len(text) + 2 * sum(map(_is_wide, text))


def _shorten(sentence: str, length: int) -> str:
    head = sentence[:length]
    clauses = [match.start() for match in _CLAUSE.finditer(head) if match.start() > length // 3]
    return (head[: clauses[-1]] if clauses else head.rsplit(" ", 1)[0]) + "…"


def _is_wide(character: str) -> bool:
    return "\u2e80" <= character <= "\uffef"
