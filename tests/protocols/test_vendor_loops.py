"""Each vendor's real SDK against a scripted endpoint, with the loops of docs/protocols.md."""

import json

import pytest
from cattery import SCRIPT, cat_tools, check_script
from pydantic import TypeAdapter

from benchmarks.vendor_rules import violations
from support import Recorder


@pytest.fixture
def model():
    with Recorder() as server:
        yield server


@pytest.fixture
def tools(recorder):
    asked = []
    yield cat_tools(recorder, tiered=True, approver=lambda request: not asked.append(request.tool))
    assert asked == ["create_cat"]


def check_type(kind, messages):
    for message in messages:
        checked = TypeAdapter(kind).validate_python(message, extra="forbid")
        assert checked.keys() == message.keys()


@pytest.mark.filterwarnings("ignore:Not in strict mode")
def test_openai_chat(model, tools, recorder):
    import openai

    for n, (name, arguments) in enumerate(SCRIPT):
        function = {"name": name, "arguments": json.dumps(arguments)}
        calls = [{"id": f"c{n}", "type": "function", "function": function}]
        model.queue({"choices": [{"message": {"role": "assistant", "tool_calls": calls}}]})
    model.queue({"choices": [{"message": {"role": "assistant", "content": "Done."}}]})

    client = openai.OpenAI(base_url=model.url, api_key="test")
    messages = [{"role": "system", "content": tools.instructions()}]
    while True:
        reply = client.chat.completions.create(
            model="test", messages=messages, tools=tools.schemas("openai", strict=True)
        )
        if not (results := tools.respond("openai", reply)):
            break
        messages += [reply.choices[0].message, *results]

    sent = model.last.json
    assert violations("openai", sent["tools"], one_request=True) == []
    results = sent["messages"][2::2]
    check_type(openai.types.chat.ChatCompletionToolMessageParam, results)
    assert [each["tool_call_id"] for each in results] == [f"c{n}" for n in range(5)]
    check_script([each["content"] for each in results], recorder)


def test_openai_responses(model, tools, recorder):
    import openai
    from openai.types.responses.response_input_param import FunctionCallOutput

    for n, (name, arguments) in enumerate(SCRIPT):
        call = {"type": "function_call", "id": f"item{n}", "call_id": f"c{n}", "name": name}
        thought = {"type": "reasoning", "id": f"r{n}", "summary": []}
        model.queue({"output": [thought, call | {"arguments": json.dumps(arguments)}]})
    done = [{"type": "output_text", "text": "Done.", "annotations": []}]
    model.queue({"output": [{"type": "message", "role": "assistant", "content": done}]})

    client = openai.OpenAI(base_url=model.url, api_key="test")
    items = [{"role": "user", "content": "Adopt Tom."}]
    while True:
        reply = client.responses.create(
            model="test", input=items, tools=tools.schemas("openai-responses")
        )
        if not (results := tools.respond("openai-responses", reply)):
            break
        items += [*reply.output, *results]

    results = model.last.json["input"][3::3]
    check_type(FunctionCallOutput, results)
    assert [each["call_id"] for each in results] == [f"c{n}" for n in range(5)]
    check_script([each["output"] for each in results], recorder)


def test_anthropic(model, tools, recorder):
    import anthropic

    text = {"type": "text", "text": "On it."}
    for n, (name, arguments) in enumerate(SCRIPT):
        call = {"type": "tool_use", "id": f"c{n}", "name": name, "input": arguments}
        model.queue({"type": "message", "role": "assistant", "content": [text, call]})
    model.queue({"type": "message", "role": "assistant", "content": [text]})

    client = anthropic.Anthropic(base_url=model.url, api_key="test")
    messages = [{"role": "user", "content": "Adopt Tom."}]
    while True:
        reply = client.messages.create(
            model="test", max_tokens=100, messages=messages, tools=tools.schemas("anthropic")
        )
        if not (results := tools.respond("anthropic", reply)):
            break
        messages += [{"role": "assistant", "content": reply.content}, *results]

    blocks = [each["content"][0] for each in model.last.json["messages"][2::2]]
    check_type(anthropic.types.ToolResultBlockParam, blocks)
    assert [each.get("is_error", False) for each in blocks] == [False, True, False, False, False]
    check_script([each["content"] for each in blocks], recorder)


def test_gemini(model, tools, recorder):
    from google import genai

    for name, arguments in SCRIPT:
        part = {"functionCall": {"name": name, "args": arguments}, "thoughtSignature": "c2ln"}
        model.queue({"candidates": [{"content": {"role": "model", "parts": [part]}}]})
    model.queue({"candidates": [{"content": {"role": "model", "parts": [{"text": "Done."}]}}]})

    client = genai.Client(api_key="test", http_options={"base_url": model.url})
    config = {"tools": [{"function_declarations": tools.schemas("gemini")}]}
    contents = ["Adopt Tom."]
    while True:
        reply = client.models.generate_content(model="test", contents=contents, config=config)
        if not (results := tools.respond("gemini", reply)):
            break
        contents += [reply.candidates[0].content, *results]

    sent = model.last.json["contents"]
    assert sent[1]["parts"][0]["thoughtSignature"] == "c2ln"
    answers = [each["parts"][0]["functionResponse"]["response"] for each in sent[2::2]]
    assert list(answers[1]) == ["error"]
    check_script([each.get("output") or each["error"] for each in answers], recorder)


def test_bedrock(model, tools, recorder, monkeypatch):
    import botocore.session

    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for n, (name, arguments) in enumerate(SCRIPT):
        call = {"toolUse": {"toolUseId": f"c{n}", "name": name, "input": arguments}}
        model.queue({"output": {"message": {"role": "assistant", "content": [call]}}})
    model.queue({"output": {"message": {"role": "assistant", "content": [{"text": "Done."}]}}})

    client = botocore.session.get_session().create_client(
        "bedrock-runtime",
        region_name="us-east-1",
        endpoint_url=model.url,
        aws_access_key_id="test",
        aws_secret_access_key="test",
    )
    messages = [{"role": "user", "content": [{"text": "Adopt Tom."}]}]
    while True:
        reply = client.converse(
            modelId="test", messages=messages, toolConfig={"tools": tools.schemas("bedrock")}
        )
        if not (results := tools.respond("bedrock", reply)):
            break
        messages += [reply["output"]["message"], *results]

    blocks = [each["content"][0]["toolResult"] for each in model.last.json["messages"][2::2]]
    assert blocks[1]["status"] == "error"
    check_script([each["content"][0]["text"] for each in blocks], recorder)
