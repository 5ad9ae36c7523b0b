import pytest
from designing import api, groups, many, names, operation, ref, thing, tools_of

from acigen.spec.ir import InputError
from support import Answer, make_tools
from support.edits import TEXT, fields, query

HOOK = thing("id", "url", "events")
OPERATIONS = {
    "GET /repos/{owner}/cars": operation(
        "", query("colour", type="string"), returns=many("Hook"), tags=["cars"]
    ),
    "GET /repos/{owner}/cars/{id}": operation(operationId="oneCar", tags=["cars"]),
    "GET /repos/{owner}/cars/{id}/tyres": operation(tags=["cars"]),
    "GET /prices/{car_id}": {},
    "POST /repos/{owner}/cars": operation(body=fields(["name"], name=TEXT, note=TEXT)),
    "POST /repos/{owner}/cars/{id}/check": {},
    "DELETE /repos/{owner}/cars/{id}": {},
}
GET = "get_repo_car"


def designed(**config):
    return tools_of(OPERATIONS, config, Hook=HOOK)


def toolset(recorder, **config):
    return make_tools(api(OPERATIONS, Hook=HOOK), config, base_url=recorder.url, allow="L5")


@pytest.mark.parametrize(
    "config, count",
    [
        ({}, 6),
        ({"include": [{"tag": "cars"}]}, 2),
        ({"include": [{"path": "/prices/*"}]}, 1),
        ({"exclude": [{"method": "post"}, {"risk": "L4"}]}, 3),
        ({"tools": {GET: {"exclude": True}}}, 5),
        ({"tools": {GET: {"split": True}}}, 7),
    ],
)
def test_selecting_and_splitting(config, count):
    assert len(designed(**config)) == count


def test_a_renamed_tool_is_named_so_by_the_others():
    tools = designed(tools={"search_repo_cars": {"name": "find_cars"}})
    assert tools[GET].arguments[1].source == "find_cars"


def test_the_user_can_merge_reads():
    tools = designed(tools={"car": {"operations": ["oneCar", "get /prices/{car_id}"]}})
    assert [step.part for step in tools["car"].steps] == ["", "price"]


def test_descriptions_examples_and_risk():
    change = {
        "description": {"when_not": "Not for vans."},
        "risk": "L1",
        "examples": [{"owner": "a", "car_id": "1"}],
    }
    tool = designed(tools={"check_car": change})["check_car"]
    assert (tool.risk, tool.keyed, tool.examples) == ("L1", False, ({"owner": "a", "car_id": "1"},))
    assert str(tool.description) == "Check car. Not for vans."


def test_arguments_are_pinned_hidden_and_renamed(recorder):
    changes = {
        "create_repo_car": {"arguments": {"note": {"hide": True}, "name": {"name": "model"}}}
    }
    tools = toolset(recorder, arguments={"owner": {"pin": "acme"}}, tools=changes)
    assert "owner" not in str(tools.schemas("mcp"))
    assert not tools.call("create_repo_car", {"model": "T", "note": "x"}).ok
    tools.call("create_repo_car", {"model": "T", "dry_run": False})
    assert (recorder.last.path, recorder.last.json) == ("/repos/acme/cars", {"name": "T"})


def test_a_pin_never_lets_a_forgotten_argument_choose_another_target():
    one = operation(returns=ref("Hook"))
    paths = "/repos/{repo}/hooks/{id}", "/orgs/{org}/hooks/{id}"
    operations = {f"{method} {path}": one for path in paths for method in ("GET", "DELETE")}
    pin = {"arguments": {"org": {"pin": "acme"}}}
    assert [len(t.steps) for t in tools_of(operations, pin, Hook=HOOK).values() if t.writes] == [
        1,
        1,
    ]
    with pytest.raises(InputError, match="cannot safely choose"):
        tools_of(operations, {"tools": {"delete_hook": pin}}, Hook=HOOK)


def test_x_acigen_does_the_same():
    pinned = query("shop", type="string") | {"x-acigen": {"pin": "main"}}
    operations = {
        "GET /cars/{id}": {},
        "GET /cars/{id}/tyres": operation(
            "", pinned, **{"x-acigen": {"name": "tyres", "risk": "L2"}}
        ),
        "DELETE /cars/{id}": {"x-acigen": {"exclude": True}},
    }
    tools = tools_of(operations)
    assert groups(tools) == {"get_car": ["GET /cars/{id}"], "tyres": ["GET /cars/{id}/tyres"]}
    assert (tools["tyres"].risk, names(tools["tyres"])) == ("L2", ["car_id"])


