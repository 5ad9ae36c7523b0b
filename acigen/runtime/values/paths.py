"""File paths that stay under their root, and URL path values that stay in their place."""

import posixpath
import re
import unicodedata
from typing import Any
from urllib.parse import unquote

from .refusal import Refused, quoted

_LONGEST = 4096
_MOST_DECODINGS = 4
# Servers differ: some split at backslashes, and some drop ";parameters", blanks or a NUL's tail.
_DOT_SEGMENT = re.compile(r"(?:^|[/\\])\s*\.\.?\s*(?:$|[/\\;?#\x00])")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def check_segment(text: str) -> None:
    """Refuse a value that could move a request to another URL, however a server decodes it."""
    if text.isalnum():
        return
    if len(text) > _LONGEST:
        raise Refused(f"is longer than {_LONGEST} characters.")
    for _ in range(_MOST_DECODINGS):
        text = unicodedata.normalize("NFKC", text)
        if not text.replace("/", "").replace("\\", "").strip():
            raise Refused("cannot be empty.")
        if _DOT_SEGMENT.search(text):
            raise Refused('cannot hold "." or ".." as a path segment.')
        text, encoded = unquote(text), text
        if text == encoded:
            return
    raise Refused("is percent-encoded several times.", "Give it as plain text.")


def resolve_path(value: Any, root: str) -> tuple[str, str]:
    """A file's absolute path, and its path from the root. A final slash is kept."""
    if not isinstance(value, str) or not value.strip() or len(value) > _LONGEST:
        raise Refused(f"must be a file path, not {quoted(value)}.", _example(root))
    if _CONTROL.search(value):
        raise Refused("cannot hold control characters.")
    base = _segments(root)
    parts = _segments(value) if value.startswith("/") else base + _segments(value)
    absolute = "/" + "/".join(parts)
    if parts[: len(base)] != base or _climbs_out(parts[len(base) :]):
        raise Refused(f"is outside the root, {root or '/'}.", _example(root))
    if ".." in parts:
        # Behind a symbolic link, "a/.." is not the folder that it seems to be.
        direct = posixpath.normpath(absolute)
        raise Refused('cannot hold ".." as a path segment.', f"Use {direct}.", [direct])
    relative = "/".join(parts[len(base) :])
    if not relative:
        return absolute, ""
    check_segment(relative)
    slash = "/" if value.endswith("/") else ""
    return absolute + slash, relative + slash


def _segments(path: str) -> list[str]:
    return [part for part in path.split("/") if part not in ("", ".")]


def _climbs_out(parts: list[str]) -> bool:
    return posixpath.normpath("/".join(parts)).split("/")[0] == ".."


def _example(root: str) -> str:
    return f"Give an absolute path, like {root.rstrip('/')}/folder/file.txt."
