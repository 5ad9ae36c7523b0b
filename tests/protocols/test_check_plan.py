import json

import pytest
from cattery import cat_tools

from acigen.runtime import Toolset
from support import ROOT

FIND = {"id": "cats", "tool": "search_cats", "arguments": {"colour": "red"}}


def get_cat(cat_id, id="cat"):
    return {"id": id, "tool": "get_cat", "arguments": {"cat_id": cat_id}}


def test_a_sound_plan_has_no_fault_and_sends_nothing(recorder):
    steps = [
        FIND,
        get_cat("$steps.cats.0.id"),
        {"tool": "get_keeper", "arguments": {"keeper_id": "$steps.cat.keeper_id"}},
        {"tool": "search_cats", "arguments": {"colour": "$steps.2.name"}},
        {"tool": "delete_cat", "arguments": {"cat_id": "$steps.cat.id", "dry_run": False}},
    ]
    tools = cat_tools(recorder, allow="L5")
    assert tools.check_plan(steps) == tools.check_plan(json.dumps(steps)) == []
    assert recorder.requests == []


@pytest.mark.parametrize(
    ("step", "field", "words"),
    [
        ({"tool": "get_kat"}, "tool", "get_cat"),
        ({"tool": "call_read_tool"}, "tool", "the tool itself"),
        ({"tool": "get_cat"}, "cat_id", "required"),
        ({"tool": "search_cats", "arguments": {"colour": "blue"}}, "colour", "grey"),
        ({"tool": "search_cats", "arguments": {"size": "$steps.cats.0.id"}}, "size", "not an arg"),
        (get_cat("$steps.dogs.0.id"), "cat_id", "No earlier step"),
        (get_cat("$steps.cats.id"), "cat_id", "It is a list"),
        (get_cat("$steps.cats.0.keeper"), "cat_id", "keeper_id"),
        (get_cat("$steps.cats.0.id.more"), "cat_id", "no 'more'"),
        (get_cat("c", id="cats"), "id", "its own id"),
    ],
)
def test_a_fault_names_its_place_and_the_fix(step, field, words, recorder):
    [fault] = cat_tools(recorder).check_plan([FIND, step])
    assert fault.field == f"steps[1].{field}"
    assert words in str(fault.to_dict())


@pytest.mark.parametrize(
    ("include", "arguments", "words"),
    [
        (["shipments"], {"order_id": "$steps.0.id"}, None),
        (["shipments"], {"order_id": "$steps.0.shipments.0"}, None),
        ([], {"order_id": "$steps.0.shipments.0"}, "step's include"),
        ([], {"order_id": "$steps.0.id", "order_number": "$steps.0.id"}, "combined"),
    ],
)
def test_facets_and_either_or_rules_hold_for_references(include, arguments, words):
    first = {"tool": "get_order", "arguments": {"order_id": "o_1", "include": include}}
    tools = Toolset.load(ROOT / "generated" / "shop")
    faults = tools.check_plan([first, {"tool": "get_order", "arguments": arguments}])
    assert [words in fault.message + fault.hint for fault in faults] == ([True] if words else [])


def test_a_cycle_is_named(recorder):
    steps = [get_cat("$steps.b.id", "a"), get_cat("$steps.a.id", "b")]
    assert "cycle: a -> b -> a" in cat_tools(recorder).check_plan(steps)[0].message


def test_the_number_of_steps_is_capped(recorder):
    tools, steps = cat_tools(recorder), [{"tool": "search_cats"}] * 21
    assert "may have 20" in tools.check_plan(steps)[0].message
    assert tools.check_plan(steps, max_steps=21) == []


def test_a_tool_outside_the_role_does_not_exist(recorder):
    steps = [{"tool": "delete_cat", "arguments": {"cat_id": "c"}}]
    [fault] = cat_tools(recorder, role="reader").check_plan(steps)
    assert fault.type == "unknown_tool" and "delete_cat" not in fault.candidates


@pytest.mark.parametrize("steps", ["[{", "[" * 100_000, None, {"tool": "a"}, [{"name": "a"}], [3]])
def test_what_is_no_plan_gets_the_shape_of_one(steps, recorder):
    [fault] = cat_tools(recorder).check_plan(steps)
    assert "A plan is a list" in fault.hint
