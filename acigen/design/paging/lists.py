"""Where the list is in a reply, and what the reply tells about the next page."""

from acigen.runtime.paging.names import Role, plain, roles, walk
from acigen.spec.ir import Operation, Schema

type Path = tuple[str, ...]

_LISTS = frozenset(
    "items data result results records content list rows values value entries elements hits".split()
)
_BESIDE_A_LIST = frozenset(
    "object kind type ok success status code message msg error errors warnings etag requestid "
    "incompleteresults odatacontext took links responsemetadata".split()
)


def is_undescribed(operation: Operation, reply: Schema | None) -> bool:
    """Whether the reply is JSON, for all that the spec says, but of no stated shape."""
    kinds = [
        kind
        for code, each in operation.responses.items()
        if code.startswith("2")
        for kind in each.contents
    ]
    if operation.method == "HEAD" or (
        kinds and not any("json" in kind or "*/*" in kind for kind in kinds)
    ):
        return False
    if reply is None:
        return True
    described = not all(_is_about_the_list(*field) for field in reply.properties.items())
    is_map = isinstance(reply.additional, Schema) and bool(reply.additional.types)
    return set(reply.types) <= {"object"} and not described and not is_map and not _arrays(reply)


def find_list(reply: Schema, paged: bool, depth: int = 0) -> Path | None:
    """An object is a list if it holds little else, or if it is paged and one array stands out."""
    if "array" in reply.types:
        return ()
    properties = reply.properties
    content = {
        name: each for name, each in properties.items() if not _is_about_the_list(name, each)
    }
    lists = [name for name in _arrays(reply) if name in content]
    if len(content) == 1 and lists:
        return (lists[0],)
    if len(content) == 1 and depth < 2:
        ((name, inner),) = content.items()
        path = find_list(inner, paged, depth + 1) if paged or plain(name) in _LISTS else None
        return None if path is None else (name, *path)
    if not paged and not any("next" in roles(name) for name in properties):
        return None
    lists = lists if content else _arrays(reply)
    usual = [name for name in lists if plain(name) in _LISTS]
    of_objects = [
        name for name in lists if any(each.properties for each in _kinds(properties[name].items))
    ]
    # An object with an id is one thing, whatever lists it has.
    for candidates in (usual,) if "id" in properties else (usual, lists, of_objects):
        if len(candidates) == 1:
            return (candidates[0],)
    return None


class Told:
    """The fields that the spec declares around the list."""

    def __init__(self, operation: Operation, reply: Schema | None, items: Path) -> None:
        successes = [each for code, each in operation.responses.items() if code.startswith("2")]
        self.link_header = any("link" in each.headers for each in successes)
        # The next cursor may sit in the envelope, beside what `reply` describes.
        wholes = [content.schema for each in successes for content in each.contents.values()]
        self._fields = [
            found
            for schema in filter(None, (reply, *wholes))
            for found in walk(schema.properties, lambda each: each.properties or None, items)
        ]
        for key in items:
            reply = reply and reply.properties[key]
        kinds = _kinds(reply and reply.items)
        self.item_has_id = bool(kinds) and all("id" in each.properties for each in kinds)

    def has(self, role: Role) -> bool:
        is_flag = role == "more"
        return any(
            role in its and ("boolean" in each.types) == is_flag for _, its, each in self._fields
        )

    def names(self, wire: str) -> bool:
        return any(plain(path[-1]) == plain(wire) for path, _, _ in self._fields)

    def gives_next(self, wire: str) -> bool:
        """Such as `next_page.offset` for `offset`."""
        return any(
            "next" in its and plain(path[-1]).endswith(plain(wire)) for path, its, _ in self._fields
        )


def _arrays(schema: Schema) -> list[str]:
    return [name for name, each in schema.properties.items() if each.types == ("array",)]


def _kinds(item: Schema | None) -> tuple[Schema, ...]:
    return (item.variants if item.variants and not item.properties else (item,)) if item else ()


def _is_about_the_list(name: str, schema: Schema) -> bool:
    return plain(name) in _BESIDE_A_LIST or ("array" not in schema.types and bool(roles(name)))
