"""Finds whether a read gives a list, and how the backend pages it."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from acigen.design.fields import Field
from acigen.runtime.paging.model import Paging, Style
from acigen.runtime.paging.names import Role, plain, roles, walk
from acigen.spec.ir import Operation, Schema

Path = tuple[str, ...]

# Parameter names without case or punctuation, the most telling first.
_SIZE = re.compile(
    r"(page|pagination|paging)?(perpage|pagesize|limit|size)|(items|results|records)perpage|pagelen"
    r"|(page)?max(results?|items|records|pagesize|count|entries|rows|keys)|top|take|count|rows|max"
)
_WEAK_SIZE = frozenset(("size", "count", "rows", "max", "top", "take"))  # only beside a position
_PAGE = re.compile(r"(pagination|paging)?page(number|num|no|index|nr)?|currentpage|current")
_OFFSET = re.compile(
    r"(page|pagination|paging)?offset|skip|skipcount|startindex|startat|start|from"
)
_CURSOR = re.compile(
    r"(next|start|after)?(page|paging|pagination)?cursor|(next)?(page|paging|pagination|continuation)"
    r"(token|key)|nexttoken|skiptoken|continuation|continue|scrollid|nextpage|next"
)
_WEAK_CURSOR = re.compile(r"(next|page)?(marker|after)|bookmark|offset|page|start|starttoken")
_AFTER_ITEM = re.compile(r"startingafter|startafter|afterid|after")
_BACKWARDS = re.compile(r"endingbefore|beforeid|before|pagebefore|prev(ious)?(cursor|pagetoken)")
_LISTS = frozenset(
    "items data results records content list rows values value entries elements".split()
)
_BESIDE_A_LIST = frozenset(
    "object kind type ok success status code message msg error errors warnings etag requestid "
    "incompleteresults odatacontext took".split()
)
_MOST = re.compile(
    r"(?:\bmax(?:imum)?(?: value| allowed| page size)?(?: is| of|:|\.)?|\bup to|\bat most|最大[为值]?|between 1 and)"
    r"\s*`?(\d{1,3}(?:,?\d{3})?)\b",
    re.IGNORECASE,
)
_FIRST = re.compile(
    r"\b(0|1|zero|one)[- ](?:based|indexed)|\b(?:start|begin)(?:s|ing|ning)? (?:at|from|with) "
    r"(?:page )?`?(0|1|zero|one)\b|first (?:page|item|result|record) is `?(0|1)\b|从\s*第?([01])\s*页?开始",
    re.IGNORECASE,
)
_OF_ITEMS = re.compile(
    r"\b(offset|skip|index|pagina|paging|first (item|result|record))", re.IGNORECASE
)
_OF_TIME = re.compile(r"\b(time|date|timestamp|epoch|seconds|utc|bytes?)\b", re.IGNORECASE)


def find_paging(
    operation: Operation, fields: Sequence[Field], reply: Schema | None
) -> Paging | None:
    """None unless the reply is a list. What is not clear stays an argument, and we cut the list."""
    if reply is None:
        return None
    fields = [each for each in fields if each.binding.location in ("query", "body")]
    size = _find(fields, _SIZE, _is_number)
    paged = size or any(_find(fields, names, _is_scalar) for names in (_PAGE, _OFFSET, _CURSOR))
    items = _find_list(reply, bool(paged))
    if items is None:
        return None
    told = _Told(operation, reply, items)
    style, position, last_item = _find_position(fields, size, told)
    if position and size and _place(size) != _place(position):
        size = None
    if size and not position and style == "none" and plain(size.binding.wire) in _WEAK_SIZE:
        size = None
    if size and style == "none" and _has_unknown_position(fields):
        size = size if size.binding.wire == "limit" else None
    location, under = _place(position or size)
    paging = Paging(
        style, items, location, under, last_item=last_item, link_header=told.link_header
    )
    if size:
        least, most = _bounds(size)
        paging = replace(paging, size=size.binding.wire, min_size=least, max_size=most)
    if position:
        first = _first(position, style) if style in ("page", "offset") else None
        required = position.binding.required
        paging = replace(
            paging, position=position.binding.wire, first=first, position_required=required
        )
    if style == "cursor":
        back = (each for each in fields if _BACKWARDS.fullmatch(plain(each.binding.wire)))
        unused = tuple(
            each.binding.wire for each in back if _is_token(each) and not each.binding.required
        )
        paging = replace(paging, unused=unused)
    if style == "link":
        filters = tuple(each.binding.wire for each in fields if each is not size)
        paging = replace(paging, filters=filters)
    numbers = [each for each in (size, position if style != "cursor" else None) if each]
    quoted = location == "body" and any(each.schema.types == ("string",) for each in numbers)
    return replace(paging, quoted=quoted)


def wire_parameters(paging: Paging) -> set[str]:
    return {paging.size, paging.position, *paging.unused} - {""}


class _Told:
    """What the spec says that a reply tells about the next page."""

    def __init__(self, operation: Operation, reply: Schema, items: Path) -> None:
        successes = [each for code, each in operation.responses.items() if code.startswith("2")]
        self.link_header = any("link" in each.headers for each in successes)
        # The next cursor may sit in the envelope, beside what `reply` describes.
        wholes = [content.schema for each in successes for content in each.contents.values()]
        self.fields = [
            found
            for schema in (reply, *wholes)
            for found in walk(schema.properties, lambda each: each.properties or None, items)
        ]
        for key in items:
            reply = reply.properties[key]
        self.item = reply.items

    def has(self, role: Role) -> bool:
        is_flag = role == "more"
        return any(
            role in its and ("boolean" in each.types) == is_flag for _, its, each in self.fields
        )

    def names(self, wire: str) -> bool:
        return any(plain(path[-1]) == plain(wire) for path, _, _ in self.fields)

    @property
    def next_url(self) -> bool:
        return self.link_header or any(
            "next" in its
            and (
                each.format in ("uri", "url")
                or re.search("url|uri|link|href", plain("".join(path)))
            )
            for path, its, each in self.fields
        )

    @property
    def item_has_id(self) -> bool:
        kinds = (self.item.variants or (self.item,)) if self.item else ()
        return bool(kinds) and all("id" in each.properties for each in kinds)


def _find_position(
    fields: Sequence[Field], size: Field | None, told: _Told
) -> tuple[Style, Field | None, str]:
    """The style, its parameter, and the field of the last item that is the cursor, if one is."""
    leads_on = told.has("next") or told.has("cursor") or told.link_header
    cursor = _find(fields, _CURSOR, _is_token)
    page = _find(fields, _PAGE, _is_number)
    if cursor and (leads_on or not (page or told.fields)):
        return "cursor", cursor, ""
    if page and (size or plain(page.binding.wire) != "current"):
        return "page", page, ""
    offset = _find(fields, _OFFSET, lambda each: _is_offset(each, size))
    if offset and not (_is_token(offset) and told.has("next") and told.names(offset.binding.wire)):
        return "offset", offset, ""
    after = _find(fields, _AFTER_ITEM, _is_scalar)
    is_id = after and (
        plain(after.binding.wire) != "after" or re.search(r"\bid\b", after.description, re.I)
    )
    if after and is_id and not told.has("next") and told.has("more") and told.item_has_id:
        return "cursor", after, "id"
    weak = _find(fields, _WEAK_CURSOR, _is_token) or (after if after and _is_token(after) else None)
    if weak and (leads_on or told.names(weak.binding.wire)):
        return "cursor", weak, ""
    if cursor and plain(cursor.binding.wire).endswith(("cursor", "token")) and not told.has("more"):
        return "cursor", cursor, ""
    return ("link" if told.next_url or told.has("next") else "none"), None, ""


def _find_list(reply: Schema, paged: bool, depth: int = 0) -> Path | None:
    if "array" in reply.types:
        return ()
    properties = reply.properties
    content = {
        name: each for name, each in properties.items() if not _is_about_the_list(name, each)
    }
    lists = [name for name, each in content.items() if each.types == ("array",)]
    if len(content) == 1 and lists:
        return (lists[0],)
    if len(content) == 1 and depth < 2 and (paged or plain(next(iter(content))) in _LISTS):
        ((name, inner),) = content.items()
        path = _find_list(inner, paged, depth + 1)
        return None if path is None else (name, *path)
    if not paged and not any(roles(name) & {"next"} for name in properties):
        return None
    of_objects = [
        name
        for name in lists
        if (item := content[name].items) and (item.properties or item.variants)
    ]
    for candidates in ([name for name in lists if plain(name) in _LISTS], lists, of_objects):
        if len(candidates) == 1 and ("id" not in properties or plain(candidates[0]) in _LISTS):
            return (candidates[0],)
    return None


def _is_about_the_list(name: str, schema: Schema) -> bool:
    if plain(name) in _BESIDE_A_LIST:
        return True
    if "array" in schema.types:
        return plain(name) == "links"
    return bool(roles(name))


def _find(
    fields: Sequence[Field], names: re.Pattern[str], fits: Callable[[Field], bool]
) -> Field | None:
    found = [each for each in fields if names.fullmatch(plain(each.binding.wire)) and fits(each)]
    return min(
        found,
        key=lambda each: (each.deprecated, plain(each.binding.wire) in _WEAK_SIZE),
        default=None,
    )


def _place(field: Field | None) -> tuple[Literal["query", "body"], Path]:
    return (
        ("body", field.binding.under)
        if field and field.binding.location == "body"
        else ("query", ())
    )


def _has_unknown_position(fields: Sequence[Field]) -> bool:
    """If so, a longer first page is no way on: the caller's position may count in pages."""
    return any(
        "page" in plain(each.binding.wire) and not _SIZE.fullmatch(plain(each.binding.wire))
        for each in fields
    )


