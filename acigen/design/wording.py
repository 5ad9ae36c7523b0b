"""Which reading names an operation. Prose is trusted only as far as the path or id bears it out."""

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.phrases import Phrase, Readings, Words
from acigen.design.routes import KEY, Route, noun_in
from acigen.design.words import is_plural, mentions, singular, stems, words
from acigen.spec.ir import Operation

_METHOD_VERBS = {"POST": "create", "PUT": "update", "PATCH": "update", "DELETE": "delete"}
_LONGEST = 4  # words of an object


def choose_phrase(operation: Operation, route: Route, readings: Readings) -> tuple[Phrase, str]:
    """The phrase, and where it is from."""
    method, coded, path = operation.method, readings.id, readings.path
    summary = replace(readings.summary, object=_respelt(readings.summary.object, route))
    if summary.verb and not verbs.is_verb(coded.verb):
        coded = Phrase()
    if not route.literals and _fits(coded, method) and coded.object:
        return coded, "operationId"
    if _fits(summary, method) and (subject := _borne_out(summary, route, readings)):
        return replace(summary, object=subject), "summary"
    if _fits(coded, method):
        return _from_code(coded, path, route)
    if _fits(path, method):
        return path, "path"
    if method == "GET" and _is_title(summary, route):
        return replace(summary, verb="get"), "summary"
    last = words(route.segments[-1]) if route.segments else ()
    if method == "POST" and not summary.verb and len(last) == 1 and summary.object[:1] == last:
        named = words(noun_in(route.segments[:-1]))
        if len(summary.object) == 2 and mentions(named, summary.object[1]):
            # "Dock ship", at /ships/{id}/dock
            return Phrase(last[0], summary.object[1:]), "summary"
    if method == "POST" and _is_title(summary, route) and _makes_nothing(operation, route):
        return replace(summary, verb="request"), "summary"
    told = next((each for each in (summary, readings.description) if _fits(each, method)), Phrase())
    return _from_method(operation, route, path, told, told is summary)


def _from_code(coded: Phrase, path: Phrase, route: Route) -> tuple[Phrase, str]:
    if _around_noun(coded.rest, route) and not _around_noun(coded.object, route):
        return replace(coded, object=path.object), "path"
    wordy = len(coded.object) > _LONGEST or {"and", "or"} & set(coded.object)
    subject = _around_noun(coded.object, route) if wordy else ()
    if not coded.object and route.is_item and coded.verb not in verbs.SEARCH:
        subject = (*path.object[:-1], *stems(path.object[-1:]))
    return replace(coded, object=subject or coded.object or path.object), "operationId"


def _is_title(summary: Phrase, route: Route) -> bool:
    """As "Rent estimate" is: no verb, and about what the path names."""
    literals = words(" ".join(route.literals))
    about_path = any(mentions(literals, word) for word in summary.object)
    return not summary.verb and len(summary.object) < _LONGEST and about_path


def _makes_nothing(operation: Operation, route: Route) -> bool:
    many = is_plural(noun_in(route.segments))
    return not (many or route.is_item or "201" in operation.responses)


def _from_method(
    operation: Operation, route: Route, path: Phrase, told: Phrase, is_summary: bool
) -> tuple[Phrase, str]:
    """The path's noun with the method's verb, or with a better one that the prose starts with."""
    method = operation.method
    verb = "update" if method == "POST" and route.is_item else _METHOD_VERBS.get(method, "get")
    if told.verb and told.sure and told.verb not in verbs.GET:
        if mentions(path.object, told.verb) and 0 < len(told.object + told.rest) <= _LONGEST:
            return replace(told, object=told.object or told.rest), "summary"
        if method == "GET":
            says_so = told.verb in verbs.SEARCH | verbs.WRITE | {"download", "check", "export"}
            verb = told.verb if says_so or is_summary else verb
        elif not told.object or any(mentions(told.object, word) for word in path.object):
            verb = told.verb
        elif method == "POST" and is_summary and len(told.object) <= _LONGEST:
            return told, "summary"
    subject = path.object or told.object[:_LONGEST] or words(operation.id)[-3:]
    return Phrase(verb, subject, told.object + told.rest), "path"


def _respelt(subject: Words, route: Route) -> Words:
    """Prose that runs a name together, as in "Get a ServicePlan", with the path's own spacing."""
    spaced = {
        singular(each.replace("_", "")): words(each) for each in route.literals if "_" in each
    }
    found = ((word, spaced.get(singular(word))) for word in subject)
    return tuple(
        part
        for word, known in found
        for part in ((*known[:-1], word[len("".join(known[:-1])) :]) if known else (word,))
    )


def _fits(phrase: Phrase, method: str) -> bool:
    """A verb that contradicts the method is a slip of copy and paste, or a noun."""
    if not phrase.verb or method == "POST":
        return bool(phrase.verb)
    if method in {"PUT", "PATCH", "DELETE"}:
        return phrase.verb not in verbs.READ
    return phrase.verb in verbs.READ | verbs.EXAMINE or (phrase.sure and phrase.verb in verbs.WRITE)


def _borne_out(summary: Phrase, route: Route, readings: Readings) -> Words:
    subject, coded = summary.object, readings.id
    tidy = 0 < len(subject) <= _LONGEST and not {"and", "or"} & set(subject)
    last = words(noun_in(route.segments))
    if "of" in last and mentions(subject, last[0]):
        return (singular(last[0]), *last[1:]) if route.is_item else last
    if anchored := _around_noun(subject, route):
        return subject if tidy else anchored
    if not tidy or (coded.verb and _around_noun(coded.object, route)):
        return ()
    if mentions(last, summary.verb) or (not last and not coded.verb):
        return subject  # an action, such as "Cancel an order" at /cancel
    agreed = any(
        each.verb and mentions(each.object, subject[-1]) for each in (coded, readings.path)
    )
    tail = route.segments[::-1]
    beside = words(" ".join(tail[: tail.index(KEY)] if KEY in tail else tail))
    return subject if agreed or mentions(beside, subject[-1]) else ()


def _around_noun(subject: Words, route: Route) -> Words:
    """The object as far as the path's own noun, with the words that qualify it."""
    noun = words(noun_in(route.segments))
    places = [index for index, word in enumerate(subject) if noun and mentions(noun[-1:], word)]
    if not places:
        return ()
    end = places[-1] + 1
    breaks = [index + 1 for index, word in enumerate(subject[:end]) if word in {"and", "or"}]
    # In "get the latest release" at /releases/latest, the noun goes on.
    path = words(" ".join(route.literals))
    while end < len(subject) and mentions(path, subject[end]):
        end += 1
    return subject[max([end - max(_LONGEST - 1, len(noun)), 0, *breaks]) : end]
