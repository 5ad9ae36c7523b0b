"""What an argument means, beyond its JSON Schema."""

from typing import Any, Literal

from ..record import Record

Kind = Literal["plain", "duration", "epoch", "datetime", "size", "money", "enum", "path", "command"]

TIMES = ("epoch", "datetime")
QUANTITIES = ("duration", "size")
# In an object of just these keys, a rule applies to each value.
RANGE_KEYS = frozenset({"gt", "gte", "lt", "lte", "eq"})


class Rule(Record, frozen=True):
    """On an array, a rule applies to the items. Its fields are also keys of acigen.yaml."""

    kind: Kind | None = None  # None only in acigen.yaml, where it keeps the kind that was inferred
    unit: str = ""  # the wire's
    format: str = ""  # of a datetime on the wire: date, rfc3339, http or "YYYY-MM-DD HH:mm:ss"
    zone: str = ""  # of a datetime on the wire, where it differs from the service's
    min: str | int | float | None = None  # as a caller writes a value: 0, "1s", "-30d"
    max: str | int | float | None = None  # "now" forbids the future
    values: tuple[Any, ...] = ()  # of an enum; for other kinds, special values that go as they are
    labels: dict[str, Any] = {}  # a label, shown and accepted, to the value that is sent
    aliases: dict[str, Any] = {}  # like labels, but not shown
    signed: bool = False  # a duration or size may be negative
    root: str = ""  # of a path; "/" if not set
    absolute: bool = False  # the wire wants a path with its root
    lister: str = ""  # the tool that lists the paths or values
    allow: tuple[str, ...] = ()  # of a command: programs, with subcommands, such as "git log"
    deny: tuple[str, ...] = ()  # of a command: more options to refuse
    reason: str = ""
