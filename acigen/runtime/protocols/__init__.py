"""The tools as each vendor's API wants them, and the answers to its tool calls."""

from .definitions import Definition, definition
from .guidance import instructions
from .listing import cost, schemas
from .responding import arespond, respond
from .vendors import PROTOCOLS

__all__ = [
    "PROTOCOLS",
    "Definition",
    "arespond",
    "cost",
    "definition",
    "instructions",
    "respond",
    "schemas",
]
