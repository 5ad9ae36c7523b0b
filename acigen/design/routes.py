"""A path as the nouns and keys that it names, without versions and other scaffolding."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from acigen.design.words import Words, is_plural, mentions, snake, words

KEY = "{}"
SEARCHES = frozenset({"search", "query", "find", "filter"})  # as in /orders/search
type Segments = tuple[str, ...]

_PIECE = re.compile(r"\{([^{}]*)\}|([^/.:(){}=,;]+)")
_VERSION = re.compile(r"v\d+(?:[._]\d+)*(?:p\d)?(?:(?:alpha|beta)\d*)?|\d[\d.-]*", re.I | re.A)
_APIS = re.compile(r"(?:/v\d+)?/apis(?:/\{|$)")
# A constant key that says whose the rest of the path is, as in /providers/Acme.Storage/disks.
_NAMESPACE = re.compile(
    r"/(?:apis|providers|[a-z]+s(?=/[A-Z]\w*\.[A-Z]))/([A-Za-z]+(?:\.(?!json)\w+)+)(?=/[A-Za-z{])"
)
_QUALIFIED = re.compile(r"^[a-z]+\.[a-z]+\.(?=[a-z]\w*(?:\(|$))")  # as in /notes/acme.crm.archive
_SERVER_PAGE = re.compile(r"\.json(?=/)|(?<=\w)\.(?:as[hmp]x|asp|cgi|do|jsp|php)(?=/|$)")
_NUMBERED = re.compile(r"(\w{4,}?)_?(v\d+)")
_SCAFFOLD = frozenset({"api", "api2", "apis", "rest", "restapi", "v"})
_EXTENSION = re.compile(
    r"\.(json|xml|atom|rss|csv|tsv|pdf|html|txt|ya?ml|diff|patch|md|ics|xlsx|jpg|png|\{[^{}]*\})$"
    r"|(?<=[\w}])(\{\.?\w*(?:[Ee]xtension|[Ff]ormat)\})$"
)
CALLER = frozenset({"me", "my", "self", "myself", "current_user"})
_LOOKUPS = ("by_", "find_by", "get_by_", "query_by_", "select_by_")
_SCOPE_CHILDREN = 10


class Route(Struct, frozen=True, dict=True):
    segments: Segments  # snake_case literals, and KEY for each parameter
    keys: tuple[str, ...]  # the wire names of those parameters
    version: str = ""  # with any namespace, since both keep like paths apart
    extension: str = ""  # "csv", or "{name}" where a parameter gives it
    mount: int = 0  # how many segments come before a namespace or a version, and only say where

    @cached_property
    def literals(self) -> Segments:
        return tuple(segment for segment in self.segments if segment != KEY)

    @cached_property
    def words(self) -> Words:
        return words(" ".join(self.literals))

    @property
    def is_item(self) -> bool:
        return self.segments[-1:] == (KEY,)

    @property
    def by_id(self) -> bool:
        return self.is_item and self.keys[-1].lower().endswith("id")

    def before(self, key: str) -> Segments:
        """The segments in front of a parameter."""
        places = [index for index, segment in enumerate(self.segments) if segment == KEY]
        return self.segments[: places[self.keys.index(key)]] if key in self.keys else ()


def route_of(path: str) -> Route:
    path = re.split(r"[#?]", path)[0].rstrip("/")
    extension = _EXTENSION.search(path)
    if extension and "/" not in path[: extension.start()][-1:] and not _is_rpc_verb(path):
        path = path[: extension.start()]
    else:
        extension = None
    segments: list[str] = []
    keys: list[str] = []
    version, namespace, mount = "", "", 0
    is_about_apis = bool(_APIS.match(path))
    parts = _SERVER_PAGE.sub("", _NAMESPACE.sub(r"/#\1", path)).split("/")
    for number, part in enumerate(parts, 1):
        if part[:1] == "#":
            namespace, mount = part, len(segments)
            continue
        if _VERSION.fullmatch(part) and (part[0] in "vV" or not keys):
            version = part.lower().replace(".", "_").replace("-", "_")
            mount = mount if keys or number == len(parts) else len(segments)
            continue
        part = f"{{{part[1:]}}}" if part.startswith(":") else part
        part = "me" if part == "~" and segments[-1:] in ([], ["people"], ["users"]) else part
        part = _QUALIFIED.sub("", part) if keys or is_plural("".join(segments[-1:])) else part
        for key, literal in _PIECE.findall(part):
            if key:
                if _is_filter(segments, snake(key)):
                    segments[-1] = f"by_{segments[-1]}"
                elif segments[-1:] == [snake(key)] and KEY in segments[-2:]:
                    segments[-1] = segments[-1].removesuffix("_id")  # /runId/{runId} is a run
                keys.append(key)
                segments.append(KEY)
            elif (name := snake(literal)) and (segments or is_about_apis or name not in _SCAFFOLD):
                if numbered := _NUMBERED.fullmatch(name):
                    name, version = numbered.groups()
                segments.append(name[:-4] if name.endswith("s_api") else name)
    form = extension[1] or extension[2] if extension else ""
    return Route(
        tuple(segments),
        tuple(keys),
        "_".join(filter(None, (snake(namespace), version))),
        form,
        mount,
    )


def _is_filter(segments: list[str], key: str) -> bool:
    """As in /shops/city/{city}: a field of the collection, not a thing of its own."""
    if len(segments) < 2 or segments[-1] != key or is_plural(key) or is_lookup(key):
        return False
    goes_on = segments[-2] == KEY and "".join(segments[-3:-2]).startswith("by_")
    return goes_on or is_plural(segments[-2])


def _is_rpc_verb(path: str) -> bool:
    return path.endswith(".patch") and not path.endswith("}.patch")


@lru_cache(maxsize=1 << 14)
def noun_in(segments: Segments) -> str:
    """The last literal that names a thing, not a way to look it up."""
    named = (each for each in reversed(segments) if each != KEY and not is_lookup(each))
    return next(named, "")


def is_lookup(segment: str) -> bool:
    return segment in {"by", "id", "name", "lookup"} or segment.startswith(_LOOKUPS)


class Tree:
    """What the paths of one service say about each other."""

    def __init__(self, routes: Iterable[Route], title: str) -> None:
        self._children: dict[Segments, set[str]] = defaultdict(set)
        self._sizes: dict[Segments, int] = defaultdict(int)
        self._ends: set[Segments] = set()
        mounts = set()
        for route in routes:
            self._ends.add(route.segments)
            mounts.add(route.segments[: route.mount])
            for length, segment in enumerate(route.segments):
                self._children[route.segments[:length]].add(segment)
                self._sizes[route.segments[: length + 1]] += 1
            self._sizes[()] += 1
        self._scopes = set(filter(self._is_scope, filter(None, self._children)))
        self._scopes |= {each for each in mounts if each[-1:] == (KEY,)}
        self._lasts = Counter(each[-1] for each in self._ends if each)
        self._kinds = {each[-1] for each in self._children if each and self.is_collection(each)}
        self.top_nouns = words(
            " ".join(c for c in self._children.get((), ()) if self.is_collection((c,)))
        )
        # The name of the product, which prose repeats and tools need not.
        self.brand = next(
            (
                w
                for w in words(title.lower())[:1]
                if not mentions(words(" ".join(self._children.get((), ()))), w)
            ),
            "",
        )

    def is_collection(self, segments: Segments) -> bool:
        return KEY in self._children.get(segments, ())

    def is_kind(self, segment: str) -> bool:
        """Whether it names a collection in any of the paths."""
        return segment in self._kinds

    def ends_like_most(self, segments: Segments) -> bool:
        """Whether most paths end in its last noun, which then tells none of them apart."""
        last = segments[-1] if segments else KEY
        return last != KEY and self._lasts[last] * 2 > max(self._sizes[()], 4)

    def has_operation(self, segments: Segments) -> bool:
        return segments in self._ends

    def branches(self, segments: Segments) -> int:
        return len(self._children.get(segments, ()))

    def share(self, segments: Segments) -> float:
        """How many of the paths start so. What most of them have tells little of one."""
        return self._sizes.get(segments, 0) / self._sizes[()]

    def holds_collections(self, segments: Segments) -> int:
        return sum(
            self.is_collection((*segments, each)) for each in self._children.get(segments, ())
        )

    def is_caller(self, segments: Segments) -> bool:
        """Whether the path stands for whoever calls, as /me does."""
        if segments == ("user",):
            own = self._children.get(segments, set())
            if self.is_collection(("users",)):
                return KEY not in own or len(own) > _SCOPE_CHILDREN
            # Where collections are plural, /user/issues are the caller's; /user/list is not.
            plural = [each for each in self._children[()] if is_plural(each)]
            return any(self.is_collection((each,)) for each in plural) and all(map(is_plural, own))
        return 0 < len(segments) < 3 and segments[-1] in CALLER

    def scope_of(self, segments: Segments) -> Segments:
        """The start of a path that only says where to look, such as an account or a project."""
        for length in range(len(segments) - 1, 0, -1):
            if segments[:length] in self._scopes and segments[length] != KEY:
                return segments[:length]
        return ()

    def _is_scope(self, start: Segments) -> bool:
        if self.is_caller(start):
            return True
        if start[-1] != KEY:
            return False
        children, collections = self._children[start], self.holds_collections(start)
        if len(children) >= _SCOPE_CHILDREN and start.count(KEY) <= 2 and len(start) <= 3:
            return collections >= 2
        if collections >= 4 and len(start) == 2:
            return True
        # A container of nearly everything, whose own children are collections or namespaces.
        holds_most = self._sizes[start] * 2 > self._sizes[()] and KEY not in children
        only_a_prefix = (
            collections > 0 and not self.has_operation(start) and self._sizes[start] > 10
        )
        return holds_most and (collections >= 3 or only_a_prefix)
