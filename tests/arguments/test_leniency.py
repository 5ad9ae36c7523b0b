"""What is understood, what is refused, and that both hold at any depth."""

from decimal import Decimal

import pytest
from argument_faces import INTEGER, NUMBER, STRING, OneTool, body_spec

from acigen.runtime import UNSET, ToolError
from support import spec

BOOLEAN = {"type": "boolean"}
NODE = {"$ref": "#/components/schemas/Node"}


def obj(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def array(items, **keywords):
    return {"type": "array", "items": items, **keywords}


def enum(*values):
    return {"enum": list(values)}


UNDERSTOOD = [
    (INTEGER, "5", 5),
    (INTEGER, 5.0, 5),
    (NUMBER, " 2.5", 2.5),
    (BOOLEAN, "false", False),
    (BOOLEAN, "True", True),
    (BOOLEAN, 0, False),
    (STRING, 17, "17"),
    (STRING, '{"a": 1}', '{"a": 1}'),
    (array(STRING), "a, b", ["a, b"]),
    (array(STRING), '["a", "b"]', ["a", "b"]),
    (array(enum("red", "blue")), "Red, blue", ["red", "blue"]),
    (array(obj(n=INTEGER)), {"n": "1"}, [{"n": 1}]),
    (obj(n=INTEGER), '{"n": "2"}', {"n": 2}),
    (obj(userId=INTEGER), {"user_id": 1, "note": "kept"}, {"userId": 1, "note": "kept"}),
    (obj(n=INTEGER, m={"type": ["string", "null"]}), {"n": None, "m": None}, {"m": None}),
    (
        obj(at={**STRING, "format": "date-time"}),
        {"at": "2026-03-04"},
        {"at": "2026-03-04T00:00:00Z"},
    ),
    ({"type": "object", "additionalProperties": INTEGER}, {"a": "1"}, {"a": 1}),
    (enum("in_progress", "done"), "In Progress", "in_progress"),
    (enum(1, 2), "2", 2),
    (enum("1", "2"), 2, "2"),
    (enum("date", "-date"), "-Date", "-date"),
    ({"oneOf": [{"const": 1, "title": "Low"}, {"const": 2, "title": "High"}]}, "high", 2),
    ({"anyOf": [INTEGER, STRING]}, "007", "007"),
    ({"anyOf": [array(STRING), INTEGER]}, "5", 5),
    ({"anyOf": [obj(["a"], a=INTEGER), obj(["b"], b=BOOLEAN)]}, {"b": "no"}, {"b": False}),
    ({}, {"any": [1, None, "2"]}, {"any": [1, None, "2"]}),
    ({**STRING, "pattern": r"\p{Nonsense}(?<"}, "anything", "anything"),
    ({**STRING, "pattern": "/^[a-z]+$/i"}, "Cat", "Cat"),
    ({**NUMBER, "multipleOf": 0.01}, 19.99, 19.99),
]

REFUSED = [
    (BOOLEAN, "maybe", "true or false"),
    (INTEGER, True, "a number"),
    (INTEGER, "1,000", "a number"),
    (INTEGER, 1.5, "whole"),
    (INTEGER, 9007199254740993.0, "rounded"),
    (INTEGER, "1e999", "too many digits"),
    (NUMBER, float("nan"), "a number"),
    (STRING, 3.10, "a string"),
    (STRING, "\ud800", "surrogate"),
    (enum("Ab", "aB"), "ab", "cannot be"),
    (enum("1.5", "2"), "15", "cannot be"),
    (enum("date"), "-date", "cannot be"),
    ({**INTEGER, "exclusiveMinimum": 3}, 3, "more than 3"),
    ({**STRING, "pattern": "^[a-z]+$"}, "abc\n", "pattern"),
    ({**STRING, "pattern": "/^[a-z]+$/i"}, "c4t", "pattern"),
    (array(INTEGER, uniqueItems=True), [1, "1"], "repeat"),
    (array(INTEGER), [1, None], "value[1] cannot be null"),
    (obj(["n"], n=INTEGER), {}, "value.n is required"),
    (obj(quantity=INTEGER), {"quantty": 1}, "not a known key"),
    ({**obj(n=INTEGER), "additionalProperties": False}, {"other": 1}, "not a known key"),
    (obj(n=INTEGER), "{broken", "an object"),
    ({"anyOf": [INTEGER, BOOLEAN]}, {}, "of type"),
]


@pytest.mark.parametrize(("schema", "written", "wire"), UNDERSTOOD)
def test_understood(recorder, schema, written, wire):
    sent = OneTool(body_spec({"value": schema}), recorder).sent(value=written).json["value"]
    assert sent == wire and type(sent) is type(wire)


@pytest.mark.parametrize(("schema", "written", "said"), REFUSED, ids=ascii)
def test_refused(recorder, schema, written, said):
    error = OneTool(body_spec({"value": schema}), recorder).error(value=written)
    assert said in error.message and error.field.startswith("value")


def test_null_is_sent_only_where_it_is_a_value(recorder):
    nullable = {"type": ["string", "null"], "enum": ["s", "m", None]}
    properties = {"size": nullable, "name": {**STRING, "default": "Tom"}}
    tool = OneTool(body_spec(properties, method="patch"), recorder)
    assert tool.sent(size=None, name=None).json == {"size": None}
    assert "name" in tool.result.text
    assert tool.sent(name="Kit").json == {"name": "Kit"}
    assert tool.program(size="s", name=UNSET).json == {"size": "s"}


def test_a_null_query_value_is_left_out(recorder):
    parameter = {"name": "tag", "in": "query", "schema": {"type": ["string", "null"]}}
    tool = OneTool(spec({"/cat": {"get": {"parameters": [parameter]}}}), recorder)
    assert tool.sent(tag=None).target == "/cat"


def test_a_cycle_is_read_to_any_depth_within_the_limit(recorder):
    schemas = {"Node": obj(size=INTEGER, children=array(NODE))}
    tool = OneTool(body_spec({"root": NODE}, schemas=schemas), recorder)

    def tree(depth, size):
        return {"children": [tree(depth - 1, size)]} if depth else {"size": size}

    assert tool.sent(root=tree(25, "7")).json == {"root": tree(25, 7)}
    assert tool.error(root=tree(2, "x")).field == "root.children[0].children[0].size"
    assert "deep" in tool.error(root=tree(200, 7)).message


def test_unions_inside_unions_end(recorder):
    variants = [obj([name], next=NODE, **{name: INTEGER}) for name in "abc"]
    tool = OneTool(body_spec({"root": NODE}, schemas={"Node": {"anyOf": variants}}), recorder)
    value = {"c": "wrong"}
    for _ in range(40):
        value = {"next": value, "c": "1"}
    assert tool.error(root=value).field.endswith("next.c")


def test_a_fault_in_a_tagged_union_is_that_of_its_variant(recorder):
    cat = obj(["kind", "lives"], kind={"const": "cat"}, lives=INTEGER)
    dog = obj(["kind", "breed"], kind={"const": "dog"}, breed=STRING)
    tool = OneTool(body_spec({"pet": {"oneOf": [cat, dog]}}), recorder)
    assert tool.error(pet={"kind": "dog"}).message == "pet.breed is required."


def test_names(recorder):
    tool = OneTool(body_spec({"firstName": STRING, "where[age]": INTEGER}), recorder)
    assert tool.sent(**{"firstName": "A", "where[age]": 3}).json == {
        "firstName": "A",
        "where[age]": 3,
    }
    assert tool.error(frist_name="A").candidates == ("first_name",)
    assert "twice" in tool.error(first_name="A", firstName="B").message


def test_options_come_at_either_level_and_explain_themselves(recorder):
    properties = {f"field_{letter}": {**INTEGER, "maximum": 9} for letter in "abcdefghijkl"}
    tool = OneTool(body_spec(properties), recorder)
    name = next(each.name for each in tool.tool.arguments if each.folded)
    assert tool.sent(**{name: 1}).json == tool.sent(options={name: 1}).json == {name: 1}
    assert tool.error(options={name: 10}).field == f"options.{name}"
    assert (
        f'"{name}":{{"type":"integer","maximum":9}}' in tool.error(options={"help": True}).message
    )


@pytest.mark.parametrize(("keyword", "both"), [("oneOf", False), ("anyOf", True)])
def test_either_or(recorder, keyword, both):
    choices = {keyword: [{"required": ["email"]}, {"required": ["phone"]}]}
    tool = OneTool(body_spec({"email": STRING, "phone": STRING}, **choices), recorder)
    assert tool.sent(email="a", phone=None).json == {"email": "a"}
    assert "email, phone" in tool.error().message
    assert tool.call({"email": "a", "phone": "1"}).ok is both


def test_programs_keep_their_digits(recorder):
    tool = OneTool(body_spec({"n": INTEGER, "price": NUMBER}), recorder)
    body = tool.program(n=1234567890123456800, price=Decimal("19.90")).body
    assert b":1234567890123456800" in body and b":19.90" in body
    with pytest.raises(ToolError, match="lost digits"):
        tool.program(n=1.2345678901234568e18)


def test_a_header_cannot_hold_a_line_break(recorder):
    parameter = {"name": "X-Note", "in": "header", "schema": STRING}
    tool = OneTool(spec({"/cat": {"get": {"parameters": [parameter]}}}), recorder)
    assert "line break" in tool.error(note="a\r\nX-Other: b").message


def test_a_flood_of_faults_is_cut_short(recorder):
    error = OneTool(body_spec({"ns": array(INTEGER)}), recorder).error(ns=["x"] * 500)
    assert error.others[-1].message == "There are more faults." and len(error.others) == 20
