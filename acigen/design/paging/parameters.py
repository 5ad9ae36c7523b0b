"""Which inputs of an operation are about paging, by name, type and prose."""

import re
from collections.abc import Callable, Sequence

from acigen.design.fields import Field
from acigen.runtime.paging.model import Style
from acigen.runtime.paging.names import plain
from acigen.runtime.plan import Binding

# Names without case or punctuation, and without a holder such as "pagination." before them.
SIZE = re.compile(
    r"(page)?(perpage|pagesize|limit|size)|(items|results|records|hits)perpage|pagelen"
    r"|(page)?max(results?|items|records|pagesize|count|entries|rows|keys)|top|take|count|rows|max|first"
)
PAGE = re.compile(r"page(number|num|no|index|nr)?|currentpage|current|p")
OFFSET = re.compile(r"(page)?offset|skip|skipcount|startindex|startat|(page)?start|from")
CURSOR = re.compile(
    r"(next|start|after)?(page)?cursor|(next)?(page|continuation)(token|key)|(next|skip)token"
    r"|continuation|continue|iterator|scrollid|nextpage|next"
)
MAYBE_CURSOR = re.compile(
    r"(next|page)?(marker|after)|bookmark|offset|page|start|start(token|key)|startingafter"
)
BARE_TOKEN = re.compile(r"token")  # a credential, unless the reply has a next one
AFTER_ITEM = re.compile(r"startingafter|startafter|afterid|after")
_HEADER_CURSOR = re.compile(r"\w{0,12}(cursor|(next|page)token|continuation(token)?)")
_BACKWARDS = re.compile(r"endingbefore|beforeid|(page)?before|prev(ious)?(cursor|pagetoken)")
_MAYBE_SIZE = frozenset("size count rows max top take first".split())  # only beside a position
_HOLDERS = "pagination|paginate|paging|pageable|pageinfo|pagerequest|searchcriteria|queryoptions"
_HOLDER = re.compile(f"page|pager|{_HOLDERS}")
_PREFIX = re.compile(f"^(?:{_HOLDERS})(?=.)")

_MOST = re.compile(
    r"(?:\bmax(?:imum)?(?: value| allowed| page size)?(?: is| of|:|\.)?|\bup to|\bat most|最大[为值]?"
    r"|between 1 and)\s*`?(\d{1,3}(?:,?\d{3})?)\b",
    re.IGNORECASE,
)
_FIRST = re.compile(
    r"\b(0|1|zero|one)[- ](?:based|indexed)|\b(?:start|begin)(?:s|ing|ning)? (?:at|from|with) "
    r"(?:page )?`?(0|1|zero|one)\b|first (?:page|item|result|record) is `?(0|1)\b|从\s*第?([01])\s*页?开始",
    re.IGNORECASE,
)
_OF_ITEMS = re.compile(
    r"\b(offset|skip|index|pagina|paging|first (item|result|record))|偏移", re.IGNORECASE
)
_OF_PAGES = re.compile(r"number|pagina|paging|results|页", re.IGNORECASE)
_OF_TIME = re.compile(r"\b(time|date|timestamp|timezone|epoch|seconds|utc|bytes?)\b", re.IGNORECASE)
_OF_TOKEN = re.compile(r"cursor|token|opaque|marker|next_?page", re.IGNORECASE)


