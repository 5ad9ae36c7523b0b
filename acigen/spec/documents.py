"""A file or URL as plain values.

Every mapping comes out sorted by key and every whole number as an int, so nothing that follows can
depend on the order of keys or on whether the file was JSON or YAML.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from acigen.spec.ir import Diagnostic, InputError, Source
from acigen.spec.json_text import parse_json
from acigen.spec.limits import MAX_BYTES, too_large
from acigen.spec.raw import unusable


class Document(NamedTuple):
    value: Any
    location: str  # after any redirect, and safe to show
    duplicates: list[Diagnostic]  # keys that are written twice, with different values
    url: str = ""  # as it was given, credentials and all


def load_document(location: str | Path) -> Any:
    """The content of a JSON or YAML 1.2 file or URL. Raises InputError."""
    return open_document(str(location)).value


def open_document(location: str, may_fetch: Callable[[str], bool] | None = None) -> Document:
    if not is_url(location):
        return parse_document(read_text(location), location)
    from acigen.spec.fetch import fetch

    data, final = fetch(location, may_fetch=may_fetch)
    return parse_document(decode(data, final), final)._replace(url=location)


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def public_url(url: str) -> str:
    """The URL without the parts that can hold a credential."""
    scheme, _, rest = url.partition("?")[0].partition("#")[0].partition("://")
    authority, slash, path = rest.partition("/")
    return f"{scheme}://{authority.rpartition('@')[2]}{slash}{path}"


def read_text(file: str) -> str:
    try:
        if Path(file).stat().st_size > MAX_BYTES:
            raise too_large(file)
        with open(file, "rb") as stream:
            data = stream.read(MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        message = f"cannot read the file: {error.strerror}"
        raise unusable("unreadable", Source(file), message) from None
    if len(data) > MAX_BYTES:
        raise too_large(file)
    return decode(data, file)


def decode(data: bytes, file: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"the file is not {error.encoding.upper()} text (byte {data[error.start]:#04x})"
        raise unusable("encoding", Source(file), message, "save it as UTF-8", line) from None


def looks_like_json(text: str) -> bool:
    return re.match(r"\s*([{\[]|/[/*])", text) is not None


def parse_document(text: str, file: str) -> Document:
    if looks_like_json(text):
        try:
            value, duplicates = parse_json(text, file)
            return Document(value, file, duplicates)
        except InputError:
            # YAML in flow style starts in the same way.
            if not file.lower().endswith((".yaml", ".yml")):
                raise
    if re.match(r"\s*<[!?\w]", text):
        hint = "if it is a documentation or sign-in page, find the link to the JSON or YAML itself"
        raise unusable("syntax", Source(file), "this is HTML or XML, not JSON or YAML", hint)
    from acigen.spec.yaml_text import parse_yaml

    value, duplicates = parse_yaml(text, file)
    return Document(value, file, duplicates)
