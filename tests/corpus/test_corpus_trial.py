"""The corpus benchmark notices what it is there to count."""

import sys

import pytest

from benchmarks import trial
from support import write_spec
from support.edits import library


@pytest.fixture
def tried(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def try_document(document):
        result = trial.Trial("test")
        trial.try_spec(result, write_spec(tmp_path, document), tmp_path, {"again"})
        return result

    return try_document


def test_a_sound_spec_passes_each_stage(tried):
    result = tried(library())
    assert result.passed == ["generate", "import", "reach", "vendors", "call", "again"]
    assert (result.live, result.calls, result.faults) == (4, 4, [])


def test_an_operation_with_no_tool_and_a_call_not_sent_are_faults(tried):
    document = library()
    impossible = {"name": "q", "in": "query", "required": True, "schema": {"pattern": "$a"}}
    document["paths"] |= {"/a/{": {"get": {}}, "/b": {"get": {"parameters": [impossible]}}}
    assert [fault.stage for fault in tried(document).faults] == ["reach", "call"]


def test_a_refused_spec_stops_at_generation(tried):
    result = tried({"openapi": "9"})
    assert (result.passed, [fault.stage for fault in result.faults]) == ([], ["generate"])
