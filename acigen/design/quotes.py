"""When a summary or a description names its operation, and with how many of its words."""

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.phrases import JOINS, LINKS, Phrase
from acigen.design.routes import KEY
from acigen.design.witnesses import Witnesses
from acigen.design.words import (
    VAGUE,
    Words,
    as_one,
    covers,
    is_modifier,
    is_participle,
    is_plural,
    mentions,
    singular,
    words,
)

_LONGEST = 4  # words of an object in prose, and of its clause
_WORDIEST = 56  # letters of a title, where nothing else names the operation
_PLACES = frozenset("as at by for from in into of on to with without".split())
# To get one of these is to get the thing.
_SIDES = VAGUE | frozenset(
    "configuration content definition description metadata name overview property record"
    " representation setting state status summary value version".split()
)


def borne_out(told: Witnesses) -> Phrase | None:
    """The summary, if the path or the id has its noun, and the id has nothing more exact."""
    summary, coded = told.summary, told.id if told.id.verb else Phrase()
    if not (summary.verb and is_short(summary) and told.same_action(summary)):
        return None
    is_fuller = len(summary.object) >= len(coded.object)
    if told.is_place(summary) and not told.is_member:
        return replace(summary, ending=summary.clause)
    if summary.link in {"to", "from"} and covers(summary.clause, told.path.object):
        agrees = len(summary.rest) == 2 and not told.is_known(summary.rest)  # "Add items to cart"
    elif not told.fits_path(summary):
        agrees = is_fuller and covers(summary.object[-1:], coded.object[-1:])
    else:
        known = (*summary.object, *told.route.words, "id")
        goes_on = told.fits_path(coded) and not mentions(known, coded.noun)
        agrees = (not goes_on or coded.noun in VAGUE) and (is_fuller or summary.link != "of")
    return _tidy(told, summary) if agrees else None


def part_of_path(told: Witnesses) -> Phrase | None:
    """As in "Updates a group's tags" at /groups/{id}, and "Mutes room members" at /RoomMute."""
    prose, path, route = told.prose, told.path, told.route
    if told.id.object or not (covers(prose.object[-2:-1], path.object[-1:]) and is_short(prose)):
        return None
    is_side = singular(prose.noun) in _SIDES
    is_owned = (
        prose.verb == "update" and f"'s {prose.noun}" in told.operation.description[:200].lower()
    )
    is_acted_on = (
        prose.verb == path.verb and prose.verb not in verbs.PLAIN | {""} and is_plural(prose.noun)
    )
    is_keyed = (
        route.is_item
        and prose.verb in verbs.PLAIN
        and words(route.keys[-1])[-3:-1] == prose.object[-2:]
    )
    if is_keyed or (not is_side and (is_owned or is_acted_on)):
        return replace(prose, object=(*as_one(path.object), prose.noun))
    return None


def made_from_path(told: Witnesses) -> Phrase | None:
    """As in "Create a job from a template" at /templates."""
    prose = told.prose
    if (prose.verb, prose.link) != ("create", "from") or told.id.object or told.path.verb:
        return None
    is_source = len(prose.clause) <= 3 and covers(prose.clause[-1:], told.path.object[-1:])
    is_other = is_source and is_short(prose) and not told.fits_path(prose)
    return replace(prose, ending=prose.clause) if is_other else None


def quoted(told: Witnesses) -> Phrase | None:
    """Prose with all that it takes to be true alone. None where the path says it better."""
    prose, path, route = told.prose, told.path, told.route
    if not is_short(prose) or (prose.verb and not told.same_action(prose)):
        return None
    if not told.has_summary and not _adds_to_path(told):
        return None
    if told.is_resource and not verbs.is_verb(prose.verb):
        # "Teams Resource" does not outweigh /people.
        is_fuller = told.fits_path(prose) and not is_plural(path.noun)
        if prose.verb or not (is_fuller or covers(route.words, prose.object)):
            return None
    if told.fits_path(prose):
        return _tidy(told, prose)
    clause = prose.clause if _is_place(prose.clause) and not told.is_known(prose.clause) else ()
    if covers(path.object, prose.object) and not clause:
        return None
    whole = replace(prose, ending=prose.ending + clause)
    acts = prose.verb and (path.verb or not verbs.agree(prose.verb, told.method_verb))
    is_part = KEY in route.segments[-2:-1] and len(path.noun) > 3
    is_one = told.is_member and not is_plural(prose.noun)
    said = clause if is_part or is_one else prose.object + clause
    if acts or covers(clause, (path.noun,)) or covers(said, (path.object + path.ending)[-1:]):
        return whole
    if not told.is_member and (variant := told.variant(prose)):
        return _with_variant(told, prose, variant)
    # Its verb says no more than the method, and a path's own noun is surer than a paraphrase.
    is_named = told.is_resource or is_plural(path.noun) or is_part
    is_label = not (prose.verb or prose.object[1:] or (is_plural(prose.noun) and not path.noun))
    return None if is_named or is_label or (path.noun and not told.has_summary) else whole


