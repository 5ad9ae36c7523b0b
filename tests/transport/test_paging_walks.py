"""Every way of paging gives each item once, whatever the backend does with the size."""

from base64 import urlsafe_b64encode
from datetime import UTC, datetime
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wire import BOOLEAN, INTEGER, STRING, array, body, call, parameter, record, returns, tools_for

from acigen.runtime.paging import cursors
from support import Answer, Recorder

SIZE, LINKED = parameter("limit", schema=INTEGER), {"headers": {"Link": {"schema": STRING}}}


def number(name, required=False, **schema):
    return parameter(name, schema=INTEGER | schema, required=required)


def listing(*parameters, reply=None, **more):
    return {"get": {"parameters": list(parameters), **returns(reply or array(), **more)}}


def pages(first, lenient=False):
    def answer(rows, asked, size):
        page = int(asked.get("page", first))
        if page < first and not lenient:
            return Answer({}, status=422)
        return Answer(rows[max(page - first, 0) * size :][:size])

    return answer


def from_token(shape, name="cursor", padding=""):
    def answer(rows, asked, size):
        start = int(asked.get(name, "t0").strip("t="))
        token = f"t{start + size}{padding}" if start + size < len(rows) else None
        return shape(rows[start : start + size], token)

    return answer


def with_link(items, token):
    link = f'<http://inner.invalid/elsewhere?at={token}>; rel="next"'
    return Answer(items, headers={"Link": link} if token else {})


def after_item(rows, asked, size):
    rest = [row for row in rows if row["id"] > int(asked.get("starting_after", -1))]
    return Answer({"data": rest[:size], "has_more": len(rest) > size})


def page_or_404(rows, asked, size):
    answer = pages(1)(rows, asked, size)
    return answer if answer.json or asked["page"] == "1" else Answer({}, status=404)


def offset_in_body(rows, asked, size):
    return Answer({"items": rows[asked["offset"] :][:size], "total": len(rows)})


PAGE_OBJECT = parameter("page", schema=record(offset=INTEGER, limit=INTEGER), style="deepObject")
BACKENDS = {
    "pages from 1": (listing(SIZE, number("page", default=1)), pages(1)),
    "pages from 0": (listing(SIZE, number("page", default=0)), pages(0)),
    "pages from 1, unsaid": (listing(SIZE, number("page")), pages(1)),
    "pages from 0, unsaid": (listing(SIZE, number("page")), pages(0)),
    "required pages from 1, unsaid": (listing(SIZE, number("page", True)), pages(1)),
    "required pages from 0, unsaid": (listing(SIZE, number("page", True)), pages(0)),
    "page 0 read as 1": (listing(SIZE, number("page", default=0)), pages(1, lenient=True)),
    "pages of no chosen size": (listing(number("page", minimum=1)), pages(1)),
    "404 past the end": (listing(SIZE, number("page", default=1)), page_or_404),
    "undescribed reply": (
        {"get": {"parameters": [SIZE, number("page", default=1)]}},
        lambda *request: Answer({"found": pages(1)(*request).json}),
    ),
    "offset": (
        listing(SIZE, number("offset")),
        lambda rows, asked, size: Answer(rows[int(asked["offset"]) :][:size]),
    ),
    "offset in the body": (
        {
            "post": body(record(limit=INTEGER, offset=INTEGER))
            | returns(record(items=array(), total=INTEGER))
        },
        offset_in_body,
    ),
    "offset in an object": (
        listing(PAGE_OBJECT),
        lambda rows, asked, size: Answer(rows[int(asked["page[offset]"]) :][:size]),
    ),
    "cursor": (
        listing(
            SIZE, parameter("cursor"), reply=record(cats=array(), meta=record(next_cursor=STRING))
        ),
        from_token(
            lambda items, token: Answer({"cats": items, "meta": {"next_cursor": token or ""}})
        ),
    ),
    "cursor in a header": (
        listing(SIZE, parameter("cursor")),
        from_token(lambda items, token: Answer(items, headers={"X-Next-Cursor": token or ""})),
    ),
    "cursor sent in a header": (
        listing(SIZE, parameter("X-Continuation", "header")),
        from_token(
            lambda items, token: Answer(items, headers={"X-Continuation": token} if token else {}),
            "x-continuation",
        ),
    ),
    "a token so named": (
        listing(SIZE, parameter("token"), reply=record(cats=array(), next_token=STRING)),
        from_token(lambda items, token: Answer({"cats": items, "next_token": token}), "token"),
    ),
    "last item": (
        listing(SIZE, parameter("starting_after"), reply=record(data=array(), has_more=BOOLEAN)),
        after_item,
    ),
    "link header": (listing(SIZE, **LINKED), from_token(with_link, "at")),
    "undeclared link header": (listing(), from_token(with_link, "at")),
    "next URL": (
        listing(SIZE, reply=record(results=array(), next=STRING)),
        from_token(
            lambda items, token: Answer({"results": items, "next": token and f"?at={token}"}), "at"
        ),
    ),
    "paging ignored": (listing(SIZE, number("page", default=1)), lambda rows, *_: Answer(rows)),
    "offset ignored": (listing(SIZE, number("offset")), lambda rows, *_: Answer(rows)),
    "size only": (listing(SIZE), lambda rows, asked, _: Answer(rows[: int(asked["limit"])])),
    "unpaged": (listing(), lambda rows, *_: Answer(rows)),
}


