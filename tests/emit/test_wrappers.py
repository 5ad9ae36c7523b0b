"""The generated package, as a program uses it."""

import asyncio
import inspect
import sys
from datetime import UTC, datetime, timedelta
from typing import Literal, get_args, get_type_hints

import pytest

from acigen.emit import emit
from acigen.emit.folder import write
from acigen.runtime import Toolset
from support import ROOT, make_tools, spec
from support.checkers import style_faults, type_faults


def json_of(schema):
    return {"description": "", "content": {"application/json": {"schema": schema}}}


def query(name, **schema):
    return {"name": name, "in": "query", "schema": schema}


TEXT = {"type": "string"}
ORDER = {"$ref": "#/components/schemas/Order"}
ORDER_ID = {"name": "order_id", "in": "path", "required": True, "schema": TEXT}
STATUS = {"type": "string", "enum": ["open", "paid"]}
NOTE = {"type": "object", "properties": {"note": {"type": ["string", "null"]}, "owner": TEXT}}
ORDERS = spec(
    {
        "/orders": {
            "get": {
                "summary": "List orders",
                "parameters": [
                    query("status", **STATUS),
                    query("since", type="string", format="date-time"),
                    query("max_age_seconds", type="integer"),
                ],
                "responses": {"200": json_of({"type": "array", "items": ORDER})},
            }
        },
        "/orders/{order_id}": {
            "parameters": [ORDER_ID],
            "get": {"summary": "Get an order", "responses": {"200": json_of(ORDER)}},
            "patch": {"summary": "Update an order", "requestBody": json_of(NOTE)},
        },
    },
    components={
        "schemas": {
            "Order": {
                "type": "object",
                "required": ["id"],
                "properties": {"id": TEXT, "status": STATUS, "parent": ORDER},
            }
        }
    },
)


@pytest.fixture
def package(imported):
    return imported(make_tools(ORDERS).plan)


def test_python_values_reach_the_wire(package, recorder):
    recorder.reply(json=[{"id": "o1"}])
    with package.Tools(base_url=recorder.url) as tools:
        result = tools.search_orders(
            status="paid", since=datetime(2030, 1, 2, tzinfo=UTC), max_age=timedelta(minutes=2)
        )
    assert result.data == [{"id": "o1"}]
    sent = {"status": "paid", "since": "2030-01-02T00:00:00Z", "max_age_seconds": "120"}
    assert dict(recorder.last.query) == sent


def test_none_is_sent_and_unset_is_not(package, recorder):
    with package.Tools(base_url=recorder.url, allow="L3") as tools:
        tools.update_order(order_id="o1", note=None)
    assert recorder.last.json == {"note": None}


def test_a_write_that_is_not_allowed_raises(package, recorder):
    with package.Tools(base_url=recorder.url) as tools:
        with pytest.raises(package.ToolError) as raised:
            tools.update_order(order_id="o1", note="x")
        assert tools.update_order(order_id="o1", note="x", dry_run=True).preview
    assert raised.value.error.type == "approval_required"
    assert not recorder.requests


def test_async_tools(package, recorder):
    async def fetch():
        async with package.AsyncTools(base_url=recorder.url) as tools:
            return await tools.get_order(order_id="o1")

    recorder.reply(json={"id": "o1"})
    assert asyncio.run(fetch()).data == {"id": "o1"}


def test_methods_are_keyword_only_and_documented(package):
    method = package.Tools.get_order
    _, *parameters = inspect.signature(method).parameters.values()
    assert issubclass(package.Tools, Toolset)
    assert {each.kind for each in parameters} == {inspect.Parameter.KEYWORD_ONLY}
    assert "GET /orders/{order_id}" in method.__doc__


def test_types_are_loaded_only_when_asked_for(package):
    assert f"{package.__name__}.models" not in sys.modules
    hints = get_type_hints(package.Tools.search_orders)
    assert Literal["open", "paid"] in get_args(hints["status"])
    assert get_args(hints["return"]) == (list[package.models.Order],)


def test_types_that_lead_into_cycles_get_no_alias():
    """mypy needs exponential time for such aliases."""
    union = {"anyOf": [ORDER, *({"properties": {name: TEXT}} for name in "abcdefgh")]}
    paths = {"/things": {"get": {"responses": {"200": json_of(union)}}}}
    files = emit(make_tools(spec(paths, components=ORDERS["components"])).plan)
    assert "\ntype " not in files["models.py"]
    assert "models.Order\n        | " in files["things.py"]


USE = """\
from datetime import timedelta

from orders import AsyncTools, Tools
from orders.models import Order

tools = Tools(base_url="http://127.0.0.1", allow="L3")
found: list[Order] = tools.search_orders(status="paid", max_age=timedelta(1)).data
tools.update_order(order_id="o1", note=None)


async def parent() -> str:
    return (await AsyncTools().get_order(order_id="o1")).data["parent"]["id"]


# Strict mode reports an ignore that is not needed, so each of these must be an error.
Tools(allow="L9")  # type: ignore[arg-type]
tools.search_orders(status="lost")  # type: ignore[arg-type]
tools.get_order("o1")  # type: ignore
tools.get_order(order_id="o1").data["colour"]  # type: ignore[typeddict-item]
tools.update_order(order_id="o1", owner=None)  # type: ignore[arg-type]
"""


def test_checkers_accept_the_output_and_catch_misuse(tmp_path):
    write(tmp_path / "orders", emit(make_tools(ORDERS).plan))
    write(tmp_path / "empty", emit(make_tools(ORDERS, {"exclude": [{"method": "*"}]}).plan))
    for name in "shop", "ops":
        write(tmp_path / name, emit(make_tools(ROOT / "specs" / name).plan))
    assert style_faults(tmp_path) == ""
    (tmp_path / "use.py").write_text(USE)
    assert type_faults(tmp_path) == ""
