"""From a spec's location to its IR."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from acigen.spec.access import read_schemes, service_servers
from acigen.spec.context import Context
from acigen.spec.documents import Document, is_url, open_document
from acigen.spec.ir import Api, Operation, SecurityScheme, Source
from acigen.spec.operations import read_operations
from acigen.spec.raw import as_mapping, as_text, extensions_of, unusable
from acigen.spec.refs import Refs
from acigen.spec.schemas import Schemas

_OTHER_FORMATS = {
    "asyncapi": "an AsyncAPI document",
    "swaggerVersion": "Swagger 1.2",
    "overlay": "an overlay",
    "arazzo": "an Arazzo workflow",
    "log": "a HAR trace",
    "item": "a Postman collection",
}


def read_spec(
    location: str | Path,
    service: str,
    *,
    root: Path | None = None,
    allow_refs: Sequence[str] = (),
    overlays: Sequence[str | Path] = (),
) -> Api:
    """Reads a file or URL. Raises InputError only if none of it can be used.

    A `$ref` may reach `root` (by default the spec's folder), the host of a spec's URL, and the
    folders (from `root`) and URL prefixes in `allow_refs`.
    """
    with collector_paused():
        document = open_document(str(location))
        return read_api(document, service, root=root, allow_refs=allow_refs, overlays=overlays)


def read_api(
    document: Document,
    service: str,
    *,
    root: Path | None = None,
    allow_refs: Sequence[str] = (),
    overlays: Sequence[str | Path] = (),
    url: str = "",
) -> Api:
    """Reads a loaded spec. `url` is where a local copy came from, for its relative servers."""
    for overlay in overlays:
        from acigen.spec.overlays import apply_overlay

        document = document._replace(value=apply_overlay(document.value, str(overlay)))
    raw, source = document.value, Source(document.location)
    version = check_version(raw, source)
    refs = Refs(document, root, allow_refs)
    schemas = Schemas(refs, ref_siblings=version >= "3.1")
    context = Context(raw, source.file if is_url(source.file) else url, refs, schemas)
    info, _ = refs.optional(raw.get("info"), source.child("info"))
    servers, schemes = service_servers(context), read_schemes(context)
    operations, defective = read_operations(context, service, servers)
    _check_schemes_exist(refs, operations, schemes)
    return Api(
        source=source,
        service=service,
        title=as_text(info.get("title")),
        description=as_text(info.get("description")),
        servers=servers,
        schemes=schemes,
        operations=operations,
        defective=defective,
        diagnostics=(*(each.diagnostic for each in defective), *refs.warnings),
        extensions=extensions_of(raw),
    )


def is_spec(value: Any) -> bool:
    return any(as_text(as_mapping(value).get(key)) for key in ("openapi", "swagger"))


def check_version(raw: Any, source: Source) -> str:
    """The version of a spec. Raises InputError for a document that is not one."""
    if not is_spec(raw):
        message = f"this is not an OpenAPI spec: {_what_it_is(raw)}"
        hint = "give the JSON or YAML file that starts with `openapi: 3.x` or `swagger: '2.0'`"
        raise unusable("not-a-spec", source, message, hint)
    key, major = ("openapi", "3") if "openapi" in raw else ("swagger", "2")
    version = as_text(raw[key]).strip()
    if version.partition(".")[0] != major:
        hint = "acigen reads Swagger 2.0 and OpenAPI 3.0 to 3.2"
        raise unusable("version", source.child(key), f"{key} {version} is not supported", hint)
    if raw.get("paths") and not isinstance(raw["paths"], dict):
        hint = "key it by path, as in paths: {/orders: {get: ...}}"
        raise unusable("not-a-spec", source.child("paths"), "`paths` is not a mapping", hint)
    return version


def _what_it_is(raw: Any) -> str:
    if raw is None:
        return "it is empty"
    others = [name for key, name in _OTHER_FORMATS.items() if key in as_mapping(raw)]
    return f"it looks like {others[0]}" if others else "it has no `openapi` or `swagger` key"


def _check_schemes_exist(
    refs: Refs, operations: tuple[Operation, ...], schemes: dict[str, SecurityScheme]
) -> None:
    users = {name: each for each in reversed(operations) for way in each.security for name in way}
    for name in sorted(users.keys() - schemes.keys()):
        message = f"{users[name].key} needs the security scheme {name!r}, which is not defined"
        hint = "define it in the spec, or under the service's `auth` in acigen.yaml"
        refs.warn("unknown-scheme", users[name].source.child("security"), message, hint)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no garbage; collecting would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
