"""Tool names: a verb and its object, with no more qualifiers than it takes to tell tools apart."""

import keyword
import zlib
from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.drafts import FORMAT, Draft
from acigen.design.endpoints import Endpoint
from acigen.design.labels import Nouns, object_of, verb_of
from acigen.design.phrases import Words
from acigen.design.routes import KEY, is_lookup
from acigen.design.words import mentions, stems, words
from acigen.runtime import reserved

_COMFORTABLE = 40
_LONGEST = 64
_PLAIN_VERBS = frozenset({"search", "get", "update", "delete", "set"})


class _Name(Struct, eq=False):
    draft: Draft
    verb: str
    object: Words
    # The ways to qualify it, best first: its rank, the words, and whether they go last.
    spare: list[tuple[int, Words, bool]]
    ending: Words = ()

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
    _tell_put_from_patch(names)
    # Named drafts take part, so that a name is the same whether or not its neighbours are remembered.
    _tell_apart(names, set(reserved.TOOLS))
    renamed = {draft.previous.name for draft in drafts if draft.previous}
    taken = taken | reserved.TOOLS | renamed | {draft.name for draft in drafts}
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


def _tell_put_from_patch(names: list[_Name]) -> None:
    def place(name: _Name) -> tuple[str, str, str]:
        return name.draft.lead.operation.service, name.draft.lead.operation.path, str(name)

    patched = {place(name) for name in names if name.draft.lead.operation.method == "PATCH"}
    for name in names:
        if (name.draft.lead.operation.method, name.verb) == ("PUT", "update"):
            name.verb = "replace" if place(name) in patched else name.verb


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
    if choice[0] == 10:
        return choice[1][0] not in str(name).split("_")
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
    if (
        others
        and all(each.owner for each in endpoints)
        and (owner := next((nouns.of(each, each.owner) for each in endpoints if each.owner), ()))
    ):
        spare = sorted([*spare, (3, owner, False)], key=lambda choice: choice[0])
    return _Name(draft, verb, subject, spare)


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
            choices.append((0, noun, segment in {"detail", "details", "info", "page"}))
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
