"""What arrives for each style of parameter and each kind of body."""

import json
from decimal import Decimal
from email import message_from_bytes
from urllib.parse import parse_qsl, unquote

import pytest
from wire import (
    BOOLEAN,
    INTEGER,
    STRING,
    argument_for,
    array,
    body,
    call,
    parameter,
    record,
    tools_for,
)

from acigen.runtime import Binary
from support import make_tools, spec

FORM = "application/x-www-form-urlencoded"
LIST, OBJECT = ["a", "b c"], {"min": 2, "on": True}
OPEN = {"type": "object", "additionalProperties": True}
SCHEMAS = {str: STRING, bool: BOOLEAN, list: array(STRING), dict: OPEN}


def send(recorder, location, value, **style):
    path = "/cats/{n}" if location == "path" else "/cats"
    declared = parameter("n", location, SCHEMAS[type(value)], **style)
    tools = tools_for(recorder, {path: {"get": {"parameters": [declared]}}})
    result = call(tools, **{argument_for(tools, "n", location): value})
    assert result.ok, result.text
    return recorder.last


def post(recorder, declared, method="post", **arguments):
    tools = tools_for(recorder, {"/cats": {method: declared}})
    if "whole" in arguments:
        arguments = {argument_for(tools, "", "body"): arguments["whole"]}
    result = call(tools, **arguments)
    assert result.ok, result.text
    return recorder.last


@pytest.mark.parametrize(
    ("style", "explode", "value", "expected"),
    [
        ("form", True, LIST, "n=a&n=b%20c"),
        ("form", False, LIST, "n=a,b%20c"),
        ("form", False, ["a,b", "c"], "n=a%2Cb,c"),
        ("form", True, OBJECT, "min=2&on=true"),
        ("form", False, OBJECT, "n=min,2,on,true"),
        ("form", True, False, "n=false"),
        ("form", True, "a&b=c#d+é", "n=a%26b%3Dc%23d%2B%C3%A9"),
        ("spaceDelimited", False, ["a", "b"], "n=a%20b"),
        ("pipeDelimited", False, ["a", "b"], "n=a%7Cb"),
        ("deepObject", True, OBJECT, "n%5Bmin%5D=2&n%5Bon%5D=true"),
    ],
)
def test_query_styles(recorder, style, explode, value, expected):
    assert (
        send(recorder, "query", value, style=style, explode=explode).target == f"/cats?{expected}"
    )


@pytest.mark.parametrize(
    ("style", "explode", "value", "expected"),
    [
        ("simple", False, LIST, "a,b%20c"),
        ("simple", False, OBJECT, "min,2,on,true"),
        ("simple", True, OBJECT, "min=2,on=true"),
        ("label", False, LIST, ".a,b%20c"),
        ("label", True, LIST, ".a.b%20c"),
        ("matrix", False, "a", ";n=a"),
        ("matrix", False, LIST, ";n=a,b%20c"),
        ("matrix", True, LIST, ";n=a;n=b%20c"),
        ("matrix", True, OBJECT, ";min=2;on=true"),
    ],
)
def test_path_styles(recorder, style, explode, value, expected):
    assert send(recorder, "path", value, style=style, explode=explode).target == f"/cats/{expected}"


def test_headers_and_cookies_hold_no_python_spelling(recorder):
    assert send(recorder, "header", OBJECT).headers["n"] == "min,2,on,true"
    assert send(recorder, "header", True).headers["n"] == "true"
    assert send(recorder, "cookie", "a; admin=1").headers["cookie"] == "n=a%3B%20admin=1"


def test_reserved_characters_pass_but_cannot_add_a_parameter(recorder):
    assert (
        send(recorder, "query", "a/b:c&d#e", allowReserved=True).target == "/cats?n=a/b:c%26d%23e"
    )


def test_a_parameter_with_content_is_json(recorder):
    declared = {"name": "where", "in": "query", "content": {"application/json": {"schema": {}}}}
    call(tools_for(recorder, {"/cats": {"get": {"parameters": [declared]}}}), where=OBJECT)
    assert recorder.last.query == [("where", '{"min":2,"on":true}')]


@pytest.mark.parametrize("value", ["a\r\nX-Admin: 1", "a\nb", "a\x00"])
def test_a_line_break_in_a_header_is_refused(recorder, value):
    tools = tools_for(recorder, {"/cats": {"get": {"parameters": [parameter("note", "header")]}}})
    result = call(tools, note=value)
    assert (result.error.type, recorder.requests) == ("invalid_params", [])


def test_one_name_in_three_places_goes_to_each_alone(recorder):
    declared = [parameter("id", "path"), parameter("id"), parameter("body")]
    tools = tools_for(
        recorder, {"/cats/{id}": {"put": {"parameters": declared, **body(record(id=STRING))}}}
    )
    places = [("id", "path"), ("id", "query"), ("id", "body"), ("body", "query")]
    call(tools, **{argument_for(tools, *place): "-".join(place) for place in places})
    assert recorder.last.path == "/cats/id-path"
    assert dict(recorder.last.query) == {"id": "id-query", "body": "body-query"}
    assert recorder.last.json == {"id": "id-body"}


@pytest.mark.parametrize("keyword", ["allOf", "oneOf", "anyOf"])
def test_a_composed_body_is_sent(recorder, keyword):
    schema = {keyword: [record(name=STRING) | {"required": ["name"]}, record(age=INTEGER)]}
    tools = tools_for(recorder, {"/cats": {"post": body(schema)}})
    whole = [each.argument for each in tools.plan.tools[0].steps[0].bindings if not each.wire]
    assert call(tools, **({whole[0]: {"name": "Tom"}} if whole else {"name": "Tom"})).ok
    assert recorder.last.json == {"name": "Tom"}


