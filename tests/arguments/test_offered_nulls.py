"""A model may write null for an optional argument, where that cannot erase anything."""

import pytest
from argument_faces import STRING, OneTool, body_spec
from jsonschema_rs import is_valid

FIELDS = {"name": STRING, "colour": {**STRING, "enum": ["red"]}, "size": {**STRING, "default": "s"}}


def input_schema(tool):
    return tool.tools.schemas("mcp")[0]["inputSchema"]


def test_null_is_offered_where_there_is_no_default_and_is_not_sent(recorder):
    tool = OneTool(body_spec(FIELDS, required=["name"]), recorder)
    call = {"name": "Tom", "colour": None, "idempotency_key": None}
    assert is_valid(input_schema(tool), call)
    assert not is_valid(input_schema(tool), call | {"name": None})
    assert not is_valid(input_schema(tool), call | {"size": None})
    assert tool.sent(**call).json == {"name": "Tom"}


def test_an_update_says_that_its_nulls_cleared_nothing(recorder):
    tool = OneTool(body_spec(FIELDS, method="patch"), recorder)
    assert tool.sent(name=None, colour=None, size="m").json == {"size": "m"}
    assert "Null, so not sent: name, colour." in tool.result.text


@pytest.mark.parametrize("method", ["patch", "post"])
def test_no_null_is_offered_beside_one_that_would_be_sent(recorder, method):
    tool = OneTool(
        body_spec(FIELDS | {"note": {"type": ["string", "null"]}}, method=method), recorder
    )
    assert is_valid(input_schema(tool), {"note": None})
    assert not is_valid(input_schema(tool), {"name": None})


def test_an_update_warns_that_a_null_which_is_sent_clears(recorder):
    tool = OneTool(body_spec({"note": {"type": ["string", "null"]}}, method="patch"), recorder)
    assert "Null clears a field" in tool.tools.schemas("anthropic")[0]["description"]
    assert "Sent as null, which clears: note." in tool.call({"note": None, "dry_run": True}).text


def test_no_null_is_offered_where_an_omission_clears(recorder):
    tool = OneTool(body_spec(FIELDS, method="put"), recorder)
    assert tool.tool.replaces and not is_valid(input_schema(tool), {"name": None})


@pytest.mark.parametrize("protocol", ["anthropic", "gemini"])
def test_a_vendors_own_protocol_pays_for_no_nulls(recorder, protocol):
    assert "null" not in str(OneTool(body_spec(FIELDS), recorder).tools.schemas(protocol))
