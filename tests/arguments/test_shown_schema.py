"""The schema that a model sees."""

import json

import pytest
from argument_faces import INTEGER, STRING, OneTool, body_spec
from jsonschema_rs import meta

from acigen.runtime.arguments.shown import shown_schema

NODE = {"$ref": "#/components/schemas/Node"}


def shown(tool, **options):
    schema = shown_schema(tool.tool, tool.tools.plan, **options)
    meta.validate(schema)
    return schema["properties"]


def test_bounds_and_defaults_are_in_the_callers_units(recorder):
    timeout = {**INTEGER, "minimum": 500, "maximum": 120_000, "default": 30_000}
    tool = OneTool(body_spec({"timeout_ms": timeout}), recorder)
    wanted = {"type": "string", "default": "30s", "description": "Duration from 500ms to 2m"}
    assert shown(tool)["timeout"] == wanted


def test_a_huge_enum_stays_out_and_is_enforced(recorder):
    tool = OneTool(body_spec({"city": {"enum": [f"city_{n}" for n in range(500)]}}), recorder)
    assert "enum" not in shown(tool)["city"] and "500 values" in shown(tool)["city"]["description"]
    assert tool.sent(city="City 499").json == {"city": "city_499"}
    assert "city_499" in tool.error(city="cty_499").candidates


def test_codes_are_shown_by_their_labels(recorder):
    status = {"enum": [0, 1], "default": 1, "description": "0-待支付 1-已支付"}
    tool = OneTool(body_spec({"status": status}), recorder)
    assert (
        shown(tool)["status"].items() >= {"enum": ["待支付", "已支付"], "default": "已支付"}.items()
    )
    assert tool.sent(status=0).json == tool.sent(status="待支付").json == {"status": 0}


def test_a_64_bit_id_may_be_a_string(recorder):
    tool = OneTool(body_spec({"owner_id": {**INTEGER, "format": "int64"}}), recorder)
    assert shown(tool)["owner_id"]["type"] == ["integer", "string"]


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize(
    "node",
    [
        {"type": "object", "properties": {"left": NODE, "right": NODE}},
        {"type": "array", "items": NODE},
        {"type": "object", "additionalProperties": NODE},
        {"anyOf": [STRING, {"type": "array", "items": NODE}, {"type": "array"}]},
    ],
)
def test_cycles_end_and_arrays_have_items(recorder, node, full):
    tool = OneTool(body_spec({"root": NODE}, schemas={"Node": node}), recorder)
    text = json.dumps(shown(tool, full=full))
    assert "$ref" not in text and text.count('"array"') == text.count('"items"')
    assert len(text) < (4000 if full else 700)


def test_a_big_object_is_cut_and_its_fault_spells_it_out(recorder):
    properties = {f"key_{n}": INTEGER for n in range(20)}
    tool = OneTool(body_spec({"big": {"type": "object", "properties": properties}}), recorder)
    assert "properties" not in shown(tool)["big"]
    assert shown(tool, full=True)["big"]["properties"] == properties
    assert '"key_19":{"type":"integer"}' in tool.error(big={"key_1": "x"}).hint
