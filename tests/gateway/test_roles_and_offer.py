"""What a model is sent and may use, by tier, domain and role."""

import json
import re

import pytest
from msgspec.structs import replace
from small_plan import ORDER_ID, PLAN, TEXT, changed, create, shop

from acigen.runtime import Role, Toolset
from acigen.runtime.plan import Argument, Binding, Earlier, Step
from support import Answer

TIERED = replace(PLAN, tiered=True)
FINDERS = ["search_tools", "call_read_tool", "call_write_tool"]
HELPERS = ["read_range", "get_current_time"]
EVERY = [tool.name for tool in PLAN.tools]


def names(tools):
    return [tool.name for tool in tools]


def test_a_small_set_is_sent_whole():
    assert names(Toolset(PLAN).offered()) == EVERY + HELPERS


def test_a_large_set_is_sent_as_its_core_and_a_search():
    tools = Toolset(TIERED)
    assert names(tools.offered()) == ["get_order", *FINDERS, *HELPERS]
    assert names(tools.offered(all=True)) == EVERY + HELPERS


def test_a_domain_can_be_preloaded():
    offered = names(Toolset(TIERED, domains=["payments"]).offered())
    assert offered == ["get_order", "refund_order", *FINDERS, *HELPERS]


def test_a_built_in_tool_is_offered_only_where_it_is_of_use():
    def builtins(**options):
        return [name for name in names(Toolset(TIERED, **options).offered()) if name not in EVERY]

    assert builtins(role=Role(tools=("get_*", "search_*"))) == [*FINDERS[:2], "read_range"]
    assert builtins(domains=["orders", "archive"]) == ["search_tools", "call_write_tool", *HELPERS]
    assert builtins(domains=["orders", "archive", "payments"]) == HELPERS
    assert builtins(role=Role(tools=("delete_*",)), domains=["orders"]) == []
    assert Toolset(TIERED, role=Role()).offered() == []


def test_the_current_time_is_in_the_configured_zone():
    tools = Toolset(PLAN, time_zone="Asia/Shanghai")
    now = tools.call("get_current_time").text
    assert now.endswith("+08:00")
    assert tools.call("create_order", {"item": "tea", "due": now}).preview


def test_a_cut_result_is_read_on_by_its_caller_alone(recorder):
    recorder.reply(body="".join(f"line {number}\n" for number in range(1, 5001)))
    tools = shop(recorder)
    text = tools.for_caller("ann").call("get_order", {"order_id": "o1"}).text
    arguments = {"handle": re.search(r'handle="(\w+)"', text)[1], "start": "4000", "end": 4001}
    restarted = shop(recorder).for_caller("ann")
    assert "line 4000\nline 4001\n" in restarted.call("read_range", arguments).text
    for other in tools, tools.for_caller("bob"):
        assert other.call("read_range", arguments).error.type == "not_found"


def test_a_cut_result_says_so_when_its_rest_cannot_be_kept(recorder, tmp_path):
    recorder.reply(body="line\n" * 5000)
    tools = shop(recorder, store=tmp_path)  # a folder is no database
    result = tools.call("get_order", {"order_id": "o1"})
    assert result.ok
    assert "could not be kept" in result.text
    assert tools.call("read_range", {"handle": "h1"}).error.type == "unavailable"


def test_a_built_in_tool_reports_all_its_faults():
    error = Toolset(PLAN).call("read_range", {"start": "one", "stop": 2, "end": None}).error
    assert [fault.field for fault in (error, *error.others)] == ["handle", "start", "stop"]


@pytest.mark.parametrize(
    "given",
    [
        {"arguments": {"item": "tea", "dry_run": False}},
        {"arguments": '{"item": "tea", "dry_run": false}'},
        {"arguments": {"item": "tea"}, "dry_run": False},
        {"item": "tea", "dry_run": False},
    ],
)
def test_a_dispatcher_runs_the_tool_that_it_names(recorder, given):
    assert (
        shop(recorder, TIERED, allow="L3")
        .call("call_write_tool", {"name": "create_order", **given})
        .ok
    )
    assert recorder.last.json == {"item": "tea"}


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ({"name": "create_order", "arguments": create()}, "permission_denied"),
        ({"name": "create_order", "arguments": {"item": "tea"}}, "permission_denied"),
        (
            {"name": "call_write_tool", "arguments": {"name": "create_order", **create()}},
            "invalid_params",
        ),
        ({"name": "get_order", "arguments": {"order_id": "1"}, "order_id": "2"}, "invalid_params"),
        ({"name": "get_order", "arguments": [1]}, "invalid_params"),
        ({"name": ["get_order"]}, "invalid_params"),
        ({"name": "get_ordr"}, "unknown_tool"),
    ],
)
def test_the_read_dispatcher_refuses_writes_and_nonsense(recorder, arguments, kind):
    assert shop(recorder, TIERED, allow="L5").call("call_read_tool", arguments).error.type == kind
    assert not recorder.requests


