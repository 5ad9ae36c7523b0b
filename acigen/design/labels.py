"""The verb and the object that a tool is known by."""

from collections import defaultdict

from acigen.design import verbs
from acigen.design.drafts import FORMAT, Draft
from acigen.design.endpoints import Endpoint
from acigen.design.merge.aspects import subject_path
from acigen.design.number import gives_many, numbered
from acigen.design.readings import opening_words
from acigen.design.routes import KEY, Segments, noun_in
from acigen.design.words import (
    VAGUE,
    Words,
    as_one,
    is_modifier,
    is_plural,
    mentions,
    respelt,
    singular,
    stems,
    words,
)

COMMON = 0.25  # a scope with this share of the paths goes without saying
_CALLER = ("authenticated", "current", "logged", "user", "own")


class Nouns:
    """What a service calls the thing at a path: "pull request" for /pulls/{number}."""

    def __init__(self, drafts: list[Draft]) -> None:
        witnesses: dict[tuple[str, Segments, Words], set[bool]] = defaultdict(set)
        for endpoint in {member.endpoint for draft in drafts for member in draft.members}:
            segments, scope = endpoint.route.segments, words(noun_in(endpoint.scope))
            said = tuple(w for w in stems(endpoint.phrase.object) if not mentions(scope, w))
            literal = singular(noun_in(segments))
            item = segments if endpoint.route.is_item else (*segments, KEY)
            for told in {said[-1:], said[-2:]} if literal and not endpoint.writes else ():
                nouns = told if told == said else told[:1]
                if any(word.startswith(literal) and word.isalpha() for word in nouns):
                    witnesses[endpoint.operation.service, item, told].add(endpoint.route.is_item)
        # A second word may name one side of the thing, unless both it and its list are called so.
        ranked = sorted(
            (len(kinds), len(told), -len(told[0]), told, service, item)
            for (service, item, told), kinds in witnesses.items()
            if len(kinds) >= len(told) and told[-1] not in VAGUE and not is_modifier(told[0])
        )
        self._told = {(service, item): told for *_, told, service, item in ranked}

    def of(self, endpoint: Endpoint, segments: Segments) -> Words:
        if endpoint.tree.is_caller(segments):
            return ("my",)
        told = self._told.get((endpoint.operation.service, segments))
        keys = words(" ".join(endpoint.route.keys))
        noun = told or respelt(words(noun_in(segments)), words(endpoint.operation.id) + keys)
        return as_one(noun[1:] if noun[1:] and noun[0] == "get" else noun)


def spokesman(draft: Draft) -> Endpoint:
    """The call that a tool is named for. Where one of them searches, the tool does."""
    searches = (m.endpoint for m in draft.modes if m.endpoint.phrase.verb == "search")
    is_listing = draft.lead.is_list and not gives_many(draft.lead)
    return next(searches, draft.lead) if is_listing else draft.lead


def verb_of(endpoint: Endpoint) -> str:
    method, phrase = endpoint.operation.method, endpoint.phrase
    if method == "OPTIONS":
        return "get_http_options_of"
    if (method == "HEAD" and not endpoint.writes) or endpoint.is_check:
        return "check"
    if endpoint.writes:
        return _write_verb(endpoint)
    is_lookup = endpoint.phrase_source == "path" or endpoint.readings.path.verb == "lookup"
    is_lookup = is_lookup and phrase.verb == "lookup" and not phrase.rest
    if is_lookup and not gives_many(endpoint):
        return "lookup"  # its object is what it looks by, not what it gives
    if phrase.verb in verbs.GET or phrase.verb in verbs.SEARCH:
        return "search" if gives_many(endpoint) else "get"
    return phrase.verb


def _write_verb(endpoint: Endpoint) -> str:
    phrase, segments = endpoint.phrase, endpoint.route.segments
    verb = phrase.verb if _keeps_verb(endpoint) else verbs.plain_verb(phrase.verb)
    second = verbs.plain_verb(phrase.second)
    if (verb, second) == ("set", "replace") or verbs.is_upsert(verb, second):
        return "set"
    is_said = phrase.second not in verbs.READ or verb in verbs.INTRANSITIVE
    if second and is_said and not verbs.agree(verb, second):
        return f"{verb}_{phrase.joiner}_{second}"
    if verb == "post" and endpoint.phrase.object[-1:] == ("message",):
        return "send"
    makes_new = len(segments) == 1 and mentions(phrase.object, segments[0]) and not phrase.ending
    return "create" if verb == "add" and makes_new and "add" not in words(segments[0]) else verb


