"""Each kind of rule, on the ops example, through Python and through MCP."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from argument_faces import INTEGER, NUMBER, Face, body_spec

from acigen.runtime import ToolError, Toolset
from support import ROOT, make_tools

MARCH_4 = 1772582400  # 2026-03-04 00:00:00 UTC
METRIC = {"metric": "error_rate", "start": "2026-03-04"}
COMMAND = {"host": "checkout-1", "command": "uptime"}
ANSWER = {"status": "success", "data": {"result": []}, "entries": [], "nextCursor": None}


@pytest.fixture(scope="module")
def plan():
    return make_tools(ROOT / "specs/ops").plan


@pytest.fixture(params=["python", "mcp"])
def kind(request):
    return request.param


@pytest.fixture
def ops(kind, plan, recorder):
    recorder.reply(json=ANSWER)
    return Face(kind, Toolset(plan, base_url=recorder.url), recorder)


@pytest.fixture
def live(kind, plan, backend):
    return Face(kind, Toolset(plan, base_url=backend), None)


def test_ops_gives_the_on_call_tools_and_a_clock(ops):
    names = {each["name"] for each in ops.tools.schemas("mcp")}
    wanted = {"query_metrics", "search_logs", "read_repo_file", "run_readonly_cmd"}
    assert names >= wanted | {"get_current_time"}


def test_durations(ops):
    assert ("step", "5400") in ops.sent("query_metrics", **METRIC, step="1h30m").query
    assert ops.sent("run_readonly_cmd", **COMMAND, timeout="1.5s").json["timeout_ms"] == 1500
    assert '"30m"' in ops.refused("query_metrics", **METRIC, step=60)
    assert "20s or 21s" in ops.refused("query_metrics", **METRIC, step="20500ms")
    assert "at least 15s" in ops.refused("query_metrics", **METRIC, step="1s")


def test_sizes(ops):
    assert ops.sent("run_readonly_cmd", **COMMAND, max_output="2KiB").json == {
        **COMMAND,
        "max_output_bytes": 2048,
    }
    assert '"10MB"' in ops.refused("run_readonly_cmd", **COMMAND, max_output=2048)
    assert "at most 10MB" in ops.refused("run_readonly_cmd", **COMMAND, max_output="1GB")


def test_times(ops):
    assert ("start", str(MARCH_4)) in ops.sent("query_metrics", **METRIC).query
    assert "2026-03-04 00:00:00 UTC" in ops.text
    sent = ops.sent("search_logs", start="2026-03-04T08:00:00+08:00", end="2h ago").json
    assert sent["start"] == MARCH_4 * 1000
    assert sent["end"] / 1000 == pytest.approx(time.time() - 7200, abs=600)
    assert "ambiguous" in ops.refused("search_logs", start="03/04/2026")


def test_the_configured_zone_is_used_and_named(kind, plan, recorder):
    recorder.reply(json=ANSWER)
    ops = Face(kind, Toolset(plan, base_url=recorder.url, time_zone="Asia/Shanghai"), recorder)
    assert ops.sent("search_logs", start="2026-03-04 08:00:00").json["start"] == MARCH_4 * 1000
    assert "Asia/Shanghai" in ops.text
    (shown,) = (each for each in ops.tools.schemas("mcp") if each["name"] == "search_logs")
    assert "Asia/Shanghai" in shown["inputSchema"]["properties"]["start"]["description"]


def test_enums(ops):
    assert ops.sent("search_logs", start="-1h", level="error").json["level"] == "ERROR"
    assert ops.sent("search_logs", start="-1h", level="Warning").json["level"] == "WARN"
    assert "ERROR" in ops.refused("search_logs", start="-1h", level="EROR")
    assert "search_metric_names" in ops.refused("query_metrics", start="-1h")


def test_limits(ops):
    assert ops.sent("search_logs", start="-1h").json["limit"] == 20
    assert "Narrow" in ops.refused("search_logs", start="-1h", limit=101)
    assert "cursor" in ops.refused("search_logs", start="-1h", page=2)


def test_paths(ops):
    assert ops.sent("read_repo_file", path="/repo/docs/a b.md").path == "/repo/files/docs/a%20b.md"
    assert ops.sent("read_repo_file", path="./docs/a.md").path == "/repo/files/docs/a.md"
    assert "/repo/docs/a.md" in ops.text
    for outside in ("/etc/passwd", "../secret", "/repo/../etc", "/repository/a"):
        assert "outside the root" in ops.refused("read_repo_file", path=outside)
    for value in ("..", "%2e%2e", "x/../y", ""):
        assert "sha" in ops.refused("get_commit", sha=value)
    assert ops.sent("get_commit", sha="a?b#c").target == "/repo/commits/a%3Fb%23c"


@pytest.mark.parametrize("path", ["services/checkout/pricng.py", "service/chekout/pricing.py"])
def test_a_missing_file_names_the_nearest(live, path):
    ok, text = live.call("read_repo_file", {"path": path})
    assert not ok and "/repo/services/checkout/pricing.py" in text and text.count("/repo/") == 3


def test_commands(ops):
    assert ops.sent("run_readonly_cmd", host="a", command="git log -n 3").json["command"]
    for line in ("rm -rf /tmp/x", "df; uptime", "df $(id)", "git push", "git log --output=x"):
        assert "systemctl status, git log" in ops.refused(
            "run_readonly_cmd", host="a", command=line
        )


def test_business_rules(ops):
    assert "future" in ops.refused("search_logs", start="+1d")
    assert "at most 30s" in ops.refused("run_readonly_cmd", **COMMAND, timeout="45s")


def test_leniency(ops):
    sent = ops.sent("run_readonly_cmd", **COMMAND, timeout_ms="2s", options='{"maxOutput": "1KB"}')
    assert (sent.json["timeout_ms"], sent.json["max_output_bytes"]) == (2000, 1000)
    ops.sent("query_metrics", **METRIC, include="baseline", limit="5")
    assert "/api/v1/metrics/baseline" in {each.path for each in ops.recorder.requests}


def test_all_faults_come_at_once(ops):
    text = ops.refused("query_metrics", start="soon", step=5, servise="checkout")
    for part in ("metric is required", "start must be a time", "step must be", "service?"):
        assert part in text


def test_money_labels_and_long_numbers(kind, recorder):
    document = body_spec(
        {
            "amount": {**INTEGER, "description": "金额，单位：分"},
            "status": {**INTEGER, "description": "状态：0-待支付 1-已支付"},
            "rate": NUMBER,
            "owner_id": {**INTEGER, "format": "int64"},
        }
    )
    shop = Face(kind, make_tools(document, base_url=recorder.url, allow="L5"), recorder)
    name = shop.tools.plan.tools[0].name
    exact = {"rate": "0.12345678901234567890", "owner_id": "9007199254740993"}
    sent = shop.sent(name, amount_fen=1250, status="已支付", **exact, dry_run=False)
    assert (sent.json["amount"], sent.json["status"]) == (1250, 1)
    assert b":0.12345678901234567890" in sent.body and b":9007199254740993" in sent.body
    assert "in fen" in shop.refused(name, amount_fen=12.5)
    assert "amount_fen" in shop.refused(name, amount=12)
    # This is what JavaScript makes of 1234567890123456789.
    assert "as a string" in shop.refused(name, owner_id=1234567890123456800)


def test_wrappers_take_timedelta_and_datetime(recorder):
    from generated.ops import Tools

    recorder.reply(json=ANSWER)
    tools = Tools(base_url=recorder.url)
    start = datetime(2026, 3, 4, tzinfo=UTC)
    tools.query_metrics(metric="up", start=start, step=timedelta(minutes=2))
    assert {("start", str(MARCH_4)), ("step", "120")} <= set(recorder.last.query)
    with pytest.raises(ToolError, match="naive"):
        tools.query_metrics(metric="up", start=datetime(2026, 3, 4))
    zoned = Tools(base_url=recorder.url, time_zone="+08:00")
    zoned.query_metrics(metric="up", start=datetime(2026, 3, 4, 8))
    assert ("start", str(MARCH_4)) in recorder.last.query
