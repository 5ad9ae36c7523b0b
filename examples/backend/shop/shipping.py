"""The shipping service, which has an error format of its own."""

from typing import Annotated

from fastapi import APIRouter, Depends

from examples.backend.common import Json, Refusal, one, where
from examples.backend.shop.store import PRODUCTS, Shop

router = APIRouter()


def not_found(what: str) -> Refusal:
    return Refusal(404, {"errorCode": "SHP-404", "errorMessage": f"Unknown {what}"})


async def find_shipment(shop: Shop, shipment_id: str) -> Json:
    return one(shop.shipments, not_found(f"shipment {shipment_id}"), shipmentId=shipment_id)


Shipment = Annotated[Json, Depends(find_shipment)]


@router.get("/orders/{order_id}/shipments")
async def list_shipments(shop: Shop, order_id: str) -> list[Json]:
    order = one(shop.orders, not_found(f"order {order_id}"), id=order_id)
    return where(shop.shipments, orderId=order["id"])


@router.get("/shipments/by-tracking-number/{number}")
async def get_by_tracking_number(shop: Shop, number: str) -> Json:
    return one(shop.shipments, not_found(f"tracking number {number}"), trackingNumber=number)


@router.get("/shipments/{shipment_id}")
async def get_shipment(shipment: Shipment) -> Json:
    return shipment


@router.get("/shipments/{shipment_id}/events")
async def list_events(shop: Shop, shipment: Shipment) -> list[Json]:
    return shop.events[shipment["shipmentId"]]


@router.get("/shipments/{shipment_id}/package")
async def get_package(shop: Shop, shipment: Shipment) -> Json:
    items = shop.items[shipment["orderId"]]
    return {
        "weightGrams": sum(PRODUCTS[item["sku"]][2] * item["quantity"] for item in items),
        "skus": [item["sku"] for item in items],
    }
