"""What is written down about calls, and what never is."""

import asyncio
import json
import logging
import stat
import threading
import traceback

import pytest
from small_plan import changed, create, shop

from acigen.runtime import ToolError
from support import Answer

CREDENTIAL = "credential-7f3a9c1e"
IN_ARGUMENT = "argument-5b2d8e4f"
DECLARED = "declared-6c0e2a7d"
IN_REPLY = "reply-1a9f6c3b"


def entries(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_audit_log_has_a_line_for_every_call(recorder, tmp_path):
    path = tmp_path / "logs" / "audit.jsonl"
    tools = shop(recorder, audit_log=path, session="s1").for_caller("ann")
    arguments = {"order_id": "o1", "include": ["payments"]}
    result = tools.call("call_read_tool", {"name": "get_order", "arguments": arguments})
    tools.call("delete_order", {"order_id": "o1"})
    tools.call("delete_order", {"dry_run": False})
    read, preview, wrong = entries(path)
    assert read.pop("duration_ms") > 0
    assert read.pop("time").endswith("+00:00")
    assert read == {
        "trace_id": result.trace_id,
        "session": "s1",
        "caller": "ann",
        "tool": "get_order",
        "arguments": arguments,
        "operations": ["orders: GET /orders/{id}", "payments: GET /orders/{id}/payments"],
        "ok": True,
        "preview": False,
        "error": None,
    }
    assert (preview["preview"], preview["operations"]) == (True, [])
    assert (wrong["error"]["type"], wrong["error"]["field"]) == ("invalid_params", "order_id")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_cancelled_write_is_logged_and_not_sent_again(recorder, tmp_path):
    arrived, cancelled = threading.Event(), threading.Event()
    recorder.handler = lambda request: (arrived.set(), cancelled.wait(30), Answer({}))[-1]
    tools = shop(recorder, audit_log=tmp_path / "audit.jsonl", allow="L3")

    async def cancel_mid_write():
        task = asyncio.create_task(tools.acall("create_order", create("k")))
        await asyncio.to_thread(arrived.wait, 30)
        task.cancel()
        await asyncio.wait([task])
        cancelled.set()

    asyncio.run(cancel_mid_write())
    [entry] = entries(tmp_path / "audit.jsonl")
    assert (entry["operations"], entry["error"]["type"]) == (
        ["orders: POST /orders"],
        "outcome_unknown",
    )
    error = tools.call("create_order", create("k")).error
    assert (error.type, error.retryable, len(recorder.requests)) == ("outcome_unknown", False, 1)


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_a_session_keeps_its_history_and_resumes(recorder, request, kind):
    store = request.getfixturevalue("redis_url") if kind == "redis" else None
    session = request.node.name
    first = shop(recorder, store=store, session=session).call("get_order", {"order_id": "o1"})
    resumed = shop(recorder, store=store).for_session(session)
    resumed._run("search_orders", {})
    history = resumed.history()
    assert [entry["tool"] for entry in history] == ["get_order", "search_orders"]
    assert history[0]["text"] == first.text
    assert resumed.for_session("another").history() == resumed.for_caller("bob").history() == []


def test_a_planted_secret_appears_nowhere(recorder, tmp_path, state_dir, caplog):
    def echo(request):
        said = f"{request.headers['authorization']} {' '.join(json.loads(request.body or '{}').values())}"
        if "wrong" in said:
            return Answer({"message": f"refused: {said}"}, status=400)
        record = {"id": 1, "echo": said, "api_key": IN_REPLY}
        return Answer(record | {"log": f"{said}\n" * 3000} if request.method == "GET" else record)

    recorder.handler = echo
    caplog.set_level(logging.DEBUG)
    seen = []
    tools = shop(
        recorder,
        credentials={"token": CREDENTIAL},
        approver=lambda approval: seen.append(approval) or True,
        audit_log=tmp_path / "audit.jsonl",
        session="s",
    )
    secrets = {"password": IN_ARGUMENT, "code_word": DECLARED}
    results = [
        tools.call("get_order", {"order_id": "o1", "fields": ["*"]}),
        tools.call("create_order", {"item": "tea", **secrets}),
        tools.call("create_order", create("k", **secrets)),
        tools.call("create_order", create("k", **secrets)),
        tools.call("create_order", create(item="wrong", **secrets)),
        tools.call("create_order", create(count=IN_ARGUMENT, **secrets)),
        tools.call("create_order", json.dumps(create(**secrets))[:-1]),
        tools.call("call_write_tool", {"name": "create_order", "arguments": json.dumps(secrets)}),
        tools.call("create_ordr", {"password": IN_ARGUMENT}),
        tools.call(CREDENTIAL),
        tools._run("create_order", create(**secrets)),
    ]
    with pytest.raises(ToolError) as raised:
        tools._run("create_order", create(item="wrong", **secrets))
    assert results[0].data["api_key"] == IN_REPLY
    assert "read_range" in results[0].text
    assert results[3].replayed

    seen += [(each.text, each.to_dict(), repr(each), each.error, each.page) for each in results]
    seen += [traceback.format_exception(raised.value), raised.value, tools, tools.history()]
    seen += [
        caplog.text,
        *(path.read_bytes() for path in (*state_dir.iterdir(), tmp_path / "audit.jsonl")),
    ]
    for secret in CREDENTIAL, IN_ARGUMENT, DECLARED, IN_REPLY:
        assert [each for each in seen if secret in repr(each)] == []


def test_configuration_reveals_a_field_but_never_our_own_credential(recorder):
    recorder.reply({"phone": "+47 22 33 44 55", "token": CREDENTIAL})
    plan = changed("get_order", reveal=("phone", "token"))
    tools = shop(recorder, plan, credentials={"token": CREDENTIAL})
    shown = tools.call("get_order", {"order_id": "o1"}).to_dict()["data"]
    assert shown == {"phone": "+47 22 33 44 55", "token": "[redacted]"}
    assert "22 33" not in tools.call("archive_order", {"order_id": "o1"}).text
