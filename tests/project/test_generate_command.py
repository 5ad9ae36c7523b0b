import json
import random

import pytest
from click.testing import CliRunner

from acigen.cli import main
from acigen.emit import folder
from acigen.project import build
from acigen.runtime import Toolset
from support import ROOT, spec, write_spec
from support.edits import edited, library, query


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def tree(path):
    files = (each for each in path.rglob("*") if each.is_file() and "__pycache__" not in each.parts)
    return {each.relative_to(path).as_posix(): each.read_bytes() for each in files}


@pytest.fixture
def made(tmp_path):
    source, out = write_spec(tmp_path / "library.json", library()), tmp_path / "out"
    assert run("generate", source, "-o", out).exit_code == 0
    return source, out


@pytest.mark.parametrize("name", ["shop", "ops"])
def test_the_committed_examples_are_what_their_specs_give(name, update_golden):
    out = ROOT / "generated" / name
    files = build([str(ROOT / "specs" / name)], out, fresh=True).files
    if update_golden:
        folder.write(out, files, force=True)
    assert folder.stale(out, files) == []


def test_the_folder_defaults_to_the_name_of_the_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("generate", write_spec(tmp_path / "Library.yaml", library()))
    assert "4 tools from 4 operations" in result.output
    assert (tmp_path / "generated/library/plan.json").exists()


def test_check_writes_nothing_and_says_what_is_stale(made):
    source, out = made
    assert run("generate", source, "-o", out, "--check").exit_code == 0
    before = tree(out)
    write_spec(source, edited(library(), "paths /books post", None))
    result = run("generate", source, "-o", out, "--check")
    assert result.exit_code == 1 and "create_book" in result.output and "plan.json" in result.output
    assert tree(out) == before


def shuffled(value, rng):
    if isinstance(value, dict):
        return {key: shuffled(value[key], rng) for key in rng.sample(list(value), len(value))}
    return [shuffled(each, rng) for each in value] if isinstance(value, list) else value


def test_the_order_of_keys_and_the_format_change_no_byte(made, tmp_path):
    other = write_spec(tmp_path / "other/library.yaml", shuffled(library(), random.Random(1)))
    run("generate", other, "-o", tmp_path / "again")
    assert tree(tmp_path / "again") == tree(made[1])


def test_a_defect_that_costs_a_tool_fails_unless_accepted(made):
    source, out = made
    before = tree(out)
    dead = {"$ref": "#/components/requestBodies/Gone"}
    write_spec(source, edited(library(), "paths /books post requestBody", dead))
    result = run("generate", source, "-o", out)
    assert result.exit_code == 1 and "create_book" in result.stderr and "Gone" in result.stderr
    assert tree(out) == before
    assert run("generate", source, "-o", out, "--accept-skipped").exit_code == 0
    assert (
        json.loads(run("explain", out, "--json").output)["skipped"][0]["operation"] == "POST /books"
    )


def test_an_unreadable_plan_is_not_silently_forgotten(made):
    source, out = made
    (out / "plan.json").write_text("<<<<<<< HEAD")
    result = run("generate", source, "-o", out)
    assert result.exit_code == 2 and "--fresh" in result.stderr


def test_explain_accounts_for_every_operation():
    report = json.loads(run("explain", ROOT / "generated/shop", "--json").output)
    listed = [each for tool in report["tools"] for each in tool["operations"]] + report["skipped"]
    assert len({(each["service"], each["operation"]) for each in listed}) == len(listed) == 31
    facet = next(each for each in listed if each["operation"] == "GET /orders/{id}/shipments")
    assert facet["select"] == {"include": ["shipments"]}
    assert facet["parameters"][0] == {
        "wire": "id",
        "in": "path",
        "argument": "order_id",
        "kind": "plain",
    }


def test_explain_gives_reasons_units_and_counts():
    text = run("explain", ROOT / "generated/ops", "query_metrics").output
    assert all(each in text for each in ("risk: GET", "duration in s", "followed 15 of 16"))
    assert (
        "Did you mean 'query_metrics'"
        in run("explain", ROOT / "generated/ops", "query_metric").stderr
    )


def explained(tmp_path, paths):
    source, out = write_spec(tmp_path / "api.json", spec(paths)), tmp_path / "out"
    run("generate", source, "-o", out)
    [tool] = json.loads(run("explain", out, "--json").output)["tools"]
    return out, tool


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "string", "format": "date"},
        {"type": "integer", "minimum": 1900},
        {"type": "array", "items": {"type": "string", "enum": ["old", "new"]}},
    ],
)
def test_what_explain_selects_reaches_the_operation(tmp_path, recorder, schema):
    version = query("v", required=True, type="string", enum=["1"])
    paths = {
        "/dogs": {"get": {"parameters": [version]}},
        "/dogs/search": {"get": {"parameters": [query("born", **schema)]}},
    }
    out, tool = explained(tmp_path, paths)
    for each in tool["operations"]:
        assert Toolset.load(out, base_url=recorder.url).call(tool["name"], each["select"]).ok
        assert f"GET {recorder.last.path}" == each["operation"]


def test_explain_says_where_an_idempotency_header_comes_from(tmp_path):
    header = {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}
    _, tool = explained(tmp_path, {"/dogs": {"post": {"parameters": [header]}}})
    [parameter] = tool["operations"][0]["parameters"]
    assert (parameter["wire"], parameter["argument"]) == ("Idempotency-Key", "idempotency_key")


def test_a_spec_that_gives_no_tool_is_warned_of(tmp_path):
    result = run("generate", write_spec(tmp_path / "api.json", spec({})), "-o", tmp_path / "out")
    assert result.exit_code == 0 and "no operations" in result.stderr
