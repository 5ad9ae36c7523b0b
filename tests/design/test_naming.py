import re

import pytest
from designing import api, many, names, only_tool, operation, thing, tools_of

from support import ROOT, make_tools
from support.edits import TEXT, fields, query


@pytest.mark.parametrize(
    "key, said, name",
    [
        ("GET /api/v2/orders/{id}", {}, "get_order"),
        ("GET /orders", {}, "search_orders"),
        ("POST /orders", {}, "create_order"),
        ("POST /v1/orders/{id}", {"operationId": "PostOrdersId"}, "update_order"),
        ("POST /orders/{id}/notes", {}, "create_order_note"),
        ("POST /v1/jobs/{name}:cancel", {}, "cancel_job"),
        ("POST /videos/mergeVersions", {"summary": "Merges videos"}, "merge_video_versions"),
        ("GET /shops/city/{city}", {"summary": "List all that are there"}, "search_shops"),
        ("POST /#Target=Store.TagResource", {"operationId": "TagResource"}, "tag_resource"),
        ("POST /chat.postMessage", {}, "send_chat_message"),
        (
            "GET /pets/{id}",
            {"operationId": "showPetById", "summary": "Info for a specific pet"},
            "get_pet",
        ),
        ("POST /pets", {"summary": "Add a new pet to the store"}, "create_pet"),
        ("GET /pulls", {"summary": "Returns a list of all pull requests"}, "search_pull_requests"),
        ("PUT /secrets/{name}", {"summary": "Create or update a secret"}, "set_secret"),
        ("POST /order/list", {"operationId": "list_1", "summary": "查询订单列表"}, "search_orders"),
        ("POST /#Action=DescribeVolume", {"operationId": "POST_DescribeVolume"}, "get_volume"),
        ("DELETE /v1/{name}", {"operationId": "store.projects.topics.delete"}, "delete_topic"),
        (
            "GET /items/{item_id}",
            {"operationId": "read_item_items__item_id__get", "summary": "Read Item"},
            "get_item",
        ),
        ("DELETE /pets/{id}", {"summary": "Get a pet"}, "delete_pet"),
    ],
)
def test_a_name_is_a_verb_and_its_object(key, said, name):
    assert only_tool(key, said).name == name


def test_only_what_tells_tools_apart_is_added(project):
    both = {"GET /v1/users/{id}": {}, "GET /v2/users/{id}": {}, "DELETE /items/{id}": {}}
    tools = project.design(stock=api(both), menu=api({"DELETE /items/{id}": {}}))
    assert sorted(tools) == ["delete_menu_item", "delete_stock_item", "get_user_v1", "get_user_v2"]


def test_long_ids_that_are_alike_give_short_unique_names():
    start = "get" + "VeryLongResourceWord" * 5
    tools = tools_of({f"GET /#{end}": {"operationId": start + end} for end in ("One", "Two")})
    assert len(tools) == 2
    assert all(re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name) for name in tools)


def test_the_names_of_built_in_tools_stay_free():
    assert (
        not {"search_tools", "get_current_time"}
        & tools_of({"GET /tools": {}, "GET /current-time": {}}).keys()
    )


def test_arguments_get_plain_distinct_names(recorder):
    awkward = [
        query(name, type="string")
        for name in ("id", "$top", "where[age]", "7days", "class", "dry_run", "名称")
    ]
    document = api({"PUT /cats/{id}": operation("", *awkward, body=fields(id=TEXT, options=TEXT))})
    tools = make_tools(document, base_url=recorder.url, allow="L5")
    [tool] = tools.plan.tools
    given = {argument.name: argument.name for argument in tool.arguments}
    assert {
        "cat_id",
        "id",
        "body_id",
        "top",
        "where_age",
        "field_7days",
        "class_",
        "server_dry_run",
        "cat_options",
    } < given.keys()
    assert tools.call(tool.name, {**given, "dry_run": False}).ok
    assert recorder.last.path == "/cats/cat_id"
    assert dict(recorder.last.query)["where[age]"] == "where_age"
    assert len(recorder.last.query) == 7
    assert recorder.last.json == {"id": "body_id", "options": "cat_options"}


def test_the_usual_arguments_have_the_usual_names():
    listing = operation(
        "", query("q", type="string"), query("order_by", type="string"), returns=many("Cat")
    )
    assert names(only_tool("GET /cats", listing, Cat=thing("id"))) == ["sort_by", "query"]


def test_a_credential_is_no_argument(recorder):
    key = query("api_key", required=True, type="string")
    tools = make_tools(
        api({"GET /cats/{id}": operation("", key)}),
        base_url=recorder.url,
        credentials={"api_key": "k-123456"},
    )
    assert "api_key" not in str(tools.schemas("mcp"))
    tools.call("get_cat", {"cat_id": "1"})
    assert recorder.last.query == [("api_key", "k-123456")]


def test_a_service_as_springdoc_writes_it():
    tools = {
        tool.name: tool for tool in make_tools(ROOT / "tests/fixtures/springdoc.json").plan.tools
    }
    assert {
        "search_orders",
        "get_order",
        "get_user",
        "cancel_order",
        "delete_coupon",
    } <= tools.keys()
    assert tools["search_orders"].description.purpose == "分页查询订单。"
    assert {"status", "user_id"} <= set(names(tools["search_orders"]))


@pytest.mark.parametrize(
    "said, header",
    [
        ('Tokens must be prepended with "token" followed by a space.', "token k-123456"),
        ("Send `Bearer <your key>`.", "Bearer k-123456"),
        ("Your key.", "k-123456"),
    ],
)
def test_a_prefix_that_only_prose_gives_is_sent(recorder, said, header):
    document = api({"GET /cats/{id}": {"security": [{"key": []}]}})
    scheme = {"type": "apiKey", "in": "header", "name": "Authorization", "description": said}
    document["components"]["securitySchemes"] = {"key": scheme}
    make_tools(document, base_url=recorder.url, credentials={"key": "k-123456"}).call(
        "get_cat", {"cat_id": "1"}
    )
    assert recorder.last.headers["authorization"] == header


def test_a_put_beside_a_patch_replaces():
    tools = tools_of({"PUT /users/{id}": {}, "PATCH /users/{id}": {}})
    assert tools["replace_user"].steps[0].method == "PUT"
    assert tools["update_user"].steps[0].method == "PATCH"


def test_a_key_after_a_call_is_named_for_the_noun():
    assert names(only_tool("GET /user/info/{id}")) == ["user_id"]
    paying = operation("", query("id", required=True, type="string"))
    assert names(only_tool("POST /order/pay", paying)) == ["order_id"]


def test_a_name_gives_all_its_owners_or_none():
    paths = "/notes", "/cats/{id}/notes", "/dogs/{id}/notes"
    reads = {f"GET {path}": operation(returns=thing("a", "b", "c")) for path in paths}
    writes = {f"POST {path}": {} for path in paths}
    assert "create_cat_or_dog_note" in tools_of(
        reads | writes | {"GET /notes/{id}": {}} | {f"PUT {path}/{{n}}": {} for path in paths}
    )
