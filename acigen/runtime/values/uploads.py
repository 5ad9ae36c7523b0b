"""Files to upload: bytes, a data: URL, or a local file under the upload folder."""

import binascii
import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from ..media import BYTES
from ..result import Binary
from .refusal import Refused, quoted

MOST_BYTES = 100_000_000  # of a local file, which is read into memory
_INLINE = 'Give its content as a data: URL, like "data:text/plain;name=a.txt,hello".'


def read_upload(value: Any, folder: str) -> Binary:
    if isinstance(value, Binary):
        return value
    if isinstance(value, bytes | bytearray | memoryview):
        return Binary(bytes(value))
    if isinstance(value, str) and value.startswith("data:") and "," in value:
        return _from_data_url(value)
    if not isinstance(value, str | os.PathLike):
        raise Refused(f"must be a file, not {quoted(value)}.", _INLINE)
    if not folder:
        raise Refused("cannot name a local file: the operator has set no upload_dir.", _INLINE)
    return _from_folder(str(value), Path(folder).resolve())


def _from_data_url(url: str) -> Binary:
    header, _, data = url.removeprefix("data:").partition(",")
    media_type, *options = header.split(";")
    if not header.isprintable():
        raise Refused("has control characters in its media type.", _INLINE)
    try:
        content = unquote_to_bytes(data)
        if "base64" in options:
            content = binascii.a2b_base64(b"".join(content.split()), strict_mode=True)
    except ValueError:
        raise Refused("is not a valid data: URL.", _INLINE) from None
    names = [unquote(each.removeprefix("name=")) for each in options if each.startswith("name=")]
    filename = Path(names[0]).name if names else ""
    return Binary(content, media_type or _media_type(filename), filename)


def _from_folder(name: str, folder: Path) -> Binary:
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder):
            raise Refused("is outside the upload folder.", f"Name a file under {folder}.")
        if not path.is_file():
            raise Refused(f"is not a file in the upload folder: {quoted(name)}.", _INLINE)
        if path.stat().st_size > MOST_BYTES:
            raise Refused(f"is larger than {MOST_BYTES // 10**6}MB.")
        return Binary(path.read_bytes(), _media_type(name), Path(name).name)
    except Refused:
        raise
    except OSError, ValueError, RuntimeError:  # no permission, a NUL, a loop of links
        raise Refused(f"cannot be read: {quoted(name)}.", _INLINE) from None


def _media_type(filename: str) -> str:
    import mimetypes

    return mimetypes.guess_type(filename)[0] or BYTES
