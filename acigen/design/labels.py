"""The verb and the object that a tool is known by."""

import re

from acigen.design import verbs
from acigen.design.drafts import FORMAT, Draft
from acigen.design.endpoints import Endpoint
from acigen.design.merge.aspects import subject_path
from acigen.design.phrases import Words
from acigen.design.routes import KEY, Segments, noun_in
from acigen.design.words import is_plural, mentions, plural, singular, stems, words

_SAID_OF_CALLER = re.compile(r"\b(?:authenticated|current) user\b")
_ADJECTIVES = frozenset(
    "active all csv current default ical json latest pdf xml new pending popular public recent sent simple top".split()
)
_CALLER = ("authenticated", "current", "logged", "user", "own")
_VAGUE = frozenset(
    {"info", "information", "detail", "details", "data", "list", "object", "resource"}
)


class Nouns:
    """What a service calls the thing at a path: "pull request" for /pulls/{number}."""

    def __init__(self, drafts: list[Draft]) -> None:
        self._told: dict[tuple[str, Segments], Words] = {}
        endpoints = {member.endpoint.id: member.endpoint for d in drafts for member in d.members}
        for _, endpoint in sorted(endpoints.items()):
            route, told = endpoint.route, endpoint.phrase.object
            literal = words(noun_in(route.segments))
            names_it = literal and 0 < len(told) <= 2 and mentions(told, literal[-1])
            if endpoint.operation.method == "GET" and route.is_item and names_it:
                self._told.setdefault(
                    (endpoint.operation.service, route.segments),
                    tuple(w for w in told if w not in _VAGUE),
                )

    def of(self, endpoint: Endpoint, segments: Segments) -> Words:
        if endpoint.tree.is_caller(segments):
            return ("my",)
        told = self._told.get((endpoint.operation.service, segments))
        return _in_number(told or words(noun_in(segments)), many=False)


def verb_of(endpoint: Endpoint) -> str:
    method = endpoint.operation.method
    if method == "OPTIONS":
        return "inspect"
    if method == "HEAD" or endpoint.is_check:
        return "check"
    return _write_verb(endpoint) if endpoint.writes else _read_verb(endpoint)


def _read_verb(endpoint: Endpoint) -> str:
    verb, subject, route = (
        verbs.plain_verb(endpoint.phrase.verb),
        endpoint.phrase.object,
        endpoint.route,
    )
    many = "list" in subject or any(is_plural(word) and word not in _VAGUE for word in subject[-1:])
    if verb in verbs.SEARCH and endpoint.finds_one:
        return "get"
    if verb in verbs.SEARCH:
        by_id = route.is_item and "id" in words(route.keys[-1])
        return "search" if endpoint.is_list or not route.is_item or (many and not by_id) else "get"
    if verb == "get":
        over_members = not route.is_item and endpoint.tree.is_collection(route.segments)
        return "search" if many and (endpoint.is_list or over_members) else "get"
    return verb if verb in verbs.EXAMINE | {"count", "generate"} and subject != (verb,) else "get"


def _write_verb(endpoint: Endpoint) -> str:
    phrase, segments = endpoint.phrase, endpoint.route.segments
    verb, second = verbs.plain_verb(phrase.verb), verbs.plain_verb(phrase.second)
    if phrase.verb in verbs.GET or (phrase.verb == "post" and segments[-1:] == ("post",)):
        verb = phrase.verb  # to return a parcel is not to get one
    if {verb, second} in ({"create", "update"}, {"add", "update"}, {"create", "replace"}):
        return "set"
    if second and second != verb and (verb in verbs.READ or second in verbs.SEVERE | {f"un{verb}"}):
        return f"{verb}_{'and' if verb in verbs.SEARCH else 'or'}_{second}"
    if phrase.verb == "post" and endpoint.risk == "L4":
        return "send"
    makes_new = (
        len(segments) == 1
        and mentions(phrase.object, segments[0])
        and "add" not in words(segments[0])
    )
    return "create" if verb == "add" and makes_new else verb


