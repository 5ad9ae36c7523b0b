"""OpenAPI's parameter styles: one value to the text that stands for it."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from ..media import to_json
from ..plan import Binding
from ..result import Binary

type Pair = tuple[str, str]
type Escape = Callable[[str], str]

_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_IN_COOKIES = "!#$&'()*+/:<=>?@[]^`{|}"


def is_json(media_type: str) -> bool:
    return essence(media_type).endswith(("/json", "+json", "/x-json")) or "-json-1" in media_type


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def text(value: Any) -> str:
    """A value as a server reads it: never `True`, an exponent or a Python repr."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float | Decimal):
        number = Decimal(str(value))
        return format(number, "f") if abs(number.adjusted()) < 400 else str(number)
    if isinstance(value, Binary):
        return b64encode(value.content).decode()
    return to_json(value).decode()


def escape(value: str) -> str:
    return value if value.isascii() and value.isalnum() else quote(value, safe="")


def _escape_lightly(value: str) -> str:
    """For `allowReserved`. What would end the value or become a space is still escaped."""
    return quote(value, safe=":/?@!$'()*,;=[]")


def _escape_cookie(value: str) -> str:
    return quote(value, safe=_IN_COOKIES)


def _escape_cookie_lightly(value: str) -> str:
    """The cookie style leaves encoding to the caller, but a value must not end its cookie."""
    return quote(value, safe=_IN_COOKIES + '%,"')


def as_content(binding: Binding, value: Any) -> Any:
    """A parameter that has a media type in place of a style is one piece of text."""
    return to_json(value).decode() if is_json(binding.media_type) else value


def joined(binding: Binding, value: Any, escape: Escape) -> str:
    """The styles of paths and headers: simple, label and matrix."""
    value = as_content(binding, value)
    explode = bool(binding.explode)
    pieces = _pieces(value, explode, escape)
    if binding.style == "label":
        return "." + ("." if explode else ",").join(pieces)
    if binding.style == "matrix":
        if explode and isinstance(value, dict):
            return "".join(f";{piece}" for piece in pieces)
        name = escape(binding.wire)
        return "".join(f";{name}={piece}" for piece in (pieces if explode else [",".join(pieces)]))
    return _delimiter(binding, escape).join(pieces)


def pairs(binding: Binding, value: Any) -> list[Pair]:
    """The styles of queries, cookies and forms, as escaped names and values."""
    value = as_content(binding, value)
    style = binding.style or "form"
    escaped: Escape = _escape_lightly if binding.allow_reserved else escape
    named: Escape = escape
    if binding.location == "cookie":
        escaped = named = _escape_cookie_lightly if style == "cookie" else _escape_cookie
    explode = style in ("form", "cookie") if binding.explode is None else binding.explode
    if style == "deepObject" or not isinstance(value, dict | list | tuple):
        found = list(_nested(binding.wire, value))
    elif not explode:
        pieces = _pieces(value, False, escaped)
        return [(named(binding.wire), _delimiter(binding, escape).join(pieces))]
    elif isinstance(value, dict):
        found = [pair for key, each in value.items() for pair in _exploded(key, each)]
    else:
        found = list(_exploded(binding.wire, value))
    keep_null = binding.location == "body"  # a form clears a field with an empty value
    return [
        (named(key), escaped(text(each))) for key, each in found if keep_null or each is not None
    ]


def _delimiter(binding: Binding, escape: Escape) -> str:
    return escape(_DELIMITERS[binding.style]) if binding.style in _DELIMITERS else ","


def _pieces(value: Any, explode: bool, escape: Escape) -> list[str]:
    if isinstance(value, dict):
        between = "=" if explode else ","
        items = ((key, each) for key, each in value.items() if each is not None)
        return [escape(key) + between + escape(text(each)) for key, each in items]
    if isinstance(value, list | tuple):
        return [escape(text(each)) for each in value if each is not None]
    return [escape(text(value))]


def _exploded(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list | tuple):
        yield from ((name, each) for each in value)
    else:
        yield from _nested(name, value)


def _nested(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """`a[b][0][c]`, as servers that take deepObject read it at any depth."""
    if not isinstance(value, dict | list | tuple):
        yield name, value
    elif not value:
        yield name, None
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _nested(f"{name}[{key}]", each)
    else:
        indexed = any(isinstance(each, dict | list | tuple) for each in value)
        for index, each in enumerate(value):
            yield from _nested(f"{name}[{index if indexed else ''}]", each)
