"""The fallback tool, repeated failures, nearest paths and the user's summariser."""

import asyncio

import pytest
from msgspec.structs import replace
from small_plan import PLAN, TEXT, changed, create, shop, tool

from acigen.runtime import Role, ToolError
from acigen.runtime.arguments.rules import Rule
from acigen.runtime.paging.model import Paging
from acigen.runtime.plan import Argument
from support import Answer

WITH_FALLBACK = changed("get_order", fallback="archive_order")
ORDER = {"order_id": "o1"}
DOWN = Answer({}, status=503, headers={"retry-after": "0"})


def only_archive(request):
    return Answer({"id": "archived"}) if request.path.startswith("/archive") else DOWN


def test_a_fallback_answers_when_the_backend_is_down_and_says_so(recorder):
    recorder.handler = only_archive
    result = shop(recorder, WITH_FALLBACK).call("get_order", {**ORDER, "include": ["notes"]})
    assert (result.data, result.to_dict()["fallback"]) == ({"id": "archived"}, "archive_order")
    first = "get_order is down, so this is from its fallback, archive_order, which ignored include."
    assert result.text.splitlines()[0] == first


def test_a_fallback_drops_no_argument_of_a_program(recorder):
    recorder.handler = only_archive
    tools = shop(recorder, WITH_FALLBACK)
    assert tools._run("get_order", ORDER).fallback == "archive_order"
    with pytest.raises(ToolError, match="unavailable"):
        tools._run("get_order", {**ORDER, "include": ["notes"]})


def test_a_refusal_is_no_reason_to_fall_back(recorder):
    recorder.reply({}, status=404)
    assert shop(recorder, WITH_FALLBACK).call("get_order", ORDER).error.type == "not_found"
    assert len(recorder.requests) == 1


def test_fallbacks_that_name_each_other_end_with_the_first_error(recorder):
    recorder.handler = lambda request: DOWN
    plan = changed("archive_order", WITH_FALLBACK, fallback="get_order")
    result = shop(recorder, plan).call("get_order", ORDER)
    assert result.error.type == "unavailable"
    assert "archive_order, failed too" in result.text


@pytest.mark.parametrize(
    ("plan", "options"),
    [
        (WITH_FALLBACK, {"role": Role(domains=("orders",))}),
        (changed("archive_order", WITH_FALLBACK, risk="L2"), {"allow": "L1"}),
        (changed("get_order", fallback="delete_order"), {"allow": "L5"}),
    ],
    ids=["role", "allow", "write"],
)
def test_a_fallback_is_no_way_around_the_policy(recorder, plan, options):
    recorder.handler = only_archive
    assert not shop(recorder, plan, **options).call("get_order", ORDER).ok
    assert {(request.method, request.path) for request in recorder.requests} == {
        ("GET", "/orders/o1")
    }


def test_a_write_falls_back_only_if_it_surely_was_not_done(recorder):
    plan = changed("refund_order", fallback="delete_order")
    arguments = {**ORDER, "dry_run": False, "idempotency_key": "k"}
    tools = shop(recorder, plan, allow="L5")
    recorder.queue({}, status=504)
    assert tools.call("refund_order", arguments).error.type == "outcome_unknown"
    recorder.queue({}, status=503)
    arguments["idempotency_key"] = "other"
    assert tools.call("refund_order", arguments).fallback == "delete_order"
    assert tools.call("refund_order", arguments).replayed
    assert [request.method for request in recorder.requests] == ["POST", "POST", "DELETE"]


def test_a_missing_file_gets_the_nearest_paths_that_the_role_may_list(recorder):
    path = Argument("path", TEXT, required=True, rule=Rule("path", lister="list_files"))
    read = tool("read_file", "L1", "GET /file", path, where="query")
    listing = tool("list_files", "L1", "GET /files", where="query", step={"paging": Paging()})
    names = [*(f"other-{number}.txt" for number in range(150)), "readme.md"]
    recorder.handler = lambda r: Answer(names) if r.path == "/files" else Answer({}, status=404)
    tools = shop(recorder, replace(PLAN, tools=(listing, read)))
    error = tools.call("read_file", {"path": "/readme.txt"}).error
    assert (error.type, error.field, error.candidates[0]) == ("not_found", "path", "/readme.md")
    reader = tools.for_caller("ann", role=Role(tools=("read_file",)))
    assert reader.call("read_file", {"path": "/readme.txt"}).error.candidates == ()


def test_the_same_failing_call_is_told_so(recorder):
    recorder.reply({}, status=404)
    tools = shop(recorder)
    first, second = tools.call("get_order", ORDER), tools.call("get_order", '{"order_id": "o1"}')
    assert "same call" not in first.text
    assert "This same call has failed 2 times" in second.text
    assert "failed 2 times" in second.error.hint
    assert "same call" not in tools.call("get_order", {"order_id": "o2"}).text
    assert "same call" not in tools.for_caller("bob").call("get_order", ORDER).text
    recorder.queue({})
    assert tools.call("get_order", ORDER).ok
    assert "same call" not in tools.call("get_order", ORDER).text


def test_a_summariser_reads_redacted_data_and_writes_the_text(recorder):
    orders = [{"id": number, "password": "hunter2-hunter2"} for number in range(30)]
    recorder.reply(orders)

    async def summarise(tool, data):
        return f"{len(data)} orders, like {data[0]}" if tool == "search_orders" else None

    tools = shop(recorder, summariser=summarise)
    result = asyncio.run(tools.acall("search_orders"))
    assert result.text.startswith("20 orders, like {'id': 0, 'password': '[redacted]'}")
    assert result.page.cursor in result.text
    assert result.data == orders[:20]
    assert tools._run("search_orders", {}).text == result.text
    assert tools.call("get_order", ORDER).text == shop(recorder).call("get_order", ORDER).text


def test_a_summariser_that_fails_does_not_let_a_write_run_twice(recorder):
    tools = shop(recorder, allow="L3", timeout=0.5, summariser=lambda tool, data: data["absent"])
    with pytest.raises(KeyError):
        tools.call("create_order", create("k"))
    assert tools.call("create_order", create("k")).error.type == "outcome_unknown"
    assert len(recorder.requests) == 1
