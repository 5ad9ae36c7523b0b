"""Tool names: a verb and its object, with no more qualifiers than it takes to tell tools apart."""

import keyword
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.drafts import FORMAT, Draft
from acigen.design.endpoints import Endpoint
from acigen.design.labels import Nouns, object_of, spokesman, verb_of
from acigen.design.parents import kind_of, parent_of
from acigen.design.phrases import LINKS
from acigen.design.qualifiers import Qualifier, Rank, qualifiers_of
from acigen.design.words import Words, covers, is_plural, mentions, words
from acigen.runtime import reserved

_COMFORTABLE = 40
_LONGEST = 64
_AFTERTHOUGHTS = {("for",), ("to",), ("from",), ("by",), ("in",), ("with",)}
_ALWAYS_SAID = frozenset({Rank.SERVICE, Rank.VERSION, Rank.METHOD})


class _Name(Struct, eq=False, dict=True):
    draft: Draft
    verb: str
    object: Words
    ending: Words
    endpoints: list[Endpoint]
    nouns: Nouns

    @cached_property
    def spare(self) -> list[Qualifier]:
        return qualifiers_of(self.endpoints, self.nouns)

    def __str__(self) -> str:
        return "_".join((self.verb, *self.object, *self.ending))

    def would_gain(self, choice: Qualifier) -> bool:
        if choice.rank == Rank.ANY_WORD:
            return not set(choice.words) <= set(words(str(self)))
        return choice.rank in _ALWAYS_SAID or bool(self._unsaid(choice))

    def take(self, choice: Qualifier) -> None:
        self.spare.remove(choice)
        added = choice.words
        is_placed = not LINKS.isdisjoint(self.object[:1])  # nothing goes before "to cart"
        if choice.rank == Rank.VERB:
            self.verb = added[0]
        elif added == ("my",) and (is_placed or self.verb not in verbs.PLAIN):
            self.ending += ("for", "me")
        elif is_placed and choice.rank in {Rank.SCOPE, Rank.OWNER} and not choice.goes_last:
            self.ending += ("for", *added)
        elif choice.goes_last or is_placed:
            is_whole = choice.rank != Rank.PATH or added[0] in LINKS
            self.ending += added if is_whole else self._unsaid(choice)
        else:
            added = added if choice.rank in _ALWAYS_SAID or "or" in added else self._unsaid(choice)
            place = int(self.object[:1] == ("my",))
            self.object = self.object[:place] + added + self.object[place:]

    def _unsaid(self, choice: Qualifier) -> Words:
        said = (self.verb, *self.object, *self.ending)
        return tuple(word for word in choice.words if not mentions(said, word))


def name_tools(drafts: list[Draft], taken: set[str]) -> list[Draft]:
    """Name the drafts that have no name, around those that do and the names in `taken`."""
    nouns = Nouns(drafts)
    names = [_first_choice(draft, nouns) for draft in drafts]
    _tell_methods_apart(names)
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


def _tell_methods_apart(names: list[_Name]) -> None:
    """Where one path takes two methods to do the same, the less natural one gives way."""
    twins: dict[tuple[str, str, str], dict[str, _Name]] = defaultdict(dict)
    for name in names:
        operation = name.draft.lead.operation
        twins[operation.service, operation.path, str(name)][operation.method] = name
    for by_method in twins.values():
        if {"PUT", "PATCH"} <= by_method.keys():
            put, patch = by_method["PUT"], by_method["PATCH"]
            put.verb = "replace" if put.verb == "update" else put.verb
            patch.verb = "update" if patch.verb == "set" else patch.verb
        if {"GET", "POST"} <= by_method.keys() and _are_twins(by_method["GET"], by_method["POST"]):
            other = "GET" if by_method["GET"].draft.lead.writes else "POST"
            by_method[other].ending += ("via", other.lower())


def _are_twins(one: _Name, other: _Name) -> bool:
    mine, theirs = one.draft.lead.operation, other.draft.lead.operation
    is_same_id = set(words(mine.id)) ^ set(words(theirs.id)) <= {"get", "post"}
    return is_same_id or (mine.summary, mine.description) == (theirs.summary, theirs.description)


