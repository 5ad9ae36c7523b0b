"""Running merged tools: facets, alternatives, chains, views and workflows."""

import asyncio
import threading

import pytest
from wire import (
    INTEGER,
    ITEM,
    STRING,
    acall,
    array,
    body,
    call,
    parameter,
    record,
    returns,
    tools_for,
)

from support import Answer

ORDER, ID = "GET /orders/{order_id}", parameter("order_id", "path")
SHOP = {
    "/orders/{order_id}": {
        "get": {"parameters": [ID], **returns(record(id=STRING, number=STRING))}
    },
    "/orders/by-number/{number}": {
        "get": {
            "parameters": [parameter("number", "path")],
            **returns(record(id=STRING, number=STRING)),
        }
    },
    "/orders/{order_id}/items": {"get": {"parameters": [ID], **returns(array())}},
    "/orders/{order_id}/invoice": {"get": {"parameters": [ID], **returns(ITEM)}},
}
ITEMS = [{"id": index} for index in range(30)]


def shop(request):
    by_end = {"items": ITEMS, "invoice": {"id": 9}}
    return Answer(by_end.get(request.path.rpartition("/")[2], {"id": "o_17"}))


@pytest.fixture
def orders(recorder):
    recorder.handler = shop
    return tools_for(recorder, SHOP)


def lookup_key(tools):
    (step,) = (each for each in tools.plan.tools[0].steps if "by-number" in each.path)
    return step.bindings[0].argument


@pytest.mark.parametrize("run", [call, lambda *to, **given: asyncio.run(acall(*to, **given))])
def test_facets_run_at_once(recorder, orders, run):
    all_here = threading.Barrier(3, timeout=10)
    recorder.handler = lambda request: (all_here.wait(), shop(request))[1]
    result = run(orders, order_id="o_17", include=["items", "invoice"])
    assert result.data == {"id": "o_17", "items": ITEMS[:20], "invoice": {"id": 9}}


def test_a_failed_facet_is_reported_beside_the_rest(recorder, orders):
    recorder.handler = lambda request: (
        Answer(status=403) if "invoice" in request.path else shop(request)
    )
    result = call(orders, order_id="o_17", include=["items", "invoice"])
    assert result.ok and set(result.data) == {"id", "items"} and "permission_denied" in result.text


def test_a_facet_takes_its_id_from_a_lookup_by_another_key(recorder, orders):
    call(orders, **{lookup_key(orders): "SO-1"}, include=["invoice"])
    assert [each.path for each in recorder.requests] == [
        "/orders/by-number/SO-1",
        "/orders/o_17/invoice",
    ]


@pytest.mark.parametrize("answer", [Answer(status=404), Answer({}), Answer({"id": ".."})])
def test_a_chain_sends_nothing_on_a_missing_or_unsafe_value(recorder, orders, answer):
    recorder.handler = lambda request: answer
    result = call(orders, **{lookup_key(orders): "SO-1"}, include=["invoice"])
    assert len(recorder.requests) == 1
    assert "invoice" in result.text if result.ok else result.error.type == "not_found"


def test_a_facets_list_can_be_read_to_its_end(recorder, orders):
    first = call(orders, order_id="o_17", include=["items", "invoice"])
    cursor = first.text.partition('cursor="')[2].partition('"')[0]
    recorder.requests.clear()
    assert (
        call(orders, order_id="o_17", include=["items", "invoice"], cursor=cursor).data
        == ITEMS[20:]
    )
    assert [each.path for each in recorder.requests] == ["/orders/o_17/items"]
    assert call(orders, order_id="o_18", cursor=cursor).error.field == "cursor"


def test_with_no_key_the_error_names_each(recorder, orders):
    message = call(orders).error.message
    assert "order_id" in message and lookup_key(orders) in message and recorder.requests == []


