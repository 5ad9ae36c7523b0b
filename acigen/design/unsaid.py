"""What the chosen reading leaves out, from the others: its object, its verb or its number."""

from itertools import pairwise

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.phrases import BULK, Phrase
from acigen.design.quotes import is_short
from acigen.design.routes import KEY
from acigen.design.witnesses import Witnesses
from acigen.design.words import (
    FIELDS,
    VAGUE,
    as_many,
    as_one,
    covers,
    is_plural,
    mentions,
    plural,
    singular,
    stems,
    words,
)

# What prose may say of an operation with this method, whatever the object.
_LIKELY = {
    "get": verbs.SEARCH,
    "post": verbs.CREATE | verbs.EXAMINE | {"add", "set"},
    "update": {"add", "create", "set"},
    "delete": set(),
}


def object_for(told: Witnesses, phrase: Phrase) -> Phrase:
    """The path's noun, or the id's namespace where that says more."""
    space, path, route, prose = told.namespace, told.path, told.route, told.prose
    if phrase.verb in verbs.INTRANSITIVE:
        return Phrase("", ("all",) if phrase.many else ())
    clause = phrase.clause or told.id.clause or told.summary.clause
    if clause[:1] == ("by",) and (path.object == clause[1:] or not (path.object or space)):
        return Phrase("", clause)  # the path ends in a way to look, not in what is found
    if told.writes and path.object == (plural(phrase.verb.removeprefix("un")),):
        return Phrase("", words(route.keys[-1])[:-1] if route.by_id else ())  # /likes/{post_id}
    has_noun = path.object not in {(), (phrase.verb,)}
    if has_noun and not (space and _namespace_says_more(told)):
        return path
    said = prose.object if prose.verb and is_short(prose) else ()
    if not space:
        others = tuple(word for word in route.words[-2:] if word != phrase.verb)
        return Phrase("", others or (said if phrase.verb in verbs.PLAIN else ()))
    is_unsaid = prose.verb and not mentions(words(told.operation.description[:200]), space[-1])
    if is_unsaid and not has_noun and phrase.verb in verbs.EXAMINE:
        # projects.test tests no project.
        return Phrase("", said if prose.verb == phrase.verb else ())
    is_one = KEY in route.segments[-2:] or prose.object[-1:] == stems(space[-1:])
    is_one = is_one and phrase.verb not in verbs.SEARCH
    return Phrase("", as_one(space) if is_one else space)


def _namespace_says_more(told: Witnesses) -> bool:
    """It adds to the path's words, or the prose or the reply has its noun and not the path's."""
    space, prose, noun = told.namespace, told.prose, singular(told.path.noun)
    if len(space) > 3:
        return False
    kind, others = singular(space[-1]), prose.object + told.reply
    narrows = noun in VAGUE and not told.path.object[1:] and kind != noun and kind.endswith(noun)
    is_initial = len(noun) == 1 and kind.startswith(noun)  # /o, for objects
    # In licenseAssignments.delete at /sku/{sku}/user/{user}, the path only says whose.
    is_apart = space[1:] and not any(mentions(told.route.words, word) for word in space)
    is_apart = is_apart and "." in told.operation.id and not noun.endswith(kind)
    is_apart = is_apart and any(mentions(others, word) for word in space)
    is_head = (
        prose.verb
        and prose.object[1:]
        and singular(prose.noun) == kind
        and not mentions((noun,), kind)
    )
    # In products.acknowledge at /products/{id}/tokens/{token}, the token only says which.
    said = words(told.operation.id) + prose.object
    is_key = (
        "." in told.operation.id and mentions(told.route.words, kind) and not mentions(said, noun)
    )
    if (
        narrows
        or is_key
        or is_head
        or is_initial
        or is_apart
        or len({mentions(told.route.words, word) for word in space}) == 2
    ):
        return True
    is_typed = mentions(told.reply, space[-1]) and not mentions(prose.clause, told.path.noun)
    ends_so = any(noun.endswith(word) for word in stems(others))
    is_path_said = ends_so or covers(others, (noun,)) or mentions(space, noun)
    return (is_typed or mentions(prose.object, space[-1])) and not is_path_said


