"""Kinds of spec that the public corpus or the fuzzer tripped acigen with."""

import pytest

from support import make_tools, spec
from support.edits import TEXT, content, fields


def sent_by(recorder, paths, arguments, **top):
    """The request of the one tool that these paths make."""
    with make_tools(spec(paths, **top), base_url=recorder.url, allow="L5") as tools:
        (tool,) = tools.plan.tools
        result = tools.call(tool.name, arguments | ({"dry_run": False} if tool.writes else {}))
    assert recorder.requests, result.text
    return recorder.last


def posting(schema):
    return {"/cats": {"post": {"requestBody": content(schema) | {"required": True}}}}


@pytest.mark.parametrize("closed", [{}, {"additionalProperties": False}])
def test_a_required_key_that_is_not_listed_can_be_given(recorder, closed):
    home = fields(["postcode"], postCode=TEXT) | closed
    arguments = {"home": {"postcode": "N1"}}
    assert sent_by(recorder, posting(fields(["home"], home=home)), arguments).json == arguments


def test_an_empty_status_code(recorder):
    paths = {"/cats": {"get": {"responses": {"": content(TEXT)}}}}
    assert sent_by(recorder, paths, {}).path == "/cats"


def test_an_envelope_whose_status_may_be_an_object():
    reply = content(fields(code={"type": "integer", "enum": [0, {}]}, message=TEXT, data=fields()))
    paths = {
        f"/{each}": {"get": {"responses": {"200": reply}}} for each in ("cats", "dogs", "owls")
    }
    assert len(make_tools(spec(paths)).plan.tools) == 3


def test_a_path_value_typed_as_an_object_with_nothing_to_set_is_text(recorder):
    schema = fields(major={"type": "integer", "readOnly": True})
    version = {"name": "version", "in": "path", "required": True, "schema": schema}
    paths = {"/builds/{version}": {"get": {"parameters": [version]}}}
    assert sent_by(recorder, paths, {"version": "1.2"}).path == "/builds/1.2"


def test_a_route_with_two_values_in_a_segment_rivals_only_what_it_matches(recorder):
    paths = {"/clips/{id}": {"delete": {}}, "/clips/{id}.{kind}": {"delete": {"deprecated": True}}}
    assert sent_by(recorder, paths, {"id": "7"}).path == "/clips/7"
    recorder.requests.clear()
    with pytest.raises(AssertionError, match="would lead to another endpoint"):
        sent_by(recorder, paths, {"id": "7.wav"})


def test_an_object_that_requires_itself_can_end(recorder):
    cat = {"$ref": "#/components/schemas/Cat"}
    components = {"schemas": {"Cat": fields(["name", "mother"], name=TEXT, mother=cat)}}
    arguments = {"name": "a", "mother": {"name": "b"}}
    assert sent_by(recorder, posting(cat), arguments, components=components).json == arguments
