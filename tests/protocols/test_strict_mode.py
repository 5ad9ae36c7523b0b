import json

import jsonschema_rs
import pytest
from cattery import TEXT, cat_tools, fields, operation

from benchmarks.vendor_rules import violations
from support import make_tools, spec

STRICT = ["openai", "openai-responses", "anthropic", "bedrock"]


def thing_tools(body, **options):
    paths = {"/things": {"post": operation("createThing", "Create a thing.", body=body)}}
    return make_tools(spec(paths), allow="L5", **options)


def send(tools, name, arguments):
    call = {"type": "function_call", "call_id": "1", "name": name}
    [reply] = tools.respond("openai-responses", [call | {"arguments": json.dumps(arguments)}])
    return reply["output"]


@pytest.mark.filterwarnings("ignore:Not in strict mode")
@pytest.mark.parametrize("protocol", STRICT)
def test_strict_lists_obey_the_vendors_rules(protocol, recorder):
    entries = cat_tools(recorder).schemas(protocol, strict=True)
    assert violations(protocol, entries, one_request=True) == []
    assert json.dumps(entries).count('"strict": true') >= 6


def test_responses_is_always_told_whether_to_be_strict(recorder):
    assert {each["strict"] for each in cat_tools(recorder).schemas("openai-responses")} == {False}


def test_filler_nulls_are_not_sent_at_any_depth(recorder):
    part = fields(["kind"], kind=TEXT, colour={"type": "string", "enum": ["red"]})
    link = {"type": "string", "format": "uri"}
    body = fields(["name"], name=TEXT, link=link, parts={"type": "array", "items": part})
    tools = thing_tools(body, base_url=recorder.url)
    shown = tools.schemas("openai-responses", strict=True)[0]
    assert shown["strict"] and "uri" in shown["parameters"]["properties"]["link"]["description"]

    written = dict.fromkeys(shown["parameters"]["properties"])
    written |= {"name": "a", "parts": [{"kind": "leg", "colour": None}], "dry_run": False}
    jsonschema_rs.validate(shown["parameters"], written)
    send(tools, "create_thing", written)
    assert recorder.last.json == {"name": "a", "parts": [{"kind": "leg"}]}


def test_a_filler_for_dry_run_still_previews(recorder):
    tools = thing_tools(fields(["name"], name=TEXT), base_url=recorder.url)
    shown = tools.schemas("openai-responses", strict=True)[0]["parameters"]
    assert "dry_run" in send(
        tools, "create_thing", dict.fromkeys(shown["properties"]) | {"name": "a"}
    )
    assert recorder.requests == []


def test_a_null_that_clears_a_field_keeps_the_tool_out_of_strict_mode(recorder):
    tools = cat_tools(recorder, allow="L3")
    with pytest.warns(UserWarning, match=r"update_cat \(sending null differs"):
        entries = tools.schemas("openai-responses", strict=True)
    assert not next(each for each in entries if each["name"] == "update_cat")["strict"]
    send(tools, "update_cat", {"cat_id": "c", "name": "Tom", "note": None, "dry_run": False})
    assert recorder.last.json == {"name": "Tom", "note": None}


@pytest.mark.parametrize("protocol", STRICT)
@pytest.mark.parametrize(
    "schema",
    [
        {"type": "object", "additionalProperties": TEXT},
        fields(a=TEXT) | {"additionalProperties": True},
        {"type": "array"},
        fields(
            **{f"field_{n}": fields(**{f"part_{m}": TEXT for m in range(80)}) for n in range(80)}
        ),
    ],
    ids=["map", "open", "anything", "huge"],
)
def test_what_strict_mode_cannot_express_is_sent_as_it_is(protocol, schema):
    tools = thing_tools(fields(name=TEXT, labels=schema))
    with pytest.warns(UserWarning, match="Not in strict mode: create_thing"):
        strict = tools.schemas(protocol, strict=True)[0]
    for each in (strict, plain := tools.schemas(protocol)[0]):
        assert not (each.get("function") or each.get("toolSpec") or each).pop("strict", False)
    assert strict == plain


def test_anthropics_limits_for_one_request_hold_and_writes_come_first():
    paths = {f"/kind{n}": {"get": operation(f"getKind{n}", "Get one.")} for n in range(30)}
    paths["/zebras"] = {"post": operation("updateZebra", "Change.", body=fields(name=TEXT))}
    tools = make_tools(spec(paths), {"tiers": "off", "merge": False})
    with pytest.warns(UserWarning, match="one request may hold only"):
        entries = tools.schemas("anthropic", strict=True)
    assert violations("anthropic", entries) == []
    assert next(each for each in entries if "zebra" in each["name"])["strict"]
