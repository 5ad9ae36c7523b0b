"""The order service: offsets, epoch milliseconds and problem+json errors."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Query
from pydantic import Field

from examples.backend.common import Body, CamelBody, Json, one, problem, where
from examples.backend.shop.customers import Customer
from examples.backend.shop.store import PRODUCTS, Shop

router = APIRouter()


async def find_order(shop: Shop, order_id: str) -> Json:
    return one(shop.orders, problem(404, f"Order {order_id} not found"), id=order_id)


Order = Annotated[Json, Depends(find_order)]


@dataclass
class Listing:
    status: Literal["PENDING", "PAID", "SHIPPED", "DELIVERED", "CANCELLED"] | None = None
    after: Annotated[int, Query(alias="createdAfter")] = 0
    before: Annotated[int, Query(alias="createdBefore")] = 2**63
    offset: Annotated[int, Query(ge=0)] = 0
    limit: Annotated[int, Query(ge=1, le=200)] = 50

    def page(self, orders: list[Json]) -> Json:
        found = [
            order
            for order in where(reversed(orders), status=self.status)
            if self.after <= order["createdAt"] < self.before
        ]
        items = found[self.offset : self.offset + self.limit]
        return {"items": items, "total": len(found), "offset": self.offset, "limit": self.limit}


class Line(Body):
    sku: str
    quantity: int = Field(ge=1, le=99)


class NewOrder(CamelBody):
    customer_id: str
    items: list[Line] = Field(min_length=1)
    shipping_method: Literal["STANDARD", "EXPRESS"] = "STANDARD"
    hold_seconds: int = Field(1800, ge=60, le=86400)
    note: str | None = Field(None, max_length=500)


class Cancellation(Body):
    reason: Literal["CUSTOMER_REQUEST", "OUT_OF_STOCK", "SUSPECTED_FRAUD", "DUPLICATE"]


@router.get("/orders")
@router.get("/orders/search")
async def list_orders(shop: Shop, listing: Annotated[Listing, Depends()], q: str = "") -> Json:
    def text(order: Json) -> str:
        products = (f"{item['sku']} {item['name']}" for item in shop.items[order["id"]])
        return " ".join([order["orderNumber"], *products]).lower()

    return listing.page([order for order in shop.orders if q.lower() in text(order)])


@router.get("/customers/{customer_id}/orders")
async def list_customer_orders(
    shop: Shop, customer: Customer, listing: Annotated[Listing, Depends()]
) -> Json:
    return listing.page(where(shop.orders, customerId=customer["id"]))


@router.post("/orders", status_code=201)
async def create_order(
    shop: Shop, new: NewOrder, idempotency_key: Annotated[str | None, Header()] = None
) -> Json:
    if idempotency_key and ("order", idempotency_key) in shop.replies:
        return shop.replies["order", idempotency_key]
    if not where(shop.customers, id=new.customer_id):
        raise problem(422, f"customerId: no customer {new.customer_id}")
    for line in new.items:
        if line.sku not in PRODUCTS:
            raise problem(422, f"items: unknown SKU {line.sku}")
    lines = [(line.sku, line.quantity) for line in new.items]
    order = shop.add_order(new.customer_id, lines, shop.clock())
    hold_until = order["createdAt"] + new.hold_seconds * 1000
    order.update(shippingMethod=new.shipping_method, note=new.note, holdUntil=hold_until)
    shop.replies["order", idempotency_key] = order
    return order


@router.get("/orders/by-number/{number}")
async def get_by_number(shop: Shop, number: str) -> Json:
    return one(shop.orders, problem(404, f"Order {number} not found"), orderNumber=number)


@router.get("/orders/{order_id}")
async def get_order(order: Order) -> Json:
    return order


@router.get("/orders/{order_id}/items")
async def list_items(shop: Shop, order: Order) -> list[Json]:
    return shop.items[order["id"]]


@router.get("/orders/{order_id}/history")
async def get_history(shop: Shop, order: Order) -> list[Json]:
    return shop.history[order["id"]]


@router.post("/orders/{order_id}/cancel")
async def cancel_order(shop: Shop, order: Order, cancellation: Cancellation) -> Json:
    if order["status"] not in ("PENDING", "PAID"):
        raise problem(409, f"Order {order['id']} is {order['status']} and cannot be cancelled")
    shop.set_status(order, "CANCELLED", shop.clock(), reason=cancellation.reason)
    return order


@router.get("/v0/orders", deprecated=True)
async def list_all_orders(shop: Shop) -> list[Json]:
    return shop.orders


@router.get("/actuator/health")
async def health() -> Json:
    return {"status": "UP"}
