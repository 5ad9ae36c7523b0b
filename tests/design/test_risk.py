import pytest
from designing import api, only_tool, operation

from support import make_tools
from support.edits import fields, query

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
        ("POST /order/list", "已取消订单列表", "L1"),
        ("POST /order/item", "列表新增", "L3"),
        ("POST /stock/item", "查询并锁定库存", "L3"),
        ("POST /coupon/one", "获取优惠券并使用", "L3"),
        ("POST /orders:batchGet", "", "L1"),
        ("POST /wish-list", "", "L3"),
        ("POST /search/index", "", "L3"),
        ("POST /users/{id}/search-history", "", "L3"),
        ("POST /listings", "List an item for sale", "L3"),
        ("POST /notes/next", "Get the next note and mark it as read", "L3"),
        ("GET /notes/next", "Get the next note and remove it", "L4"),
        ("GET /orders/open", "Open orders", "L1"),
        ("GET /orders/{id}/track", "Track an order", "L1"),
        ("GET /order/pending", "待审核订单", "L1"),
        ("GET /order/ways", "支付方式", "L1"),
        ("GET /user/cold", "冻结用户", "L3"),
        ("GET /jobs/{id}/start", "", "L3"),
        ("GET /jobs/{id}/run", "Last run", "L1"),
        ("GET /notes/mark-read", "", "L3"),
        ("GET /orders/{id}/pay", "", "L5"),
        ("GET /transfer", "Transfer money", "L5"),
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


@pytest.mark.parametrize(
    "key, said",
    [
        ("GET /notes?action=delete", {}),
        ("GET /notes", operation("", query("action", type="string", enum=["view", "delete"]))),
        ("GET /sms/code", operation("获取短信验证码")),
        ("POST /banner/order", operation("列表排序")),
        ("POST /rentals/{id}/returns", operation("Returns the rented car")),
    ],
)
def test_a_write_that_sounds_like_a_read(key, said):
    assert only_tool(key, said).writes
