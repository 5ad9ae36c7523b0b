import pytest
from designing import api, many, names, only_tool, operation, thing, tools_of

from acigen.design.prose import clip, plain
from support.edits import TEXT, content, fields, query


@pytest.mark.parametrize(
    "markup, text",
    [
        ("See [the **guide**](https://x.example/a_(b)) now.", "See the guide now."),
        ("<p>One</p><p>Two &amp; <code>three</code></p>", "One. Two & three"),
        ("# Title\nUse `a_b_c` or _this_.\n```\ncode\n```\n| a | b |", "Use a_b_c or this."),
        ("Plain\u200b text\u202e.", "Plain text."),
        ("a < b and Map<string>", "a < b and Map<string>"),
    ],
)
def test_markup_goes_and_text_stays(markup, text):
    assert plain(markup) == text


def test_text_is_cut_at_the_end_of_a_sentence():
    assert (
        clip("One, e.g. A. Two is here. Three is too long to fit.", 30)
        == "One, e.g. A. Two is here."
    )
    assert (
        clip("查询订单。只返回最近三个月的订单。结果按时间倒序排列。", 60)
        == "查询订单。只返回最近三个月的订单。"
    )


def test_each_element_comes_from_the_spec_and_its_neighbours():
    cancel = {
        "summary": "Cancel an order",
        "description": "Use this when the buyer changes their mind. This cannot be undone. See the docs.",
        "responses": {
            "200": content(thing("id")) | {"description": "The order with its final price"},
            "404": {"description": "Not found"},
            "400": {"description": "Problem is the usual format of an error response"},
            "409": {"description": "The parcel has already shipped"},
        },
    }
    listing = operation(returns=many("Order"))
    operations = {
        "POST /orders/{id}/cancel": cancel,
        "DELETE /orders/{id}": {},
        "GET /orders": listing,
    }
    tool = tools_of(operations, Order=thing("id"))["cancel_order"]
    assert str(tool.description) == (
        "Cancel an order. Use this when the buyer changes their mind."
        " To delete instead, use delete_order. Returns: The order with its final price."
        " Fails if: The parcel has already shipped. This cannot be undone."
    )
    assert tool.arguments[0].source == "search_orders"
    assert tool.check_with == "search_orders"


def test_what_says_nothing_costs_nothing():
    said = {"description": "Returns the specified cat."}
    tool = only_tool(
        "GET /cats",
        operation("Get a cat", query("cat_name", "The name of the cat.", type="string"), **said),
    )
    assert str(tool.description) == "Get a cat."
    assert tool.arguments[0].description == ""


def test_a_sentence_that_every_operation_has_is_dropped():
    same = {"summary": "Get a thing", "description": "Tokens need the admin scope to work here."}
    tools = tools_of({f"GET /kind{n}s/{{id}}": same for n in range(6)})
    assert {str(tool.description) for tool in tools.values()} == {"Get a thing."}


def test_a_query_stays_in_sight_among_many_filters():
    filters = [
        query(name, type="string") for name in "state since until name email title q".split()
    ]
    assert "query" in names(only_tool("GET /notes", operation("", *filters)))


def test_arguments_that_end_alike_keep_what_tells_them_apart():
    old = TEXT | {"description": "Name of the old branch to create from"}
    body = fields(["new_branch_name"], new_branch_name=TEXT, old_branch_name=old)
    tool = only_tool("POST /branches", operation("Create a branch", body=body))
    assert tool.arguments[1].description == "Name of the old branch to create from."


def test_a_bare_read_says_what_it_returns_and_what_include_adds():
    parcel = fields(id=TEXT, status=TEXT, name=TEXT, colour=TEXT)
    tools = tools_of(
        {
            "GET /parcels/{id}": operation("Get a parcel", returns=parcel),
            "GET /parcels/{id}/box": operation("Get a parcel's weight and size"),
            "GET /parcels/{id}/bill": operation("Get the bill", returns=fields(net=TEXT, tax=TEXT)),
            "GET /parcels/{id}/owner": operation("Get the owner"),
        }
    )
    assert tools["get_parcel"].description.returns == (
        "Returns its name, status and more. include adds bill (net, tax), box (weight, size), owner."
    )


def test_rare_arguments_fold_into_options():
    rare = {f"tweak_{letter}": {"type": "boolean"} for letter in "abcdef"}
    body = fields(["title"], title=TEXT, description=TEXT, status=TEXT, metadata=TEXT, **rare)
    tool = only_tool("POST /notes", operation(body=body))
    assert names(tool)[:3] == ["title", "description", "status"]
    assert sum(not argument.folded for argument in tool.arguments) == 6
    assert "options.metadata" in names(tool)


@pytest.mark.parametrize("size, kept", [(3, True), (30, False)])
def test_examples_are_kept_where_they_validate(size, kept):
    body = fields(["size"], size={"type": "integer", "maximum": 10}) | {"example": {"size": size}}
    assert only_tool("POST /cups", operation(body=body)).examples == (
        ({"size": 3},) if kept else ()
    )


def test_domains_follow_subjects_not_services_or_tags(project):
    tools = project.design(
        front=api({"GET /orders/{id}": {"tags": ["web"]}, "POST /users": {"tags": ["web"]}}),
        back=api({"POST /v2/orders/{id}/cancel": {"tags": ["jobs"]}}),
    )
    domains = {name: tool.domain for name, tool in tools.items()}
    assert domains == {"get_order": "orders", "cancel_order": "orders", "create_user": "users"}


def test_a_subject_that_is_also_a_facet_points_at_its_owner():
    parcel = thing("id", "carrier", "state")
    tools = tools_of(
        {
            "GET /orders/{id}": {},
            "GET /orders/{id}/parcels": operation(returns={"type": "array", "items": parcel}),
            "GET /parcels/{id}": operation(returns=parcel),
        }
    )
    advice = 'For those of one order, use get_order with include "parcels".'
    assert tools["get_parcel"].description.when_not == advice
