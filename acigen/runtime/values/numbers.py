"""Numbers that lose no digit."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from .refusal import Refused, quoted

Number = int | Decimal

SAFE_INTEGER = 2**53 - 1  # past this, a double cannot tell neighbours apart
_SAFE_DIGITS = 15  # a double keeps any decimal of this many digits
_MOST_DIGITS = 400
_NUMBER = re.compile(r"[+-]?(\d{1,200}(\.\d{0,200})?|\.\d{1,200})([eE][+-]?\d{1,3})?", re.ASCII)
_QUOTE_IT = "Copy it from its source as a string, in quotes."


def read_number(value: Any) -> Number:
    """An exact number, from a number or its text."""
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip()):
        value = int(text) if text.lstrip("+-").isdigit() else Decimal(text)
    elif isinstance(value, float):
        value = Decimal(repr(value))
    if isinstance(value, int) and not isinstance(value, bool):
        if value.bit_length() < 3 * _MOST_DIGITS:
            return int(value)
    elif not isinstance(value, Decimal) or not value.is_finite():
        raise Refused(f"must be a number, not {quoted(value)}.")
    elif abs(value.adjusted()) < _MOST_DIGITS and len(value.as_tuple().digits) <= _MOST_DIGITS:
        return value
    raise Refused("has too many digits.")


def read_integer(value: Any) -> int:
    number = read_number(value)
    if number != int(number):
        raise Refused(f"must be a whole number, not {quoted(value)}.")
    if isinstance(value, float) and abs(value) > SAFE_INTEGER:
        raise Refused("arrived as a float, which has lost digits.", _QUOTE_IT)
    return int(number)


def refuse_rounded(value: Any, *, decimals: bool = False) -> None:
    """Refuse a JSON number that a JavaScript client may have rounded on its way here.

    Such a client writes 1234567890123456789 as 1234567890123456800, which arrives as an integer.
    It is known by being the shortest text of a double. Round numbers, such as 10**18, are meant.
    """
    if type(value) is int and SAFE_INTEGER < abs(value) < 10**21:
        rounded = Decimal(repr(float(value))) == value and _digits(value) > 12
    elif type(value) is float and (decimals or abs(value) > SAFE_INTEGER):
        rounded = _digits(value) > _SAFE_DIGITS
    else:
        return
    if rounded:
        raise Refused("is too long for a JSON number, and may have been rounded.", _QUOTE_IT)


def _digits(number: float) -> int:
    return len("".join(map(str, Decimal(repr(number)).as_tuple().digits)).strip("0"))


def as_decimal(fraction: Fraction) -> Number | None:
    """The same number in decimal digits, or None if they would never end."""
    if fraction.denominator == 1:
        return fraction.numerator
    context = Context(prec=_MOST_DIGITS)
    decimal = context.divide(Decimal(fraction.numerator), Decimal(fraction.denominator))
    return decimal if Fraction(decimal) == fraction else None


def show_number(number: Number) -> str:
    """The digits, with no exponent."""
    return format(number, "f") if isinstance(number, Decimal) else str(number)
