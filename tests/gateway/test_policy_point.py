"""Previews, `allow`, approval, the validator and rate limits."""

import asyncio
import re
import time

import pytest
from msgspec.structs import replace
from small_plan import PLAN, TEXT, changed, create, shop, tool, with_service

from acigen.runtime import Error, Role
from acigen.runtime.plan import Argument
from acigen.runtime.settings import ServiceSettings
from support import Answer

DELETE = {"order_id": "o1", "dry_run": False}


def test_a_preview_says_nothing_was_done_then_what_and_how(recorder):
    result = shop(recorder, allow="L3").call("create_order", {"item": "tea", "count": "2"})
    key = result.data["idempotency_key"]
    assert result.text.splitlines() == [
        "Nothing was done. This would send:",
        f"POST {recorder.url}/orders",
        '{"item":"tea","count":2}',
        f'To do it, call again with dry_run=false and idempotency_key="{key}".',
    ]
    assert (result.ok, result.to_dict()["preview"], recorder.requests) == (True, True, [])


def test_a_preview_keeps_a_given_key_and_otherwise_issues_a_new_one(recorder):
    tools = shop(recorder)
    keys = [
        tools.call("create_order", {"item": "tea", "idempotency_key": key}).data["idempotency_key"]
        for key in (None, None, "mine")
    ]
    assert len(set(keys)) == 3
    assert keys[2] == "mine"
    assert "idempotency_key" not in tools.call("delete_order", {"order_id": "o1"}).text


def test_a_preview_says_already_that_the_level_is_not_allowed(recorder):
    text = shop(recorder).call("delete_order", {"order_id": "o1"}).text
    assert "It is L4, and only L2 is allowed" in text
    text = shop(recorder, approver=lambda _: True).call("delete_order", {"order_id": "o1"}).text
    assert "ask for approval" in text


def test_a_preview_of_a_replacement_lists_what_it_may_clear(recorder):
    tools = shop(recorder)
    result = tools.call("update_order", {"order_id": "o1", "address": {"city": "Oslo"}})
    assert "may clear what you left out: item, address.street, options.note." in result.text
    whole = {"item": "x", "address": {"city": "a", "street": "b"}, "note": "n"}
    assert "clear" not in tools.call("update_order", {"order_id": "o1", **whole}).text


def test_a_preview_shows_the_headers_and_hides_the_secrets_of_a_url(recorder):
    def text(where, **arguments):
        named = (Argument(name, TEXT) for name in arguments)
        plan = replace(PLAN, tools=(tool("unlock", "L3", "POST /door", *named, where=where),))
        return shop(recorder, plan).call("unlock", arguments).text

    assert '/door\ntenant: "north"\n' in text("header", tenant="north")
    assert "/door?room=12&pin=[redacted]\n" in text("query", room="12", pin="4711")


def test_a_preview_is_short_and_an_approval_is_whole(recorder):
    item = "x" * 5000 + "\u202ethe end"
    tools = shop(recorder)
    assert len(tools.call("create_order", {"item": item}).text) < 600
    assert (
        "x" * 5000 + "\\u202ethe end"
        in tools.needs_approval("create_order", create(item=item)).text
    )


@pytest.mark.parametrize(
    ("allow", "runs"), [(None, False), ("L3", False), ("L4", True), ("L5", True)]
)
def test_a_write_runs_only_within_allow(recorder, allow, runs):
    result = shop(recorder, allow=allow).call("delete_order", DELETE)
    assert (result.ok, len(recorder.requests)) == (runs, runs)
    assert runs or result.error.type == "approval_required"


def test_a_sensitive_read_is_subject_to_allow(recorder):
    tools = shop(recorder, changed("get_order", risk="L2"), allow="L1")
    assert tools.call("get_order", {"order_id": "o1"}).error.type == "approval_required"


