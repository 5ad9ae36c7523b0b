"""The names that a model and a program use for an operation's inputs."""

import keyword
import zlib
from collections.abc import Container
from functools import lru_cache

from acigen.design import verbs
from acigen.design.fields import FURTHER, Field
from acigen.design.routes import KEY, Route, Segments, noun_in
from acigen.design.words import singular, snake
from acigen.runtime import reserved

# Alone, they do not say what they identify.
BARE = frozenset("id gid sid uid uuid guid name key slug number no index code identifier".split())
CALLS = (verbs.ALL - verbs.ALSO_NOUNS) | {"detail", "info"}  # segments that name no thing
_QUERY = frozenset("q keyword keywords search search_term search_text search_query term".split())
_SORT = frozenset("sort sortby order_by orderby sort_field".split())
_LONGEST = 64


def base_name(field: Field, route: Route, reads: bool, noun: str) -> str:
    """The name for a field, before it is told apart from others."""
    wire, location = field.binding.wire, field.binding.location
    if not wire:
        return "body"
    name = snake(wire)
    if location == "header":
        name = name.removeprefix("x_")
    if not name:
        return f"field_{zlib.crc32(wire.encode()):08x}"
    if location == "path":
        noun = singular_noun(_holder(route.before(wire)))
        # As orderid and cust_id: the collection's noun, run together or cut short.
        if (
            name.endswith("id")
            and len(name) > 4
            and noun.replace("_", "").startswith(name[:-2].replace("_", ""))
        ):
            name = "id"
        if name in BARE and noun:
            return f"{noun}_{name}"
    elif (
        name == "id"
        and location == "query"
        and field.binding.required
        and noun
        and not route.keys
        and "_" not in noun
    ):
        return f"{noun}_id"
    elif reads and name in _QUERY and "string" in field.schema.types:
        return "query"
    elif reads and name in _SORT and not {"asc", "ASC"} & set(map(str, field.schema.enum)):
        return "sort_by"
    return name


def _holder(segments: Segments) -> str:
    """The noun whose key comes next: in /user/info/{id} and /user/delete/{id}, the user."""
    is_call = len(segments) > 1 and segments[-2] != KEY and segments[-1] in CALLS
    return noun_in(segments[:-1] if is_call else segments)


@lru_cache(maxsize=1 << 14)
def singular_noun(segment: str) -> str:
    head, _, last = segment.rpartition("_")
    return f"{head}_{singular(last)}".lstrip("_")


def free_name(name: str, field: Field, noun: str, taken: Container[str]) -> str:
    """A valid identifier near `name` that is neither reserved nor taken."""
    if name in reserved.ARGUMENTS:
        name = f"{'server' if name == 'dry_run' else noun or 'api'}_{name}"
    wire, location = field.binding.wire, field.binding.location
    mark = f"{zlib.crc32(f'{location} {wire}'.encode()):08x}"[:4]
    further = [] if wire else ["extra_fields" if field.description == FURTHER else "request_body"]
    choices = map(_identifier, (name, snake(wire) or name, *further, f"{location}_{name}"))
    usable = (
        c for c in choices if c not in taken and c not in reserved.ARGUMENTS and len(c) <= _LONGEST
    )
    return next(usable, f"{_identifier(name)[: _LONGEST - 5]}_{mark}")


def _identifier(name: str) -> str:
    if name[0].isdigit():
        return f"field_{name}"
    return f"{name}_" if keyword.iskeyword(name) or name == "self" else name
