import pytest
from spec_helpers import body_of, posting, read, read_schema, ref

STRING = {"type": "string"}


def test_a_schema_that_holds_itself(tmp_path):
    children = {"type": "array", "items": ref("Node")}
    node = read_schema(tmp_path, ref("Node"), Node={"properties": {"children": children}})
    assert (node.name, node.types) == ("Node", ("object",))
    assert node.properties["children"].items is node


def test_cycles_through_all_of_and_deep_pointers(tmp_path):
    node = read_schema(
        tmp_path,
        ref("Node"),
        Node={"allOf": [ref("Base"), {"properties": {"next": {"allOf": [ref("Node")]}}}]},
        Base={
            "allOf": [ref("Node")],
            "properties": {"kids": {"items": ref("Base/properties/kids")}},
        },
    )
    assert node.properties["next"].properties is node.properties
    assert node.properties["kids"].items is node.properties["kids"]


@pytest.mark.parametrize(
    "link",
    [
        lambda to: to,
        lambda to: {"allOf": [to]},
        lambda to: {"properties": {"a": to}},
        lambda to: {"oneOf": [to, {"type": "integer"}]},
    ],
)
def test_long_chains_need_no_recursion(tmp_path, link):
    chain = {f"S{i}": link(ref(f"S{i + 1}")) for i in range(3000)}
    schema = read_schema(tmp_path, ref("S0"), S3000=STRING, **chain)
    while schema.properties or schema.variants:
        schema = schema.properties.get("a") or schema.variants[0]
    assert schema.types == ("string",)


def test_all_of_merges_and_narrows(tmp_path):
    size = {"type": "number", "minimum": 1, "maximum": 9, "enum": [1, 2, 3], "description": "Old."}
    base = {"required": ["a"], "properties": {"a": STRING, "size": size}}
    size = {
        "type": "integer",
        "maximum": 20,
        "minimum": 2,
        "enum": [2, 3, 4],
        "description": "New.",
    }
    more = {"required": ["size"], "properties": {"size": size}}
    schema = read_schema(tmp_path, {"allOf": [ref("Base"), more]}, Base=base)
    assert (schema.name, schema.required, list(schema.properties)) == (
        "",
        {"a", "size"},
        ["a", "size"],
    )
    size = schema.properties["size"]
    assert (size.types, size.enum, size.description) == (("integer",), (2, 3), "New.")
    assert size.limits == {"minimum": 2, "maximum": 9}


@pytest.mark.parametrize(
    "written, nullable",
    [
        ({"type": "string", "enum": ["s", "m"], "nullable": True}, True),
        ({"type": "string", "enum": ["s", "m"], "nullable": False}, False),
        ({"type": "string", "enum": ["s", "m"], "x-nullable": True}, True),
        ({"type": ["string", "null"], "enum": ["s", "m", None]}, True),
        ({"anyOf": [{"enum": ["s", "m"]}, {"type": "null"}]}, True),
        ({"oneOf": [{"const": "s"}, {"const": "m"}]}, False),
    ],
)
def test_each_way_to_write_null(tmp_path, written, nullable):
    schema = read_schema(tmp_path, written)
    assert (schema.types, schema.enum, schema.nullable) == (("string",), ("s", "m"), nullable)
    assert not schema.variants


@pytest.mark.parametrize(
    "wrapper",
    [
        ref("Cat"),
        {"allOf": [ref("Cat")], "type": "object"},
        {"anyOf": [ref("Cat"), {"type": "null"}]},
    ],
)
def test_an_annotated_component_keeps_its_name(tmp_path, wrapper):
    cat = {"description": "A cat.", "properties": {"a": STRING}}
    written = {"properties": {"mine": wrapper | {"description": "Mine."}, "any": ref("Cat")}}
    plain, mine = read_schema(tmp_path, written, Cat=cat).properties.values()
    assert (mine.name, mine.description, plain.description) == ("Cat", "Mine.", "A cat.")
    assert mine.properties is plain.properties


@pytest.mark.parametrize("version, limits", [("3.0.3", {}), ("3.1.0", {"maxLength": 3})])
def test_constraints_beside_a_ref_count_from_3_1(tmp_path, version, limits):
    assert read_schema(tmp_path, ref("A") | {"maxLength": 3}, version, A=STRING).limits == limits


def test_a_subtype_of_a_union_is_no_union(tmp_path):
    pet = {"properties": {"kind": STRING}, "oneOf": [ref("Cat"), ref("Dog")]}
    cat, dog = ({"allOf": [ref("Pet"), {"properties": {name: STRING}}]} for name in "cd")
    schema = read_schema(tmp_path, ref("Pet"), Pet=pet, Cat=cat, Dog=dog)
    assert schema.exclusive
    assert [(list(each.properties), each.variants) for each in schema.variants] == [
        (["c", "kind"], ()),
        (["d", "kind"], ()),
    ]


def test_a_base_type_takes_the_fields_of_its_subtypes(tmp_path):
    pet = {"discriminator": {"propertyName": "kind"}, "properties": {"kind": STRING}}
    cat = {"allOf": [ref("Pet"), {"properties": {"lives": STRING}}]}
    assert read_schema(tmp_path, ref("Pet"), Pet=pet).additional is True
    assert read_schema(tmp_path, cat, Pet=pet).additional is None


