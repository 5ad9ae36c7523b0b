"""No value of a path parameter reaches another endpoint."""

import posixpath
import re
from urllib.parse import unquote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from wire import call, parameter, tools_for

from support import Recorder

ID, FILE = [parameter("cat_id", "path")], [parameter("file", "path")]
PATHS = {
    "/cats": {"delete": {}},
    "/cats/all": {"delete": {}},
    "/cats/{cat_id}": {"delete": {"parameters": ID}},
    "/cats/{cat_id}/toys": {"delete": {"parameters": ID}},
    "/files/{file}": {"delete": {"parameters": FILE}},
    "/files/{file}/lock": {"delete": {"parameters": FILE}},
}
CONFIG = {"merge": False, "arguments": {"file": {"kind": "path"}}}
PIECES = [
    ".",
    "..",
    "/",
    "\\",
    "%2e",
    "%2E",
    "%2f",
    "%25",
    "?",
    "#",
    ";",
    " ",
    "all",
    "toys",
    "lock",
]
VALUES = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=6).map("".join)


@pytest.fixture(scope="module")
def served():
    with (
        Recorder() as server,
        tools_for(server, PATHS, CONFIG, base_url=server.url + "/v1") as tools,
    ):
        yield server, tools


def as_a_lax_server_routes(target):
    return posixpath.normpath(re.sub("/+", "/", unquote(target)))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(VALUES)
@example("tom/toys")
@example("all")
@example("/all/")
@example("")
def test_an_id_stays_one_segment_of_its_own_endpoint(served, value):
    server, tools = served
    server.requests.clear()
    result = call(tools, "DELETE /cats/{cat_id}", cat_id=value)
    if not result.ok:
        assert (result.error.type, server.requests) == ("invalid_params", [])
        return
    folder, _, segment = server.last.target.rpartition("/")
    assert (folder, unquote(segment)) == ("/v1/cats", value)
    assert not set(segment) & set("?#;\\")
    routed = as_a_lax_server_routes(server.last.target)
    assert routed.startswith("/v1/cats/")
    assert not re.fullmatch("/v1/cats/(all|[^/]+/toys)", routed)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(VALUES)
@example("a/lock")
def test_a_file_path_stays_under_its_own_endpoint(served, value):
    server, tools = served
    server.requests.clear()
    result = call(tools, "DELETE /files/{file}", file=value)
    if not result.ok:
        assert (result.error.type, server.requests) == ("invalid_params", [])
        return
    routed = as_a_lax_server_routes(server.last.target)
    assert routed.startswith("/v1/files/") and not set(server.last.target) & set("?#")
    assert not re.fullmatch("/v1/files/.+/lock", routed)


@pytest.mark.parametrize("value", ["..", "x/../y", "%2e%2e", "."])
def test_dot_segments_are_refused(served, value):
    assert call(served[1], "DELETE /cats/{cat_id}", cat_id=value).error.field == "cat_id"


def test_other_values_are_encoded(served):
    server, tools = served
    call(tools, "DELETE /cats/{cat_id}", cat_id="a/b?c#d")
    call(tools, "DELETE /files/{file}", file="/docs/值 班.md")
    assert [each.target for each in server.requests[-2:]] == [
        "/v1/cats/a%2Fb%3Fc%23d",
        "/v1/files/docs/%E5%80%BC%20%E7%8F%AD.md",
    ]


def test_a_slash_cannot_lead_into_a_file_endpoint(recorder):
    paths = {
        "/cats/{cat_id}/toys/all": {"delete": {"parameters": ID}},
        "/cats/{cat_id}/files/{file}": {"delete": {"parameters": ID + FILE}},
    }
    result = call(
        tools_for(recorder, paths, CONFIG), "DELETE /cats/{cat_id}/toys/all", cat_id="tom/files"
    )
    assert (result.error.field, recorder.requests) == ("cat_id", [])
