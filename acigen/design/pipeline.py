"""The passes in their order: from specs and overrides to a plan."""

from collections.abc import Sequence

from msgspec.structs import replace

from acigen.design.assemble import assemble
from acigen.design.config import Config
from acigen.design.describe import Boilerplate, describe
from acigen.design.domains import domains_of
from acigen.design.drafts import Draft
from acigen.design.examples import example_of
from acigen.design.faults import CONFIG, stale
from acigen.design.fold import everywhere, fold
from acigen.design.grouping import group
from acigen.design.labels import Nouns
from acigen.design.overrides import Override, final_names, overridden, overrides_of
from acigen.design.pins import Pins
from acigen.design.prose import clip, plain
from acigen.design.references import check_references
from acigen.design.relations import Relations
from acigen.design.secrets import check_no_secrets
from acigen.design.selection import why_filtered
from acigen.design.services import narrowed
from acigen.design.shapes import Shapes
from acigen.design.survey import Survey
from acigen.design.tiers import assign_tiers
from acigen.design.workflows import workflow_tool
from acigen.runtime.plan import FORMAT, Plan, Service, Tool, Traces
from acigen.runtime.settings import Settings
from acigen.spec.ir import Api


def design(
    name: str, apis: Sequence[Api], config: Config, previous: Plan | None, traces: Traces
) -> Plan:
    """Raises InputError where the configuration does not fit the specs."""
    check_no_secrets(config)
    survey, shapes = Survey(apis, config, previous), Shapes()
    pins = survey.pins
    drafts = group(survey, config, traces)
    tools = _tools(drafts, config, survey.services, shapes, pins)
    workflows = [
        overridden(
            workflow_tool(key, each, survey, shapes),
            None,
            overrides_of(key, None, config),
            config,
            pins,
        )
        for key, each in config.workflows.items()
    ]
    for key in sorted(config.arguments.keys() - pins.used):
        known = {argument.name for tool in tools.values() for argument in tool.arguments}
        raise stale(CONFIG.child("arguments", key), "argument", key, known)
    plan = Plan(
        format=FORMAT,
        name=name,
        services=survey.services,
        tools=(),
        description=config.description
        or (clip(plain(apis[0].description), 200) if len(apis) == 1 else ""),
        version=config.version,
        settings=narrowed(config, Settings),
        excluded={
            draft.name: tuple(dict.fromkeys(member.endpoint.id for member in draft.members))
            for draft in drafts
            if draft not in tools
        },
        traces=traces,
        shapes=shapes.finish(),
    )
    finished = [_with_example(tool, draft, plan) for draft, tool in tools.items()] + workflows
    plan = replace(plan, tools=tuple(sorted(finished, key=lambda tool: tool.name)))
    check_references(plan, config)
    pins.check(plan, survey.memory.endpoint)
    plan = replace(plan, skipped=survey.skipped(plan))
    return assign_tiers(plan, config, previous, survey.live.values())


def _tools(
    drafts: list[Draft],
    config: Config,
    services: dict[str, Service],
    shapes: Shapes,
    pins: Pins,
) -> dict[Draft, Tool]:
    overrides = {draft: overrides_of(draft.name, draft, config) for draft in drafts}
    names = final_names(overrides, config)
    drafts = [draft for draft in drafts if not _is_excluded(draft, overrides[draft], config)]
    nouns, boilerplate, relations = Nouns(drafts), Boilerplate(drafts), Relations(drafts, names)
    domains, ubiquitous = domains_of(drafts), everywhere(drafts)
    tools = {}
    for draft in drafts:
        tool = fold(assemble(draft, domains[draft], services, shapes), draft, ubiquitous)
        tool = relations.relate(describe(tool, draft, boilerplate, nouns), draft)
        tool = overridden(tool, draft, overrides[draft], config, pins)
        if names[draft] != draft.name:
            tool = replace(tool, name=names[draft], designed_as=draft.name)
        tools[draft] = tool
    return tools


def _is_excluded(draft: Draft, own: list[Override], config: Config) -> bool:
    """By name, or by a filter that matches the risk that the user has since given it."""
    filtered = not draft.declared and why_filtered(draft.lead, config)
    return bool(filtered) or any(each.exclude for each, _ in own)


def _with_example(tool: Tool, draft: Draft, plan: Plan) -> Tool:
    example = None if tool.examples else example_of(tool, draft, plan)
    return replace(tool, examples=(example,)) if example else tool