def serve(server, answer, rows, cap=100, fixed=None):
    def handle(request):
        asked = request.json if request.body else request.headers | dict(request.query)
        return answer(
            rows, asked, fixed or min(int(asked.get("limit", asked.get("page[limit]", 7))), cap)
        )

    server.handler = handle


def cats(count):
    return [{"id": index, "name": f"cat {index}"} for index in range(count)]


@pytest.fixture(scope="module", params=BACKENDS)
def backend_and_tools(request):
    declared, answer = BACKENDS[request.param]
    with Recorder() as server, tools_for(server, {"/cats/search": declared}) as tools:
        yield server, answer, tools


@settings(derandomize=True, deadline=None, max_examples=8)
@given(
    count=st.integers(0, 45),
    limits=st.lists(st.sampled_from([3, 5, 10, 20, 100]), min_size=1, max_size=3),
    sizing=st.sampled_from([{}, {"cap": 4}, {"cap": 10}, {"fixed": 12}]),
)
def test_each_item_comes_once(backend_and_tools, count, limits, sizing):
    server, answer, tools = backend_and_tools
    serve(server, answer, cats(count), **sizing)
    seen, cursor = [], None
    for limit in cycle(limits):
        result = call(tools, limit=limit, cursor=cursor)
        assert result.ok, result.text
        assert len(result.data) == min(limit, count - len(seen))
        assert result.page.total in (None, count)
        seen += result.data
        if not (cursor := result.page.cursor):
            break
        assert len(cursor) < 50 and cursor in result.text
    assert seen == cats(count)
    assert {each.path for each in server.requests} == {"/cats/search"}


def paged(recorder, kind, count=50, *more, config=None):
    declared, answer = BACKENDS[kind]
    serve(recorder, answer, cats(count))
    declared = {"get": declared["get"] | {"parameters": [*declared["get"]["parameters"], *more]}}
    return tools_for(recorder, {"/cats": declared, "/dogs": declared}, config)


def test_a_program_gets_the_default_limit_and_can_go_on(recorder):
    tools = paged(recorder, "unpaged")
    result = tools._run(tools.plan.tools[0].name, {})
    assert (len(result.data), result.page.more, result.page.total) == (20, True, 50)
    assert list(result.items()) == cats(50)


def test_a_backend_that_says_where_it_stands_costs_one_request(recorder):
    for kind in ("cursor", "last item", "link header", "next URL"):
        recorder.requests.clear()
        assert not call(paged(recorder, kind, 3), "GET /cats").page.more
        assert len(recorder.requests) == 1


def test_a_cursor_is_bound_to_its_tool_and_filters(recorder):
    tools = paged(recorder, "offset", 50, parameter("colour"))
    cursor = call(tools, "GET /cats", colour="red").page.cursor
    recorder.requests.clear()
    wrong = [
        call(tools, "GET /cats", colour="grey", cursor=cursor),
        call(tools, "GET /cats", cursor=cursor),
        call(tools, "GET /dogs", colour="red", cursor=cursor),
        *(
            call(tools, "GET /cats", colour="red", cursor=each)
            for each in (cursor[:-2], "20", "猫", recorder.url)
        ),
    ]
    assert {result.error.field for result in wrong} == {"cursor"} and recorder.requests == []


@settings(derandomize=True, max_examples=300)
@given(st.text() | st.binary().map(lambda raw: "c" + urlsafe_b64encode(raw).decode()))
def test_no_text_crashes_the_cursor_reader(text):
    with pytest.raises(cursors.ToolError):
        next(cursors.decode(text, b"", None, bool))


def test_a_link_cannot_change_what_is_pinned_or_hidden(recorder):
    config = {"arguments": {"owner": {"pin": "me"}, "sudo": {"hide": True}}}
    tools = paged(recorder, "link header", 50, parameter("owner"), parameter("sudo"), config=config)
    link = '<http://other.invalid/admin?at=t20&owner=you&sudo=root&_method=DELETE>; rel="next"'
    recorder.queue(cats(20), headers={"Link": link})
    call(tools, "GET /cats", cursor=call(tools, "GET /cats").page.cursor)
    assert recorder.last.path == "/cats"
    assert dict(recorder.last.query) == {"owner": "me", "limit": "20", "at": "t20"}


