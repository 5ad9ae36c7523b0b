"""An operation's inputs as one flat list."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from acigen.runtime.http.styles import is_json
from acigen.runtime.media import BYTES, FORM, MULTIPART
from acigen.runtime.plan import Binding
from acigen.spec.ir import Body, Content, Operation, Parameter, Schema, Source

type Groups = tuple[tuple[str, ...], ...]

JSON = "application/json"
FURTHER = "Any further fields."
_SET_BY_CLIENT = frozenset({"accept", "content-type", "content-length", "host"})


class Field(Struct, frozen=True):
    """A parameter, a top-level body field, or a whole body."""

    binding: Binding  # its place on the wire; no argument yet
    schema: Schema
    description: str  # as the spec has it
    source: Source
    examples: tuple[Any, ...] = ()
    deprecated: bool = False
    extensions: dict[str, Any] | None = None


class Request(Struct, frozen=True):
    fields: tuple[Field, ...]
    body_type: str = ""
    body_required: bool = False
    one_of: Groups = ()  # of body fields: exactly one group is given
    any_of: Groups = ()  # at least one is


def fields_of(operation: Operation) -> Request:
    fields = tuple(field for each in operation.parameters for field in _of_parameter(each))
    body = operation.body
    if body is None or not body.contents:
        return Request(fields)
    media_type = min(body.contents, key=lambda each: _preference(each, body.contents[each]))
    content = body.contents[media_type]
    schema = content.schema
    if "*" in media_type:
        media_type = _concrete(media_type, schema)
    if not schema.properties and not schema.variants and schema.additional is False:
        return Request(fields, media_type, True) if body.required else Request(fields)
    if not _has_fields(schema) or not (
        is_json(media_type) or media_type.startswith((FORM, "multipart/"))
    ):
        return Request((*fields, _whole(body, content, media_type)), media_type, body.required)
    groups = tuple(tuple(sorted(each.required)) for each in schema.variants)
    groups = groups if all(groups) else ()
    return Request(
        (*fields, *_of_body(body, content)),
        media_type,
        body.required or (operation.method != "GET" and is_json(media_type)),
        one_of=groups if schema.exclusive else (),
        any_of=() if schema.exclusive else groups,
    )


def _preference(media_type: str, content: Content) -> tuple[int, str]:
    if media_type.startswith(MULTIPART) and any(map(_is_file, content.schema.properties.values())):
        return 0, media_type
    tests = JSON, "application/merge-patch+json", FORM, MULTIPART
    ranks = [
        rank
        for rank, start in zip((1, 2, 4, 5), tests, strict=True)
        if media_type.startswith(start)
    ]
    return min(ranks, default=3 if is_json(media_type) else 6), media_type


def _is_file(schema: Schema) -> bool:
    return "binary" in (schema.format, schema.items and schema.items.format)


def _concrete(media_range: str, schema: Schema) -> str:
    if _is_file(schema):
        return BYTES
    return "text/plain" if media_range.startswith("text/") else JSON


def _has_fields(schema: Schema) -> bool:
    """Whether an object's properties say all there is to say, so that each can be an argument."""
    plain = all(not each.properties for each in schema.variants)
    return bool(schema.properties) and plain and set(schema.types) <= {"object"}


def _is_hollow(schema: Schema) -> bool:
    """An object with nothing to set: in a path, a class that the server parses from text."""
    settable = any(not each.read_only for each in schema.properties.values())
    return schema.types == ("object",) and not (settable or schema.additional or schema.variants)


def _of_parameter(parameter: Parameter) -> list[Field]:
    schema = parameter.schema
    if parameter.location == "header" and parameter.name.lower() in _SET_BY_CLIENT:
        return []
    is_simple = parameter.style == "simple" and not parameter.explode
    if parameter.location == "path" and is_simple and _is_hollow(schema):
        schema = Schema(schema.source, types=("string",), description=schema.description)
    spread = parameter.style == "form" and parameter.explode and not parameter.media_type
    if parameter.location == "query" and spread and _has_fields(schema) and not schema.additional:
        # On the wire each property is a parameter of its own.
        return [
            _property(
                Binding(name, "query", required=parameter.required and name in schema.required),
                each,
            )
            for name, each in schema.properties.items()
            if not each.read_only
        ]
    usual = "form" if parameter.location in {"query", "cookie"} else "simple"
    explodes = parameter.style in {"form", "deepObject"}
    scalar = bool(schema.types) and not {"array", "object"} & set(schema.types)
    binding = Binding(
        parameter.name,
        parameter.location,
        required=parameter.required or parameter.location == "path",
        style="" if parameter.style == usual else parameter.style,
        explode=None if parameter.explode == explodes or scalar else parameter.explode,
        allow_reserved=parameter.allow_reserved,
        media_type=parameter.media_type,
    )
    field = Field(
        binding,
        schema,
        parameter.description or schema.description,
        parameter.source,
        parameter.examples or schema.examples,
        parameter.deprecated,
        schema.extensions | parameter.extensions,
    )
    return [field]


def _of_body(body: Body, content: Content) -> list[Field]:
    schema, examples = content.schema, content.examples or content.schema.examples
    under: tuple[str, ...] = ()
    inner = schema.properties.get("data") if len(schema.properties) == 1 else None
    if inner and _has_fields(inner) and not inner.variants and not schema.variants:
        schema, under = inner, ("data",)
        examples = tuple(each.get("data") for each in examples if isinstance(each, dict))
    example = next((each for each in examples if isinstance(each, dict)), {})
    fields = []
    for name, each in schema.properties.items():
        if each.read_only:
            continue
        binding = Binding(name, "body", required=name in schema.required, under=under)
        if encoding := content.encodings.get(name):
            explode = encoding.explode if encoding.style or not encoding.explode else None
            binding = replace(
                binding, style=encoding.style, explode=explode, media_type=encoding.media_type
            )
        fields.append(_property(binding, each, (example[name],) if name in example else ()))
    # A required name with no schema is as often a slip in the spec: it is offered, not demanded.
    for name in sorted(schema.required - schema.properties.keys()):
        fields.append(_property(Binding(name, "body", under=under), Schema(schema.source)))
    if schema.additional:
        others = Schema(schema.source, types=("object",), additional=schema.additional)
        fields.append(Field(Binding("", "body", under=under), others, FURTHER, body.source))
    return fields


def _property(binding: Binding, schema: Schema, examples: tuple[Any, ...] = ()) -> Field:
    examples = examples or schema.examples
    return Field(
        binding,
        schema,
        schema.description,
        schema.source,
        examples,
        schema.deprecated,
        schema.extensions,
    )


def _whole(body: Body, content: Content, media_type: str) -> Field:
    schema, description = content.schema, body.description or content.schema.description
    if not is_json(media_type) and not media_type.startswith((FORM, "multipart/")):
        textual = media_type.startswith("text/") or media_type.endswith(("xml", "yaml", "ndjson"))
        if "string" not in schema.types:
            schema = Schema(schema.source, types=("string",), format="" if textual else "binary")
        description = f"As {media_type}. {description}"
    binding = Binding("", "body", required=body.required)
    return Field(binding, schema, description, content.source, content.examples or schema.examples)
