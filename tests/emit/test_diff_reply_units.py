"""A number in a reply that changes its unit breaks whoever reads it."""

import pytest

from acigen.review.diff import compare
from support import make_tools
from support.edits import TEXT, edited, fields, library

PLACES = {
    "created_at": lambda number: fields(created_at=number),
    "printing.created_at": lambda number: fields(printing=fields(created_at=number)),
    "times": lambda number: fields(
        id=TEXT, title=TEXT, times=number | {"type": "array", "items": number | {"description": ""}}
    ),
}


def changes(place, *keywords):
    books = (PLACES[place]({"type": "integer"} | each) for each in keywords)
    plans = (make_tools(edited(library(), "components schemas Book", each)).plan for each in books)
    return [each for each in compare(*plans) if each.breaking and each.tool == "get_book"]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"description": "Time, in seconds."}, {"description": "Time, in milliseconds."}),
        ({"description": "Unix timestamp."}, {"description": "Unix timestamp in ms."}),
        ({"format": "unix-time"}, {"format": "utc-millisec"}),
    ],
)
def test_seconds_become_milliseconds(place, old, new):
    [change] = changes(place, old, new)
    assert change.kind == "unit-changed" and place in change.message and "ms" in change.message


@pytest.mark.parametrize("new", ["Seconds since the epoch.", "When it was made."])
def test_other_words_for_one_unit_are_no_change(new):
    assert not changes("created_at", {"description": "Time, in seconds."}, {"description": new})
