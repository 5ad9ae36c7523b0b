"""The same thing under different owners: the issues of a repository, of an organisation, of me."""

from collections import defaultdict
from collections.abc import Hashable

from acigen.design import verbs
from acigen.design.drafts import Draft, likeness
from acigen.design.endpoints import Endpoint
from acigen.design.merge.alternatives import alternate, can_alternate, merge_alike
from acigen.design.routes import KEY, Segments
from acigen.design.words import stems

_REASON = "scopes: the same subject under different owners, chosen by the arguments given"


def merge_scopes(drafts: list[Draft]) -> list[Draft]:
    """Owners that hold many kinds of thing, such as accounts."""

    def bucket(endpoint: Endpoint) -> Hashable | None:
        return _bucket(endpoint, endpoint.scope)

    return merge_alike(drafts, bucket, _same_subject, _REASON)


def merge_owners(drafts: list[Draft]) -> list[Draft]:
    """Any top-level owner, for what did not become one of its facets."""

    def bucket(endpoint: Endpoint) -> Hashable | None:
        return _bucket(endpoint, owner_of(endpoint))

    return merge_alike(drafts, bucket, _same_subject, _REASON)


def owner_of(endpoint: Endpoint) -> Segments:
    segments = endpoint.route.segments
    if endpoint.scope or KEY not in segments[1:3]:
        return endpoint.scope
    end = segments.index(KEY)
    while end < len(segments) and segments[end] == KEY:
        end += 1
    return segments[:end] if end < len(segments) else ()


def _bucket(endpoint: Endpoint, owner: Segments) -> Hashable | None:
    tail = endpoint.route.segments[len(owner) :]
    if not tail or tail[0] == KEY:
        return None
    # An action belongs to its owner: to cancel an order is not to cancel a shipment.
    if (
        endpoint.writes
        and KEY not in tail
        and len(tail) == 1
        and endpoint.phrase.verb not in _MAKES
    ):
        return None
    operation = endpoint.operation
    action = verbs.plain_verb(endpoint.phrase.verb) if endpoint.writes else ""
    return (
        operation.method,
        action,
        tail,
        endpoint.route.extension,
        operation.path.partition("#")[2],
    )


_MAKES = verbs.CREATE | {"add"}


def _same_subject(one: Endpoint, other: Endpoint) -> bool:
    if one.operation.service != other.operation.service:
        # Two services' lists are one only if they are provably the same list.
        return one.is_list and likeness(one, other) == 1 and bool(one.subject and one.subject.name)
    if one.route.version != other.route.version or _mixes_relations(one, other):
        return False
    if one.writes and not _same_body(one, other):
        return False
    alike = likeness(one, other)
    tail = one.route.segments[len(owner_of(one)) :]
    is_resource = one.is_list or KEY in tail or one.tree.is_collection(one.route.segments)
    if one.scope and other.scope:
        return alike is None or alike >= 0.5
    if alike is None:
        # With no schema to go by, only a top-level collection vouches for a nested one.
        tops = [each for each in (one, other) if not owner_of(each)]
        return is_resource and (bool(tops) or (one.writes and _same_collection(one, other)))
    return is_resource and alike >= 0.8


def _mixes_relations(one: Endpoint, other: Endpoint) -> bool:
    """Whether the inputs that are not about the owner differ too much for one tool."""
    mine, theirs = ({each.name for each in endpoint.filters} for endpoint in (one, other))
    needed = {each.name for endpoint in (one, other) for each in endpoint.filters if each.required}
    return not needed <= (mine & theirs) | one.keys - mine | other.keys - theirs


def _same_body(one: Endpoint, other: Endpoint) -> bool:
    mine, theirs = ({each.name for each in endpoint.filters} for endpoint in (one, other))
    return len(mine ^ theirs) <= 2 and one.request.body_type == other.request.body_type


def _same_collection(one: Endpoint, other: Endpoint) -> bool:
    mine, theirs = stems(one.phrase.object), stems(other.phrase.object)
    return mine[-1:] == theirs[-1:] and one.route.keys[-1:] == other.route.keys[-1:]


def merge_narrowings(drafts: list[Draft]) -> list[Draft]:
    """/workflows/{id}/runs joins /runs beside it: one more key narrows the same list."""
    lists = [draft for draft in drafts if draft.is_free and draft.lead.is_list]
    wide: dict[Hashable, list[Draft]] = defaultdict(list)
    for draft in lists:
        for member in draft.modes:
            wide[member.endpoint.operation.service, member.endpoint.route.segments].append(draft)
    now = {draft: draft for draft in drafts}
    for draft in lists:
        if now[draft] is not draft or len(draft.members) > 1:
            continue
        for segments in _widenings(draft.lead.route.segments):
            hosts = [
                host
                for host in wide.get((draft.lead.operation.service, segments), ())
                if host in now
            ]
            if hosts and _narrows(draft, now[hosts[0]]):
                now[hosts[0]] = alternate(now[hosts[0]], now.pop(draft), _REASON)
                break
    return list(now.values())


def _widenings(segments: Segments) -> list[Segments]:
    if len(segments) < 3 or segments[-2] != KEY or KEY in (segments[-1], segments[-3]):
        return []
    return [segments[:-2] + segments[-1:], segments[:-3] + segments[-1:]]


def _narrows(narrow: Draft, wide: Draft) -> bool:
    alike = likeness(narrow.lead, wide.lead) or 0
    return (
        alike >= 0.9
        and not _mixes_relations(narrow.lead, wide.lead)
        and can_alternate(wide, narrow)
    )
