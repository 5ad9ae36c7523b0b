"""Which operations become tools, and how acigen.yaml names one."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from fnmatch import fnmatchcase

from acigen.design.config import Config, Filter
from acigen.design.endpoints import Endpoint
from acigen.design.faults import CONFIG, refused, stale
from acigen.spec.ir import Operation, Source

_METHODS = frozenset("DELETE GET HEAD OPTIONS PATCH POST PUT QUERY TRACE".split())
_OPERATIONAL = re.compile(
    r"(?:/[\w-]+)?/(?:actuator|debug/(?:pprof|vars))(?:/.*)?"
    r"|(?:/api)?(?:/v\d+)?/(?:health(?:z|/(?:live|ready)\w*)?|livez|readyz|-/(?:healthy|ready))"
    r"|/(?:v\d/api-docs|swagger-ui|swagger-resources)(?:[/.].*)?"
)


class Selectors:
    """Finds an operation by "METHOD /path" or its id, either of which may follow "service: "."""

    def __init__(self, endpoints: Sequence[Endpoint]) -> None:
        self._found: dict[str, list[Endpoint]] = defaultdict(list)
        for endpoint in endpoints:
            for selector in _selectors(endpoint.operation):
                self._found[selector].append(endpoint)

    def find(self, selector: str, source: Source) -> Endpoint:
        spelt = re.sub(
            r"\b[a-z]+(?= +/)", lambda method: method[0].upper(), " ".join(selector.split())
        )
        found = self._found.get(spelt)
        if not found:
            raise stale(source, "operation", selector, self._found)
        if len(found) > 1:
            choices = " or ".join(f'"{each.id}"' for each in found[:3])
            raise refused(source, f"{selector!r} names several operations", f"write {choices}")
        return found[0]


def _selectors(operation: Operation) -> list[str]:
    names = filter(None, (operation.key, operation.id))
    return [prefix + name for name in names for prefix in ("", f"{operation.service}: ")]


def check_filters(config: Config, endpoints: Sequence[Endpoint]) -> None:
    for key, filters in ("include", config.include), ("exclude", config.exclude):
        for index, each in enumerate(filters):
            source = CONFIG.child(key, index)
            if each == Filter():
                raise refused(
                    source, "a filter needs a service, tag, path, method, risk or operation"
                )
            methods = _METHODS | {endpoint.operation.method for endpoint in endpoints}
            if each.method and not any(_matches(m, each.method.upper()) for m in methods):
                raise stale(source.child("method"), "method", each.method.upper(), methods)
            for kind in "service", "tag", "path", "operation":
                if pattern := getattr(each, kind):
                    known = {value for e in endpoints for value in _values(e, kind)}
                    if not any(_matches(value, pattern) for value in known):
                        raise stale(source.child(kind), kind, pattern, known)


def why_skipped(endpoint: Endpoint, config: Config, had_tool: Container[Endpoint]) -> str:
    operation = endpoint.operation
    if endpoint.config and endpoint.config.exclude:
        return "excluded by x-acigen"
    if why := why_filtered(endpoint, config):
        return why
    including = [each for each in config.include if _selects(each, endpoint)]
    if endpoint in had_tool or any(
        each.operation or each.path == operation.path for each in including
    ):
        return ""
    if operation.deprecated:
        return "deprecated"
    asked_for = any(each.tag or _OPERATIONAL.match(each.path.rstrip("/*")) for each in including)
    return (
        "operational endpoint" if _OPERATIONAL.fullmatch(operation.path) and not asked_for else ""
    )


def why_filtered(endpoint: Endpoint, config: Config) -> str:
    if any(_selects(each, endpoint) for each in config.exclude):
        return "excluded in acigen.yaml"
    if config.include and not any(_selects(each, endpoint) for each in config.include):
        return "not included in acigen.yaml"
    return ""


def _selects(wanted: Filter, endpoint: Endpoint) -> bool:
    if wanted.risk and wanted.risk != endpoint.risk:
        return False
    if wanted.method and not _matches(endpoint.operation.method, wanted.method.upper()):
        return False
    return all(
        any(_matches(value, pattern) for value in _values(endpoint, kind))
        for kind in ("service", "tag", "path", "operation")
        if (pattern := getattr(wanted, kind))
    )


def _values(endpoint: Endpoint, kind: str) -> Sequence[str]:
    operation = endpoint.operation
    if kind == "operation":
        return _selectors(operation)
    return operation.tags if kind == "tag" else [getattr(operation, kind)]


def _matches(value: str, pattern: str) -> bool:
    return value == pattern or fnmatchcase(value, pattern)