class Candidates:
    """The query and body fields, with those inside an object such as `page` among them."""

    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = [each for each in fields if each.binding.location in ("query", "body")]
        self._in_path = [name_of(each) for each in fields if each.binding.location == "path"]
        headers = (each for each in fields if each.binding.location == "header")
        self.header_cursor = next(filter(_is_header_cursor, headers), None)
        self._holders: dict[int, Field] = {}
        self._named = [(name_of(each), each) for each in self.fields]
        for field in self.fields:
            nests = field.binding.location == "body" or field.binding.style == "deepObject"
            if nests and field.schema.properties and _HOLDER.fullmatch(plain(field.binding.wire)):
                self._open(field)
        self.any_size = self.first(SIZE, is_number) is not None
        self.any_paging = (
            self.any_size
            or self.header_cursor is not None
            or any(self.first(each, is_scalar) for each in (PAGE, OFFSET, CURSOR))
        )

    def first(self, names: re.Pattern[str], fits: Callable[[Field], bool]) -> Field | None:
        return min(self._all(names, fits), key=_is_deprecated, default=None)

    def size(self, style: Style, position: Field | None) -> Field | None:
        sizes = self._all(SIZE, is_number)
        if position and position is not self.header_cursor:
            sizes = [each for each in sizes if self._place(each) == self._place(position)]
        elif style == "none":
            # A position that we did not recognise may count in pages of the caller's size.
            unknown = any(map(PAGE.fullmatch, self._in_path)) or any(
                "page" in name and not SIZE.fullmatch(name) for name, _ in self._named
            )
            sizes = [] if unknown else [each for each in sizes if name_of(each) not in _MAYBE_SIZE]

        def rank(field: Field) -> tuple[bool, bool, bool]:
            name = name_of(field)
            return _is_deprecated(field), name in _MAYBE_SIZE, ("page" in name) != (style == "page")

        return min(sizes, key=rank, default=None)

    def holder(self, field: Field) -> str:
        return self._holders[id(field)].binding.wire if id(field) in self._holders else ""

    def unused(self, size: Field | None, position: Field | None) -> tuple[str, ...]:
        """Other ways to page, which would fight with ours, and a holder that holds no more."""
        some = position or size
        if holder := self._holders.get(id(some)):
            left = holder.schema.properties.keys() - {
                each.binding.wire for each in (size, position) if each
            }
            return () if left else (holder.binding.wire,)
        if not position:
            return ()
        others = [
            *self._all(SIZE, lambda each: is_number(each) and name_of(each) not in _MAYBE_SIZE),
            *self._all(PAGE, self.is_page),
            *self._all(OFFSET, lambda each: self.is_offset(each) and name_of(each) == "offset"),
            *self._all(
                CURSOR, lambda each: is_token(each) and name_of(each).endswith(("cursor", "token"))
            ),
            *self._all(MAYBE_CURSOR, speaks_of_token),
            *self._all(
                _BACKWARDS, lambda each: speaks_of_token(each) or name_of(each) == "endingbefore"
            ),
        ]
        spare = (
            each
            for each in others
            if each is not size and each is not position and not self.holder(each)
        )
        return tuple(sorted({each.binding.wire for each in spare if not each.binding.required}))

    def is_page(self, field: Field) -> bool:
        if name_of(field) == "p":
            return is_number(field) and "page" in field.description.lower()
        if name_of(field) == "current" or not _is_numeric(field):
            return is_number(field) and bool(self.any_size or _OF_PAGES.search(field.description))
        return is_number(field)

    def is_offset(self, field: Field) -> bool:
        prose = field.description
        if not is_number(field) or field.schema.format in ("date", "date-time"):
            return False
        counts_items = bool(_OF_ITEMS.search(prose)) and not _OF_TIME.search(prose)
        if name_of(field) in ("start", "from", "startat"):
            from_the_top = field.schema.default in (0, 1) and not _OF_TIME.search(prose)
            return self.any_size and (counts_items or from_the_top)
        return counts_items or (self.any_size and not _OF_TIME.search(prose)) or not prose

    def _all(self, names: re.Pattern[str], fits: Callable[[Field], bool]) -> list[Field]:
        return [field for name, field in self._named if names.fullmatch(name) and fits(field)]

    def _open(self, holder: Field) -> None:
        outer = holder.binding
        for name, schema in holder.schema.properties.items():
            binding = Binding(
                name, outer.location, required=name in holder.schema.required, under=outer.under
            )
            field = Field(binding, schema, schema.description, schema.source)
            self._holders[id(field)] = holder
            self._named.append(("page" if name == "number" else name_of(field), field))

    def _place(self, field: Field) -> tuple[object, ...]:
        return field.binding.location, field.binding.under, self.holder(field)


def name_of(field: Field) -> str:
    name = plain(field.binding.wire)
    bare = _PREFIX.sub("", name)
    return f"page{bare}" if bare != name and bare in ("token", "key", "number") else bare


def is_scalar(field: Field) -> bool:
    return set(field.schema.types) <= {"string", "integer", "number"} and not field.schema.enum


def is_number(field: Field) -> bool:
    """Specs often declare numbers as strings; then the prose must not speak of a token."""
    return is_scalar(field) and (_is_numeric(field) or not speaks_of_token(field))


def is_token(field: Field) -> bool:
    if not is_scalar(field) or field.schema.format in ("date", "date-time"):
        return False
    clear = name_of(field).endswith(("cursor", "token")) or speaks_of_token(field)
    return clear or not (_is_numeric(field) or _OF_TIME.search(field.description))


def speaks_of_token(field: Field) -> bool:
    return is_scalar(field) and not _is_numeric(field) and bool(_OF_TOKEN.search(field.description))


def bounds(size: Field) -> tuple[int, int | None]:
    limits = size.schema.limits
    most = limits.get("maximum", limits.get("exclusiveMaximum", 0) - 1)
    if most < 1 and (stated := _MOST.search(size.description)):
        most = int(stated[1].replace(",", ""))
    return max(int(limits.get("minimum", 1)), 1), int(most) if 1 <= most < 1_000_000 else None


def default_size(size: Field) -> int:
    default = str(size.schema.default)
    return int(default) if default.isdecimal() and len(default) < 7 else 0


def first(position: Field, style: Style) -> int | None:
    """The number of the first page or item, if the spec says."""
    schema = position.schema
    if style == "cursor":
        return None
    if stated := _FIRST.search(position.description):
        return int(any(word and word.lower() in ("1", "one") for word in stated.groups()))
    if str(schema.default) in ("0", "1"):
        return int(schema.default)
    if schema.limits.get("minimum") == 1:
        return 1
    # A minimum of 0 proves nothing for pages: many backends read 0 as 1.
    return 0 if style == "offset" else None


def _is_header_cursor(field: Field) -> bool:
    return is_scalar(field) and _HEADER_CURSOR.fullmatch(name_of(field)) is not None


def _is_numeric(field: Field) -> bool:
    return "integer" in field.schema.types or "number" in field.schema.types


def _is_deprecated(field: Field) -> bool:
    return field.deprecated or "deprecated" in field.description.lower()
