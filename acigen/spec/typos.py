"""Misspelt keys, where overlooking one would change a request."""

from functools import lru_cache

from acigen.spec.ir import Source
from acigen.spec.raw import Raw, suggest
from acigen.spec.refs import Refs

_KEYS = {
    "operation": "tags summary description externalDocs operationId parameters requestBody responses"
    " callbacks deprecated security servers consumes produces schemes",
    "parameter": "name in description required deprecated allowEmptyValue style explode allowReserved"
    " schema example examples content type format items collectionFormat default enum pattern"
    " minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems"
    " uniqueItems multipleOf",
    "request body": "description content required schema",
}
_KNOWN = {kind: frozenset(keys.split()) for kind, keys in _KEYS.items()}


def report_typos(refs: Refs, raw: Raw, kind: str, source: Source) -> None:
    for key in sorted(raw.keys() - _KNOWN[kind]):
        if not key.startswith("x-") and (near := _nearest(key, kind)):
            message = f"the {kind} has the unknown key {key!r}, which is ignored"
            refs.warn("misspelt-key", source.child(key), message, near.strip())


@lru_cache(maxsize=256)
def _nearest(key: str, kind: str) -> str:
    return suggest(key, _KEYS[kind].split(), cutoff=0.8)
