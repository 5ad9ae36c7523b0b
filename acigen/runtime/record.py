"""The base of everything that is stored in plan.json or written in acigen.yaml."""

from typing import Any, Literal

from msgspec import Struct

type JsonSchema = dict[str, Any]
Risk = Literal["L1", "L2", "L3", "L4", "L5"]  # they compare as strings do


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, and stored without its defaults so that files stay short."""


def is_write(risk: Risk) -> bool:
    return risk > "L2"
