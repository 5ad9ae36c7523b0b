import pytest
from designing import api, groups, many, names, operation, ref, thing, tools_of

from acigen.runtime import Toolset
from support import ROOT, Answer, make_tools
from support.edits import TEXT, content, query

USER = thing("id", "email", "name", "city")
ISSUE = thing("id", "title", "state", "author")


def test_shop_is_a_dozen_tools_and_one_call_reads_three_services(backend):
    tools = make_tools(ROOT / "specs/shop", base_url=backend)
    assert len(tools.plan.tools) <= 12
    result = tools.call("get_order", {"order_id": "o_17", "include": ["shipments", "payments"]})
    assert result.ok
    assert all(each in result.text for each in ("SO-10017", "sh_17", "pay_17"))


def test_a_facet_takes_its_key_from_the_reply_after_a_lookup_by_another(backend):
    tools = make_tools(ROOT / "specs/shop", base_url=backend)
    result = tools.call("get_order", {"order_number": "SO-10017", "include": ["shipments"]})
    assert "sh_17" in result.text


def test_facets_join_across_services_whatever_they_call_the_id(project):
    tools = project.design(
        orders=api({"GET /orders/{orderId}": {}}),
        billing=api({"GET /v2/orders/{order_id}/invoice": {}}),
        shipping=api(
            {"GET /parcels": operation("", query("orderId", required=True, type="string"))}
        ),
    )
    assert [step.part for step in tools["get_order"].steps] == ["", "invoice", "parcels"]
    assert names(tools["get_order"]) == ["order_id", "include"]


@pytest.mark.parametrize(
    "other",
    [
        "GET /carts/{id}/items",
        "GET /orders/{orderNumber}/items",
        "POST /orders/{id}/items",
        "GET /{id}/items",
    ],
)
def test_a_bare_id_another_key_or_a_write_makes_no_facet(project, other):
    tools = project.design(orders=api({"GET /orders/{id}": {}}), others=api({other: {}}))
    assert len(tools) == 2


def test_a_facet_of_what_two_services_both_own_stays_a_tool(project):
    stock, menu = (
        api({"GET /items/{id}": operation(said)}) for said in ("In stock", "On the menu")
    )
    assert (
        len(project.design(stock=stock, menu=menu, notes=api({"GET /items/{id}/notes": {}}))) == 3
    )


def test_a_list_with_filters_stays_a_search():
    listing = operation("", query("author", type="string"), returns=many("Issue"))
    tools = tools_of({"GET /boards/{id}": {}, "GET /boards/{id}/issues": listing}, Issue=ISSUE)
    assert sorted(tools) == ["get_board", "search_board_issues"]


def test_a_tool_has_at_most_twelve_facets_and_the_rest_stay_reachable():
    parts = {f"GET /cars/{{id}}/part{letter}": {} for letter in "abcdefghijklmno"}
    tools = tools_of({"GET /cars/{id}": {}, **parts})
    assert len(tools["get_car"].steps) == 13
    assert sum(len(tool.steps) for tool in tools.values()) == 16


def test_a_failed_facet_is_reported_beside_the_rest(recorder):
    document = api({"GET /cars/{id}": {}, "GET /cars/{id}/tyres": {}, "GET /cars/{id}/owner": {}})
    recorder.handler = lambda request: (
        Answer({"message": "no such owner"}, status=404)
        if "owner" in request.path
        else Answer({"at": request.path})
    )
    tools = make_tools(document, base_url=recorder.url)
    text = tools.call("get_car", {"car_id": "c1", "include": ["tyres", "owner"]}).text
    assert "/cars/c1/tyres" in text and "no such owner" in text


def test_lookup_keys(recorder):
    one = operation(returns=ref("User"))
    document = api({"GET /users/{id}": one, "GET /users/by-email/{email}": one}, User=USER)
    tools = make_tools(document, base_url=recorder.url)
    tools.call("get_user", {"email": "ann"})
    assert recorder.last.path == "/users/by-email/ann"
    assert not tools.call("get_user", {"email": "ann", "user_id": "1"}).ok
    assert "user_id, or email" in tools.call("get_user", {}).text


