"""Tool names: a verb and its object, with no more qualifiers than it takes to tell tools apart."""

import keyword
import zlib
from collections import defaultdict
from dataclasses import dataclass, field, replace

from acigen.design import verbs
from acigen.design.drafts import Draft
from acigen.design.endpoints import Endpoint
from acigen.design.merge.scopes import owner_of
from acigen.design.routes import KEY, Segments, is_lookup, noun_in
from acigen.design.words import mentions, plural, singular, stems, words
from acigen.runtime import reserved

Words = tuple[str, ...]

_COMFORTABLE = 40
_LONGEST = 64
_VAGUE = frozenset(
    {"info", "information", "detail", "details", "data", "list", "object", "resource"}
)


class Nouns:
    """What a service calls the thing at a path: "pull request" for /pulls/{number}."""

    def __init__(self, drafts: list[Draft]) -> None:
        self._told: dict[tuple[str, Segments], Words] = {}
        for draft in drafts:
            for endpoint in (member.endpoint for member in draft.members):
                told, literal = endpoint.phrase.object, words(noun_in(endpoint.route.segments))
                if endpoint.operation.method == "GET" and endpoint.route.is_item and literal:
                    if (
                        0 < len(told) <= 2
                        and mentions(told, literal[-1])
                        and told[-1] not in _VAGUE
                    ):
                        self._told[endpoint.operation.service, endpoint.route.segments] = told

    def of(self, endpoint: Endpoint, segments: Segments) -> Words:
        if endpoint.tree.is_caller(segments):
            return ("my",)
        told = self._told.get((endpoint.operation.service, segments))
        return _in_number(told or words(noun_in(segments)), many=False)


@dataclass(eq=False)
class _Name:
    draft: Draft
    verb: str
    object: Words
    # The ways to qualify it, best first: its rank, the words, and whether they go last.
    spare: list[tuple[int, Words, bool]]
    ending: Words = field(default=())

    def __str__(self) -> str:
        return "_".join((self.verb, *self.object, *self.ending))

    def take(self, choice: tuple[int, Words, bool]) -> None:
        self.spare.remove(choice)
        if choice[2]:
            self.ending += choice[1]
        else:
            self.object = (
                tuple(w for w in choice[1] if not mentions(self.object, w) or choice[0] > 3)
                + self.object
            )


def name_tools(drafts: list[Draft], nouns: Nouns, taken: set[str]) -> list[Draft]:
    """Name the drafts that have no name, around those that do and the names in `taken`."""
    names = [_first_choice(draft, nouns) for draft in drafts]
    # Named drafts take part, so that a name is the same whether or not its neighbours are remembered.
    _tell_apart(names, set(reserved.TOOLS))
    taken = taken | reserved.TOOLS | {draft.name for draft in drafts}
    fresh = [name for name in names if not name.draft.name]
    _tell_apart(fresh, taken)
    named = {name.draft: _finished(name) for name in fresh}
    return [
        (
            replace(
                draft,
                name=named[draft],
                reasons=(*draft.reasons, f"name: from the {draft.lead.phrase_source}"),
            )
            if draft in named
            else draft
        )
        for draft in drafts
    ]


def _finished(name: _Name) -> str:
    text = str(name)
    if len(text) > _LONGEST:
        end = f"_{_mark(name.draft)}_{text[-24:].partition('_')[2]}".rstrip("_")
        return text[: _LONGEST - len(end)].rpartition("_")[0] + end
    return text


def _mark(draft: Draft) -> str:
    return f"{zlib.crc32(draft.lead.id.encode()):08x}"[:6]


def _tell_apart(names: list[_Name], taken: set[str]) -> None:
    while True:
        groups: dict[str, list[_Name]] = defaultdict(list)
        for name in names:
            groups[str(name)].append(name)
        crowded = [
            (group, text in taken or keyword.iskeyword(text))
            for text, group in groups.items()
            if len(group) > 1 or text in taken or keyword.iskeyword(text)
        ]
        if not crowded:
            return
        for group, is_taken in crowded:
            _qualify(group, is_taken)


def _qualify(group: list[_Name], is_taken: bool) -> None:
    """Give a qualifier to the names whose best one is best. The others may yet stay short."""
    shared = set.intersection(*({each[1] for each in name.spare} for name in group))
    shared = shared if len(group) > 1 else set()
    best = {
        name: choice
        for name in group
        if (choice := next((c for c in name.spare if c[1] not in shared and _adds(name, c)), None))
    }
    if not best:
        for name in group:
            name.ending += (_mark(name.draft),)
        return
    rank = min(choice[0] for choice in best.values())
    for name, choice in best.items():
        if choice[0] == rank or is_taken:
            name.take(choice)


def _adds(name: _Name, choice: tuple[int, Words, bool]) -> bool:
    return choice[0] > 3 or not all(mentions((name.verb, *name.object), word) for word in choice[1])


def _first_choice(draft: Draft, nouns: Nouns) -> _Name:
    endpoints = [member.endpoint for member in draft.modes or draft.members]
    lead = endpoints[0]
    verb = verb_of(lead)
    subject = object_of(draft, nouns)
    parent = _parent(lead, nouns)
    if parent and all(_parent(each, nouns) == parent for each in endpoints):
        known = any(
            mentions(subject, word) for word in (*parent, *words(noun_in(_parent_path(lead))))
        )
        if not known and len("_".join((verb, *parent, *subject))) <= _COMFORTABLE:
            subject = parent + subject
    first, *others = (_qualifiers(endpoint, nouns) for endpoint in endpoints)
    spare = [choice for choice in first if all(choice in each for each in others)]
    return _Name(draft, verb, subject, spare)


