import re

import pytest
from click.testing import CliRunner
from spec_helpers import body_of, posting

from acigen.cli import main
from acigen.design.config_file import load_config
from acigen.sources import read_sources
from support import Answer, Recorder, spec, write_spec

SPEC = spec({"/a": {"get": {}}}, servers=[{"url": "/v1"}])


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DOCS_TOKEN", "hunter2")


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def pulling(url, **settings):
    pull = {"url": url, "headers": {"X-Key": "${DOCS_TOKEN}"}}
    write_spec("acigen.yaml", {"services": {"a": {"pull": pull, **settings}}})


def test_init_writes_a_start_that_loads_and_never_overwrites(tmp_path):
    write_spec("my specs/true.yaml", SPEC)
    assert run("init", "my specs/true.yaml", "-o", "project").exit_code == 0
    assert [api.service for api in read_sources(["project"]).apis] == ["true"]
    file = tmp_path / "project/acigen.yaml"
    file.write_text(edited := re.sub(r"(?m)^( *)# (?=[ a-z])", r"\1", file.read_text()))
    assert load_config(file).arguments["owner"].pin == "acme"
    assert run("init", "my specs/true.yaml", "-o", "project").exit_code == 2
    assert file.read_text() == edited


def test_init_then_pull_then_offline(tmp_path, recorder):
    recorder.reply(SPEC)
    assert run("init", f"{recorder.url}/pets.json?group=a&api_key=hunter2").exit_code == 0
    assert "hunter2" not in (tmp_path / "acigen.yaml").read_text()
    assert "pets: updated" in run("pull").output
    assert "pets: unchanged" in run("pull").output
    assert recorder.last.target == "/pets.json?group=a"
    assert read_sources([]).apis[0].servers[0].url == f"{recorder.url}/v1"
    assert len(recorder.requests) == 3


def test_headers_follow_a_redirect_only_within_the_origin(recorder):
    with Recorder() as other:
        other.reply(SPEC)
        recorder.queue(status=302, headers={"Location": "/moved"})
        recorder.queue(status=302, headers={"Location": other.url})
        pulling(recorder.url)
        assert run("pull").exit_code == 0
        assert [each.headers["x-key"] for each in recorder.requests] == ["hunter2"] * 2
        assert "x-key" not in other.last.headers


@pytest.mark.parametrize(
    "answer, cause",
    [
        ({"status": 401}, "answered 401"),
        ({"body": "<html>Sign in</html>"}, "HTML"),
        ({"body": '{"openapi": "3.1'}, "not valid JSON"),
        ({"status": 302, "headers": {"Location": "/"}}, "more than 10 times"),
    ],
)
def test_a_failed_pull_keeps_the_old_spec_and_shows_no_secret(recorder, answer, cause):
    file = write_spec("a.json", SPEC)
    before = file.read_bytes()
    recorder.reply(**answer)
    pulling(recorder.url + "/${DOCS_TOKEN}/a.json?key=${DOCS_TOKEN}", spec="a.json")
    result = run("pull")
    assert (result.exit_code, file.read_bytes()) == (1, before)
    assert cause in result.output and "hunter2" not in result.output


@pytest.mark.parametrize(
    "value, cause", [("", "DOCS_TOKEN is not set"), ("hunter2\nb", "HTTP forbids")]
)
def test_an_unusable_variable_sends_nothing(recorder, monkeypatch, value, cause):
    monkeypatch.setenv("DOCS_TOKEN", value)
    pulling(recorder.url)
    output = run("pull").output
    assert cause in output and "hunter2" not in output and not recorder.requests


def test_a_split_spec_comes_with_its_parts(recorder):
    files = {
        "/docs/api.json": spec({"/a": {"$ref": "paths/a.json"}}),
        "/docs/paths/a.json": posting({"$ref": "../cat.json"}),
        "/docs/cat.json": {"type": "string"},
    }
    recorder.handler = lambda request: Answer(files[request.path])
    pulling(f"{recorder.url}/docs/api.json")
    assert "+2 parts" in run("pull").output
    assert body_of(read_sources([]).apis[0]).types == ("string",)


@pytest.mark.parametrize(
    "part, settings",
    [("../../acigen.yaml", {}), ("%2e%2e/a.json", {}), ("cat.json", {"spec": "a.json"})],
)
def test_a_part_never_lands_among_the_users_files(tmp_path, recorder, part, settings):
    recorder.reply(spec({"/a": {"$ref": part}}))
    pulling(f"{recorder.url}/a/b/c/api.json", **settings)
    assert run("pull").exit_code == 1
    assert [each.name for each in tmp_path.rglob("*.*")] == ["acigen.yaml"]
