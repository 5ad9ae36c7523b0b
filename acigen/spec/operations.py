"""Finds the operations of a spec, and reads each by itself so that a defect costs only that one."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from acigen.spec.access import own_servers, read_security
from acigen.spec.contents import read_body, read_responses
from acigen.spec.context import Context
from acigen.spec.ir import ANY_METHOD, Defective, InputError, Operation, Server, Source
from acigen.spec.parameters import declared_parameters, read_parameters
from acigen.spec.raw import Defect, Node, Raw, as_mapping, as_text, as_texts, extensions_of, is_true
from acigen.spec.refs import is_ref
from acigen.spec.swagger import body_from_parameters
from acigen.spec.typos import report_typos

METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_HTTP_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class _Entry(NamedTuple):
    path: str
    method: str
    raw: Any
    source: Source
    item: Raw
    item_source: Source  # of the item that holds the shared parameters

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"


def read_operations(
    context: Context, service: str, servers: tuple[Server, ...]
) -> tuple[tuple[Operation, ...], tuple[Defective, ...]]:
    by_key: dict[str, _Entry] = {}
    defects = {}
    for path, written, source in _paths(context):
        try:
            by_key |= {each.key: each for each in _entries(context, path, written, source)}
        except Defect as defect:
            defects[f"{ANY_METHOD} {path}"] = defect.diagnostic
    entries = sorted(by_key.values(), key=lambda entry: (entry.path, entry.method))
    for entry in entries:
        if name := as_text(as_mapping(entry.raw).get("operationId")):
            context.operation_ids.setdefault(name, entry.key)
    operations = []
    for entry in entries:
        try:
            operations.append(_operation(context, entry, service, servers))
        except Defect as defect:
            defects[entry.key] = defect.diagnostic
    for cause in defects.values():
        context.refs.warnings.pop(cause, None)  # it is reported with what it cost
    return tuple(operations), tuple(
        Defective(key, replace(cause, message=f"skipped {key}: {cause.message}"))
        for key, cause in defects.items()
    )


def _paths(context: Context) -> Iterator[tuple[str, Any, Source]]:
    # Generators whose paths would collide list the extra ones under x-ms-paths.
    for section in ("x-ms-paths", "paths"):
        place = Source(context.refs.main).child(section)
        try:
            paths, place = context.refs.follow(context.root.get(section), place)
        except Defect as defect:
            raise InputError(replace(defect.diagnostic, level="error")) from None
        for path, written in as_mapping(paths).items():
            if not path.startswith("x-"):
                yield path, written, place.child(path)


def _entries(context: Context, path: str, written: Any, source: Source) -> Iterator[_Entry]:
    members = _members(context, written, source)
    item = {key: raw for key, (raw, _) in members.items()}
    _, shared = members.get("parameters", (None, source))
    for key, (raw, holder) in members.items():
        place = holder.child(key)
        if key.lower() in METHODS:
            yield _Entry(path, key.upper(), raw, place, item, shared)
        elif key == "additionalOperations":
            for method, each in as_mapping(raw).items():
                yield _Entry(path, method.upper(), each, place.child(method), item, shared)
        elif not key.startswith("x-") and "responses" in as_mapping(raw):
            message = f"skipped {key!r} of {path}: it is not a method of OpenAPI"
            hint = "correct it, or move it under additionalOperations"
            context.refs.warn("bad-operation", place, message, hint)


def _members(context: Context, written: Any, source: Source) -> dict[str, Node]:
    """A path item's values, each with the place that holds it: here, or behind its `$ref`."""
    item, place = written, source
    if is_ref(written):
        item, place = context.refs.follow({"$ref": written["$ref"]}, source)
    if item and not isinstance(item, dict):
        raise Defect("bad-path", place, "it is not a mapping", "key its operations by method")
    own = {key: (raw, source) for key, raw in as_mapping(written).items()}
    return {key: (raw, place) for key, raw in as_mapping(item).items()} | own


def _operation(
    context: Context, entry: _Entry, service: str, servers: tuple[Server, ...]
) -> Operation:
    raw, source = context.refs.follow(entry.raw, entry.source)
    item = entry.item
    if not isinstance(raw, dict):
        raise Defect("bad-operation", source, "it is not a mapping", "describe it, or remove it")
    if not _HTTP_TOKEN.fullmatch(entry.method):
        raise Defect("bad-operation", source, "its method is not one word", "correct the method")
    report_typos(context.refs, raw, "operation", source)
    declared = declared_parameters(context, [(item, entry.item_source), (raw, source)])
    whole = [node for (location, _), node in declared.items() if location == "body"]
    fields = [node for (location, _), node in declared.items() if location == "formData"]
    body = read_body(context, raw.get("requestBody"), source.child("requestBody"))
    own = own_servers(context, raw, item)
    return Operation(
        source=source,
        service=service,
        method=entry.method,
        path=entry.path,
        id=as_text(raw.get("operationId")),
        summary=as_text(raw.get("summary") or item.get("summary")),
        description=as_text(raw.get("description") or item.get("description")),
        tags=as_texts(raw.get("tags")),
        deprecated=is_true(raw.get("deprecated")),
        parameters=read_parameters(context, declared, entry.path, source),
        body=body or body_from_parameters(context, raw, whole, fields),
        responses=read_responses(context, raw, source),
        security=read_security(raw.get("security", context.root.get("security"))),
        servers=() if own == servers else own,
        extensions=dict(sorted((extensions_of(item) | extensions_of(raw)).items())),
    )
