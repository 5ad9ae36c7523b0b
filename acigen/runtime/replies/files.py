"""Files that a JSON reply carries in base64."""

import binascii
from functools import lru_cache
from typing import Any

from ..fieldnames import spelled
from ..patterns import lazy
from .decode import as_text

# How a data URL of bytes starts, and in base64 a PNG, JPEG, GIF, PDF, ZIP and gzip file.
_STARTS = ("data:", "iVBORw0KGg", "/9j/", "R0lGOD", "JVBERi0", "UEsDB", "H4sI")
_NAMED = lazy(r"(?:\w+_)?(?:content|file|data|body)_(?:base|b)_64|base_64_(?:content|file|data)")
_SHORTEST = 80  # characters of a file that only its start gives away


def embedded_file(holder: dict[str, Any], name: str) -> bytes | None:
    """The file in a field, if the object or the field's name says base64, or it is plainly bytes."""
    text = holder[name]
    if not isinstance(text, str):
        return None
    if is_declared_base64(holder, name):
        return _decoded(text)
    return _unannounced(text)


def is_bytes(text: str) -> bool:
    return _unannounced(text) is not None


def embedded_text(holder: dict[str, Any], name: str) -> str | None:
    content = embedded_file(holder, name)
    return None if content is None else as_text(content)


def is_declared_base64(holder: dict[str, Any], name: str) -> bool:
    if name == "content":
        return "base64" in (holder.get("encoding"), holder.get("format"))
    return names_base64(name)


@lru_cache(maxsize=8192)
def names_base64(name: str) -> bool:
    return _NAMED.fullmatch(spelled(name)) is not None


def _unannounced(text: str) -> bytes | None:
    if len(text) < _SHORTEST or not text.startswith(_STARTS):
        return None
    content = _decoded(text.partition(";base64,")[2] or text)
    return content if content and as_text(content) is None else None


def _decoded(text: str) -> bytes | None:
    try:
        return binascii.a2b_base64("".join(text.split()), strict_mode=True)
    except ValueError:
        return None
