"""One write for one key, on each store."""

import asyncio
import json
import socket
import subprocess
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from small_plan import changed, create, saved, shop

from acigen.runtime import Binary, ToolError
from acigen.runtime.gateway import idempotency
from acigen.runtime.plan import Step
from support import Answer

# Makes the same keyed call from several threads, once its parent says go.
WRITER = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
from acigen.runtime import Toolset

folder, url, store, key, count = sys.argv[1:]
tools = Toolset.load(folder, base_url=url, store=store, allow="L3")
arguments = {"item": "tea", "dry_run": False, "idempotency_key": key}
print("ready", flush=True)
input()
with ThreadPoolExecutor(int(count)) as threads:
    results = threads.map(lambda _: tools.call("create_order", arguments), range(int(count)))
print(json.dumps([result.to_dict() for result in results]))
"""


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    if request.param == "redis":
        return request.getfixturevalue("redis_url")
    return str(tmp_path / "state.sqlite3")


@pytest.fixture
def key():
    return uuid.uuid4().hex


@pytest.fixture
def tools(recorder, store):
    recorder.handler = lambda request: Answer({"id": len(recorder.requests)}, status=201)
    with shop(recorder, store=store, allow="L5") as tools:
        yield tools


def start_writers(counts, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", WRITER, *arguments]
    writers = [subprocess.Popen([*command, str(count)], **pipes) for count in counts]
    assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * len(counts)
    for writer in writers:
        print(file=writer.stdin, flush=True)
    return writers


def test_the_same_key_gives_the_first_result_also_after_a_restart(tools, recorder, store, key):
    first = tools.call("create_order", create(key, count=2))
    restarted = shop(recorder, store=store, allow="L3")
    again = restarted.call("create_order", create(key, count="2"))
    assert (first.replayed, again.replayed, len(recorder.requests)) == (False, True, 1)
    assert again.data == first.data == {"id": 1}
    assert again.text.startswith("Already done")
    assert again.text.endswith(first.text)
    assert again.to_dict()["replayed"]


def test_the_key_of_a_preview_works_with_a_relative_time(tools, recorder):
    key = tools.call("create_order", {"item": "tea", "due": "now"}).data["idempotency_key"]
    tools.call("create_order", create(key, due="now"))
    time.sleep(1)
    assert tools.call("create_order", create(key, due="now")).replayed


def test_the_same_key_with_another_call_is_a_conflict(tools, recorder, key):
    tools.call("create_order", create(key))
    refund = {"order_id": "o1", "dry_run": False, "idempotency_key": key}
    for result in tools.call("create_order", create(key, item="milk")), tools.call(
        "refund_order", refund
    ):
        assert (result.error.type, result.error.field) == ("conflict", "idempotency_key")
    assert len(recorder.requests) == 1


def test_a_definite_failure_is_not_remembered(tools, recorder, key):
    recorder.queue({"message": "out of stock"}, status=422)
    assert not tools.call("create_order", create(key)).ok
    assert tools.call("create_order", create(key, item="milk")).ok


def test_a_crash_of_the_server_is_no_definite_failure(tools, recorder, key):
    recorder.queue({"message": "crashed after the commit"}, status=500)
    assert tools.call("create_order", create(key)).error.type == "backend_error"
    again = tools.call("create_order", create(key))
    assert (again.ok, again.replayed, len(recorder.requests)) == (False, True, 1)
    assert "use a new key" in again.text


def test_a_workflow_that_stopped_halfway_does_not_start_again(recorder, store, key):
    steps = tuple(Step("orders", "POST", f"/{part}", part, risk="L3") for part in ("pay", "ship"))
    plan = changed("create_order", workflow=True, steps=steps, arguments=())
    recorder.handler = lambda request: Answer({}, status=200 if request.path == "/pay" else 409)
    tools = shop(recorder, plan, store=store, allow="L3")
    for _ in range(2):
        assert not tools.call("create_order", {"dry_run": False, "idempotency_key": key}).ok
    assert [request.path for request in recorder.requests] == ["/pay", "/ship"]


def test_a_write_over_the_rate_limit_holds_no_key(tools, recorder, store, key):
    limited = shop(recorder, store=store, allow="L3", rate_limit="1/h")
    limited.call("search_orders")
    assert limited.call("create_order", create(key)).error.type == "rate_limit"
    assert tools.call("create_order", create(key)).ok


def test_a_write_that_may_have_arrived_is_not_sent_again(recorder, store, key):
    recorder.handler = lambda request: time.sleep(1) or Answer({})
    tools = shop(recorder, store=store, allow="L3", timeout=0.5)
    for _ in range(2):
        result = tools.call("create_order", create(key))
        assert result.error.type == "outcome_unknown"
        assert "search_orders" in result.text
    with pytest.raises(ToolError, match="outcome_unknown"):
        tools._run("create_order", create(key))
    assert len(recorder.requests) == 1


def test_fifty_calls_from_two_processes_write_once(recorder, store, key, tmp_path):
    recorder.handler = lambda request: time.sleep(0.3) or Answer({"id": len(recorder.requests)})
    writers = start_writers((25, 25), saved(tmp_path), recorder.url, store, key)
    results = [each for writer in writers for each in json.loads(writer.communicate(timeout=60)[0])]
    assert len(recorder.requests) == 1
    assert [result.get("data") for result in results] == [{"id": 1}] * 50
    assert sum(result.get("replayed", False) for result in results) == 49


def test_concurrent_tasks_write_once(tools, recorder, key):
    async def calls():
        return await asyncio.gather(*(tools.acall("create_order", create(key)) for _ in range(20)))

    assert [result.data for result in asyncio.run(calls())] == [{"id": 1}] * 20


def test_a_process_killed_mid_write_does_not_write_again(recorder, store, key, tmp_path):
    arrived, killed = threading.Event(), threading.Event()
    recorder.handler = lambda request: (arrived.set(), killed.wait(30), Answer({}))[-1]
    [writer] = start_writers((1,), saved(tmp_path), recorder.url, store, key)
    assert arrived.wait(30)
    writer.kill()
    writer.communicate()
    killed.set()
    error = shop(recorder, store=store, allow="L3").call("create_order", create(key)).error
    assert (error.type, error.retryable, len(recorder.requests)) == ("outcome_unknown", False, 1)
    assert "search_orders" in error.hint


def test_a_call_that_waits_too_long_for_the_first_is_told_to_ask_again(tools, recorder, store, key):
    arrived, done = threading.Event(), threading.Event()
    recorder.handler = lambda request: (arrived.set(), done.wait(30), Answer({"id": 1}))[-1]
    impatient = shop(recorder, store=store, allow="L3", timeout=0.1)
    with ThreadPoolExecutor() as threads:
        threads.submit(tools.call, "create_order", create(key))
        assert arrived.wait(30)
        error = impatient.call("create_order", create(key)).error
        done.set()
    assert (error.type, error.retryable) == ("outcome_unknown", True)
    assert impatient.call("create_order", create(key)).data == {"id": 1}


def test_a_key_expires(tools, recorder, key, monkeypatch):
    monkeypatch.setattr(idempotency, "KEY_SECONDS", 0.05)
    tools.call("create_order", create(key))
    time.sleep(0.1)
    assert tools.call("create_order", create(key)).data == {"id": 2}


def test_a_replay_asks_for_no_second_approval(recorder, store, key):
    tools = shop(recorder, store=store)
    assert tools.call("create_order", create(key), approver=lambda _: True).ok
    assert tools.call("create_order", create(key), approver=pytest.fail).replayed


def test_keys_belong_to_one_caller_and_base_url(tools, recorder, store, key):
    elsewhere = type(tools)(tools.plan, base_url=recorder.url + "/v2", store=store, allow="L3")
    for each in tools, tools.for_caller("ann"), tools.for_caller("bob"), elsewhere:
        assert not each.call("create_order", create(key)).replayed
    assert tools.for_caller("ann").call("create_order", create(key)).data == {"id": 2}


def test_the_key_is_passed_on_where_the_api_takes_one(tools, recorder):
    key = tools.call("refund_order", {"order_id": "o1"}).data["idempotency_key"]
    for each in tools, tools.for_caller("ann"), tools.for_caller("bob"):
        each.call("refund_order", {"order_id": "o1", "dry_run": False, "idempotency_key": key})
    sent = [request.headers["idempotency-key"] for request in recorder.requests]
    assert sent[0] == key
    assert len({uuid.UUID(each) for each in sent}) == 3


def test_replayed_data_is_whole_in_this_process_and_redacted_in_another(recorder, store, key):
    reply = {"id": 1, "token": "a-new-token-123"}
    recorder.reply(reply)
    tools = shop(recorder, store=store, allow="L3")
    tools._run("create_order", create(key)).data.clear()
    assert tools._run("create_order", create(key)).data == reply
    restarted = shop(recorder, store=store, allow="L3")
    assert restarted._run("create_order", create(key)).data == {"id": 1, "token": "[redacted]"}


def test_a_binary_reply_is_replayed(recorder, store, key):
    recorder.reply(body=b"%PDF\x00\xff", headers={"content-type": "application/pdf"})
    results = [
        shop(recorder, store=store, allow="L3").call("create_order", create(key)) for _ in "12"
    ]
    assert results[1].data == results[0].data == Binary(b"%PDF\x00\xff", "application/pdf")


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_with_the_store_down_only_keyed_writes_are_refused(recorder, tmp_path, kind):
    (tmp_path / "broken").write_text("not a database " * 100)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"redis://127.0.0.1:{deaf.getsockname()[1]}"
        tools = shop(recorder, store=url if kind == "redis" else tmp_path / "broken", allow="L3")
        error = tools.call("create_order", create("k")).error
        assert (error.type, error.retryable, recorder.requests) == ("unavailable", True, [])
        assert tools.call("create_order", create()).ok
        assert tools.for_session("s").call("search_orders").ok
