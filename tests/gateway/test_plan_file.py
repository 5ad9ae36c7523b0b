import json

import pytest
from small_plan import PLAN, changed

from acigen.runtime.planfile import PlanError, dump_plan, load_plan


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plan_reads_back_however_it_was_saved(tmp_path, encoding):
    plan = changed("get_order", keywords='订单 "x" \\ \u2028')
    (tmp_path / "plan.json").write_text(dump_plan(plan), encoding, newline="\r\n")
    assert dump_plan(load_plan(tmp_path)) == dump_plan(plan)


def test_a_small_change_is_a_small_diff():
    before = dump_plan(PLAN).splitlines()
    after = dump_plan(changed("create_order", risk="L4")).splitlines()
    assert [new.strip() for old, new in zip(before, after, strict=True) if old != new] == [
        '"risk": "L4",'
    ]


def test_the_order_of_keys_does_not_matter():
    first = changed("get_order", examples=({"a": 1, "b": 2},))
    second = changed("get_order", examples=({"b": 2, "a": 1},))
    assert dump_plan(first) == dump_plan(second)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        (json.dumps({"format": 99, "new": 1}), "Upgrade acigen"),
        (json.dumps({"format": 0}), "acigen generate"),
        (json.dumps({"format": 1}), "acigen generate"),
        ("<<<<<<< HEAD", "acigen generate"),
        ("", "acigen generate"),
    ],
)
def test_a_plan_that_cannot_be_read_names_the_fix(tmp_path, text, fix):
    (tmp_path / "plan.json").write_text(text)
    with pytest.raises(PlanError, match=fix):
        load_plan(tmp_path)


def test_a_missing_plan_is_named(tmp_path):
    with pytest.raises(PlanError, match="plan.json.*acigen generate"):
        load_plan(tmp_path)
