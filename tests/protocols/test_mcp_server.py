"""The server through the official client: in this process, and as `acigen serve` on stdio."""

import base64
import json
import subprocess
import sys

import pytest
from cattery import PNG, SCRIPT, cat_tools, check_script, write_plan, writes
from click.testing import CliRunner
from mcp import Client, ClientSession, MCPError, StdioServerParameters
from mcp.client._memory import InMemoryTransport
from mcp.types import (
    ElicitResult,
    Implementation,
    InitializeRequest,
    InitializeResult,
    InputRequiredResult,
)
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS

from acigen.cli import main
from acigen.runtime.mcp import approval, build_server
from support import ROOT

pytestmark = pytest.mark.anyio

ADOPT = {"name": "Tom", "dry_run": False}
YES = {"approval": ElicitResult(action="accept")}


def answering(action, questions=None):
    async def callback(context, params):
        if questions is not None:
            questions.append(params.message)
        return ElicitResult(action=action)

    return callback


@pytest.fixture(params=["auto", "legacy"])
def mode(request):
    return request.param


@pytest.fixture
async def one_round(recorder):
    """Calls without the client's own loop, so that a test can answer as it likes."""
    server = build_server(cat_tools(recorder))
    async with Client(server, elicitation_callback=answering("cancel")) as client:

        async def call(arguments, state=None, answers=None):
            return await client.session.call_tool(
                "create_cat",
                arguments,
                request_state=state,
                input_responses=answers,
                allow_input_required=True,
            )

        yield call