def _finished(name: _Name) -> str:
    text = str(name)
    if len(text) > _LONGEST:
        end = f"_{_mark(name.draft)}_{text[-24:].partition('_')[2]}".rstrip("_")
        return text[: _LONGEST - len(end)].rsplit("_", 1)[0] + end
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
    offers = [{choice.gist for choice in name.spare} for name in group]
    shared = set.intersection(*offers) if len(group) > 1 else set()
    best = {}
    for name in group:
        useful = (each for each in name.spare if each.gist not in shared and name.would_gain(each))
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
    lead, endpoints = draft.lead, [member.endpoint for member in draft.modes]
    verb, subject = verb_of(spokesman(draft)), object_of(draft, nouns)
    if draft.members[0].switch != FORMAT:
        # Its name must hold for every view.
        verb, endpoints = "get", [member.endpoint for member in draft.mains]
    ending = _shared(each.phrase.ending for each in endpoints)
    if any(ending == ("as", member.view) for member in draft.members):
        ending = ()
    subject, ending = _without_echoes(verb, subject, ending)
    if ending in {("current",), ("latest",)} and covers(lead.route.words, subject):
        subject, ending = ending + subject, ()
    is_coded = lead.phrase_source == "operationId" and not lead.operation.summary
    is_all_it_has = is_coded or lead.tree.ends_like_most(lead.route.segments)
    if not (is_all_it_has or _fits(verb, *subject, *ending)) and ending[:1] in _AFTERTHOUGHTS:
        ending = ()
    name = _Name(draft, verb, subject, ending, endpoints, nouns)
    name.object = _parent(name) + subject
    is_on_all = lead.writes and words("".join(lead.route.segments[-1:])) == (verb, "all")
    if is_on_all and any(map(is_plural, subject)) and "all" not in name.object + ending:
        name.object = ("all", *name.object)
    return name


def _parent(name: _Name) -> Words:
    """What goes before the object, unless the name says it already or has no room."""
    lead, verb, subject, ending = name.draft.lead, name.verb, name.object, name.ending
    parent = _shared(parent_of(each, verb, subject, name.nouns) for each in name.endpoints)
    kind = _shared(kind_of(each, verb, subject) for each in name.endpoints)
    if not parent or (lead.route.segments[-2:-1] == kind != parent[-1:]):
        parent += kind
    unsaid = tuple(w for w in parent if not (verb.endswith(w) or mentions(subject + ending, w)))
    # In "pull review", a word of the parent stands for it.
    is_said = parent[-1:] != unsaid[-1:] or (subject[1:] and unsaid != parent)
    is_sweeping = lead.writes and lead.phrase.many  # it must say how far it reaches
    is_needed = is_sweeping or subject[:1] == ("name",)
    return parent if not is_said and (is_needed or _fits(verb, *parent, *subject, *ending)) else ()


def _without_echoes(verb: str, subject: Words, ending: Words) -> tuple[Words, Words]:
    """Words from two readings can say one thing twice, as in "convert currency conversion"."""
    if subject[1:] and verb == subject[0] == "search":
        subject = subject[1:]
    root = verb.removesuffix("e")[:6]
    if subject[1:] and subject[-1].endswith("ion") and subject[-1].startswith(root):
        subject = subject[:-1]
    if subject[1:] and subject[-1] == verb and verbs.only_writes(verb) and verb != "set":
        subject = subject[:-1]
    is_linked = not LINKS.isdisjoint(ending[:1])
    if is_linked and (subject == ending or (subject == ending[1:] and ending[0] != "to")):
        return ending, ()
    if (verb, ending) == ("search", ("all",)) or ending in {("for",), ("json",)}:
        return subject, ()
    # "Near the city nearby"
    is_echo = ending[1:] and not is_linked and ending[-1].startswith(ending[0])
    return subject, ending[:-1] if is_echo else ending


def _shared(choices: Iterable[Words]) -> Words:
    first, *others = set(choices)
    return () if others else first


def _fits(*parts: str) -> bool:
    return len("_".join(parts)) <= _COMFORTABLE