def test_a_long_token_has_a_short_cursor(recorder):
    tools = paged(recorder, "cursor")
    token = urlsafe_b64encode(bytes(range(256))).decode()
    recorder.reply({"cats": []})
    recorder.handler = None
    recorder.queue({"cats": cats(20), "meta": {"next_cursor": token}})
    cursor = call(tools, "GET /cats").page.cursor
    assert len(cursor) < 50 and call(tools, "GET /cats", cursor=cursor).ok
    assert dict(recorder.last.query)["cursor"] == token


def test_a_relative_time_stays_put_between_pages(recorder, monkeypatch):
    tools = paged(
        recorder, "offset", 50, parameter("since", schema=STRING | {"format": "date-time"})
    )
    cursor = call(tools, "GET /cats", since="-30m").page.cursor
    monkeypatch.setattr(
        "acigen.runtime.arguments.moments.clock", lambda: datetime(2040, 1, 1, tzinfo=UTC)
    )
    assert call(tools, "GET /cats", since="-30m", cursor=cursor).ok
    assert len({dict(each.query)["since"] for each in recorder.requests}) == 1


@pytest.mark.parametrize("reply", [{"id": 1, "items": "none"}, "no cats", 7])
def test_a_reply_that_is_no_list_is_returned_whole(recorder, reply):
    tools = paged(recorder, "cursor")
    recorder.queue(reply)
    result = call(tools, "GET /cats")
    assert (result.data, result.page) == (reply, None)


def test_an_empty_page_with_a_next_token_is_not_the_end(recorder):
    tools = paged(recorder, "cursor", 5)
    recorder.queue({"meta": {"next_cursor": "t2"}})
    assert call(tools, "GET /cats").data == cats(5)[2:]


def test_a_failure_halfway_keeps_the_items_and_the_place(recorder):
    tools = paged(recorder, "offset")
    recorder.queue(cats(4))
    recorder.queue(status=403)
    first = call(tools, "GET /cats")
    assert first.data == cats(4) and "could not be read" in first.text
    assert call(tools, "GET /cats", cursor=first.page.cursor).data == cats(24)[4:]


@pytest.mark.parametrize("kind", ["pages from 1", "offset"])
def test_a_size_that_the_backend_refuses_is_halved(recorder, kind):
    tools = paged(recorder, kind, 130)
    usual, refusal = recorder.handler, Answer({"detail": "limit is at most 30"}, status=422)
    recorder.handler = lambda sent: refusal if int(dict(sent.query)["limit"]) > 30 else usual(sent)
    assert list(call(tools, "GET /cats", limit=100).items()) == cats(130)


def test_items_beyond_reach_are_admitted(recorder):
    declared = listing(number("limit", maximum=10))
    serve(recorder, BACKENDS["size only"][1], cats(50))
    result = call(tools_for(recorder, {"/cats": declared}))
    assert (len(result.data), result.page.total) == (10, None) and "may be more" in result.text


def test_the_replys_other_fields_are_kept(recorder):
    tools = paged(recorder, "cursor")
    recorder.queue({"cats": cats(20), "partial": True, "meta": {"next_cursor": "t20", "took": 3}})
    assert call(tools, "GET /cats").page.extra == {"partial": True, "meta": {"took": 3}}


def test_a_total_beside_a_whole_list_is_no_count(recorder):
    recorder.reply({"items": cats(2), "total": 4999})
    result = call(
        tools_for(recorder, {"/cart": listing(reply=record(items=array(), total=INTEGER))})
    )
    assert (result.page.total, result.page.extra) == (2, {"total": 4999})
    assert "more" not in result.text


def test_a_new_item_does_not_make_the_first_page_come_twice(recorder):
    tools = paged(recorder, "pages from 1, unsaid")
    cursor = call(tools, "GET /cats").page.cursor
    serve(recorder, pages(1), [{"id": -1}, *cats(50)])
    assert call(tools, "GET /cats", cursor=cursor).data[-1] == cats(39)[-1]


def test_a_total_that_counts_one_full_page_does_not_end_the_list(recorder):
    def answer(request):
        asked = dict(request.query)
        items = pages(1)(cats(45), asked, int(asked["limit"])).json
        return Answer({"items": items, "total": len(items)})

    recorder.handler = answer
    reply = record(items=array(), total=INTEGER)
    tools = tools_for(recorder, {"/cats": listing(SIZE, number("page", default=1), reply=reply)})
    assert list(call(tools).items()) == cats(45)
