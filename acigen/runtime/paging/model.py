"""How a backend pages a list."""

from typing import Literal

from ..record import Record

Style = Literal["none", "page", "offset", "cursor", "link"]


class Paging(Record, frozen=True):
    """Paths are into the reply without its envelope. One left empty is found by its usual names."""

    style: Style = "none"
    items: tuple[str, ...] = ()  # the path to the list; empty if the reply is the list
    undescribed: bool = False  # the spec does not describe the reply, so the list is looked for
    location: Literal["query", "body"] = "query"
    under: tuple[str, ...] = ()  # the objects that hold `size` and `position` in the body
    within: str = ""  # the object parameter or body field whose properties they are
    size: str = ""  # the wire name of the page size
    position: str = ""  # the wire name of the page number, offset or cursor
    first: int | None = None  # the first page number or offset; None if the spec does not say
    position_required: bool = False
    position_in_header: bool = False  # wherever `size` is
    min_size: int = 1
    max_size: int | None = None
    default_size: int = 0  # 0 if the spec does not say
    quoted: bool = False  # the body holds these numbers as strings
    next: tuple[str, ...] = ()  # the path to the next cursor or URL
    more: tuple[str, ...] = ()  # the path to a flag that is true while there are more
    total: tuple[str, ...] = ()  # the path to the number of items
    last_item: str = ""  # the cursor is this field of the last item
    link_header: bool = False  # a Link header is sent whenever there is another page
    next_field: bool = False  # and so is a field with the next cursor or URL
    unused: tuple[str, ...] = ()  # other paging parameters, such as for going backwards
    filters: tuple[str, ...] = ()  # of the query; a link sets none that has no argument

    @property
    def follows_links(self) -> bool:
        return self.style not in ("page", "offset")
