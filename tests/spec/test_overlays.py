import pytest
from spec_helpers import refusal

from acigen.spec import read_spec
from support import spec, write_spec

PARAMETERS = [{"name": name, "in": "query"} for name in ("debug", "q", "debug_level")]
PATHS = {"/a": {"get": {"tags": ["a"], "parameters": PARAMETERS}, "delete": {"x-internal": True}}}


def overlaid(folder, *actions):
    overlay = write_spec(folder / "overlay.yaml", {"overlay": "1.1.0", "actions": list(actions)})
    return read_spec(write_spec(folder, spec(PATHS)), "a", overlays=[overlay]).operations


def test_update_merges_mappings_grows_lists_and_replaces_the_rest(tmp_path):
    _, get = overlaid(
        tmp_path,
        {"target": "$.paths['/a'].get", "update": {"summary": "Old", "tags": ["b"]}},
        {"target": "$.paths.*.get.summary", "update": "New"},
        {"target": "$..parameters", "update": {"name": "page", "in": "query"}},
    )
    assert (get.summary, get.tags, get.parameters[-1].name) == ("New", ("a", "b"), "page")


def test_remove_takes_several_items_of_one_list(tmp_path):
    (get,) = overlaid(
        tmp_path,
        {"target": "$.paths.*[?(@['x-internal'] == true)]", "remove": True},
        {"target": "$..parameters[?match(@.name, 'debug.*')]", "remove": True},
    )
    assert [each.name for each in get.parameters] == ["q"]


def test_copy(tmp_path):
    operations = overlaid(
        tmp_path,
        {"target": "$.paths", "update": {"/b": {}}},
        {"target": "$.paths['/b']", "copy": "$.paths['/a']"},
        {"target": "$.paths['/a']", "remove": True},
    )
    assert [each.key for each in operations] == ["DELETE /b", "GET /b"]


@pytest.mark.parametrize(
    "action, cause",
    [
        ({"target": "$.paths['/gone']", "remove": True}, "matches nothing"),
        ({"target": "$.paths[", "remove": True}, "not valid JSONPath"),
        ({"target": "$.info", "updte": {}}, "Did you mean 'update'?"),
        ({"target": "$.info"}, "does nothing"),
        ({"target": "$.info", "update": "x"}, "must be one"),
        ({"target": "$.info", "copy": "$.paths.*.*"}, "matches 2"),
    ],
)
def test_a_faulty_action_is_an_error_with_its_line(tmp_path, action, cause):
    message = refusal(overlaid, tmp_path, action)
    assert cause in message and "overlay.yaml:" in message
