"""24 made-up customers and 60 orders from November 2026, the same on every run."""

from collections.abc import Callable
from datetime import UTC, datetime

from examples.backend.common import DAY, HOUR, MINUTE, Json, rfc3339
from examples.backend.shop.store import PRODUCTS, Store

OPENING = datetime(2026, 11, 1, 8, tzinfo=UTC).timestamp()
GIVEN_NAMES = ["Maya", "Jonas", "Ada", "Wei", "Lucia", "Omar", "Priya", "Tom"]
FAMILY_NAMES = ["Lindqvist", "Moreau", "Okafor", "Chen", "Alvarez", "Haddad", "Novak"]
CITIES = [("Portland", "97205"), ("Austin", "78701"), ("Denver", "80202"), ("Boston", "02110")]
STREETS = ["Alder Street", "Harbor Road", "Mill Lane", "Juniper Avenue", "Canal Street"]
CUSTOMERS, ORDERS = 24, 60
DELAYED = (17, 44)  # the orders whose parcels are stuck


def seed(clock: Callable[[], float]) -> Store:
    shop = Store(clock)
    for number in range(1, CUSTOMERS + 1):
        _add_customer(shop, number)
    for number in range(1, ORDERS + 1):
        _add_order(shop, number)
    return shop


def _add_customer(shop: Store, number: int) -> None:
    customer_id = f"c_{number}"
    given, family = GIVEN_NAMES[(number - 1) % 8], FAMILY_NAMES[(number - 1) % 7]
    company = f"{family} Coffee LLC" if number % 3 == 0 else None
    shop.customers.append(
        {
            "id": customer_id,
            "name": f"{given} {family}",
            "email": f"{given}.{family}@example.com".lower(),
            "phone": f"+1202555{100 + number:04}",
            "company": company,
            "tier": {3: "GOLD", 1: "SILVER"}.get(number % 5, "STANDARD"),
            "createdAt": rfc3339(OPENING - (400 - 15 * number) * DAY + 23 * number * MINUTE),
        }
    )
    city, postal_code = CITIES[number % 4]
    shop.addresses[customer_id] = [
        {
            "id": f"a_{number}{index}",
            "label": label,
            "street": f"{7 * number + 90 * index} {STREETS[(number + index) % 5]}",
            "city": city,
            "postalCode": postal_code,
            "country": "US",
            "isDefault": index == 0,
        }
        for index, label in enumerate(["Home", "Work"] if company else ["Home"])
    ]
    shop.preferences[customer_id] = {
        "language": "es" if family == "Alvarez" else "en",
        "channel": "SMS" if number % 4 == 0 else "EMAIL",
        "newsletter": number % 2 == 1,
    }
    brand = "visa" if number % 2 else "mastercard"
    shop.cards[customer_id] = [
        {"id": f"card_{number}", "brand": brand, "last4": str(1000 + number * 1237 % 9000)}
    ]


def _add_order(shop: Store, number: int) -> None:
    """An order, taken as far as its age suggests."""
    skus = list(PRODUCTS)
    lines = [
        (skus[(number * 5 + line * 3) % 7], 1 + (number + line) % 2)
        for line in range(1 + number % 3)
    ]
    at = OPENING + number * (11 * HOUR + 7 * MINUTE)
    order = shop.add_order(f"c_{(number * 11 + 7) % CUSTOMERS + 1}", lines, at)
    if number % 4 == 1:
        order["shippingMethod"] = "EXPRESS"
    if number % 9 == 4:
        _add_payment(shop, order, f"pay_{100 + number}", at + MINUTE, "Insufficient funds")
    if number > 56:
        return
    payment = _add_payment(shop, order, f"pay_{number}", at + 3 * MINUTE)
    shop.set_status(order, "PAID", at + 3 * MINUTE)
    if number % 12 == 0:
        shop.set_status(order, "CANCELLED", at + HOUR, reason="OUT_OF_STOCK")
        shop.add_refund(payment, order["total"], "order_cancelled", at + 2 * HOUR)
    elif number <= 51:
        _ship(shop, order, number, at + DAY)
        if number % 14 == 9:
            shop.add_refund(payment, 500, "damaged", at + 5 * DAY)


def _add_payment(
    shop: Store, order: Json, payment_id: str, at: float, failure: str | None = None
) -> Json:
    payment = {
        "payment_id": payment_id,
        "order_id": order["id"],
        "status": "failed" if failure else "succeeded",
        "amount": order["total"],
        "amount_refunded": 0,
        "currency": "USD",
        "card": shop.cards[order["customerId"]][0],
        "failure_reason": failure,
        "created": int(at),
    }
    shop.payments.append(payment)
    return payment


def _ship(shop: Store, order: Json, number: int, at: float) -> None:
    shop.set_status(order, "SHIPPED", at)
    status = "IN_TRANSIT"
    scans = [(at, "Reno", "Picked up"), (at + 14 * HOUR, "Salt Lake City", "Arrived at the hub")]
    if number in DELAYED:
        status = "DELAYED"
        scans.append((at + 2 * DAY, "Salt Lake City", "Held: the address label is unreadable"))
    elif number <= 45:
        status = "DELIVERED"
        scans.append((at + 3 * DAY, shop.addresses[order["customerId"]][0]["city"], "Delivered"))
        shop.set_status(order, "DELIVERED", at + 3 * DAY)
    tracking_number = f"TRK{480000 + number * 37}"
    shop.shipments.append(
        {
            "shipmentId": f"sh_{number}",
            "orderId": order["id"],
            "carrier": "Swiftpost" if order["shippingMethod"] == "EXPRESS" else "Parcelway",
            "trackingNumber": tracking_number,
            "status": status,
            "shippedAt": int(at * 1000),
            "estimatedDelivery": rfc3339(at + 3 * DAY)[:10],
            "trackingUrl": f"https://track.example/{tracking_number}",
        }
    )
    shop.events[f"sh_{number}"] = [
        {"timestamp": int(time * 1000), "location": place, "description": text}
        for time, place, text in scans
    ]
