"""What the patterns share in which the arguments given choose one endpoint of several."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import combinations

from acigen.design.drafts import MAX_FACETS, Draft, Member, clash
from acigen.design.endpoints import Endpoint
from acigen.design.routes import SEARCHES, is_lookup

_MAX_MODES = 5
_MAX_RIVALS = 40  # compared with each draft, so that a huge bucket takes linear time


def merge_alike(
    drafts: list[Draft],
    bucket: Callable[[Endpoint], Hashable | None],
    agree: Callable[[Endpoint, Endpoint], bool],
    reason: str,
) -> list[Draft]:
    """Join the drafts of one bucket whose endpoints agree and can be told apart."""
    buckets: dict[Hashable, list[Draft]] = defaultdict(list)
    for draft in drafts:
        buckets[bucket(draft.lead) if draft.is_free else None].append(draft)
    kept = buckets.pop(None, [])
    for group in buckets.values():
        start = len(kept)
        for draft in sorted(group, key=_precedence) if len(group) > 1 else group:
            for place in range(max(start, len(kept) - _MAX_RIVALS), len(kept)):
                if agree(kept[place].lead, draft.lead) and can_alternate(kept[place], draft):
                    kept[place] = alternate(kept[place], draft, reason)
                    break
            else:
                kept.append(draft)
    return kept


def alternate(host: Draft, guest: Draft, reason: str) -> Draft:
    for own in guest.reasons:
        host = host.joined((), own.removeprefix("merge: "))
    return host.joined(guest.members, reason)


def _precedence(draft: Draft) -> tuple[bool, int, bool, int, str]:
    """What is under no owner leads; then the most specific, whose prose is least likely to mislead."""
    lead, route = draft.lead, draft.lead.route
    own = lead.tree.is_caller(route.segments)
    by_key = any(map(is_lookup, route.segments))
    return bool(lead.owner) or own, -len(route.keys), by_key, len(route.segments), lead.id


def can_alternate(host: Draft, guest: Draft) -> bool:
    members = (*host.members, *guest.members)
    modes = (*host.modes, *guest.modes)
    return (
        len(modes) <= _MAX_MODES
        and len({*host.facets, *guest.facets}) <= MAX_FACETS
        and not (host.has_views or guest.has_views)
        and host.lead.is_list == guest.lead.is_list
        and not why_ambiguous(modes)
        and not why_ambiguous(member for member in members if member.part)
        and not clash(members)
    )


def why_ambiguous(members: Iterable[Member]) -> str:
    """Why the arguments could not safely choose among the members of a part, or ""."""
    for one, other in combinations(members, 2):
        if (one.part, one.view) != (other.part, other.view):
            continue
        pair = f"{one.endpoint.operation.key} and {other.endpoint.operation.key}"
        if one.endpoint.writes != other.endpoint.writes:
            return f"{pair} are a read and a write"
        if one.keys == other.keys and not _is_its_search(other, one):
            return f"{pair} need the same arguments"
        if not one.endpoint.writes:
            continue
        if one.endpoint.risk != other.endpoint.risk:
            return f"{pair} are writes at different levels"
        if one.keys <= other.arguments.keys() or other.keys <= one.arguments.keys():
            return f"of {pair}, a forgotten argument could select the wrong one"
    return ""


def _is_its_search(search: Member, listing: Member) -> bool:
    """With no query or filter of its own given, a search is the plain list."""
    own = search.arguments.keys() - listing.arguments.keys()
    searches = not SEARCHES.isdisjoint(search.endpoint.route.segments)
    return bool(own) and searches and listing.endpoint.is_list
