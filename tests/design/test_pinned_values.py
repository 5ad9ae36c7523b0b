"""A pinned value must be one that the operation takes."""

import pytest
from designing import operation, ref, tools_of

from acigen.spec import render
from acigen.spec.ir import InputError
from support.edits import TEXT, fields, query

WHOLE = {"type": "integer"}
OWNER = fields(["name"], name=TEXT | {"pattern": "/^[a-z]+$/i"}, pattern=TEXT, heir=ref("Owner"))
CAR = fields(model=TEXT, seats=WHOLE, owner=ref("Owner"), plate=TEXT | {"pattern": "(?<"})
FILTERS = (
    query("fuel", type="string", enum=["PETROL", "DIESEL"]),
    query("doors", type="integer", maximum=5),
    query("series", type="string", pattern="^[0-9]+$"),
    query("colours", type="array", items=TEXT | {"enum": ["red", "grey"]}) | {"explode": False},
    query("town", "", True, type="string"),
)
CARS = {"GET /cars": operation("", *FILTERS), "POST /cars": operation(body=CAR)}


def pinned(name, value, tool=""):
    change = {"arguments": {name: {"pin": value}}}
    tools = tools_of(CARS, {"tools": {tool: change}} if tool else change, Owner=OWNER)
    bindings = (each for tool in tools.values() for each in tool.steps[0].bindings)
    return next(each.constant for each in bindings if each.wire == name)


@pytest.mark.parametrize("for_one_tool", [False, True])
@pytest.mark.parametrize(
    ("tool", "name", "value", "said"),
    [
        ("search_cars", "fuel", "petrol", "PETROL"),
        ("search_cars", "doors", "many", "integer"),
        ("search_cars", "doors", "7", "maximum of 5"),
        ("search_cars", "series", "x", "does not match"),
        ("search_cars", "colours", ["red", "blue"], "blue"),
        ("search_cars", "town", None, "string"),
        ("create_car", "seats", "4", "integer"),
        ("create_car", "owner", {"name": "Ann", "heir": {}}, 'heir: "name" is a required'),
    ],
)
def test_a_wrong_pin_is_refused_with_its_place(tool, name, value, said, for_one_tool):
    with pytest.raises(InputError) as caught:
        pinned(name, value, tool if for_one_tool else "")
    text = render(caught.value.diagnostics)
    place = f"/tools/{tool}" if for_one_tool else ""
    assert f"#{place}/arguments/{name}/pin" in text and "/cars" in text and said in text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("doors", "4"),
        ("doors", None),
        ("series", 3),
        ("colours", "red"),
        ("colours", "red,grey"),
        ("owner", {"name": "Ann", "since": 1}),
        ("plate", "AB 1"),
    ],
)
def test_a_pin_that_is_right_on_the_wire_is_kept(name, value):
    assert pinned(name, value) == value


def test_a_pin_in_the_spec_is_checked_too():
    doors = FILTERS[1] | {"x-acigen": {"pin": 9}}
    with pytest.raises(InputError) as caught:
        tools_of({"GET /cars": operation("", doors)})
    assert "parameters/0/x-acigen/pin" in render(caught.value.diagnostics)


def test_a_pin_need_not_fit_an_excluded_tool():
    config = {"arguments": {"fuel": {"pin": "COAL"}}, "tools": {"search_cars": {"exclude": True}}}
    trains = {"GET /trains": operation("", query("fuel", **TEXT))}
    assert "search_trains" in tools_of(CARS | trains, config, Owner=OWNER)
