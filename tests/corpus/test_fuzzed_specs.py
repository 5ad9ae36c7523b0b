"""A damaged spec gives working output or an InputError, never a traceback."""

import ast
import os
from random import Random

import pytest
from mutations import damaged

from acigen.project import build
from acigen.runtime import Toolset
from acigen.runtime.planfile import load_plan
from acigen.spec import load_document
from acigen.spec.ir import InputError
from support import ROOT, spec, write_spec
from support.edits import TEXT, content, fields, query

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 20))


def awkward():
    """The keywords that the examples do without."""
    cat = {"$ref": "#/components/schemas/Cat"}
    weight = {"type": ["number", "null"], "exclusiveMinimum": 0, "multipleOf": 0.5, "default": 1}
    schemas = {
        "Cat": {"allOf": [fields(["name"], name=TEXT | {"pattern": "^a+$"}), fields(kitten=cat)]},
        "Pet": {
            "oneOf": [cat, fields(["kind"], kind={"const": "dog"}, weight=weight)],
            "discriminator": {"propertyName": "kind", "mapping": {"cat": cat["$ref"]}},
        },
    }
    parameters = [
        query("limit", type="integer", minimum=1, maximum=50, default=10),
        query("page", type="integer", default=1),
        query("timeout_ms", "In milliseconds.", type="integer", maximum=900, example=5),
        query("since", type="string", format="date-time", maxLength=40),
        query("tags", type="array", items={"enum": ["a", "b"]}, maxItems=2) | {"explode": False},
        query("where", **fields(age=TEXT)) | {"style": "deepObject", "example": {"age": "2"}},
        {"name": "filter", "in": "cookie", **content({"prefixItems": [TEXT]})},
    ]
    form = {
        "schema": fields(photo=TEXT | {"format": "binary"}, more={"additionalProperties": TEXT}),
        "encoding": {"photo": {"contentType": "image/png"}},
    }
    listed = content(fields(data={"type": "array", "items": cat}, next_cursor=TEXT))
    paths = {
        "/pets": {
            "get": {"parameters": parameters, "responses": {"200": listed}, "tags": ["pets"]},
            "post": {"requestBody": content({"$ref": "#/components/schemas/Pet"})},
        },
        "/pets/{id}/photo": {
            "put": {
                "operationId": "setPhoto",
                "requestBody": {"content": {"multipart/form-data": form}},
                "x-acigen": {"risk": "L4"},
            }
        },
    }
    schemes = {
        "key": {"type": "apiKey", "in": "header", "name": "X-Key"},
        "oauth": {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/token"}}},
    }
    return spec(
        paths,
        servers=[{"url": "https://{area}.example", "variables": {"area": {"default": "a"}}}],
        security=[{"key": []}, {"oauth": ["read"]}],
        components={"schemas": schemas, "securitySchemes": schemes},
    )


SPECS = {
    "awkward": awkward(),
    **{
        file.stem: load_document(file)
        for file in sorted(ROOT.glob("specs/*/*.yaml"))
        if file.stem in ("orders", "shipping", "customers", "metrics")
    },
}


def check(document, folder):
    """Whether it gave output."""
    try:
        files = build([str(write_spec(folder, document))], folder / "out").files
    except InputError as error:
        assert all(each.message and each.source.file for each in error.diagnostics)
        return False
    for name, text in files.items():
        if name.endswith(".py"):
            ast.parse(text)
    (folder / "plan.json").write_text(files["plan.json"], encoding="utf-8")
    tools = Toolset(load_plan(folder / "plan.json"))
    assert len(tools.schemas("gemini", all=True)) >= len(tools.plan.tools)
    return True


@pytest.mark.parametrize("name", SPECS)
def test_damage_gives_output_or_a_diagnostic(tmp_path, name):
    documents = (damaged(SPECS[name], Random(seed), edits=6) for seed in range(ROUNDS))
    assert sum(check(document, tmp_path) for document in documents) > ROUNDS / 2
