"""Which reading names an operation. A name quotes one of them, and invents no word.

Where two readings agree, the name is the little that they share. Where none do, it is the
author's own phrase, whole. The path alone comes last.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.beliefs import believed
from acigen.design.phrases import BULK, JOINS, LINKS, Phrase
from acigen.design.readings import Readings
from acigen.design.routes import KEY, Route, Tree, is_lookup, noun_in
from acigen.design.words import (
    FIELDS,
    VAGUE,
    Words,
    as_one,
    covers,
    is_modifier,
    is_participle,
    is_plural,
    mentions,
    plural,
    singular,
    stems,
    words,
)
from acigen.spec.ir import Operation

_METHOD_VERBS = {"POST": "post", "PUT": "update", "PATCH": "update", "DELETE": "delete"}
# What prose may say of an operation with this method, whatever the object.
_LIKELY = {
    "get": verbs.SEARCH,
    "post": verbs.CREATE | verbs.EXAMINE | {"add", "set"},
    "update": {"add", "create", "set"},
    "delete": set(),
}
_LONGEST = 4  # words of an object in prose, and of its clause
_WORDIEST = 56  # letters of a title, where nothing else names the operation
# To get one of these is to get the thing.
_SIDES = VAGUE | frozenset(
    "configuration content definition description metadata name overview property record representation"
    " setting state status summary value version".split()
)
_PLACES = frozenset("as at by for from in into of on to with without".split())


class Wording:
    def __init__(
        self, operation: Operation, route: Route, tree: Tree, readings: Readings, writes: bool
    ) -> None:
        self._operation, self._route, self._writes = operation, route, writes
        self._told = believed(readings, operation, route, writes)
        self._method_verb = _METHOD_VERBS.get(operation.method, "get") if writes else "get"
        self._is_member = route.is_item and is_plural(noun_in(route.segments))
        has_key = self._is_member or (route.by_id and bool(route.literals))
        self._is_resource = has_key or tree.is_collection(route.segments)

    def choose(self) -> tuple[Phrase, str]:
        """The phrase, and where it is from."""
        phrase, source = next((each, source) for each, source in self._candidates() if each)
        told, prose = self._told, self._told.prose
        if not phrase.object:
            thing = self._unsaid_object(phrase)
            phrase = replace(phrase, object=thing.object, ending=phrase.ending or thing.ending)
            source = "path" if thing is told.path else source
        if not phrase.verb:
            phrase = self._with_verb(phrase)
        if phrase.object[-1:] == (phrase.verb,) and phrase.verb not in {"list", "set"}:
            phrase = replace(phrase, object=phrase.object[:-1])
        if (
            phrase.verb == "put"
            and prose.verb in {"add", "create"}
            and self._method_verb == "update"
        ):
            phrase = replace(phrase, verb="set")
        # Prose knows one from many better than a path does.
        one = stems(phrase.object[-1:])
        is_keyed = one == words("".join(self._route.keys[-1:]))[-2:-1] and not FIELDS.isdisjoint(
            phrase.object[-1:]
        )
        said = "".join(prose.object[-1:] or told.id.object[-1:])
        is_one = one == (said,) or (source == "path" and said.endswith(one) and not is_plural(said))
        if self._route.by_id and (is_one or is_keyed):
            phrase = replace(phrase, object=phrase.object[:-1] + one)
        lists = (
            prose.verb == "list" and is_plural("".join(prose.object[-1:])) and not self._route.by_id
        )
        is_listed = (prose.many or (lists and self._fits_path(prose))) and (
            source == "path" or prose is told.summary
        )
        is_listed = (
            is_listed
            or phrase.many
            or (told.path.many and is_plural("".join(prose.object[-1:])))
            or told.path.verb in {"list", "query", "search"}
        )
        if is_listed and phrase.verb in verbs.GET and not self._writes:
            phrase = replace(phrase, verb="list", many=True)
        return phrase, source

    def _candidates(self) -> Iterator[tuple[Phrase | None, str]]:
        """Best first."""
        summary, coded, path = self._told.summary, self._told.id, self._told.path
        if summary.verb and self._is_borne_out(summary):
            yield self._tidy(summary), "summary"
        if not (coded.object or path.verb) and self._is_made_from_path():
            yield replace(self._told.prose, ending=self._told.prose.clause), "description"
        is_routine = self._is_resource and coded.verb in verbs.PLAIN and not coded.object
        if is_routine or self._fits_path(coded):
            yield self._own_id(), "operationId"
        last = words("".join(self._route.literals[-1:]))
        is_call = path.verb and last[1:] and covers(last, path.object)  # /clearKeysCache
        has_summary = self._told.prose is summary
        quoted = self._quoted(summary) if has_summary else self._described()
        if has_summary and not (summary.verb or path.object or coded.verb):
            yield self._beyond_path(), "summary"
        if summary.verb and quoted and (not is_call or covers(quoted.ending, path.object)):
            yield quoted, "summary"
        if coded.object or self._told.namespace or not quoted:
            yield self._own_id(), "operationId"
        if not (path.verb and path.object):
            yield quoted, "summary" if has_summary else "description"
        elif quoted and not quoted.verb and self._fits_path(quoted):
            yield replace(quoted, verb=path.verb), "summary"  # "Hot tags", at /search/hot
        is_title = _is_short(coded) and not (coded.verb or path.verb or self._is_resource)
        if is_title and (self._fits_path(coded) or not path.object):
            yield self._whole(coded), "operationId"
        yield self._beyond_path(), "summary" if has_summary else "description"
        yield self._whole(path), "path"

    def _beyond_path(self) -> Phrase | None:
        """Prose, where the path has no noun, or its noun is not what is acted on."""
        prose, path, reply = self._told.prose, self._told.path, self._told.reply
        is_sentence = prose.verb in verbs.ALL or prose is self._told.summary
        if not (prose.object and _has_noun(prose) and is_sentence and self._same_action(prose)):
            return None
        if not path.object:
            return (
                None
                if path.verb in verbs.INTRANSITIVE or prose.object[-1] in VAGUE
                else _at_length(prose)
            )
        noun, own = singular(prose.object[-1]), path.object[-1]
        if noun in _SIDES or not _is_short(prose) or mentions(prose.object, own):
            return None
        if mentions(reply, own) or mentions(self._told.namespace[-1:], own) and not path.verb:
            return None
        if path.verb:
            is_parent = own not in words(self._route.literals[-1])
            is_other = is_parent and path.verb == prose.verb and not mentions(prose.rest, own)
            return prose if is_other and self._writes else None
        route = self._route
        is_verbal = prose is self._told.summary and prose.verb in verbs.PLAIN
        if (
            is_verbal
            and route.segments[-2:] == (KEY, KEY)
            and covers(words(route.keys[-1]), (noun,))
        ):
            return prose  # /policies/{step}/{rule}
        is_member = is_verbal and route.is_item and prose.link != "of"
        if (
            (self._writes or is_plural(own))
            and not is_member
            or not (prose.verb or prose.link == "by")
        ):
            return None
        if covers(prose.clause, (own,)) and prose.link != "by" and prose.verb not in verbs.UPDATE:
            return replace(prose, object=as_one(path.object) + prose.object)
        return prose if mentions(reply, noun) and not (self._writes or is_plural(own)) else None

    def _is_made_from_path(self) -> bool:
        """As in "Create a job from a template" at /templates."""
        prose, own = self._told.prose, self._told.path.object[-1:]
        is_source = (
            prose.link == "from" and len(prose.clause) <= 3 and covers(prose.clause[-1:], own)
        )
        return (
            prose.verb == "create" and is_source and _is_short(prose) and not self._fits_path(prose)
        )

    def _is_borne_out(self, summary: Phrase) -> bool:
        """Whether the path or the id has the same noun, and the id has nothing more exact."""
        coded, link = self._told.id if self._told.id.verb else Phrase(), summary.link
        if not _is_short(summary) or not self._same_action(summary):
            return False
        if link in {"to", "from"} and covers(summary.clause, self._told.path.object):
            # "Add items to blacklist"
            return len(summary.rest) == 2 and not self._is_known(summary.rest)
        is_fuller = len(summary.object) >= len(coded.object)
        if not self._fits_path(summary):
            return is_fuller and covers(summary.object[-1:], coded.object[-1:])
        known = (*summary.object, *self._route.words, "id")
        goes_on = self._fits_path(coded) and not mentions(known, coded.object[-1])
        return (not goes_on or coded.object[-1] in VAGUE) and (is_fuller or link != "of")

    def _own_id(self) -> Phrase | None:
        coded = self._told.id
        is_plain = coded.verb in verbs.PLAIN or coded.verb == "replace"  # as PUT does
        if not coded.verb or (is_plain and not self._same_action(coded)):
            return None
        path = self._told.path
        is_vague = all(
            word in VAGUE | {"page"} or is_modifier(word) for word in coded.object
        ) and BULK.isdisjoint(coded.object)
        if (
            coded.object
            and is_vague
            and (
                path.ending
                or (path.object and not mentions(path.object[-1:], coded.object[-1]) and is_plain)
            )
        ):
            return None
        if coded.object and is_vague and not path.object and self._told.namespace:
            return replace(coded, object=self._told.namespace, ending=coded.object)
        if is_plain and not (coded.ending or self._told.path.verb or self._fits_path(coded)):
            variant = self._variant(coded)
            coded = coded if covers(coded.clause, variant) else replace(coded, ending=variant)
        return self._whole(coded)

    def _quoted(self, prose: Phrase) -> Phrase | None:
        """Prose with all that it takes to be true alone. None where the path says it better."""
        path, route = self._told.path, self._route
        noun = "".join(path.object[-1:])
        if not _is_short(prose) or (prose.verb and not self._same_action(prose)):
            return None
        if self._is_resource and not verbs.is_verb(prose.verb):
            # "Teams Resource" does not outweigh /people.
            is_fuller = self._fits_path(prose) and not is_plural(noun)
            if prose.verb or not (is_fuller or covers(route.words, prose.object)):
                return None
        if self._fits_path(prose):
            return self._tidy(prose)
        is_needed = _is_place(prose.clause) and not self._is_known(prose.clause)
        clause = prose.clause if is_needed else ()
        if covers(path.object, prose.object) and not clause:
            return None
        whole = replace(prose, ending=prose.ending + clause)
        acts = prose.verb and (path.verb or not verbs.agree(prose.verb, self._method_verb))
        is_part = KEY in route.segments[-2:-1] and len(noun) > 3
        is_one = self._is_member and not is_plural(prose.object[-1])
        said = clause if is_part or is_one else prose.object + clause
        if acts or covers(clause, (noun,)) or covers(said, (path.object + path.ending)[-1:]):
            return whole
        if not self._is_member and (variant := self._variant(prose)):
            return replace(prose, ending=variant)
        # Its verb says no more than the method, and a path's own noun is surer than a paraphrase.
        is_named = self._is_resource or is_plural(noun) or is_part
        is_label = not (prose.verb or prose.object[1:] or (is_plural(prose.object[0]) and not noun))
        return None if is_named or is_label or (noun and prose is self._told.description) else whole

    def _described(self) -> Phrase | None:
        """A description is wordy, so it names only what the path does not."""
        prose, route = self._told.description, self._route
        is_action = self._method_verb == "post" and route.is_item and prose.verb not in verbs.PLAIN
        path, space = self._told.path, self._told.namespace
        is_named = self._fits_path(prose) or (space and space[-1:] == path.object[-1:])
        is_named = is_named and not path.ending
        if is_named or (self._is_resource and not is_action) or prose.verb not in verbs.ALL:
            return None
        return self._quoted(prose)

    def _tidy(self, prose: Phrase) -> Phrase:
        """With its clause only where that is part of the action, as in "move to folder"."""
        link = prose.link
        if link in {"at", "of"} and covers(self._route.words, prose.clause):
            return self._whole(prose)  # "value at risk"
        if link == "of":
            is_bare = len(prose.object) == 1 and prose.object[0] in verbs.RECORDS | {"metadata"}
            return self._whole(prose) if is_bare and _is_place(prose.clause) else prose
        moves = link in {"to", "into", "as"} and prose.verb not in verbs.READ | verbs.CREATE
        takes = link == "from" and verbs.agree(prose.verb, "remove")
        is_brief = len(prose.clause if link == "as" else prose.rest) == 2
        becomes = prose.verb == "convert" and _is_place(prose.clause)
        return self._whole(prose) if (moves or takes) and (is_brief or becomes) else prose

    def _whole(self, name: Phrase) -> Phrase:
        """With its clause, unless that says what the arguments do."""
        is_part = len(name.clause) == 1 or is_modifier("".join(name.object[-1:]))  # "blocked by"
        if not is_part and (name.link in {"", "by", "using"} or self._is_known(name.clause)):
            return name
        return replace(name, ending=name.ending + name.clause)

    def _is_known(self, clause: Words) -> bool:
        """Whether it names the caller, a key of the path, or what a key stands for."""
        route = self._route
        if clause[:1] == ("by",):
            return not covers(clause, words(noun_in(route.segments)))
        known = words(" ".join(f"{noun_in(route.before(key))} {key}" for key in route.keys))
        return "authenticated" in clause or any(covers(clause[-1:], (word,)) for word in known)

    def _variant(self, phrase: Phrase) -> Words:
        """What the path goes on to say after the phrase's noun, as /events/{year}/simple does."""
        nouns = [s for s in self._route.literals if not (verbs.only_writes(s) or is_lookup(s))]
        for place, segment in enumerate(nouns[:-1]):
            if covers(phrase.object[-1:], words(segment)[-1:]):
                more = words(" ".join(s for s in nouns[place + 1 :][-2:] if not verbs.is_verb(s)))
                return tuple(w for w in more if w not in LINKS and not covers(phrase.object, (w,)))
        return self._told.path.ending if phrase.verb and phrase is self._told.summary else ()

    def _fits_path(self, phrase: Phrase) -> bool:
        """Whether its object has the path's words, with the path's noun last or next to last."""
        said, path = phrase.object, self._told.path
        if path.ending or not said:
            said += phrase.ending
            return covers(said, path.ending) and len(said) > len(path.ending)
        # "Pull request" goes on from its noun, but "products visible" has ended with it.
        has_ended = is_modifier(said[-1]) or is_plural("".join(said[-2:-1]))
        end = said[-1:] if has_ended else said[-2:]
        return covers(end, path.object[-1:]) and covers((phrase.verb, *said), path.object)

    def _same_action(self, phrase: Phrase) -> bool:
        """A path that says what is done is believed."""
        said, path = (phrase.verb, phrase.second, *phrase.object[:-1][:2]), self._told.path
        return not (path.verb and path.sure) or any(verbs.agree(word, path.verb) for word in said)

    def _unsaid_object(self, phrase: Phrase) -> Phrase:
        """The path's noun, or the id's namespace where that says more."""
        space, path, route = self._told.namespace, self._told.path, self._route
        if phrase.verb in verbs.INTRANSITIVE:
            return Phrase("", ("all",) if phrase.many else ())
        clause = phrase.clause or self._told.id.clause or self._told.summary.clause
        if clause[:1] == ("by",) and (path.object == clause[1:] or not (path.object or space)):
            return Phrase("", clause)  # the path ends in a way to look, not in what is found
        is_partly_new = len({mentions(route.words, word) for word in space}) == 2
        is_record = self._writes and path.object == (plural(phrase.verb.removeprefix("un")),)
        prose = self._told.prose
        told = prose.object + self._told.reply
        is_better = space and path.object and mentions(told, space[-1])
        is_better = is_better and not mentions(told + prose.clause + space, path.object[-1])
        if (
            space
            and not is_record
            and (not path.object or ((is_partly_new or is_better) and len(space) <= 3))
        ):
            is_one = KEY in route.segments[-2:] and phrase.verb not in verbs.SEARCH
            return Phrase("", as_one(space) if is_one else space)
        others = tuple(word for word in route.words[-2:] if word != phrase.verb)
        if is_record:
            return Phrase(
                "", words("".join(route.keys[-1:] if route.by_id else ()))[:-1]
            )  # /likes/{post_id}
        if not others and phrase.verb in verbs.PLAIN and prose.verb and _is_short(prose):
            others = prose.object
        return path if path.object else Phrase("", others)

    def _with_verb(self, title: Phrase) -> Phrase:
        """The prose's verb, if that is said of the same thing or is likely anyway."""
        summary, path = self._told.summary, self._told.path
        prose = summary if summary.verb else self._told.description
        is_its_own = self._fits_path(prose) or covers(path.object, prose.object)
        if prose is summary:
            is_routine = self._method_verb == "post" and prose.verb in verbs.PLAIN
            is_its_own = is_its_own or is_routine or not prose.object
        else:
            is_on_it = not prose.object and covers(prose.clause, path.object)  # "Vote on a poll"
            is_its_own = (is_its_own or is_on_it) and self._writes
        is_means = prose.verb == "download" and self._is_resource and self._writes
        if is_means or not (prose.verb and is_its_own or prose.verb in _LIKELY[self._method_verb]):
            prose = Phrase(self._unsaid_verb(title))
        first = "".join(title.object[:1])
        subject = title.object[1:] if prose.verb in {first, verbs.lemma(first)} else title.object
        return replace(
            title, verb=prose.verb, object=subject, second=prose.second, joiner=prose.joiner
        )

    def _unsaid_verb(self, title: Phrase) -> str:
        """A POST creates or updates only where its path or its reply shows that."""
        if self._method_verb != "post":
            return self._method_verb
        is_bare = not self._told.summary.object and is_plural("".join(self._route.segments[-1:]))
        is_collection = self._is_resource and not self._route.is_item
        if "201" in self._operation.responses or is_bare or is_collection:
            return "create"
        return "update" if self._is_member else verbs.lemma("".join(title.object[:1])) or "post"


def _has_noun(phrase: Phrase) -> bool:
    """As listDeleted does not."""
    return not all(map(is_participle, phrase.object))


def _at_length(prose: Phrase) -> Phrase | None:
    """A title with as many of its clauses as a name can hold."""
    if prose.verb:
        return prose if len(prose.object) <= _LONGEST else None
    ends = [0, *(place for place, word in enumerate(prose.rest) if word in LINKS), len(prose.rest)]
    fitting = [end for end in ends if len("_".join(prose.object + prose.rest[:end])) <= _WORDIEST]
    return replace(prose, ending=prose.rest[: max(fitting)]) if fitting else None


def _is_short(prose: Phrase) -> bool:
    is_listing = any(word in JOINS or word.isdigit() for word in prose.object)
    return _has_noun(prose) and len(prose.object) <= _LONGEST and not is_listing


def _is_place(clause: Words) -> bool:
    return 1 < len(clause) <= _LONGEST and clause[0] in _PLACES and JOINS.isdisjoint(clause)
