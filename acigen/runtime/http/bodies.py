"""Request bodies: JSON, forms, multipart, and anything else as the text or bytes given."""

import os
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from msgspec import UNSET

from ..media import FORM, MULTIPART, to_json
from ..plan import Binding, Step
from ..result import Binary
from .faults import invalid
from .styles import essence, is_json, pairs, text

type Bound = list[tuple[Binding, Any]]
_Part = tuple[str, tuple[str | None, bytes, str | None]]  # name; file name, content, media type


def assemble(step: Step, fields: Bound) -> Any:
    """The body as one value, or UNSET if there is none to send."""
    body: Any = UNSET
    for binding, value in sorted(fields, key=lambda pair: len(_place(pair[0]))):
        body = _put(body, _place(binding), value)
    if body is UNSET and step.body_required and all(map(_place, _body_bindings(step))):
        kind = step.body_type
        if is_json(kind) or essence(kind).startswith((FORM, "multipart/")):
            holders = {binding.under for binding in _body_bindings(step)}
            return _put(UNSET, holders.pop(), {}) if len(holders) == 1 else {}
    return body


def encode(step: Step, body: Any) -> tuple[bytes, str]:
    """The content and its media type."""
    media_type = step.body_type or "*/*"
    kind = essence(media_type)
    if isinstance(body, Binary):
        return body.content, body.media_type if "*" in kind else media_type
    if "*" in kind:
        plain = isinstance(body, str) and not is_json(kind)
        media_type = kind = "text/plain" if plain else "application/json"
    if is_json(kind):
        return to_json(_without_files(body)), media_type
    if isinstance(body, dict) and kind == FORM:
        return form(_fields(step, body)).encode(), media_type
    if isinstance(body, dict) and kind.startswith("multipart/"):
        return _multipart(_fields(step, body), media_type)
    if isinstance(body, list) and kind.endswith(("ndjson", "jsonl", "jsonlines")):
        return b"".join(to_json(line) + b"\n" for line in body), media_type
    if isinstance(body, dict | list) and "xml" in kind:
        argument = next((each.argument for each in _body_bindings(step)), "")
        raise invalid(argument, f"The body must be given as {kind} text.")
    return text(body).encode(), media_type


def form(fields: Bound) -> str:
    written = []
    for binding, value in fields:
        if isinstance(value, dict) and not binding.style:
            value = text(value)  # OpenAPI's default for an object that has no style
        written += pairs(binding, None if value == [] else value)
    return "&".join(f"{name}={value}" for name, value in written)


def _body_bindings(step: Step) -> list[Binding]:
    return [binding for binding in step.bindings if binding.location == "body"]


def _place(binding: Binding) -> tuple[str, ...]:
    return (*binding.under, binding.wire) if binding.wire else binding.under


def _put(holder: Any, place: tuple[str, ...], value: Any) -> Any:
    """Copies what it changes, because the holder may be the caller's own object."""
    if not place:
        return value
    holder = holder if isinstance(holder, dict) else {}
    return {**holder, place[0]: _put(holder.get(place[0]), place[1:], value)}


def _without_files(value: Any) -> Any:
    """JSON holds a file as base64, which is how msgspec writes bytes."""
    if isinstance(value, dict):
        return {key: _without_files(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_files(each) for each in value]
    return value.content if isinstance(value, Binary) else value


def _fields(step: Step, body: dict[str, Any]) -> Bound:
    """Each top-level field, with the binding that says how it is encoded."""
    known = {
        each.under[0] if each.under else each.wire: (
            Binding(each.under[0], "body", style=each.style) if each.under else each
        )
        for each in _body_bindings(step)
    }
    return [(known.get(name) or Binding(name, "body"), value) for name, value in body.items()]


def _multipart(fields: Bound, media_type: str) -> tuple[bytes, str]:
    import httpx2

    boundary = os.urandom(16).hex()
    parts = [part for binding, value in fields for part in _parts(binding, value)]
    headers = {"Content-Type": f"{MULTIPART}; boundary={boundary}"}
    content = httpx2.Request("POST", "/", headers=headers, files=parts).read()
    return content or f"--{boundary}--\r\n".encode(), f"{media_type}; boundary={boundary}"


def _parts(binding: Binding, value: Any) -> Iterator[_Part]:
    declared = binding.media_type if not set(binding.media_type) & set("*,") else ""
    values = value if isinstance(value, list | tuple) else [value]
    has_file = any(isinstance(each, Binary) for each in values)
    if is_json(declared) and not has_file:
        yield binding.wire, (None, (text(value).encode()), declared)
    elif binding.style and isinstance(value, dict | list) and not has_file:
        for name, each in pairs(binding, value):
            yield unquote(name), (None, unquote(each).encode(), None)
    else:
        for each in values:
            if isinstance(each, Binary):
                file = each.filename or binding.wire, each.content, declared or each.media_type
                yield binding.wire, file
            else:
                default = "application/json" if isinstance(each, dict | list) else None
                yield binding.wire, (None, text(each).encode(), declared or default)
