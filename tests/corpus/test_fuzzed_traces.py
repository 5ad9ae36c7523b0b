"""A damaged trace gives counts or an InputError, never a traceback."""

import json
import os
from random import Random

import pytest
from mutations import damaged

from acigen.sources import count_traces, read_sources
from acigen.spec.ir import InputError
from support import write_spec
from support.edits import library

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
URL, TIME = "https://library.example/books", "2031-05-09T10:00:00Z"
CALLS = (("GET", f"{URL}?genre=crime", "GET /books"), ("GET", f"{URL}/7", "GET /books/{book_id}"))


def har_entry(method, url):
    return {
        "startedDateTime": TIME,
        "request": {"method": method, "url": url, "postData": {"text": '{"id": 7}'}},
        "response": {"status": 200, "content": {"text": "W3siaWQiOjd9XQ==", "encoding": "base64"}},
    }


def span(method, url):
    pairs = ("http.request.method", method), ("url.full", url), ("http.status_code", "200")
    return {
        "traceId": "t",
        "spanId": url,
        "parentSpanId": "root",
        "startTimeUnixNano": "1936087200000000000",
        "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in pairs],
    }


def audit_entry(operation):
    arguments = {"book_id": "7", "options": {"genre": "crime"}}
    return {"time": TIME, "tool": "t", "arguments": arguments, "operations": [f"api: {operation}"]}


TRACES = {
    "har": [{"log": {"entries": [har_entry(*call[:2]) for call in CALLS]}}],
    "otlp": [{"resourceSpans": [{"scopeSpans": [{"spans": [span(*c[:2]) for c in CALLS]}]}]}],
    "audit": [audit_entry(call[2]) for call in CALLS],
}


@pytest.mark.parametrize("name", TRACES)
def test_damage_gives_counts_or_a_diagnostic(tmp_path, name):
    apis, file = read_sources([str(write_spec(tmp_path, library()))]).apis, tmp_path / "trace"

    def count(content):
        file.write_bytes(content)
        try:
            return count_traces([file], apis).calls
        except InputError as error:
            assert error.diagnostics[0].source.file == str(file)
            return {}

    def lines(records):
        return "\n".join(map(json.dumps, records)).encode()

    whole = count(lines(TRACES[name]))
    assert whole == {f"api: {call[2]}": 1 for call in CALLS}
    for seed in range(ROUNDS):
        random = Random(seed)
        content = lines(damaged(TRACES[name], random, edits=random.randint(1, 4)))
        if seed % 4 == 0:
            start = random.randint(0, len(content))
            content = content[:start] + random.randbytes(2) + content[start + seed % 9 :]
        assert count(content).keys() <= whole.keys()
