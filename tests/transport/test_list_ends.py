"""A list is called complete only on sound evidence, and sound evidence costs no further request."""

import asyncio

import pytest
from wire import BOOLEAN, INTEGER, STRING, array, call, parameter, record, returns, tools_for

from acigen.runtime import ToolError
from support import Answer

CATS = [{"id": index} for index in range(45)]
COUNTED = record(items=array(), total=INTEGER)
POSITIONS = {
    "page": parameter("page", schema=INTEGER | {"default": 1}),
    "offset": parameter("offset", schema=INTEGER),
    "last item": parameter("starting_after"),
    "cursor": parameter("cursor"),
}


def lister(recorder, position="page", reply=COUNTED, **size):
    parameters = [parameter("limit", schema=INTEGER | size), POSITIONS.get(position)]
    operation = {"parameters": list(filter(None, parameters)), **returns(reply)}
    return tools_for(recorder, {"/cats": {"get": operation}})


def serve(recorder, rows, shape, cap=100, last_start=1000):
    """A backend that reads a place past `last_start` as that one."""

    def answer(request):
        asked = {name: int(value) for name, value in request.query}
        size = min(asked["limit"], cap)
        start = (asked.get("page", 1) - 1) * size + asked.get("offset", 0)
        start += asked.get("starting_after", -1) + 1
        return Answer(shape(rows[min(start, last_start) :][:size]))

    recorder.handler = answer


def own_count(items):
    return {"items": items, "total": len(items)}


def total_of(count):
    return lambda items: {"items": items, "total": count}


def read_all(tools):
    results = [call(tools)]
    while results[-1].page.more:
        results.append(call(tools, cursor=results[-1].page.cursor))
    return [item for each in results for item in each.data], results[-1]


@pytest.mark.parametrize(
    ("position", "cap"),
    [("page", 7), ("page", 100), ("offset", 7), ("last item", 7), ("none", 100)],
)
def test_a_total_that_counts_its_own_page_does_not_end_the_list(recorder, position, cap):
    serve(recorder, CATS, own_count, cap)
    items, last = read_all(lister(recorder, position))
    assert (items, last.page.total, last.page.cut_short) == (CATS, 45, False)


def test_a_true_total_ends_a_later_page_at_once(recorder):
    serve(recorder, CATS, total_of(45))
    assert read_all(lister(recorder))[0] == CATS and len(recorder.requests) == 3


def test_a_page_shorter_than_the_default_size_was_not_capped(recorder):
    serve(recorder, CATS[:3], total_of(3))
    assert call(lister(recorder, default=10)).page.total == 3 and len(recorder.requests) == 1


def test_a_page_of_the_default_size_may_be_capped(recorder):
    serve(recorder, CATS, own_count, cap=10)
    assert read_all(lister(recorder, default=10))[0] == CATS


def test_a_total_that_has_proved_true_is_trusted_from_then_on(recorder):
    serve(recorder, CATS[:3], total_of(3))
    tools = lister(recorder)
    assert [call(tools).page.total for _ in range(3)] == [3, 3, 3]
    assert [dict(each.query)["page"] for each in recorder.requests] == ["1", "2", "1", "1"]


@pytest.mark.parametrize("position", ["page", "offset"])
@pytest.mark.parametrize("shape", [total_of(45), lambda items: {"items": items}])
@pytest.mark.parametrize(("rows", "last_start"), [(CATS, 0), ([{"state": "up"}] * 45, 45)])
def test_a_repeated_page_is_admitted(recorder, position, shape, rows, last_start):
    serve(recorder, rows, shape, cap=7, last_start=last_start)
    items, last = read_all(lister(recorder, position))
    assert items == rows[:7] and last.page.cut_short and "repeated a page" in last.text
    assert last.to_dict()["page"]["cut_short"]


def test_a_repeat_in_a_later_call_does_not_say_that_there_are_no_more(recorder):
    serve(recorder, CATS, own_count, last_start=0)
    last = read_all(lister(recorder))[1]
    assert last.data == [] and "repeated a page" in last.text and "no more" not in last.text


@pytest.mark.parametrize(
    ("count", "last_start", "shape", "size"),
    [
        (45, 40, lambda items: {"items": items}, {}),
        (3, 0, total_of(3), {}),
        (3, 0, lambda items: {"items": items}, {"default": 10}),
    ],
)
def test_a_last_page_that_comes_again_is_the_end(recorder, count, last_start, shape, size):
    serve(recorder, CATS[:count], shape, last_start=last_start)
    items, last = read_all(lister(recorder, **size))
    assert (items, last.page.total, last.page.cut_short) == (CATS[:count], count, False)


@pytest.mark.parametrize(
    ("second", "cut_short"),
    [
        ({"items": CATS[5:9], "next_cursor": "a"}, True),
        ({"items": CATS[5:9], "cursor": "a", "has_more": True}, True),
        ({"items": [], "has_more": True}, True),
        ({"items": "busy"}, True),
        ({"items": CATS[5:9], "cursor": "a"}, False),
        ({"items": [], "next_cursor": "a"}, False),
    ],
)
def test_a_page_that_leads_nowhere_new(recorder, second, cut_short):
    recorder.queue({"items": CATS[:5], "next_cursor": "a"})
    recorder.queue(second)
    reply = record(items=array(), next_cursor=STRING, has_more=BOOLEAN)
    page = call(lister(recorder, "cursor", reply)).page
    assert (page.more, page.cut_short) == (False, cut_short)


@pytest.mark.parametrize("asynchronous", [False, True])
@pytest.mark.parametrize("cap", [7, 20])
def test_a_loop_over_a_list_that_is_cut_short_raises_after_its_items(recorder, cap, asynchronous):
    serve(recorder, CATS, total_of(45), cap, last_start=0)
    result, seen = call(lister(recorder)), []

    async def read():
        async for item in result.aitems():
            seen.append(item)

    with pytest.raises(ToolError, match="repeated a page"):
        asyncio.run(read()) if asynchronous else seen.extend(result.items())
    assert seen == CATS[:cap]


def test_a_facet_that_is_cut_short_raises_after_the_pages_of_the_others(recorder):
    def read(schema):
        return {"get": {"parameters": [parameter("id", "path", INTEGER)], **returns(schema)}}

    replies = {"1": {"id": 1}, "meals": {"items": CATS[:2], "has_more": True}, "toys": CATS}
    recorder.handler = lambda request: Answer(replies[request.path.rpartition("/")[2]])
    paths = {
        "/cats/{id}": read(record(id=INTEGER, name=STRING)),
        "/cats/{id}/meals": read(record(items=array(), has_more=BOOLEAN)),
        "/cats/{id}/toys": read(array()),
    }
    seen = []
    with pytest.raises(ToolError, match="list of meals"):
        seen.extend(call(tools_for(recorder, paths), cat_id=1, include=["meals", "toys"]).pages())
    assert len(seen) == 3


def test_a_full_page_without_the_next_cursor_that_the_spec_declares_is_the_last(recorder):
    recorder.reply({"items": CATS[:20]})
    result = call(lister(recorder, "cursor", record(items=array(), next_cursor=STRING)))
    assert list(result.items()) == CATS[:20] and not result.page.cut_short
