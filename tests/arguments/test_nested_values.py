"""What the spec says of a value holds at any depth."""

import json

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
