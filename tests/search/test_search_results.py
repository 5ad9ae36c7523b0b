"""What a model reads of a search, and whether it can go on from there."""

from string import ascii_lowercase

import pytest
from clinic import clinic_tools, found, resource, search

from acigen.runtime import Role
from benchmarks.tokens import count
from support import make_tools, spec
from support.edits import TEXT, fields


@pytest.fixture(scope="module")
def tools():
    return clinic_tools({"arguments": {"ward": {"folded": True}}})


def test_five_are_given_unless_a_limit_is(tools):
    assert len(found(tools, "patient")) == 5
    assert len(found(tools, "patient", limit=2)) == 2


def test_a_result_is_enough_to_make_the_call(recorder):
    tools = clinic_tools(base_url=recorder.url)
    result = search(tools, "which allergies does the patient have?")
    assert 'Pass include=["allergies"]: List allergies.' in result.text
    assert "patient_id*" in result.text and "call_read_tool" in result.text

    best = result.data[0]
    recorder.reply(json={})
    arguments = {"patient_id": "p1", **best["select"]}
    assert tools.call(best["dispatcher"], {"name": best["name"], "arguments": arguments}).ok
    assert "/patients/p1/allergies" in [request.path for request in recorder.requests]


def test_only_the_facets_and_views_that_were_asked_for_are_passed(tools):
    def select(text):
        return search(tools, text).data[0]["select"]

    assert sorted(select("get a patient with allergies and scans")["include"]) == [
        "allergies",
        "scans",
    ]
    assert select("get a patient") == {}
    assert select("get the invoice as csv") == {"format": "csv"}
    assert select("get an invoice") == {}


def test_a_write_is_marked_with_its_dispatcher(tools):
    result = search(tools, "delete a room")
    assert "delete_room (write)" in result.text and "call_write_tool" in result.text
    assert result.data[0]["dispatcher"] == "call_write_tool"


def test_values_and_units_are_shown(tools):
    text = search(tools, "list visits").text
    assert "state: planned|missed" in text
    assert "30s" in text.partition("max_wait")[2]


def test_options_are_named_and_spelt_out_when_asked_for(tools):
    assert "ward" in (brief := search(tools, "create a patient").text)
    assert "Where they lie" not in brief
    assert "options.ward: int" in search(tools, "create a patient in a ward").text


@pytest.mark.parametrize("name", ["create_patient", "`create_patient`", "createPatient"])
def test_a_name_gives_the_details_of_its_tool(tools, name):
    result = search(tools, name)
    assert result.data[0]["name"] == "create_patient"
    assert "ward: int (Where they lie)" in result.text


def test_only_the_first_result_is_told_in_full():
    inputs = {f"rather_long_setting_number_{letter}": TEXT for letter in ascii_lowercase}
    body = fields(["name"], name=TEXT, **inputs)
    paths = {path: item for each in "abcde" for path, item in resource(f"{each}_hut", body).items()}
    text = search(make_tools(spec(paths)), "create a hut").text
    _, first, *_, last = text.split("\n\n")
    assert "number_z" in first and "number_z" not in last
    assert "name*, rather_long" in last and count(text) <= 600


def test_a_later_result_still_gives_the_unit_of_optional_money():
    body = fields(
        ["name"], name=TEXT, price={"type": "integer", "description": "Price in kopecks."}
    )
    config = {"arguments": {"price": {"kind": "money", "unit": "kopecks"}}}
    paths = resource("a_hut", body) | resource("b_hut", body)
    _, _, second, *_ = search(make_tools(spec(paths), config), "create a hut").text.split("\n\n")
    assert "price: int (" in second and "kopecks" in second


def test_no_match_lists_the_subjects(tools):
    result = search(tools, "zzzz")
    assert result.ok and result.data == []
    assert "patients" in result.text


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"query": " "}, "query"),
        ({"query": "a" * 1001}, "query"),
        ({"query": "a", "limit": 0}, "limit"),
    ],
)
def test_bad_arguments_are_refused(tools, arguments, field):
    error = tools.call("search_tools", arguments).error
    assert (error.type, error.field) == ("invalid_params", field)


def test_a_role_hears_of_nothing_else(tools):
    porter = tools.for_caller("porter", role=Role(domains=("rooms",)))
    assert "patient" in tools.tool("search_tools").description
    assert "patient" not in porter.tool("search_tools").description
    for text in "delete_patient", "delete a patient", "zzzz":
        assert "patient" not in str(search(porter, text).to_dict())
    assert found(tools.for_caller("nobody", role=Role()), "room") == []
