import json

import jsonschema_rs
import pytest
from spec_helpers import read, refusal

from acigen.design.config import Config
from acigen.design.config_file import argument_config, config_schema, load_config, tool_config
from acigen.spec import load_document
from support import ROOT

SCHEMA = ROOT / "docs/acigen.schema.json"


def load(folder, text):
    (folder / "acigen.yaml").write_text(text)
    return load_config(folder / "acigen.yaml")


def test_empty_files_and_keys_are_defaults(tmp_path):
    assert load(tmp_path, "# nothing") == load(tmp_path, "tools:\nexclude:\n") == Config()


def test_values_as_people_write_them(tmp_path):
    text = "tiers: off\nmerge: no\nservices:\n  a:\narguments:\n  note: {pin: null}\n  b: {pin: no}"
    config = load(tmp_path, text)
    assert (config.tiers, config.merge, list(config.services)) == ("off", False, ["a"])
    assert (config.arguments["note"].pin, config.arguments["b"].pin) == (None, "no")


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("name: a\ntols: {}", 2, "Did you mean 'tools'?"),
        ("tools:\n  a:\n    description:\n      wen: x", 4, "Did you mean 'when'?"),
        ("tools:\n  a:\n    risk: l3", 3, "Did you mean 'L3'?"),
        ("exclude:\n  - tag: a\n  - paht: b", 3, "Did you mean 'path'?"),
        ("version: 1.10", 1, "put quotes around it"),
        ("traces: a.har", 1, "expected a list"),
        ("timeout: true", 1, "expected a number"),
        ("rate_limit: fast", 1, "60/min"),
        ("timeout: 0", 1, "above 0"),
        ("time_zone: Europe/Pariss", 1, "Did you mean 'Europe/Paris'?"),
        ("workflows:\n  a:\n    description: x", 2, "'steps' is missing"),
        ("tools:\n  a: {risk: L3}\n  a: {tier: core}", 3, "written twice"),
    ],
)
def test_a_fault_is_an_error_with_its_line(tmp_path, text, line, cause):
    message = refusal(load, tmp_path, text)
    assert f"acigen.yaml:{line} " in message and cause in message and "error[" in message


def test_all_faults_come_at_once_and_repeat_no_secret(tmp_path):
    message = refusal(load, tmp_path, "nam: a\nservices:\n  a:\n    headers: Bearer hunter2")
    assert message.count("error[") == 2 and "hunter2" not in message


def test_x_acigen(tmp_path):
    parameter = {"name": "owner", "in": "query", "x-acigen": {"pin": "acme"}}
    item = {
        "get": {"x-acigen": {"name": "find"}, "parameters": [parameter]},
        "post": {},
        "put": {"x-acigen": {"rsk": "L4"}},
    }
    get, post, put = read(tmp_path, {"/a": item}).operations
    assert (tool_config(get).name, tool_config(post)) == ("find", None)
    assert argument_config(get.parameters[0].extensions, get.source).pin == "acme"
    assert "#/paths/~1a/put/x-acigen/rsk" in refusal(tool_config, put)


def test_the_published_schema_is_current(update_golden):
    if update_golden:
        SCHEMA.write_text(config_schema(), encoding="utf-8")
    assert SCHEMA.read_text(encoding="utf-8") == config_schema(), "run pytest --update-golden"


def test_the_published_schema_judges_as_the_loader_does():
    validator = jsonschema_rs.validator_for(json.loads(config_schema()))
    assert not validator.is_valid({"tools": {"a": {"rsk": "L3"}}})
    assert validator.is_valid({"tools": {"a": {"risk": "L3", "paging": False}}})
    for file in ROOT.glob("specs/*/acigen.yaml"):
        assert validator.is_valid(load_document(file))