def test_a_role_denies_all_that_it_does_not_list(recorder):
    tools = shop(recorder, role="clerk", allow="L5", approver=lambda _: True)
    assert "refund_order" not in names(tools.permitted())
    refund = {"order_id": "o1", "dry_run": False}
    assert tools.call("refund_order", refund).error.type == "permission_denied"
    assert (
        tools.call("call_write_tool", {"name": "refund_order", **refund}).error.type
        == "permission_denied"
    )
    assert "refund_order" not in tools.call("refund_ordr").text
    assert not recorder.requests


def test_search_respects_the_role():
    tools = Toolset(TIERED)
    assert "refund_order" in tools.call("search_tools", {"query": "refund order"}).text
    clerk = tools.for_caller("ann", role="clerk")
    assert "refund_order" not in clerk.call("search_tools", {"query": "refund order"}).text


def test_a_role_hides_and_refuses_the_facets_of_other_services(recorder):
    tools = shop(recorder, role="viewer")
    shown = json.dumps(tools.schemas("mcp"))
    assert "notes" in shown
    assert "payments" not in shown
    error = tools.call("get_order", {"order_id": "o1", "include": ["notes", "payments"]}).error
    assert (error.type, recorder.requests) == ("permission_denied", [])
    assert (
        tools.call("get_order", {"order_id": "o1", "include": ["x"]}).error.type == "invalid_params"
    )
    assert tools.call("get_order", {"order_id": "o1", "include": ["notes"]}).ok


def test_no_description_or_hint_names_a_denied_tool(recorder):
    recorder.reply({}, status=404)
    for role, named in (None, True), ("viewer", False):
        tools = shop(recorder, role=role)
        assert ("search_orders" in str(tools.tool("get_order").description)) == named
        assert ("search_orders" in tools.call("get_order", {"order_id": "o1"}).text) == named


def test_a_role_loses_the_scopes_chains_and_workflows_of_other_services():
    payment = Argument("payment_id", TEXT)
    by_payment = Step("payments", "GET", "/p/{id}", bindings=(Binding("id", "path", "payment_id"),))
    chained = Binding("id", "path", earlier=Earlier("payments", ("id",)))
    get_order = Toolset(PLAN).tool("get_order")
    plan = changed(
        "get_order",
        steps=(
            *get_order.steps[::2],
            by_payment,
            Step("orders", "GET", "/n/{id}", "notes", bindings=(chained,)),
        ),
        arguments=(*get_order.arguments, payment),
        one_of=((("order_id",), ("payment_id",)),),
    )
    plan = changed("delete_order", plan, workflow=True, steps=get_order.steps)
    tools = Toolset(plan, role=Role(services=("orders",)))
    narrowed = tools.tool("get_order")
    assert (narrowed.steps, narrowed.arguments) == (get_order.steps[:1], (ORDER_ID,))
    assert narrowed.one_of == ((("order_id",),),)
    assert tools.tool("delete_order") is None


def test_a_caller_has_their_own_role_level_and_credential(recorder):
    recorder.handler = lambda request: Answer({"sent": len(request.headers["authorization"])})
    tools = shop(recorder, credentials={"token": "operator-secret"})
    with tools.for_caller("ann", role="clerk", credentials={"token": "ann-secret"}) as ann:
        assert ann.call("create_order", create()).ok
    assert tools.call("create_order", create()).error.type == "approval_required"
    assert tools.call("archive_order", {"order_id": "o1"}).ok
    sent = [request.headers["authorization"] for request in recorder.requests]
    assert sent == ["Bearer ann-secret", "Bearer operator-secret"]


def test_a_caller_keeps_the_role_of_the_tool_set_and_needs_a_name():
    tools = Toolset(PLAN, role="viewer")
    assert names(tools.for_caller("ann").permitted()) == ["get_order"]
    with pytest.raises(ValueError, match="needs a name"):
        tools.for_caller("")
