"""An operation's parameters, matched with the placeholders of its path."""

import re
from typing import Any, cast, get_args

from msgspec.structs import replace

from acigen.spec.contents import read_examples, read_input_content
from acigen.spec.context import Context
from acigen.spec.ir import Location, Parameter, Schema, Source
from acigen.spec.raw import (
    Defect,
    Node,
    Raw,
    as_list,
    as_mapping,
    as_text,
    extensions_of,
    is_true,
    suggest,
)
from acigen.spec.swagger import collection_style
from acigen.spec.typos import report_typos

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_LOCATIONS = {name.lower(): name for name in (*get_args(Location), "body", "formData")}
_STYLES = ("form", "simple", "label", "matrix", "deepObject", "spaceDelimited", "pipeDelimited")
_NOT_SCHEMA = {"name", "in", "required", "description", "deprecated", "example", "examples"}

type Declared = dict[tuple[str, str], tuple[Raw, Source]]  # by location and name


def declared_parameters(context: Context, owners: list[Node]) -> Declared:
    """The parameters of a path item and its operation. The later wins."""
    declared: Declared = {}
    for owner, place in owners:
        written, place = context.refs.follow(owner.get("parameters"), place.child("parameters"))
        for index, raw in enumerate(as_list(written or None)):
            raw, source = context.refs.follow(raw, place.child(index))
            if _is_blank(raw):
                message = "an optional parameter has no name, so it is left out"
                context.refs.warn("bad-parameter", source, message, "add `name`, or remove it")
            elif raw:
                declared[_identity(raw, source)] = raw, source
    return declared


def _is_blank(raw: Any) -> bool:
    """An empty row, as exports from API clients have."""
    raw = as_mapping(raw)
    is_optional = raw.get("in") in ("query", "header") and not is_true(raw.get("required"))
    return is_optional and raw.get("name") == ""


def _identity(raw: Any, source: Source) -> tuple[str, str]:
    if not isinstance(raw, dict):
        hint = "write it as {name: ..., in: ..., schema: ...}"
        raise Defect("bad-parameter", source, "a parameter is not a mapping", hint)
    name, written = as_text(raw.get("name")), as_text(raw.get("in"))
    location = _LOCATIONS.get(written.strip().lower())
    if location is None:
        problem = f"has the unknown location {written!r}" if written else "has no `in`"
        hint = f"set `in` to path, query, header or cookie.{suggest(written, _LOCATIONS.values())}"
        raise Defect("bad-parameter", source, f"the parameter {name!r} {problem}", hint)
    if location in ("body", "querystring"):
        return location, ""
    if not name.strip():
        raise Defect("bad-parameter", source, f"a {location} parameter has no name", "add `name`")
    return location, name.lower() if location == "header" else name


def read_parameters(
    context: Context, declared: Declared, path: str, source: Source
) -> tuple[Parameter, ...]:
    parameters = []
    for (location, _), (raw, place) in declared.items():
        if location in ("body", "formData"):
            continue
        # A reference with siblings has the place of its target, but other content.
        if place not in context.parameters or context.parameters[place][0] is not raw:
            parameter = _parameter(context, raw, cast(Location, location), place)
            context.parameters[place] = raw, parameter
        parameters.append(context.parameters[place][1])
    return tuple(_match_placeholders(context, parameters, path, source))


