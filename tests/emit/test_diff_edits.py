"""Each edit of a spec or of acigen.yaml, with the class and kind of change that it must give."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from acigen.project import design_only
from acigen.review.diff import compare
from acigen.runtime.planfile import dump_plan
from acigen.runtime.settings import Profile
from support import make_tools, write_spec
from support.edits import BOOK, BOOK_ID, TEXT, content, edited, fields, library, query

LIST = "paths /books get"
GENRE, STARS, WAIT = (f"{LIST} parameters {index}" for index in range(3))
BODY = "paths /books post requestBody content application/json schema"
FIELDS = "components schemas Book properties"
REVIEWS = {
    "parameters": [BOOK_ID],
    "get": {
        "summary": "List the reviews of a book",
        "responses": {"200": content({"type": "array", "items": fields(text=TEXT)})},
    },
}
KEY = {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}

SPEC_EDITS = [
    ("breaking", "tool-removed", "paths /books/{book_id} delete", None),
    ("breaking", "argument-removed", GENRE, None),
    ("breaking", "argument-removed", f"{GENRE} name", "shelf"),
    ("breaking", "argument-removed", f"{BODY} properties author properties born", None),
    ("breaking", "argument-required", f"{GENRE} required", True),
    ("breaking", "argument-required", f"{LIST} parameters +", query("town", "", True, **TEXT)),
    ("breaking", "argument-required", f"{BODY} required +", "author"),
    ("breaking", "argument-required", f"{BODY} properties author required", ["name"]),
    ("breaking", "input-narrowed", f"{GENRE} schema enum", ["poetry"]),
    ("breaking", "input-narrowed", f"{STARS} schema maximum", 4),
    ("breaking", "input-narrowed", f"{STARS} schema minimum", 2),
    ("breaking", "input-narrowed", f"{BODY} properties title maxLength", 40),
    ("breaking", "input-narrowed", f"{BODY} properties title pattern", "^[A-Z]"),
    ("breaking", "input-narrowed", f"{BODY} properties title enum", ["A", "B"]),
    ("breaking", "input-narrowed", f"{BODY} properties author properties born type", "integer"),
    ("breaking", "input-narrowed", f"{BODY} properties title format", "uuid"),
    ("breaking", "input-narrowed", f"{BODY} properties author additionalProperties", TEXT),
    ("breaking", "unit-changed", f"{WAIT} description", "Longest wait, in milliseconds."),
    ("breaking", "unit-changed", f"{FIELDS} loan_duration description", "Its length, in hours."),
    ("breaking", "result-field-removed", f"{FIELDS} pages", None),
    ("breaking", "result-field-removed", f"{FIELDS} author", fields(alias=TEXT)),
    ("breaking", "result-changed", f"{FIELDS} pages type", "string"),
    ("breaking", "result-changed", f"{FIELDS} pages type", ["integer", "null"]),
    ("breaking", "result-changed", "components schemas Book required", None),
    (
        "breaking",
        "either-or-added",
        f"{BODY} oneOf",
        [{"required": [k]} for k in ("title", "author")],
    ),
    ("safety", "write-added", "paths /books/{book_id} patch", {"summary": "Update a book"}),
    ("safety", "facet-added", "paths /books/{book_id}/reviews", REVIEWS),
    ("safety", "host-added", "servers +", {"url": "https://mirror.example"}),
    ("safety", "host-added", f"{LIST} servers", [{"url": "https://search.example"}]),
    ("safety", "url-changed", "servers 0 url", "https://library.example/v2"),
    ("safety", "url-changed", f"{LIST} servers", [{"url": "https://library.example/v2"}]),
    ("safety", "risk-lowered", "paths /books/{book_id} delete x-acigen", {"risk": "L3"}),
    ("safety", "risk-raised", "paths /books post x-acigen", {"risk": "L5"}),
    ("safety", "auth-changed", "components securitySchemes", KEY),
    ("prompt", "description-changed", f"{LIST} summary", "List the books on loan"),
    ("prompt", "description-changed", f"{GENRE} description", "Its section."),
    (
        "prompt",
        "description-changed",
        f"{BODY} properties author properties born description",
        "A year.",
    ),
    ("prompt", "default-changed", f"{STARS} schema default", 3),
    ("addition", "tool-added", "paths /hours", {"get": {"summary": "Get the opening hours"}}),
    ("addition", "argument-added", f"{LIST} parameters +", query("town", **TEXT)),
    ("addition", "input-widened", f"{GENRE} schema enum +", "travel"),
    ("addition", "input-widened", f"{STARS} schema maximum", 10),
    ("addition", "input-widened", f"{STARS} schema type", "number"),
    ("addition", "input-widened", f"{BODY} required", None),
    ("addition", "result-field-added", f"{FIELDS} isbn", TEXT),
    ("other", "request-changed", f"{STARS} schema format", "int64"),
    ("other", "skipped-changed", "paths /old", {"get": {"deprecated": True}}),
]


def for_search(**settings):
    return {"tools": {"search_books": settings}}


CONFIG_EDITS = [
    ("breaking", "tool-renamed", for_search(name="find_books")),
    ("breaking", "argument-renamed", for_search(arguments={"genre": {"name": "shelf"}})),
    ("breaking", "argument-renamed", for_search(arguments={"genre": {"folded": True}})),
    ("breaking", "input-narrowed", for_search(arguments={"wait": {"max": "1m"}})),
    ("breaking", "unit-changed", {"time_zone": "Asia/Tokyo"}),
    ("breaking", "set-renamed", {"name": "archive"}),
    ("safety", "field-revealed", for_search(reveal=["token"])),
    ("safety", "field-revealed", {"reveal": ["token"]}),
    ("safety", "policy-changed", {"roles": {"clerk": {"tools": ["*"], "allow": "L4"}}}),
    ("safety", "host-added", {"profiles": {"test": {"base_url": "https://test.example"}}}),
    ("other", "setting-changed", {"timeout": 5}),
]


@pytest.fixture(scope="module")
def before():
    return make_tools(library(), {}).plan


def assert_gravest(changes, group, kind):
    assert kind in {change.kind for change in changes if change.group == group}, changes
    assert changes[0].group == group, changes


@pytest.mark.parametrize(("group", "kind", "place", "value"), SPEC_EDITS)
def test_spec_edit(before, group, kind, place, value):
    after = make_tools(edited(library(), place, value), {}).plan
    assert_gravest(compare(before, after), group, kind)


@pytest.mark.parametrize(("group", "kind", "config"), CONFIG_EDITS)
def test_config_edit(before, group, kind, config):
    assert_gravest(compare(before, make_tools(library(), config).plan), group, kind)


def test_a_removed_facet_names_its_operation(before):
    wider = make_tools(edited(library(), "paths /books/{book_id}/reviews", REVIEWS), {}).plan
    [removal] = [each for each in compare(wider, before) if each.kind == "operation-removed"]
    assert removal.tool == "get_book" and "GET /books/{book_id}/reviews" in removal.message


def test_what_no_caller_sees_is_no_change(before):
    renamed = json.dumps(library()).replace('Book"', 'Volume"')
    document = edited(json.loads(renamed), "info version", "2")
    assert compare(before, make_tools(document, {}).plan) == []


def test_a_spec_under_another_file_name_changes_no_tool(tmp_path):
    old, new = (make_tools(write_spec(tmp_path / f"{n}.json", library())).plan for n in ("a", "b"))
    assert {(change.kind, change.tool) for change in compare(old, new)} == {("source-renamed", "")}


def test_a_renamed_service_breaks_its_credentials(tmp_path):
    document = edited(library(), "components securitySchemes", KEY)
    old, new = (make_tools(write_spec(tmp_path / f"{n}.json", document)).plan for n in ("a", "b"))
    assert_gravest(compare(old, new), "breaking", "set-renamed")


def number(**keywords):
    return {"type": "integer", **keywords}


STAR_RANGE, NESTED = f"{STARS} schema", f"{BODY} properties author properties leave"
ANY_KEY = [{"key": []}, {"other": []}]


@pytest.mark.parametrize(
    ("breaking", "place", "old", "new"),
    [
        ([], STAR_RANGE, number(exclusiveMinimum=0), number(minimum=1)),
        ([], STAR_RANGE, number(exclusiveMaximum=5), number(maximum=5)),
        (["input-narrowed"], STAR_RANGE, number(maximum=5), number(exclusiveMaximum=5)),
        ([], STAR_RANGE, number(multipleOf=10), number(multipleOf=5)),
        (["input-narrowed"], STAR_RANGE, number(multipleOf=5), number(multipleOf=10)),
        (["unit-changed"], NESTED, number(description="In days."), number(description="Hours.")),
        ([], NESTED, number(description="In days."), number(description="Days of leave.")),
        (
            ["result-changed"] * 2,
            f"{FIELDS} due",
            TEXT | {"format": "date"},
            TEXT | {"format": "date-time"},
        ),
        (["credential-required"], "security", [], ANY_KEY),
        (["credential-required"], "security", ANY_KEY, ANY_KEY[:1]),
        (["credential-required"], f"{LIST} security", [], ANY_KEY),
        ([], "security", ANY_KEY[:1], ANY_KEY),
        ([], "security", ANY_KEY, []),
    ],
)
def test_what_breaks_between_two_values(breaking, place, old, new):
    document = edited(library(), "components securitySchemes", KEY | {"other": KEY["key"]})
    plans = (make_tools(edited(document, place, value)).plan for value in (old, new))
    assert [change.kind for change in compare(*plans) if change.breaking] == breaking


@pytest.mark.parametrize(
    ("kind", "config"),
    [
        ("setting-removed", {"roles": {"clerk": {"tools": ["*"]}}}),
        ("setting-removed", {"profiles": {"test": {"base_url": "https://library.example"}}}),
        ("reach-widened", {"arguments": {"title": {"kind": "command", "allow": ["ls"]}}}),
    ],
)
def test_a_setting_is_dropped(before, kind, config):
    assert compare(make_tools(library(), config).plan, before)[0].kind == kind


def test_a_new_filter_is_one_change(before):
    after = make_tools(edited(library(), f"{LIST} parameters +", query("town", **TEXT)), {}).plan
    assert [change.kind for change in compare(before, after)] == ["argument-added"]


def test_recursive_unions_end():
    def plan(*kinds):
        value = {"$ref": "#/components/schemas/Book"}
        lists = [{"type": "array", "items": each} for each in (value, TEXT)]
        union = {"anyOf": [*lists, *({"type": kind} for kind in kinds)]}
        return make_tools(edited(library(), "components schemas Book", union)).plan

    assert compare(plan("string"), plan("string", "integer"))[0].kind == "result-changed"


SEGMENTS = "books v2 search by-isbn reviews authors me latest {book_id} {isbn} {author_id}".split()
REPLIES = [BOOK, {"type": "array", "items": BOOK}, fields(text=TEXT)]
PARAMETERS = [query("genre", required=True, **TEXT), query("q", **TEXT), query("stars", **TEXT)]


@st.composite
def operations(draw):
    segments = draw(st.lists(st.sampled_from(SEGMENTS), max_size=3, unique=True))
    start = draw(st.sampled_from([["books"], ["books", "{book_id}"], ["authors"], ["v2"]]))
    segments = list(dict.fromkeys(start + segments))
    in_path = [BOOK_ID | {"name": each[1:-1]} for each in segments if each[0] == "{"]
    operation = {
        "summary": draw(st.sampled_from(["", "Get a book", "List books", "Add a book"])),
        "parameters": in_path + draw(st.lists(st.sampled_from(PARAMETERS), unique_by=str)),
        "responses": {"200": content(draw(st.sampled_from(REPLIES)))},
    }
    method = draw(st.sampled_from(["get", "get", "post", "put", "patch", "delete"]))
    return "/" + "/".join(segments), method, operation


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(operations(), min_size=1, max_size=4))
def test_adding_an_operation_is_never_breaking(tmp_path_factory, added):
    folder, document = tmp_path_factory.mktemp("library"), library()

    def regenerate():
        plan = design_only([str(write_spec(folder / "api.json", document))], folder).plan
        (folder / "plan.json").write_text(dump_plan(plan), encoding="utf-8")
        return plan

    old = regenerate()
    for path, method, operation in added:
        document["paths"].setdefault(path, {}).setdefault(method, operation)
        new = regenerate()
        assert [change for change in compare(old, new) if change.breaking] == []
        old = new


def test_a_password_in_a_url_is_not_repeated(before):
    settings = replace(before.settings, profiles={"test": Profile("https://ann:hush@test.example")})
    changes = compare(before, replace(before, settings=settings))
    assert changes and "hush" not in repr(changes)