def test_a_nested_collection_is_no_lookup_key():
    operations = {
        "GET /issues/{id}": operation(returns=ref("Issue")),
        "GET /issues/comments/{comment_id}": operation(returns=ref("IssueComment")),
    }
    assert len(tools_of(operations, Issue=ISSUE, IssueComment=thing("id", "state", "author"))) == 2


def test_scopes_are_chosen_by_the_arguments_given(recorder):
    listing = operation("", query("state", type="string"), returns=many("Issue"))
    paths = "/repos/{owner}/{repo}/issues", "/orgs/{org}/issues", "/issues"
    document = api({f"GET {path}": listing for path in paths}, Issue=ISSUE)
    recorder.reply([])
    tools = make_tools(document, base_url=recorder.url)
    for arguments in {"owner": "a", "repo": "b"}, {"org": "c"}, {}:
        assert tools.call("search_issues", arguments).ok
    assert [each.path for each in recorder.requests] == [
        "/repos/a/b/issues",
        "/orgs/c/issues",
        "/issues",
    ]
    assert "repo" in tools.call("search_issues", {"owner": "a"}).text


@pytest.mark.parametrize(
    "differing",
    [
        query("age", "How old, in seconds.", type="integer"),
        query("age", type="string", enum=["new", "old"]),
        query("age", type="boolean"),
    ],
)
def test_an_argument_with_two_meanings_prevents_a_merge(differing):
    operations = {
        "GET /issues": operation(
            "", query("age", "How old, in days.", type="integer"), returns=many("Issue")
        ),
        "GET /orgs/{org}/issues": operation("", differing, returns=many("Issue")),
    }
    assert len(tools_of(operations, Issue=ISSUE)) == 2


@pytest.mark.parametrize("required", [True, False])
def test_list_and_search(recorder, required):
    search = operation("", query("q", required=required, type="string"), returns=many("Issue"))
    operations = {"GET /issues": operation(returns=many("Issue")), "GET /issues/search": search}
    tools = make_tools(api(operations, Issue=ISSUE), base_url=recorder.url)
    recorder.reply([])
    tools.call("search_issues", {})
    tools.call("search_issues", {"query": "leak"})
    assert [each.target for each in recorder.requests] == ["/issues", "/issues/search?q=leak"]


def test_views_by_media_type_and_by_extension(recorder):
    forms = content(ref("Issue"))
    forms["content"]["text/csv"] = {"schema": {"type": "string"}}
    operations = {"GET /issues/{id}": {"responses": {"200": forms}}, "GET /issues/{id}.diff": {}}
    tools = make_tools(api(operations, Issue=ISSUE), base_url=recorder.url)
    for view in {}, {"format": "csv"}, {"format": "diff"}:
        assert tools.call("get_issue", {"issue_id": "7", **view}).ok
    sent = [(each.path, each.headers["accept"]) for each in recorder.requests]
    assert sent[:2] == [("/issues/7", "application/json"), ("/issues/7", "text/csv")]
    assert sent[2][0] == "/issues/7.diff"


def test_sides_of_one_subject_are_views(recorder):
    document = api({f"GET /sites/{{id}}/stats/{side}": {} for side in ("visits", "errors")})
    tools = make_tools(document, base_url=recorder.url)
    assert tools.call("get_site_stats", {"site_id": "1", "view": "errors"}).ok
    assert recorder.last.path == "/sites/1/stats/errors"


def hooks(*owners):
    one = operation(returns=ref("Hook"))
    return {
        f"{method} {owner}/hooks/{{id}}": one for owner in owners for method in ("GET", "DELETE")
    }


def test_writes_merge_only_where_a_forgotten_argument_is_an_error():
    owners = "/repos/{repo}", "/orgs/{org}", "/me"
    merged = groups(tools_of(hooks(*owners), Hook=thing("id", "url", "events")))
    assert merged["delete_hook"] == [
        "DELETE /orgs/{org}/hooks/{id}",
        "DELETE /repos/{repo}/hooks/{id}",
    ]
    assert merged["delete_my_hook"] == ["DELETE /me/hooks/{id}"]
    assert len(merged["get_hook"]) == 3


