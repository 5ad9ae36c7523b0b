"""The words around a name: what its object belongs to, and what tells it from its like."""

import re
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from acigen.design import verbs
from acigen.design.endpoints import Endpoint
from acigen.design.labels import COMMON, Nouns
from acigen.design.phrases import BULK, LINKS, from_prose
from acigen.design.prose import plain
from acigen.design.readings import opening_words
from acigen.design.routes import CALLER, KEY, is_lookup, noun_in
from acigen.design.words import (
    FIELDS,
    Words,
    as_one,
    is_participle,
    mentions,
    singular,
    stems,
    words,
)

_NUMBER = re.compile(r"^v?\d")
_LABEL = re.compile(r"\w [-–] (\w+(?: \w+){0,2})\.?$")  # as in "Insurance policy - Car"


class Rank(IntEnum):
    """Where a qualifier is from, best first."""

    LABEL = auto()
    PATH = auto()
    SCOPE = auto()
    OWNER = auto()
    SERVICE = auto()
    VERSION = auto()
    PATH_KEY = auto()
    PROSE = auto()
    REQUIRED_INPUT = auto()
    VERB = auto()
    METHOD = auto()
    ANY_WORD = auto()


class Qualifier(NamedTuple):
    rank: Rank
    words: Words
    goes_last: bool = False

    @property
    def gist(self) -> Words:
        """An "s" tells no tool from another, unless nothing else does."""
        return self.words if self.rank == Rank.ANY_WORD else stems(self.words)


def parent_of(endpoint: Endpoint, verb: str, subject: Words, nouns: Nouns) -> Words:
    """What the subject belongs to, and is to be read with."""
    route, scope, tree = endpoint.route, endpoint.scope, endpoint.tree
    if subject[1:] and subject[0] == "name":  # it would seem the name of whatever comes before
        return _named_thing(endpoint)
    is_path_noun = mentions(subject[-1:], noun_in(route.segments))
    if not is_path_noun and not LINKS.isdisjoint(subject[:1] + endpoint.phrase.ending[:1]):
        return ()  # in "add tweet to bookmarks", the bookmarks are the user's, and the tweet is not
    segments = route.segments
    if route.is_item and len(subject) == 1 and _is_part(subject[0], endpoint):
        return nouns.of(endpoint, segments)
    while segments[-1:] == (KEY,):
        segments = segments[:-1]
    end = max((n + 1 for n, segment in enumerate(segments) if segment == KEY), default=0)
    start = max(end, route.mount, len(scope))
    spaces = [each for each in segments[start:-1] if _is_noun(each) and not mentions(subject, each)]
    # A call, as /users.setPhoto, and a bare noun are named to be read with the segment before.
    is_call = not route.keys and endpoint.phrase.verb in words("".join(segments[-1:]))[:1]
    is_call = is_call and spaces[-1:] != ["admin"]  # which says who may call it
    is_described = len(subject) > 2 or any(map(is_participle, subject[:-1]))
    # Alone, "db" at /health/db is another thing.
    is_lone = len(subject) == 1 and not route.keys and not tree.is_collection(segments)
    is_lone = is_lone and is_path_noun and verb == "get" and not tree.is_caller(scope)
    is_bare = (endpoint.phrase_source == "path" or is_lone) and not is_described
    share = tree.share(segments[: segments.index(spaces[-1], start) + 1]) if spaces else 1
    sides = {"metrics", "stats", "summaries"} if route.keys else FIELDS
    if spaces and spaces[-1] in sides and len(subject) == 1 and is_path_noun:
        return (spaces[-1],)  # /stats/sessions are no sessions
    if spaces and ((is_call and len(subject) == 1) or (is_bare and share <= 0.5)):
        return words(spaces[-1] if "_" in spaces[-1] else singular(spaces[-1]))
    is_named = "." in endpoint.operation.id and stems(endpoint.readings.namespace) == stems(subject)
    if is_named and subject and mentions(segments[: max(end - 2, 0)], subject[-1]):
        return ()  # the rest of the path only says which
    if _is_means(noun_in(segments[:end]), endpoint):
        return ()
    if end > len(scope):
        return nouns.of(endpoint, segments[:end]) if noun_in(segments[route.mount : end]) else ()
    # /users is a user; /billing/users and /teams/{id}/users may be only a tie to one.
    is_tie = len(subject) == 1 and mentions(tree.top_nouns, subject[0])
    if scope and spaces and (is_tie or (len(subject) == 1 and len(spaces) > 1)):
        both = words(" ".join(dict.fromkeys((spaces[0], spaces[-1]))))
        return both if len(both) <= 3 else words(spaces[-1])
    if tree.is_caller(scope):
        if verb in verbs.PLAIN and len(subject) == 1 and spaces:
            return "my", *words(spaces[-1])
        is_said = verb in verbs.PLAIN
    else:
        is_said = verb in {"add", "remove"} or (verb == "delete" and is_tie)
        coded = stems(words(endpoint.operation.id)[:2])
        is_coded = coded == nouns.of(endpoint, scope)[-1:] + stems(subject)  # ProductApi_Get
        is_said = is_said or (len(subject) == 1 and (is_coded or tree.share(scope) <= COMMON))
    return nouns.of(endpoint, scope) if is_said else ()


