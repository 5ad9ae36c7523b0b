"""The example backend against its specs, with no acigen in between."""

import base64
import re
from collections import defaultdict

import httpx2
import pytest
import yaml
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from openapi_schema_validator import OAS30Validator
from openapi_spec_validator import validate

from examples.backend.app import create_app
from support import ROOT

NOW = 1_800_000_000
SPECS = {
    path.stem: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in sorted(ROOT.glob("specs/*/*.yaml"))
    if path.name != "acigen.yaml"
}
OPERATIONS = [
    (service, method, path)
    for service, document in SPECS.items()
    for path, item in document["paths"].items()
    for method in item
    if method != "parameters"
]
# By the segment before the parameter.
IDS = {
    "by-email": "ada.okafor@example.com",
    "by-number": "SO-10017",
    "by-tracking-number": "TRK480629",
    "customers": "c_3",
    "files": "docs/值班 手册.md",
    "orders": "o_17",
    "payments": "pay_9",
    "shipments": "sh_17",
}
RANGE = {"metric": "error_rate", "service": "checkout", "start": NOW - 3600}
NEW_ORDER = {"customerId": "c_3", "items": [{"sku": "MUG-01", "quantity": 2}]}
REQUESTS = {
    "get /customers/search": {"params": {"q": "okafor"}},
    "get /orders/search": {"params": {"q": "kettle"}},
    "get /api/v1/metrics/query": {"params": RANGE},
    "get /api/v1/metrics/baseline": {"params": RANGE},
    "put /customers/{customerId}": {"json": {"name": "Ada", "email": "ada@example.com"}},
    "post /orders": {"json": NEW_ORDER},
    "post /orders/{orderId}/cancel": {"json": {"reason": "DUPLICATE"}},
    "post /v2/payments/{payment_id}/refund": {"json": {"amount": 1, "reason": "goodwill"}},
    "post /logs/search": {"json": {"start": 0}},
    "post /commands": {"json": {"host": "checkout-1", "command": "df -h"}},
}


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(lambda: NOW)) as client:
        yield client


def send(client, method, path, ids):
    url = re.sub(r"([\w-]+)/\{\w+\}", lambda match: f"{match[1]}/{ids[match[1]]}", path)
    return client.request(method, url, **REQUESTS.get(f"{method} {path}", {}))


def assert_obeys_spec(reply, service, method, path):
    document = SPECS[service]
    declared = document["paths"][path][method]["responses"][str(reply.status_code)]
    if "$ref" in declared:
        declared = document.get("components", document)["responses"][
            declared["$ref"].split("/")[-1]
        ]
    if "swagger" not in document:
        declared = declared["content"][reply.headers["content-type"]]
    validator = Draft202012Validator if document.get("openapi") == "3.1.0" else OAS30Validator
    named = {key: document[key] for key in ("components", "definitions") if key in document}
    validator({**declared["schema"], **named}).validate(reply.json())


@pytest.mark.parametrize("service", SPECS)
def test_the_spec_is_valid(service):
    validate(SPECS[service])


@pytest.mark.parametrize(("service", "method", "path"), OPERATIONS)
def test_every_operation_is_served_as_its_spec_says(client, service, method, path):
    ids = IDS | {"commits": client.get("/repo/commits").json()[0]["sha"]}
    if path.endswith("/cancel"):
        ids["orders"] = "o_58"
    elif method == "put":
        ids["customers"] = "c_6"
    reply = send(client, method, path, ids)
    assert reply.is_success and reply.json(), reply.text
    assert_obeys_spec(reply, service, method, path)


@pytest.mark.parametrize(("service", "method", "path"), [o for o in OPERATIONS if "{" in o[2]])
def test_an_unknown_id_is_not_found(client, service, method, path):
    reply = send(client, method, path, defaultdict(lambda: "unknown"))
    assert reply.status_code == 404
    assert_obeys_spec(reply, service, method, path)


def test_cursors_reach_every_payment_once(client):
    paged, query = [], {"page_size": 7, "cursor": ""}
    while query["cursor"] is not None:
        page = client.get("/v2/payments", params=query).json()
        paged += page["data"]
        query["cursor"] = page["next_cursor"]
    assert paged == client.get("/v2/payments?page_size=100").json()["data"]


def test_a_repeated_key_creates_one_order(client):
    def create(key):
        return client.post("/orders", json=NEW_ORDER, headers={"Idempotency-Key": key}).json()["id"]

    assert create("a") == create("a") != create("b")


@pytest.mark.parametrize("uptime", [0, 1799, 1800, 100_000])
def test_the_last_hour_always_tells_the_story(uptime):
    now = NOW
    client = TestClient(create_app(lambda: now))
    now += uptime

    reply = client.get("/api/v1/metrics/query", params=RANGE | {"start": now - 3600})
    points = reply.json()["data"]["result"][0]["values"]
    jump = next(time for time, value in points if float(value) > 10 * float(points[0][1]))

    search = {"service": "checkout", "level": "ERROR", "start": 0}
    first = client.post("/logs/search", json=search).json()["entries"][-1]
    assert abs(first["timestamp"] / 1000 - jump) < 60
    path, line = re.search(r"(\S+\.py) line (\d+)", first["message"]).groups()

    sha = client.get("/repo/commits", params={"path": path}).json()[0]["sha"]
    [change] = client.get(f"/repo/commits/{sha}/files").json()
    text = base64.b64decode(client.get(f"/repo/files/{path}").json()["content"]).decode()
    assert "+" + text.splitlines()[int(line) - 1] in change["patch"].splitlines()


def test_the_command_line_serves_the_tour(backend):
    order = httpx2.get(f"{backend}/orders/o_17").json()
    assert (order["status"], order["customerId"]) == ("SHIPPED", "c_3")
