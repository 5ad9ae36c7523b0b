import copy
import random

import pytest
from spec_helpers import json_content, read, refusal

from acigen.spec import load_document, read_spec
from acigen.spec.documents import Document
from acigen.spec.ir import Encoding, InputError, Link, Server
from acigen.spec.reader import read_api
from support import ROOT, write_spec

LIST = {"type": "array", "items": {"type": "integer"}}


def swagger(folder, operation, **top):
    document = {"swagger": "2.0", "paths": {"/a": {"post": operation}}, **top}
    return read_spec(write_spec(folder, document), "a")


def test_an_operation_inherits_and_overrides_the_parameters_of_its_path(tmp_path):
    shared = [
        {"name": "id", "in": "path"},
        {"name": "id", "in": "query"},
        {"name": "X-A", "in": "header"},
    ]
    own = [{"name": "id", "in": "query", "required": True}, {"name": "x-a", "in": "header"}]
    api = read(tmp_path, {"/a/{id}": {"parameters": shared, "get": {"parameters": own}}})
    found = [(each.name, each.location, each.required) for each in api.operations[0].parameters]
    assert found == [("id", "path", True), ("id", "query", True), ("x-a", "header", False)]


@pytest.mark.parametrize(
    "path, declared, names, warnings",
    [
        ("/a/{id}", None, ["id"], ["undeclared-placeholder"]),
        ("/a/{user_id}", ("userId", "path"), ["user_id"], []),
        ("/a/{id:[0-9]+}", ("id", "path"), ["id:[0-9]+"], []),
        ("/a?q={q}", ("q", "query"), ["q"], []),
        ("/a", ("", "header"), [], ["bad-parameter"]),
        ("/a#{action}", None, [], []),
        ("/a", ("id", "path"), [], ["unplaced-parameter"]),
    ],
)
def test_every_placeholder_has_one_parameter(tmp_path, path, declared, names, warnings):
    parameters = [{"name": declared[0], "in": declared[1]}] if declared else []
    api = read(tmp_path, {path: {"get": {"parameters": parameters}}})
    assert [(p.name, p.location) for p in api.operations[0].parameters] == [
        (n, "path") for n in names
    ]
    assert [each.code for each in api.diagnostics] == warnings


@pytest.mark.parametrize(
    "path, operation, cause",
    [
        ("/a/:id", {"parameters": [{"name": "id", "in": "path"}]}, "no {id}"),
        ("/#env/{id}", {"parameters": [{"name": "id", "in": "path"}]}, "never sent"),
        ("/a/{id", {}, "brace"),
        ("/a", {"parameters": [{"name": "id", "in": "qeury"}]}, "'qeury'"),
        ("/a", {"parameters": [{"in": "query"}]}, "no name"),
        ("/a", {"parameters": ["id"]}, "not a mapping"),
        ("/a", {"parameters": [{"name": "id", "in": "query", "style": "wavy"}]}, "'wavy'"),
        ("/a", {"requestBody": {"content": {"schema": {}}}}, "media type"),
        ("/a", {"requestBody": {"type": "object"}}, "media type"),
        ("/a", "soon", "not a mapping"),
    ],
)
def test_a_defect_costs_only_its_operation(tmp_path, path, operation, cause):
    api = read(tmp_path, {path: {"post": operation}, "/b": {"get": {}}})
    assert [each.key for each in api.operations] == ["GET /b"]
    assert api.defective[0].key == f"POST {path}"
    assert cause in api.diagnostics[0].message and api.diagnostics[0].hint


def test_misspelt_keys_are_reported(tmp_path):
    operation = {
        "requestbody": {},
        "owner": "us",
        "parameters": [{"name": "a", "in": "query", "requried": True}],
    }
    hints = [each.hint for each in read(tmp_path, {"/a": {"post": operation}}).diagnostics]
    assert hints == ["Did you mean 'requestBody'?", "Did you mean 'required'?"]


def test_openapi_3_2(tmp_path):
    whole = {"name": "q", "in": "querystring", **json_content({"type": "object"})}
    stream = {"200": {"content": {"application/jsonl": {"itemSchema": {"type": "integer"}}}}}
    item = {
        "query": {"parameters": [whole]},
        "additionalOperations": {"COPY": {"responses": stream}},
    }
    copying, query = read(tmp_path, {"/a": item}, openapi="3.2.0").operations
    assert (copying.key, query.key) == ("COPY /a", "QUERY /a")
    assert (query.parameters[0].location, query.parameters[0].media_type) == (
        "querystring",
        "application/json",
    )
    assert copying.responses["200"].contents["application/jsonl"].schema.items.types == ("integer",)


def test_links_and_headers_of_a_response(tmp_path):
    links = {
        "a": {"operationId": "getB", "parameters": {"id": 1}},
        "b": {"operationRef": "#/paths/~1b/get"},
    }
    responses = {"2xx": {"links": links, "headers": {"Link": {}}}, "x-note": {}}
    api = read(
        tmp_path, {"/a": {"get": {"responses": responses}}, "/b": {"get": {"operationId": "getB"}}}
    )
    ((status, response),) = api.operations[0].responses.items()
    assert (status, response.headers) == ("2XX", ("link",))
    assert response.links == (Link("GET /b", {"id": 1}), Link("GET /b"))


@pytest.mark.parametrize(
    "location, written, style, explode",
    [
        ("query", {}, "form", False),
        ("query", {"collectionFormat": "multi"}, "form", True),
        ("query", {"collectionFormat": "ssv"}, "spaceDelimited", False),
        ("query", {"collectionFormat": "pipes"}, "pipeDelimited", False),
        ("query", {"collectionFormat": "tsv"}, "tabDelimited", False),
        ("header", {"collectionFormat": "csv"}, "simple", False),
    ],
)
def test_swagger_collection_formats(tmp_path, location, written, style, explode):
    api = swagger(tmp_path, {"parameters": [{"name": "n", "in": location, **LIST, **written}]})
    (found,) = api.operations[0].parameters
    assert (found.style, found.explode, found.schema.items.types) == (style, explode, ("integer",))


