import pytest
from designing import api, only_tool, operation

from support import make_tools
from support.edits import fields

TEXT = {"type": "string"}


@pytest.mark.parametrize(
    "key, summary, risk",
    [
        ("GET /orders", "", "L1"),
        ("GET /orders/{id}/refund", "Get the refund of an order", "L1"),
        ("GET /orders/{id}/update-history", "", "L1"),
        ("GET /orders/{id}", "Order details", "L1"),
        ("GET /secrets/{name}", "", "L2"),
        ("POST /orders/search", "", "L1"),
        ("POST /order/list", "", "L1"),
        ("POST /order/page", "分页查询订单", "L1"),
        ("POST /refund/records", "查询退款记录", "L1"),
        ("POST /orders/check", "Check an order", "L3"),
        ("POST /searches", "Create a saved search", "L3"),
        ("POST /notes/{id}/read", "", "L3"),
        ("POST /users/lookup", "Find or create a user", "L3"),
        ("POST /texts/find", "Find and replace text", "L3"),
        ("POST /order/list", "查询并删除订单", "L4"),
        ("POST /orders", "", "L3"),
        ("PATCH /orders/{id}", "", "L3"),
        ("DELETE /orders/{id}", "Get an order", "L4"),
        ("GET /orders/{id}/delete", "", "L4"),
        ("GET /orders/{id}/delete", "Get rid of an order", "L4"),
        ("GET /order/del", "删除订单", "L4"),
        ("GET /jobs/{id}/again", "Restart a job", "L4"),
        ("GET /jobs/{id}/run", "Run job", "L4"),
        ("GET /lock/{thing}", "Reserve and lock a thing", "L3"),
        ("POST /orders/{id}/cancel", "", "L4"),
        ("POST /messages", "", "L4"),
        ("POST /jobs/{id}/run", "", "L4"),
        ("GET /auth.revoke", "", "L5"),
        ("GET /key/generate", "Generate an API key", "L5"),
        ("POST /answerShippingQuery", "", "L3"),
        ("POST /oauth/token", "Get an access token", "L5"),
        ("POST /payments/{id}/refund", "", "L5"),
        ("POST /order/back", "订单退款", "L5"),
        ("PUT /users/{id}/roles", "", "L5"),
        ("DELETE /api-keys/{id}", "", "L5"),
    ],
)
def test_risk_follows_meaning(key, summary, risk):
    tool = only_tool(key, operation(summary))
    assert tool.risk == risk
    assert any(reason.startswith("risk: ") for reason in tool.reasons)


def test_a_query_that_is_a_program_may_write():
    assert only_tool("POST /query", operation(body=fields(["sql"], sql=TEXT))).writes


def test_operational_and_deprecated_operations_are_skipped_unless_asked_for():
    document = api(
        {
            "GET /actuator/env": {},
            "GET /healthz": {},
            "GET /old": {"deprecated": True},
            "GET /metrics": {},
        }
    )
    skipped = {each.operation: each.reason for each in make_tools(document).plan.skipped}
    assert skipped == {
        "GET /actuator/env": "operational endpoint",
        "GET /healthz": "operational endpoint",
        "GET /old": "deprecated",
    }
    asked = make_tools(document, {"include": [{"path": "/actuator/*"}, {"operation": "GET /old"}]})
    assert len(asked.plan.tools) == 2