def _keeps_verb(endpoint: Endpoint) -> bool:
    """Whether its plainer synonym would promise something else."""
    verb, route = endpoint.phrase.verb, endpoint.route
    if verb == "return":  # to return a parcel is not to get one, as "Returns a URL" is
        return mentions(route.words, verb)
    if verb == "provide":
        acts = not verbs.WRITE.isdisjoint(route.words[-1:])
        return acts or "provides" not in opening_words(endpoint.operation)
    if verb == "make":  # as at /users/{id}/makeAdmin
        return endpoint.readings.path.verb == verb and KEY in route.segments[-2:]
    return verb in verbs.GET or verb == "post" or _puts(endpoint)


def _puts(endpoint: Endpoint) -> bool:
    """Whether "put" is more than the name of its method, and so may well create."""
    phrase, known = endpoint.phrase, (*endpoint.route.words, "id")
    if phrase.verb == "put" and phrase.ending[:1] in {("in",), ("into",), ("on",)}:
        return True
    is_method = endpoint.operation.method == "PUT" and any(
        mentions(known, w) for w in phrase.object
    )
    return (phrase.verb, endpoint.phrase_source) == ("put", "operationId") and not is_method


def _viewed(draft: Draft) -> Words:
    """The subject of a tool with views. The configs of apps are no apps."""
    path = subject_path(draft.lead)[len(draft.lead.scope) :][-2:]
    subject = words(" ".join(path[-1:] if KEY in path else path))
    kind, *others = {singular(member.endpoint.phrase.noun) for member in draft.mains}
    is_new = kind and not others and not mentions(subject, kind)
    return (*as_one(subject), kind) if is_new and is_plural("".join(subject[-1:])) else subject


def object_of(draft: Draft, nouns: Nouns) -> Words:
    """What the tool acts on, in words that hold for each of its modes."""
    if draft.members[0].switch != FORMAT:
        return _viewed(draft)
    first = spokesman(draft)
    others = [member.endpoint for member in draft.modes if member.endpoint is not first]
    subject = numbered(_unscoped(first, nouns, bool(others)), first)
    form = first.route.extension
    if draft.has_views and subject[1:] and subject[-1] == form and form not in first.route.words:
        subject = subject[:-1]
    if not others:
        return subject
    common = tuple(w for w in subject if all(mentions(each.phrase.object, w) for each in others))
    noun = words(noun_in(first.route.segments))
    is_item = first.route.is_item and bool(common) and common[-1:] == as_one(noun)[-1:]
    if common[-1:] == subject[-1:] or is_item:
        return common
    has_owners = len({each.owner for each in (first, *others)}) > 1
    if has_owners and common and subject[-1:] == words(noun_in(first.owner)):
        return common  # what is related to a film, or to a show
    is_wide = first.is_list or has_owners
    if not (is_wide and noun) or is_modifier(noun[-1]) or noun == ("search",):
        return subject
    return as_one(noun) if first.route.by_id and not gives_many(first) else numbered(noun, first)


def _needs_brand(subject: Words, endpoint: Endpoint) -> bool:
    is_bare = len(subject) == 2 and singular(subject[1]) in verbs.RECORDS | VAGUE
    return is_bare or subject[0] in words(noun_in(endpoint.route.segments))


def _unscoped(endpoint: Endpoint, nouns: Nouns, is_merged: bool) -> Words:
    """The object without the product's name, and without its scope, which the arguments say."""
    subject, tree = endpoint.phrase.object, endpoint.tree
    scope = (*nouns.of(endpoint, endpoint.scope)[-1:], *words(noun_in(endpoint.scope)))
    if tree.is_caller(endpoint.scope):
        scope += _CALLER
    elif not (is_merged or tree.share(endpoint.scope) > COMMON):
        scope = ()
    if len(subject) > 1 and subject[0] == tree.brand and not _needs_brand(subject, endpoint):
        subject = subject[1:]
    while len(subject) > 1 and mentions(scope, subject[0]) and not is_modifier(subject[-1]):
        is_other_kind = mentions(tree.top_nouns, subject[1]) and not mentions(scope, subject[1])
        is_its_own = subject[0] in words(noun_in(endpoint.route.segments))
        if is_its_own or subject[1] in VAGUE or (len(subject) > 2 and is_other_kind):
            break  # an "organization repository rule" is no "repository rule"
        subject = subject[1:]
    is_other = endpoint.keys or endpoint.phrase.link == "by" or endpoint.phrase.verb in verbs.CREATE
    if (
        subject == ("user",)
        and tree.is_caller(endpoint.route.segments)
        and not (is_merged or is_other)
    ):
        return "current", "user"
    if not subject and endpoint.phrase.verb in verbs.PLAIN:
        return words(endpoint.operation.service) or ("root",)
    return subject
