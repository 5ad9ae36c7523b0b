"""Finds the operation that a recorded request called, behind any host or gateway prefix."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from urllib.parse import parse_qsl, unquote

from acigen.spec.ir import Api, Operation, Server
from acigen.spec.parameters import PLACEHOLDER

type Values = dict[str, str]  # by wire name
type Match = tuple[Operation, Values]

_URL = re.compile(r"(?:[\w{}]*:?//(?P<host>[^/?#]*))?(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?")
_PREFIX = re.compile(r"(/([a-z][a-z_.-]*\d?|v\d[\w.]*))*", re.IGNORECASE)  # names, and no ids
_HOLDS_SLASHES = re.compile(r"path|file|^ref$|key$", re.IGNORECASE)


def operation_name(operation: Operation) -> str:
    return f"{operation.service}: {operation.key}"


def _split(url: str) -> tuple[str, str, str]:
    match = _URL.match(url)
    assert match  # every part is optional
    return (match["host"] or "").lower(), "/" + match["path"].strip("/"), match["query"] or ""


def _with_defaults(server: Server) -> str:
    return PLACEHOLDER.sub(lambda found: server.variables.get(found[1], ""), server.url)


class _Route:
    def __init__(self, operation: Operation, api: Api) -> None:
        self.operation, self.servers = operation, operation.servers or api.servers
        _, self.path, query = _split("/" + operation.path.lstrip("/"))
        self.constants = {key: value for key, value in parse_qsl(query) if "{" not in value}
        self.literals = [each for each in self.path.split("/") if each and "{" not in each]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        texts = PLACEHOLDER.split(self.path.rstrip("/"))
        groups = ["([^/]+)"] * len(texts[1::2])
        if groups and not texts[-1] and _HOLDS_SLASHES.search(texts[-2]):
            groups[-1] = "(.+)"
        pairs = zip(map(re.escape, texts[::2]), [*groups, "/?$"], strict=True)
        return re.compile("".join(text + group for text, group in pairs))

    @cached_property
    def places(self) -> list[tuple[str, str]]:
        """The host and base path of each server."""
        urls = map(_with_defaults, self.servers)
        return [(host, path.rstrip("/")) for host, path, _ in map(_split, urls)] or [("", "")]

    def fit(self, prefix: str, host: str, peer: str) -> tuple[int, ...] | None:
        """How well it explains a request that has `prefix` before its path. Higher is better."""
        bases = [base for _, base in self.places]
        if prefix not in bases and not (self.literals and _PREFIX.fullmatch(prefix)):
            return None
        base = max((each for each in bases if prefix.endswith(each)), key=len, default="")
        return (
            len(PLACEHOLDER.sub("", self.path).replace("/", "")) + len(base.replace("/", "")),
            -len(prefix.removesuffix(base)),
            len(self.constants),
            any(host == each for each, _ in self.places),
            self.operation.service.lower() in f"{host}{prefix} {peer}".lower(),
        )


class Routes:
    def __init__(self, apis: Sequence[Api]) -> None:
        routes = [_Route(operation, api) for api in apis for operation in api.operations]
        self.by_name = {operation_name(each.operation): each.operation for each in routes}
        # Filed under its rarest segment, so that a request meets only a few.
        counts = Counter(segment for route in routes for segment in route.literals)
        self._filed: dict[tuple[str, str], list[_Route]] = defaultdict(list)
        for route in routes:
            rarest = min(route.literals, key=counts.__getitem__, default="")
            self._filed[route.operation.method, rarest].append(route)

    def match(self, method: str, url: str, peer: str = "") -> Match | None:
        """None also where two operations fit equally well. `peer` names the service, if known."""
        host, path, query = _split(url)
        values = dict(parse_qsl(query))
        fits = []
        for segment in set(path.split("/")):
            for route in self._filed.get((method.upper(), segment), ()):
                found = route.constants.items() <= values.items() and route.pattern.search(path)
                if found and (fit := route.fit(path[: found.start()], host, peer)):
                    fits.append((fit, route, found))
        fits.sort(key=lambda each: each[0], reverse=True)
        if not fits or (len(fits) > 1 and fits[0][0] == fits[1][0]):
            return None
        _, route, found = fits[0]
        for name, value in zip(PLACEHOLDER.findall(route.path), found.groups(), strict=True):
            if not value.startswith(("{", ":", "<")):  # a route's template, not a value
                values[name] = unquote(value)
        return route.operation, values
