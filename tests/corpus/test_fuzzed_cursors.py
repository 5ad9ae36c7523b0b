"""Whatever a cursor holds, the call ends in a result and stays on its own list."""

import os
from random import Random

import msgspec
import pytest
from mutations import damaged

from acigen.runtime.paging import cursors
from support import make_tools, spec
from support.edits import TEXT, content, fields, query

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 100))
CATS = [{"id": number} for number in range(20)]
POSITIONS = {
    "page": [query("page", type="integer", default=1)],
    "offset": [query("offset", type="integer")],
    "cursor": [query("cursor", type="string")],
    "link": [],
}


@pytest.fixture(params=POSITIONS)
def page_after(request, recorder):
    """Calls a paged list with a cursor."""
    reply = content(fields(cats={"type": "array"}, next_cursor=TEXT)) | {"headers": {"Link": {}}}
    parameters = [query("limit", type="integer"), *POSITIONS[request.param]]
    document = spec({"/cats": {"get": {"parameters": parameters, "responses": {"200": reply}}}})
    recorder.reply({"cats": CATS, "next_cursor": "t20"}, headers={"Link": '<?at=2>; rel="next"'})
    with make_tools(document, base_url=recorder.url) as tools:
        yield lambda cursor: tools.call(tools.plan.tools[0].name, {"cursor": cursor})


def test_a_miscopied_cursor_is_refused_or_means_the_same(page_after, recorder):
    cursor = page_after(None).page.cursor
    recorder.requests.clear()
    page_after(cursor)
    expected = {request.target for request in recorder.requests}
    for seed in range(ROUNDS):
        random = Random(seed)
        start = random.randrange(len(cursor))
        slip = "".join(random.choices('Aaz09-_= "猫', k=random.randint(0, 2)))
        result = page_after(cursor[:start] + slip + cursor[start + random.randint(0, 2) :])
        assert result.ok or result.error.field == "cursor"
    assert {request.target for request in recorder.requests} == expected


def test_a_damaged_place_with_a_sound_seal_stays_on_the_list(page_after, recorder, monkeypatch):
    monkeypatch.setattr(cursors, "_seal", lambda body, filters: b"abc")
    place = cursors._open(page_after(None).page.cursor)[0]
    parts = [*msgspec.to_builtins(place, builtin_types=(bytes,))]
    for seed in range(ROUNDS):
        random = Random(seed)
        body = msgspec.msgpack.encode(damaged(parts, random, edits=random.randint(1, 2)))
        result = page_after("c" + cursors.urlsafe_b64encode(body + b"abc").decode())
        assert result.ok or result.error.field == "cursor"
    assert {(each.method, each.path) for each in recorder.requests} == {("GET", "/cats")}
