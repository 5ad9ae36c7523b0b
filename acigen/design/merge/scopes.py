"""The same thing under different owners: the issues of a repository, of an organisation, of me."""

from collections import defaultdict
from collections.abc import Hashable

from acigen.design import verbs
from acigen.design.drafts import Draft, likeness
from acigen.design.endpoints import Endpoint
from acigen.design.merge.alternatives import alternate, can_alternate, merge_alike
from acigen.design.routes import KEY, Segments, noun_in
from acigen.design.words import plural

_REASON = "scopes: the same subject under different owners, chosen by the arguments given"


def merge_scopes(drafts: list[Draft]) -> list[Draft]:
    """Reads under owners that hold many kinds of thing, such as accounts."""

    def bucket(endpoint: Endpoint) -> Hashable | None:
        return None if endpoint.writes else _bucket(endpoint, endpoint.scope)

    return merge_alike(drafts, bucket, _same_subject, _REASON)


def merge_owners(drafts: list[Draft]) -> list[Draft]:
    """Reads under any top-level owner that did not become its facets."""

    def bucket(endpoint: Endpoint) -> Hashable | None:
        return None if endpoint.writes else _bucket(endpoint, endpoint.owner)

    return merge_alike(drafts, bucket, _same_subject, _REASON)


def merge_writes(drafts: list[Draft]) -> list[Draft]:
    """The same change under different owners. What can be read there must be alike too."""
    readers = {
        (member.endpoint.operation.service, member.endpoint.route.segments): member.endpoint
        for draft in drafts
        for member in draft.members
        if not member.endpoint.writes
    }

    def reader(endpoint: Endpoint) -> Endpoint | None:
        service, segments = endpoint.operation.service, endpoint.route.segments
        lengths = range(len(segments), len(endpoint.owner), -1)
        return next(filter(None, (readers.get((service, segments[:n])) for n in lengths)), None)

    def bucket(endpoint: Endpoint) -> Hashable | None:
        # At the top level a path names the thing itself; under an owner, perhaps only a tie to it.
        return _bucket(endpoint, endpoint.owner) if endpoint.writes and endpoint.owner else None

    def agree(one: Endpoint, other: Endpoint) -> bool:
        if one.operation.service != other.operation.service or not _same_inputs(one, other):
            return False
        mine, theirs = reader(one), reader(other)
        if mine and theirs:
            return _same_subject(mine, theirs)
        # An action belongs to its owner: to cancel an order is not to cancel a shipment.
        nested = len(one.route.segments) > len(one.owner) + 1
        return (
            nested and bool(one.scope and other.scope) and one.route.version == other.route.version
        )

    return merge_alike(drafts, bucket, agree, _REASON)


def _bucket(endpoint: Endpoint, owner: Segments) -> Hashable | None:
    tail = endpoint.route.segments[len(owner) :]
    if not tail or tail[0] == KEY:
        return None
    operation, verb = endpoint.operation, verbs.plain_verb(endpoint.phrase.verb)
    action = "" if verb in verbs.READ else {"remove": "delete", "set": "update"}.get(verb, verb)
    return (
        operation.method,
        action,
        tail,
        endpoint.route.extension,
        operation.path.partition("#")[2],
    )


