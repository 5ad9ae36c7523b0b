"""Mistakes that a real model made, and that the defaults now absorb or prevent."""

import pytest

from support import make_tools
from support.specs import ROOT


@pytest.fixture(scope="module")
def shop(backend):
    with make_tools(ROOT / "specs" / "shop", base_url=backend) as tools:
        yield tools


@pytest.mark.parametrize(
    ("tool", "arguments", "found", "key"),
    [
        ("get_customer", {"customer_id": "wei.chen@example.com"}, "c_4", "email"),
        ("get_order", {"order_id": "SO-10023", "include": ["items"]}, "o_23", "order_number"),
    ],
)
def test_a_key_in_the_wrong_argument_is_moved_and_told(shop, tool, arguments, found, key):
    result = shop.call(tool, arguments)
    assert result.data["id"] == found and f"the form of {key}" in result.text


def test_a_value_of_no_known_form_stays(shop):
    assert shop.call("get_order", {"order_id": "10023"}).error.type == "not_found"


def test_query_is_shown_after_the_filters(shop):
    tool = next(each for each in shop.schemas("anthropic") if each["name"] == "search_orders")
    names = list(tool["input_schema"]["properties"])
    assert names.index("query") > names.index("status")
