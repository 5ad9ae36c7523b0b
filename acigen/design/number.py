"""Whether a tool is about one thing or many. The words and the reply decide together."""

from acigen.design import verbs
from acigen.design.endpoints import Endpoint
from acigen.design.phrases import BULK
from acigen.design.routes import KEY, noun_in
from acigen.design.words import (
    FIELDS,
    Words,
    as_one,
    is_plural,
    mentions,
    plural,
    singular,
    stems,
    words,
)

# A list of entries that is still one thing.
_WHOLES = frozenset(
    "calendar chart feed forecast list log queue report schedule set snapshot summary timeline"
    " tree".split()
)


def gives_many(endpoint: Endpoint) -> bool:
    route, phrase, is_paged = endpoint.route, endpoint.phrase, bool(endpoint.paging)
    if endpoint.writes or phrase.verb not in verbs.GET | verbs.SEARCH:
        return False
    noun, last = "".join(phrase.object[-1:]), "".join(route.segments[-1:])
    is_many = is_plural(noun) and (noun not in FIELDS or is_paged)
    if endpoint.finds_one or (endpoint.names_one and not (is_many and is_paged)):
        return False
    is_collection = endpoint.tree.is_collection(route.segments) and not route.is_item
    is_collection = is_collection or (
        is_plural(last) and last not in FIELDS and mentions(words(last)[-1:], noun)
    )
    if phrase.verb == "search" or (is_collection and is_paged):
        return True
    if noun in _WHOLES and not is_collection:
        return False
    if is_many:
        return phrase.verb in verbs.SEARCH or _may_be_list(endpoint, noun)
    if phrase.verb in verbs.SEARCH:
        is_told_one = endpoint.phrase_source == "summary" and (
            endpoint.answer.schema or phrase.verb != "list"
        )
        return phrase.many or is_paged or not (route.is_item or is_told_one)
    return (
        is_paged
        and endpoint.phrase_source == "path"
        and words(last) == phrase.object
        and plural(noun) != noun
    )


def _may_be_list(endpoint: Endpoint, noun: str) -> bool:
    """Specs often leave a list undescribed, wrap it, or describe one of its members instead."""
    schema, route = endpoint.answer.schema, endpoint.route
    if endpoint.is_list or not (schema and schema.properties):
        return True
    lists = words(
        " ".join(name for name, each in schema.properties.items() if "array" in each.types)
    )
    wraps = any(mentions(lists, word) for word in (noun, "data", "items", "results"))
    is_member = words(schema.name)[-1:] == (singular(noun),)
    return not route.is_item and (wraps or is_member or endpoint.tree.is_collection(route.segments))


def numbered(subject: Words, endpoint: Endpoint) -> Words:
    """Plural for a list, and singular for one member. In doubt, as the author has it."""
    phrase = endpoint.phrase
    if not gives_many(endpoint):
        is_one = endpoint.names_one or _acts_on_one(subject, endpoint)
        return as_one(subject) if is_one and BULK.isdisjoint(subject + phrase.ending) else subject
    # One may search the web, or search code.
    is_countable = phrase.verb not in {"search", "query"} or any(
        is_plural(each) and mentions(subject[-1:], each) for each in endpoint.route.literals
    )
    is_said = any(map(is_plural, subject)) or phrase.ending or not phrase.object
    return (*subject[:-1], plural(subject[-1])) if is_countable and not is_said else subject


def _acts_on_one(subject: Words, endpoint: Endpoint) -> bool:
    """Whether its plural is only the name of the collection that it adds to, or has a key of."""
    segments, phrase, body = endpoint.route.segments, endpoint.phrase, endpoint.operation.body
    noun = words(noun_in(segments))
    if phrase.ending and segments[-2:-1] == (KEY,):
        return endpoint.phrase_source == "path"
    if endpoint.phrase_source == "summary" or stems(subject[-1:]) != stems(noun[-1:]):
        return False
    if body and any("array" in each.schema.types for each in body.contents.values()):
        return False
    posts = endpoint.operation.method == "POST" and endpoint.phrase_source == "path"
    return phrase.verb in verbs.CREATE or (
        posts and phrase.verb not in verbs.READ | verbs.UPDATE and phrase.verb not in noun
    )
