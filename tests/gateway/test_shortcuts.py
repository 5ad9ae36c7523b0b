"""A read takes its owner's key from a model, and runs the owner's facet."""

import shutil

import pytest

from acigen.project import design_only
from acigen.runtime import Toolset
from acigen.runtime.settings import Role
from acigen.spec.ir import InputError
from support import ROOT, write_spec


@pytest.fixture
def shop(backend):
    with Toolset.load(ROOT / "generated" / "shop", base_url=backend) as tools:
        yield tools


def arguments_of(tools, name):
    return next(each for each in tools.schemas("mcp") if each["name"] == name)["inputSchema"]


def test_the_owners_key_reads_the_facet_and_says_so(shop):
    assert "order_id" in arguments_of(shop, "get_shipment")["properties"]
    result = shop.call("get_shipment", {"order_id": "o_17", "shipment_id": None})
    assert (
        result.data == shop.call("get_order", {"order_id": "o_17", "include": ["shipments"]}).data
    )
    assert result.text.startswith("Ran as get_order with include=['shipments'].")


def test_without_it_the_tool_is_itself(shop):
    assert "required" not in arguments_of(shop, "get_payment")
    assert shop.call("get_payment", {"order_id": None, "payment_id": "pay_17"}).ok
    assert shop.call("get_payment", {}).error.field == "payment_id"


def test_a_filter_that_the_facet_lacks_is_refused(shop):
    error = shop.call("search_payments", {"order_id": "o_13", "status": "failed"}).error
    assert (error.type, error.field) == ("invalid_params", "status")


def test_a_role_without_the_owner_has_no_shortcut(shop):
    narrow = shop.for_caller("ann", role=Role(tools=("get_shipment",)))
    assert "order_id" not in arguments_of(narrow, "get_shipment")["properties"]
    assert narrow.call("get_shipment", {"order_id": "o_17"}).error.type == "invalid_params"


def test_the_wires_spelling_of_the_key_is_understood(shop):
    assert shop.call("get_shipment", {"orderId": "o_17"}).data["shipments"]


@pytest.mark.parametrize("change", [{"pin": "failed"}, {"required": True}])
def test_it_does_not_get_past_what_the_user_fixed(tmp_path, change):
    project = shutil.copytree(ROOT / "specs" / "shop", tmp_path / "shop")
    config = {"tools": {"search_payments": {"arguments": {"status": change}}}}
    write_spec(project / "acigen.yaml", config)
    tools = Toolset(design_only([str(project)], tmp_path / "out").plan)
    assert tools.call("search_payments", {"order_id": "o_13"}).error.field == "order_id"


def test_include_keeps_its_name(tmp_path):
    project = shutil.copytree(ROOT / "specs" / "shop", tmp_path / "shop")
    config = {"tools": {"get_order": {"arguments": {"include": {"name": "parts"}}}}}
    write_spec(project / "acigen.yaml", config)
    with pytest.raises(InputError, match="names the argument `include`"):
        design_only([str(project)], tmp_path / "out")


def test_a_plan_may_use_it(shop):
    assert shop.check_plan([{"tool": "get_shipment", "arguments": {"order_id": "o_17"}}]) == []
