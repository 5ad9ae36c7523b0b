"""Which variant of a union a value is."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from ..record import JsonSchema
from ..values.refusal import Refused, quoted
from .reading import Reader, Reading
from .shapes import values_of

_PYTHON_TYPES: dict[str, Any] = {
    "object": Mapping,
    "array": list | tuple,
    "string": str,
    "boolean": bool,
    "integer": int | float | Decimal,
    "number": int | float | Decimal,
}


def union_reader(options: Sequence[JsonSchema], readers: Sequence[Reader]) -> Reader:
    """A value that fits a variant as it is stays as it is. Only then does leniency apply."""
    # One value becomes a list only if no other variant takes it.
    variants = sorted(zip(options, readers, strict=True), key=lambda v: v[0].get("type") == "array")

    def choose(value: Any, place: str, reading: Reading) -> tuple[Any, Reading]:
        failed = []
        for exact in (True,) if reading.exact else (True, False):
            for option, reader in variants if exact else _likeliest_first(variants, value):
                trial = reading.trial(exact)
                wire = trial.read(reader, value, place)
                if not trial.faults:
                    return wire, trial
                if exact == reading.exact and _is_of_type(value, option):
                    failed.append(trial)
        if failed:
            return None, failed[0]
        kinds = " or ".join(dict.fromkeys(option.get("type", "value") for option in options))
        trial = reading.trial(reading.exact)
        trial.refuse(place, Refused(f"must be of type {kinds}, not {quoted(value)}."))
        return None, trial

    def read(value: Any, place: str, reading: Reading) -> Any:
        # Without this memory, unions inside unions would take exponential time.
        key = (id(read), place, reading.exact)
        if key not in reading.tried or reading.tried[key][0] is not value:
            reading.tried[key] = (value, *choose(value, place, reading))
        _, wire, trial = reading.tried[key]
        reading.adopt(trial)
        return wire

    return read


def _is_of_type(value: Any, option: JsonSchema) -> bool:
    return isinstance(value, _PYTHON_TYPES.get(option.get("type", ""), object))


def _likeliest_first(
    variants: list[tuple[JsonSchema, Reader]], value: Any
) -> list[tuple[JsonSchema, Reader]]:
    """Objects are ranked by the tags that they match, then by the keys that they know."""
    if not isinstance(value, Mapping):
        return variants

    def fit(variant: tuple[JsonSchema, Reader]) -> tuple[int, int]:
        known = variant[0].get("properties", {})
        shared = [key for key in value if key in known]
        return sum(value[key] in values_of(known[key]) for key in shared), len(shared)

    return sorted(variants, key=fit, reverse=True)