def test_swagger_bodies_and_responses(tmp_path):
    operation = {
        "parameters": [{"name": "body", "in": "body", "required": True, "schema": LIST}],
        "responses": {"200": {"schema": LIST, "examples": {"text/csv": "1,2"}}},
    }
    (found,) = swagger(tmp_path, operation, produces=["text/csv"]).operations
    assert found.body.required and not found.parameters
    assert found.body.contents["application/json"].schema.types == ("array",)
    assert found.responses["200"].contents["text/csv"].examples == ("1,2",)


@pytest.mark.parametrize(
    "kind, media_type",
    [("string", "application/x-www-form-urlencoded"), ("file", "multipart/form-data")],
)
def test_swagger_forms(tmp_path, kind, media_type):
    fields = [
        {"name": "f", "in": "formData", "type": kind, "required": True},
        {"name": "n", "in": "formData", **LIST},
    ]
    body = (
        swagger(tmp_path, {"parameters": fields}, consumes=["application/json"]).operations[0].body
    )
    assert list(body.contents) == [media_type]
    assert body.contents[media_type].schema.required == {"f"}
    assert body.contents[media_type].encodings == {"n": Encoding(style="form", explode=False)}


@pytest.mark.parametrize(
    "top, urls",
    [
        ({"host": "a.example", "basePath": "/v1/"}, ["https://a.example/v1"]),
        (
            {"host": "a.example", "schemes": ["http", "https"]},
            ["https://a.example", "http://a.example"],
        ),
        ({"host": "localhost:8080"}, ["http://localhost:8080"]),
        ({"basePath": "/v1"}, ["/v1"]),
        ({}, []),
    ],
)
def test_swagger_servers(tmp_path, top, urls):
    assert [each.url for each in swagger(tmp_path, {}, **top).servers] == urls


def test_an_operation_has_servers_only_where_they_differ(tmp_path):
    usual = [{"url": "https://{region}.example/", "variables": {"region": {"default": "eu"}}}]
    item = {"servers": [{"url": "files.example/v2"}], "get": {"servers": usual}, "put": {}}
    api = read(tmp_path, {"/a": item}, servers=usual)
    assert api.servers == (Server("https://{region}.example", {"region": "eu"}),)
    assert [each.servers for each in api.operations] == [(), (Server("https://files.example/v2"),)]


def test_security(tmp_path):
    schemes = {
        "a": {"type": "apiKey", "in": "query", "name": "key"},
        "b": {"type": "http", "scheme": "Bearer"},
        "c": {"type": "http", "scheme": "Token"},
        "d": {
            "type": "oauth2",
            "flows": {"clientCredentials": {"tokenUrl": "https://a.example/t"}},
        },
    }
    item = {"get": {}, "post": {"security": []}, "put": {"security": [{"e": []}]}}
    api = read(
        tmp_path, {"/a": item}, security=[{"d": ["read"]}], components={"securitySchemes": schemes}
    )
    assert [
        (each.type, each.name, each.prefix, each.token_url) for each in api.schemes.values()
    ] == [
        ("api_key", "key", "", ""),
        ("bearer", "Authorization", "", ""),
        ("api_key", "Authorization", "Token ", ""),
        ("oauth2", "Authorization", "", "https://a.example/t"),
    ]
    assert [each.security for each in api.operations] == [({"d": ("read",)},), (), ({"e": ()},)]
    assert [each.code for each in api.diagnostics] == ["unknown-scheme"]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "it is empty"),
        ("<!DOCTYPE html>\n<style>a {color: red}\nb: c: d</style>", "HTML"),
        ("asyncapi: 3.0.0", "AsyncAPI"),
        ("openapi: 4.0.0", "4.0.0 is not supported"),
        ("openapi: 3.1.0\npaths: [a]", "not a mapping"),
    ],
)
def test_other_documents_are_named(tmp_path, text, cause):
    (tmp_path / "a.yaml").write_text(text)
    assert cause in refusal(read_spec, tmp_path / "a.yaml", "a")


def mappings(value):
    if isinstance(value, dict) and value:
        yield value
    for member in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        yield from mappings(member)


ODD_VALUES = [
    None,
    True,
    0,
    1.5,
    "",
    "x",
    "//[",
    [],
    [None],
    [[1]],
    [{}],
    {},
    {"a": 1},
    {"$ref": "#"},
    {"$ref": "#/paths"},
]
ODD_KEYS = [
    "$ref",
    "allOf",
    "oneOf",
    "enum",
    "const",
    "items",
    "type",
    "content",
    "servers",
    "links",
    "examples",
    "default",
]


@pytest.mark.parametrize("name", ["orders", "shipping", "payments"])
def test_a_damaged_spec_never_crashes_the_reader(tmp_path, name):
    original, chance = load_document(ROOT / f"specs/shop/{name}.yaml"), random.Random(1)
    operations = 0
    for _ in range(100):
        damaged = copy.deepcopy(original)
        for raw in chance.sample(list(mappings(damaged)), 12):
            raw[chance.choice(chance.choice([list(raw), ODD_KEYS]))] = chance.choice(ODD_VALUES)
        try:
            operations += len(read_api(Document(damaged, str(tmp_path / "a"), []), "a").operations)
        except InputError as error:
            assert error.diagnostics[0].code in ("not-a-spec", "version")
    assert operations > 300
