"""The model benchmark's harness, with a scripted endpoint in place of a model."""

import pytest
from scripted import script

from acigen.evaluate.conversation import Sent
from acigen.evaluate.journal import Journal
from benchmarks.model.backends import Backend
from benchmarks.model.judge import HALVES, SUITES, load_cases, step_fault
from benchmarks.model.sides import acigen_side, fastmcp_side
from benchmarks.model.specs import SPECS
from benchmarks.model.trials import Trials

ORDERS = {
    "send": "GET /orders",
    "with": {"status": "PAID", "createdAfter": {"ms": "2026-11-25T00:00Z"}},
    "defaults": {"offset": 0},
    "free": ["limit"],
}
RIGHT = {"status": "PAID", "createdAfter": "1795564800000"}


def test_the_halves_are_equal_and_apart():
    tuning, untouched = (
        {case["ask"] for suite in SUITES for kind in load_cases(suite, half) for case in kind}
        for half in HALVES
    )
    assert len(tuning) == len(untouched) == 130 and tuning.isdisjoint(untouched)


@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        ([Sent("GET /orders", RIGHT | {"limit": "5", "offset": "0"}), Sent("GET /customers")], ""),
        ([Sent("GET /orders", RIGHT | {"offset": "1"})], "wrong values"),
        ([Sent("GET /orders", RIGHT | {"createdAfter": "1795564800"})], "wrong values"),
        ([Sent("GET /orders", RIGHT, ok=False)], "wrong values"),
        ([Sent("GET /orders", RIGHT), Sent("POST /orders")], "unasked write"),
        ([Sent("GET /customers")], "wrong operation or path"),
        ([], "no request"),
    ],
)
def test_steps_are_judged_by_their_requests(sent, fault):
    assert step_fault(ORDERS, sent) == fault


def test_both_sides_are_judged_alike(recorder, tmp_path):
    case = next(each for each in load_cases("shop", "tuning")[0] if "o_57" in each["ask"])
    trials = Trials("scripted", recorder.url, Journal(tmp_path / "journal", resume=False))
    reason = {"reason": "CUSTOMER_REQUEST"}
    with Backend() as backend:
        with acigen_side(SPECS / "shop", backend) as side:
            script(recorder, {case["ask"]: [("cancel_order", {"order_id": "o_57"} | reason)]})
            assert trials.step(side, backend, case).fault == ""
        with fastmcp_side(SPECS / "shop", backend) as side:
            script(recorder, {case["ask"]: [("cancelOrder", {"orderId": "o_57"} | reason)]})
            assert trials.step(side, backend, case).fault == ""
