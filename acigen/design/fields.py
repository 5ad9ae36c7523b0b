"""An operation's inputs as one flat list, and what it takes and gives."""

from dataclasses import dataclass
from typing import Any

from acigen.runtime.plan import Binding
from acigen.spec.ir import Schema, Source


@dataclass(frozen=True, slots=True)
class Field:
    """A parameter, a top-level body field, or a whole body."""

    binding: Binding  # its place on the wire; no argument yet
    schema: Schema
    description: str  # as the spec has it
    source: Source
    examples: tuple[Any, ...] = ()
    deprecated: bool = False
    extensions: dict[str, Any] | None = None
