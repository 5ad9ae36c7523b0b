"""The words that could tell a tool's name from another that is the same."""

from enum import IntEnum, auto
from typing import NamedTuple

from acigen.design import verbs
from acigen.design.endpoints import Endpoint
from acigen.design.labels import Nouns
from acigen.design.phrases import Words
from acigen.design.routes import KEY, is_lookup
from acigen.design.words import stems, words

_GO_LAST = frozenset({"detail", "details", "info", "page"})


class Rank(IntEnum):
    """Where a qualifier is from, best first."""

    PATH = auto()
    SCOPE = auto()
    OWNER = auto()
    SERVICE = auto()
    VERSION = auto()
    PATH_KEY = auto()
    PROSE = auto()
    REQUIRED_INPUT = auto()
    METHOD = auto()
    ANY_WORD = auto()


class Qualifier(NamedTuple):
    rank: Rank
    words: Words
    goes_last: bool = False


def qualifiers_of(endpoints: list[Endpoint], nouns: Nouns) -> list[Qualifier]:
    """Those that hold for each of a tool's main calls, best first."""
    first, *others = (_own(endpoint, nouns) for endpoint in endpoints)
    common = [choice for choice in first if all(choice in each for each in others)]
    if others and all(each.owner for each in endpoints):
        common.append(_owners(endpoints, nouns))
    usable = (each for each in dict.fromkeys(common) if each.words)
    return sorted(usable, key=lambda each: each.rank)


def _owners(endpoints: list[Endpoint], nouns: Nouns) -> Qualifier:
    """A name that gave one owner of several would mislead."""
    owners = dict.fromkeys(" ".join(nouns.of(each, each.owner)) for each in endpoints)
    if len(owners) > 2:
        return Qualifier(Rank.OWNER, ("by", "owner"), True)
    return Qualifier(Rank.OWNER, words(" or ".join(owners)))


def _own(endpoint: Endpoint, nouns: Nouns) -> list[Qualifier]:
    route, scope, operation = endpoint.route, endpoint.scope, endpoint.operation
    choices = _from_path(endpoint, nouns)
    choices.append(Qualifier(Rank.SCOPE, nouns.of(endpoint, scope) if scope else ()))
    choices.append(Qualifier(Rank.SERVICE, words(operation.service)))
    endings = [
        (Rank.VERSION, words(route.version)),
        (Rank.VERSION, words(route.extension)),
        *((Rank.PATH_KEY, _by(key, endpoint)) for key in reversed(route.keys)),
        *((Rank.PROSE, (word,)) for word in endpoint.phrase.rest),
        *((Rank.REQUIRED_INPUT, _by(key, endpoint)) for key in sorted(endpoint.keys)),
        (Rank.METHOD, () if operation.method == "GET" else (operation.method.lower(),)),
        *((Rank.ANY_WORD, (word,)) for word in words(f"{operation.id} {operation.path}")),
    ]
    return choices + [Qualifier(rank, ending, True) for rank, ending in endings]


def _from_path(endpoint: Endpoint, nouns: Nouns) -> list[Qualifier]:
    """The segments below its scope, nearest first."""
    segments, choices = endpoint.route.segments, []
    for length in range(len(segments), len(endpoint.scope), -1):
        segment = segments[length - 1]
        if segment != KEY and not is_lookup(segment) and segment not in verbs.READ:
            holds_items = segments[length : length + 1] == (KEY,)
            noun = nouns.of(endpoint, segments[: length + 1]) if holds_items else words(segment)
            # In "getCountryByCode" at /country/code, the segment is a way to look it up.
            is_key = "by" in words(endpoint.operation.id) and noun[-1] in endpoint.phrase.rest
            is_key = is_key and length == len(segments)
            said = ("by", *noun) if is_key else noun
            choices.append(Qualifier(Rank.PATH, said, is_key or segment in _GO_LAST))
    if "search" in segments and "query" in endpoint.keys:
        choices.append(Qualifier(Rank.PATH, ("by", "query"), True))
    return choices


def _by(key: str, endpoint: Endpoint) -> Words:
    known = stems(words(" ".join(endpoint.route.literals)))
    return "by", *([word for word in words(key) if word not in known] or words(key))
