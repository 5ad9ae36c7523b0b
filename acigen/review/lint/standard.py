"""Runs openapi-spec-validator, finds the place of each error, and loads only what acigen may."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from jsonschema.exceptions import ValidationError
from jsonschema.validators import validator_for
from jsonschema_path import SchemaPath
from openapi_spec_validator import schemas, validation
from openapi_spec_validator.shortcuts import get_validator_cls
from openapi_spec_validator.validation.exceptions import ValidatorDetectError
from openapi_spec_validator.validation.keywords import (
    PathValidator,
    ResponseValidator,
    SchemasValidator,
)
from referencing.exceptions import Unresolvable

from acigen.spec.documents import Document, is_url
from acigen.spec.ir import Source
from acigen.spec.raw import Defect
from acigen.spec.refs import Refs

from .findings import Finding

_LONGEST = 160
# The validator's checks assume a well-formed spec, and raise one of these where it is not.
_STUMBLES = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    re.error,
)
_META_SCHEMAS = {
    validation.OpenAPIV2SpecValidator: schemas.schema_v2,
    validation.OpenAPIV30SpecValidator: schemas.schema_v30,
    validation.OpenAPIV31SpecValidator: schemas.schema_v31,
    validation.OpenAPIV32SpecValidator: schemas.schema_v32,
}
_FIXES = {
    "required": "add it",
    "additionalProperties": "remove the key, mend its spelling, or start it with x-",
    "type": "give a value of that type",
    "enum": "give one of those values",
}


class Validation:
    """One spec's run. Afterwards, `documents` holds every file that it is made of."""

    def __init__(self, document: Document, root: Path | None, allowed: Sequence[str]) -> None:
        self._main = Source(document.location)
        self._refs = Refs(document, root, allowed)
        self._found: list[Finding] = []
        self.documents = {self._main: document.value}

    def findings(self) -> list[Finding]:
        spec, file = self.documents[self._main], self._main.file
        try:
            usual = get_validator_cls(spec)
        except ValidatorDetectError, TypeError:
            key = "openapi" if "openapi" in spec else "swagger"
            message = f"the validator knows no version {spec[key]!r}"
            self._add([key], message, 'write it in full and in quotes, such as "3.1.0" or "2.0"')
            return self._found
        checks = {name: self._placed(check) for name, check in usual.keyword_validators.items()}
        base = file if is_url(file) else Path(file).absolute().as_uri()
        root = SchemaPath.from_dict(
            spec, base_uri=base, handlers=_ForEveryScheme(self._load), resolved_cache_maxsize=1024
        )
        validator = type("Validator", (usual,), {"keyword_validators": checks})(root)
        of_schemas = validator.keyword_validators_registry["schema"]
        of_schemas.visited_schema_ids, of_schemas.meta_checked_schema_ids = _Seen(), _Seen()
        if list(validator.iter_errors()):
            # These come from the meta-schema, through a quick engine that explains them poorly.
            meta = dict(_META_SCHEMAS[usual])
            for error in validator_for(meta)(meta).iter_errors(spec):
                self._add_error([], error)
        # The meta-schema and a later check may tell the same fault in other words.
        distinct = {
            (str(each.source), each.message.partition(" [")[0]): each for each in self._found
        }
        return [distinct[key] for key in sorted(distinct)]

    def _placed(self, check: Any) -> type:
        """The check, with its errors recorded here: its own have no place, and can end the run."""

        def call(own: Any, *arguments: Any, **options: Any) -> Iterator[ValidationError]:
            path = next(each for each in arguments if isinstance(each, SchemaPath))
            if issubclass(check, (PathValidator, ResponseValidator)) and arguments[0][:2] == "x-":
                return iter(())  # an extension, which the validator mistakes for one of these
            try:
                for error in check.__call__(own, *arguments, **options):
                    is_default = hasattr(own, "value_validator_cls")
                    self._add_error([*path.parts, "default"] if is_default else path.parts, error)
            except Unresolvable:
                self._add_dead_ref(path.parts)
            except _STUMBLES as error:
                message = f"the validator cannot read this part ({type(error).__name__}: {error})"
                self._add(path.parts, message, "compare it with the OpenAPI standard")
            return iter(())

        def call_for_each(own: Any, path: SchemaPath) -> Iterator[ValidationError]:
            # The validator's own loop over named schemas ends at the first dead reference.
            for name in path.keys():  # noqa: SIM118
                yield from own.schema_validator(path / name)

        method = call_for_each if check is SchemasValidator else call
        return type(check.__name__, (check,), {"__call__": method})

    def _load(self, uri: str) -> Any:
        if uri.startswith("file:"):  # as the spec would write it, so that places read the same
            path = os.path.relpath(url2pathname(urlsplit(uri).path), Path(self._main.file).parent)
            uri = uri if is_url(self._main.file) else quote(Path(path).as_posix())
        value, source = self._refs.target(uri, self._main)
        self.documents[source] = value
        return value

    def _add_error(self, keys: Sequence[Any], error: ValidationError) -> None:
        error = _most_telling(error)
        path = list(error.absolute_path or ()) if error.validator else []
        message = error.message
        if len(shown := repr(error.instance)) > 40:
            message = message.replace(shown, "this value")
        if keys and keys[-1] == "default":
            message = f"the default does not fit its schema: {message}"
        fix = _FIXES.get(str(error.validator), "mend it in the spec, or with an overlay")
        self._add([*keys, *path], message, fix)

    def _add_dead_ref(self, keys: Sequence[Any]) -> None:
        try:
            self._refs.follow(*self._refs.target(_reference(keys), self._main))
        except Defect as defect:
            cause = defect.diagnostic
            self._found.append(
                Finding(cause.code, cause.source, cause.message, cause.hint, level="error")
            )

    def _add(self, keys: Sequence[Any], message: str, fix: str) -> None:
        try:
            source = self._refs.target(_reference(keys), self._main)[1]
        except Defect:
            source = self._main.child(*keys)
        if len(message) > _LONGEST:
            message = f"{message[: _LONGEST // 4]} … {message[-_LONGEST * 3 // 4 :]}"
        self._found.append(Finding("invalid-spec", source, message, fix, level="error"))


class _Seen(set[int]):
    """In place of the validator's lists of what it has seen, which take quadratic time."""

    append = set.add


class _ForEveryScheme(dict[str, Callable[[str], Any]]):
    """Handlers of references. For a scheme that has none, the validator would fetch by itself."""

    def __init__(self, load: Callable[[str], Any]) -> None:
        self._load = load

    def __contains__(self, scheme: object) -> bool:
        return True

    def __missing__(self, scheme: str) -> Callable[[str], Any]:
        return self._load


def _reference(keys: Sequence[Any]) -> str:
    return "#" + quote(Source("").child(*keys).pointer)


def _most_telling(error: ValidationError) -> ValidationError:
    """In a choice between an object and a reference, the fault of the object."""
    while inner := [each for each in error.context or () if "'$ref' is a" not in each.message]:
        # A wrong `in` or `type` only rules a choice out, unless it rules out all of them.
        ruled_out = {
            e.schema_path[0]
            for e in inner
            if list(e.path) in (["in"], ["type"]) and e.validator == "enum"
        }
        inner = [each for each in inner if each.schema_path[0] not in ruled_out] or inner
        error = max(inner, key=lambda each: len(each.absolute_path))
        alike = [e for e in inner if (e.validator, e.path) == ("enum", error.path)]
        if error in alike:
            values = [value for each in alike for value in cast(list[Any], each.validator_value)]
            error.message = f"{error.instance!r} is not one of {values}"
    return error
