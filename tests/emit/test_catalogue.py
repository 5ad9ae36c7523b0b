"""TOOLS.md and the schema files."""

import json
import re

from acigen.emit import emit
from acigen.emit.picture import picture
from acigen.runtime.protocols import PROTOCOLS
from support import ROOT, make_tools, spec, write_spec


def test_it_opens_with_the_picture_and_lists_what_to_review():
    paths = {
        "/orders/search": {"post": {"summary": "Search orders"}},
        "/orders": {"post": {"summary": "Create an order"}},
        "/old": {"get": {"deprecated": True}},
    }
    opening, reads, skipped, *_ = emit(make_tools(spec(paths)).plan)["TOOLS.md"].split("\n## ")
    assert "**2 operations** of 1 service became **2 tools**" in opening
    assert "tokens" in opening and "| L3 | create, update | 1 |" in opening
    assert 'service_api --> to_create_order["create_order"]' in opening
    assert "`POST /orders/search`" in reads and "`POST /orders`" not in reads
    assert "| `GET /old` | deprecated |" in skipped


def test_a_large_set_is_drawn_by_domain():
    paths = {
        f"/{noun}/{part}{number}": {"delete": {"tags": [noun]}}
        for noun in ("cats", "dogs")
        for part in ("toy", "bowl")
        for number in range(10)
    }
    text = emit(make_tools(spec(paths)).plan)["TOOLS.md"]
    assert 'service_api -- 20 --> to_cats["cats: 20 tools"]' in text


def test_schema_files_hold_what_the_runtime_sends():
    tools = make_tools(ROOT / "specs" / "shop")
    files = emit(tools.plan)
    for protocol in PROTOCOLS:
        assert json.loads(files[f"schemas/{protocol}.json"]) == tools.schemas(protocol)


def test_emitting_opens_no_store_and_no_log(tmp_path, monkeypatch):
    settings = {"store": "state.db", "audit_log": "audit.jsonl"}
    plan = make_tools(
        spec({"/cats": {"get": {}}}), settings, store=":memory:", audit_log=tmp_path / "log"
    ).plan
    (tmp_path / "cwd").mkdir()
    monkeypatch.chdir(tmp_path / "cwd")
    assert "state.db" in emit(plan)["plan.json"]
    assert not list((tmp_path / "cwd").iterdir())


def test_services_with_chinese_names_get_a_box_each(tmp_path):
    for name, path in ("订单", "/orders"), ("用户", "/users"):
        write_spec(tmp_path / f"{name}.json", spec({path: {"get": {}}}))
    boxes = re.findall(r"(\w+)\[\(", picture(make_tools(tmp_path).plan))
    assert len(set(boxes)) == 2
