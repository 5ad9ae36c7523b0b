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
    plural,
    respelt,
    stems,
    words,
)
from acigen.spec.ir import Operation


def believed(readings: Readings, operation: Operation, route: Route, writes: bool) -> Readings:
    method, coded, path = operation.method, readings.id, readings.path
    is_probe = method == "OPTIONS" or (method == "HEAD" and path.object and not writes)
    if is_probe:  # its prose is about the method
        return Readings(Phrase(), Phrase(), replace(path, verb=""), Phrase(), ())
    if coded.verb == "post" and LINKS.isdisjoint(coded.object[:1]):
        coded = replace(coded, verb="")  # only the name of the method
    is_removal = path.verb in verbs.SEVERE or path.verb.startswith(("un", "dis", "de"))
    if method == "DELETE" and path.verb and not is_removal:
        path = Phrase("", words(noun_in(route.segments)))  # to delete /lock is to unlock
    spelling = words(operation.id) + words(operation.path) + words(operation.summary)
    own = respelt(words(" ".join(route.literals[-2:])), spelling)
    own = (*(w for w in words("".join(route.keys[-1:])) if w in VAGUE), *own)  # as in {itemId}

    def checked(phrase: Phrase) -> Phrase:
        return _trimmed(_fitted(phrase, method, route, writes), method.lower(), own, spelling)

    is_menu = writes and coded.verb not in verbs.READ and _is_menu(operation.summary)
    summary = Phrase() if is_menu else checked(readings.summary)
    is_named = not path.verb and path.object[1:] and path.object == readings.namespace
    coded, path = checked(coded), path if is_named else checked(path)
    if not (writes or summary.sure or summary.verb in verbs.READ) and _lists(readings.description):
        summary = Phrase()  # "Export report" over "Retrieves a list of reports"
    if writes and coded.verb in verbs.GET and summary.sure and verbs.only_writes(summary.verb):
        coded = Phrase()  # getFeed over "Assign items"
    description = Phrase() if summary.verb else checked(readings.description)
    # A POST is named for what its path says: to create a campaign at /send is to send it.
    may_differ = not writes or (method != "POST" and summary.verb in verbs.PLAIN)
    if may_differ and summary.verb and verbs.agree(summary.verb, coded.verb):
        path = replace(path, sure=False)  # two against one
    is_in_object = writes and path.verb in coded.object[:-1] and not summary.second
    if is_in_object and coded.verb and verbs.agree(coded.verb, summary.verb or description.verb):
        path = Phrase("", (path.verb, *path.object))  # UpdateSubscribeRule at /SubscribeRules
    is_titled = not summary.verb and summary.object[1:] and summary.noun == path.verb
    if is_titled and not path.sure and description.noun == path.verb:
        path = Phrase("", (path.verb,))  # "Computes the return", at /analysis/return
    if path.verb == "download" and route.segments[-2:] == (KEY, "download"):
        path = replace(path, sure=True)
    if description.verb == "return":  # of the reply, not of a parcel
        description = replace(description, verb="get")
    return replace(readings, summary=summary, id=coded, path=path, description=description)


def _is_menu(summary: str) -> bool:
    """As "Append data | Set properties" is. No one of its actions names the whole."""
    choices = summary.split(" | ")
    return len(choices) > 1 and all(verbs.only_writes(verbs.opening(each)) for each in choices)


def _lists(phrase: Phrase) -> bool:
    return phrase.verb in verbs.READ and phrase.many


def _fitted(phrase: Phrase, method: str, route: Route, writes: bool) -> Phrase:
    """A verb that contradicts the method is a noun, or a slip of copy and paste."""
    verb = phrase.verb
    if verb == "request" and not writes and verb not in stems(route.words):
        return replace(phrase, verb="get")
    if verb and not verbs.is_verb(verb) and plural(verb) in route.words and verb != "access":
        return Phrase()  # "Days a vehicle takes to sell"
    of_record = not verbs.RECORDS.isdisjoint(stems(phrase.object[-1:]))
    if not writes:
        is_noun = verb in {"export", "track"} and of_record and not phrase.sure  # "Export status"
        fits = not is_noun and (verb not in verbs.WRITE or verb in verbs.COMPUTES)
    elif method in {"GET", "HEAD"}:
        fits = phrase.sure or verb in verbs.GET
    else:
        makes = method == "DELETE" and verb in verbs.CREATE | {"add", "request", "send", "set"}
        # "Order note" at /orders/{id}/notes
        is_section = plural(verb) in route.literals[:-1] and verb not in route.literals[-1:]
        is_section = is_section and bool(phrase.object) and not phrase.sure
        fits = (method == "POST" or not (verb in verbs.READ or makes)) and not is_section
    if verb and fits and verb not in verbs.EMPTY:
        return phrase
    if verb in verbs.EMPTY and writes and (_is_process(phrase.object) or phrase.noun in route.keys):
        return replace(phrase, verb="perform")  # to perform a correction is not to create one
    if verb:
        is_noun = not phrase.sure or of_record or verb in words("".join(route.literals[-1:]))
        subject = (verb, *phrase.object) if is_noun else phrase.object
        phrase = replace(phrase, verb="", object=subject, second="")
    return _verb_of_title(phrase, method, route, writes)


def _is_process(subject: Words) -> bool:
    noun = "".join(subject[-1:])
    return noun.endswith(("tion", "sis")) and noun not in {"action", "operation"}


def _verb_of_title(title: Phrase, method: str, route: Route, writes: bool) -> Phrase:
    """As in "Venue search", in "Recording stop", and in "Dock ship" at /ships/{id}/dock."""
    if len(title.object) < 2 or title.object[0] in LINKS:
        return title
    first, *_, last = title.object
    if verbs.only_writes(last) if writes else last in {"search", "lookup", "get"}:
        return replace(title, verb=last, object=title.object[:-1])
    on_item = route.segments[-1:] == (first,) and KEY in route.segments[-3:]
    if method == "POST" and on_item and not is_plural(first):
        return replace(title, verb=first, object=title.object[1:])
    return title


def _trimmed(phrase: Phrase, method: str, own: Words, spelling: Words) -> Phrase:
    """With its noun last, as "venue" is in "Get venue details". `own` are the path's last words."""
    subject, many = respelt(phrase.object, spelling), phrase.many
    if subject[-1:] == (method,) and not mentions(own, method):
        subject = subject[:-1]
    meant = tuple(word for word in stems(own) if word in VAGUE)
    while own and subject and subject[-1] in VAGUE and not mentions(meant, subject[-1]):
        noun = "".join(subject[-2:-1])
        if subject[-1] == "data" and phrase.verb in verbs.CREATE:
            break
        is_routine = not noun and not phrase.rest and phrase.verb in verbs.PLAIN
        if not (is_routine or is_plural(noun) or (noun and mentions(own, noun))):
            break
        subject, many = subject[:-1], many or subject[-1] in {"list", "collection"}
    if subject[1:] and is_plural(subject[-2]):
        if subject[-1] == "id":
            subject = subject[:-1]
        elif is_modifier(subject[-1]) or (phrase.rest and subject[-2] in own[-1:]):
            # "Drivers nearby"
            return replace(phrase, object=subject[:-1], ending=subject[-1:] + phrase.ending)
    return replace(phrase, object=subject, many=many)
