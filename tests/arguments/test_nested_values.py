"""What the spec says of a value holds at any depth."""

import json

import pytest
from argument_faces import INTEGER, STRING, OneTool, body_spec

PASSWORD = STRING | {"format": "password"}


def test_a_declared_password_is_hidden_whatever_its_name(recorder, tmp_path):
    login = {"type": "object", "properties": {"word": PASSWORD}}
    document = body_spec({"doorCode": PASSWORD, "logins": {"type": "array", "items": login}})
    content = {"application/json": {"schema": {"properties": {"spare": PASSWORD}}}}
    document["paths"]["/cats"]["post"]["responses"]["200"]["content"] = content
    recorder.reply({"spare": "hunter24", "echo": "hunter22"})
    log = tmp_path / "audit.jsonl"
    tool = OneTool(document, recorder, audit_log=log)
    arguments = {"doorCode": "hunter22", "logins": [{"word": "hunter23"}]}
    results = [tool.call(arguments | {"dry_run": dry_run}).to_dict() for dry_run in (True, False)]
    assert recorder.last.json == arguments
    assert "hunter" not in json.dumps(results) + log.read_text()


def test_a_nested_number_shows_its_unit_or_its_codes(recorder):
    said = {"wait": "In milliseconds.", "state": "0-待支付 1-已支付", "tries": "How often to try."}
    inner = {name: INTEGER | {"description": text} for name, text in said.items()}
    document = body_spec({"name": STRING, "retry": {"type": "object", "properties": inner}})
    schema = OneTool(document, recorder).tools.schemas("anthropic")[0]["input_schema"]
    shown = schema["properties"]["retry"]["properties"]
    assert [name for name in said if "description" in shown[name]] == ["wait", "state"]


WAIT = INTEGER | {"description": "How long to wait, in milliseconds."}
PREAMBLE = "How long to wait for the other side to answer. " * 3


def nested(recorder, **inner):
    retry = {"type": "object", "properties": inner}
    return OneTool(body_spec({"name": STRING, "retry": retry}), recorder)


@pytest.mark.parametrize(
    ("inner", "shown"),
    [
        ({"wait": WAIT} | dict.fromkeys("abcdef", STRING), "wait (ms)"),
        ({"first": {"properties": {"then": {"properties": {"wait": WAIT}}}}}, "wait (ms)"),
        ({"wait": INTEGER | {"description": f"{PREAMBLE}Given in milliseconds."}}, "In ms."),
        ({"wait": INTEGER | {"description": "Longest wait, in secs."}}, "in secs"),
        ({"waits": WAIT | {"type": "array", "items": INTEGER}}, "in milliseconds"),
        ({"timeout": WAIT | STRING}, "in milliseconds"),
        ({"until": INTEGER | {"format": "utc-millisec"}}, "In ms since 1970."),
    ],
)
def test_a_nested_number_is_never_shown_without_its_unit(recorder, inner, shown):
    assert shown in json.dumps(nested(recorder, **inner).tools.schemas("anthropic"))


@pytest.mark.parametrize(
    ("field", "sent"),
    [
        (INTEGER | {"format": "unix-time", "description": "In milliseconds."}, 1767225600000),
        (INTEGER | {"format": "unix-time"}, 1767225600),
        (
            STRING | {"format": "date-time", "description": "As yyyy-MM-dd HH:mm:ss."},
            "2026-01-01 00:00:00",
        ),
    ],
)
def test_a_nested_time_is_sent_as_its_description_says(recorder, field, sent):
    tool = nested(recorder, until=field)
    for written in ("2026-01-01T00:00:00Z", sent):
        assert tool.sent(retry={"until": written}).json == {"retry": {"until": sent}}
