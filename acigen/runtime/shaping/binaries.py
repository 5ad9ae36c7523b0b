"""Bytes never go into text: they become an image or a handle."""

import base64
from typing import Any

from ..media import BYTES
from ..replies.decode import as_text
from ..result import Binary
from ..values.sizes import show_size
from .cells import clip, safe
from .ranges import keep

_LARGEST_IMAGE = 3_750_000  # 5 MB in base64, which is the most that vendors take
_SIGNATURES = {
    b"\x89PNG\r\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
    b"RIFF": "image/webp",
}
_IMAGES = frozenset(_SIGNATURES.values())


def readable(file: Binary) -> str | None:
    """The text of a file that turns out to be text, as scripts and certificates do."""
    is_media = file.media_type.startswith(("image/", "audio/", "video/", "font/"))
    return None if is_media or file.media_type.endswith("pdf") else as_text(file.content)


def describe(file: Binary, stored: dict[str, Any], images: list[Binary]) -> str:
    media_type = _image_type(file.content) if file.media_type == BYTES else file.media_type
    name = f"{safe(clip(file.filename, 100))}, " if file.filename else ""
    about = f"{name}{safe(clip(media_type, 100))}, {show_size(len(file.content), 'B')}"
    if media_type in _IMAGES and len(file.content) <= _LARGEST_IMAGE:
        images.append(Binary(file.content, media_type, file.filename))
        return f"[Image: {about}]"
    handle = keep(
        {"media_type": media_type, "base64": base64.b64encode(file.content).decode()}, stored
    )
    return f"[Binary, not shown: {about}, handle {handle}]"


def _image_type(content: bytes) -> str:
    if content.startswith(b"RIFF") and content[8:12] != b"WEBP":
        return BYTES
    return next((kind for start, kind in _SIGNATURES.items() if content.startswith(start)), BYTES)
