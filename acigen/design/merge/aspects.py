"""Reads side by side under a path that has no read of its own: /stats/daily, /stats/weekly."""

from collections import defaultdict
from collections.abc import Hashable

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.drafts import MAX_FACETS, Draft, Member, clash
from acigen.design.endpoints import Endpoint
from acigen.design.routes import KEY, Segments
from acigen.design.words import is_plural, words

ARGUMENT = "view"
_REASON = "views: sides of one subject that take the same arguments"
_DEEPEST = 2  # segments in the name of a view


def merge_aspects(drafts: list[Draft]) -> list[Draft]:
    groups: dict[Hashable, list[Draft]] = defaultdict(list)
    for draft in sorted(drafts, key=lambda each: each.lead.id):
        groups[_bucket(draft)].append(draft)
    kept = groups.pop(None, [])
    for group in groups.values():
        members = [_as_view(member) for draft in group for member in draft.members]
        if _is_one_subject(group, members):
            reasons = (
                *(reason for draft in group for reason in draft.reasons),
                f"merge: {_REASON}",
            )
            kept.append(Draft(tuple(members), tuple(dict.fromkeys(reasons))))
        else:
            kept += group
    return kept


def _is_one_subject(group: list[Draft], members: list[Member]) -> bool:
    """A few paths out of many under one name share a namespace, not a subject."""
    lead = group[0].lead
    most = 3 * len(group) >= lead.tree.branches(subject_path(lead))
    distinct = len({member.view for member in members}) == len(group)
    holds_things = lead.tree.holds_collections(subject_path(lead)) > 1
    # Lists of different things are not sides of whatever they are filed under.
    are_things = any(
        is_plural(member.view.removesuffix("_list").rpartition("_")[2]) for member in members
    )
    is_subject = not _SUBJECTS.isdisjoint(words(" ".join(subject_path(lead)[-2:])))
    return (
        1 < len(group) <= MAX_FACETS
        and most
        and distinct
        and not holds_things
        and (is_subject or bool(members[0].keys) and not are_things)
        and not clash(members)
    )


def subject_path(endpoint: Endpoint) -> Segments:
    """The path of which the endpoint shows one side, or ()."""
    segments, tree = endpoint.route.segments, endpoint.tree
    if endpoint.route.is_item or tree.is_collection(segments):
        return ()
    for length in range(
        len(segments) - 1, max(len(segments) - 1 - _DEEPEST, len(endpoint.scope)), -1
    ):
        path = segments[:length]
        if path[-1] == KEY or tree.is_collection(path) or tree.has_operation(path):
            break
        if tree.branches(path) > 1 and (length > 1 or path[0] in _SUBJECTS):
            return path
    return ()


# At the top level most words are namespaces of unrelated things, such as /admin and /public.
_SUBJECTS = frozenset(
    "analytics config insights metrics reports settings statistics stats status traffic usage".split()
)


def _bucket(draft: Draft) -> Hashable | None:
    lead = draft.lead
    if not draft.is_free or draft.facets or draft.has_views or lead.writes or lead.is_check:
        return None
    if lead.operation.method != "GET" or lead.phrase.verb not in verbs.GET | {"list"}:
        return None
    is_call = ":" in lead.operation.path.rpartition("/")[2]
    if is_call or not verbs.WRITE.isdisjoint(lead.route.segments[-1:]):
        return None
    modes = frozenset(
        (subject_path(member.endpoint), member.keys, frozenset(member.arguments))
        for member in draft.members
    )
    if not all(path for path, _, _ in modes) or ARGUMENT in draft.members[0].arguments:
        return None
    return lead.operation.service, lead.route.version, modes


def _as_view(member: Member) -> Member:
    segments = member.endpoint.route.segments
    return replace(
        member, view="_".join(segments[len(subject_path(member.endpoint)) :]), switch=ARGUMENT
    )
