"""Reads `limit` items of a list from a cursor on, however the backend pages it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from msgspec import UNSET, json
from msgspec.structs import replace

from ..arguments.controls import DEFAULT_LIMIT
from ..call import Call
from ..effects import Flow
from ..http.bodies import Bound
from ..http.exchange import exchange
from ..http.request import Request
from ..outcome import Part
from ..plan import Step
from ..result import Error, Page
from . import cursors, places
from .cursors import Place
from .links import Changes, Links
from .model import Paging
from .repeats import is_uniform, mark_of, repeats
from .signals import Signals, dig, locate_list, other_fields, read_signals

MOST_REQUESTS = 25  # for one call; after them it returns what it has, with a cursor
_CANONICAL = json.Encoder(order="sorted")
_PAST_THE_END = frozenset((400, 404, 416, 422))
_NUMBERED = "page", "offset"
_NO_WAY_ON = "the service gives no way to the next page"
_REPEATED = "the service repeated a page"
_NO_LIST = "the next page was not a list"


def read_list(
    call: Call,
    step: Step,
    paging: Paging,
    bound: Bound,
    make: Callable[[Bound], Request],
    cursor: str | None,
) -> Flow[Part]:
    # Times such as "-30m" must stay where they were while a list is read.
    moving = {name: call.checked.given[name] for name in call.checked.resolved}
    filters = _filters(call, step, bound, moving)
    links = Links(call, step)
    if cursor:
        place = yield from cursors.decode(cursor, filters, call.store, links.only_pages)
        times = {name: value for name, value in place.times.items() if name in moving}
        bound = [(each, _as_first(value, times.get(each.argument))) for each, value in bound]
    else:
        times = {
            each.argument: _storable(value) for each, value in bound if each.argument in moving
        }
        place = Place(part=step.part, times=times)
    reader = _Reader(call, step, paging, bound, make, links, place)
    part = yield from reader.read(call.checked.limit or DEFAULT_LIMIT)
    if reader.is_list and not part.error:
        going_on = None
        if reader.place:
            harmless = links.only_pages(reader.place)
            going_on = yield from cursors.encode(
                reader.place, filters, call.store, harmless=harmless
            )
        part.data = reader.items
        part.page = Page(going_on, reader.total, reader.extra, reader.obstacle)
        if reader.obstacle:
            part.notes.append(f"There may be more, but {reader.obstacle}. Narrow the filters.")
        part.notes += reader.notes
    return part


@dataclass(slots=True)
class _Reader:
    call: Call
    step: Step
    paging: Paging
    bound: Bound
    make: Callable[[Bound], Request]
    links: Links
    place: Place | None  # None once the list has ended
    items: list[Any] = field(default_factory=list)
    total: int | None = None
    extra: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_list: bool = False
    obstacle: str = ""  # why the list ended where it may not be complete

    def read(self, limit: int) -> Flow[Part]:
        """Fills `items`, and returns the first answer."""
        first = yield from self._read_page(limit)
        for _ in range(MOST_REQUESTS - 1):
            if first.error or not self.is_list or not self.place or len(self.items) >= limit:
                break
            later = yield from self._read_page(limit - len(self.items))
            if later.error and not self.items:
                return later
            if later.error:
                self.notes.append(f"The next page could not be read: {later.error.message}")
                break
        return first

    def _read_page(self, wanted: int) -> Flow[Part]:
        assert self.place
        paging = self.paging
        place = self.place = places.sized(paging, self.place, wanted)
        request = self.make(self.bound + places.parameters(paging, place))
        if paging.follows_links:
            self.links.follow(request, place)
        part, headers = yield from exchange(self.call, self.step, request)
        if paging.undescribed and not part.error:
            paging = self.paging = replace(paging, items=locate_list(part.data) or paging.items)
        items = UNSET if part.error else dig(part.data, paging.items)
        past_the_end = part.error is not None and part.status in _PAST_THE_END
        if self._tries_page_zero(place) and (past_the_end or items == []):
            self.place = replace(place, position=1)
            return (yield from self._read_page(wanted))
        if part.error and self._may_be_too_many(part.error, place):
            self.paging = replace(paging, max_size=place.size // 2)
            self.place = replace(place, size=0)
            return (yield from self._read_page(wanted))
        if place.guessed and past_the_end:
            self.place, self.total, self.is_list = None, place.before, True
            return Part(self.step, status=part.status)
        if part.error:
            return part
        around = part.beside | (part.data if isinstance(part.data, dict) else {})
        signals = read_signals(around, headers, paging)
        if not isinstance(items, list):
            # Many backends leave out a list that is empty, or write it as null.
            is_empty = items in (None, UNSET) and (signals.more or not other_fields(around, paging))
            if not is_empty or not isinstance(part.whole, dict):
                if self.is_list and part.data:
                    self.obstacle = _NO_LIST
                self.place = None
                return part
            items = []
        self.is_list = True
        self._take(place, items, signals, wanted, other_fields(around, paging))
        if self.obstacle and signals.token is not None:
            self.extra["next"] = signals.token  # some argument of the tool may take it
        return part

    def _take(
        self, place: Place, items: list[Any], signals: Signals, wanted: int, extra: dict[str, Any]
    ) -> None:
        paging = self.paging
        maybe_first = paging.style == "page" and place.position == 1
        if items and repeats(place.mark, items, loosely=maybe_first and paging.first is None):
            self.place = None
            if maybe_first and not is_uniform(items):
                self.place = replace(place, position=2)
            elif self._was_the_last(place, items, signals):
                self.total = place.before
            else:
                self.obstacle = _REPEATED
            return
        for name, value in extra.items():
            earlier = self.extra.get(name)
            both = isinstance(value, list) and isinstance(earlier, list) and value != earlier
            self.extra[name] = earlier + value if both else value
        seen = place.before + len(items)
        if paging.size or paging.style != "none":  # beside a whole list, a total may be a price
            if signals.total is not None and signals.total >= seen:
                self.total = signals.total
            elif signals.count is not None and signals.count > seen:
                self.total = signals.count
        if (signals.total or 0) > len(items):
            self.call.connection.true_totals.add(self.step.id)
        if paging.style == "none" and self._is_whole_series(items):
            wanted = len(items)
        self.items += items[place.skip : place.skip + wanted]
        following = self._following(place, items, signals)
        if following is None and not self.obstacle:
            self.total = seen
        cut = place.skip + wanted < len(items)
        self.place = replace(place, skip=place.skip + wanted, guessed=False) if cut else following
        if cut:
            self.obstacle = ""  # it is met again when the rest of this page has been read

    def _following(self, place: Place, items: list[Any], signals: Signals) -> Place | None:
        paging, seen = self.paging, place.before + len(items)
        more = signals.more
        if more is None and self.total is not None:
            counted = not place.before and self.total == len(items)
            more = None if counted and self._may_count_itself(place, items) else seen < self.total
            self.total = None if more is None else self.total
        if more is None and paging.link_header and len(items) < place.size:
            more = False
        if more is False:
            return None
        position: Any = places.next_position(paging, place, items, signals)
        path = ""
        if position is None and signals.link and paging.follows_links:
            position, path = self._linked(signals.link, place)
        if (position or path) and (position, path) != (place.position, place.path):
            mark = mark_of(items) if items else place.mark
            moved = replace(place, position=position, path=path, skip=0)
            return replace(moved, before=seen, mark=mark, guessed=not more)
        is_full = bool(paging.size) and len(items) == place.size
        if paging.style == "none" and is_full and place.size != paging.max_size and not position:
            return replace(place, skip=len(items), guessed=False)
        # A full first page with no word of a next one: the backend may page in a way we missed.
        untold = (
            is_full and place.position is None and not (paging.link_header or paging.next_field)
        )
        if position:  # the same as before, which some backends echo, or repeat on an empty page
            is_stuck = bool(items) and bool(more) and not signals.may_echo
        else:
            is_stuck = bool(signals.more or (items and (more or untold)))
        self.obstacle = _NO_WAY_ON if is_stuck else ""
        return None

    def _may_count_itself(self, place: Place, items: list[Any]) -> bool:
        """Whether to look past a first page that holds exactly the total, which may be its own."""
        paging = self.paging
        if not items or self.step.id in self.call.connection.true_totals:
            return False
        if paging.style in _NUMBERED or paging.last_item:
            return not places.is_short(paging, place, items)
        return paging.style == "none" and len(items) == place.size

    def _was_the_last(self, place: Place, items: list[Any], signals: Signals) -> bool:
        """Whether a page came again only because the backend gives its last for any past the end."""
        if not place.guessed or is_uniform(items):
            return False
        moved_before = len(items) < min(place.before, place.size)
        is_counted = signals.total == place.before and len(items) != place.size
        return moved_before or is_counted or places.is_short(self.paging, place, items)

    def _linked(self, link: str, place: Place) -> tuple[Changes, str]:
        """A link's path counts only if it goes below ours, or its query leads nowhere new."""
        first_page = self.make(self.bound + places.parameters(self.paging, Place(place.size)))
        changes, path = self.links.changes(link, first_page), self.links.path(link, first_page)
        is_below = path.startswith(f"{first_page.path.rstrip('/')}/")
        return changes, path if is_below or not changes or place.path else ""

    def _may_be_too_many(self, error: Error, place: Place) -> bool:
        """Whether the backend refused a size that its spec allows, and a smaller one would do."""
        paging = self.paging
        is_free = place.position is None or paging.style in ("offset", "cursor")
        if not paging.size or not is_free or place.skip or place.size // 2 < paging.min_size:
            return False
        # At a guessed place, the refusal would otherwise be taken for the end of the list.
        is_suspect = place.guessed or paging.size in error.message
        return is_suspect and place.size > DEFAULT_LIMIT and error.type == "invalid_params"

    def _tries_page_zero(self, place: Place) -> bool:
        paging = self.paging
        unknown = paging.style == "page" and paging.first is None
        return unknown and paging.position_required and place.position is None

    def _is_whole_series(self, items: list[Any]) -> bool:
        """A time series is summarised whole, and its first points would mislead."""
        if self.call.checked.limit or self.call.checked.cursor or len(items) <= DEFAULT_LIMIT:
            return False
        from ..shaping.series import is_series

        return is_series(items)


def _filters(call: Call, step: Step, bound: Bound, moving: dict[str, Any]) -> bytes:
    values = [
        (each.wire, moving.get(each.argument, value)) for each, value in bound if value is not None
    ]
    return _CANONICAL.encode([call.tool.name, step.service, step.operation, values])


def _as_first(value: Any, first: Any) -> Any:
    """A time as it was on the first call. A cursor cannot change its form, as into an object."""
    if isinstance(value, dict) and isinstance(first, dict):
        return {name: _as_first(each, first.get(name)) for name, each in value.items()}
    if isinstance(value, list) and isinstance(first, list) and len(value) == len(first):
        return list(map(_as_first, value, first, strict=True))
    kinds = (str,) if isinstance(value, str) else (int, float)
    return first if type(first) in kinds and not isinstance(value, dict | list) else value


def _storable(value: Any) -> Any:
    return float(value) if isinstance(value, Decimal) else value
