"""One executor, two faces: a model's and a program's."""

import asyncio
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from small_plan import PLAN, create, saved, shop, with_service

from acigen.runtime import UNSET, ToolError, Toolset, reserved
from acigen.runtime.replies.envelope import Envelope
from support import Answer

ORDER = {"id": "o1", "item": "tea"}


def test_a_read_gives_text_data_and_json(recorder):
    recorder.reply(ORDER)
    result = shop(recorder).call("get_order", {"order_id": "o1"})
    assert recorder.last.path == "/orders/o1"
    assert result.data == ORDER
    assert "tea" in result.text
    assert result.to_dict() == {"ok": True, "preview": False, "text": result.text, "data": ORDER}


def test_what_an_envelope_holds_beside_the_data_is_kept(recorder):
    recorder.reply({"data": ORDER, "included": [{"id": "c1"}]})
    tools = shop(recorder, with_service(envelope=Envelope(data="data")))
    result = tools._run("get_order", {"order_id": "o1"})
    assert (result.data, result.beside) == (ORDER, {"included": [{"id": "c1"}]})


def test_blocking_and_async_calls_agree(recorder):
    recorder.reply(ORDER)

    async def call():
        async with shop(recorder, allow="L3") as tools:
            return await tools.acall("create_order", create("a"))

    with shop(recorder, allow="L3") as tools:
        assert tools.call("create_order", create("b")).to_dict() == asyncio.run(call()).to_dict()
    assert [request.json for request in recorder.requests] == [{"item": "tea"}] * 2


def test_a_write_previews_for_a_model_and_runs_for_a_program(recorder):
    tools = shop(recorder, allow="L3")
    assert tools.call("create_order", {"item": "tea"}).preview
    assert tools._run("create_order", {"item": "tea", "dry_run": True}).preview
    assert not recorder.requests
    assert not tools._run("create_order", {"item": "tea", "count": UNSET, "dry_run": UNSET}).preview
    assert recorder.last.json == {"item": "tea"}


def test_a_program_that_may_not_write_gets_an_exception(recorder):
    with pytest.raises(ToolError, match='allow="L3"') as raised:
        shop(recorder)._run("create_order", {"item": "tea"})
    assert raised.value.error.type == "approval_required"
    assert pickle.loads(pickle.dumps(raised.value)).error == raised.value.error
    assert not recorder.requests


def test_a_failed_facet_is_reported_to_a_model_and_raised_to_a_program(recorder):
    recorder.handler = lambda r: Answer({}, status=403) if "notes" in r.path else Answer(ORDER)
    tools, arguments = shop(recorder), {"order_id": "o1", "include": ["notes"]}
    result = tools.call("get_order", arguments)
    assert result.ok
    assert "tea" in result.text
    assert "permission_denied" in result.text
    assert result.to_dict()["failed"]["notes"]["type"] == "permission_denied"
    with pytest.raises(ToolError, match="permission_denied"):
        tools._run("get_order", arguments)


def cyclic():
    value = {}
    value["order_id"] = value
    return value


@pytest.mark.parametrize(
    "arguments",
    [
        '{"order_id": ',
        "[1]",
        "5",
        [1],
        5,
        b"\xff",
        {1: 2},
        {"order_id": object()},
        {"order_id": {1: 2, "a": 3}},
        {"order_id": "o1", "\ud800": 1},
        pytest.param('{"order_id": ' + "[" * 100_000, id="deep"),
        pytest.param(cyclic(), id="cyclic"),
    ],
)
def test_bad_arguments_are_a_result_and_never_an_exception(recorder, tmp_path, arguments):
    tools = shop(recorder, audit_log=tmp_path / "audit.jsonl", session="s")
    result = tools.call("get_order", arguments)
    assert result.error.type == "invalid_params"
    assert json.dumps(result.to_dict(), ensure_ascii=False).encode()
    assert not recorder.requests


def test_arguments_may_be_json_text(recorder):
    assert shop(recorder).call("get_order", '{"order_id": "o1"}').ok
    assert shop(recorder).call("search_orders", "").ok