@pytest.mark.parametrize(
    "extra", [{"allow": "L5"}, {"options": {"allow": "L5"}}, {"approver": True}]
)
def test_no_argument_raises_allow(recorder, extra):
    tools = shop(recorder)
    assert not tools.call("delete_order", DELETE | extra).ok
    assert not tools.call(
        "call_write_tool", {"name": "delete_order", "arguments": DELETE, **extra}
    ).ok
    assert not recorder.requests


@pytest.mark.parametrize(
    ("options", "level"),
    [
        ({}, "L2"),
        ({"env": "staging"}, "L4"),
        ({"env": "staging", "allow": "L2"}, "L2"),
        ({"role": "clerk"}, "L3"),
        ({"role": "clerk", "allow": "L5"}, "L3"),
        ({"role": "clerk", "allow": "L2"}, "L2"),
        ({"role": Role(tools=("*",)), "allow": "L5"}, "L5"),
    ],
)
def test_the_level_in_force(recorder, options, level):
    assert shop(recorder, **options).allow == level


@pytest.mark.parametrize(
    ("answer", "runs"), [(True, True), (False, False), (None, False), ("no", False)]
)
def test_only_a_yes_from_the_approver_lets_a_write_run(recorder, answer, runs):
    asked = []
    tools = shop(recorder, approver=lambda approval: asked.append(approval) or answer)
    result = tools.call("delete_order", DELETE)
    assert (result.ok, len(recorder.requests)) == (runs, runs)
    assert asked == [tools.needs_approval("delete_order", DELETE)]
    assert (asked[0].tool, asked[0].risk) == ("delete_order", "L4")
    assert f"DELETE {recorder.url}/orders/o1" in asked[0].text


def test_an_approver_may_be_async_and_slower_than_the_timeout(recorder):
    async def approver(approval):
        await asyncio.sleep(1.1)
        return True

    tools = shop(recorder, timeout=1)
    assert asyncio.run(tools.acall("create_order", create("k"), approver=approver)).ok


def test_the_approver_is_not_asked_about_reads_previews_or_wrong_calls(recorder):
    tools = shop(recorder, approver=pytest.fail)
    for name, arguments in (
        ("get_order", {"order_id": "o1"}),
        ("delete_order", {"order_id": "o1"}),
        ("delete_order", {"dry_run": False}),
        ("call_read_tool", {"name": "delete_order", "arguments": DELETE}),
    ):
        assert tools.needs_approval(name, arguments) is None
        tools.call(name, arguments)
    assert [request.method for request in recorder.requests] == ["GET"]


def test_an_approval_is_bound_to_the_exact_call(recorder):
    tools = shop(recorder)
    direct = tools.needs_approval("create_order", create(due="in 2h"))
    wrapped = {"name": "create_order", "arguments": create(due="in 2h")}
    assert asyncio.run(tools.aneeds_approval("call_write_tool", wrapped)).digest == direct.digest
    assert tools.needs_approval("create_order", create(due="in 3h")).digest != direct.digest


def test_an_exception_of_the_approver_passes_through_and_holds_no_key(recorder):
    def interrupt(approval):
        raise LookupError("ask later")

    tools = shop(recorder)
    with pytest.raises(LookupError, match="ask later"):
        tools.call("create_order", create("k"), approver=interrupt)
    assert not recorder.requests
    assert not tools.call("create_order", create("k"), approver=lambda _: True).replayed
    assert len(recorder.requests) == 1


def test_the_validator_runs_before_any_preview_or_approval(recorder):
    def at_most_ten(tool, arguments):
        return "At most 10 of an item." if arguments["count"] > 10 else None

    tools = shop(recorder, validator=at_most_ten, approver=pytest.fail)
    for dry_run in (True, False):
        result = tools.call("create_order", create(count="11", dry_run=dry_run))
        assert (result.error.type, result.error.message) == ("rejected", "At most 10 of an item.")
    assert tools.needs_approval("create_order", create(count=11)) is None
    assert tools.call("create_order", {"item": "tea", "count": 10}).preview


