"""One thing under several keys, and one list with its search."""

from collections.abc import Hashable

from acigen.design import verbs
from acigen.design.drafts import Draft, likeness
from acigen.design.endpoints import Endpoint
from acigen.design.merge.alternatives import alternate, can_alternate, merge_alike
from acigen.design.routes import KEY, SEARCHES, Segments, is_lookup, noun_in
from acigen.design.words import FIELDS, is_plural, mentions, plural, stems, words

_UNIQUE = frozenset(
    "barcode code email handle isbn key login mobile name no number phone reference sku slug"
    " username uuid".split()
)


def merge_lookups(drafts: list[Draft]) -> list[Draft]:
    reason = "lookup keys: these fetch the same thing by different keys"
    drafts = merge_alike(drafts, _by_collection, _same_thing, reason)
    return merge_alike(drafts, _by_type, _same_noun, reason)


def _collection(endpoint: Endpoint) -> Segments | None:
    """The collection of which the endpoint fetches one member."""
    route = endpoint.route
    segments = route.segments
    if endpoint.writes or endpoint.is_list or endpoint.operation.method != "GET" or not segments:
        return None
    if endpoint.tree.is_caller(segments):
        return segments[:-1] or ("users",)
    if endpoint.tree.is_collection(segments) and not route.is_item and not endpoint.keys:
        return None  # the whole collection, whatever its reply is said to be
    if len(segments) == 1 and endpoint.tree.is_collection((plural(segments[0]),)):
        return segments
    if not route.is_item:
        by_key = endpoint.finds_one or (is_lookup(segments[-1]) and endpoint.keys)
        return segments[:-1] if by_key or segments[-1] in {"latest", "current"} else None
    while segments[-1:] == (KEY,):
        segments = segments[:-1]
    if len(segments) > 1 and endpoint.tree.is_collection(segments[:-1]) and segments[-2] != KEY:
        # As in /users/by-email/{email} and /releases/tags/{tag}.
        names_key = mentions(words(route.keys[-1]), words(segments[-1])[-1])
        is_own = is_plural(segments[-1]) and route.by_id  # as /orders/drafts/{draft_id} is
        if is_lookup(segments[-1]) or (names_key and not is_own):
            return segments[:-1]
    return segments


def _by_collection(endpoint: Endpoint) -> Hashable | None:
    collection = _collection(endpoint)
    return (endpoint.operation.service, stems(collection)) if collection else None


def _same_thing(one: Endpoint, other: Endpoint) -> bool:
    if _nested(one, other) or one.route.version != other.route.version:
        return False
    alike = likeness(one, other)
    if alike is None:
        ways = _way_in(one), _way_in(other)
        return any(ways) and all(map(_is_unique, (one, other), ways, strict=True))
    return alike >= 0.8


def _way_in(endpoint: Endpoint) -> tuple[str, ...]:
    """The words by which its path departs from /things/{key}, such as "by email"."""
    collection = _collection(endpoint) or ()
    return words(" ".join(endpoint.route.segments[len(collection) :]))


def _is_unique(endpoint: Endpoint, way: tuple[str, ...]) -> bool:
    """With no reply to go by: an email singles out one thing, and a status does not."""
    if not way or endpoint.tree.is_caller(endpoint.route.segments):
        return True
    named = way[way.index("by") + 1 :] if "by" in way else () if way == ("lookup",) else way
    key = named or words(" ".join(sorted(endpoint.keys)))
    return key in {("id",), ("external", "id")} or not _UNIQUE.isdisjoint(key[-1:])


def _nested(one: Endpoint, other: Endpoint) -> bool:
    """As /files/{id} and /files/{id}/{revision}: a further key is not another key."""
    nested = one.keys < other.keys or other.keys < one.keys
    return nested and one.route.is_item and other.route.is_item


def _by_type(endpoint: Endpoint) -> Hashable | None:
    collection, subject = _collection(endpoint), endpoint.subject
    if collection and subject and subject.name and subject.properties and KEY not in collection:
        return endpoint.operation.service, endpoint.route.version, subject.name
    return None


def _same_noun(one: Endpoint, other: Endpoint) -> bool:
    if one.route.keys == other.route.keys != () and not (_way_in(one) or _way_in(other)):
        return False  # one key in two places, as in /cars/{id} and /cars/uk/{id}
    fetches = one.phrase.verb in verbs.READ and not _nested(one, other)
    said = (each.phrase.object for each in (one, other) if each.phrase_source == "summary")
    is_many = any(is_plural(word) and word not in FIELDS for each in said for word in each[-1:])
    return fetches and not is_many and stems(one.phrase.object) == stems(other.phrase.object)


def merge_searches(drafts: list[Draft]) -> list[Draft]:
    """/orders/search joins /orders, as do /search/orders and /orders/by-status."""
    free = [draft for draft in drafts if draft.is_free and draft.lead.is_list]
    hosts = {
        _address(draft.lead, _listed(draft.lead)): draft
        for draft in reversed(free)
        if _is_plain(draft.lead)
    }
    result = dict.fromkeys(drafts)
    for draft in free:
        endpoint = draft.lead
        address = _address(endpoint, _listed(endpoint))
        if _is_plain(endpoint):
            continue
        # With no plain list, searches join each other, if their replies vouch for it.
        host = hosts.setdefault(address, draft)
        alike = likeness(host.lead, endpoint)
        same_items = _is_plain(host.lead) if alike is None else alike >= 0.8
        if host is not draft and same_items and can_alternate(host, draft):
            del result[host], result[draft]
            hosts[address] = alternate(
                host, draft, "list and search: one list, with or without a query"
            )
            result[hosts[address]] = None
    return list(result)


def _is_plain(endpoint: Endpoint) -> bool:
    """As /orders and /order/list are."""
    segments = endpoint.route.segments
    return _listed(endpoint) == segments or segments[-1] == "list"


def _address(endpoint: Endpoint, segments: Segments) -> Hashable:
    return endpoint.operation.service, endpoint.route.version, stems(segments)


def _listed(endpoint: Endpoint) -> Segments:
    """The path of the plain list that a search is over."""
    segments = endpoint.route.segments
    if len(segments) == 2 and segments[0] == "search" and segments[1] != KEY:
        return segments[1:]
    last = segments[-1] if segments else ""
    if (last in SEARCHES or last == "list" or is_lookup(last)) and len(segments) > 1:
        return segments[:-1] if segments[-2] == noun_in(segments[:-1]) else segments
    return segments
