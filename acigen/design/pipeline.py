"""The passes in their order: from specs and overrides to a plan."""

from collections.abc import Sequence

from msgspec.structs import replace

from acigen.design.assemble import assemble
from acigen.design.config import Config, ServiceConfig
from acigen.design.config_file import tool_config
from acigen.design.declared import declared_draft, listed_operations, split
from acigen.design.describe import Boilerplate, describe
from acigen.design.domains import domains_of
from acigen.design.drafts import Draft, Member
from acigen.design.endpoints import Endpoint, study, with_inputs
from acigen.design.examples import example_of
from acigen.design.faults import CONFIG, stale
from acigen.design.fold import everywhere, fold
from acigen.design.memory import Memory
from acigen.design.merge import merge
from acigen.design.merge.sequences import add_sequels
from acigen.design.names import Nouns, name_tools
from acigen.design.overrides import final_names, override_arguments, override_tool, overrides_of
from acigen.design.prose import clip, plain
from acigen.design.references import check_references
from acigen.design.relations import Relations
from acigen.design.routes import Tree, route_of
from acigen.design.selection import Selectors, check_filters, why_skipped
from acigen.design.services import narrowed, service_of
from acigen.design.shapes import Shapes
from acigen.design.workflows import workflow_tool
from acigen.runtime.plan import FORMAT, Plan, Service, Skipped, Tool, Traces
from acigen.runtime.settings import Settings
from acigen.spec.ir import Api


def design(
    name: str, apis: Sequence[Api], config: Config, previous: Plan | None, traces: Traces
) -> Plan:
    """Raises InputError where the configuration does not fit the specs."""
    services = {
        api.service: service_of(api, config.services.get(api.service, ServiceConfig()))
        for api in apis
    }
    endpoints = [endpoint for api in apis for endpoint in _study(api, services[api.service])]
    check_filters(config, endpoints)
    selectors, memory = Selectors(endpoints), Memory(previous, endpoints)
    listed = listed_operations(config, selectors)
    wanted = {endpoint for each in listed.values() for endpoint in each}
    had_tool = memory.used()
    skipped = {
        e: why for e in endpoints if e not in wanted and (why := why_skipped(e, config, had_tool))
    }
    live = {
        e.id: with_inputs(e, services[e.operation.service]) for e in endpoints if e not in skipped
    }

    declared = [
        declared_draft(key, [live[e.id] for e in each], memory) for key, each in listed.items()
    ]
    drafts = _group(live, declared, memory, config)
    if config.merge:
        drafts = add_sequels(drafts, traces, services)
    nouns = Nouns(drafts)
    drafts = name_tools(drafts, nouns, set(config.workflows))
    if any(tool.split for tool in config.tools.values()):
        drafts = name_tools(split(drafts, config), nouns, set(config.workflows))

    shapes, used = Shapes(), set[str]()
    tools = _tools(drafts, config, services, shapes, nouns, used)
    workflows = [
        workflow_tool(
            key,
            each,
            lambda selector, source: _ready(selectors.find(selector, source), services),
            services,
            shapes,
        )
        for key, each in config.workflows.items()
    ]
    workflows = [override_arguments(tool, None, [], config, used) for tool in workflows]
    for key in sorted(config.arguments.keys() - used):
        known = {argument.name for tool in tools.values() for argument in tool.arguments}
        raise stale(CONFIG.child("arguments", key), "argument", key, known)
    plan = Plan(
        format=FORMAT,
        name=name,
        services=services,
        tools=(),
        description=config.description
        or (clip(plain(apis[0].description), 200) if len(apis) == 1 else ""),
        version=config.version,
        settings=narrowed(config, Settings),
        traces=traces,
        shapes=shapes.finish(),
    )
    finished = [_with_example(tool, draft, plan) for draft, tool in tools.items()] + workflows
    plan = replace(plan, tools=tuple(sorted(finished, key=lambda tool: tool.name)))
    check_references(plan, config)
    return replace(plan, skipped=_skipped(plan, apis, endpoints, skipped))


def _study(api: Api, service: Service) -> list[Endpoint]:
    routes = {operation.path: route_of(operation.path) for operation in api.operations}
    tree = Tree((routes[operation.path] for operation in api.operations), api.title)
    written = {operation.path for operation in api.operations if operation.method != "GET"}
    return [
        study(each, routes[each.path], tree, service, tool_config(each), each.path in written)
        for each in api.operations
    ]


def _ready(endpoint: Endpoint, services: dict[str, Service]) -> Endpoint:
    return with_inputs(endpoint, services[endpoint.operation.service])


def _group(
    live: dict[str, Endpoint], declared: list[Draft], memory: Memory, config: Config
) -> list[Draft]:
    claimed = {member.endpoint.id for draft in declared for member in draft.members}
    free = {key: endpoint for key, endpoint in live.items() if key not in claimed}
    names = {draft.name for draft in declared} | config.workflows.keys()
    remembered = (
        [draft for draft in memory.drafts(free) if draft.name not in names] if config.merge else []
    )
    claimed = {member.endpoint.id for draft in remembered for member in draft.members}
    fresh = [Draft((Member(endpoint),)) for key, endpoint in free.items() if key not in claimed]
    drafts = [*declared, *remembered, *fresh]
    return merge(drafts) if config.merge else drafts


def _tools(
    drafts: list[Draft],
    config: Config,
    services: dict[str, Service],
    shapes: Shapes,
    nouns: Nouns,
    used: set[str],
) -> dict[Draft, Tool]:
    overrides = {
        draft: overrides_of(draft, config) for draft in sorted(drafts, key=lambda each: each.name)
    }
    names = final_names(overrides, config)
    drafts = [draft for draft, own in overrides.items() if not any(each.exclude for each, _ in own)]
    domains, ubiquitous, relations = (
        domains_of(drafts),
        everywhere(drafts),
        Relations(drafts, names),
    )
    boilerplate = Boilerplate(
        list(dict.fromkeys(m.endpoint for draft in drafts for m in draft.members))
    )
    tools = {}
    for draft in drafts:
        tool = fold(assemble(draft, domains[draft], services, shapes), draft, ubiquitous)
        tool = relations.relate(describe(tool, draft, boilerplate, nouns), draft)
        if names[draft] != draft.name:
            tool = replace(tool, name=names[draft], designed_as=draft.name)
        tool = override_arguments(tool, draft, overrides[draft], config, used)
        for change, source in overrides[draft]:
            tool = override_tool(tool, change, source)
        tools[draft] = tool
    return tools


def _with_example(tool: Tool, draft: Draft, plan: Plan) -> Tool:
    example = None if tool.examples else example_of(tool, draft, plan)
    return replace(tool, examples=(example,)) if example else tool


def _skipped(
    plan: Plan, apis: Sequence[Api], endpoints: list[Endpoint], reasons: dict[Endpoint, str]
) -> tuple[Skipped, ...]:
    reached = {(step.service, step.operation) for tool in plan.tools for step in tool.steps}
    skipped = [
        Skipped(
            each.operation.service, each.operation.key, reasons.get(each, "excluded in acigen.yaml")
        )
        for each in endpoints
        if (each.operation.service, each.operation.key) not in reached
    ]
    skipped += [
        Skipped(api.service, each.key, each.diagnostic.code.replace("-", " "), defect=True)
        for api in apis
        for each in api.defective
    ]
    return tuple(sorted(skipped, key=lambda each: (each.service, each.operation)))
