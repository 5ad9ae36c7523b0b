"""The groupings that acigen.yaml asks for: tools made of listed operations, and splits."""

from acigen.design.config import Config
from acigen.design.drafts import MAX_FACETS, Draft, Member, clash
from acigen.design.endpoints import Endpoint
from acigen.design.faults import CONFIG, refused
from acigen.design.memory import DECLARED, Memory
from acigen.design.merge.alternatives import why_ambiguous
from acigen.design.merge.sequences import facet_name
from acigen.design.words import snake
from acigen.spec.ir import Source


def declared_draft(name: str, endpoints: list[Endpoint], memory: Memory) -> Draft:
    """The first operation leads. Another is a facet if it can run beside it, else an alternative."""
    source = CONFIG.child("tools", name, "operations")
    lead, *others = {endpoint.id: endpoint for endpoint in endpoints}.values()
    members = [Member(lead)]
    for endpoint in others:
        if endpoint.writes != lead.writes:
            message = f"{lead.operation.key} and {endpoint.operation.key} are a read and a write"
            raise refused(source, message, "only a workflow may chain them")
        beside = not lead.writes and endpoint.keys <= lead.keys and (endpoint.keys or not lead.keys)
        members.append(Member(endpoint, _free_part(lead, endpoint, members) if beside else ""))
    members.sort(key=lambda member: bool(member.part))
    draft = Draft(tuple(members), (DECLARED,), name, memory.declared(name), declared=True)
    _check(draft, source)
    return draft


def _free_part(lead: Endpoint, endpoint: Endpoint, members: list[Member]) -> str:
    name, route = facet_name(lead, endpoint), endpoint.route
    longer = ("_".join(route.literals[-2:]), snake(f"{endpoint.operation.service} {name}"))
    taken = {member.part for member in members}
    return next((each for each in (name, *longer) if each not in taken), name)


def _check(draft: Draft, source: Source) -> None:
    if why := why_ambiguous(draft.members):
        raise refused(source, f"these cannot be one tool: {why}")
    if name := clash(draft.members):
        raise refused(source, f"these cannot be one tool: {name!r} means something else in each")
    if len(draft.facets) > MAX_FACETS:
        raise refused(source, f"a tool has at most {MAX_FACETS} facets")


def keys_of(draft: Draft, config: Config) -> list[str]:
    """The keys under `tools` that mean this tool: its designed name, and that from x-acigen."""
    return [key for key in dict.fromkeys((draft.name, draft.name_in_spec)) if key in config.tools]


def split(drafts: list[Draft], config: Config) -> list[Draft]:
    """One tool for each operation of those marked `split`. The first keeps the name."""
    marked = [d for d in drafts if any(config.tools[key].split for key in keys_of(d, config))]
    kept = [draft for draft in drafts if draft not in marked] + [draft.alone() for draft in marked]
    housed = {member.endpoint for draft in kept for member in draft.mains}
    for endpoint in dict.fromkeys(member.endpoint for draft in marked for member in draft.members):
        if endpoint not in housed:
            kept.append(Draft((Member(endpoint),)))
    return kept
