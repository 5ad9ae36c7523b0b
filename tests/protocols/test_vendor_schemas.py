import json

import jsonschema_rs
import pytest
from cattery import TEXT, cat_tools, fields, operation, plan
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from acigen.runtime import Toolset
from acigen.runtime.plan import Description
from acigen.runtime.protocols import PROTOCOLS, cost, definition
from acigen.runtime.protocols.dialects import for_gemini, portable
from benchmarks import corpus, tokens
from benchmarks.vendor_rules import violations
from support import make_tools, spec

LONG = "fetchTheVeryLongAndDetailedQuarterlyReportOfEveryDepartmentInTheWholeCompanyFor"


def query(name, schema):
    return {"name": name, "in": "query", "schema": schema}


def body_tools(schema, **options):
    paths = {"/things": {"post": operation("createThing", "Create a thing.", body=schema)}}
    return make_tools(spec(paths), allow="L5", **options)


def entry(tools, protocol, name="create_thing", **flags):
    entries = tools.schemas(protocol, all=True, **flags)
    return next(each for each in entries if each["name"] == name)


def assert_accepted(tools):
    for protocol in PROTOCOLS:
        assert violations(protocol, tools.schemas(protocol, all=True)) == []


def many_tools(count, **changes):
    model = next(tool for tool in plan().tools if tool.name == "get_cat")
    tools = tuple(replace(model, name=f"get_cat_{n:04}", **changes) for n in range(count))
    return replace(plan(), tools=tools)


def test_the_rules_notice_what_vendors_reject():
    schema = {"type": "object", "properties": {"a[b]": {"type": "array"}}, "anyOf": [{}]}
    found = violations("anthropic", [{"name": "a b", "input_schema": schema, "risk": 1}])
    for words in ("'a b'", "'a[b]'", "no description", "plain object", "without items", "risk"):
        assert any(words in line for line in found), words


def test_long_and_similar_operation_ids_give_short_unique_names():
    ids = {"/a": f"{LONG}LastSpring", "/b": f"{LONG}LastAutumn"}
    tools = make_tools(spec({path: {"get": {"operationId": id}} for path, id in ids.items()}))
    assert len({tool.name for tool in tools.plan.tools}) == 2
    assert_accepted(tools)


def test_awkward_argument_names_are_safe_and_mapped_back(recorder):
    wire = ["where[age]", "Born<", "$top" + "x" * 80]
    parameters = [query(name, TEXT) | {"required": True} for name in wire]
    tools = make_tools(spec({"/a": {"get": {"parameters": parameters}}}), base_url=recorder.url)
    assert_accepted(tools)
    shown = tools.schemas("anthropic")[0]
    assert tools.call(shown["name"], dict.fromkeys(shown["input_schema"]["required"], "1")).ok
    assert sorted(name for name, _ in recorder.last.query) == sorted(wire)


@pytest.mark.parametrize("keyword", ["anyOf", "oneOf", "allOf"])
def test_a_union_at_the_root_is_a_plain_object_and_checked_at_the_call(keyword, recorder):
    tools = body_tools({keyword: [fields("a", a=TEXT), fields("b", b=TEXT)]}, base_url=recorder.url)
    assert_accepted(tools)
    refused = tools.call("create_thing", {"dry_run": False})
    assert refused.error.type == "invalid_params"
    assert recorder.requests == []


def test_an_array_gets_items_also_in_a_union():
    tools = body_tools(fields(a={"type": "array"}, b={"anyOf": [TEXT, {"type": "array"}]}))
    assert_accepted(tools)
    assert entry(tools, "anthropic")["input_schema"]["properties"]["a"]["items"] == {}


def test_an_old_exclusive_bound_is_written_the_new_way():
    bounded = {"type": "number", "minimum": 3, "exclusiveMinimum": True}
    paths = {
        "/things": {"post": operation("createThing", "Create a thing.", body=fields(a=bounded))}
    }
    tools = make_tools(spec(paths, openapi="3.0.3"))
    assert_accepted(tools)
    assert entry(tools, "mcp")["inputSchema"]["properties"]["a"]["exclusiveMinimum"] == 3


def test_gemini_gets_its_subset_and_the_rest_is_described_and_checked(recorder):
    body = fields(
        ["level"],
        level={"type": "integer", "enum": [1, 2]},
        note={"type": ["string", "null"], "description": "Free text."},
        tags={"type": "array", "items": TEXT, "uniqueItems": True},
    )
    tools = body_tools(body, base_url=recorder.url)
    assert_accepted(tools)
    shown = entry(tools, "gemini")["parametersJsonSchema"]["properties"]
    assert shown["level"] == {"type": "integer", "description": "One of [1, 2]."}
    assert shown["note"] == {"anyOf": [TEXT | {"description": "Free text."}, {"type": "null"}]}
    assert "No duplicates" in shown["tags"]["description"]
    assert not tools.call("create_thing", {"level": 3}).ok
    assert not tools.call("create_thing", {"level": 1, "tags": ["a", "a"]}).ok
    # Gemini writes every number as a float.
    call = {"name": "create_thing", "args": {"level": 2.0, "dry_run": False}}
    tools.respond("gemini", [{"functionCall": call}])
    assert json.dumps(recorder.last.json) == '{"level": 2}'


