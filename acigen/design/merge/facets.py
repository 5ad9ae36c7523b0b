"""Parts of one thing, in any service, fetched together with it by `include`."""

from collections import defaultdict

from msgspec.structs import replace

from acigen.design.argument_names import singular_noun
from acigen.design.drafts import MAX_FACETS, Draft, Member, clash
from acigen.design.endpoints import Endpoint
from acigen.design.merge.hosts import Parents, host_of
from acigen.design.routes import noun_in
from acigen.design.words import snake, stems
from acigen.runtime.plan import Earlier

_REPORTS = frozenset({"count", "metrics", "statistics", "stats", "usage"})
_REASON = "facets: parts of one thing, under the same keys"


def add_facets(drafts: list[Draft]) -> list[Draft]:
    parents: Parents = defaultdict(list)
    for draft in drafts:
        if can_host(draft) and not draft.declared and _is_thing(draft.lead):
            for member in draft.modes:
                parents[stems(member.endpoint.route.segments)].append((draft, member))
    offers: dict[Draft, list[tuple[str, Draft]]] = defaultdict(list)
    for draft in drafts:
        if draft.is_free and not draft.has_views and (found := host_of(draft, parents)):
            offers[found[0]].append((found[1], draft))
    now = {draft: draft for draft in drafts}
    # Deepest first, so that a guest brings its own facets along, or stays a tool with them.
    for host in sorted(offers, key=lambda each: (-len(each.lead.route.segments), each.lead.id)):
        for name, guest in sorted(offers[host], key=lambda o: _priority(o[0], now.get(o[1], o[1]))):
            if host not in now or guest not in now or guest is host:
                continue
            members = _as_facet(now[guest], name, host)
            if has_room(now[host], members) and not clash((*now[host].members, *members)):
                now[host] = now[host].joined(members, _REASON)
                del now[guest]
    return list(now.values())


def _is_thing(endpoint: Endpoint) -> bool:
    """A list counts only if it has no filters, which its facets would seem to share.

    A thing's usage, though read at the thing's path, does not hold its other parts.
    """
    is_report = endpoint.phrase.noun in _REPORTS and _REPORTS.isdisjoint(endpoint.route.words)
    return not (endpoint.is_check or is_report or (endpoint.is_list and endpoint.filters))


def can_host(draft: Draft) -> bool:
    lead = draft.lead
    return not lead.writes and not lead.is_split and lead.operation.method in {"GET", "POST"}


def has_room(host: Draft, members: list[Member]) -> bool:
    parts = {member.part for member in members}
    return len(host.facets) + len(parts) <= MAX_FACETS and parts.isdisjoint(host.facets)


def _priority(name: str, guest: Draft) -> tuple[bool, bool, int, str]:
    """When not all fit, what has parts or members of its own keeps its tool."""
    is_collection = guest.lead.tree.is_collection(guest.lead.route.segments)
    return bool(guest.facets), is_collection, name.count("_"), name


def _as_facet(guest: Draft, name: str, host: Draft) -> list[Member]:
    members = [replace(each, part=f"{name}_{each.part}".rstrip("_")) for each in guest.members]
    if len(host.modes) > 1 and len(members) == 1 and not members[0].earlier:
        # A caller who looked the thing up by another key does not know these; the reply does.
        others = [mode for mode in host.modes if not members[0].keys <= mode.keys]
        known = frozenset.intersection(*(mode.keys for mode in host.modes))
        fields = {key: _field_for(key, others) for key in members[0].keys - known}
        if others and fields and all(fields.values()):
            earlier = {key: Earlier("", (field,)) for key, field in fields.items()}
            members.append(replace(members[0], earlier=earlier))
    return members


def _field_for(key: str, modes: list[Member]) -> str:
    """The field that holds this key in the reply of each mode, or ""."""
    found = set()
    for mode in modes:
        subject = mode.endpoint.subject
        scalars = [
            name
            for name, each in (subject.properties if subject else {}).items()
            if {"string", "integer"} & set(each.types)
        ]
        nouns = {
            singular_noun(noun_in(mode.endpoint.route.segments)),
            snake(subject.name) if subject else "",
        }
        nouns |= {"_".join(stems(mode.endpoint.phrase.object))}
        exact = [name for name in scalars if snake(name) == key]
        bare = [name for name in scalars for noun in nouns if f"{noun}_{snake(name)}" == key]
        found.add(next(iter(exact + bare), ""))
    return found.pop() if len(found) == 1 else ""
