import pytest
from spec_helpers import body_of, posting, refusal

from acigen.design.config import Filter
from acigen.sources import read_sources
from support import Answer, spec, write_spec


def small(path="/a", title="Test", **top):
    return spec({path: {"get": {}}}, info={"title": title}, **top)


def project(folder, files):
    for name, document in files.items():
        write_spec(folder / name, document)
    return [str(folder)]


def services(sources):
    return [api.service for api in read_sources(sources).apis]


def test_services_are_named_after_file_then_folder_then_title(tmp_path):
    files = {
        "order-service.yaml": small("/a"),
        "billing/openapi.yaml": small("/b"),
        "users/openapi.json": small("/c"),
        "x/v1/api.json": small("/d", "Pet Store"),
        "y/v1/api.json": small("/e", "Zoo"),
    }
    assert services(project(tmp_path, files)) == [
        "billing",
        "order-service",
        "pet_store",
        "users",
        "zoo",
    ]


def test_a_folder_may_hold_parts_copies_and_strangers(tmp_path):
    files = {
        "api.json": spec({"/cats": {"$ref": "parts/cats.yaml#/paths/~1cats"}}),
        "api.yaml": spec({"/cats": {"$ref": "parts/cats.yaml#/paths/~1cats"}}),
        "parts/cats.yaml": spec({"/cats": posting({"$ref": "../common.yaml#/x-cat"})}),
        "common.yaml": spec({}, **{"x-cat": {"type": "string"}}),
        "package.json": {"dependencies": {"swagger": "2.0"}, "openapi": None},
        "node_modules/a/api.json": small(),
        "other/acigen.yaml": {},
        "other/api.json": small("/other"),
    }
    (tmp_path / "chart.yaml").write_text("{{ not: yaml")
    (api,) = read_sources(project(tmp_path, files)).apis
    assert (api.service, body_of(api).types) == ("api", ("string",))


def test_a_broken_spec_in_a_folder_is_not_passed_over(tmp_path):
    (tmp_path / "b.yaml").write_text("openapi: 3.0.0\npaths: [")
    assert "b.yaml" in refusal(read_sources, project(tmp_path, {"a.json": small()}))


def test_the_name_of_the_tool_set(tmp_path, monkeypatch):
    sources = project(tmp_path / "My Shop", {"2fa.json": small()})
    assert read_sources(sources).name == "my_shop"
    assert read_sources([f"{sources[0]}/2fa.json"]).name == "api_2fa"
    project(tmp_path / "My Shop", {"acigen.yaml": {"name": "store"}})
    monkeypatch.chdir(sources[0])
    assert (read_sources([]).name, read_sources([], "given").name) == ("store", "given")


def test_the_paths_of_a_config_start_at_its_folder(tmp_path):
    action = {"target": "$.info", "update": {"title": "Changed"}}
    config = {
        "services": {"pets": {"spec": "specs/a.json", "overlays": ["o.yaml"]}},
        "traces": ["t.har"],
    }
    files = {
        "acigen.yaml": config,
        "specs/a.json": spec({"/a": posting({"$ref": "../cat.json"})}),
        "cat.json": {"type": "string"},
        "unlisted.json": small(),
        "o.yaml": {"overlay": "1.0.0", "actions": [action]},
    }
    inputs = read_sources(project(tmp_path, files))
    (api,) = inputs.apis
    assert (api.service, api.title, body_of(api).types) == ("pets", "Changed", ("string",))
    assert (inputs.config_path, inputs.trace_files) == (
        tmp_path / "acigen.yaml",
        (tmp_path / "t.har",),
    )


def test_settings_for_a_service_need_no_spec_key(tmp_path):
    files = {
        "acigen.yaml": {"services": {"a": {"timeout": 5}}},
        "a.json": small(),
        "b.json": small("/b"),
    }
    assert services(project(tmp_path, files)) == ["a", "b"]


@pytest.mark.parametrize(
    "config, cause",
    [
        ({"services": {"order": {}}}, "Did you mean 'orders'?"),
        ({"services": {"a": {"spec": "order.json"}}}, "Did you mean 'orders.json'?"),
        ({"services": {"a": {"pull": {"url": "http://127.0.0.1/a"}}}}, "run `acigen pull`"),
        ({"services": {"a.b": {"spec": "orders.json"}}}, "only letters"),
        ({"roles": {"a": {"services": ["order"]}}}, "Did you mean 'orders'?"),
        ({"profiles": {"a": {"base_url": {"user": "http://127.0.0.1"}}}}, "Did you mean 'users'?"),
    ],
)
def test_a_wrong_service_is_an_error(tmp_path, config, cause):
    files = {"acigen.yaml": config, "orders.json": small(), "users.json": small("/b")}
    assert cause in refusal(read_sources, project(tmp_path, files))


def test_urls_that_differ_only_in_their_query_are_two_services(recorder):
    recorder.handler = lambda request: Answer(small(title=request.query[0][1]))
    assert services([f"{recorder.url}/v2/api-docs?group={name}" for name in "ab"]) == ["a", "b"]


def test_acigen_yaml_wins_over_a_spec_key_by_key(tmp_path):
    own = {
        "merge": False,
        "tools": {"t": {"risk": "L2", "tier": "core"}},
        "include": [{"tag": "x"}],
        "exclude": [{"tag": "y"}],
    }
    files = {
        "acigen.yaml": {"merge": True, "tools": {"t": {"risk": "L4"}}},
        "a.json": small(**{"x-acigen": own}),
        "b.json": small("/b"),
    }
    config = read_sources(project(tmp_path, files)).config
    assert (config.merge, config.tools["t"].risk, config.tools["t"].tier) == (True, "L4", "core")
    assert config.include == (Filter(service="a", tag="x"), Filter(service="b"))
    assert config.exclude == (Filter(service="a", tag="y"),)


@pytest.mark.parametrize(
    "own",
    [{"allow_refs": [".."]}, {"audit_log": "a"}, {"services": {"a": {"headers": {"A": "${B}"}}}}],
)
def test_a_spec_grants_itself_nothing(tmp_path, own):
    sources = project(tmp_path, {"a.json": small(**{"x-acigen": own})})
    assert "move it to acigen.yaml" in refusal(read_sources, sources)
