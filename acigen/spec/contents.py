"""Request bodies and responses of OpenAPI 3, and the examples in them."""

from typing import Any

from acigen.spec.context import Context
from acigen.spec.ir import Body, Content, Encoding, Link, Response, Schema, Source
from acigen.spec.raw import Defect, Raw, as_list, as_mapping, as_text, is_true
from acigen.spec.refs import is_ref
from acigen.spec.typos import report_typos

_BODY_HINT = "write it as content: {application/json: {schema: ...}}"


def read_body(context: Context, raw: Any, source: Source) -> Body | None:
    raw, source = context.refs.follow(raw, source)
    if not raw:
        return None
    if not isinstance(raw, dict):
        raise Defect("bad-body", source, "requestBody is not a mapping", _BODY_HINT)
    report_typos(context.refs, raw, "request body", source)
    written, place = context.refs.follow(raw.get("content"), source.child("content"))
    if not written and "schema" in raw:
        written = {"application/json": {"schema": raw["schema"]}}
    if not written and not raw.keys() & {"properties", "type", "application/json"}:
        return None
    if not written or not isinstance(written, dict) or "schema" in written:
        raise Defect("bad-body", place, "content is not keyed by media type", _BODY_HINT)
    contents = {
        media_type: read_input_content(context, media, place.child(media_type))
        for media_type, media in written.items()
    }
    return Body(source, contents, is_true(raw.get("required")), as_text(raw.get("description")))


def read_input_content(context: Context, raw: Any, source: Source) -> Content:
    raw, source = context.refs.follow(raw, source)
    raw = as_mapping(raw)
    schema = context.schemas.read_input(*_schema_of(raw, source))
    encodings = {
        name: _encoding(as_mapping(each)) for name, each in as_mapping(raw.get("encoding")).items()
    }
    return Content(source, _whole(schema, raw), encodings, read_examples(context, raw, source))


def _schema_of(media: Raw, source: Source) -> tuple[Any, Source]:
    key = "itemSchema" if _is_stream(media) else "schema"
    return media.get(key), source.child(key)


def _whole(schema: Schema, media: Raw) -> Schema:
    return Schema(schema.source, types=("array",), items=schema) if _is_stream(media) else schema


def _is_stream(media: Raw) -> bool:
    return "itemSchema" in media and "schema" not in media


def _encoding(raw: Raw) -> Encoding:
    style = as_text(raw.get("style")) or ("form" if "explode" in raw else "")
    explode = is_true(raw.get("explode", style in ("", "form", "deepObject")))
    return Encoding(as_text(raw.get("contentType")), style, explode)


def read_examples(context: Context, raw: Raw, source: Source) -> tuple[Any, ...]:
    examples = [raw[key] for key in ("example", "x-example") if key in raw]
    named = raw.get("examples")
    if not isinstance(named, dict):
        return (*examples, *as_list(named))
    for name, example in named.items():
        if is_ref(example):
            example, _ = context.refs.optional(example, source.child("examples", name))
        examples += [example[key] for key in ("dataValue", "value") if key in as_mapping(example)]
    return tuple(examples)


def read_responses(context: Context, operation: Raw, source: Source) -> dict[str, Response]:
    """A defect in a response costs only its type."""
    written, source = context.refs.optional(operation.get("responses"), source.child("responses"))
    responses = {}
    for status, raw in written.items():
        if not status.startswith("x-"):
            key = "default" if status.lower() == "default" else status.upper()
            responses[key] = _response(context, operation, raw, source.child(status))
    return responses


def _response(context: Context, operation: Raw, raw: Any, source: Source) -> Response:
    shared = is_ref(raw) and len(raw) == 1 and not context.is_swagger
    raw, source = context.refs.optional(raw, source)
    if shared and source in context.responses:
        return context.responses[source]
    if "schema" in raw and "content" not in raw:
        contents = _swagger_contents(context, operation, raw, source)
    else:
        contents = _output_contents(context, raw.get("content"), source.child("content"))
    headers = tuple(sorted({name.lower() for name in as_mapping(raw.get("headers"))}))
    links = _links(context, as_mapping(raw.get("links")), source)
    response = Response(source, as_text(raw.get("description")), contents, headers, links)
    if shared:
        context.responses[source] = response
    return response


def _output_contents(context: Context, written: Any, source: Source) -> dict[str, Content]:
    written, source = context.refs.optional(written, source)
    contents = {}
    for media_type, media in written.items():
        media, place = context.refs.optional(media, source.child(media_type))
        schema = _whole(context.schemas.read(*_schema_of(media, place)), media)
        contents[media_type] = Content(place, schema, examples=read_examples(context, media, place))
    return contents


def _swagger_contents(
    context: Context, operation: Raw, raw: Raw, source: Source
) -> dict[str, Content]:
    schema = context.schemas.read(raw["schema"], source.child("schema"))
    examples = as_mapping(raw.get("examples"))
    usual = "application/octet-stream" if schema.format == "binary" else "application/json"
    return {
        each: Content(source, schema, examples=(examples[each],) if each in examples else ())
        for each in context.media_types(operation, "produces") or [usual]
    }


def _links(context: Context, written: Raw, source: Source) -> tuple[Link, ...]:
    links = []
    for name, raw in written.items():
        raw, _ = context.refs.optional(raw, source.child("links", name))
        target = context.linked_operation(raw)
        if target:
            links.append(Link(target, as_mapping(raw.get("parameters"))))
    return tuple(links)