def object_of(draft: Draft, nouns: Nouns) -> Words:
    """What the tool acts on, in words that hold for each of its modes."""
    first, *others = (member.endpoint for member in draft.modes)
    if draft.members[0].switch != FORMAT:
        path = subject_path(first)[len(first.scope) :][-2:]
        return words(" ".join(path[-1:] if KEY in path else path))
    subject = _own_object(first, nouns)
    if others:
        said = [_own_object(each, nouns) for each in others]
        common = tuple(word for word in subject if all(mentions(each, word) for each in said))
        noun = words(noun_in(first.route.segments))
        if common and (common[-1] == subject[-1] or any(mentions(common, word) for word in noun)):
            subject = common
        elif first.is_list or len({each.owner for each in (first, *others)}) > 1:
            subject = _in_number(noun, many=False) if first.route.is_item else noun
    return subject


def _own_object(endpoint: Endpoint, nouns: Nouns) -> Words:
    """The object without its scope, which the arguments say, and without words that say nothing."""
    subject, route = endpoint.phrase.object, endpoint.route
    scope = (*nouns.of(endpoint, endpoint.scope), *words(noun_in(endpoint.scope)))
    if endpoint.tree.is_caller(endpoint.scope):
        scope += _CALLER
    subject = words(_SAID_OF_CALLER.sub("", " ".join(subject))) or subject
    subject = tuple(word for word in subject if word != endpoint.tree.brand) or subject
    while len(subject) > 1 and mentions(scope, subject[0]):
        if (
            len(subject) > 2
            and mentions(endpoint.tree.top_nouns, subject[1])
            and not mentions(scope, subject[1])
        ):
            break  # an "organization repository rule" is no "repository rule"
        subject = subject[1:]
    if len(subject) > 1 and subject[-1] == endpoint.phrase.verb != "list":
        subject = subject[:-1]
    literals = words(" ".join(route.literals))
    while (
        len(subject) > 1 and subject[-1] in _VAGUE and subject[-1] not in literals + stems(literals)
    ):
        subject = subject[:-1]
    if stems(subject or literals[-1:]) == (endpoint.phrase.verb,) and len(route.literals) == 1:
        return words(endpoint.tree.brand or endpoint.operation.service)
    any_thing = ("resource",) if endpoint.phrase.verb in {"tag", "untag"} else ()
    if not subject or (len(subject) == 1 and subject[0] in _VAGUE - {*literals, *any_thing}):
        subject = nouns.of(endpoint, route.segments) or words(endpoint.operation.service)
        return _in_number(subject or ("root",), many=endpoint.is_list)
    if len(subject) == 1 and (subject[0] in _ADJECTIVES or subject[0].endswith("ed")):
        before = route.literals[-2:-1] if route.literals[-1:] == subject else ()
        return subject + tuple(
            word for each in before for word in words(each) if not mentions(scope, word)
        )
    by_id = route.is_item and "id" in words(route.keys[-1]) and not endpoint.is_list
    if endpoint.phrase_source == "summary" and not (by_id and subject[-1:] == literals[-1:]):
        return subject
    if verb_of(endpoint) == "search" and endpoint.phrase.verb in verbs.SEARCH:
        return subject if any(map(is_plural, subject)) else _in_number(subject, many=True)
    return _in_number(subject, many=False) if _acts_on_one(endpoint) else subject


def _acts_on_one(endpoint: Endpoint) -> bool:
    segments = endpoint.route.segments
    from_noun = stems(endpoint.phrase.object[-1:]) == stems(words(noun_in(segments))[-1:])
    verb = verbs.plain_verb(endpoint.phrase.verb)
    makes_one = verb == "create" or (
        endpoint.operation.method == "POST" and endpoint.tree.is_collection(segments)
    )
    if (endpoint.route.is_item or makes_one) and from_noun:
        return "bulk" not in endpoint.phrase.object and "batch" not in endpoint.phrase.object
    return (
        not from_noun
        and verb in {"get", "create", "update", "delete"}
        and endpoint.phrase_source == "path"
    )


def _in_number(subject: Words, many: bool) -> Words:
    return (*subject[:-1], (plural if many else singular)(subject[-1])) if subject else ()
