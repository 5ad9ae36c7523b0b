import base64
import threading

import pytest
from cattery import PNG, answer, cat_tools
from mcp.types import CallToolRequestParams, CallToolResult

from acigen.runtime.protocols import PROTOCOLS


def chat_call(name, arguments, id="1"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def use(name, id="1", /, **arguments):
    return {"type": "tool_use", "id": id, "name": name, "input": arguments}


@pytest.fixture(params=["respond", "arespond"])
def respond(request):
    async def run(tools, protocol, reply):
        messages = getattr(tools, request.param)(protocol, reply)
        return messages if isinstance(messages, list) else await messages

    return run


@pytest.mark.anyio
async def test_reads_run_together_and_writes_in_their_place(respond, recorder):
    tools = cat_tools(recorder, allow="L5")
    both = threading.Barrier(2, timeout=10)
    seen = []

    def handler(request):
        if request.method == "GET":
            both.wait()  # passes only if the other read has begun
        seen.append(request.method)
        return answer(request)

    recorder.handler = handler
    reads = [use("get_cat", id, cat_id=id) for id in "abcd"]
    rename = use("update_cat", "u", cat_id="a", name="Tom", dry_run=False)
    delete = {"name": "delete_cat", "arguments": {"cat_id": "a", "dry_run": False}}
    dispatched = {**use("call_write_tool", "x"), "input": delete}
    [message] = await respond(tools, "anthropic", [*reads[:2], rename, dispatched, *reads[2:]])
    assert seen == ["GET", "GET", "PATCH", "DELETE", "GET", "GET"]
    assert [block["tool_use_id"] for block in message["content"]] == list("abuxcd")


@pytest.mark.anyio
@pytest.mark.parametrize("broken", ['{"cat_id": "c', "[null]", "null null", "[" * 9999 + "null"])
async def test_broken_json_is_an_error_beside_the_other_results(broken, respond, recorder):
    calls = [chat_call("get_cat", broken), chat_call("search_cats", "", "2")]
    failed, listed = await respond(cat_tools(recorder), "openai", calls)
    assert "invalid_params" in failed["content"]
    assert listed["tool_call_id"] == "2" and "Felix" in listed["content"]


CALL = chat_call("get_cat", '{"cat_id": "c1"}')
MESSAGE = {"role": "assistant", "content": "Let me look.", "tool_calls": [CALL]}


@pytest.mark.parametrize("reply", [CALL, [CALL], MESSAGE, {"choices": [{"message": MESSAGE}] * 2}])
def test_a_call_is_found_in_whatever_holds_it(reply, recorder):
    [message] = cat_tools(recorder).respond("openai", reply)
    assert "Felix" in message["content"]


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("reply", [None, [], {"role": "assistant", "content": "Done."}])
def test_no_call_gives_no_message(protocol, reply, recorder):
    assert cat_tools(recorder).respond(protocol, reply) == []


def test_calls_that_the_vendor_runs_itself_are_left_alone(recorder):
    found = {"type": "tool_search_tool_result", "tool_use_id": "s", "content": {"type": "found"}}
    reply = [use("tool_search_tool_bm25", "s") | {"type": "server_tool_use"}, found]
    assert cat_tools(recorder).respond("anthropic", reply) == []


def test_a_reply_of_another_protocol_is_not_taken_for_an_empty_one(recorder):
    with pytest.raises(ValueError, match="in the openai protocol, not in anthropic"):
        cat_tools(recorder).respond("anthropic", MESSAGE)
    with pytest.raises(TypeError, match="the model's message"):
        cat_tools(recorder).respond("openai", "get_cat")


def test_each_protocol_flags_an_error_in_its_own_way(recorder):
    tools, gone = cat_tools(recorder), {"cat_id": "gone"}
    [anthropic] = tools.respond("anthropic", use("get_cat", **gone))
    assert anthropic["content"][0]["is_error"]
    [gemini] = tools.respond("gemini", [{"id": "g", "name": "get_cat", "args": gone}])
    assert gemini["parts"][0]["functionResponse"]["id"] == "g"
    assert "not_found" in gemini["parts"][0]["functionResponse"]["response"]["error"]
    [bedrock] = tools.respond("bedrock", [{"toolUseId": "b", "name": "get_cat", "input": gone}])
    assert bedrock["content"][0]["toolResult"]["status"] == "error"
    [mcp] = tools.respond("mcp", CallToolRequestParams(name="get_cat", arguments=gone))
    assert CallToolResult.model_validate(mcp).is_error


def test_an_image_goes_as_an_image(recorder):
    [message] = cat_tools(recorder).respond("anthropic", use("get_poster"))
    assert base64.b64decode(message["content"][0]["content"][1]["source"]["data"]) == PNG


def test_instructions_say_only_what_applies(recorder):
    everything = cat_tools(recorder, tiered=True).instructions()
    for words in ("search_tools", "dry_run=false", "approval_required", "outcome_unknown"):
        assert words in everything
        assert words not in cat_tools(recorder, role="reader").instructions()
    assert len(everything) < 750
    assert "search_tools" not in cat_tools(recorder, tiered=True).instructions(deferred=True)
