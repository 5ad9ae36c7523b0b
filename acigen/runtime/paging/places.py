"""From one of the backend's pages to the next, and from a place to the parameters that ask for it."""

from typing import Any

from msgspec.structs import replace

from ..http.bodies import Bound
from ..plan import Binding
from .cursors import Place
from .links import query_of
from .model import Paging
from .signals import Signals, dig


def sized(paging: Paging, place: Place, wanted: int) -> Place:
    """Page numbers, links and half-read pages mean what they did only at the size they had."""
    if paging.style == "none" and not isinstance(place.position, list):
        wanted += place.skip  # the only way to more is a longer first page
    elif place.size and (place.skip or paging.style == "page" or isinstance(place.position, list)):
        return place
    return replace(place, size=max(min(wanted, paging.max_size or wanted), paging.min_size))


def is_short(paging: Paging, place: Place, items: list[Any]) -> bool:
    """Whether a page is too short to have been capped: no cap is below the default size."""
    return len(items) < min(place.size, paging.default_size)


def parameters(paging: Paging, place: Place) -> Bound:
    position = place.position
    if position is None and paging.style in ("page", "offset"):
        position = paging.first
    if position is None and paging.position_required:
        position = "" if paging.style == "cursor" else 0
    values = {paging.size: place.size, paging.position: position}
    under = (*paging.under, paging.within) if paging.within else paging.under
    style = "deepObject" if under else ""
    return [
        (
            (
                Binding(wire, "header")
                if paging.position_in_header and wire == paging.position
                else Binding(wire, paging.location, under=under, style=style)
            ),
            str(value) if paging.quoted else value,
        )
        for wire, value in values.items()
        if wire and isinstance(value, int | str)
    ]


def next_position(
    paging: Paging, place: Place, items: list[Any], signals: Signals
) -> int | str | None:
    """By the position parameter; None if that cannot lead on."""
    linked = dict(query_of(signals.link)).get(paging.position)
    if paging.style == "cursor":
        last = dig(items[-1], [paging.last_item]) if items and paging.last_item else None
        token = last if isinstance(last, int | str) else signals.token
        if isinstance(token, int) and token.bit_length() > 63:
            token = str(token)  # too long for a cursor to hold as a number
        return (linked if token is None else token) or None
    if paging.style == "offset" and items:
        first = 1 if str(signals.echo) == "1" else paging.first or 0
        return (place.position if isinstance(place.position, int) else first) + len(items)
    if paging.style == "page" and (items or signals.link):
        number = place.position if isinstance(place.position, int) else paging.first
        if number is not None:
            return number + 1
        # The spec does not say where pages start. If this reply does not either, page 1 will.
        told = str(linked or signals.token) == "2" or str(signals.echo) == "1"
        return 2 if told and not paging.position_required else 1
    return None
