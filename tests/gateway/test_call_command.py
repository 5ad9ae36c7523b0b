import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from small_plan import create, saved

from acigen.cli import main
from support import Recorder

ORDER = '{"order_id": "o1"}'


@pytest.fixture
def call(recorder, tmp_path):
    def run(*arguments, input=None):
        line = ["call", str(saved(tmp_path)), "--base-url", recorder.url, *arguments]
        return CliRunner().invoke(main, line, input=input, catch_exceptions=False)

    return run


def test_call_prints_what_a_model_would_see(call, recorder):
    recorder.reply({"id": "o1", "item": "绿茶"})
    text, whole = call("get_order", ORDER), call("get_order", ORDER, "--json")
    assert (text.exit_code, whole.exit_code) == (0, 0)
    data = {"id": "o1", "item": "绿茶"}
    expected = {"ok": True, "preview": False, "text": text.stdout.rstrip("\n"), "data": data}
    assert json.loads(whole.stdout) == expected


@pytest.mark.parametrize(
    ("arguments", "status", "kind"),
    [
        (["get_order"], 1, "invalid_params"),
        (["get_ordr"], 1, "unknown_tool"),
        (["create_order", json.dumps(create())], 1, "approval_required"),
        (["get_order", "{order_id: o1}"], 2, "invalid_params"),
        (["get_order", "[]"], 2, "invalid_params"),
    ],
)
def test_a_failed_call_is_printed_and_sets_the_status(call, recorder, arguments, status, kind):
    result = call(*arguments, "--json", input="y\n")  # piped input approves nothing
    assert (result.exit_code, json.loads(result.stdout)["error"]["type"]) == (status, kind)
    assert not recorder.requests


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        (["--allow", "L9"], "L1"),
        (["--env", "prod"], "staging"),
        (["--role", "clark"], "clerk"),
        (["--base-url", "order=http://127.0.0.1:1"], "orders"),
        (["--base-url", "http://127.0.0.1:1"], "SERVICE=URL"),
    ],
)
def test_wrong_usage_is_status_2(call, options, fix):
    result = call("get_order", ORDER, *options)
    assert result.exit_code == 2
    assert fix.lower() in result.stderr.lower()


def test_a_folder_without_a_plan_is_status_2(tmp_path):
    result = CliRunner().invoke(main, ["call", str(tmp_path), "get_order"])
    assert result.exit_code == 2
    assert "acigen generate" in result.stderr


@pytest.mark.parametrize("option", [["--allow", "L3"], ["--env", "staging"]])
def test_a_write_runs_when_it_is_allowed(call, recorder, option):
    assert call("create_order", '{"item": "tea"}', *option).stdout.startswith("Nothing was done")
    assert call("create_order", json.dumps(create()), *option).exit_code == 0
    assert len(recorder.requests) == 1


def test_one_service_can_have_a_base_url_of_its_own(call, recorder):
    with Recorder() as payments:
        arguments = '{"order_id": "o1", "include": ["payments"]}'
        call("get_order", arguments, "--base-url", f"payments={payments.url}/v2")
    assert (recorder.last.path, payments.last.path) == ("/orders/o1", "/v2/orders/o1/payments")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_arguments_can_come_from_standard_input(call, recorder, encoding):
    assert call("search_orders", "-", input='{"query": "茶"}\r\n'.encode(encoding)).exit_code == 0
    assert recorder.last.query == [("query", "茶")]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "status"), [(b"y\n", 0), (b"\n", 1)])
def test_a_terminal_is_asked_for_approval(recorder, tmp_path, answer, status):
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "acigen", "call", saved(tmp_path), "create_order"]
    command += [json.dumps(create()), "--base-url", recorder.url, "--json"]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert f'POST {recorder.url}/orders\n{{"item":"tea"}}' in done.stderr
    assert json.loads(done.stdout)["ok"] == (status == 0)
    assert (done.returncode, len(recorder.requests)) == (status, 1 - status)