async def test_tools_have_titles_and_true_annotations(recorder, mode):
    async with Client(build_server(cat_tools(recorder)), mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert "dry_run" in client.instructions
    hints = {
        name: (tool.annotations.read_only_hint, tool.annotations.destructive_hint)
        for name, tool in tools.items()
    }
    assert hints["get_cat"] == (True, None)
    assert hints["create_cat"] == (False, False)
    assert hints["update_cat"] == hints["delete_cat"] == (False, True)
    assert tools["delete_cat"].annotations.idempotent_hint
    assert tools["get_cat"].title == "Get cat"


async def test_a_reply_that_departs_from_the_spec_is_plain_text(recorder, mode):
    recorder.queue({"id": None, "name": 7})
    async with Client(build_server(cat_tools(recorder)), mode=mode) as client:
        result = await client.call_tool("get_cat", {"cat_id": "c"})
    assert not result.is_error and result.structured_content is None
    assert [block.type for block in result.content] == ["text"]


async def test_an_image_is_image_content(recorder):
    async with Client(build_server(cat_tools(recorder))) as client:
        _, image = (await client.call_tool("get_poster")).content
    assert (image.mime_type, base64.b64decode(image.data)) == ("image/png", PNG)


async def test_bad_arguments_are_a_result_and_an_unknown_tool_is_a_protocol_error(recorder):
    async with Client(build_server(cat_tools(recorder))) as client:
        assert (await client.call_tool("get_cat", {"cat_id": ".."})).is_error
        with pytest.raises(MCPError, match="get_cat") as raised:
            await client.call_tool("get_kat")
    assert raised.value.code == -32602 and recorder.requests == []


async def test_the_clients_trace_goes_on_to_the_backend(recorder):
    meta = {"traceparent": f"00-{'a' * 32}-{'b' * 16}-01"}
    async with Client(build_server(cat_tools(recorder))) as client:
        await client.call_tool("get_cat", {"cat_id": "c"}, meta=meta)
    assert "a" * 32 in recorder.last.headers["traceparent"]


@pytest.mark.parametrize("action", ["accept", "decline", "cancel"])
async def test_the_clients_user_decides(action, recorder, mode):
    questions = []
    server, callback = build_server(cat_tools(recorder)), answering(action, questions)
    async with Client(server, mode=mode, elicitation_callback=callback) as client:
        await client.call_tool("create_cat", {"name": "Only a preview"})
        result = await client.call_tool("create_cat", ADOPT)
    assert len(questions) == 1 and "create_cat" in questions[0] and "Tom" in questions[0]
    assert len(writes(recorder)) == (not result.is_error) == (action == "accept")


@pytest.mark.parametrize("reason", ["no capability", "approvals off", "operator's approver"])
async def test_where_the_client_is_not_asked_a_write_is_refused(reason, recorder, mode):
    approver = (lambda request: False) if reason == "operator's approver" else None
    callback = None if reason == "no capability" else answering("accept")
    server = build_server(
        cat_tools(recorder, approver=approver), approvals=reason != "approvals off"
    )
    async with Client(server, mode=mode, elicitation_callback=callback) as client:
        result = await client.call_tool("create_cat", ADOPT)
    assert result.is_error and recorder.requests == []


async def test_an_approval_is_good_for_one_use(one_round, recorder):
    state = (await one_round(ADOPT)).request_state
    assert not (await one_round(ADOPT, state, YES)).is_error
    again = await one_round(ADOPT, state, YES)
    assert "may have run already" in again.input_requests["approval"].params.message
    for altered in f"{state}:answered", f"answered:{state}", f"{state} ":
        assert isinstance(await one_round(ADOPT, altered, YES), InputRequiredResult)
    assert len(writes(recorder)) == 1


async def test_an_approval_is_for_the_exact_arguments_that_were_asked_about(one_round, recorder):
    state = (await one_round(ADOPT)).request_state
    for attempt in [(ADOPT | {"name": "Rex"}, state), (ADOPT, None), (ADOPT, "made-up")]:
        assert isinstance(await one_round(*attempt, YES), InputRequiredResult)
    assert recorder.requests == []


async def test_a_refusal_cannot_be_turned_into_an_approval(one_round, recorder):
    state = (await one_round(ADOPT)).request_state
    assert (await one_round(ADOPT, state, {"approval": ElicitResult(action="decline")})).is_error
    assert isinstance(await one_round(ADOPT, state, YES), InputRequiredResult)
    assert recorder.requests == []


async def test_a_question_expires(one_round, recorder, monkeypatch):
    monkeypatch.setattr(approval, "_SECONDS_TO_ANSWER", 0)
    state = (await one_round(ADOPT)).request_state
    assert isinstance(await one_round(ADOPT, state, YES), InputRequiredResult)


async def test_with_the_store_down_nothing_is_approved(recorder, tmp_path):
    server = build_server(cat_tools(recorder, store=tmp_path))  # a folder, so it cannot be opened
    async with Client(server, elicitation_callback=answering("accept")) as client:
        result = await client.call_tool("create_cat", ADOPT)
    assert "unavailable" in result.content[0].text and recorder.requests == []


@pytest.mark.parametrize("version", HANDSHAKE_PROTOCOL_VERSIONS)
async def test_each_earlier_revision_lists_and_calls(version, recorder):
    me = Implementation(name="test", version="1")
    hello = InitializeRequest(
        params={"protocolVersion": version, "capabilities": {}, "clientInfo": me}
    )
    async with (
        InMemoryTransport(build_server(cat_tools(recorder))) as streams,
        ClientSession(*streams) as session,
    ):
        assert (await session.send_request(hello, InitializeResult)).protocol_version == version
        assert (await session.list_tools()).tools
        assert "Felix" in (await session.call_tool("get_cat", {"cat_id": "c"})).content[0].text


async def test_serve_on_stdio(recorder, tmp_path, state_dir, mode):
    cat_tools(recorder)
    arguments = ["-m", "acigen", "serve", write_plan(tmp_path, True), "--base-url", recorder.url]
    environment = {"ACIGEN_STATE_DIR": str(state_dir)}
    server = StdioServerParameters(
        command=sys.executable, args=arguments, cwd=ROOT, env=environment
    )
    async with Client(server, mode=mode, elicitation_callback=answering("accept")) as client:
        texts = [(await client.call_tool(*call)).content[0].text for call in SCRIPT]
    check_script(texts, recorder)


def test_stdout_holds_only_the_protocol_and_a_bad_line_does_not_end_it(tmp_path):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    done = subprocess.run(
        [sys.executable, "-m", "acigen", "serve", write_plan(tmp_path)],
        input=f"not JSON\n{json.dumps(request)}\n",
        capture_output=True,
        text=True,
        cwd=ROOT,
        timeout=60,
    )
    assert done.returncode == 0
    assert "result" in [json.loads(line) for line in done.stdout.splitlines()][-1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--http", "0", "--host", "0.0.0.0"], "needs authentication"),
        (["--host", "127.0.0.1"], "need --http"),
        (["--http", "0", "--callers", "json:nobody"], "nobody"),
        (["--http", "70000"], "65535"),
        (["--domain", "dogs"], "dogs"),
    ],
)
def test_wrong_usage_does_not_start(options, words, tmp_path, monkeypatch):
    monkeypatch.setattr("acigen.runtime.mcp.command._serve_http", pytest.fail)
    result = CliRunner().invoke(main, ["serve", write_plan(tmp_path), *options])
    assert result.exit_code == 2 and words in result.stderr
