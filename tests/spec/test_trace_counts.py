import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spec_helpers import json_content, refusal

from acigen.runtime.plan import Succession
from acigen.sources import count_traces, read_sources
from acigen.spec.ir import InputError
from acigen.traces.routes import Routes
from support import spec, write_spec

ORDER, SHIPMENTS = "orders: GET /orders/{id}", "shipping: GET /orders/{orderId}/shipments"
CUSTOMER = "orders: GET /customers/{id}"


@pytest.fixture(scope="module")
def apis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specs")
    order = {
        "properties": {
            "buyer": {"properties": {"number": {}}},
            "notes": {"additionalProperties": {"type": "string"}},
        }
    }
    paths = {
        each: {"get": {}}
        for each in ("/orders/search", "/customers/{id}", "/health", "/files/{path}", "/{slug}")
    }
    paths["/orders/{id}"] = {"get": {"responses": {"200": json_content(order)}}}
    write_spec(folder / "orders.json", spec(paths, servers=[{"url": "https://o.example/v1"}]))
    paths = {each: {"get": {}} for each in ("/orders/{orderId}/shipments", "/health")}
    write_spec(folder / "shipping.json", spec(paths, servers=[{"url": "https://s.example"}]))
    return read_sources([str(folder)]).apis


def entry(second, path, reply=None, status=200):
    return {
        "startedDateTime": f"2031-05-09T10:{second // 60:02}:{second % 60:02}Z",
        "request": {"method": "GET", "url": f"https://gateway.example{path}"},
        "response": {"status": status, "content": {"text": json.dumps(reply)}},
    }


def count(folder, apis, *records, warnings=None):
    (folder / "trace").write_text("\n".join(map(json.dumps, records)))
    return count_traces([folder / "trace"], apis, warnings)


def har(*entries):
    return {"log": {"entries": entries}}


@pytest.mark.parametrize(
    "url, expected",
    [
        (
            "https://o.example/v1/orders/a%20b?x=1",
            ("orders", "/orders/{id}", {"id": "a b", "x": "1"}),
        ),
        ("http://gw/shop/api/v2/orders/search/", ("orders", "/orders/search", {})),
        ("/v1/files/src/a.py", ("orders", "/files/{path}", {"path": "src/a.py"})),
        ("https://s.example/health", ("shipping", "/health", {})),
        ("http://gw/shipping/health", ("shipping", "/health", {})),
        ("/v1/about", ("orders", "/{slug}", {"slug": "about"})),
        ("http://gw/health", None),
        ("http://gw/static/app.js", None),
        ("http://gw/carts/17/customers/9", None),
    ],
)
def test_requests_find_their_operation(apis, url, expected):
    match = Routes(apis).match("get", url)
    assert (match and (match[0].service, match[0].path, match[1])) == expected


def test_har_gives_shared_values_and_values_from_replies(tmp_path, apis):
    entries = []
    for i in range(3):
        reply = {"buyer": {"number": 700 + i}, "notes": {"secret_id": str(700 + i)}}
        entries += [
            entry(i * 100 + 3, f"/orders/o_{i}/shipments"),
            entry(i * 100, f"/v1/orders/o_{i}", reply),
            entry(i * 100 + 1, f"/v1/customers/{700 + i}"),
            entry(i * 100 + 2, "/v1/customers/0", status=404),
        ]
    traces = count(tmp_path, apis, har(*entries))
    assert traces.calls == {CUSTOMER: 3, ORDER: 3, SHIPMENTS: 3}
    assert traces.successions == (
        Succession(CUSTOMER, SHIPMENTS, 3, unrelated=("orderId",)),
        Succession(ORDER, CUSTOMER, 3, from_reply={"id": ("buyer", "number")}),
        Succession(ORDER, SHIPMENTS, 3, same={"orderId": "id"}),
    )


def test_interleaved_calls_pair_by_their_values_and_only_once(tmp_path, apis):
    paths = ["/orders/a", "/orders/b", *(f"/orders/{each}/shipments" for each in "abb")]
    traces = count(tmp_path, apis, har(*(entry(i, path) for i, path in enumerate(paths))))
    assert traces.successions == (Succession(ORDER, SHIPMENTS, 2, same={"orderId": "id"}),)


def span(trace, name, second, attributes, parent=""):
    return {
        "traceId": trace,
        "spanId": name,
        "parentSpanId": parent,
        "startTimeUnixNano": str((1_900_000_000 + second) * 10**9),
        "attributes": [
            {"key": key, "value": {"stringValue": value}} for key, value in attributes.items()
        ],
    }


def test_otlp_counts_the_callers_spans_within_each_trace(tmp_path, apis):
    spans = [
        span("t1", "a", 0, {"http.request.method": "GET", "url.full": "http://gw/v1/orders/7"}),
        span("t1", "proxy", 0, {}, parent="a"),
        span("t1", "b", 0, {"http.method": "GET", "http.route": "/orders/{id}"}, parent="proxy"),
        span("t1", "c", 1, {"http.method": "GET", "http.target": "/orders/7/shipments"}),
        span("t2", "d", 2, {"http.request.method": "GET", "url.path": "/customers/7"}),
    ]
    traces = count(
        tmp_path,
        apis,
        *({"resourceSpans": [{"scopeSpans": [{"spans": [each]}]}]} for each in spans),
    )
    assert traces.calls == {CUSTOMER: 1, ORDER: 1, SHIPMENTS: 1}
    assert traces.successions == (Succession(ORDER, SHIPMENTS, 1, same={"orderId": "id"}),)


def test_the_audit_log_maps_arguments_to_wire_names(tmp_path, apis):
    line = {
        "time": "2031-05-09T10:00:00+00:00",
        "session": "a",
        "tool": "t",
        "arguments": {"order_id": "7"},
        "ok": True,
    }
    traces = count(
        tmp_path,
        apis,
        line | {"operations": [ORDER]},
        line | {"operations": [CUSTOMER], "session": "b"},
        line | {"operations": [CUSTOMER], "preview": True},
        line | {"operations": [SHIPMENTS]},
    )
    assert traces.successions == (Succession(ORDER, SHIPMENTS, 1, same={"orderId": "id"}),)


def test_files_that_are_of_no_use_say_so(tmp_path, apis):
    warnings = []
    assert not count(tmp_path, apis, har(entry(0, "/a/b/c")), warnings=warnings).calls
    assert [each.code for each in warnings] == ["unmatched-trace"]
    assert "trace:2" in refusal(count, tmp_path, apis, har(), {"hello": 1})
    assert "ISO 8601" in refusal(
        count, tmp_path, apis, har(entry(0, "/orders/1") | {"startedDateTime": "05/09/31"})
    )


ODD = st.sampled_from(
    [None, 1, -1, "", "//[", "9" * 30, [], [1], {}, {"url": 1}, {"content": 1}, [{"key": 1}]]
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from([*entry(0, ""), *span("", "", 0, {}), "time", "arguments"]), ODD, max_size=2
    )
)
def test_damaged_records_never_crash(tmp_path_factory, apis, damage):
    spans = [span("t", "a", 0, {"http.method": "GET", "http.url": "/orders/1"}) | damage]
    records = (
        har(entry(0, "/orders/1") | damage),
        {"batches": [{"scopeSpans": [{"spans": spans}]}]},
        {"tool": "t", "operations": [ORDER]} | damage,
    )
    with contextlib.suppress(InputError):
        assert count(tmp_path_factory.getbasetemp(), apis, *records).calls[ORDER] in (1, 2, 3)
