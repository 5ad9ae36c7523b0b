"""The shop's data. Rows are kept as their services send them, oldest first."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from examples.backend.common import Json

# By SKU: the name, the price in cents and the weight in grams.
PRODUCTS = {
    "MUG-01": ("Stoneware mug", 1450, 380),
    "KET-02": ("Gooseneck kettle", 6900, 1100),
    "GRD-03": ("Hand grinder", 8450, 620),
    "FLT-04": ("Paper filters, 100", 650, 150),
    "BNS-05": ("House blend beans, 1 kg", 2800, 1020),
    "SCL-06": ("Brewing scale", 4200, 430),
    "PRS-07": ("French press", 3595, 790),
}


@dataclass
class Store:
    clock: Callable[[], float]
    customers: list[Json] = field(default_factory=list)
    orders: list[Json] = field(default_factory=list)
    shipments: list[Json] = field(default_factory=list)
    payments: list[Json] = field(default_factory=list)
    refunds: list[Json] = field(default_factory=list)
    # By the id of a customer, an order or a shipment.
    addresses: dict[str, list[Json]] = field(default_factory=dict)
    preferences: dict[str, Json] = field(default_factory=dict)
    cards: dict[str, list[Json]] = field(default_factory=dict)
    items: dict[str, list[Json]] = field(default_factory=dict)
    history: dict[str, list[Json]] = field(default_factory=dict)
    events: dict[str, list[Json]] = field(default_factory=dict)
    # By the kind of write and its Idempotency-Key.
    replies: dict[tuple[str, str | None], Json] = field(default_factory=dict)

    def add_order(self, customer_id: str, lines: list[tuple[str, int]], at: float) -> Json:
        number = len(self.orders) + 1
        order_id = f"o_{number}"
        self.items[order_id] = [
            {"sku": sku, "name": PRODUCTS[sku][0], "quantity": count, "unitPrice": PRODUCTS[sku][1]}
            for sku, count in lines
        ]
        order = {
            "id": order_id,
            "orderNumber": f"SO-{10000 + number}",
            "customerId": customer_id,
            "status": "PENDING",
            "total": sum(PRODUCTS[sku][1] * count for sku, count in lines),
            "currency": "USD",
            "shippingMethod": "STANDARD",
            "note": None,
            "createdAt": int(at * 1000),
            "holdUntil": None,
            "_links": {
                "self": {"href": f"https://shop.example/orders/{order_id}"},
                "customer": {"href": f"https://shop.example/customers/{customer_id}"},
            },
        }
        self.orders.append(order)
        self.set_status(order, "PENDING", at)
        return order

    def set_status(self, order: Json, status: str, at: float, **details: str) -> None:
        order["status"] = status
        change = {"status": status, "changedAt": int(at * 1000), **details}
        self.history.setdefault(order["id"], []).append(change)

    def add_refund(self, payment: Json, amount: int, reason: str, at: float) -> Json:
        payment["amount_refunded"] += amount
        in_full = payment["amount_refunded"] == payment["amount"]
        payment["status"] = "refunded" if in_full else "partially_refunded"
        refund = {
            "refund_id": f"re_{len(self.refunds) + 1}",
            "payment_id": payment["payment_id"],
            "amount": amount,
            "reason": reason,
            "created": int(at),
        }
        self.refunds.append(refund)
        return refund


async def _store(request: Request) -> Store:
    store: Store = request.app.state.shop
    return store


Shop = Annotated[Store, Depends(_store)]