SCALARS = st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from(["a", "b"])
TYPES = st.lists(st.sampled_from(["string", "integer", "boolean", "null"]), min_size=1, unique=True)
SCHEMAS = st.recursive(
    st.fixed_dictionaries(
        {"type": TYPES}, optional={"minimum": st.just(1), "description": st.just("Said.")}
    )
    | st.builds(lambda values: {"enum": values}, st.lists(SCALARS, min_size=1, max_size=3)),
    lambda inner: st.builds(lambda items: {"type": ["array", "null"], "items": items}, inner)
    | st.builds(lambda one, other: {"anyOf": [one, other], "default": 1}, inner, inner),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(SCHEMAS, SCALARS | st.lists(SCALARS, max_size=2))
def test_geminis_subset_refuses_no_value_that_the_tool_takes(schema, value):
    root = portable(fields(a=schema))
    subset = for_gemini(root)
    declaration = {"name": "a", "description": "A.", "parametersJsonSchema": subset}
    assert violations("gemini", [declaration]) == []
    if jsonschema_rs.is_valid(root, {"a": value}):
        assert jsonschema_rs.is_valid(subset, {"a": value})


def test_a_cyclic_schema_leaves_no_ref():
    node = {"$ref": "#/components/schemas/Node"}
    shapes = {"Node": fields(name=TEXT, children={"type": "array", "items": node})}
    paths = {
        "/things": {"post": operation("createThing", "Create a thing.", body=fields(tree=node))}
    }
    tools = make_tools(spec(paths, components={"schemas": shapes}))
    assert_accepted(tools)
    assert "$ref" not in json.dumps(tools.schemas("mcp"))


def test_a_long_description_is_within_openais_limit_and_loses_nothing():
    text = " ".join(f"Sentence {n}." for n in range(200))
    tools = Toolset(many_tools(1, description=Description(text)))
    assert_accepted(tools)
    shown = tools.schemas("openai")[0]["function"]
    assert f"{shown['description']} {shown['parameters']['description']}" == text


def test_anthropic_gets_an_example_only_if_it_shows_nesting_and_fits():
    def examples_shown(*examples):
        whole = body_tools(fields(name=TEXT, size=fields(width={"type": "integer"}))).plan
        tools = Toolset(replace(whole, tools=(replace(whole.tools[0], examples=examples),)))
        return entry(tools, "anthropic").get("input_examples")

    assert examples_shown({"name": "flat"}, {"size": {"width": "wrong"}}) is None
    assert examples_shown({"size": {"width": 3}}) == [{"size": {"width": 3}}]


@pytest.mark.parametrize("protocol", ["openai", "openai-responses", "gemini"])
def test_a_list_over_the_vendors_limit_is_cut_and_the_rest_stays_reachable(protocol, recorder):
    tools = Toolset(many_tools(520), base_url=recorder.url)
    sent = tools.schemas(protocol)
    assert violations(protocol, sent, one_request=True) == []
    assert "search_tools" in json.dumps(sent) and "get_cat_0519" not in json.dumps(sent)
    assert "get_cat_0519" in tools.call("search_tools", {"query": "get_cat_0519"}).text
    assert tools.call("call_read_tool", {"name": "get_cat_0519", "arguments": {"cat_id": "c"}}).ok
    assert len(tools.schemas(protocol, all=True)) >= 520


@pytest.mark.parametrize("protocol", ["anthropic", "openai-responses"])
def test_deferred_loading_uses_the_vendors_search_and_keeps_the_core(protocol, recorder):
    search, *sent = cat_tools(recorder, tiered=True).schemas(protocol, deferred=True)
    assert search["type"].startswith("tool_search")
    assert violations(protocol, [search, *sent], one_request=True) == []
    deferred = {each["name"]: each.get("defer_loading", False) for each in sent}
    assert deferred["get_cat"] and not deferred["search_cats"]
    assert "search_tools" not in deferred


def test_a_small_set_defers_nothing(recorder):
    tools = cat_tools(recorder)
    assert tools.schemas("anthropic", deferred=True) == tools.schemas("anthropic")


@pytest.mark.parametrize(
    ("protocol", "flags", "words"),
    [
        ("claude", {}, "Use one of: mcp, openai"),
        ("gemini", {"strict": True}, "no strict mode"),
        ("bedrock", {"deferred": True}, "no deferred loading"),
    ],
)
def test_what_a_vendor_lacks_is_an_error(protocol, flags, words, recorder):
    with pytest.raises(ValueError, match=words):
        cat_tools(recorder).schemas(protocol, **flags)


def test_editing_a_list_does_not_change_the_next(recorder):
    def empty(value):
        for inner in value.values() if isinstance(value, dict) else value:
            if isinstance(inner, dict | list):
                empty(inner)
        value.clear()

    tools = cat_tools(recorder, tiered=True)
    before = json.dumps(tools.schemas("anthropic"))
    empty(tools.schemas("anthropic"))
    assert json.dumps(tools.schemas("anthropic")) == before


def test_cost_is_close_to_the_real_count():
    estimated = sum(cost(definition(tool, plan())) for tool in plan().tools)
    entries = Toolset(plan()).schemas("mcp")[: len(plan().tools)]
    assert 0.95 < estimated / tokens.count(entries) < 1.3


@pytest.mark.corpus
@pytest.mark.filterwarnings("ignore:Not in strict mode")
@pytest.mark.parametrize("name", corpus.SEVEN)
def test_every_vendor_accepts_every_tool_of_a_public_spec(name):
    tools = make_tools(corpus.path(name))
    assert_accepted(tools)
    for protocol in ("openai", "anthropic"):
        assert violations(protocol, tools.schemas(protocol, all=True, strict=True)) == []