def with_verb(told: Witnesses, title: Phrase) -> Phrase:
    """The prose's verb, if that is said of the same thing or is likely anyway."""
    summary, path = told.summary, told.path
    prose = summary if summary.verb else told.description
    is_its_own = told.fits_path(prose) or covers(path.object, prose.object)
    if prose is summary:
        is_routine = told.method_verb == "post" and prose.verb in verbs.PLAIN
        is_its_own = is_its_own or is_routine or not prose.object
    else:
        is_on_it = not prose.object and covers(prose.clause, path.object)  # "Vote on a poll"
        is_its_own = (is_its_own or is_on_it) and told.writes
    # What a server downloads into a collection, its caller creates.
    is_means = prose.verb == "download" and told.is_resource and told.writes
    if is_means or not (prose.verb and is_its_own or prose.verb in _LIKELY[told.method_verb]):
        prose = Phrase(_verb_of_method(told, title))
    first = "".join(title.object[:1])
    subject = title.object[1:] if prose.verb in {first, verbs.lemma(first)} else title.object
    return replace(title, verb=prose.verb, object=subject, second=prose.second, joiner=prose.joiner)


def _verb_of_method(told: Witnesses, title: Phrase) -> str:
    """A POST creates or updates only where its path or its reply shows that."""
    if told.method_verb != "post":
        return told.method_verb
    is_bare = not told.summary.object and is_plural("".join(told.route.segments[-1:]))
    is_collection = told.is_resource and not told.route.is_item
    if "201" in told.operation.responses or is_bare or is_collection:
        return "create"
    return "update" if told.is_member else verbs.lemma("".join(title.object[:1])) or "post"


def with_number(told: Witnesses, phrase: Phrase, from_path: bool) -> Phrase:
    """Prose knows one from many better than a path does."""
    one = singular(phrase.noun)
    if one and _is_one(told, phrase, from_path):
        phrase = replace(phrase, object=(*phrase.object[:-1], one))
    is_all = one and (told.summary.verb, told.summary.noun) == (phrase.verb, plural(one))
    if _is_in_bulk(told, phrase):
        phrase = replace(phrase, object=as_many(phrase.object[1:]), many=True)
    elif is_all and told.writes and not (told.route.keys or told.id.object or from_path):
        phrase = replace(phrase, object=(*phrase.object[:-1], plural(one)), many=True)
    if not told.writes and phrase.verb in verbs.GET and _lists(told, phrase, from_path):
        return replace(phrase, verb="list", many=True)
    return phrase


def _is_one(told: Witnesses, phrase: Phrase, from_path: bool) -> bool:
    prose, route, one = told.prose, told.route, singular(phrase.noun)
    key = words("".join(route.keys[-1:])) if route.is_item else ()
    is_its_key = key == ("name",) or one in key
    if phrase.noun in FIELDS and is_its_key and one in (prose.noun, *told.reply[-1:]):
        return not (phrase.many or prose.many)  # "Gets a metric", at /metrics/{name}
    is_changed = told.writes and from_path and not (prose.many or phrase.many)
    if not (route.by_id or (is_changed and prose.verb and prose.noun == one)):
        return False
    said = prose.noun or told.id.noun
    is_said = said == one or (from_path and said.endswith(one) and not is_plural(said))
    return is_said or (phrase.noun in FIELDS and key[-2:-1] == (one,))  # as in {setting_id}


def _lists(told: Witnesses, phrase: Phrase, from_path: bool) -> bool:
    prose, path, route = told.prose, told.path, told.route
    is_plural_said = is_plural(prose.noun)
    if phrase.many or path.verb in {"query", "search"} or (path.many and is_plural_said):
        return True
    is_one_said = {told.summary.verb, told.id.verb} <= verbs.GET and not is_plural_said
    if path.verb == "list" and not is_one_said:
        return True
    lists = prose.verb == "list" and is_plural_said and not route.by_id and told.fits_path(prose)
    is_same = not (route.is_item and prose.noun) or mentions(phrase.object, prose.noun)
    return (prose.many or lists) and is_same and (from_path or told.has_summary)


def _is_in_bulk(told: Witnesses, phrase: Phrase) -> bool:
    """As BatchDeleteRow deletes rows. CreateBatchJob creates one job."""
    if not (phrase.object[1:] and phrase.object[0] in BULK) or any(map(is_plural, phrase.rest)):
        return False
    said = words(f"{told.operation.id} {told.operation.summary}")
    return (phrase.object[0], phrase.verb) in pairwise(said)
