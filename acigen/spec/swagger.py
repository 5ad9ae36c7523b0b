"""What Swagger 2.0 says with parameters, where OpenAPI 3 has bodies and styles."""

from acigen.spec.contents import read_examples
from acigen.spec.context import Context
from acigen.spec.ir import Body, Content, Encoding, Schema, Source
from acigen.spec.raw import Defect, Raw, as_text, is_true

_URLENCODED, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
_DELIMITED = {"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}

type Parameters = list[tuple[Raw, Source]]


def collection_style(raw: Raw, usual: str = "form") -> tuple[str, bool]:
    """The style and `explode` of a list."""
    written = as_text(raw.get("collectionFormat"))
    return _DELIMITED.get(written, usual), written == "multi" and usual == "form"


def body_from_parameters(
    context: Context, operation: Raw, whole: Parameters, fields: Parameters
) -> Body | None:
    consumes = context.media_types(operation, "consumes")
    if whole and fields:
        message = "it has both `in: body` and `in: formData` parameters"
        raise Defect("bad-body", whole[0][1], message, "keep one kind")
    if fields:
        return _form(context, fields, consumes)
    if not whole:
        return None
    raw, source = whole[0]
    if "schema" in raw:
        schema = context.schemas.read_input(raw["schema"], source.child("schema"))
    else:
        schema = context.schemas.read_input(raw, source)
    content = Content(source, schema, examples=read_examples(context, raw, source))
    contents = dict.fromkeys(consumes or ["application/json"], content)
    return Body(source, contents, is_true(raw.get("required")), as_text(raw.get("description")))


def _form(context: Context, fields: Parameters, consumes: list[str]) -> Body:
    properties, encodings, required = {}, {}, set()
    for raw, place in sorted(fields, key=lambda field: as_text(field[0]["name"])):
        name = as_text(raw["name"])
        keywords = raw | raw["schema"] if isinstance(raw.get("schema"), dict) else raw
        properties[name] = context.schemas.read_input(keywords, place)
        if "array" in properties[name].types and not _is_file(properties[name]):
            style, explode = collection_style(raw)
            if not explode:
                encodings[name] = Encoding(style=style, explode=False)
        if is_true(raw.get("required")):
            required.add(name)
    has_file = any(map(_is_file, properties.values()))
    forms = (_MULTIPART,) if has_file else (_URLENCODED, _MULTIPART)
    media_types = [each for each in consumes if each.lower().startswith(forms)] or [forms[0]]
    source = fields[0][1]
    schema = Schema(source, types=("object",), properties=properties, required=frozenset(required))
    contents = dict.fromkeys(media_types, Content(source, schema, encodings))
    return Body(source, contents, required=bool(required))


def _is_file(schema: Schema) -> bool:
    return (schema.items or schema).format == "binary"
