"""Short ways to read a small spec."""

import pytest

from acigen.spec import read_spec, render
from acigen.spec.ir import InputError
from support import spec, write_spec


def read(folder, paths, **top):
    return read_spec(write_spec(folder, spec(paths, **top)), "api")


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def json_content(schema):
    return {"content": {"application/json": {"schema": schema}}}


def posting(schema):
    return {"post": {"requestBody": json_content(schema)}}


def body_of(api, index=0):
    return api.operations[index].body.contents["application/json"].schema


def read_schema(folder, schema, openapi="3.1.0", **components):
    paths = {"/things": posting(schema)}
    return body_of(read(folder, paths, openapi=openapi, components={"schemas": components}))


def refusal(function, *arguments, **options):
    """What the user reads when the input is refused."""
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    return render(caught.value.diagnostics)