@pytest.mark.parametrize("name", ["get_ordr", "getOrder"])
def test_an_unknown_tool_gets_the_nearest_names(recorder, name):
    error = shop(recorder).call(name).to_dict()["error"]
    assert (error["type"], error["candidates"][0]) == ("unknown_tool", "get_order")
    assert list(error)[:6] == ["type", "field", "message", "hint", "candidates", "retryable"]


@pytest.mark.parametrize("name", [None, "", 5, "x" * 100_000])
def test_a_name_that_is_no_name_is_an_unknown_tool(recorder, name):
    result = shop(recorder).call(name)
    assert result.error.type == "unknown_tool"
    assert len(result.text) < 300


def test_a_result_goes_on_through_all_pages(recorder):
    orders = [{"id": number} for number in range(45)]
    recorder.reply(orders)
    tools = shop(recorder)
    first = tools._run("search_orders", {})
    assert first.page.more
    assert [len(page.data) for page in first.pages()] == [20, 20, 5]
    assert list(first.items()) == orders

    async def items():
        return [item async for item in (await tools._arun("search_orders", {})).aitems()]

    assert asyncio.run(items()) == orders


def test_a_facet_that_was_cut_says_that_there_is_more(recorder):
    notes = [{"id": number} for number in range(25)]
    recorder.handler = lambda request: Answer(notes if "notes" in request.path else ORDER)
    result = shop(recorder)._run("get_order", {"order_id": "o1", "include": ["notes"]})
    assert result.page.more
    assert result.facet_pages == {"notes": result.page}
    assert [page.data for page in result.pages()] == [ORDER | {"notes": notes[:20]}, notes[20:]]


def test_a_page_that_fails_is_never_taken_for_the_end(recorder):
    recorder.queue([{"id": number} for number in range(45)])
    recorder.reply({}, status=403)
    with pytest.raises(ToolError, match="permission_denied"):
        list(shop(recorder).call("search_orders").items())


def test_threads_share_a_tool_set(recorder):
    recorder.handler = lambda request: Answer({"id": request.path.rpartition("/")[2]})
    tools, ids = shop(recorder), [f"o{number}" for number in range(100)]
    with ThreadPoolExecutor(16) as threads:
        results = threads.map(lambda each: tools.call("get_order", {"order_id": each}), ids)
    assert [result.data["id"] for result in results] == ids


def test_a_read_that_is_not_cut_touches_no_store(recorder, tmp_path, state_dir):
    script = (
        "import sys; from acigen.runtime import Toolset;"
        "tools = Toolset.load(sys.argv[1], base_url=sys.argv[2]);"
        "assert tools.call('get_order', {'order_id': 'o1'}).text;"
        "print(sorted({'sqlite3', 'mcp', 'redis'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, saved(tmp_path), recorder.url]
    assert subprocess.check_output(command, text=True).strip() == "[]"
    assert not list(state_dir.iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alow": "L3"}, "Did you mean allow"),
        ({"allow": "L9"}, "one of L1, L2"),
        ({"allow": 3}, "one of L1, L2"),
        ({"role": "clark"}, "Did you mean clerk"),
        ({"domains": ["order"]}, "Did you mean orders"),
        ({"timeout": 0}, "above 0"),
        ({"timeout": "soon"}, "timeout"),
        ({"time_zone": "Mars/Base"}, "not a time zone"),
        ({"rate_limit": "fast"}, "60/min"),
        ({"rate_limit": "5/ms"}, "60/min"),
        ({"approver": True}, "must be a function"),
        ({"store": "postgres://db"}, "redis://"),
        ({"audit_log": "."}, "audit log"),
    ],
)
def test_a_wrong_option_names_its_fix(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Toolset(PLAN, **options)


def test_every_attribute_of_a_tool_set_is_reserved():
    public = {name for name in dir(Toolset(PLAN)) if not name.startswith("_")}
    assert public == reserved.TOOLS - reserved.BUILTINS
