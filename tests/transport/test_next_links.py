"""Where a next link or a cursor may lead, and where it may not."""

import pytest
from wire import INTEGER, ITEM, STRING, array, call, parameter, record, returns, tools_for

from acigen.runtime.paging import cursors
from support import Answer

CATS = [{"id": index} for index in range(45)]
SINCE = parameter("since", schema=STRING | {"format": "date-time"})
PAGE = returns(record(results=array(), next=STRING))
PATHS = {
    "/cats": {"get": {"parameters": [parameter("colour"), SINCE], **PAGE}},
    "/logout": {"get": {}},
}


@pytest.mark.parametrize("link", ["{url}/cats/from/{start}", "/batches/{start}"])
def test_a_link_that_moves_only_in_its_path_is_followed(recorder, link):
    def answer(request):
        start = int(request.path.replace("/cats", "/0").rpartition("/")[2])
        following = link.format(url=recorder.url, start=start + 8) if start < 37 else None
        return Answer({"results": CATS[start : start + 8], "next": following})

    recorder.handler = answer
    assert list(call(tools_for(recorder, PATHS), "GET /cats").items()) == CATS


@pytest.mark.parametrize("link", ["/logout", "http://other.invalid/cats/2", "/cats/%2e%2e/x"])
def test_a_path_outside_the_list_is_not_followed(recorder, link):
    recorder.reply({"results": CATS[:5], "next": link})
    result = call(tools_for(recorder, PATHS), "GET /cats")
    assert [each.path for each in recorder.requests] == ["/cats"]
    assert result.page.cut_short and "may be more" in result.text


@pytest.mark.parametrize(
    "place",
    [
        cursors.Place(position=[("admin", "1")]),
        cursors.Place(position=[("colour", "grey")]),
        cursors.Place(path="/secrets"),
        cursors.Place(times={"since": {"admin": "1"}}),
    ],
)
def test_a_made_up_cursor_sets_no_parameter(recorder, monkeypatch, place):
    monkeypatch.setattr(cursors, "_seal", lambda body, filters: b"abc")
    cursor = cursors._write(place, b"")
    call(tools_for(recorder, PATHS), "GET /cats", colour="red", since="-1h", cursor=cursor)
    for request in recorder.requests:
        assert request.path == "/cats" and dict(request.query).keys() == {"colour", "since"}
        assert dict(request.query)["colour"] == "red"


def test_pages_go_through_every_facet(recorder):
    def read(schema):
        return {"get": {"parameters": [parameter("id", "path", INTEGER)], **returns(schema)}}

    paths = {"/cats/{id}": read(ITEM), "/cats/{id}/toys": read(array())}
    tools = tools_for(recorder, paths | {"/cats/{id}/meals": read(array())})
    recorder.handler = lambda request: Answer(CATS if request.path.endswith("s") else {"id": 1})
    _, *later = call(tools, cat_id=1, include=["toys", "meals"]).pages()
    assert [(*page.facet_pages, page.data) for page in later] == [
        (part, items) for part in ("toys", "meals") for items in (CATS[20:40], CATS[40:])
    ]
