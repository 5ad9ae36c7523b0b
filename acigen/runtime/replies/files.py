"""Files that a JSON reply carries in base64."""

import binascii
from typing import Any

from .decode import as_text


def embedded_file(value: dict[str, Any]) -> bytes | None:
    """The `content` of an object that says it is in base64."""
    content = value.get("content")
    if not isinstance(content, str) or "base64" not in (value.get("encoding"), value.get("format")):
        return None
    try:
        return binascii.a2b_base64("".join(content.split()), strict_mode=True)
    except ValueError:
        return None


def embedded_text(value: dict[str, Any]) -> str | None:
    content = embedded_file(value)
    return None if content is None else as_text(content)