@pytest.mark.parametrize(
    "config, said",
    [
        ({"tools": {"get_repo_cat": {}}}, "Did you mean 'get_repo_car'"),
        ({"tools": {GET: {"arguments": {"ownr": {"pin": 1}}}}}, "Did you mean 'owner'"),
        ({"arguments": {"color": {"hide": True}}}, "Did you mean 'colour'"),
        ({"exclude": [{"tag": "car"}]}, "Did you mean 'cars'"),
        ({"tools": {"x": {"operations": ["onCar"]}}}, "Did you mean 'oneCar'"),
        ({"tools": {GET: {"fallback": "get_prize"}}}, "Did you mean 'get_price'"),
        ({"tools": {GET: {"name": "get_price"}}}, "another tool is named"),
        ({"tools": {GET: {"name": "get car"}}}, "no valid name"),
        ({"tools": {GET: {"risk": "L3"}}}, "merges several operations"),
        ({"tools": {GET: {"examples": [{"owner": "a"}]}}}, "car_id"),
        ({"arguments": {"owner": {"hide": True}}}, "cannot be called without owner"),
        (
            {"tools": {"x": {"operations": ["oneCar", "DELETE /repos/{owner}/cars/{id}"]}}},
            "a read and a write",
        ),
    ],
)
def test_a_mistake_is_an_error_that_names_its_place(config, said):
    with pytest.raises(InputError, match=said) as failure:
        designed(**config)
    source = failure.value.diagnostics[0].source
    assert source.file.endswith("api/acigen.yaml") and source.pointer


REGISTER = {
    "description": "Register a car and check it.",
    "steps": [
        {"name": "create", "operation": "POST /repos/{owner}/cars", "bind": {"note": "new"}},
        {
            "name": "check",
            "operation": "POST /repos/{owner}/cars/{id}/check",
            "bind": {"id": "$steps.create.id"},
        },
        {
            "name": "drop",
            "operation": "DELETE /repos/{owner}/cars/{id}",
            "bind": {"id": "$arguments.old_id"},
        },
    ],
}


def test_a_workflow_chains_writes_and_says_how_far_it_got(recorder):
    tools = toolset(recorder, workflows={"register_car": REGISTER})
    call = {"owner": "a", "name": "T", "old_id": "1"}
    assert {tool.name: tool.risk for tool in tools.plan.tools}["register_car"] == "L4"
    assert tools.call("register_car", call).preview and not recorder.requests
    recorder.handler = lambda r: (
        Answer({"message": "in use"}, status=409) if r.method == "DELETE" else Answer({"id": "2"})
    )
    result = tools.call("register_car", {**call, "dry_run": False})
    assert [each.path for each in recorder.requests] == [
        "/repos/a/cars",
        "/repos/a/cars/2/check",
        "/repos/a/cars/1",
    ]
    assert not result.ok and all(
        step in result.error.message for step in ("create", "check", "drop")
    )


def test_a_workflow_cannot_use_a_later_step():
    with pytest.raises(InputError, match="no earlier step 'create'"):
        designed(workflows={"register_car": REGISTER | {"steps": REGISTER["steps"][::-1]}})


def test_a_filter_by_risk_sees_the_risk_that_the_user_set():
    config = {"include": [{"risk": "L1"}], "tools": {"get_horn": {"risk": "L4"}}}
    assert list(tools_of({"GET /horn": {}, "GET /wheel": {}}, config)) == ["get_wheel"]


def test_a_tool_that_the_spec_names_takes_its_risk_under_that_name():
    named = {"GET /horn": {"x-acigen": {"name": "honk"}}}
    assert tools_of(named, {"tools": {"honk": {"risk": "L3"}}})["honk"].risk == "L3"


def test_a_misspelt_method_is_refused():
    with pytest.raises(InputError, match="Did you mean 'DELETE'"):
        tools_of({"GET /horn": {}}, {"exclude": [{"method": "delte"}]})


def test_an_operation_cannot_list_others():
    with pytest.raises(InputError, match="cannot list others"):
        tools_of({"GET /horn": {"x-acigen": {"operations": ["GET /horn"]}}})


def test_a_pin_leaves_another_field_of_that_name_on_the_wire():
    giving = {"POST /repos/{owner}/gifts": operation(body=thing("owner"))}
    [tool] = tools_of(giving, {"arguments": {"owner": {"pin": "acme"}}}).values()
    assert names(tool) == ["body_owner"]


def test_an_operation_in_place_of_a_tool_names_the_tool():
    with pytest.raises(InputError, match="operation of the tool get_horn"):
        tools_of({"GET /horn": {"operationId": "toot"}}, {"tools": {"toot": {"risk": "L2"}}})


def test_listed_facets_of_one_name_are_told_apart():
    listed = ["GET /cars/{id}", "GET /cars/{id}/front/tyres", "GET /cars/{id}/rear/tyres"]
    tool = tools_of(dict.fromkeys(listed, {}), {"tools": {"car": {"operations": listed}}})["car"]
    assert [step.part for step in tool.steps] == ["", "rear_tyres", "tyres"]


@pytest.mark.parametrize(
    "value, message",
    [("$steps.car.plat", "Did you mean 'plate'"), ({"of": "$steps.car.plate"}, "sent as text")],
)
def test_a_workflow_that_would_send_the_wrong_value_is_refused(value, message):
    operations = {
        "POST /cars": operation(returns=thing("plate")),
        "POST /fines": operation(body=thing("car")),
    }
    steps = [
        {"name": "car", "operation": "POST /cars"},
        {"name": "fine", "operation": "POST /fines", "bind": {"car": value}},
    ]
    with pytest.raises(InputError, match=message):
        tools_of(operations, {"workflows": {"both": {"description": "Both.", "steps": steps}}})
