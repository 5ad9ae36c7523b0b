"""The thing of which a read would be a facet, if any."""

from collections.abc import Iterator

from acigen.design import verbs
from acigen.design.argument_names import BARE, singular_noun
from acigen.design.drafts import MAX_FACETS, Draft, Member, likeness
from acigen.design.endpoints import Endpoint, Input
from acigen.design.routes import KEY, Segments, noun_in
from acigen.design.stakes import CREDENTIALS
from acigen.design.words import snake, stems, words
from acigen.runtime.http.styles import is_json

# They change how a list is shown, not what is in it.
_PRESENTATION = frozenset(
    "sort_by order direction sort_order sort_direction expand embed locale lang language market"
    " fields include max_age pretty opt_pretty opt_fields time_zone timezone".split()
)
_MAX_OWN_INPUTS = 2
_ANY_PATH = frozenset({"name", "parent", "path", "resource"})

type Parents = dict[Segments, list[tuple[Draft, Member]]]


def host_of(draft: Draft, parents: Parents) -> tuple[Draft, str] | None:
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
        if parent is None:
            continue
        host, mode = parent
        if mode.endpoint.is_list and not _is_about_list(endpoint, mode):
            continue
        is_apart = _is_secret_of(endpoint, mode.endpoint) or _is_only_under(endpoint, address)
        if mode is not member and not is_apart and _needs_little(member, mode):
            yield host, name
        return


def _is_secret_of(endpoint: Endpoint, parent: Endpoint) -> bool:
    """To be allowed to read a server is not to be allowed its key."""
    if endpoint.risk <= parent.risk or endpoint.is_list or not endpoint.subject:
        return False
    return bool(CREDENTIALS.search(" ".join(words(" ".join(endpoint.subject.properties)))))


def _is_only_under(endpoint: Endpoint, address: Segments) -> bool:
    """Where nearly every path starts with one key, a list of countries is no part of that thing."""
    tree = endpoint.tree
    return (
        endpoint.is_list and tree.share(address) > 0.9 and tree.branches(address) > 2 * MAX_FACETS
    )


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
        if _could_be_anything(address, endpoint):
            return
        if KEY in address or endpoint.tree.is_caller(address):
            yield address, "_".join(tail).removeprefix("get_").removeprefix("list_")
    # As /shipments?order_id= and /shipments/by-order/{order_id} do, it may name its parent by a key.
    # A header only says where to look.
    in_header = any(
        each.required and each.field.binding.location == "header" for each in endpoint.inputs
    )
    if len(endpoint.keys) == 1 and noun_in(segments) and not in_header:
        owner, _, kind = next(iter(endpoint.keys)).rpartition("_")
        if owner and kind in BARE and not _is_kind_of(owner, endpoint):
            own = [each for each in endpoint.route.literals if singular_noun(each) != owner]
            yield (owner, KEY), noun_in(tuple(own))
        elif segments[1:] == (owner, KEY) and endpoint.tree.is_collection(segments[:1]):
            yield (owner, KEY), segments[0]  # as /payments/order/{order_id} does


def _could_be_anything(address: Segments, endpoint: Endpoint) -> bool:
    """As /{name} could, and /indexing/{name} where an id such as a.b.c.get names the thing."""
    if address == (KEY,):
        return endpoint.keys <= BARE | _ANY_PATH
    is_named_by_id = address[1:] == (KEY,) and endpoint.operation.id.count(".") > 2
    return is_named_by_id and endpoint.route.keys[0] in _ANY_PATH


def _is_kind_of(owner: str, endpoint: Endpoint) -> bool:
    """An import job has a job_id of its own, and is no part of the job that has the same one."""
    noun, clause = singular_noun(noun_in(endpoint.route.segments)), endpoint.phrase.clause
    if not endpoint.route.is_item:
        return noun == owner
    kind = snake(endpoint.subject.name) if endpoint.subject else ""
    by_other = clause[:1] == ("by",) and not {*clause[1:]} <= {*BARE, *words(owner)}
    return by_other or any(f"_{each}".endswith(f"_{owner}") for each in (noun, kind))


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
    """A download, a check, a redirect or a yes-or-no by status code is a decision of its own."""
    operation, media_type = endpoint.operation, endpoint.answer.media_type
    if endpoint.writes or operation.method != "GET":
        return False
    last = words("".join(endpoint.route.segments[-1:]))
    fetches = last[:1] == ("download",) or endpoint.phrase.verb in {"download", "export"}
    said = verbs.opening(operation.summary or operation.description) or endpoint.phrase.verb
    if fetches or said in {"validate", "verify"}:
        return False
    if media_type:
        return is_json(media_type)
    redirects = any(code.startswith("3") for code in operation.responses)
    return "200" in operation.responses or not (endpoint.is_check or redirects)


def _needs_little(member: Member, parent: Member) -> bool:
    own = [
        each
        for name, each in member.arguments.items()
        if name not in member.keys and not _is_presentation(each, parent)
    ]
    if member.endpoint.is_list or any(each.name in {"id", "path"} for each in own):
        return not own  # with a key of its own, it is a lookup
    return len(own) <= _MAX_OWN_INPUTS


def _is_presentation(each: Input, parent: Member) -> bool:
    names = {each.name, snake(each.field.binding.wire)}
    shared = each.name in parent.arguments
    return shared or each.field.binding.location == "header" or not names.isdisjoint(_PRESENTATION)
