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
from acigen.design.qualifiers import Qualifier, Rank, qualifiers_of
from acigen.design.routes import KEY
from acigen.design.words import mentions, stems, words
from acigen.runtime import reserved

_COMFORTABLE = 40
_LONGEST = 64
_ALWAYS_SAID = frozenset({Rank.SERVICE, Rank.VERSION, Rank.METHOD})
_PLAIN_VERBS = frozenset({"search", "get", "update", "delete", "set"})


class _Name(Struct, eq=False):
    draft: Draft
    verb: str
    object: Words
    spare: list[Qualifier]
    ending: Words = ()

    def __str__(self) -> str:
        return "_".join((self.verb, *self.object, *self.ending))

    def would_gain(self, choice: Qualifier) -> bool:
        if choice.rank == Rank.ANY_WORD:
            return choice.words[0] not in str(self).split("_")
        return choice.rank in _ALWAYS_SAID or bool(self._unsaid(choice))

    def take(self, choice: Qualifier) -> None:
        self.spare.remove(choice)
        added = choice.words
        acts = added[-1] in verbs.WRITE - verbs.ALSO_NOUNS or added[-1] == self.verb
        if choice.goes_last:
            self.ending += added
        elif added == ("my",) and self.verb not in _PLAIN_VERBS | {"create", "add", "remove"}:
            self.ending += ("for", "me")
        elif acts and self.draft.lead.writes and len(added) <= 2 and choice.rank == Rank.PATH:
            self.verb = "_".join(added)
        else:
            self.object = (
                added if choice.rank in _ALWAYS_SAID else self._unsaid(choice)
            ) + self.object

    def _unsaid(self, choice: Qualifier) -> Words:
        return tuple(word for word in choice.words if not mentions((self.verb, *self.object), word))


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
    named = {name.draft: _named(name) for name in fresh}
    return [named.get(draft, draft) for draft in drafts]


def _named(name: _Name) -> Draft:
    reason = f"name: from the {name.draft.lead.phrase_source}"
    return replace(name.draft, name=_finished(name), reasons=(*name.draft.reasons, reason))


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
    offers = [{choice.words for choice in name.spare} for name in group]
    shared = set.intersection(*offers) if len(group) > 1 else set()
    best = {}
    for name in group:
        useful = (each for each in name.spare if each.words not in shared and name.would_gain(each))
        if choice := next(useful, None):
            best[name] = choice
    if not best:
        for name in group:
            name.ending += (_mark(name.draft),)
        return
    rank = min(choice.rank for choice in best.values())
    for name, choice in best.items():
        if choice.rank == rank or is_taken:
            name.take(choice)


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
    return _Name(draft, verb, subject, qualifiers_of(endpoints, nouns))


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
