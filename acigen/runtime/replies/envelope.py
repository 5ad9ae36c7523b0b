"""The wrapper that a service puts around every reply."""

from typing import Any

from ..record import Record


class Envelope(Record, frozen=True):
    status: str = ""  # the field that tells success from failure
    success: tuple[Any, ...] = ()  # its values on success; empty if unknown
    message: str = ""
    data: str = ""