def test_the_validator_sees_what_a_relative_time_came_to(recorder):
    seen = []
    tools = shop(recorder, validator=lambda tool, arguments: seen.append(arguments["due"]))
    tools.call("create_order", {"item": "tea", "due": "2h ago"})
    assert re.match(r"\d{4}-\d\d-\d\d", seen[0])


def test_a_validator_refuses_in_several_ways(recorder):
    def raises(tool, arguments):
        raise ValueError("Closed today.")

    async def names_the_field(tool, arguments):
        return Error("invalid_params", "No such order.", "order_id")

    errors = [
        shop(recorder, validator=each).call("get_order", {"order_id": "o1"}).error
        for each in (raises, names_the_field, lambda *_: False)
    ]
    assert [error.type for error in errors] == ["rejected", "invalid_params", "rejected"]
    assert (errors[0].message, errors[1].field) == ("Closed today.", "order_id")
    assert not recorder.requests


def test_a_redaction_mark_is_not_written_back(recorder):
    recorder.reply({"password": "hunter2-hunter2"})
    tools = shop(recorder, allow="L3")
    mark = tools.call("get_order", {"order_id": "o1"}).to_dict()["data"]["password"]
    arguments = {"order_id": "o1", "address": {"street": f"1 {mark}"}, "dry_run": False}
    error = tools.call("update_order", arguments).error
    assert "may be cleared" in error.hint
    assert (error.type, error.field, len(recorder.requests)) == (
        "invalid_params",
        "address.street",
        1,
    )


def test_each_caller_has_a_rate_limit_of_their_own(recorder):
    tools = shop(recorder, rate_limit="2/min")
    assert tools.for_caller("ann").call("delete_order", {"order_id": "o1"}).preview  # costs nothing
    results = [tools.for_caller("ann").call("search_orders") for _ in range(3)]
    assert [result.ok for result in results] == [True, True, False]
    error = results[2].error
    assert (error.type, error.retryable, len(recorder.requests)) == ("rate_limit", True, 2)
    assert 0 < error.retry_after <= 60
    assert tools.for_caller("bob").call("search_orders").ok


def test_a_service_has_one_rate_limit_for_all_callers_and_facets(recorder):
    tools = shop(recorder, with_service(settings=ServiceSettings(rate_limit="2/h")), allow="L5")
    assert tools.for_caller("ann").call("get_order", {"order_id": "o1", "include": ["notes"]}).ok
    assert tools.for_caller("bob").call("search_orders").error.type == "rate_limit"
    assert tools.call("refund_order", DELETE).ok  # another service


def test_a_rate_limit_frees_up(recorder):
    tools = shop(recorder, rate_limit="1/s", allow="L3")
    assert tools.call("search_orders").ok
    time.sleep(1.05)
    assert tools.call("search_orders").ok


def test_nobody_is_asked_about_a_call_over_the_rate_limit(recorder):
    tools = shop(recorder, rate_limit="1/h", approver=pytest.fail)
    tools.call("search_orders")
    assert tools.call("delete_order", DELETE).error.type == "rate_limit"


def test_a_tool_has_a_timeout_of_its_own(recorder):
    recorder.handler = lambda request: time.sleep(1) or Answer({})
    tools = shop(recorder, changed("search_orders", timeout=0.1))
    assert tools.call("search_orders").error.type == "timeout"


def test_each_call_continues_or_starts_a_trace(recorder):
    tools, trace_id = shop(recorder), "0af7651916cd43dd8448eb211c80319c"
    result = tools.call("search_orders", traceparent=f"00-{trace_id}-b7ad6b7169203331-00")
    assert result.trace_id == trace_id
    assert re.fullmatch(
        f"00-{trace_id}-(?!b7ad6b)[0-9a-f]{{16}}-00", recorder.last.headers["traceparent"]
    )
    recorder.reply({}, status=403)
    result = tools.call("search_orders", traceparent="junk\r\nX: 1")
    assert recorder.last.headers["traceparent"].split("-")[1] == result.error.trace_id != trace_id