def _is_scalar(field: Field) -> bool:
    return set(field.schema.types) <= {"string", "integer", "number"} and not field.schema.enum


def _is_number(field: Field) -> bool:
    """Specs often declare numbers as strings; then the prose must not speak of a token."""
    if not _is_scalar(field):
        return False
    numeric = bool({"integer", "number"} & set(field.schema.types))
    return numeric or not re.search(
        "cursor|token|opaque|next_?page", field.description, re.IGNORECASE
    )


def _is_token(field: Field) -> bool:
    if not _is_scalar(field) or field.schema.format in ("date", "date-time"):
        return False
    clear = plain(field.binding.wire).endswith(("cursor", "token"))
    return clear or (
        "integer" not in field.schema.types
        and "number" not in field.schema.types
        and not _OF_TIME.search(field.description)
    )


def _is_offset(field: Field, size: Field | None) -> bool:
    name, prose = plain(field.binding.wire), field.description
    if not _is_number(field) or field.schema.format in ("date", "date-time"):
        return False
    if name in ("start", "from", "startat"):
        counted = field.schema.default in (0, 1) or _OF_ITEMS.search(prose)
        return bool(size and counted and not _OF_TIME.search(prose))
    return bool(size or (_OF_ITEMS.search(prose) and not _OF_TIME.search(prose)) or not prose)


def _bounds(size: Field) -> tuple[int, int | None]:
    limits = size.schema.limits
    most = limits.get("maximum", limits.get("exclusiveMaximum", 0) - 1)
    if most < 1 and (stated := _MOST.search(size.description)):
        most = int(stated[1].replace(",", ""))
    return max(int(limits.get("minimum", 1)), 1), int(most) if 1 <= most < 1_000_000 else None


def _first(position: Field, style: Style) -> int | None:
    schema = position.schema
    if stated := _FIRST.search(position.description):
        return int(any(word and word.lower() in ("1", "one") for word in stated.groups()))
    if str(schema.default) in ("0", "1"):
        return int(schema.default)
    if schema.limits.get("minimum") == 1:
        return 1
    # A minimum of 0 proves nothing for pages: many backends read 0 as 1.
    return 0 if style == "offset" else None
