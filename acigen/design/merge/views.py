"""One thing in several forms, chosen by `format`."""

from collections.abc import Hashable

from msgspec.structs import replace

from acigen.design.drafts import FORMAT, Draft, Member, clash
from acigen.design.endpoints import Endpoint
from acigen.design.replies import view_name
from acigen.design.routes import KEY

_REASON = "views: one thing in several forms"
_FORMS = frozenset("csv diff html ics markdown patch pdf raw text txt xlsx xml yaml".split())


def add_views(drafts: list[Draft]) -> list[Draft]:
    """Forms offered by media type, and paths that differ only in the form that they name."""
    hosts: dict[Hashable, Draft] = {}
    kept = []
    for draft in sorted(drafts, key=_json_first):
        endpoint, address = draft.lead, _address(draft.lead)
        has_own_format = FORMAT in draft.members[0].arguments and not _forms(endpoint)
        host = hosts.get(address)
        if not draft.is_free or endpoint.writes or has_own_format:
            kept.append(draft)
        elif host is None and not _last_names_form(endpoint):
            hosts[address] = _with_media_views(draft)
        elif host and len(draft.members) == 1 and (members := _as_views(endpoint, host)):
            hosts[address] = _with_default_view(host).joined(members, _REASON)
        else:
            kept.append(draft)
    return [*kept, *hosts.values()]


def _address(endpoint: Endpoint) -> Hashable:
    """What the forms of one thing have in common."""
    operation, route = endpoint.operation, endpoint.route
    segments = route.segments[:-1] if _last_names_form(endpoint) else route.segments
    return operation.service, route.version, segments, operation.method


def _last_names_form(endpoint: Endpoint) -> bool:
    """As in /pulls/{id}/diff. If that answers in JSON, it is a facet."""
    segments, media_type = endpoint.route.segments, endpoint.answer.media_type
    is_named = segments[-2:-1] == (KEY,) and segments[-1] in _FORMS
    return is_named and view_name(media_type) != "json" and not endpoint.route.extension


def _json_first(draft: Draft) -> tuple[bool, bool, bool, str]:
    extension = draft.lead.route.extension
    return _last_names_form(draft.lead), bool(extension), extension != "json", draft.lead.id


def _with_default_view(draft: Draft) -> Draft:
    if draft.has_views:
        return draft
    default = draft.lead.route.extension or view_name(draft.lead.answer.media_type)
    return replace(draft, members=tuple(replace(member, view=default) for member in draft.members))


def _with_media_views(draft: Draft) -> Draft:
    views = [
        replace(member, view=name)
        for member in draft.members
        for name, _ in member.endpoint.answer.views
    ]
    if not views or any(FORMAT in member.arguments for member in draft.members):
        return draft
    return (
        _with_default_view(draft).joined(views, _REASON)
        if not draft.lead.route.extension
        else draft
    )


def _forms(endpoint: Endpoint) -> list[Member]:
    """The endpoint once for each form that its path can name."""
    if _last_names_form(endpoint):
        return [Member(endpoint, view=endpoint.route.segments[-1])]
    extension = endpoint.route.extension
    if not extension.startswith("{"):
        return [Member(endpoint, view=extension)] if extension else []
    return [
        Member(endpoint, view=value, constants={each.name: value})
        for each in endpoint.inputs
        if each.field.binding.location == "path" and each.field.binding.wire == extension[1:-1]
        for value in each.field.schema.enum
        if isinstance(value, str)
    ]


def _as_views(endpoint: Endpoint, host: Draft) -> list[Member]:
    if host.lead.route.extension.startswith("{"):
        return []
    members = _forms(endpoint)
    offered = {member.view for member in _with_default_view(host).members}
    everyone = (*host.members, *members)
    fits = all(each.keys == host.members[0].keys and each.view not in offered for each in members)
    taken = any(FORMAT in member.arguments for member in everyone)
    return members if fits and not taken and not clash(everyone) else []
