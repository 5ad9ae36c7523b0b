"""Which tool a request finds."""

import pytest
from clinic import clinic_tools, found, resource, search
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import search as benchmark
from support import make_tools, spec


@pytest.fixture(scope="module")
def tools():
    return clinic_tools({"tools": {"update_room": {"requests": ["the heating is broken"]}}})


@pytest.mark.parametrize(
    ("request_text", "name"),
    [
        ("list rooms", "search_rooms"),
        ("room create", "create_room"),
        ("Please get rid of room 12", "delete_room"),
        ("details of the room", "get_room"),
        ("rename the room", "update_room"),
        ("Which rooms are there?", "search_rooms"),
        ("Can you add a new member of staff?", "create_employee"),
        ("call the bill off", "cancel_invoice"),
        ("discharging Mr Smith", "discharge_patient"),
        ("delete org", "delete_organization"),
        ("remove hook", "delete_webhook"),
        ("create web hook", "create_webhook"),
        ("create a top-up", "create_topup"),
        ("delete pateint", "delete_patient"),
        ("what was missed?", "search_visits"),
        ("how is the humidity?", "get_weather"),
        ("our heating broke", "update_room"),
        ("deletePatient please", "delete_patient"),
        ("删除这个员工", "delete_employee"),
        ("ＣＲＥＡＴＥ ｉｎｖｏｉｃｅ", "create_invoice"),
    ],
)
def test_a_request_finds_its_tool_first(tools, request_text, name):
    assert found(tools, request_text)[0] == name


@pytest.fixture(scope="module")
def chinese():
    paths = {}
    for thing, noun in ("a", "订单"), ("b", "优惠券"), ("c", "收货地址"), ("d", "盲盒"):
        paths |= (own := resource(f"item{thing}"))
        collection, item = own.values()
        collection["get"]["summary"] = f"分页查询{noun}列表"
        collection["post"]["summary"] = f"新增{noun}"
        item["get"]["summary"] = f"获取{noun}详情"
        item["patch"]["summary"] = f"修改{noun}"
        item["delete"]["summary"] = f"删除{noun}"
    return make_tools(spec(paths))


@pytest.mark.parametrize(
    ("request_text", "name"),
    [
        ("帮我把这张优惠券删掉", "delete_itemb"),
        ("更改我的收货地址", "update_itemc"),
        ("我有哪些盲盒？", "search_itemds"),
        ("create an order", "create_itema"),
    ],
)
def test_a_chinese_spec_is_searched(chinese, request_text, name):
    assert found(chinese, request_text)[0] == name


def test_the_central_resource_wins_a_tie(tools):
    assert found(tools, "delete")[0] == "delete_patient"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(min_size=1).filter(str.strip))
def test_any_text_can_be_searched_for(tools, text):
    result = search(tools, text)
    assert result.ok and len(result.data) <= 5


@pytest.mark.corpus
def test_requests_to_real_apis_find_their_tools():
    cases = benchmark.cases_in(benchmark.QUERIES / "tuning.jsonl")
    outcomes = list(map(benchmark.search, cases))
    assert sum(each.rank > 0 for each in outcomes) >= 0.8 * len(cases)
    assert sorted(each.tokens for each in outcomes)[len(cases) // 2] <= 600
