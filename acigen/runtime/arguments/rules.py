"""What an argument means, beyond its JSON Schema."""

from typing import Any, Literal

from ..record import Record

Kind = Literal["plain", "duration", "epoch", "datetime", "size", "money", "enum", "path", "command"]


class Rule(Record, frozen=True):
    kind: Kind = "plain"
    unit: str = ""  # the wire's
    format: str = ""  # of a datetime on the wire
    values: tuple[Any, ...] = ()  # of an enum
    labels: dict[str, Any] = {}  # a label or alias, to the value that is sent
    root: str = ""  # of a path
    lister: str = ""  # the tool that lists the paths or values
    allow: tuple[str, ...] = ()  # of a command: programs and subcommands
    reason: str = ""
