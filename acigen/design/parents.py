"""What a tool's object belongs to, and is to be read with."""

from itertools import pairwise

from acigen.design import verbs
from acigen.design.endpoints import Endpoint
from acigen.design.labels import COMMON, Nouns
from acigen.design.phrases import LINKS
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


def parent_of(endpoint: Endpoint, verb: str, subject: Words, nouns: Nouns) -> Words:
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
    if not (endpoint.writes and endpoint.readings.path.verb) or endpoint.phrase_source == "path":
        return False
    prose = opening_words(endpoint.operation)
    place = prose.index("using") if "using" in prose else len(prose)
    return mentions(prose[place:], noun) and not mentions(prose[:place], noun)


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
