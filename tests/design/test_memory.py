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
