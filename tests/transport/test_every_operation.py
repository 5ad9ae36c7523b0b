"""Each operation of real specs, called through its tool."""

import re
from urllib.parse import unquote

import pytest
from jsonschema_path import SchemaPath
from openapi_core import Config, OpenAPI
from openapi_core.testing import MockRequest
from werkzeug.datastructures import ImmutableMultiDict

from acigen.runtime.http.addresses import PLACEHOLDER
from acigen.spec import load_document
from benchmarks import corpus
from benchmarks.samples import sample_arguments, sample_reply
from support import ROOT, make_tools


def requests_of(source, recorder, everything):
    """Each step, with the request that a call made up for it caused, or else what went wrong."""
    tools = make_tools(source, base_url=recorder.url, allow="L5")
    for tool in tools.plan.tools:
        recorder.reply(sample_reply(tool))
        for step in tool.steps:
            arguments = sample_arguments(tool, step, tools.plan, everything=everything)
            recorder.requests.clear()
            result = tools.call(tool.name, arguments | ({"dry_run": False} if tool.writes else {}))
            arrived = [each for each in recorder.requests if path_values(step, each) is not None]
            yield step, arrived[0] if arrived else f"{tool.name} {arguments}: {result.text[:300]}"


def path_values(step, request):
    """The value of each placeholder, if the request is for this step's operation."""
    pieces = PLACEHOLDER.split(step.path)
    pattern = "(docs/sample.txt|[^/]+)".join(map(re.escape, pieces[::2]))
    match = request.method == step.method and re.fullmatch(pattern, request.path)
    return dict(zip(pieces[1::2], map(unquote, match.groups()), strict=True)) if match else None


def validator_of(path):
    document = load_document(path) | {"servers": [{"url": "http://api"}], "security": []}
    for operation in (each for item in document["paths"].values() for each in item.values()):
        if isinstance(operation, dict):
            operation.pop("security", None)
            operation.pop("servers", None)
    if "swagger" in document:
        document = as_openapi_3(document)
    return OpenAPI(SchemaPath.from_dict(document), config=Config(spec_validator_cls=None))


def as_openapi_3(document):
    """openapi-core does not read Swagger 2.0. This is enough of a conversion for the examples."""
    for item in document["paths"].values():
        for holder in (item, *(each for each in item.values() if isinstance(each, dict))):
            declared, holder["parameters"] = holder.get("parameters", []), []
            for each in declared:
                if "$ref" in each:
                    each = document["parameters"][each["$ref"].rpartition("/")[2]]
                if each["in"] == "body":
                    holder["requestBody"] = {
                        "required": each.get("required", False),
                        "content": {"application/json": {"schema": each["schema"]}},
                    }
                else:
                    schema = {key: value for key, value in each.items() if key != "required"}
                    holder["parameters"].append(
                        each
                        | {"schema": schema, "explode": each.get("collectionFormat") == "multi"}
                    )
    return {key: value for key, value in document.items() if key != "swagger"} | {
        "openapi": "3.0.3"
    }


def complaints(validator, step, request):
    mock = MockRequest(
        "http://api",
        request.method,
        request.path,
        path_pattern=step.path,
        view_args=path_values(step, request),
        args=ImmutableMultiDict(request.query),
        headers=request.headers,
        data=request.body or None,
        content_type=request.headers.get("content-type", ""),
    )
    return [f"{error}: {error.__cause__}"[:400] for error in validator.iter_request_errors(mock)]


def faults_of(source, files, recorder, everything):
    validators = [validator_of(file) for file in files]
    by_service = dict(zip((file.stem for file in files), validators, strict=True))
    faults = {}
    for step, request in requests_of(source, recorder, everything):
        validator = by_service.get(step.service, validators[0])
        if found := request if isinstance(request, str) else complaints(validator, step, request):
            faults[step.operation] = found
    return faults


@pytest.mark.parametrize("everything", [False, True], ids=["required", "all arguments"])
@pytest.mark.parametrize("name", ["shop", "ops"])
def test_an_independent_validator_accepts_the_examples(recorder, name, everything):
    folder = ROOT / "specs" / name
    files = [file for file in folder.glob("*.yaml") if file.name != "acigen.yaml"]
    assert faults_of(folder, files, recorder, everything) == {}


@pytest.mark.corpus
def test_an_independent_validator_accepts_gitea(recorder):
    path = corpus.path("gitea")
    assert faults_of(path, [path], recorder, everything=True) == {}


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["github", "gitea"])
def test_every_live_operation_is_reached_through_its_tool(recorder, name):
    outcomes = list(requests_of(corpus.path(name), recorder, everything=False))
    assert {step.operation: what for step, what in outcomes if isinstance(what, str)} == {}
    live = {
        f"{method.upper()} {path}"
        for path, item in load_document(corpus.path(name))["paths"].items()
        for method, operation in item.items()
        if isinstance(operation, dict)
        and "responses" in operation
        and not operation.get("deprecated")
    }
    assert live - {step.operation for step, _ in outcomes} == set()