def test_two_unions_give_every_combination(tmp_path):
    unions = [{"oneOf": [{"required": [name]} for name in names]} for names in ("ab", "xy")]
    variants = read_schema(tmp_path, {"allOf": unions}).variants
    assert sorted("".join(sorted(each.required)) for each in variants) == ["ax", "ay", "bx", "by"]


def test_unions_that_contain_each_other_end(tmp_path):
    a, b = {"oneOf": [ref("B"), STRING]}, {"oneOf": [ref("A"), {"type": "integer"}]}
    variants = read_schema(tmp_path, ref("A"), A=a, B=b).variants
    assert sorted(each.types for each in variants) == [("integer",), ("string",)]


def test_a_large_tangle_of_unions(tmp_path):
    ring = {
        f"S{i}": {"oneOf": [ref(f"S{(i + 1) % 999}"), ref(f"S{(i - 1) % 999}"), ref("Leaf")]}
        for i in range(999)
    }
    assert [
        each.name for each in read_schema(tmp_path, ref("S0"), Leaf=STRING, **ring).variants
    ] == ["Leaf"]


@pytest.mark.parametrize(
    "written, field, expected",
    [
        ({"minimum": 3, "exclusiveMinimum": True}, "limits", {"exclusiveMinimum": 3}),
        ({"maximum": 3, "exclusiveMaximum": False}, "limits", {"maximum": 3}),
        ({"maximum": "50", "minLength": -1, "multipleOf": 0}, "limits", {"maximum": 50}),
        ({"maximum": 2**63 - 1}, "limits", {"maximum": 2**63 - 1}),
        ({"type": "integer", "enum": ["1", "2", 2]}, "enum", (1, 2)),
        ({"type": "string", "enum": [1, True]}, "enum", ("1", "true")),
        ({"type": "integer", "enum": ["low"]}, "types", ("string",)),
        ({"type": "boolean", "default": "false"}, "default", False),
        ({"type": "Long"}, "types", ("integer",)),
        ({"type": "any"}, "types", ()),
        ({"type": "file"}, "format", "binary"),
        ({"type": "string", "contentMediaType": "image/png"}, "format", "binary"),
        ({"contentMediaType": "image/png", "contentEncoding": "base64"}, "format", "byte"),
        ({"type": "string", "contentMediaType": "application/json"}, "format", ""),
        ({"properties": {"a": {"required": True}, "b": {}}}, "required", {"a"}),
        ({"oneOf": [{"const": 1, "title": "Low"}, {"const": 2}]}, "labels", {1: "Low"}),
        ({"enum": [1, 2], "x-enum-varnames": ["LOW", "HIGH"]}, "labels", {1: "LOW", 2: "HIGH"}),
        ({"additionalProperties": {}}, "additional", True),
        ({"additionalProperties": False}, "additional", False),
        ({"example": 1, "examples": [2]}, "examples", (2, 1)),
    ],
)
def test_keywords_as_specs_write_them(tmp_path, written, field, expected):
    assert getattr(read_schema(tmp_path, written), field) == expected


def test_an_enum_on_a_list_is_of_its_items(tmp_path):
    schema = read_schema(tmp_path, {"type": "array", "items": STRING, "enum": ["a", "b"]})
    assert (schema.enum, schema.items.enum) == ((), ("a", "b"))


def test_conditional_and_patterned_properties_stay_on_offer(tmp_path):
    written = {
        "properties": {"a": STRING, "never": False},
        "then": {"properties": {"b": STRING}, "required": ["b"]},
        "patternProperties": {"^x": STRING},
        "additionalProperties": False,
    }
    schema = read_schema(tmp_path, written)
    assert (list(schema.properties), schema.required) == (["a", "b"], set())
    assert schema.additional.types == ("string",)


@pytest.mark.parametrize(
    ("written", "number"), [("5", 5), (" +5 ", 5), (".5", 0.5), ("5.", 5), ("-1e100", -1e100)]
)
def test_a_bound_written_as_text_is_its_number(tmp_path, written, number):
    assert read_schema(tmp_path, {"minimum": written}).limits == {"minimum": number}


@pytest.mark.parametrize(
    ("keyword", "value"),
    [
        ("minimum", "five"),
        ("maximum", "1,000"),
        ("maximum", True),
        ("exclusiveMinimum", [0]),
        ("minLength", -1),
        ("maxItems", 2.5),
        ("multipleOf", 0),
        ("pattern", 7),
        ("uniqueItems", "always"),
    ],
)
def test_a_bound_that_cannot_be_read_is_reported(tmp_path, keyword, value):
    api = read(tmp_path, {"/things": posting({"allOf": [{keyword: value}]})})
    [warning] = api.diagnostics
    assert (warning.code, body_of(api).limits) == ("bad-bound", {})
    assert warning.source.pointer.endswith(f"/schema/allOf/0/{keyword}")


def test_a_bound_that_is_switched_off_is_no_defect(tmp_path):
    off = {"exclusiveMinimum": False, "uniqueItems": "false", "maximum": None, "pattern": ""}
    assert read(tmp_path, {"/things": posting(off | {"exclusiveMaximum": True})}).diagnostics == ()
