"""Which URL a service has."""

import pytest
from wire import STRING, call, record, returns

from support import Recorder, make_tools, spec, write_spec

CATS = {"/cats": {"get": {}}}
NOWHERE = [{"url": "https://production.invalid/v3"}]


def test_the_base_path_of_a_server_is_kept(recorder):
    call(make_tools(spec(CATS, servers=[{"url": recorder.url + "/v3/"}])))
    assert recorder.last.path == "/v3/cats"


def test_base_url_replaces_every_server_and_its_base_path(recorder):
    paths = {"/cats": {"get": {"servers": [{"url": "https://other.invalid/v4"}]}}}
    call(make_tools(spec(paths, servers=NOWHERE), base_url=recorder.url + "/mine"))
    assert recorder.last.path == "/mine/cats"


def test_an_operation_may_have_its_own_server(recorder):
    paths = {"/cats": {"get": {"servers": [{"url": recorder.url + "/v4"}]}}}
    call(make_tools(spec(paths, servers=NOWHERE)))
    assert recorder.last.path == "/v4/cats"


def test_variables_come_from_the_option_then_the_configuration_then_the_spec(recorder):
    variables = {name: {"default": "spec"} for name in "abc"}
    document = spec(CATS, servers=[{"url": recorder.url + "/{a}/{b}/{c}", "variables": variables}])
    config = {"services": {"api": {"variables": {"b": "yaml", "c": "yaml"}}}}
    call(make_tools(document, config, variables={"c": "option"}))
    assert recorder.last.path == "/spec/yaml/option/cats"


@pytest.mark.parametrize("servers", [[], [{"url": "/v3"}]])
def test_without_a_usable_url_the_error_asks_for_one(servers):
    error = call(make_tools(spec(CATS, servers=servers))).error
    assert (error.service, error.retryable) == ("api", False)
    assert "base_url" in error.hint


def test_each_service_may_have_its_own_url(tmp_path, recorder):
    for name in ("cats", "dogs"):
        write_spec(
            tmp_path / f"{name}.json", spec({f"/{name}": {"get": returns(record(a=STRING))}})
        )
    with Recorder() as other:
        tools = make_tools(tmp_path, base_url={"cats": recorder.url, "dogs": other.url})
        assert call(tools, "GET /cats").ok and call(tools, "GET /dogs").ok
        assert [each.path for each in recorder.requests + other.requests] == ["/cats", "/dogs"]


def test_a_profile_sets_url_prefix_credential_and_allow(recorder, monkeypatch):
    monkeypatch.setenv("STAGING_KEY", "staging-secret")
    monkeypatch.setenv("GATEWAY", recorder.url)
    staging = {
        "base_url": "${GATEWAY}",
        "prefixes": {"api": "/pets"},
        "credentials": {"api.key": "STAGING_KEY"},
        "allow": "L4",
    }
    config = {
        "services": {"api": {"auth": {"key": {"type": "bearer"}}}},
        "profiles": {"staging": staging},
    }
    assert call(
        make_tools(spec({"/cats": {"post": {}}}, servers=NOWHERE), config, env="staging")
    ).ok
    assert recorder.last.path == "/pets/cats"
    assert recorder.last.headers["authorization"] == "Bearer staging-secret"


@pytest.mark.parametrize("env", [None, "empty"])
def test_once_there_are_profiles_the_specs_server_is_no_fallback(recorder, env):
    tools = make_tools(
        spec(CATS, servers=[{"url": recorder.url}]), {"profiles": {"empty": {}}}, env=env
    )
    assert "--env" in call(tools).error.hint
    assert recorder.requests == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"base_url": "localhost:8000"}, "http://"),
        ({"base_url": "http://me:secret@localhost"}, "credentials"),
        ({"base_url": "http://localhost:port"}, "malformed"),
        ({"base_url": "http://localhost?key=1"}, "query"),
        ({"base_url": {"apy": "http://localhost"}}, "Use: api"),
        ({"env": "prod"}, "profiles"),
        ({"credentials": {"token": "x"}}, "auth"),
        ({"headers": {"X-Team": "a\nb"}}, "line break"),
        ({"verify": "missing.pem"}, "missing.pem"),
        ({"proxy": "proxy:3128"}, "URL"),
    ],
)
def test_a_wrong_option_names_its_fix(options, words):
    with pytest.raises(ValueError, match=words) as raised:
        make_tools(spec(CATS), **options)
    assert "secret" not in str(raised.value)
