"""Which reading names an operation. A name quotes one of them, and invents no word.

Where two readings agree, the name is the little that they share. Where none do, it is the
author's own phrase, whole. The path alone comes last.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.phrases import JOINS, LINKS, Phrase
from acigen.design.readings import Readings
from acigen.design.routes import KEY, Route, Tree, noun_in
from acigen.design.words import (
    VAGUE,
    Words,
    as_one,
    covers,
    is_modifier,
    is_plural,
    mentions,
    stems,
    words,
)
from acigen.spec.ir import Operation

_METHOD_VERBS = {"POST": "post", "PUT": "update", "PATCH": "update", "DELETE": "delete"}
_LONGEST = 4  # words of an object in prose, and of its clause
_PLACES = frozenset("as at by for from in into of on to with without".split())


class Wording:
    def __init__(self, operation: Operation, route: Route, tree: Tree, told: Readings) -> None:
        self._operation, self._route, self._told = operation, route, told
        self._method_verb = _METHOD_VERBS.get(operation.method, "get")
        self._in_path = words(" ".join(route.literals))
        self._is_member = route.is_item and is_plural(noun_in(route.segments))
        self._is_resource = (
            self._is_member
            or (route.by_id and bool(route.literals))
            or tree.is_collection(route.segments)
        )

    def choose(self, writes: bool) -> tuple[Phrase, str]:
        """The phrase, and where it is from."""
        phrase, source = next((each, source) for each, source in self._candidates() if each)
        told, prose = self._told, self._told.prose
        if not phrase.object and phrase.verb not in verbs.INTRANSITIVE:
            thing = self._unsaid_object(phrase)
            phrase = replace(phrase, object=thing.object, ending=phrase.ending or thing.ending)
            source = "path" if thing is told.path else source
        if not phrase.verb:
            phrase = self._with_verb(phrase, writes)
        if phrase.object[-1:] == (phrase.verb,) and phrase.verb != "list":
            phrase = replace(phrase, object=phrase.object[:-1])
        # Prose knows one from many better than a path does.
        if self._route.by_id and stems(phrase.object[-1:]) == prose.object[-1:]:
            phrase = replace(phrase, object=phrase.object[:-1] + prose.object[-1:])
        is_listed = prose.many and (source == "path" or prose is told.summary)
        is_listed = is_listed or phrase.many or told.path.verb in verbs.SEARCH - {"find"}
        if is_listed and phrase.verb in verbs.GET and not writes:
            phrase = replace(phrase, verb="list", many=True)
        return phrase, source

    def _candidates(self) -> Iterator[tuple[Phrase | None, str]]:
        """Best first."""
        summary, coded, path = self._told.summary, self._told.id, self._told.path
        if summary.verb and self._is_borne_out(summary):
            yield self._tidy(summary), "summary"
        says_less = coded.verb in verbs.PLAIN and not self._same_action(coded)
        is_loose = bool(coded.object) and all(map(is_modifier, coded.object))  # getSelected
        own_id = self._whole(coded) if coded.verb and not says_less else None
        if (
            self._has_nouns(coded)
            and not is_loose
            or (self._is_resource and not coded.object and coded.verb in verbs.PLAIN)
        ):
            yield own_id, "operationId"
        last = words("".join(self._route.literals[-1:]))
        is_call = path.verb and last[1:] and covers(last, path.object)  # /clearKeysCache
        quoted = self._quoted(summary) if self._told.prose is summary else self._described()
        if summary.verb and not is_call:
            yield quoted, "summary"
        if not quoted or (not is_loose and (coded.object or self._told.namespace)):
            yield own_id, "operationId"
        if not (path.verb and path.object):
            yield quoted, "summary" if self._told.prose is summary else "description"
        elif quoted and not quoted.verb and self._has_nouns(quoted):
            yield replace(quoted, verb=path.verb), "summary"  # "Hot tags", at /search/hot
        is_title = _is_short(coded) and not (coded.verb or path.verb or self._is_resource)
        if is_title and (self._has_nouns(coded) or not path.object):
            yield self._whole(coded), "operationId"
        yield self._whole(path), "path"

    def _is_borne_out(self, summary: Phrase) -> bool:
        """Whether the path or the id has the same noun, and the id has nothing more exact."""
        coded = self._told.id if self._told.id.verb else Phrase()
        if not _is_short(summary) or not self._same_action(summary):
            return False
        if summary.rest[:1] in {("to",), ("from",)} and covers(
            summary.clause, self._told.path.object
        ):
            return len(summary.rest) == 2 and not self._is_known(
                summary.rest
            )  # "Add items to blacklist"
        is_fuller = len(summary.object) >= len(coded.object)
        if not self._has_nouns(summary):
            return is_fuller and covers(summary.object[-1:], coded.object[-1:])
        known = (*summary.object, *self._in_path, "id")
        goes_on = (
            self._has_nouns(coded)
            and coded.object[-1] not in VAGUE
            and not mentions(known, coded.object[-1])
        )
        return not goes_on and (is_fuller or summary.rest[:1] != ("of",))

    def _quoted(self, prose: Phrase) -> Phrase | None:
        """Prose with all that it takes to be true alone. None where the path says it better."""
        path, route = self._told.path, self._route
        if not _is_short(prose) or (prose.verb and not self._same_action(prose)):
            return None
        is_echo = not prose.verb and covers(self._in_path, prose.object)
        if self._is_resource and not (verbs.is_verb(prose.verb) or is_echo):
            return None  # "Teams Resource", at /people
        if self._has_nouns(prose):
            return self._tidy(prose)
        clause = (
            prose.clause if _is_place(prose.clause) and not self._is_known(prose.clause) else ()
        )
        if covers(path.object, prose.object) and not clause:
            return None
        whole = replace(prose, ending=prose.ending + clause)
        acts = prose.verb and (path.verb or not verbs.agree(prose.verb, self._method_verb))
        if acts or covers(prose.object + clause, (path.object + path.ending)[-1:]):
            return whole
        if not self._is_member and (variant := self._variant(prose)):
            return replace(prose, ending=variant)
        # With a verb that says no more than the method, a path's own noun is surer than a paraphrase.
        noun = "".join(path.object[-1:])
        is_part = KEY in route.segments[-2:-1] and len(noun) > 3
        is_guess = not (prose.verb or prose.object[1:]) or (
            prose is not self._told.summary and noun
        )
        return None if self._is_resource or is_plural(noun) or is_part or is_guess else whole

    def _described(self) -> Phrase | None:
        """A description is wordy, so it names only what the path does not."""
        prose, path = self._told.description, self._told.path
        is_action = (
            self._operation.method == "POST"
            and self._route.is_item
            and prose.verb not in verbs.PLAIN
        )
        is_named = (self._is_resource and not is_action) or (
            self._has_nouns(prose) and not path.ending
        )
        return None if is_named or prose.verb not in verbs.ALL else self._quoted(prose)

    def _tidy(self, prose: Phrase) -> Phrase:
        """With its clause only where that is part of the action, as in "move to folder"."""
        link = "".join(prose.rest[:1])
        if link == "of":
            is_needed = prose.object[-1] in verbs.RECORDS and len(prose.object) == 1
            return self._whole(prose) if is_needed and _is_place(prose.clause) else prose
        moves = link in {"to", "into", "as"} and prose.verb not in verbs.READ | verbs.CREATE
        is_brief = len(prose.clause if link == "as" else prose.rest) == 2
        takes = link == "from" and verbs.agree(prose.verb, "remove")
        return self._whole(prose) if (moves or takes) and is_brief else prose

    def _whole(self, name: Phrase) -> Phrase:
        """With its clause, unless that says what the arguments do."""
        clause = name.clause
        is_part = len(clause) == 1 or is_modifier("".join(name.object[-1:]))  # "blocked by"
        is_said = clause[:1] in {("by",), ("using",)} or self._is_known(clause)
        return replace(name, ending=name.ending + clause) if is_part or not is_said else name

    def _is_known(self, clause: Words) -> bool:
        """Whether it names the caller, a key of the path, or what a key stands for."""
        route = self._route
        if clause[:1] == ("by",):
            return not covers(clause, words(noun_in(route.segments)))
        known = words(" ".join(f"{noun_in(route.before(key))} {key}" for key in route.keys))
        return "authenticated" in clause or any(covers(clause[-1:], (word,)) for word in known)

    def _variant(self, prose: Phrase) -> Words:
        """What the path goes on to say after the prose's noun, as /events/{year}/simple does."""
        literals = self._route.literals
        for place, segment in enumerate(literals[:-1]):
            if covers(prose.object[-1:], words(segment)[-1:]):
                more = words(
                    " ".join(s for s in literals[place + 1 :][-2:] if not verbs.is_verb(s))
                )
                return tuple(w for w in more if w not in LINKS and not covers(prose.object, (w,)))
        return ()

    def _has_nouns(self, phrase: Phrase) -> bool:
        """Whether its object has the path's words, with the path's noun last or next to last."""
        said, path = phrase.object, self._told.path
        if path.ending or not said:
            said += phrase.ending
            return covers(said, path.ending) and len(said) > len(path.ending)
        # "Pull request" goes on from its noun, but "products visible" has ended with it.
        has_ended = is_modifier(said[-1]) or is_plural("".join(said[-2:-1]))
        return covers(said[-1 if has_ended else -2 :], path.object[-1:]) and covers(
            said, path.object
        )

    def _same_action(self, phrase: Phrase) -> bool:
        """A path that says what is done is believed."""
        said, path = (phrase.verb, phrase.second, *phrase.object[:-1][:2]), self._told.path
        return not (path.verb and path.sure) or any(verbs.agree(word, path.verb) for word in said)

    def _unsaid_object(self, phrase: Phrase) -> Phrase:
        """The path's noun, or the id's namespace where that says more."""
        space, path = self._told.namespace, self._told.path
        clause = phrase.clause or self._told.id.clause or self._told.summary.clause
        if clause[:1] == ("by",) and (path.object == clause[1:] or not (path.object or space)):
            return Phrase("", clause)  # the path ends in a way to look, not in what is found
        in_path = {mentions(self._in_path, word) for word in space}
        if space and (not path.object or (in_path == {True, False} and len(space) <= 3)):
            is_one = KEY in self._route.segments[-2:] and phrase.verb not in verbs.SEARCH
            return Phrase("", as_one(space) if is_one else space)
        others = tuple(word for word in self._in_path[-2:] if word != phrase.verb)
        return path if path.object else Phrase("", others)

    def _with_verb(self, title: Phrase, writes: bool) -> Phrase:
        """The prose's verb, if that is said of the same thing or fits anything. Else the method's."""
        told = self._told
        prose = told.summary if told.summary.verb else told.description
        if self._method_verb == "post":
            is_aside = prose is told.description and prose.verb in verbs.UPDATE | verbs.DELETE
            fits = prose.verb in verbs.PLAIN | verbs.EXAMINE and not is_aside
        else:
            fits = prose.verb in (
                verbs.SEARCH if self._method_verb == "get" else {"add", "create", "set"}
            )
        same_thing = self._has_nouns(prose) or covers(told.path.object, prose.object)
        is_its_own = (
            (same_thing or not prose.object) if prose is told.summary else same_thing and writes
        )
        verb = prose.verb if prose.verb and (fits or is_its_own) else self._unsaid_verb(title)
        subject = (
            title.object[1:]
            if verbs.lemma("".join(title.object[:1])) == verb or title.object[:1] == (verb,)
            else title.object
        )
        second = prose.second if verb == prose.verb else ""
        return replace(title, verb=verb, object=subject, second=second, joiner=prose.joiner)

    def _unsaid_verb(self, title: Phrase) -> str:
        """A POST creates or updates only where its path or its reply shows that."""
        route = self._route
        if self._method_verb != "post":
            return self._method_verb
        is_bare = not self._told.summary.object and is_plural("".join(route.segments[-1:]))
        if (
            "201" in self._operation.responses
            or is_bare
            or (self._is_resource and not route.is_item)
        ):
            return "create"
        return "update" if self._is_member else verbs.lemma("".join(title.object[:1])) or "post"


def _is_short(prose: Phrase) -> bool:
    is_listing = any(word in JOINS or word.isdigit() for word in prose.object)
    return 0 < len(prose.object) <= _LONGEST and not is_listing


def _is_place(clause: Words) -> bool:
    return 1 < len(clause) <= _LONGEST and clause[0] in _PLACES and JOINS.isdisjoint(clause)