def test_deleting_a_thing_never_merges_with_removing_a_tie_to_it():
    one = operation(returns=ref("Team"))
    paths = "/teams/{id}", "/repos/{repo}/teams/{team}"
    operations = {f"{method} {path}": one for path in paths for method in ("GET", "DELETE")}
    assert len(tools_of(operations, Team=thing("id", "name", "size"))) == 4


def test_actions_of_different_owners_stay_apart():
    assert sorted(tools_of({"POST /orders/{id}/cancel": {}, "POST /parcels/{id}/cancel": {}})) == [
        "cancel_order",
        "cancel_parcel",
    ]


def test_a_link_becomes_a_facet_and_its_target_keeps_its_tool(project, recorder):
    answer = content(thing("id", "buyer"))
    answer["links"] = {
        "buyer": {"operationId": "getUser", "parameters": {"id": "$response.body#/buyer"}}
    }
    operations = {
        "GET /orders/{id}": {"responses": {"200": answer}},
        "GET /users/{id}": {"operationId": "getUser"},
    }
    assert sorted(project.design(shop=api(operations))) == ["get_order", "get_user"]
    recorder.queue({"id": "o1", "buyer": "u9"})
    Toolset(project.plan, base_url=recorder.url).call(
        "get_order", {"order_id": "o1", "include": ["user"]}
    )
    assert recorder.last.path == "/users/u9"


def test_merging_can_be_switched_off():
    operations = {"GET /cars/{id}": {}, "GET /cars/{id}/tyres": {}}
    assert len(tools_of(operations, {"merge": False})) == 2


PERSON = thing("id", "name", "email", "role")


@pytest.mark.parametrize("path", ["/users/find", "/users/getByEmail"])
def test_a_lookup_by_query_joins_the_read_by_id(path):
    by_email = operation("Find a user", query("email", required=True, **TEXT), returns=PERSON)
    tools = tools_of({"GET /users/{id}": operation(returns=PERSON), f"GET {path}": by_email})
    assert names(tools["get_user"]) == ["user_id", "email"]


@pytest.mark.parametrize(
    "path, count",
    [("/users/email/{email}", 1), ("/users/me", 1), ("/users/by-status/{status}", 2)],
)
def test_with_no_schemas_only_a_unique_key_is_a_lookup(path, count):
    assert len(tools_of({"GET /users/{id}": {}, f"GET {path}": {}})) == count


def test_with_no_schemas_the_same_filters_make_scopes():
    listing = operation("", query("state", **TEXT))
    paths = "/projects/{id}/issues", "/teams/{id}/issues", "/user/issues"
    assert list(tools_of({f"GET {path}": listing for path in paths})) == ["search_issues"]


def test_a_last_segment_may_name_a_view():
    text = {"responses": {"200": {"description": "OK", "content": {"text/plain": {}}}}}
    [tool] = tools_of({"GET /pulls/{id}": {}, "GET /pulls/{id}/diff": text}).values()
    assert [step.select for step in tool.steps] == [{"format": "json"}, {"format": "diff"}]


def test_a_service_that_makes_its_own_things_lends_no_facet(project):
    staff = api({"POST /accounts": {}, "GET /accounts/{id}/logins": {}})
    tools = project.design(bank=api({"GET /accounts/{id}": {}}), staff=staff)
    assert names(tools["get_account"]) == ["account_id"]


def test_a_facet_may_name_its_parent_after_its_own_noun(project):
    payments = api({"GET /payments/{id}": {}, "GET /payments/order/{orderId}": {}})
    tools = project.design(orders=api({"GET /orders/{id}": {}}), payments=payments)
    assert [step.part for step in tools["get_order"].steps] == ["", "payments"]


@pytest.mark.parametrize("first", ["/pet/findByStatus", "/pet/list"])
def test_searches_of_one_list_are_one_tool_with_no_list_at_the_root(first):
    def listing(name):
        return operation("", query(name, required=True, **TEXT), returns=many("Pet"))

    operations = {f"GET {first}": listing("status"), "GET /pet/findByTag": listing("tag")}
    tools = tools_of(operations, Pet=PERSON)
    assert {name: names(tool) for name, tool in tools.items()} == {"search_pets": ["status", "tag"]}
