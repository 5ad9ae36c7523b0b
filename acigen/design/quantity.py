"""One or many, where an operation's words and its shape bear each other out."""

import re
from enum import Enum, auto

from acigen.design import verbs
from acigen.design.argument_names import BARE
from acigen.design.endpoints import Endpoint
from acigen.design.phrases import BULK, Phrase
from acigen.design.readings import opening_words
from acigen.design.routes import KEY
from acigen.design.words import FIELDS, is_plural, plural, singular, stems, words
from acigen.spec.ir import Operation, Schema

_SEVERAL = re.compile(r"\b(?:all|batch|bulk|many|multiple|or more|several|(?:array|list|set) of)\b")
_ARTICLE = re.compile(r"(?:\w+ly )?\w+ (?:an?|one) (?!or |batch|\w+ of |.* multiple)")
_MAKES = verbs.CREATE | {"add", "publish", "regenerate"}
_ANY_KEY = BARE | {"arn", "pid", "pk"}
_OPENING = 9  # words of prose in which an object is introduced


class Quantity(Enum):
    ONE = auto()
    MANY = auto()


def quantity_of(endpoint: Endpoint, noun: str) -> Quantity | None:
    """None in doubt. Authors often slip in number, so no word decides alone."""
    one, told = singular(noun), endpoint.readings
    said = [e for e in (told.summary, told.description, told.id) if singular(e.noun) == one]
    if plural(one) in FIELDS or one.endswith("detail") or plural(one) == one:
        return None
    if (endpoint.writes or endpoint.paging) and told.summary in said and _speaks_of_all(endpoint):
        return Quantity.MANY
    if _has_own_key(endpoint, one):
        is_said = said or _ARTICLE.match(endpoint.operation.summary.lower())
        lists = any(each.many or each.verb == "list" for each in (told.prose, told.id))
        return None if endpoint.paging and (lists or not is_said) else Quantity.ONE
    if not said:
        return None
    opening = " ".join(opening_words(endpoint.operation)[:_OPENING])
    has_article = bool(_ARTICLE.match(opening)) and told.prose in said
    is_counted = not has_article and bool(_SEVERAL.search(opening))
    is_open = not has_article or _sends_list(endpoint.operation, one)
    if is_open and _are_many(endpoint, one, [e for e in said if e.verb], is_counted):
        return Quantity.MANY
    if not endpoint.writes:
        return Quantity.ONE if _gets_one(endpoint, said, opening) else None
    return Quantity.ONE if not is_counted and _makes_one(endpoint, one, has_article) else None


def _speaks_of_all(endpoint: Endpoint) -> bool:
    """As "Mark all my notification" and "Set up SKU All" do, in spite of their singular."""
    said = words(endpoint.operation.summary)
    is_head = not any(map(is_plural, endpoint.readings.summary.object[:-1]))
    return is_head and "all" in said[1:2] + said[-1:] and said[2:3] != ("time",)


def _has_own_key(endpoint: Endpoint, one: str) -> bool:
    """As at /orders/{orderId}."""
    route = endpoint.route
    if not route.is_item or stems(words("".join(route.segments[-2:-1])))[-1:] != (one,):
        return False
    key = words(route.keys[-1])
    return key[-2:] in {(one, "id"), (one, "name")} or (endpoint.writes and key[-1:] == (one,))


def _are_many(endpoint: Endpoint, one: str, said: list[Phrase], is_counted: bool) -> bool:
    route = endpoint.route
    many = [each for each in said if is_plural(each.noun)]
    gives_member = not endpoint.paging and endpoint.readings.reply[-1:] == (one,)
    if not many or (gives_member and not endpoint.writes):
        return False
    ends_in_noun = one in stems(words("".join(route.segments[-1:])))
    if not endpoint.writes and any(each.object[-2:-1] in {("child",), ("sub",)} for each in many):
        return len(many) == len(said)
    if not ends_in_noun and KEY in route.segments[-2:]:
        return len(many) == len(said) and _is_key_of_other(endpoint, one)
    is_whole = route.words[-1:] == (plural(one),) and endpoint.phrase.verb in verbs.UPDATE
    is_whole = is_whole and not endpoint.tree.is_collection(route.segments)
    return is_counted or is_whole or _sends_list(endpoint.operation, one)


def _is_key_of_other(endpoint: Endpoint, one: str) -> bool:
    """As at /stations/{eventId}, which gives neither one station nor the event."""
    route = endpoint.route
    keys = route.keys[-2 if route.segments[-2:] == (KEY, KEY) and not endpoint.writes else -1 :]
    named = [word for word in words(" ".join(keys)) if word not in _ANY_KEY]
    key, reply = "".join(named[-1:]).removesuffix("id"), endpoint.readings.reply
    is_own = one in named or key.endswith(one) or one.startswith(key) or key == "item"
    return not (is_own or (reply[-1:] == (key,) and one not in reply))


def bodies_of(operation: Operation) -> list[Schema]:
    return [each.schema for each in operation.body.contents.values()] if operation.body else []


def _sends_list(operation: Operation, one: str) -> bool:
    for body in bodies_of(operation):
        fields = body.properties
        named = (each for name, each in fields.items() if words(name)[-1:] == (plural(one),))
        is_all_lists = bool(fields) and all(each.items for each in fields.values())
        if "array" in body.types or is_all_lists or any("boolean" not in e.types for e in named):
            return True
    return False


def _makes_one(endpoint: Endpoint, one: str, has_article: bool) -> bool:
    operation, route, told = endpoint.operation, endpoint.route, endpoint.readings
    is_many = (
        told.prose.many or told.id.many or BULK.intersection(words(operation.id) + route.words)
    )
    if endpoint.phrase.verb not in _MAKES or is_many or _sends_list(operation, one):
        return False
    ends_in_noun = one in stems(route.words[-1:])
    is_collection = ends_in_noun and endpoint.tree.is_collection(route.segments)
    gives_one = told.reply[-1:] == (one,) and endpoint.phrase.verb in verbs.CREATE
    if is_collection and ("201" in operation.responses or told.id.noun == one or gives_one):
        return True
    has_lists = any(
        each.items for body in bodies_of(operation) for each in body.properties.values()
    )
    is_said = has_article or one in (told.summary.noun, told.description.noun)
    return is_said and not (is_plural(told.id.noun) and has_lists)


def _gets_one(endpoint: Endpoint, said: list[Phrase], opening: str) -> bool:
    route, coded = endpoint.route, endpoint.readings.id
    prose = [each for each in said if each is not coded]
    if (
        endpoint.paging
        or "search" in route.words
        or BULK.intersection(words(endpoint.operation.id))
    ):
        return False
    if not prose or any(e.many for e in said) or any(is_plural(w) for e in prose for w in e.object):
        return False
    # "View proof" at /proofs is too terse to outweigh its path.
    is_introduced = re.match(r"\w+ (?:an?|the) ", opening)
    is_terse = is_plural("".join(route.segments[-1:])) and not is_introduced
    return not is_terse and any(e.verb in verbs.GET and not is_plural(e.noun) for e in said)
