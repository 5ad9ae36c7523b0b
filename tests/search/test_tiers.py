"""Which tools are sent each turn."""

import pytest
from clinic import clinic, clinic_tools, resource
from msgspec.structs import replace

from acigen.design.config import Config
from acigen.design.tiers import assign_tiers
from acigen.review.cost import cost_report
from acigen.runtime import Toolset
from acigen.runtime.plan import Traces
from benchmarks import corpus
from benchmarks.tiers import plan_of, sent_by
from support import make_tools, spec


@pytest.fixture(scope="module")
def plan():
    return clinic_tools().plan


def core(plan):
    return {tool.name for tool in plan.tools if tool.tier == "core"}


def retiered(plan, calls, previous=None):
    tools = tuple(replace(tool, tier="tail") for tool in plan.tools)
    traces = Traces({f"api: {operation}": count for operation, count in calls.items()})
    return assign_tiers(replace(plan, tools=tools, traces=traces), Config(), previous)


def many(count, **options):
    paths = {}
    for number in range(count):
        paths |= resource(f"kind{chr(97 + number % 26)}{chr(97 + number // 26)}thing", **options)
    return spec(paths)


def within_budget(plan):
    sent = sent_by(Toolset(plan))
    return sent.tools <= 12 and sent.spaced <= 1500


def test_a_small_set_is_sent_whole():
    plan = make_tools(many(3)).plan
    assert not plan.tiered and len(core(plan)) == len(plan.tools) == 15


def test_the_largest_small_set_defers_nothing():
    tools = make_tools(many(4))
    assert len(tools.plan.tools) == 20
    assert "defer_loading" not in str(tools.schemas("anthropic", deferred=True))


def test_a_small_set_can_be_put_behind_search():
    config = {"tiers": "search", "tools": {"get_kindaathing": {"tier": "core"}}}
    tools = make_tools(many(3), config)
    assert core(tools.plan) == {"get_kindaathing"}
    assert "search_tools" in {each["name"] for each in tools.schemas("mcp")}


def test_a_few_long_definitions_are_not_small():
    long = {f"create_kind{letter}athing": {"description": "Word " * 1100} for letter in "abc"}
    plan = make_tools(many(3), {"tools": long}).plan
    assert plan.tiered and within_budget(plan)


def test_a_guessed_core_fills_the_budget_only_among_few_tools():
    few, lots = (make_tools(many(count)).plan for count in (5, 20))
    assert len(core(few)) > len(core(lots)) and within_budget(few)


def test_without_traces_the_core_is_a_few_central_reads(plan):
    assert plan.tiered and within_budget(plan)
    assert "search_patients" in core(plan)
    assert not any(tool.writes for tool in plan.tools if tool.tier == "core")


def test_traces_choose_the_core(plan):
    traced = retiered(plan, {"POST /rooms": 40, "GET /weather": 9})
    assert {"create_room", "get_weather"} <= core(traced)


def test_a_core_from_traces_fills_the_budget_and_no_more(plan):
    traced = retiered(plan, {step.operation: 5 for tool in plan.tools for step in tool.steps})
    assert 5 < len(core(traced)) <= 8 and within_budget(traced)


def test_the_core_does_not_churn(plan):
    calls = {step.operation: 10 for tool in plan.tools for step in tool.steps[:1]}
    first = retiered(plan, calls)
    assert retiered(plan, calls, first) == first and retiered(plan, {}, plan) == plan
    assert "update_webhook" not in core(first)
    update = "PATCH /webhooks/{webhook_id}"
    assert "update_webhook" in core(retiered(plan, calls | {update: 12}))
    assert core(retiered(plan, calls | {update: 12}, first)) == core(first)
    assert "update_webhook" in core(retiered(plan, calls | {update: 50}, first))


def test_the_user_has_the_last_word():
    document = clinic()
    document["paths"]["/weather"]["get"]["x-acigen"] = {"tier": "core"}
    tools = {"delete_room": {"name": "raze", "tier": "core"}, "search_patients": {"tier": "tail"}}
    chosen = core(make_tools(document, {"tools": tools}).plan)
    assert {"raze", "get_weather"} <= chosen and "search_patients" not in chosen


def test_tiers_off_sends_everything():
    tools = clinic_tools({"tiers": "off"})
    sent = {each["name"] for each in tools.schemas("mcp")}
    assert {tool.name for tool in tools.plan.tools} <= sent and "search_tools" not in sent


def test_the_cost_is_reported_and_too_much_is_warned_of(plan):
    sentence, warnings = cost_report(plan)
    assert "tokens; search finds the rest" in sentence and not warnings
    _, [warning] = cost_report(make_tools(many(30), {"tiers": "off"}).plan)
    assert warning.source.pointer == "/tiers" and "`include`" in warning.hint


def test_the_index_of_subjects_is_bounded():
    tools = make_tools(many(150))
    description = tools.tool("search_tools").description
    assert description.endswith("and more.") and len(description) <= 1024
    assert within_budget(tools.plan)


@pytest.mark.corpus
@pytest.mark.parametrize("api", corpus.SEVEN)
def test_a_real_api_fits_the_budget_whatever_is_traced(api):
    plan = plan_of(api)
    assert core(plan) and within_budget(plan)
    calls = {f"{step.service}: {step.operation}": 1 for tool in plan.tools for step in tool.steps}
    tools = tuple(replace(tool, tier="tail") for tool in plan.tools)
    assert within_budget(assign_tiers(replace(plan, tools=tools, traces=Traces(calls)), Config()))
