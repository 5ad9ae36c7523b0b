import re

import pytest

from benchmarks import corpus, design

pytestmark = pytest.mark.corpus


@pytest.mark.parametrize("name", corpus.SEVEN)
def test_real_specs_give_small_safe_tools(name):
    plan = design.plan_of(name)
    names = [tool.name for tool in plan.tools]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"[a-z][a-z0-9_]{0,63}", each) for each in names)
    assert {each.reason for each in plan.skipped} <= {"deprecated"}
    steps = [(tool, step) for tool in plan.tools for step in tool.steps]
    assert all(tool.risk >= "L4" for tool, step in steps if step.method == "DELETE")
    assert all(tool.writes == (step.risk > "L2") for tool, step in steps)
    figures = design.measure(plan)
    assert figures["short names"] >= 0.95
    assert figures["arguments"] <= 5
    assert figures["median tokens"] <= 180
    assert figures["per operation"] <= {"github": 0.75, "gitea": 0.75}.get(name, 1)
    assert figures["per read"] <= {"github": 0.55}.get(name, 1)
