"""Reads that follow each other, by traces or by a spec's `links`, become facets of the first."""

from collections.abc import Iterator

from msgspec import Struct

from acigen.design.drafts import Draft, Member, clash
from acigen.design.endpoints import Endpoint
from acigen.design.merge.facets import can_host, has_room
from acigen.design.replies import success_of
from acigen.design.routes import noun_in
from acigen.design.words import mentions, singular, words
from acigen.runtime.plan import Earlier, Service, Traces

MIN_SUPPORT = 5
MIN_CONFIDENCE = 0.6

type Path = tuple[str | int, ...]


class _Sequel(Struct, frozen=True):
    first: str
    then: str
    same: dict[str, str]  # by wire name
    from_reply: dict[str, Path]
    reason: str
    unrelated: tuple[str, ...] = ()
    unvalued: bool = False  # the traces held routes only


def add_sequels(drafts: list[Draft], traces: Traces, services: dict[str, Service]) -> list[Draft]:
    endpoints = {
        member.endpoint.id: member.endpoint for draft in drafts for member in draft.members
    }
    homes = {member.endpoint.id: draft for draft in drafts for member in draft.mains}
    now = {draft: draft for draft in drafts}
    for sequel in (*_traced(traces), *_linked(endpoints)):
        host, then = homes.get(sequel.first), endpoints.get(sequel.then)
        if host is None or host not in now or then is None or then.writes or not can_host(host):
            continue
        if any(member.endpoint is then for member in now[host].members):
            continue
        first = next(member for member in host.mains if member.endpoint.id == sequel.first)
        member = _member(sequel, first, then, services[first.endpoint.operation.service])
        if member and has_room(now[host], [member]) and not clash((*now[host].members, member)):
            now[host] = now[host].joined([member], sequel.reason)
            own = homes.get(sequel.then)
            if own and now.get(own) is own and _is_covered(own, member, first):
                del now[own]
    return list(now.values())


def _is_covered(own: Draft, member: Member, first: Member) -> bool:
    """Whether whoever could call the second read can now reach it through the first."""
    may_go = own.is_free and len(own.members) == 1 and not own.lead.needs_own_tool
    return may_go and not member.earlier and first.keys <= member.keys


def _traced(traces: Traces) -> Iterator[_Sequel]:
    for each in sorted(traces.successions, key=lambda each: (-each.count, each.first, each.then)):
        if each.count >= max(MIN_SUPPORT, MIN_CONFIDENCE * traces.calls.get(each.first, 0)):
            reason = f"traces: {each.then} usually follows"
            unvalued = not (each.same or each.from_reply or each.unrelated)
            yield _Sequel(
                each.first, each.then, each.same, each.from_reply, reason, each.unrelated, unvalued
            )


def _linked(endpoints: dict[str, Endpoint]) -> Iterator[_Sequel]:
    for name, endpoint in sorted(endpoints.items()):
        response = None if endpoint.is_list else success_of(endpoint.operation)
        for link in response.links if response else ():
            same, from_reply = {}, {}
            for parameter, value in link.parameters.items():
                wire = parameter.removeprefix("path.").removeprefix("query.")
                if str(value).startswith(("$request.path.", "$request.query.")):
                    same[wire] = value.split(".", 2)[2]
                elif str(value).startswith("$response.body#/"):
                    from_reply[wire] = _path_of(value.partition("#/")[2])
            if len(same) + len(from_reply) == len(link.parameters):
                then = f"{endpoint.operation.service}: {link.operation}"
                yield _Sequel(
                    name, then, same, from_reply, f"links: the spec leads on to {link.operation}"
                )


def _path_of(pointer: str) -> Path:
    keys = (key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/"))
    return tuple(int(key) if key.isdecimal() else key for key in keys)


def _member(sequel: _Sequel, first: Member, then: Endpoint, service: Service) -> Member | None:
    """The second read as a facet, if the first supplies what identifies its subject."""
    given = {each.field.binding.wire: name for name, each in first.arguments.items()}
    part = facet_name(first.endpoint, then)
    names, earlier, apart = {}, {}, {}
    for each in then.inputs:
        wire = each.field.binding.wire
        if sequel.same.get(wire) in given:
            names[each.name] = given[sequel.same[wire]]
        elif path := _within_data(sequel.from_reply.get(wire, ()), first.endpoint, service):
            earlier[each.name] = Earlier("", path)
        elif sequel.unvalued and each.required and each.name in first.keys:
            names[each.name] = each.name
        elif each.field.binding.location == "path" or (each.required and each.name in first.keys):
            return None
        elif wire in sequel.unrelated and each.name in first.arguments:
            apart[each.name] = f"{part}_{each.name}"  # one name, but another value in each call
    if not names and not earlier:
        return None
    return Member(then, part, names=names | apart, earlier=earlier)


def _within_data(path: Path, endpoint: Endpoint, service: Service) -> Path:
    """A path into the raw reply as one into what a call returns. Empty if it leads elsewhere."""
    if service.envelope and service.envelope.data and path[:1] == (service.envelope.data,):
        path = path[1:]
    items = endpoint.paging.items if endpoint.paging else ()
    return path[len(items) :] if path[: len(items)] == items else ()


def facet_name(first: Endpoint, then: Endpoint) -> str:
    known = words(" ".join(first.route.literals))
    noun = words(noun_in(then.route.segments)) or then.phrase.object or ("next",)
    own = [word for word in noun if not mentions(known, word)] or list(noun)
    if then.route.is_item:
        own[-1] = singular(own[-1])
    return "_".join(own)