def verb_of(endpoint: Endpoint) -> str:
    phrase, method = endpoint.phrase, endpoint.operation.method
    verb = verbs.plain_verb(phrase.verb)
    if method in {"HEAD", "OPTIONS"}:
        return "check" if method == "HEAD" else "inspect"
    if not endpoint.writes:
        if endpoint.is_list and verb in {"get", *verbs.SEARCH}:
            return "search"
        keeps = verb in verbs.EXAMINE | {"count", "search", "query", "generate"}
        return verb if keeps else "search" if verb in verbs.SEARCH else "get"
    second = verbs.plain_verb(phrase.second)
    if {verb, second} in ({"create", "update"}, {"add", "update"}, {"create", "replace"}):
        return "set"
    if second and second != verb:
        return f"{verb}_{'or' if verb == 'get' or verb.removeprefix('un') == second.removeprefix('un') else 'and'}_{second}"
    if phrase.verb == "post" and endpoint.risk == "L4":
        return "send"
    return (
        "create"
        if verb == "add"
        and method == "POST"
        and not endpoint.route.keys
        and endpoint.tree.is_collection(endpoint.route.segments)
        else verb
    )


def object_of(draft: Draft, nouns: Nouns) -> Words:
    """What the tool acts on, in words that hold for each of its modes."""
    first, *others = (member.endpoint for member in draft.modes or draft.members)
    subject = first.phrase.object
    if others:
        said = [each.phrase.object for each in others]
        common = tuple(word for word in subject if all(mentions(each, word) for each in said))
        owned = len({owner_of(each) for each in (first, *others)}) > 1 or first.is_list
        noun = words(noun_in(first.route.segments))
        if common and (common[-1] == subject[-1] or any(mentions(common, word) for word in noun)):
            subject = common
        elif owned:
            subject = _in_number(noun, many=not first.route.is_item)
    literals = words(" ".join(first.route.literals))
    while len(subject) > 1 and subject[-1] in _VAGUE and subject[-1] not in literals:
        subject = subject[:-1]
    if not subject or (len(subject) == 1 and subject[0] in _VAGUE - {*literals}):
        subject = (
            nouns.of(first, first.route.segments) or words(first.operation.service) or ("root",)
        )
        return _in_number(subject, many=first.is_list)
    if verb_of(first) == "search" and first.phrase_source != "summary":
        return _in_number(subject, many=True) if first.is_list else subject
    if first.phrase_source != "summary" and _acts_on_one(first):
        return _in_number(subject, many=False)
    return subject


def _acts_on_one(endpoint: Endpoint) -> bool:
    segments = endpoint.route.segments
    from_noun = stems(endpoint.phrase.object[-1:]) == stems(words(noun_in(segments))[-1:])
    verb = verbs.plain_verb(endpoint.phrase.verb)
    if endpoint.route.is_item or (verb == "create" and from_noun):
        return "bulk" not in endpoint.phrase.object and "batch" not in endpoint.phrase.object
    return (
        not from_noun
        and verb in {"get", "create", "update", "delete"}
        and endpoint.phrase_source == "path"
    )


def _in_number(subject: Words, many: bool) -> Words:
    return (*subject[:-1], (plural if many else singular)(subject[-1])) if subject else ()


def _parent_path(endpoint: Endpoint) -> Segments:
    """The item that the endpoint's subject belongs to, unless that is a mere scope."""
    segments = endpoint.route.segments
    while segments[-1:] == (KEY,):
        segments = segments[:-1]
    while segments and segments[-1] != KEY:
        segments = segments[:-1]
    return segments if len(segments) > len(endpoint.scope) else ()


def _parent(endpoint: Endpoint, nouns: Nouns) -> Words:
    path = _parent_path(endpoint)
    return nouns.of(endpoint, path) if path else ()


def _qualifiers(endpoint: Endpoint, nouns: Nouns) -> list[tuple[int, Words, bool]]:
    route, scope = endpoint.route, endpoint.scope
    choices: list[tuple[int, Words, bool]] = []
    for length in range(len(route.segments), len(scope), -1):
        segment = route.segments[length - 1]
        if segment == KEY or is_lookup(segment) or segment in verbs.READ:
            continue
        item = route.segments[: length + 1] if route.segments[length : length + 1] == (KEY,) else ()
        choices.append((0, nouns.of(endpoint, item) if item else words(segment), False))
    if scope:
        # The most used scope goes unsaid, where another can be said instead.
        choices.append(
            (1 if endpoint.tree.is_caller(scope) else 2, nouns.of(endpoint, scope), False)
        )
    choices.append((4, words(endpoint.operation.service), False))
    if route.version:
        choices.append((5, words(route.version), True))
    if route.extension:
        choices.append((5, words(route.extension), True))
    keys = [each.name for each in endpoint.inputs if each.required]
    keys.sort(
        key=lambda name: not any(
            each.name == name and each.field.binding.location == "path" for each in endpoint.inputs
        ),
        reverse=True,
    )
    own = stems(words(noun_in(route.segments)))
    for key in reversed(keys):
        told = tuple(word for word in words(key) if word not in own) or words(key)
        choices.append((6, ("by", *told), True))
    choices += [(7, (word,), True) for word in endpoint.phrase.rest]
    if endpoint.operation.method != "GET":
        choices.append((8, (endpoint.operation.method.lower(),), True))
    choices += [
        (9, (word,), True) for word in words(endpoint.operation.id + " " + endpoint.operation.path)
    ]
    return [choice for choice in dict.fromkeys(choices) if choice[1]]