class TestScopes:
    @pytest.fixture
    def issues(self, recorder):
        recorder.reply([])
        owner, repo, org = (parameter(name, "path") for name in ("owner", "repo", "org"))
        scopes = {
            "/issues": [],
            "/orgs/{org}/issues": [org],
            "/repos/{owner}/{repo}/issues": [owner, repo, parameter("milestone")],
        }
        paths = {
            path: {"get": {"parameters": [*own, parameter("state")], **returns(array())}}
            for path, own in scopes.items()
        }
        return tools_for(
            recorder,
            paths,
            {"tools": {"search_issues": {"operations": [f"GET {path}" for path in scopes]}}},
        )

    @pytest.mark.parametrize(
        ("given", "target"),
        [
            ({"state": "open"}, "/issues?state=open"),
            ({"org": "a", "owner": None}, "/orgs/a/issues"),
            ({"owner": "a", "repo": "b", "milestone": "1"}, "/repos/a/b/issues?milestone=1"),
        ],
    )
    def test_the_scope_is_chosen_by_the_arguments(self, recorder, issues, given, target):
        assert call(issues, **given).ok
        assert recorder.last.target == target

    @pytest.mark.parametrize(
        ("given", "words"),
        [
            ({"owner": "a"}, "owner also needs repo"),
            ({"milestone": "1"}, "milestone also needs owner + repo"),
            ({"org": "a", "milestone": "1"}, "milestone works with owner + repo"),
            ({"org": "a", "owner": "a", "repo": "b"}, "org cannot be combined with owner + repo"),
        ],
    )
    def test_no_argument_is_dropped(self, recorder, issues, given, words):
        assert words in call(issues, **given).text and recorder.requests == []


def test_a_view_is_asked_for_by_its_media_type(recorder):
    content = {"application/json": {"schema": ITEM}, "text/x-diff": {"schema": STRING}}
    declared = {"parameters": [ID], "responses": {"200": {"description": "OK", "content": content}}}
    tools = tools_for(recorder, {"/orders/{order_id}": {"get": declared}})
    call(tools, order_id="1"), call(tools, order_id="1", format="diff")
    assert [each.headers["accept"] for each in recorder.requests] == [
        "application/json",
        "text/x-diff",
    ]


class TestWorkflows:
    NAME = "place_order"

    @pytest.fixture
    def tools(self, recorder):
        paths = {
            "/orders": {"post": body(record(sku=STRING) | {"required": ["sku"]}) | returns(ITEM)},
            "/orders/{order_id}/pay": {
                "post": {"parameters": [parameter("order_id", "path", INTEGER)]}
            },
            "/mails/{box}": {"post": {"parameters": [parameter("box", "path")]}},
            "/mails/everyone": {"post": {}},
        }
        steps = [
            {"name": "order", "operation": "POST /orders"},
            {
                "name": "pay",
                "operation": "POST /orders/{order_id}/pay",
                "bind": {"order_id": "$steps.order.id"},
            },
            {"name": "mail", "operation": "POST /mails/{box}"},
        ]
        recorder.reply({"id": 17})
        return tools_for(
            recorder, paths, {"workflows": {self.NAME: {"description": "Order.", "steps": steps}}}
        )

    def test_steps_run_in_order_on_earlier_replies(self, recorder, tools):
        assert tools.call(self.NAME, {"sku": "a", "box": "me", "dry_run": False}).ok
        assert [each.path for each in recorder.requests] == [
            "/orders",
            "/orders/17/pay",
            "/mails/me",
        ]

    def test_a_failure_stops_it_and_says_what_was_done(self, recorder, tools):
        recorder.queue({"id": 17})
        recorder.queue(status=503)
        error = tools.call(self.NAME, {"sku": "a", "box": "me", "dry_run": False}).error
        assert (
            len(recorder.requests) == 2 and "order (id 17)" in error.message and not error.retryable
        )

    def test_a_fault_in_a_later_step_is_found_before_the_first_runs(self, recorder, tools):
        result = tools.call(self.NAME, {"sku": "a", "box": "everyone", "dry_run": False})
        assert (result.error.field, recorder.requests) == ("box", [])

    def test_a_preview_shows_where_replies_will_go(self, recorder, tools):
        assert "/orders/<order.id>/pay" in tools.call(self.NAME, {"sku": "a", "box": "me"}).text
        assert recorder.requests == []
