"""Sizes: "10MB" is 10,000,000 bytes and "10MiB" is 10,485,760."""

from fractions import Fraction
from typing import Any

from .numbers import Number
from .scales import Scale, spellings

_UNITS = {
    "TB": 1000**4,
    "TiB": 1024**4,
    "GB": 1000**3,
    "GiB": 1024**3,
    "MB": 1000**2,
    "MiB": 1024**2,
    "KB": 1000,
    "KiB": 1024,
    "B": 1,
}

SIZES = Scale(
    noun="size",
    examples='"512KB", "10MB" or "2GiB"',
    units=_UNITS,
    spellings=spellings(
        {
            "B": "byte bytes 字节",
            "KB": "kilobyte kilobytes",
            "MB": "megabyte megabytes",
            "GB": "gigabyte gigabytes",
            "TB": "terabyte terabytes",
            "KiB": "ki kibibyte kibibytes",
            "MiB": "mi mebibyte mebibytes",
            "GiB": "gi gibibyte gibibytes",
            "TiB": "ti tebibyte tebibytes",
        }
    ),
    unclear={
        **{each.lower(): f"{each} may mean {each}B or {each}iB" for each in "KMGT"},
        **{f"{each}b": f"{each}b may mean bits or bytes" for each in "KMGT"},
    },
    shown={unit: unit for unit in sorted(_UNITS, key=lambda unit: -_UNITS[unit])},
)


def read_size(value: Any) -> Fraction:
    """The size in bytes."""
    if not isinstance(value, str):
        raise SIZES.refusal(value)
    return SIZES.parse(value)


def show_size(amount: float | Number, unit: str) -> str:
    """Such as "10MiB", for 10485760 and "B"."""
    return SIZES.show(amount, unit)
