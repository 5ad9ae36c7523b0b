"""Tool names: a verb and its object, with no more qualifiers than it takes to tell tools apart."""

import keyword
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field, replace

from acigen.design import verbs
from acigen.design.drafts import FORMAT, Draft
from acigen.design.endpoints import Endpoint
from acigen.design.merge.aspects import subject_path
from acigen.design.routes import KEY, Segments, is_lookup, noun_in
from acigen.design.words import is_plural, mentions, plural, singular, stems, words
from acigen.runtime import reserved

Words = tuple[str, ...]

_COMFORTABLE = 40
_LONGEST = 64
_SAID_OF_CALLER = re.compile(r"\b(?:authenticated|current) user\b")
_ADJECTIVES = frozenset("active all current default latest new popular public recent top".split())
_PLAIN_VERBS = frozenset({"search", "get", "update", "delete", "set"})
_CALLER = ("authenticated", "current", "logged", "user", "own")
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
                        self._told.setdefault(
                            (endpoint.operation.service, endpoint.route.segments), told
                        )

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
        rank, added, last = choice
        acts = added[-1] in verbs.WRITE - verbs.ALSO_NOUNS or added[-1] == self.verb
        if last:
            self.ending += added
        elif added == ("my",) and self.verb not in _PLAIN_VERBS | {"create", "add", "remove"}:
            self.ending += ("for", "me")
        elif acts and self.draft.lead.writes and len(added) <= 2 and rank == 0:
            self.verb = "_".join(added)
        else:
            known = (self.verb, *self.object)
            self.object = (
                tuple(w for w in added if rank > 3 or not mentions(known, w)) + self.object
            )


def name_tools(drafts: list[Draft], taken: set[str]) -> list[Draft]:
    """Name the drafts that have no name, around those that do and the names in `taken`."""
    nouns = Nouns(drafts)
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
    return choice[0] in (4, 5, 9) or not all(
        mentions((name.verb, *name.object), word) for word in choice[1]
    )


def _first_choice(draft: Draft, nouns: Nouns) -> _Name:
    endpoints = [member.endpoint for member in draft.modes]
    verb, subject = verb_of(draft.lead), object_of(draft, nouns)
    if draft.members[0].switch != FORMAT:
        # Its name must hold for every view.
        verb, endpoints = "get", [member.endpoint for member in draft.mains]
    parents = {_parent(each, verb, subject, nouns) for each in endpoints}
    if len(parents) == 1 and (parent := parents.pop()):
        known = mentions(subject, parent[-1]) or mentions(subject, parent[0])
        if not known and len("_".join((verb, *parent, *subject))) <= _COMFORTABLE:
            subject = parent + subject
    first, *others = (_qualifiers(endpoint, nouns) for endpoint in endpoints)
    spare = [choice for choice in first if all(choice in each for each in others)]
    if others and (
        owner := next((nouns.of(each, each.owner) for each in endpoints if each.owner), ())
    ):
        spare = sorted([*spare, (3, owner, False)], key=lambda choice: choice[0])
    return _Name(draft, verb, subject, spare)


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
    many = any(map(is_plural, subject[-1:])) or "list" in subject
    if verb in verbs.SEARCH:
        return "search" if endpoint.is_list or many or not route.is_item else "get"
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
    makes_new = len(segments) == 1 and mentions(phrase.object, segments[0])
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
    literals = words(" ".join(route.literals))
    while (
        len(subject) > 1 and subject[-1] in _VAGUE and subject[-1] not in literals + stems(literals)
    ):
        subject = subject[:-1]
    if not subject or (len(subject) == 1 and subject[0] in _VAGUE - {*literals}):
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


def _parent(endpoint: Endpoint, verb: str, subject: Words, nouns: Nouns) -> Words:
    """What the subject belongs to. A scope goes unsaid, unless it is the caller or is added to."""
    segments, scope = endpoint.route.segments, endpoint.scope
    while segments[-1:] == (KEY,):
        segments = segments[:-1]
    end = max((n + 1 for n, segment in enumerate(segments) if segment == KEY), default=0)
    if end > len(scope):
        return nouns.of(endpoint, segments[:end])
    spaces = segments[len(scope) : -1]
    if spaces and len(subject) == 1 and _is_call(endpoint, spaces[-1]):
        return stems(words(spaces[-1]))
    # /users is a user; /billing/users and /teams/{id}/users may be only a tie to one.
    is_tie = len(subject) == 1 and mentions(endpoint.tree.top_nouns, subject[0])
    if scope and spaces and (is_tie or (len(subject) == 1 and len(spaces) > 1)):
        return words(" ".join(dict.fromkeys((spaces[0], spaces[-1]))))
    on_caller = endpoint.tree.is_caller(scope) and verb in _PLAIN_VERBS
    said = on_caller or verb in {"add", "remove"} or (verb == "delete" and is_tie)
    return nouns.of(endpoint, scope) if said else ()


def _is_call(endpoint: Endpoint, space: str) -> bool:
    """As /users.setPhoto and /user/setPhoto: a method, named for its namespace to be read with it."""
    route = endpoint.route
    if route.keys or verbs.is_verb(space):
        return False
    dotted = "." in endpoint.operation.path.rpartition("/")[2] and not route.extension
    return dotted or words(route.segments[-1])[0] == endpoint.phrase.verb


def _qualifiers(endpoint: Endpoint, nouns: Nouns) -> list[tuple[int, Words, bool]]:
    route, scope, operation = endpoint.route, endpoint.scope, endpoint.operation
    choices: list[tuple[int, Words, bool]] = []
    for length in range(len(route.segments), len(scope), -1):
        segment = route.segments[length - 1]
        if segment != KEY and not is_lookup(segment) and segment not in verbs.READ:
            holds = route.segments[length : length + 1] == (KEY,)
            noun = nouns.of(endpoint, route.segments[: length + 1]) if holds else words(segment)
            choices.append((0, noun, False))
    if "search" in route.segments and "query" in endpoint.keys:
        choices.append((0, ("by", "query"), True))
    choices.append((2, nouns.of(endpoint, scope) if scope else (), False))
    choices.append((4, words(operation.service), False))
    choices += [(5, words(route.version), True), (5, words(route.extension), True)]
    own = stems(words(" ".join(route.literals)))
    for rank, keys in (6, reversed(route.keys)), (8, sorted(endpoint.keys)):
        for key in map(words, keys):
            choices.append(
                (rank, ("by", *([word for word in key if word not in own] or key)), True)
            )
    choices += [(7, (word,), True) for word in endpoint.phrase.rest]
    choices.append((9, (operation.method.lower(),) if operation.method != "GET" else (), True))
    choices += [(10, (word,), True) for word in words(f"{operation.id} {operation.path}")]
    return sorted((each for each in dict.fromkeys(choices) if each[1]), key=lambda each: each[0])
