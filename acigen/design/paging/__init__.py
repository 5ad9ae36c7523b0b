"""Finds whether a read gives a list, and how the backend pages it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from acigen.design.fields import Field
from acigen.design.paging import parameters as names
from acigen.design.paging.lists import Told, find_list, is_undescribed
from acigen.design.paging.parameters import Candidates
from acigen.runtime.paging.model import Paging, Style
from acigen.spec.ir import Operation, Schema


def find_paging(
    operation: Operation, fields: Sequence[Field], reply: Schema | None
) -> Paging | None:
    """None unless the reply is a list. What is not clear stays an argument, and we cut the list."""
    undescribed = is_undescribed(operation, reply)
    if reply is None and not undescribed:
        return None
    found = Candidates(fields)
    items = find_list(reply, found.any_paging) if reply and not undescribed else ()
    if items is None:
        return None
    told = Told(operation, reply, items)
    style, position, last_item = _find_position(found, told)
    size = found.size(style, position)
    if undescribed and not (size and position):
        return None
    paging = Paging(
        style, items, last_item=last_item, link_header=told.link_header, undescribed=undescribed
    )
    in_header = position is not None and position is found.header_cursor
    if some := (size if in_header else position or size):
        binding = some.binding
        paging = replace(
            paging, location="body" if binding.location == "body" else "query", under=binding.under
        )
        paging = replace(paging, within=found.holder(some), unused=found.unused(size, position))
    if size:
        least, most = names.bounds(size)
        usual = names.default_size(size)
        paging = replace(
            paging, size=size.binding.wire, min_size=least, max_size=most, default_size=usual
        )
    if position:
        first, required = names.first(position, style), position.binding.required
        paging = replace(
            paging, position=position.binding.wire, first=first, position_required=required
        )
    if paging.follows_links:
        in_query = {each.binding.wire for each in fields if each.binding.location == "query"}
        filters = tuple(sorted(in_query - wire_parameters(paging)))
        paging = replace(paging, filters=filters, next_field=told.has("next"))
    numbers = [each for each in (size, position if style != "cursor" else None) if each]
    quoted = paging.location == "body" and any(each.schema.types == ("string",) for each in numbers)
    return replace(paging, quoted=quoted, position_in_header=in_header)


def wire_parameters(paging: Paging) -> set[str]:
    """The names that paging takes over, and that therefore get no argument."""
    own = () if paging.within else (paging.size, paging.position)
    return {*own, *paging.unused} - {""}


def _find_position(found: Candidates, told: Told) -> tuple[Style, Field | None, str]:
    """The style, its parameter, and the field of the last item that is the cursor, if one is."""
    leads_on = told.has("next") or told.has("cursor") or told.link_header
    cursor = found.first(names.CURSOR, names.is_token)
    page = found.first(names.PAGE, found.is_page)
    if cursor and (leads_on or not page):
        clear = leads_on or names.name_of(cursor).endswith(("cursor", "token"))
        if clear or names.speaks_of_token(cursor):
            return "cursor", cursor, ""
    if page:
        return "page", page, ""
    offset = found.first(names.OFFSET, found.is_offset)
    if offset and not (names.is_token(offset) and told.gives_next(offset.binding.wire)):
        return "offset", offset, ""
    after = found.first(names.AFTER_ITEM, names.is_scalar)
    if after and not told.has("next") and told.item_has_id:
        name = names.name_of(after)
        says_id = name == "startingafter" or re.search(r"\bid\b", after.description, re.IGNORECASE)
        if (says_id and found.any_size) or (told.has("more") and (says_id or name != "after")):
            return "cursor", after, "id"
    weak = found.first(names.MAYBE_CURSOR, names.is_token)
    if weak and (leads_on or told.names(weak.binding.wire) or names.speaks_of_token(weak)):
        return "cursor", weak, ""
    bare = found.first(names.BARE_TOKEN, lambda each: not each.binding.required)
    if bare and told.gives_next(bare.binding.wire):
        return "cursor", bare, ""
    if found.header_cursor:
        return "cursor", found.header_cursor, ""
    return ("link" if told.link_header or told.has("next") else "none"), None, ""
