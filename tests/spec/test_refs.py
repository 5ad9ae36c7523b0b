import pytest
from spec_helpers import body_of, json_content, posting, read, read_schema, ref

from acigen.spec import read_spec, render
from support import Answer, Recorder, spec, write_spec

CAT = {"properties": {"name": {"type": "string"}}}


def test_references_are_relative_to_the_file_that_holds_them(tmp_path):
    write_spec(tmp_path / "parts/cats.yaml", posting({"$ref": "./my%20cat.yaml#/Cat"}))
    write_spec(tmp_path / "parts/my cat.yaml", {"Cat": {"items": {"$ref": "../api.json#/x-cat"}}})
    api = read(tmp_path, {"/cats": {"$ref": "parts/cats.yaml"}}, **{"x-cat": CAT})
    assert body_of(api).name == "Cat"
    assert body_of(api).source.file == str(tmp_path / "parts/my cat.yaml")
    assert list(body_of(api).items.properties) == ["name"]


def test_siblings_of_a_reference_change_only_that_use(tmp_path):
    write_spec(tmp_path / "part.json", {"get": {"parameters": [{"$ref": "api.json#/x-size"}]}})
    changed = {"parameters": [{"$ref": "#/x-size", "schema": {"type": "string"}}]}
    size = {"name": "size", "in": "query", "schema": {"type": "integer"}}
    api = read(tmp_path, {"/a": {"$ref": "part.json", "put": changed}}, **{"x-size": size})
    assert [each.parameters[0].schema.types for each in api.operations] == [
        ("integer",),
        ("string",),
    ]


def test_a_path_behind_a_missing_file_is_listed(tmp_path):
    api = read(tmp_path, {"/a": {"$ref": "absent.yaml"}, "/b": {"get": {}}})
    assert [each.key for each in (*api.operations, *api.defective)] == ["GET /b", "* /a"]


def test_an_encoded_pointer_into_paths_through_an_unquoted_status(tmp_path):
    (tmp_path / "a.yaml").write_text("""
openapi: 3.0.3
paths:
  /cats/{id}:
    get:
      responses:
        404: {$ref: '#/x-missing'}
  /cats:
    post:
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/paths/~1cats~1%7Bid%7D/get/responses/404/content/text~1plain/schema'}
x-missing: {content: {text/plain: {schema: {type: integer}}}}
""")
    assert body_of(read_spec(tmp_path / "a.yaml", "a")).types == ("integer",)


@pytest.mark.parametrize("target", ["#cat", "urn:cat", "#/components/schemas/50%25"])
def test_anchors_ids_and_odd_names(tmp_path, target):
    cat = {"$anchor": "cat", "$id": "urn:cat", "items": {"$ref": "#/$defs/n"}, "$defs": {"n": CAT}}
    schema = read_schema(tmp_path, {"$ref": target}, **{"50%25": cat})
    assert list(schema.items.properties) == ["name"]


def test_a_dead_pointer_costs_its_operation_and_is_shown_with_its_line(tmp_path):
    (tmp_path / "a.yaml").write_text("""openapi: 3.0.3
paths:
  /cats:
    get: {}
    post:
      parameters:
        - $ref: '#/components/parameters/limt'
components: {parameters: {limit: {name: limit, in: query}}}
""")
    api = read_spec(tmp_path / "a.yaml", "a")
    assert [each.key for each in (*api.operations, *api.defective)] == ["GET /cats", "POST /cats"]
    place, message, hint = render(api.diagnostics).splitlines()
    assert place.endswith("a.yaml:7 #/paths/~1cats/post/parameters/0")
    assert "skipped POST /cats" in message and "Did you mean 'limit'?" in hint


@pytest.mark.parametrize(
    "operation, is_kept",
    [
        ({"requestBody": json_content(ref("Gone"))}, False),
        ({"requestBody": json_content({"allOf": [CAT, ref("Gone")]})}, False),
        (
            {"requestBody": json_content({"properties": {"a": ref("Gone")}, "required": ["a"]})},
            False,
        ),
        ({"requestBody": json_content({"$ref": "absent.yaml"})}, False),
        ({"requestBody": json_content(ref("Loop"))}, False),
        ({"requestBody": ref("Loop")}, False),
        ({"requestBody": ref("Knot")}, False),
        ({"requestBody": json_content({"properties": {"a": ref("Gone")}})}, True),
        ({"responses": {"200": json_content(ref("Gone"))}}, True),
        ({"responses": {"200": ref("Gone")}}, True),
    ],
)
def test_only_what_a_caller_must_send_costs_the_operation(tmp_path, operation, is_kept):
    schemas = {"Loop": ref("Back"), "Back": ref("Loop"), "Knot": ref("Knot/a")}
    api = read(tmp_path, {"/a": {"post": operation, "get": {}}}, components={"schemas": schemas})
    assert (len(api.operations), len(api.defective)) == ((2, 0) if is_kept else (1, 1))
    assert [each.code for each in api.diagnostics] in (["dead-ref"], ["circular-ref"])


@pytest.mark.parametrize(
    "target",
    [
        "../outside.json",
        "%2e%2e/outside.json",
        "{root}/outside.json",
        "file://{root}/outside.json",
        "link.json",
    ],
)
def test_files_outside_the_folder_need_permission(tmp_path, target):
    write_spec(tmp_path / "outside.json", CAT)
    paths = {"/a": posting({"$ref": target.format(root=tmp_path)})}
    file = write_spec(tmp_path / "project", spec(paths))
    (tmp_path / "project/link.json").symlink_to(tmp_path / "outside.json")
    refused = read_spec(file, "a")
    assert not refused.operations and refused.diagnostics[0].code == "refused-ref"
    assert list(body_of(read_spec(file, "a", allow_refs=[".."])).properties) == ["name"]


def test_a_url_needs_permission(tmp_path, recorder):
    recorder.reply(CAT)
    file = write_spec(tmp_path, spec({"/a": posting({"$ref": f"{recorder.url}/shared/cat.json"})}))
    for allowed in ([], [f"{recorder.url}/share"], [recorder.url[:-1]]):
        assert read_spec(file, "a", allow_refs=allowed).diagnostics[0].code == "refused-ref"
    assert not recorder.requests
    assert body_of(read_spec(file, "a", allow_refs=[f"{recorder.url}/shared"])).name == "cat"


def test_a_spec_from_a_url_reaches_its_own_host_only(tmp_path, recorder):
    local = write_spec(tmp_path / "cat.json", CAT)
    with Recorder() as other:
        targets = ["cat.json", f"{other.url}/cat.json", local.as_uri(), "moved.json"]
        paths = {f"/{i}": posting({"$ref": each}) for i, each in enumerate(targets)}
        answers = {
            "/docs/api.json": Answer(spec(paths, servers=[{"url": "/v3"}])),
            "/docs/cat.json": Answer(CAT),
            "/docs/moved.json": Answer(status=302, headers={"Location": f"{other.url}/cat.json"}),
        }
        recorder.handler = lambda request: answers[request.path]
        api = read_spec(f"{recorder.url}/docs/api.json?key=hunter2", "a")
        assert not other.requests
    assert [each.path for each in api.operations] == ["/0"]
    assert api.servers[0].url == f"{recorder.url}/v3"
    assert "hunter2" not in render(api.diagnostics)
