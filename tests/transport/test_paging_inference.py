"""What counts as a list, and as its paging parameters."""

import pytest
from wire import BOOLEAN, INTEGER, STRING, array, parameter, record, returns

from support import make_tools, spec

TIME = STRING | {"format": "date-time"}


def design(reply, config=None, **parameters):
    declared = [parameter(name, schema=schema) for name, schema in parameters.items()]
    document = spec({"/cats": {"get": {"parameters": declared, **returns(reply)}}})
    (step,) = make_tools(document, config).plan.tools[0].steps
    return step.paging, {binding.wire for binding in step.bindings}


def said(schema, description):
    return schema | {"description": description}


@pytest.mark.parametrize(
    ("parameters", "expected", "left"),
    [
        ({"pageNum": INTEGER, "pageSize": INTEGER}, ("page", "pageNum", "pageSize"), set()),
        ({"$skip": INTEGER, "$top": INTEGER}, ("offset", "$skip", "$top"), set()),
        (
            {"pageToken": STRING, "maxResults": INTEGER},
            ("cursor", "pageToken", "maxResults"),
            set(),
        ),
        (
            {"offset": said(STRING, "An opaque token."), "limit": INTEGER},
            ("cursor", "offset", "limit"),
            set(),
        ),
        (
            {"page": INTEGER, "per_page": INTEGER, "offset": INTEGER, "limit": INTEGER},
            ("page", "page", "per_page"),
            set(),
        ),
        (
            {"page": INTEGER, "per_page": said(INTEGER, "Deprecated."), "limit": INTEGER},
            ("page", "page", "limit"),
            set(),
        ),
        (
            {"start": said(INTEGER, "Start time."), "limit": INTEGER},
            ("none", "", "limit"),
            {"start"},
        ),
        ({"after": TIME, "size": INTEGER}, ("none", "", ""), {"after", "size"}),
        ({"offset": said(INTEGER, "Hours from UTC.")}, ("none", "", ""), {"offset"}),
        ({"page": said(STRING, "The URL that was viewed.")}, ("none", "", ""), {"page"}),
    ],
)
def test_only_clear_parameters_are_taken_over(parameters, expected, left):
    paging, wires = design(array(), **parameters)
    assert ((paging.style, paging.position, paging.size), wires) == (expected, left)


@pytest.mark.parametrize(
    ("page", "first"),
    [
        (INTEGER | {"default": 0}, 0),
        (INTEGER | {"minimum": 1}, 1),
        (INTEGER | {"minimum": 0}, None),
        (said(INTEGER, "Zero-based page index."), 0),
        (said(INTEGER, "页码，从1开始"), 1),
    ],
)
def test_the_first_page(page, first):
    assert design(array(), page=page)[0].first == first


@pytest.mark.parametrize("size", [INTEGER | {"maximum": 50}, said(INTEGER, "Page size (max 50).")])
def test_the_largest_size(size):
    assert design(array(), page=INTEGER, per_page=size)[0].max_size == 50


@pytest.mark.parametrize(
    ("reply", "items"),
    [
        (record(cats=array(), total_count=INTEGER, has_more=BOOLEAN), ("cats",)),
        (record(hits=record(hits=array(), total=INTEGER)), ("hits", "hits")),
        (record(id=STRING, toys=array()), None),
        (record(cats=array(), dogs=array()), None),
    ],
)
def test_where_the_list_is(reply, items):
    paging, _ = design(reply)
    assert (paging and paging.items) == items


def test_paging_can_be_declared_or_switched_off():
    declared = {"style": "offset", "position": "at", "size": "n"}
    paging, wires = design(
        array(), {"tools": {"search_cats": {"paging": declared}}}, at=INTEGER, n=INTEGER
    )
    assert (paging.style, wires) == ("offset", set())
    assert design(array(), {"tools": {"search_cats": {"paging": False}}}, page=INTEGER) == (
        None,
        {"page"},
    )