def _named_thing(endpoint: Endpoint) -> Words:
    """As in Clusters_CheckNameAvailability, where the prose speaks of the cluster name."""
    thing, prose = as_one(endpoint.readings.namespace), stems(opening_words(endpoint.operation))
    return thing if thing and (thing[-1], "name") in pairwise(prose) else ()


def _is_means(noun: str, endpoint: Endpoint) -> bool:
    """As the key is in "Encrypts data using a key", which encrypts no key data."""
    prose = opening_words(endpoint.operation)
    after = prose[prose.index("using") :] if "using" in prose else ()
    is_acted_on = endpoint.readings.path.verb and endpoint.phrase_source != "path"
    is_first = not mentions(prose[: len(prose) - len(after)], noun)
    return bool(is_acted_on and endpoint.writes and is_first and mentions(after, noun))


def kind_of(endpoint: Endpoint, verb: str, subject: Words) -> Words:
    """The word that both the description and the code put before a lone noun."""
    said, operation = stems(endpoint.readings.description.object[-2:]), endpoint.operation
    is_said = len(said) == 2 and said[1:] == stems(subject) and not verbs.agree(said[0], verb)
    if endpoint.readings.summary.verb or not is_said:
        return ()
    coded = words(operation.id.partition(".")[2] or operation.id)  # without its service
    is_kind = any(
        (said[0], said[1]) in pairwise(stems(code)) for code in (endpoint.route.words, coded)
    )
    return said[:1] if is_kind and verbs.may_be_noun(said[0]) else ()


def _is_part(noun: str, endpoint: Endpoint) -> bool:
    """As the tags are in Disks_UpdateTags at /disks/{name}: the id has both nouns."""
    route, coded = endpoint.route, words(endpoint.operation.id)
    if route.segments[-2:] == (KEY, KEY) and noun == route.keys[-1] == "action":
        return True
    whole = words(noun_in(route.segments[route.mount :]))[-1:]
    is_new = not mentions(route.words + words(route.keys[-1]), noun)
    before = coded[: coded.index(noun)] if noun in coded else ()
    return is_new and any(mentions(before, word) for word in whole if verbs.may_be_noun(word))


def _is_noun(segment: str) -> bool:
    is_filler = len(segment) == 1 or segment in {*CALLER, *LINKS, "actions", "api"}
    return verbs.may_be_noun(segment) and not (is_filler or is_lookup(segment))


def qualifiers_of(endpoints: list[Endpoint], nouns: Nouns) -> list[Qualifier]:
    """Those that hold for each of a tool's main calls, best first."""
    first, *others = (_own(endpoint, nouns) for endpoint in endpoints)
    offers = [{(choice.rank, choice.gist) for choice in each} for each in others]
    common = [c for c in first if all((c.rank, c.gist) in each for each in offers)]
    if others and all(each.owner for each in endpoints):
        common += _owners(endpoints, nouns)
    usable = (each for each in dict.fromkeys(common) if each.words)
    return sorted(usable, key=lambda each: each.rank)


def _owners(endpoints: list[Endpoint], nouns: Nouns) -> list[Qualifier]:
    """A name that gave one owner of several would mislead."""
    first, *others = dict.fromkeys(" ".join(nouns.of(each, each.owner)) for each in endpoints)
    if len(others) < 2:
        return [Qualifier(Rank.OWNER, words(" or ".join((first, *others))))]
    some = Qualifier(Rank.PROSE, words(f"{first} or other"))
    return [Qualifier(Rank.OWNER, ("by", "scope"), True), some]