def _with_variant(told: Witnesses, prose: Phrase, variant: Words) -> Phrase:
    """A dealer from /dealer/boat/{id} is a boat dealer."""
    is_noun = not (is_modifier(variant[-1]) or "by" in variant[-1])
    if is_noun and told.route.is_item and told.reply[-1:] == prose.object:
        return replace(prose, object=variant + prose.object)
    return replace(prose, ending=variant)


def _adds_to_path(told: Witnesses) -> bool:
    """A description is wordy, so it names only what the path does not."""
    prose, path, space = told.description, told.path, told.namespace
    is_action = told.method_verb == "post" and told.route.is_item and prose.verb not in verbs.PLAIN
    is_named = told.fits_path(prose) or (space and space[-1] == path.noun)
    is_named = (is_named and not path.ending) or (told.is_resource and not is_action)
    return prose.verb in verbs.ALL and not is_named


def beyond_path(told: Witnesses) -> Phrase | None:
    """Prose, where the path has no noun, or its noun is not what is acted on."""
    prose, path = told.prose, told.path
    is_sentence = prose.verb in verbs.ALL or told.has_summary
    if not (_has_noun(prose) and is_sentence and told.same_action(prose)):
        return None
    if not path.noun:
        return None if path.verb in verbs.INTRANSITIVE or prose.noun in VAGUE else _at_length(prose)
    is_side = singular(prose.noun) in _SIDES
    reply = () if _adds_to_item(told) else told.reply
    if is_side or not is_short(prose) or mentions(prose.object + reply, path.noun):
        return None
    if not path.verb:
        return None if mentions(told.namespace[-1:], path.noun) else _under_path(told)
    # "Revoke a token" at /auth/revoke
    is_section = not mentions(prose.rest, path.noun)
    is_section = is_section and path.noun not in words(told.route.literals[-1])
    return prose if told.writes and prose.verb == path.verb and is_section else None


def _under_path(told: Witnesses) -> Phrase | None:
    """Prose about something that the path's noun only holds."""
    prose, path, route = told.prose, told.path, told.route
    is_routine = told.has_summary and prose.verb in verbs.PLAIN
    is_keyed = route.segments[-2:] == (KEY, KEY) and covers(words(route.keys[-1]), (prose.noun,))
    if is_routine and is_keyed:
        return prose  # "Delete a rule" at /policies/{step}/{rule}
    is_open = not (told.writes or is_plural(path.noun))
    is_held = is_routine and route.is_item and prose.link != "of"
    if not (is_open or is_held) or not (prose.verb or prose.link == "by"):
        return None
    place = prose.rest if is_open and prose.link == "for" else prose.clause
    is_inside = _adds_to_item(told) or covers(place, (path.noun,))
    if is_inside and prose.link != "by" and prose.verb not in verbs.UPDATE:
        return replace(prose, object=as_one(path.object) + prose.object)  # "messages in a batch"
    return prose if is_open and mentions(told.reply, singular(prose.noun)) else None


def _adds_to_item(told: Witnesses) -> bool:
    """As a POST of "Create a rule" does at /policies/{id}."""
    return told.method_verb == "post" and told.is_member and told.summary.verb in verbs.CREATE


def _tidy(told: Witnesses, prose: Phrase) -> Phrase:
    """With its clause only where that is part of the action, as in "move to folder"."""
    link = prose.link
    if link in {"at", "of"} and covers(told.route.words, prose.clause):
        return told.whole(prose)  # "value at risk"
    if link == "of":
        is_bare = len(prose.object) == 1 and prose.noun in verbs.RECORDS | {"metadata"}
        return told.whole(prose) if is_bare and _is_place(prose.clause) else prose
    moves = link in {"to", "into", "as"} and prose.verb not in verbs.READ | verbs.CREATE
    takes = link == "from" and verbs.agree(prose.verb, "remove")
    is_brief = len(prose.clause if link == "as" else prose.rest) == 2
    becomes = prose.verb == "convert" and _is_place(prose.clause)
    return told.whole(prose) if (moves or takes) and (is_brief or becomes) else prose


def _at_length(prose: Phrase) -> Phrase | None:
    """A title with as many of its clauses as a name can hold."""
    if prose.verb:
        return prose if len(prose.object) <= _LONGEST else None
    ends = [0, *(place for place, word in enumerate(prose.rest) if word in LINKS), len(prose.rest)]
    fitting = [end for end in ends if len("_".join(prose.object + prose.rest[:end])) <= _WORDIEST]
    return replace(prose, ending=prose.rest[: max(fitting)]) if fitting else None


def is_short(prose: Phrase) -> bool:
    is_listing = any(word in JOINS or word.isdigit() for word in prose.object)
    return _has_noun(prose) and len(prose.object) <= _LONGEST and not is_listing


def _has_noun(phrase: Phrase) -> bool:
    """As listDeleted does not."""
    return not all(map(is_participle, phrase.object))


def _is_place(clause: Words) -> bool:
    return 1 < len(clause) <= _LONGEST and clause[0] in _PLACES and JOINS.isdisjoint(clause)