def _parameter(context: Context, raw: Raw, location: Location, source: Source) -> Parameter:
    report_typos(context.refs, raw, "parameter", source)
    media_type = ""
    examples = read_examples(context, raw, source)
    style, explode = _style(raw, location, source)
    if isinstance(raw.get("content"), dict) and raw["content"] and "schema" not in raw:
        media_type, media = next(iter(raw["content"].items()))
        content = read_input_content(context, media, source.child("content", media_type))
        schema, examples = content.schema, examples + content.examples
    elif "schema" in raw:
        schema = context.schemas.read_input(raw["schema"], source.child("schema"))
    else:  # Swagger 2.0 has the keywords on the parameter
        keywords = {key: value for key, value in raw.items() if key not in _NOT_SCHEMA}
        schema = context.schemas.read_input(keywords, source)
    if "collectionFormat" in raw or (context.is_swagger and "array" in schema.types):
        style, explode = (
            collection_style(raw, style) if "array" in schema.types else (style, explode)
        )
    return Parameter(
        source=source,
        name=as_text(raw.get("name")).strip() if location == "header" else as_text(raw.get("name")),
        location=location,
        schema=schema,
        required=location == "path" or is_true(raw.get("required")),
        description=as_text(raw.get("description")),
        style=style,
        explode=explode,
        allow_reserved=is_true(raw.get("allowReserved")),
        media_type=media_type,
        examples=examples,
        deprecated=is_true(raw.get("deprecated")),
        extensions=extensions_of(raw),
    )


def _style(raw: Raw, location: Location, source: Source) -> tuple[str, bool]:
    usual = "simple" if location in ("path", "header") else "form"
    style = as_text(raw.get("style")) or usual
    if style not in _STYLES and style != "cookie":
        hint = f"use one of {', '.join(_STYLES)}.{suggest(style, _STYLES)}"
        raise Defect("bad-parameter", source.child("style"), f"unknown style {style!r}", hint)
    explode = is_true(raw.get("explode", style in ("form", "cookie", "deepObject")))
    # Each of these in the other's place can only mean the plain way to write a value there.
    return usual if style in ("form", "simple") else style, explode


def _match_placeholders(
    context: Context, parameters: list[Parameter], path: str, source: Source
) -> list[Parameter]:
    """Gives every placeholder one path parameter, and leaves no other."""
    address, _, query = path.partition("#")[0].partition("?")
    names = dict.fromkeys(PLACEHOLDER.findall(f"{address}?{query}"))
    if re.search("[{}]", PLACEHOLDER.sub("", address + query)):
        hint = "write each placeholder as {name}"
        raise Defect("bad-path", source, "the path has a brace that forms no placeholder", hint)
    missing = [
        name
        for name in names
        if not any(each.location == "path" and each.name == name for each in parameters)
    ]
    matched = []
    for each in parameters:
        if each.location == "path" and each.name not in names:
            name = next((name for name in missing if letters(name) == letters(each.name)), "")
            if not name:
                _report_unplaced(context, each, path)
                continue
            missing.remove(name)
            spans_segments = each.allow_reserved or bool(re.search(r"^[+*]|^\w+[+*]$", name))
            each = replace(each, name=name, allow_reserved=spans_segments)
        elif each.location == "query" and each.name in missing and f"{{{each.name}}}" in query:
            missing.remove(each.name)
            each = replace(each, location="path", required=True, style="simple", explode=False)
        matched.append(each)
    for name in missing:
        message = f"the placeholder {{{name}}} has no parameter, so it is read as a string"
        context.refs.warn("undeclared-placeholder", source, message, "declare it with `in: path`")
        schema = Schema(source, types=("string",))
        matched.append(Parameter(source, name, "path", schema, True, style="simple", explode=False))
    return matched


def letters(name: str) -> str:
    """A name without its case, its punctuation or a router's pattern, as in `{id:[0-9]+}`."""
    return re.sub(r"[\W_]", "", name.partition(":")[0].partition("=")[0].lower())


def _report_unplaced(context: Context, parameter: Parameter, path: str) -> None:
    name = parameter.name
    if f"{{{name}}}" in path:
        message = f"{{{name}}} comes after a '#' in the path, and that part is never sent"
        raise Defect("bad-path", parameter.source, message, "remove the '#', or write it as %23")
    problem = f"the path has no {{{name}}} for its path parameter"
    if re.search(rf"/(:{re.escape(name)}\b|<(\w+:)?{re.escape(name)}>)", path):
        raise Defect("bad-path", parameter.source, problem, f"write the placeholder as {{{name}}}")
    hint = "add the placeholder, or change the parameter's `in`"
    context.refs.warn("unplaced-parameter", parameter.source, f"{problem}, so it is left out", hint)
