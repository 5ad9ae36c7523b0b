import json

import pytest
from designing import api, groups, names, operation, thing

from acigen.project import design_only
from acigen.runtime import Toolset
from support import ROOT
from support.edits import TEXT, fields, query

ORDER = operation(returns=fields(buyer=thing("id")))
SHOP = api({"GET /orders/{id}": ORDER, "GET /customers/{id}": {}, "POST /orders/{id}/cancel": {}})


def har(path, visits):
    """Each visit is a list of (method, path, reply), an hour after the one before."""
    entries = [
        {
            "startedDateTime": f"2026-01-{1 + hour // 24:02}T{hour % 24:02}:00:{second:02}Z",
            "request": {"method": method, "url": f"https://shop.example{target}", "headers": []},
            "response": {
                "status": 200,
                "content": {"mimeType": "application/json", "text": json.dumps(reply)},
            },
        }
        for hour, visit in enumerate(visits)
        for second, (method, target, reply) in enumerate(visit)
    ]
    path.write_text(json.dumps({"log": {"entries": entries}}))
    return path


def visits(total, followed, then="GET /customers/private{n}"):
    method, target = then.split()
    return [
        [("GET", f"/orders/o{n}", {"id": f"o{n}", "buyer": {"id": f"private{n}"}})]
        + [(method, target.format(n=n), {})] * (n < followed)
        for n in range(total)
    ]


def test_ops_gains_its_baseline_from_traces(tmp_path):
    spec, traces = str(ROOT / "specs/ops/metrics.yaml"), [ROOT / "specs/ops/traces.har"]
    without, with_ = (design_only([spec], tmp_path, traces=each).plan for each in ((), traces))
    assert len(with_.tools) == len(without.tools) - 1
    assert ["", "baseline"] in [[step.part for step in tool.steps] for tool in with_.tools]


def test_a_chain_takes_its_id_from_the_first_reply(project, tmp_path, recorder):
    tools = project.design(traces=[har(tmp_path / "t.har", visits(10, 9))], shop=SHOP)
    assert "get_customer" in tools
    recorder.queue({"id": "o1", "buyer": {"id": "c7"}})
    Toolset(project.plan, base_url=recorder.url).call(
        "get_order", {"order_id": "o1", "include": ["customer"]}
    )
    assert recorder.last.path == "/customers/c7"


def test_only_counts_are_kept_and_later_runs_need_no_traces(project, tmp_path):
    first = project.design(traces=[har(tmp_path / "t.har", visits(10, 9))], shop=SHOP)
    assert "private" not in (project.out / "plan.json").read_text()
    assert project.design() == first
    assert project.design(fresh=True) == first


@pytest.mark.parametrize(
    "traced",
    [visits(3, 3), visits(20, 8), visits(10, 10, "POST /orders/o{n}/cancel")],
    ids=["rare", "unsure", "write"],
)
def test_what_is_rare_unsure_or_a_write_is_not_collapsed(project, tmp_path, traced):
    tools = project.design(traces=[har(tmp_path / "t.har", traced)], shop=SHOP)
    assert groups(tools)["get_order"] == ["GET /orders/{id}"]


SERIES = operation("", query("metric", required=True, **TEXT), query("span", **TEXT))
METRICS = api({"GET /series": SERIES, "GET /baseline": SERIES})


@pytest.mark.parametrize(
    "first, then, own",
    [("", "", []), ("?metric=m{}&span=1h", "?metric=m{}&span=7d", ["baseline_span"])],
    ids=["routes only", "another value"],
)
def test_a_namesake_is_shared_unless_traces_say_otherwise(project, tmp_path, first, then, own):
    traced = [
        [("GET", "/series" + first.format(n), {}), ("GET", "/baseline" + then.format(n), {})]
        for n in range(10)
    ]
    [tool] = project.design(traces=[har(tmp_path / "t.har", traced)], shop=METRICS).values()
    assert names(tool) == ["metric", "span", *own, "include"]