def _same_subject(one: Endpoint, other: Endpoint) -> bool:
    alike = likeness(one, other)
    if one.operation.service != other.operation.service:
        # Two services' lists are one only if they are provably the same list.
        return one.is_list and alike == 1 and bool(one.subject and one.subject.name)
    if one.route.version != other.route.version or _need_other_inputs(one, other):
        return False
    if any(
        a.owner_keys & (b.keys - b.owner_keys) for a, b in ((one, other), (other, one)) if b.owner
    ):
        return False  # one name for the owner here and for the thing there
    if one.scope and other.scope:
        return alike is None or alike >= 0.5
    tail = one.route.segments[len(one.owner) :]
    is_resource = one.is_list or len(tail) > 1 or one.tree.is_collection(one.route.segments)
    if not one.is_list and not (one.owner and other.owner):
        # Under an owner, /teams/{team}/repos/{repo} may be a tie to the thing and not the thing.
        is_resource = is_resource and (one.keys < other.keys or other.keys < one.keys)
    if alike is None:
        # With no schema to go by, a top-level collection or the same filters must vouch for it.
        mine, theirs = ({each.name for each in endpoint.filters} for endpoint in (one, other))
        same_filters = one.is_list and bool(mine) and mine == theirs
        return is_resource and (len(tail) > 2 or same_filters or not (one.owner and other.owner))
    return is_resource and alike >= 0.8


def _need_other_inputs(one: Endpoint, other: Endpoint) -> bool:
    mine, theirs = ({e.name for e in each.filters if e.required} for each in (one, other))
    return bool(mine and theirs) and mine != theirs


def _same_inputs(one: Endpoint, other: Endpoint) -> bool:
    mine, theirs = ({each.name for each in endpoint.filters} for endpoint in (one, other))
    needs = [{each.name for each in endpoint.filters if each.required} for endpoint in (one, other)]
    same_body = one.request.body_type == other.request.body_type
    return same_body and needs[0] == needs[1] and len(mine ^ theirs) <= 2


def merge_narrowings(drafts: list[Draft]) -> list[Draft]:
    """/workflows/{id}/runs joins /runs beside it: one more key narrows the same list."""
    lists = [draft for draft in drafts if draft.is_free and not draft.lead.writes]
    wide: dict[Hashable, list[Draft]] = defaultdict(list)
    for draft in lists:
        for member in draft.modes:
            wide[member.endpoint.operation.service, member.endpoint.route.segments].append(draft)
    now = {draft: draft for draft in drafts}
    for draft in lists:
        if now[draft] is not draft or len(draft.members) > 1:
            continue
        for segments in _widenings(draft.lead.route.segments):
            found = wide.get((draft.lead.operation.service, segments), ())
            host = next((each for each in found if each in now), None)
            if host and _narrows(draft, now[host]):
                now[host] = alternate(now[host], now.pop(draft), _REASON)
                break
    return list(now.values())


def _widenings(segments: Segments) -> list[Segments]:
    """The path without its last keys, or without the item that its last segment is under."""
    if len(segments) > 1 and segments[-1] == KEY and segments[-2] != KEY:
        return [segments[:-1], segments[:-2]]
    if len(segments) > 2 and segments[-2:] == (KEY, KEY) and segments[-3] != KEY:
        return [segments[:-2]]
    if len(segments) < 3 or segments[-2] != KEY or KEY in (segments[-1], segments[-3]):
        return []
    return [segments[:-2] + segments[-1:], segments[:-3] + segments[-1:]]


def _narrows(narrow: Draft, wide: Draft) -> bool:
    if {narrow.lead.operation.method, wide.lead.operation.method} & {"HEAD", "OPTIONS"}:
        return False
    alike = likeness(narrow.lead, wide.lead) or 0
    if narrow.lead.route.is_item:
        # The same report for fewer things, not one member of a collection.
        said = narrow.lead.phrase.object[-1:] == wide.lead.phrase.object[-1:]
        noun, kinds = noun_in(narrow.lead.route.segments), narrow.lead.phrase.object[:-1]
        if noun != noun_in(wide.lead.route.segments) and noun in map(plural, kinds[-1:]):
            return False  # a step execution is no execution of the job
        by_id = narrow.lead.names_one and narrow.lead.route.by_id
        return alike == 1 and said and not by_id and can_alternate(wide, narrow)
    if not narrow.lead.is_list or narrow.lead.route.segments[-1] == "count":
        return False
    return (
        alike >= 0.9
        and not _need_other_inputs(narrow.lead, wide.lead)
        and can_alternate(wide, narrow)
    )
