"""The words that tell a name from its like."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

from acigen.design import verbs
from acigen.design.endpoints import Endpoint
from acigen.design.labels import Nouns
from acigen.design.phrases import BULK, LINKS, from_prose
from acigen.design.prose import plain
from acigen.design.routes import KEY, is_lookup
from acigen.design.words import Words, mentions, stems, words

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
