"""Readers of strings, numbers and booleans, and the bounds that a schema sets on any value."""

import os
import re
from collections.abc import Callable
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID

from ..record import JsonSchema
from ..values.numbers import SAFE_INTEGER, read_integer, read_number, refuse_rounded, show_number
from ..values.refusal import Refused, quoted
from .reading import Reader, Reading

_REGEX_LITERAL = re.compile(r"/(.+)/([gimsuy]*)")  # as JavaScript writes one, and some specs
_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}

BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
    "minLength": "must have at least {} characters",
    "maxLength": "must have at most {} characters",
    "pattern": "must match the pattern {}",
    "minItems": "must have at least {} items",
    "maxItems": "must have at most {} items",
    "uniqueItems": "must not repeat an item",
    "minProperties": "must have at least {} keys",
    "maxProperties": "must have at most {} keys",
}


def string(value: Any, place: str, reading: Reading) -> str:
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, str):
        if not value.isascii():
            _check_unicode(value)
        return value
    if isinstance(value, UUID | os.PathLike):
        return str(value)
    # A float is refused: by now, version 3.10 has become 3.1.
    if type(value) in (int, Decimal) and not reading.exact:
        return show_number(number(value, place, reading))
    hint = "Put it in quotes." if isinstance(value, float | bool) else ""
    raise Refused(f"must be a string, not {quoted(value)}.", hint)


def _check_unicode(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refused("holds half of a surrogate pair, which is not text.") from None


def integer(value: Any, place: str, reading: Reading) -> int:
    if type(value) is int and -SAFE_INTEGER <= value <= SAFE_INTEGER:
        return value
    number(value, place, reading)
    return read_integer(value)


def number(value: Any, place: str, reading: Reading) -> int | Decimal:
    if reading.exact and isinstance(value, str):
        raise Refused(f"must be a number, not {quoted(value)}.")
    if not reading.program:
        refuse_rounded(value)
    return read_number(value)


def boolean(value: Any, place: str, reading: Reading) -> bool:
    if isinstance(value, bool):
        return value
    if type(value) in (str, int) and not reading.exact:
        word = value.strip().lower() if isinstance(value, str) else quoted(value)
        if word in _BOOLEANS:
            return _BOOLEANS[word]
    raise Refused(f"must be true or false, not {quoted(value)}.")


SCALARS: dict[str, Reader] = {
    "string": string,
    "integer": integer,
    "number": number,
    "boolean": boolean,
}


def bounded(reader: Reader, schema: JsonSchema, show: Callable[[Any], str] = str) -> Reader:
    """Add the schema's bounds to a reader. `show` writes a bound as a caller would."""
    checks = [
        (check, f"{BOUNDS[keyword].format(show(bound))}.")
        for keyword, bound in schema.items()
        if keyword in BOUNDS and (check := check_for(keyword, bound))
    ]
    if not checks:
        return reader

    def read(value: Any, place: str, reading: Reading) -> Any:
        faults = len(reading.faults)
        wire = reader(value, place, reading)
        for check, message in checks:
            if len(reading.faults) == faults and not check(wire):
                raise Refused(message)
        return wire

    return read


def check_for(keyword: str, bound: Any) -> Callable[[Any], bool] | None:
    """A test of one keyword. None if it makes no sense, as with a pattern in another dialect."""
    import jsonschema_rs

    if keyword == "pattern" and (literal := _REGEX_LITERAL.fullmatch(bound)):
        flags = "".join(flag for flag in "ims" if flag in literal[2])
        bound = f"(?{flags}){literal[1]}" if flags else literal[1]
    try:
        validator = jsonschema_rs.Draft202012Validator({keyword: bound})
    except ValueError:
        return None

    def check(value: Any) -> bool:
        try:
            return validator.is_valid(value)
        except ValueError:  # a file inside the value is not JSON
            return validator.is_valid(_opaque(value))

    return check


def _opaque(value: Any) -> Any:
    """A list or object of the same size."""
    if isinstance(value, dict):
        return dict.fromkeys(value)
    return list(range(len(value))) if isinstance(value, list) else None
