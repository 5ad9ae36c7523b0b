"""Rules in acigen.yaml, a service's own time format, and uploads."""

import pytest
from argument_faces import INTEGER, STRING, OneTool, body_spec

from acigen.spec.ir import InputError
from support import spec

DATE_TIME = {**STRING, "format": "date-time"}
EPOCH = {**INTEGER, "format": "unix-time"}


@pytest.fixture
def configured(recorder):
    def make(schema, rule=None, **config):
        arguments = {"arguments": {"value": rule}} if rule else {}
        return OneTool(body_spec({"value": schema}), recorder, config | arguments)

    return make


@pytest.mark.parametrize(
    ("schema", "rule", "written", "wire"),
    [
        (INTEGER, {"kind": "duration", "unit": "min"}, "2h", 120),
        (STRING, {"kind": "size", "unit": "MiB"}, "1GiB", "1024"),
        ({"type": "number"}, {"kind": "duration", "unit": "h"}, "90m", 1.5),
        ({"type": "array", "items": INTEGER}, {"kind": "duration", "unit": "s"}, ["1m"], [60]),
        ({**INTEGER, "description": "Wait, in seconds."}, {"kind": "plain"}, 30, 30),
        ({**INTEGER, "description": "Wait, in seconds."}, {"unit": "ms"}, "1s", 1000),
        ({**INTEGER, "description": "Wait, in seconds; -1 is for ever."}, None, -1, -1),
        (INTEGER, {"kind": "epoch", "unit": "ms"}, "1970-01-02", 86_400_000),
        (INTEGER, {"labels": {"open": 1, "shut": 2}}, "Shut", 2),
        (STRING, {"kind": "datetime", "format": "DD/MM/YYYY"}, "2026-03-04", "04/03/2026"),
        (STRING, {"kind": "path", "root": "/srv", "absolute": True}, "a/b", "/srv/a/b"),
        (
            DATE_TIME,
            None,
            "2026-03-04T01:02:03.123456789+08:00",
            "2026-03-04T01:02:03.123456789+08:00",
        ),
        ({**STRING, "format": "date"}, None, "2026-03-04 23:00:00", "2026-03-04"),
        (EPOCH, None, 1772582400, 1772582400),
        ({"anyOf": [EPOCH, {"enum": ["never"]}]}, None, "never", "never"),
        (
            {"anyOf": [{"type": "object", "properties": {"gte": INTEGER}}, EPOCH]},
            None,
            {"gte": "2026-03-04"},
            {"gte": 1772582400},
        ),
        (
            {"type": "array", "items": STRING},
            {"kind": "command", "allow": ["df"]},
            "df -h",
            ["df", "-h"],
        ),
    ],
)
def test_sent(configured, schema, rule, written, wire):
    assert configured(schema, rule).sent(value=written).json == {"value": wire}


@pytest.mark.parametrize(
    ("schema", "rule", "written", "said"),
    [
        (INTEGER, {"min": 0}, -5, "at least 0"),
        (STRING, {"schema": {"pattern": "^c_"}}, "x", "^c_"),
        ({"enum": ["a", "b"]}, {"values": ["a"]}, "b", "cannot be"),
        ({"enum": ["a", "b"]}, {"schema": {"enum": ["a"]}}, "b", "cannot be"),
        ({**STRING, "format": "date"}, {"max": "now"}, "tomorrow", "future"),
        (DATE_TIME, {"min": "-30d"}, "2001-01-01", "cannot be before"),
        (INTEGER, {"kind": "duration", "unit": "s"}, "-5m", "negative"),
        (EPOCH, None, 1772582400000, "must be a time"),
        (EPOCH, None, 20260304, "must be a time"),
        (STRING, {"kind": "command", "allow": ["df"], "deny": ["--sync"]}, "df --sy", "--sy"),
    ],
)
def test_refused(configured, schema, rule, written, said):
    assert said in configured(schema, rule).error(value=written).message


@pytest.mark.parametrize(
    ("schema", "rule", "said"),
    [
        (INTEGER, {"kind": "duration"}, "needs the wire's `unit`"),
        (INTEGER, {"unit": "s"}, "does not apply"),
        (INTEGER, {"kind": "path"}, "does not fit"),
        (INTEGER, {"kind": "duration", "unit": "s", "max": 60}, "`max` must be a duration"),
        (STRING, {"labels": {"1": "paid"}}, "from the label to the code"),
        (INTEGER, {"values": ["a"]}, "wire's type"),
        ({"enum": ["a", "b"]}, {"aliases": {"x": "c"}}, "not one of"),
        (STRING, {"kind": "path", "root": "srv"}, "absolute path"),
        (STRING, {"kind": "datetime", "format": "iso"}, "not a time format"),
        (STRING, {"kind": "datetime", "zone": "Mars/Base"}, "not a time zone"),
        (STRING, {"kind": "command"}, "needs `allow`"),
        (STRING, {"kind": "command", "allow": ["bash"]}, "anything"),
        (STRING, {"kind": "command", "allow": ["git"]}, "subcommands"),
    ],
)
def test_a_wrong_rule_is_refused_when_generating(configured, schema, rule, said):
    with pytest.raises(InputError, match=said):
        configured(schema, rule)


def test_a_service_has_its_own_zone_and_format(configured):
    service = {"time_zone": "Asia/Shanghai", "time_format": "yyyy-MM-dd HH:mm:ss"}
    tool = configured(DATE_TIME, services={"api": service}, time_zone="Europe/Berlin")
    assert tool.sent(value="2026-03-04 10:00").json == {"value": "2026-03-04 17:00:00"}
    assert tool.sent(value="2026-03-04T10:00:00Z").json == {"value": "2026-03-04 18:00:00"}
    assert "clocks change" in tool.error(value="2026-10-25 02:30:00").message


@pytest.fixture
def upload(recorder, tmp_path):
    schema = {"type": "object", "properties": {"photo": {**STRING, "format": "binary"}}}
    body = {"content": {"multipart/form-data": {"schema": schema}}}
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/cat.txt").write_text("whiskers")
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "shared/link.txt").symlink_to(tmp_path / "private.txt")
    return lambda **options: OneTool(
        spec({"/cats": {"post": {"requestBody": body}}}), recorder, **options
    )


def test_uploads_stay_under_their_folder(upload, tmp_path):
    tool = upload(upload_dir=str(tmp_path / "shared"))
    sent = tool.sent(photo="cat.txt").body
    assert b'filename="cat.txt"' in sent and b"whiskers" in sent
    for name in ("../private.txt", str(tmp_path / "private.txt"), "link.txt"):
        assert "outside" in tool.error(photo=name).message
    for name in ("missing.txt", ".", "a\0b"):
        assert tool.error(photo=name).field == "photo"


def test_without_a_folder_only_content_is_uploaded(upload, tmp_path):
    tool = upload()
    assert "upload_dir" in tool.error(photo=str(tmp_path / "shared/cat.txt")).message
    assert b"\x00\xff" in tool.sent(photo="data:image/png;name=a.png;base64,AP8=").body
    assert b"raw" in tool.program(photo=b"raw").body
