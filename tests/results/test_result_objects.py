import json
import re
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from acigen.runtime.values.durations import read_duration
from benchmarks.tokens import count
from support import Answer, make_tools, spec

OWNER = {"id": 7, "login": "ann", **{f"flag_{name}": True for name in "abcdefgh"}}


def test_nested_resources_shrink_and_noise_goes(things):
    links = {f"{name}_url": f"https://api.example/{name}" for name in "abc"}
    reply = {"id": 1, "owner": OWNER, "address": {"city": "Oslo"}, "note": None, **links}
    assert things.get(reply).text == (
        "id: 1\nowner: ann (id 7)\naddress: {city: Oslo}\n"
        "[Left out (see options.fields): owner.*, empty fields, links.]"
    )
    assert things.get(reply, fields=["owner.flag_a"]).text == "owner.flag_a: true"


def test_a_lone_link_is_content(things):
    assert "https://hooks.example/x" in things.get({"id": 1, "url": "https://hooks.example/x"}).text


def test_what_a_write_leaves_out_is_behind_a_handle(things):
    text = things.create({"id": 1, "owner": OWNER}).text
    handle = re.search(r'read_range\(handle="(\w+)"\)', text)[1]
    assert "flag_h: true" in things.tools.call("read_range", {"handle": handle}).text


def test_times_are_in_the_configured_zone_which_is_named_once(things):
    reply = {"created": 1712345678, "paidAt": 1712345678123, "seen": "2024-04-05T19:34:38Z"}
    text = things.but(time_zone="Asia/Shanghai").get(reply).text
    assert text.count("2024-04-06 03:34:38") == 3
    assert text.count("Asia/Shanghai") == 1


def test_a_zoneless_time_is_never_relabelled(things):
    shanghai = things.but(time_zone="Asia/Shanghai")
    assert shanghai.get({"due": "2024-04-05 10:00:00"}).text == "due: 2024-04-05 10:00:00"
    text = shanghai.get({"due": "2024-04-05 10:00:00", "at": "2024-04-05T00:00:00Z"}).text
    assert "zone of due unknown" in text


def test_the_hour_that_comes_twice_keeps_its_offset(things):
    text = things.but(time_zone="Europe/Oslo").get({"at": "2024-10-27T01:30:00Z"}).text
    assert "2024-10-27 02:30:00+01:00" in text


def test_a_number_that_only_looks_like_an_epoch_stays(things):
    assert things.get({"id": 1712345678, "views": 1712345678}).text.count("1712345678") == 2


@pytest.mark.parametrize(
    ("amount", "shown"), [(1800000, "30m"), (207959, "3m27.959s"), (12, "12ms")]
)
def test_a_duration_reads_as_an_argument_takes_it(things, amount, shown):
    assert things.get({"wait_ms": amount}).text == f"wait_ms: {shown}"
    assert read_duration(shown) == amount * 10**6


def test_a_number_keeps_the_unit_or_label_that_the_spec_gives_it(recorder):
    order = {
        "total": {"type": "integer", "description": "The total, in cents."},
        "status": {"type": "integer", "description": "订单状态：0-待支付 1-已支付"},
    }
    content = {"application/json": {"schema": {"type": "object", "properties": order}}}
    get = {"operationId": "getOrder", "responses": {"200": {"description": "", "content": content}}}
    tools = make_tools(spec({"/order": {"get": get}}), base_url=recorder.url)
    recorder.reply(json={"total": 1299, "status": 1})
    assert tools.call("get_order").text == "total: 1299 cents\nstatus: 1 (已支付)"


def test_long_numbers_lose_no_digit_and_are_quoted_for_javascript(things):
    body = '{"id": 9007199254740993, "sum": 12345678901234567.89, "price": 19.99}'
    result = things.raw(body, "application/json")
    assert result.text == 'id: "9007199254740993"\nsum: "12345678901234567.89"\nprice: 19.99'
    assert result.data == json.loads(body) | {"sum": Decimal("12345678901234567.89")}
    assert "12345678901234567.89" in json.dumps(result.to_dict()["data"])


def test_numbers_by_name_stay_json_because_that_is_shorter(things):
    reply = {f"counter_{name}{other}": 7 for name in "abcdefgh" for other in "abcdefgh"}
    assert json.loads(things.get(reply).text) == reply


def test_a_failed_facet_is_reported_beside_the_rest(recorder):
    parameters = [{"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}]
    content = {"application/json": {"schema": {"type": "object"}}}
    get = {"parameters": parameters, "responses": {"200": {"description": "", "content": content}}}
    paths = {f"/orders/{{id}}{tail}": {"get": get} for tail in ("", "/invoice", "/tracking")}
    tools = make_tools(spec(paths), base_url=recorder.url)
    answers = {"1": Answer({"id": 1}), "invoice": Answer({"due": 5})}
    recorder.handler = lambda request: answers.get(
        request.path.rpartition("/")[2], Answer({"detail": "Not yours"}, status=403)
    )
    result = tools.call("get_order", {"order_id": "1", "include": ["invoice", "tracking"]})
    assert result.ok and result.data == {"id": 1, "invoice": {"due": 5}}
    assert result.text.startswith(
        "id: 1\n## invoice\ndue: 5\n## tracking: failed\nError (permission_denied): Not yours."
    )
    asked = {"order_id": "1", "include": ["invoice"], "fields": ["invoice.du"]}
    assert tools.call("get_order", asked).text.startswith("No field invoice.du. invoice has: due.")


NAMES = st.sampled_from(
    [
        "id",
        "name",
        "url",
        "content",
        "encoding",
        "value",
        "metric",
        "created",
        "message",
        "a.b",
        "",
        "x\n",
    ]
)
SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False, allow_infinity=False),
    st.text(max_size=12),
    st.sampled_from([1712345678, "base64", "https://a.example/1", "2024-04-05T19:34:38Z"]),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner),
    max_leaves=30,
)


@settings(
    derandomize=True, max_examples=120, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(VALUES)
def test_any_reply_is_shown_for_at_most_its_json_and_one_line(things, reply):
    result = things.get(reply)
    assert result.ok and result.text
    assert count(result.text) <= count(json.dumps(reply, separators=(",", ":"))) + 40
    assert things.get(reply, fields=["*", "name.0"]).ok
