"""The customer service: pages counted from 0, and problem+json errors."""

from math import ceil
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from examples.backend.common import Body, Json, one, problem, where
from examples.backend.shop.store import Shop

router = APIRouter(prefix="/customers")


async def find_customer(shop: Shop, customer_id: str) -> Json:
    return one(shop.customers, problem(404, f"Customer {customer_id} not found"), id=customer_id)


Customer = Annotated[Json, Depends(find_customer)]


class Profile(Body):
    name: str = Field(min_length=1)
    email: str
    phone: str | None = None
    company: str | None = None


@router.get("")
@router.get("/search")
async def list_customers(
    shop: Shop,
    q: str = "",
    tier: Literal["STANDARD", "SILVER", "GOLD"] | None = None,
    page: Annotated[int, Query(ge=0)] = 0,
    size: Annotated[int, Query(ge=1, le=50)] = 20,
) -> Json:
    found = [
        customer
        for customer in where(reversed(shop.customers), tier=tier)
        if q.lower() in f"{customer['name']} {customer['email']}".lower()
    ]
    return {
        "content": found[page * size : (page + 1) * size],
        "number": page,
        "size": size,
        "totalElements": len(found),
        "totalPages": ceil(len(found) / size),
    }


@router.get("/by-email/{email}")
async def get_by_email(shop: Shop, email: str) -> Json:
    return one(shop.customers, problem(404, "No customer has this email address"), email=email)


@router.get("/{customer_id}")
async def get_customer(customer: Customer) -> Json:
    return customer


@router.put("/{customer_id}")
async def update_customer(shop: Shop, customer: Customer, profile: Profile) -> Json:
    if any(other is not customer for other in where(shop.customers, email=profile.email)):
        raise problem(409, "Another customer has this email address")
    customer.update(profile.model_dump())
    return customer


@router.get("/{customer_id}/addresses")
async def list_addresses(shop: Shop, customer: Customer) -> list[Json]:
    return shop.addresses[customer["id"]]


@router.get("/{customer_id}/preferences")
async def get_preferences(shop: Shop, customer: Customer) -> Json:
    return shop.preferences[customer["id"]]


@router.get("/{customer_id}/loyalty")
async def get_loyalty(shop: Shop, customer: Customer) -> Json:
    delivered = where(shop.orders, customerId=customer["id"], status="DELIVERED")
    return {"tier": customer["tier"], "points": sum(order["total"] for order in delivered) // 100}
