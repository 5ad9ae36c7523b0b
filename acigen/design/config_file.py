"""Reads acigen.yaml and `x-acigen`. Every fault is reported at once, each with its place."""

import json
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec import inspect

from acigen.design.config import ArgumentConfig, Config, ToolConfig
from acigen.design.config_values import problem_with
from acigen.spec.documents import Document, open_document
from acigen.spec.ir import Diagnostic, InputError, Operation, Source
from acigen.spec.raw import suggest

EXTENSION = "x-acigen"

# For each kind of setting: the values that it takes, and how a message names them.
_KINDS: dict[type[inspect.Type], tuple[tuple[type, ...], str]] = {
    inspect.StructType: ((dict,), "a mapping"),
    inspect.DictType: ((dict,), "a mapping"),
    inspect.VarTupleType: ((list, tuple), "a list"),
    inspect.StrType: ((str,), "text"),
    inspect.BoolType: ((bool,), "true or false"),
    inspect.IntType: ((int,), "a whole number"),
    inspect.FloatType: ((int, float), "a number"),
    inspect.NoneType: ((type(None),), ""),
}
_OLD_BOOLEANS = {"yes": True, "on": True, "no": False, "off": False}


def load_config(path: str | Path) -> Config:
    return config_of(open_document(str(path)))


def config_of(document: Document) -> Config:
    if document.duplicates:
        raise InputError(*(msgspec.structs.replace(d, level="error") for d in document.duplicates))
    return parse_config(document.value, Source(document.location))


def parse_config(data: Any, source: Source) -> Config:
    return _convert({} if data is None else data, Config, source)


def tool_config(operation: Operation) -> ToolConfig | None:
    data = operation.extensions.get(EXTENSION)
    if data is None:
        return None
    source = operation.source.child(EXTENSION)
    config = _convert(data, ToolConfig, source)
    if config.operations:
        message = "an operation cannot list others"
        hint = f"merge them under `tools`, in acigen.yaml or in the spec's top-level {EXTENSION}"
        raise InputError(
            Diagnostic("bad-override", "error", source.child("operations"), message, hint)
        )
    return config


def argument_config(extensions: dict[str, Any] | None, source: Source) -> ArgumentConfig | None:
    data = (extensions or {}).get(EXTENSION)
    return None if data is None else _convert(data, ArgumentConfig, source.child(EXTENSION))


def config_schema() -> str:
    """The text of docs/acigen.schema.json."""
    schema = msgspec.json.schema(Config)
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "acigen.yaml"}
    return json.dumps(head | schema, indent=2) + "\n"


def _convert[T](data: Any, record: type[T], source: Source) -> T:
    faults: list[Diagnostic] = []
    data = _check(data, _type_info(cast(type, record)), source, faults)
    if not faults:
        try:
            return msgspec.convert(data, record)
        except msgspec.ValidationError as error:
            faults.append(Diagnostic("bad-value", "error", source, str(error)))
    raise InputError(*faults)


@cache
def _type_info(record: type) -> inspect.Type:
    return inspect.type_info(record)


def _check(value: Any, wanted: inspect.Type, source: Source, faults: list[Diagnostic]) -> Any:
    """The value, ready to convert. msgspec alone would stop at one fault, and not name its key."""
    options = wanted.types if isinstance(wanted, inspect.UnionType) else (wanted,)
    chosen = next((each for each in options if _takes(each, value)), None)
    match chosen:
        case inspect.StructType():
            return _check_record(value, chosen, source, faults)
        case inspect.DictType(value_type=member):
            return {key: _check(value[key], member, source.child(key), faults) for key in value}
        case inspect.VarTupleType(item_type=item):
            return [_check(each, item, source.child(i), faults) for i, each in enumerate(value)]
        case None:
            if value is None and isinstance(wanted, inspect.StructType):
                return _check_record({}, wanted, source, faults)
            flag = _OLD_BOOLEANS.get(str(value).lower())
            if flag is not None and any(_takes(each, flag) for each in options):
                return flag
            faults.append(_wrong_value(value, options, source))
    return value


def _check_record(
    value: dict[str, Any], record: inspect.StructType, source: Source, faults: list[Diagnostic]
) -> dict[str, Any]:
    fields = {field.encode_name: field for field in record.fields}
    checked = {}
    for key, member in value.items():
        if key not in fields:
            message = f"unknown key {key!r}.{suggest(key, fields)}"
            hint = f"the keys here are {', '.join(sorted(fields))}"
            faults.append(Diagnostic("unknown-key", "error", source.child(key), message, hint))
        # A key with nothing after it, as when its lines are commented out, is as good as absent.
        elif member is not None or isinstance(fields[key].type, inspect.AnyType):
            checked[key] = _check(member, fields[key].type, source.child(key), faults)
            if problem := problem_with(key, member):
                faults.append(Diagnostic("bad-value", "error", source.child(key), problem))
    for key, field in fields.items():
        if field.required and key not in checked:
            faults.append(Diagnostic("missing-key", "error", source, f"{key!r} is missing"))
    return checked


def _takes(kind: inspect.Type, value: Any) -> bool:
    if isinstance(kind, inspect.LiteralType):
        return any(type(each) is type(value) and each == value for each in kind.values)
    return type(kind) not in _KINDS or type(value) in _KINDS[type(kind)][0]


def _one_of(names: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _wrong_value(value: Any, options: tuple[inspect.Type, ...], source: Source) -> Diagnostic:
    literals = [v for each in options if isinstance(each, inspect.LiteralType) for v in each.values]
    kinds = [_KINDS[type(each)][1] for each in options if type(each) in _KINDS]
    expected = [*filter(None, kinds), *(json.dumps(each).strip('"') for each in literals)]
    # Text is not repeated where it could be a credential.
    names: dict[type, str] = {
        dict: "a mapping",
        list: "a list",
        str: repr(value) if literals else "text",
    }
    found = names.get(type(value)) or json.dumps(value, default=str)
    message = f"expected {_one_of(expected)}, found {found}."
    message += suggest(str(value), (each for each in literals if isinstance(each, str)))
    hint = ""
    if "text" in kinds and isinstance(value, int | float):
        hint = "put quotes around it"
    elif "a list" in kinds and value is not None:
        hint = "put it in brackets, or start its line with '- '"
    elif options and isinstance(options[0], inspect.StructType):
        hint = f"its keys are {', '.join(sorted(field.encode_name for field in options[0].fields))}"
    return Diagnostic("bad-value", "error", source, message, hint)
