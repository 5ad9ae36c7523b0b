"""Readings set against what is known: the method, whether it writes, and the path's spelling."""

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.phrases import LINKS, Phrase
from acigen.design.readings import Readings
from acigen.design.routes import KEY, Route, noun_in
from acigen.design.words import (
    VAGUE,
    Words,
    is_modifier,
    is_plural,
    mentions,
    respelt,
    singular,
    stems,
    words,
)
from acigen.spec.ir import Operation


def believed(readings: Readings, operation: Operation, route: Route, writes: bool) -> Readings:
    if operation.method == "OPTIONS":  # its prose is about the method
        readings = Readings(Phrase(), Phrase(), readings.path, Phrase(), ())
    spelling = words(f"{operation.id} {operation.path} {operation.summary}")
    coded = readings.id
    if coded.verb == "post" and LINKS.isdisjoint(coded.object[:1]):
        coded = replace(coded, verb="")  # only the name of the method
    path = readings.path
    is_removal = path.verb in verbs.SEVERE or path.verb.startswith(("un", "dis", "de"))
    if operation.method == "DELETE" and path.verb and not is_removal:
        # To delete /issues/{id}/lock is to unlock.
        path = Phrase("", words(noun_in(route.segments)))
    summary, coded, path, description = (
        _trimmed(_fitted(each, operation.method, route, writes), operation, route, spelling)
        for each in (readings.summary, coded, path, readings.description)
    )
    if not writes and summary.verb and verbs.agree(summary.verb, coded.verb):
        path = replace(path, sure=False)  # two against one
    return Readings(summary, coded, path, description, readings.namespace)


def _fitted(phrase: Phrase, method: str, route: Route, writes: bool) -> Phrase:
    """A verb that contradicts the method is a noun, or a slip of copy and paste."""
    verb = phrase.verb
    if not verb:
        return _verb_of_title(phrase, method, route, writes)
    if verb == "request" and not writes and verb not in stems(words(" ".join(route.literals))):
        return replace(phrase, verb="get")
    if method in {"POST", "PUT", "PATCH", "DELETE"}:
        fits = method == "POST" or verb not in verbs.READ
    else:
        fits = phrase.sure if writes else verb not in verbs.WRITE or verb in verbs.COMPUTES
    of_record = not verbs.RECORDS.isdisjoint(stems(phrase.object[-1:]))  # "Export status"
    if verb in {"export", "track"} and of_record and not (writes or phrase.sure):
        fits = False
    if fits and verb not in verbs.EMPTY:
        return phrase
    is_noun = not phrase.sure or of_record or verb in words("".join(route.literals[-1:]))
    title = replace(phrase, verb="", object=(verb,) * is_noun + phrase.object, second="")
    return _verb_of_title(title, method, route, writes)


def _verb_of_title(title: Phrase, method: str, route: Route, writes: bool) -> Phrase:
    """As in "Venue search", in "Recording stop", and in "Dock ship" at /ships/{id}/dock."""
    first, *_, last = title.object if len(title.object) > 1 else ("", "")
    if first in LINKS:
        return title
    if verbs.only_writes(last) if writes else last in {"search", "lookup", "get"}:
        return replace(title, verb=last, object=title.object[:-1])
    on_item = route.segments[-1:] == (first,) and KEY in route.segments[-3:]
    if method == "POST" and on_item and not is_plural(first):
        return replace(title, verb=first, object=title.object[1:])
    return title


def _trimmed(phrase: Phrase, operation: Operation, route: Route, spelling: Words) -> Phrase:
    """Without a last word that adds nothing to the path's own noun, as in "Get venue details"."""
    subject, many = respelt(phrase.object, spelling), phrase.many
    own = respelt(words(" ".join(route.literals[-2:])), spelling)
    method = operation.method.lower()
    if subject[-1:] == (method,) and not mentions(own, method):
        subject = subject[:-1]
    while own and subject and subject[-1] in VAGUE and singular(subject[-1]) not in stems(own):
        noun = "".join(subject[-2:-1])
        if not (
            mentions(own, noun) or is_plural(noun)
            if noun
            else not phrase.rest and phrase.verb in verbs.PLAIN
        ):
            break
        subject, many = subject[:-1], many or subject[-1] in {"list", "collection"}
    # In "drivers nearby", the noun is not last.
    is_after = subject[1:] and (
        is_modifier(subject[-1]) or (phrase.rest and subject[-2] in own[-1:])
    )
    if is_after and is_plural(subject[-2]):
        return replace(phrase, object=subject[:-1], ending=subject[-1:] + phrase.ending)
    return replace(phrase, object=subject, many=many)