def test_required_fields_stay_required_and_read_only_ones_are_left_out(recorder):
    schema = record(id=STRING | {"readOnly": True}, name=STRING) | {"required": ["id", "name"]}
    assert call(tools_for(recorder, {"/cats": {"post": body(schema)}})).error.field == "name"
    assert post(recorder, body(schema), name="Tom").json == {"name": "Tom"}


@pytest.mark.parametrize(
    ("schema", "value"),
    [(array(INTEGER), [1, 2]), (STRING, "Tom"), (record(), {"any": [1]}), ({}, {"a": 1})],
)
def test_a_body_with_no_fields_is_sent_bare(recorder, schema, value):
    assert post(recorder, body(schema), whole=value).json == value


def test_null_is_sent_and_absent_is_not(recorder):
    nullable = {"type": ["string", "null"], "default": "x"}
    declared = body(record(note=nullable), "application/merge-patch+json")
    declared["parameters"] = [parameter("reason", schema=nullable)]
    sent = post(recorder, declared, "patch", note=None, reason=None)
    assert (sent.target, sent.json) == ("/cats", {"note": None})
    assert sent.headers["content-type"] == "application/merge-patch+json"
    assert post(recorder, declared, "patch").json == {}


def test_a_boolean_written_as_text_keeps_its_meaning(recorder):
    assert post(recorder, body(record(tame=BOOLEAN)), tame="false").json == {"tame": False}


def test_numbers_lose_no_digit(recorder):
    number = {"type": "number"}
    declared = body(record(weight=number, serial=INTEGER)) | {
        "parameters": [parameter("tiny", schema=number)]
    }
    exact = Decimal("0.12345678901234567890123")
    sent = post(recorder, declared, weight=exact, serial=2**70 + 1, tiny=1e-7)
    assert json.loads(sent.body, parse_float=Decimal) == {"weight": exact, "serial": 2**70 + 1}
    assert sent.query == [("tiny", "0.0000001")]


def test_fields_go_back_under_their_wrapper(recorder):
    declared = body(record(data=record(name=STRING, age=INTEGER)))
    assert post(recorder, declared, name="Tom").json == {"data": {"name": "Tom"}}
    assert post(recorder, declared).json == {"data": {}}


def test_a_form_nests_with_brackets(recorder):
    schema = record(
        name=STRING,
        toys=array(record(kind=STRING, tags=array(STRING))),
        ids=array(INTEGER),
        extra=record(),
    )
    declared = body(schema, FORM, encoding={"toys": {"style": "deepObject", "explode": True}})
    toys = [{"kind": "ball", "tags": ["a", "b"]}, {"kind": "mouse"}]
    sent = post(recorder, declared, name="T & J", toys=toys, ids=[1, 2], extra={"a": True})
    assert sent.headers["content-type"] == FORM
    assert sorted(parse_qsl(sent.body.decode())) == [
        ("extra", '{"a":true}'),
        ("ids", "1"),
        ("ids", "2"),
        ("name", "T & J"),
        ("toys[0][kind]", "ball"),
        ("toys[0][tags][]", "a"),
        ("toys[0][tags][]", "b"),
        ("toys[1][kind]", "mouse"),
    ]


def test_multipart_carries_files_objects_and_text(recorder):
    schema = record(photo=STRING | {"format": "binary"}, about=record(), tame=BOOLEAN)
    photo = Binary(b"\x89PNG\r\n\x00", "image/png", 'a"\r\n.png')
    sent = post(
        recorder, body(schema, "multipart/form-data"), photo=photo, about={"a": 1}, tame=True
    )
    message = message_from_bytes(
        f"Content-Type: {sent.headers['content-type']}\n\n".encode() + sent.body
    )
    parts = {
        each.get_param("name", header="content-disposition"): each for each in message.get_payload()
    }
    assert {
        name: (each.get_content_type(), each.get_payload(decode=True))
        for name, each in parts.items()
    } == {
        "photo": ("image/png", photo.content),
        "about": ("application/json", b'{"a":1}'),
        "tame": ("text/plain", b"true"),
    }
    assert unquote(parts["photo"].get_filename()) == photo.filename


@pytest.mark.parametrize(
    ("media_type", "schema", "value", "expected"),
    [
        ("text/plain", STRING, "猫\n", "猫\n".encode()),
        ("application/xml", record(name=STRING), "<cat/>", b"<cat/>"),
        ("application/octet-stream", STRING | {"format": "binary"}, b"\x00\xff", b"\x00\xff"),
    ],
)
def test_other_media_types_are_sent_as_given(recorder, media_type, schema, value, expected):
    sent = post(recorder, body(schema, media_type), whole=value)
    assert (sent.headers["content-type"], sent.body) == (media_type, expected)


def test_a_path_key_keeps_its_query_and_loses_its_fragment(recorder):
    paths = {"/rest?method=cats.get#one": {"get": {"parameters": [parameter("name")]}}}
    call(tools_for(recorder, paths), name="Tom")
    assert recorder.last.target == "/rest?method=cats.get&name=Tom"


def test_swagger_collection_formats(recorder):
    tags = {
        "name": "tags",
        "in": "query",
        "type": "array",
        "items": STRING,
        "collectionFormat": "tsv",
    }
    document = spec({"/cats": {"get": {"parameters": [tags]}}}, swagger="2.0")
    del document["openapi"]
    call(make_tools(document, base_url=recorder.url), tags=["a", "b"])
    assert recorder.last.query == [("tags", "a\tb")]


def test_text_that_cannot_be_sent_is_refused(recorder):
    tools = tools_for(recorder, {"/cats": {"get": {"parameters": [parameter("name")]}}})
    assert {call(tools, name=name).error.type for name in ("\ud800", "x" * 70_000)} == {
        "invalid_params"
    }
