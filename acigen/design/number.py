"""Whether a tool is about one thing or many. The words and the reply decide together."""

import re

from acigen.design import verbs
from acigen.design.endpoints import Endpoint
from acigen.design.phrases import BULK, speaks_of_many
from acigen.design.quantity import Quantity, bodies_of, quantity_of
from acigen.design.readings import opening_words
from acigen.design.routes import KEY, noun_in
from acigen.design.words import (
    FIELDS,
    Words,
    as_many,
    as_one,
    is_plural,
    mentions,
    plural,
    stems,
    words,
)

_GETS_ONE = re.compile(r"[a-z]_Get(?:By|For|$)")  # where a list would be Things_List
_HOLDERS = {"array", "object"}
# A list of entries that is still one thing.
_WHOLES = frozenset(
    "calendar chart feed forecast list log queue report schedule set snapshot summary timeline"
    " tree".split()
)


def gives_many(endpoint: Endpoint) -> bool:
    route, phrase, is_paged = endpoint.route, endpoint.phrase, bool(endpoint.paging)
    if endpoint.writes or phrase.verb not in verbs.READ or phrase.verb == "count":
        return False
    noun, last = "".join(phrase.object[-1:]), words("".join(route.segments[-1:]))
    known = quantity_of(endpoint, noun)
    if known is Quantity.ONE or (known and is_paged):
        return known is Quantity.MANY
    is_many = is_plural(noun) and (noun not in FIELDS or is_paged)
    is_many = is_many or (is_paged and noun in {"news", "series"} and not endpoint.names_one)
    is_named = endpoint.names_one and not (is_many and is_paged)
    if is_named or (endpoint.finds_one and not phrase.many) or _is_one_record(endpoint):
        return False
    ends_in_many = any(is_plural(w) and w not in FIELDS and mentions((w,), noun) for w in last[-1:])
    is_collection = ends_in_many or (bool(last) and endpoint.tree.is_collection(route.segments))
    if phrase.verb == "search" or (is_collection and is_paged):
        return True
    if is_paged and (phrase.ending == ("all",) or BULK.intersection(phrase.object[:1])):
        return True
    if noun in _WHOLES and not is_collection:
        return False
    if is_many:
        return phrase.verb in verbs.SEARCH or _may_be_list(endpoint, noun)
    if phrase.verb in verbs.SEARCH:
        has_evidence = endpoint.answer.schema or phrase.verb != "list"
        is_one = route.is_item or (endpoint.phrase_source == "summary" and has_evidence)
        return phrase.many or is_paged or not is_one
    is_bare = endpoint.phrase_source == "path" and last == phrase.object
    return is_paged and is_bare and plural(noun) != noun


def _is_one_record(endpoint: Endpoint) -> bool:
    """Whether its reply is an object that neither holds the list nor stands for a member of it."""
    schema, phrase = endpoint.answer.schema, endpoint.phrase
    if endpoint.paging or not (schema and schema.properties):
        return False
    if phrase.noun in FIELDS or phrase.noun == "count":
        return not endpoint.tree.is_collection(endpoint.route.segments)
    kinds = (each.types for each in schema.properties.values())
    if not all(types and _HOLDERS.isdisjoint(types) for types in kinds):
        return False
    if endpoint.operation.method != "POST":
        return not (is_plural(phrase.noun) or (phrase.many and not endpoint.route.by_id))
    return not (is_plural(phrase.noun) and words(schema.name)[-1:] == stems((phrase.noun,)))


def _may_be_list(endpoint: Endpoint, noun: str) -> bool:
    """Specs often leave a list undescribed, wrap it, or describe one of its members instead."""
    schema, route = endpoint.answer.schema, endpoint.route
    if endpoint.is_list or not (schema and schema.properties):
        return True
    lists = (name for name, each in schema.properties.items() if each.items or each.variants)
    names = words(" ".join(lists))
    wraps = any(mentions(names, word) for word in (noun, "data", "items", "results"))
    is_member = words(schema.name)[-1:] == stems((noun,))
    is_member = is_member and not _GETS_ONE.search(endpoint.operation.id)
    return not route.is_item and (wraps or is_member or endpoint.tree.is_collection(route.segments))


def numbered(subject: Words, endpoint: Endpoint) -> Words:
    """Plural for a list, and singular for one member. In doubt, as the author has it."""
    phrase, route, from_path = endpoint.phrase, endpoint.route, endpoint.phrase_source == "path"
    if subject and (known := quantity_of(endpoint, subject[-1])):
        return as_one(subject) if known is Quantity.ONE else as_many(subject)
    is_listed = bool(subject) and "".join(route.segments[-1:]).endswith(plural(subject[-1]))
    if is_listed and phrase.many and not endpoint.writes:
        return as_many(subject)
    if not gives_many(endpoint):
        is_all = (phrase.many and endpoint.writes) or BULK.intersection(subject + phrase.ending)
        is_found = endpoint.finds_one and from_path
        is_one = endpoint.names_one or is_found or _acts_on_one(subject, endpoint)
        return as_one(subject) if is_one and not is_all else subject
    if any(map(is_plural, subject)) or (phrase.ending and not is_listed) or not phrase.object:
        return subject
    searches_within_one = route.segments[-2:] in {(KEY, "query"), (KEY, "search")}
    if searches_within_one and endpoint.phrase_source != "operationId":
        return subject
    # One may search the web, or search code.
    searches = phrase.verb in {"search", "query"}
    is_mass = searches and (not from_path or _is_never_plural(subject[-1], endpoint))
    return subject if is_mass and plural(subject[-1]) not in route.words else as_many(subject)


def _is_never_plural(noun: str, endpoint: Endpoint) -> bool:
    prose = opening_words(endpoint.operation)
    return bool(prose) and plural(noun) not in prose


def _acts_on_one(subject: Words, endpoint: Endpoint) -> bool:
    """Whether its plural is only the name of the collection that it adds to, or has a key of."""
    segments, verb = endpoint.route.segments, endpoint.phrase.verb
    noun, source = words(noun_in(segments)), endpoint.phrase_source
    if endpoint.phrase.ending and segments[-2:-1] == (KEY,):
        return source == "path"
    is_said = speaks_of_many("".join(subject[-1:]), endpoint.operation.description)
    is_path_noun = any(mentions(noun[-1:], word) for word in subject[-1:])
    is_said = is_said and (source != "path" or verb not in verbs.CREATE)
    if source == "summary" or is_said or not is_path_noun:
        return False
    bodies = bodies_of(endpoint.operation)
    if any("array" in body.types for body in bodies):
        return False
    if verb in verbs.UPDATE and source == "path" and endpoint.operation.body:
        # As a body of the type NoteModel is one note.
        kinds = (words(body.name.removesuffix("Model")) for body in bodies)
        is_one = any(kind[-1:] == stems(noun[-1:]) != noun[-1:] for kind in kinds)
        return is_one and BULK.isdisjoint(words(endpoint.operation.summary))
    adds = endpoint.operation.method == "POST" and verb not in {*verbs.READ, *verbs.UPDATE, *noun}
    return verb in verbs.CREATE or (adds and source == "path")
