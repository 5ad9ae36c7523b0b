import pytest
from designing import api, groups, names, operation

from acigen.project import design_only
from acigen.runtime.planfile import dump_plan
from benchmarks import corpus
from support import ROOT
from support.edits import query


def test_a_new_endpoint_that_collides_renames_nothing(project):
    first = {"POST /v1/notes": {}}
    assert list(project.design(api=api(first))) == ["create_note"]
    assert groups(project.design(api=api(first | {"POST /v2/notes": {}})))["create_note"] == [
        "POST /v1/notes"
    ]
    assert "create_note" not in project.design(fresh=True)


def test_a_new_parent_does_not_swallow_an_old_tool(project):
    first = {"GET /cars/{id}/tyres": {}}
    before = project.design(api=api(first))
    assert before.keys() < project.design(api=api(first | {"GET /cars/{id}": {}})).keys()
    assert list(project.design(fresh=True)) == ["get_car"]


def test_a_new_facet_joins_its_old_parent(project):
    project.design(api=api({"GET /cars/{id}": {}}))
    tools = project.design(api=api({"GET /cars/{id}": {}, "GET /cars/{id}/tyres": {}}))
    assert names(tools["get_car"]) == ["car_id", "include"]


def test_new_arguments_rename_and_fold_no_old_one(project):
    old = [query(name, type="string") for name in ("q", "aa", "bb", "cc")]
    new = [query(name, type="string") for name in ("query", "status", "name", "title")]
    before = project.design(api=api({"GET /cats": operation("", *old)}))["search_cats"]
    after = project.design(api=api({"GET /cats": operation("", *old, *new)}))["search_cats"]
    assert set(names(before)) < set(names(after))
    assert [b.wire for b in after.steps[0].bindings if b.argument == "query"] == ["q"]


def test_a_renamed_placeholder_or_id_is_the_same_operation(project):
    project.design(api=api({"GET /cars/{plate}": {"operationId": "getCar"}}))
    tools = project.design(api=api({"GET /cars/{number}": {"operationId": "fetchVehicle"}}))
    assert names(tools["get_car"]) == ["plate"]


def test_a_newly_deprecated_operation_keeps_its_tool_marked(project):
    project.design(api=api({"GET /cars/{id}": {}}))
    tool = project.design(api=api({"GET /cars/{id}": {"deprecated": True}}))["get_car"]
    assert tool.deprecated and str(tool.description).startswith("Deprecated.")


def test_a_facet_that_becomes_a_write_leaves_its_tool(project):
    project.design(api=api({"GET /cars/{id}": {}, "GET /cars/{id}/horn": {}}))
    tools = project.design(
        api=api({"GET /cars/{id}": {}, "GET /cars/{id}/horn": {"summary": "Trigger the horn"}})
    )
    assert [tool.risk for tool in tools.values()] == ["L1", "L4"]


def test_modes_that_drift_apart_stay_one_tool(project):
    def lists(*states):
        listing = [operation("", query("state", type="string", enum=each)) for each in states]
        return api({"GET /cats": listing[0], "GET /homes/{id}/cats": listing[1]})

    assert list(project.design(api=lists(["old"], ["old"]))) == ["search_cats"]
    [tool] = project.design(api=lists(["old"], ["old", "new"])).values()
    assert {each.name: each for each in tool.arguments}["state"].rule.values == ("old", "new")


@pytest.mark.parametrize(
    "change",
    [{"name": "car"}, {"split": True}, {"exclude": True}, {"arguments": {"id": {"name": "plate"}}}],
)
def test_an_override_survives_regeneration_and_can_be_undone(project, change):
    document = api({"GET /cars/{id}": {}, "GET /cars/{id}/tyres": {}})
    first = project.design({"tools": {"get_car": change}}, api=document)
    assert project.design({"tools": {"get_car": change}}) == first
    assert names(project.design()["get_car"])[0] == "car_id"


@pytest.mark.parametrize(
    "name",
    [
        "specs/shop",
        "specs/ops",
        *(pytest.param(each, marks=pytest.mark.corpus) for each in ("github", "spotify", "gitea")),
    ],
)
def test_designing_again_changes_nothing(tmp_path, name):
    source = str(ROOT / name if "/" in name else corpus.path(name))
    first = design_only([source], tmp_path).plan
    (tmp_path / "plan.json").write_text(dump_plan(first), encoding="utf-8")
    again = design_only([source], tmp_path).plan
    assert [b for a, b in zip(first.tools, again.tools, strict=True) if a != b] == []
    assert again == first


CAR = {"GET /cars/{id}": {}, "GET /cars/{id}/tyres": {}}


@pytest.mark.parametrize(
    "key, extension",
    [
        ("GET /cars/{id}", {"split": True}),
        ("GET /cars/{id}/tyres", {"name": "wheels"}),
        ("GET /cars/{id}/tyres", {"description": "What it rolls on."}),
    ],
)
def test_x_acigen_that_comes_later_counts_as_if_it_came_first(project, key, extension):
    project.design(api=api(CAR))
    later = groups(project.design(api=api(CAR | {key: {"x-acigen": extension}})))
    assert len(later) == 2
    assert later == groups(project.design(fresh=True))


def test_unmerged_tools_keep_their_names_too(project):
    first = {"POST /v1/notes": {}}
    project.design({"merge": False}, api=api(first))
    tools = project.design({"merge": False}, api=api(first | {"POST /v2/notes": {}}))
    assert groups(tools)["create_note"] == ["POST /v1/notes"]


def test_an_excluded_name_keeps_its_meaning(project):
    config, first = {"tools": {"create_note": {"exclude": True}}}, CAR | {"POST /v1/notes": {}}
    project.design(config, api=api(first))
    tools = project.design(config, api=api(first | {"POST /v2/notes": {}}))
    assert groups(tools).keys() == {"get_car", "create_note_v2"}
    assert project.design(config) == tools


def test_what_is_new_gives_way_to_the_names_that_the_user_chose(project):
    config = {"tools": {"get_car": {"name": "get_van", "arguments": {"id": {"name": "plate"}}}}}
    project.design(config, api=api(CAR))
    new = {"GET /vans/{id}": {}, "GET /cars/{id}": operation("", query("plate", type="string"))}
    tools = project.design(config, api=api(CAR | new))
    assert len(tools) == 2
    assert names(tools["get_van"]) == ["plate", "query_plate", "include"]


def test_a_new_parameter_gives_way_to_the_switch_of_a_view(project):
    views = {"GET /cars/{id}": {}, "GET /cars/{id}.csv": {}}
    project.design(api=api(views))
    new = {"GET /cars/{id}": operation("", query("format", type="string"))}
    tool = project.design(api=api(views | new))["get_car"]
    assert names(tool) == ["car_id", "query_format", "format"]


def test_a_newly_deprecated_facet_is_marked(project):
    project.design(api=api(CAR))
    tool = project.design(api=api(CAR | {"GET /cars/{id}/tyres": {"deprecated": True}}))["get_car"]
    assert tool.arguments[-1].description == "Deprecated: tyres."


def test_a_spec_saved_under_another_name_keeps_its_tools(project):
    first = {"POST /v1/notes": {}}
    project.design(old=api(first))
    (project.folder / "old.json").unlink()
    tools = project.design(new=api(first | {"POST /v2/notes": {}}))
    assert groups(tools)["create_note"] == ["POST /v1/notes"]
