"""How a backend pages a list."""

from typing import Literal

from ..record import Record


class Paging(Record, frozen=True):
    style: Literal["none", "page", "offset", "cursor", "link"] = "none"
    items: tuple[str, ...] = ()  # the path to the list in the reply, without the envelope
    location: Literal["query", "body"] = "query"
    size: str = ""  # the wire name of the page size
    position: str = ""  # the wire name of the page number, offset or cursor