def _own(endpoint: Endpoint, nouns: Nouns) -> list[Qualifier]:
    route, scope, operation = endpoint.route, endpoint.scope, endpoint.operation
    choices = _from_path(endpoint, nouns)
    choices.append(Qualifier(Rank.SCOPE, nouns.of(endpoint, scope) if scope else ()))
    choices.append(Qualifier(Rank.SERVICE, words(operation.service)))
    told = from_prose(plain(operation.summary)).verb
    is_other_verb = told in verbs.WRITE and not verbs.agree(told, endpoint.phrase.verb)
    clause = endpoint.phrase.clause
    ways = [words(each) for each in reversed(route.literals)]
    own_verb = endpoint.phrase.verb in {"describe", "find", "lookup", "query"}
    choices.append(Qualifier(Rank.VERB, (endpoint.phrase.verb,) if own_verb else ()))
    bulk = sorted(BULK.intersection(words(operation.id))) if endpoint.phrase.many else ()
    method = operation.method.lower()
    inputs = (key for key in endpoint.keys if stems(words(key)) != stems(endpoint.phrase.object))
    endings = [
        (Rank.LABEL, _label(endpoint)),
        *((Rank.PATH_KEY, way[way.index("by") :]) for way in ways[:1] if "by" in way[1:-1]),
        *((Rank.LABEL, ("in", word)) for word in bulk),
        (Rank.VERSION, tuple(word for word in route.version.split("_") if _NUMBER.search(word))),
        (Rank.VERSION, words(route.extension)),
        *((Rank.PATH_KEY, _by(key, endpoint)) for key in reversed(route.keys)),
        (Rank.PROSE, clause if 1 < len(clause) <= 4 and clause[0] != "of" else ()),
        (Rank.PROSE, ("via", told) if is_other_verb else ()),
        *((Rank.REQUIRED_INPUT, _by(key, endpoint)) for key in sorted(inputs)),
        (Rank.METHOD if method == "post" else Rank.ANY_WORD, ("via", method)),
        *((Rank.ANY_WORD, way if way[0] == "by" else ("via", *way)) for way in ways),
        *((Rank.ANY_WORD, (word,)) for word in words(f"{operation.id} {operation.path}")),
    ]
    return choices + [Qualifier(rank, ending, True) for rank, ending in endings]


def _label(endpoint: Endpoint) -> Words:
    found = _LABEL.search(endpoint.operation.summary)
    label = words(found[1].lower()) if found and endpoint.phrase_source == "summary" else ()
    return () if any(map(verbs.is_verb, label[:1])) else label


def _from_path(endpoint: Endpoint, nouns: Nouns) -> list[Qualifier]:
    """The segments below its scope, nearest first."""
    segments, choices = endpoint.route.segments, []
    head = endpoint.phrase.object[-1:]
    named = (n for n, each in enumerate(segments, 1) if head and mentions(words(each), head[0]))
    own = max(named, default=len(segments) - 1)
    for length in range(len(segments), len(endpoint.scope), -1):
        segment = segments[length - 1]
        if segment != KEY and not is_lookup(segment) and segment not in verbs.READ | {"post"}:
            holds_items = length < len(segments) and endpoint.tree.is_collection(segments[:length])
            noun = nouns.of(endpoint, (*segments[:length], KEY)) if holds_items else words(segment)
            noun = noun[1:] if noun[1:] and noun[0] in verbs.READ else noun
            # In "getCountryByCode" at /country/code, the segment is a way to look it up.
            rest = endpoint.phrase.rest
            is_linked = (
                rest[:1] in {("by",), ("from",), ("to",)} and noun[-1] in rest and length > own
            )
            said = (rest[0], *noun) if is_linked and LINKS.isdisjoint(noun) else noun
            beyond = _beyond(words(segment), head) if length == own else ()
            rank = Rank.PATH if length > endpoint.route.mount else Rank.PROSE
            choices.append(
                Qualifier(rank, beyond or said, bool(beyond) or length > own or "by" in said)
            )
    if "search" in segments:
        rank = Rank.PATH if "query" in endpoint.keys else Rank.PROSE
        choices.append(Qualifier(rank, ("by", "query"), True))
    return choices


def _beyond(segment: Words, noun: Words) -> Words:
    """What a segment goes on to say after the noun, as /scoresByDate does."""
    places = [place for place, word in enumerate(segment) if mentions(noun, word)]
    return segment[places[0] + 1 :] if places else ()


def _by(key: str, endpoint: Endpoint) -> Words:
    """Without the words of the path, but for the id of an owner, which they tell from its own."""
    route = endpoint.route
    is_owner = key in route.keys[: -1 if route.is_item else None] and key.lower().endswith("id")
    is_own = stems(words(key)[:-1]) == stems(endpoint.phrase.object)
    known = () if is_owner else stems(route.words + (endpoint.phrase.object if is_own else ()))
    own = [word for word in words(key) if word != "by"]
    return "by", *([word for word in own if word not in known] or own)
