"""The payment service: cursors, cents, epoch seconds and FastAPI's own errors."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, HTTPException, Query
from pydantic import Field

from examples.backend.common import Body, Json, cursor_page, one, where
from examples.backend.shop.store import Shop

router = APIRouter(prefix="/v2")

TAX_RATE = 0.08


async def find_payment(shop: Shop, payment_id: str) -> Json:
    return one(shop.payments, HTTPException(404, "Payment not found"), payment_id=payment_id)


async def find_order(shop: Shop, order_id: str) -> Json:
    return one(shop.orders, HTTPException(404, "Order not found"), id=order_id)


Payment = Annotated[Json, Depends(find_payment)]
Order = Annotated[Json, Depends(find_order)]


class NewRefund(Body):
    amount: int = Field(ge=1)
    reason: Literal["damaged", "not_received", "returned", "order_cancelled", "goodwill"]


@router.get("/payments")
async def list_payments(
    shop: Shop,
    status: Literal["succeeded", "failed", "partially_refunded", "refunded"] | None = None,
    min_amount: int = 0,
    created_since: int = 0,
    cursor: str | None = None,
    page_size: Annotated[int, Query(ge=1, le=100)] = 25,
) -> Json:
    found = [
        payment
        for payment in where(reversed(shop.payments), status=status)
        if payment["amount"] >= min_amount and payment["created"] >= created_since
    ]
    page, next_cursor = cursor_page(found, cursor, page_size)
    return {"data": page, "has_more": next_cursor is not None, "next_cursor": next_cursor}


@router.get("/payments/{payment_id}")
async def get_payment(payment: Payment) -> Json:
    return payment


@router.get("/payments/{payment_id}/refunds")
async def list_refunds(shop: Shop, payment: Payment) -> list[Json]:
    return where(shop.refunds, payment_id=payment["payment_id"])


@router.post("/payments/{payment_id}/refund", status_code=201)
async def refund_payment(
    shop: Shop,
    payment: Payment,
    new: NewRefund,
    idempotency_key: Annotated[str | None, Header()] = None,
) -> Json:
    if idempotency_key and ("refund", idempotency_key) in shop.replies:
        return shop.replies["refund", idempotency_key]
    left = 0 if payment["status"] == "failed" else payment["amount"] - payment["amount_refunded"]
    if new.amount > left:
        message = f"Only {left} cents are left to refund"
        raise HTTPException(422, [{"loc": ["body", "amount"], "msg": message}])
    refund = shop.add_refund(payment, new.amount, new.reason, shop.clock())
    shop.replies["refund", idempotency_key] = refund
    return refund


@router.get("/orders/{order_id}/payments")
async def list_order_payments(shop: Shop, order: Order) -> list[Json]:
    return where(shop.payments, order_id=order["id"])


@router.get("/orders/{order_id}/invoice")
async def get_invoice(shop: Shop, order: Order) -> Json:
    net = round(order["total"] / (1 + TAX_RATE))
    attempts = where(shop.payments, order_id=order["id"])
    return {
        "invoice_number": order["orderNumber"].replace("SO", "INV"),
        "order_id": order["id"],
        "net": net,
        "tax": order["total"] - net,
        "total": order["total"],
        "currency": order["currency"],
        "paid": any(payment["status"] != "failed" for payment in attempts),
    }


@router.get("/customers/{customer_id}/cards")
async def list_cards(shop: Shop, customer_id: str) -> list[Json]:
    customer = one(shop.customers, HTTPException(404, "Customer not found"), id=customer_id)
    return shop.cards[customer["id"]]
