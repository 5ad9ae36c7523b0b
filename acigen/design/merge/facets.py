"""Parts of one thing, in any service, fetched together with it by `include`."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from acigen.design.argument_names import BARE, singular_noun
from acigen.design.drafts import MAX_FACETS, Draft, Member, clash, likeness
from acigen.design.endpoints import Endpoint, Input
from acigen.design.routes import KEY, Segments, noun_in
from acigen.design.stakes import CREDENTIALS
from acigen.design.words import snake, stems, words
from acigen.runtime.http.styles import is_json
from acigen.runtime.plan import Earlier

_REASON = "facets: parts of one thing, under the same keys"
# They change how a list is shown, not what is in it.
_PRESENTATION = frozenset(
    "sort_by order direction sort_order sort_direction expand embed locale lang language market"
    " fields include max_age pretty opt_pretty opt_fields time_zone timezone".split()
)
_MAX_OWN_INPUTS = 2

Parents = dict[Segments, list[tuple[Draft, Member]]]


def add_facets(drafts: list[Draft]) -> list[Draft]:
    parents: Parents = defaultdict(list)
    for draft in drafts:
        if can_host(draft) and not draft.declared and _is_thing(draft.lead):
            for member in draft.modes:
                parents[stems(member.endpoint.route.segments)].append((draft, member))
    offers: dict[Draft, list[tuple[str, Draft]]] = defaultdict(list)
    for draft in drafts:
        if draft.is_free and not draft.has_views and (found := _host_of(draft, parents)):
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
    """A list counts only if it has no filters, which its facets would seem to share."""
    return not endpoint.is_check and not (endpoint.is_list and endpoint.filters)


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


def _host_of(draft: Draft, parents: Parents) -> tuple[Draft, str] | None:
    """The one tool and name under which every mode of the draft would be a facet."""
    found = {next(_placements(member, parents), None) for member in draft.members}
    return found.pop() if len(found) == 1 else None


def _placements(member: Member, parents: Parents) -> Iterator[tuple[Draft, str]]:
    endpoint = member.endpoint
    if not _is_data(endpoint) or endpoint.needs_own_tool:
        return
    for address, name in _addresses(endpoint):
        fitting = [pair for pair in parents.get(stems(address), ()) if pair[1].keys == member.keys]
        parent = _nearest(endpoint, fitting)
        if parent and parent[1].endpoint.is_list and not _is_about_list(endpoint, parent[1]):
            continue
        if parent and _is_secret_of(endpoint, parent[1].endpoint):
            return
        if parent and parent[1] is not member and _needs_little(member, parent[1]):
            yield parent[0], name
        if parent:
            return


def _is_secret_of(endpoint: Endpoint, parent: Endpoint) -> bool:
    """To be allowed to read a server is not to be allowed its key."""
    if endpoint.risk <= parent.risk or endpoint.is_list or not endpoint.subject:
        return False
    return bool(CREDENTIALS.search(" ".join(words(" ".join(endpoint.subject.properties)))))


def _is_about_list(endpoint: Endpoint, parent: Member) -> bool:
    """As its count is, and a selection of its members is not."""
    alike = likeness(endpoint, parent.endpoint)
    return (
        alike is not None
        and alike < 0.4
        and not endpoint.tree.is_collection(endpoint.route.segments)
    )


def _addresses(endpoint: Endpoint) -> Iterator[tuple[Segments, str]]:
    """Where the parent could be, and what the facet would be called there."""
    segments = endpoint.route.segments
    for depth in (1, 2, 3):
        address, tail = segments[:-depth], segments[-depth:]
        if KEY in tail or not address:
            break
        if address == (KEY,) and endpoint.keys <= BARE | {"parent", "resource"}:
            break  # /{name} could be anything
        if KEY in address or endpoint.tree.is_caller(address):
            yield address, "_".join(tail).removeprefix("get_").removeprefix("list_")
    # As /shipments?order_id= and /shipments/by-order/{order_id} do, it may name its parent by a key.
    if len(endpoint.keys) == 1 and (noun := noun_in(segments)):
        owner, _, kind = next(iter(endpoint.keys)).rpartition("_")
        if owner and kind in BARE and owner != singular_noun(noun):
            own = [each for each in endpoint.route.literals if singular_noun(each) != owner]
            yield (owner, KEY), noun_in(tuple(own))
        elif segments[1:] == (owner, KEY) and endpoint.tree.is_collection(segments[:1]):
            yield (owner, KEY), segments[0]  # as /payments/order/{order_id} does


def _nearest(
    endpoint: Endpoint, parents: list[tuple[Draft, Member]]
) -> tuple[Draft, Member] | None:
    """The parent in the same service and version, else the only one there is."""
    service, version = endpoint.operation.service, endpoint.route.version
    local = [pair for pair in parents if pair[1].endpoint.operation.service == service]
    exact = [pair for pair in local if pair[1].endpoint.route.version == version]
    choices = exact or local or [pair for pair in parents if _same_identity(endpoint, pair[1])]
    return choices[0] if len(choices) == 1 else None


def _same_identity(endpoint: Endpoint, parent: Member) -> bool:
    """Two services may give one word to two things: each makes its own, or their ids differ."""
    segments = endpoint.route.segments
    if KEY in segments[:-1] and endpoint.tree.has_operation(segments[: segments.index(KEY)]):
        return False
    for mine in endpoint.inputs:
        if mine.name in parent.keys:
            schemas = mine.field.schema, parent.arguments[mine.name].field.schema
            if {"integer", "uuid"} <= {word for s in schemas for word in (*s.types, s.format)}:
                return False
    return bool(parent.keys)


def _is_data(endpoint: Endpoint) -> bool:
    """A download, a redirect or a yes-or-no by status code is a decision of its own."""
    responses, media_type = endpoint.operation.responses, endpoint.answer.media_type
    fetches = words("".join(endpoint.route.segments[-1:]))[:1] == ("download",)
    fetches = fetches or endpoint.phrase.verb in {"download", "export"}
    if endpoint.writes or endpoint.operation.method != "GET" or fetches:
        return False
    if media_type:
        return is_json(media_type)
    return "200" in responses or not (
        endpoint.is_check or any(code.startswith("3") for code in responses)
    )


def _needs_little(member: Member, parent: Member) -> bool:
    own = [
        each
        for name, each in member.arguments.items()
        if name not in member.keys and not _is_presentation(each, parent)
    ]
    if member.endpoint.is_list:
        return not own
    return len(own) <= _MAX_OWN_INPUTS


def _is_presentation(each: Input, parent: Member) -> bool:
    names = {each.name, snake(each.field.binding.wire)}
    shared = each.name in parent.arguments
    return shared or each.field.binding.location == "header" or not names.isdisjoint(_PRESENTATION)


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
