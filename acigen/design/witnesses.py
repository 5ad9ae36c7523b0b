"""What an operation's readings, once believed, say of each other."""

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.beliefs import believed
from acigen.design.effects import Effect
from acigen.design.phrases import LINKS, Phrase
from acigen.design.readings import Readings
from acigen.design.routes import Route, Tree, is_lookup, noun_in
from acigen.design.words import Words, covers, is_modifier, is_plural, words
from acigen.spec.ir import Operation

_METHOD_VERBS = {"POST": "post", "PUT": "update", "PATCH": "update", "DELETE": "delete"}


class Witnesses:
    def __init__(
        self, operation: Operation, route: Route, tree: Tree, readings: Readings, effect: Effect
    ) -> None:
        writes, self.admitted = effect.writes, effect.verb
        self.operation, self.route, self.writes = operation, route, writes
        told = believed(readings, operation, route, writes)
        self.summary, self.description, self.prose = told.summary, told.description, told.prose
        self.id, self.namespace = told.id, told.namespace
        self.path, self.reply = told.path, told.reply
        self.has_summary = self.prose is self.summary
        self.method_verb = _METHOD_VERBS.get(operation.method, "get") if writes else "get"
        self.is_member = route.is_item and is_plural(noun_in(route.segments))
        has_key = self.is_member or (route.by_id and bool(route.literals))
        self.is_resource = has_key or tree.is_collection(route.segments)

    def fits_path(self, phrase: Phrase) -> bool:
        """Whether its object has the path's words, with the path's noun last or next to last."""
        said, path = phrase.object, self.path
        if path.ending or not said:
            said += phrase.ending
            return covers(said, path.ending) and len(said) > len(path.ending)
        # "Pull request" goes on from its noun, but "products visible" has ended with it.
        has_ended = is_modifier(said[-1]) or is_plural("".join(said[-2:-1]))
        end = said[-1:] if has_ended else said[-2:]
        return covers(end, path.object[-1:]) and covers((phrase.verb, *said), path.object)

    def same_action(self, phrase: Phrase) -> bool:
        """A path that says what is done is believed."""
        said, path = (phrase.verb, phrase.second, *phrase.object[:-1][:2]), self.path
        return not (path.verb and path.sure) or any(verbs.agree(word, path.verb) for word in said)

    def is_known(self, clause: Words) -> bool:
        """Whether it names the caller, a key of the path, or what a key stands for."""
        route = self.route
        if clause[:1] == ("by",):
            return not covers(clause, words(noun_in(route.segments)))
        known = words(" ".join(f"{noun_in(route.before(key))} {key}" for key in route.keys))
        return "authenticated" in clause or any(covers(clause[-1:], (word,)) for word in known)

    def is_place(self, phrase: Phrase) -> bool:
        """Whether the path ends where its object is, as /feed does for "listings from your feed"."""
        last = tuple(w for w in words("".join(self.route.literals[-1:])) if w != phrase.verb)
        is_there = phrase.link in {"from", "to"} and covers(phrase.clause, last)
        return is_there and len(phrase.rest) == 2 and not self.fits_path(phrase)

    def whole(self, name: Phrase) -> Phrase:
        """With its clause, unless that says what the arguments do."""
        if (
            name.link == "by"
            and name.object
            and self.prose.verb
            and self.prose.object == name.rest[-1:] != name.object
        ):
            return replace(name, ending=name.rest)  # GetDeleteByTypeStatus "Gets the status"
        is_part = len(name.clause) == 1 or is_modifier(name.noun)  # "blocked by"
        if not is_part and (name.link in {"", "by", "using"} or self.is_known(name.clause)):
            return name
        return replace(name, ending=name.ending + name.clause)

    def variant(self, phrase: Phrase) -> Words:
        """What the path goes on to say after the phrase's noun, as /events/{year}/simple does."""
        nouns = [s for s in self.route.literals if not (verbs.only_writes(s) or is_lookup(s))]
        for place, segment in enumerate(nouns[:-1]):
            if covers(phrase.object[-1:], words(segment)[-1:]):
                more = words(" ".join(s for s in nouns[place + 1 :][-2:] if not _is_verb(s)))
                return tuple(w for w in more if w not in LINKS and not covers(phrase.object, (w,)))
        return self.path.ending if phrase.verb and phrase is self.summary else ()


def _is_verb(segment: str) -> bool:
    return verbs.is_verb(segment.removeprefix("batch").lstrip("_"))
