"""From endpoints to named drafts: the user's groups, then remembered ones, then new ones."""

from msgspec.structs import replace

from acigen.design.config import Config, ToolConfig
from acigen.design.declared import declared_draft, keys_of, split
from acigen.design.drafts import Draft, Member
from acigen.design.faults import CONFIG, refused
from acigen.design.merge import merge
from acigen.design.merge.sequences import add_sequels
from acigen.design.names import name_tools
from acigen.design.survey import Survey
from acigen.runtime.plan import Traces
from acigen.runtime.record import is_write


def group(survey: Survey, config: Config, traces: Traces) -> list[Draft]:
    drafts = [
        declared_draft(
            name,
            [survey.ready(survey.live[key], config.tools[name]) for key in keys],
            survey.memory,
        )
        for name, keys in survey.listed.items()
    ]
    drafts += _remembered(survey, config, drafts)
    claimed = _claimed(drafts)
    drafts += [Draft((Member(each),)) for key, each in survey.live.items() if key not in claimed]
    if config.merge:
        drafts = add_sequels(merge(drafts), traces, survey.services)
    drafts = name_tools(drafts, set(config.workflows))
    if any(tool.split for tool in config.tools.values()):
        drafts = name_tools(split(drafts, config), set(config.workflows))
    return sorted(
        (_reconsidered(draft, survey, config) for draft in drafts), key=lambda draft: draft.name
    )


def _remembered(survey: Survey, config: Config, declared: list[Draft]) -> list[Draft]:
    names = {draft.name for draft in declared} | config.workflows.keys()
    claimed = _claimed(declared)
    free = {key: endpoint for key, endpoint in survey.live.items() if key not in claimed}
    drafts = [draft if config.merge else draft.alone() for draft in survey.memory.drafts(free)]
    drafts += survey.memory.excluded(config, free)
    return [draft for draft in drafts if draft.name not in names]


def _claimed(drafts: list[Draft]) -> set[str]:
    return {member.endpoint.id for draft in drafts for member in draft.members}


def _reconsidered(draft: Draft, survey: Survey, config: Config) -> Draft:
    """The draft at the risk, and with the paging, that acigen.yaml gives its name."""
    changes = (config.tools[key] for key in reversed(keys_of(draft, config)))
    change = next((each for each in changes if each.risk or each.paging is not None), None)
    if draft.declared or change is None:
        return draft
    if change.risk and is_write(change.risk) != draft.lead.writes and len(draft.members) > 1:
        hint = "add `split: true`, and the risk applies to its first operation alone"
        raise refused(
            CONFIG.child("tools", draft.name, "risk"),
            f"{draft.name} merges several operations",
            hint,
        )
    for_facets = ToolConfig(risk=change.risk)
    members = (
        replace(each, endpoint=survey.ready(each.endpoint, for_facets if each.part else change))
        for each in draft.members
    )
    return replace(draft, members=tuple(members))
