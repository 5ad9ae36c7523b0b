"""Which reading names an operation. A name quotes one of them, and invents no word.

Where two readings agree, the name is the little that they share. Where none do, it is the
author's own phrase, whole. The path alone comes last.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from acigen.design import quotes, unsaid, verbs
from acigen.design.phrases import BULK, Phrase
from acigen.design.readings import opening_words
from acigen.design.replies import success_of
from acigen.design.routes import KEY
from acigen.design.witnesses import Witnesses
from acigen.design.words import VAGUE, as_one, covers, is_modifier, mentions, stems, words
from acigen.spec.ir import Operation

_PLACEHOLDERS = VAGUE | {"entity", "page", "parent"}
_STARTS = frozenset({"begin", "initiate", "start"})


def phrase_of(told: Witnesses) -> tuple[Phrase, str]:
    """The phrase, and where it is from."""
    phrase, source = next((each, source) for each, source in _candidates(told) if each)
    if not phrase.object:
        thing = unsaid.object_for(told, phrase)
        phrase = replace(phrase, object=thing.object, ending=phrase.ending or thing.ending)
        source = "path" if thing is told.path else source
    if not phrase.verb:
        phrase = unsaid.with_verb(told, phrase)
    if phrase.noun == phrase.verb and phrase.verb not in {"list", "set"}:
        phrase = replace(phrase, object=phrase.object[:-1])
    phrase = replace(phrase, verb=_truer_verb(told, phrase.verb))
    return unsaid.with_number(told, phrase, source == "path"), source


def _truer_verb(told: Witnesses, verb: str) -> str:
    """As a PUT may well create, and a POST of getScan "Starts a scan"."""
    said, is_put = told.description, told.operation.method == "PUT"
    if (verb, told.method_verb) == ("get", "post") and said.verb in _STARTS:
        return said.verb
    is_disguised = verb in verbs.GET and told.admitted in {"issue", "send"}
    if is_disguised and told.admitted not in opening_words(told.operation) + told.route.words:
        return told.admitted
    if verb == "verify" and _gives_document(told.operation):
        return "get"  # and no verdict
    if (verb, told.method_verb) == ("put", "update"):
        makes = not {"add", "create", "upload"}.isdisjoint((told.prose.verb, said.verb))
        return "set" if makes else verb
    if told.operation.method == "DELETE" and said.verb and not told.path.verb:
        return _verb_of_deletion(told, verb)
    if is_put and (verb, said.verb, said.link) == ("create", "add", "to") and told.is_member:
        return "add"  # what exists already
    is_both = any(verbs.is_upsert(each.verb, each.second) for each in (said, told.id))
    return "set" if is_put and is_both and verb in {"create", "replace", "update"} else verb


def _verb_of_deletion(told: Witnesses, verb: str) -> str:
    """The description's milder verb, but only if the thing is still there afterwards."""
    said, prose = told.description, opening_words(told.operation)
    if mentions(prose, "delete") or mentions(prose, "remove"):
        return "delete" if verb == said.verb != told.id.verb and verb != "remove" else verb
    is_kept = verb == "delete" and said.verb in {"cancel", "reset"} and told.fits_path(said)
    return said.verb if is_kept else verb


def _gives_document(operation: Operation) -> bool:
    success = success_of(operation)
    return bool(success and "application/pdf" in success.contents)


def _candidates(told: Witnesses) -> Iterator[tuple[Phrase | None, str]]:
    """Best first."""
    summary, coded, path = told.summary, told.id, told.path
    prose = "summary" if told.has_summary else "description"
    yield quotes.borne_out(told), "summary"
    yield quotes.made_from_path(told) or quotes.part_of_path(told), prose
    is_routine = told.is_resource and coded.verb in verbs.PLAIN and not coded.object
    if is_routine or told.fits_path(coded):
        yield _own_id(told), "operationId"
    if told.has_summary and not (summary.verb or path.object or coded.verb):
        yield quotes.beyond_path(told), prose
    last, quoted = words("".join(told.route.literals[-1:])), quotes.quoted(told)
    is_call = path.verb and last[1:] and covers(last, path.object)  # /clearKeysCache
    if summary.verb and quoted and (not is_call or covers(quoted.ending, path.object)):
        yield quoted, prose
    if coded.object or told.namespace or not quoted:
        yield _own_id(told), "operationId"
    if not (path.verb and path.object):
        yield quoted, prose
    elif quoted and not quoted.verb and told.fits_path(quoted):
        yield replace(quoted, verb=path.verb), prose  # "Hot tags", at /search/hot
    is_title = quotes.is_short(coded) and not (coded.verb or path.verb or told.is_resource)
    if is_title and (told.fits_path(coded) or not path.object):
        yield told.whole(coded), "operationId"
    yield quotes.beyond_path(told), prose
    yield told.whole(path), "path"


def _own_id(told: Witnesses) -> Phrase | None:
    coded, path = told.id, told.path
    is_plain = coded.verb in verbs.PLAIN or coded.verb == "replace"  # as PUT does
    if not coded.verb or (is_plain and not told.same_action(coded)):
        return None
    is_outvoted = path.verb == told.prose.verb != "" and path.verb not in verbs.PLAIN
    if is_outvoted and not is_plain and path.verb not in (coded.verb, *coded.object):
        return None  # Cancellations_Trigger at /cancel, which "Cancels a job"
    is_shorter = coded.object and not coded.rest and set(coded.object) < set(path.object)
    if coded.verb == path.verb and is_shorter:
        return None  # checkAvailability at /checkDomainAvailability
    is_beside = is_plain and len(coded.object) == 1 and not mentions(told.route.words, coded.noun)
    gives_path_noun = path.object[1:] and told.reply[-1:] == stems(path.object[-1:])
    if is_beside and gives_path_noun and not told.writes:
        return None  # getRequests at /usage_reports, which gives reports
    if coded.object and all(map(_is_vague, coded.object)):  # getItem, listDeleted
        if path.ending or (is_plain and path.noun and not mentions((path.noun,), coded.noun)):
            return None
        if told.namespace and not path.object:
            return replace(coded, object=told.namespace, ending=coded.object)
    if is_plain and _is_side_of_namespace(told):
        return replace(coded, object=as_one(told.namespace) + coded.object)
    if is_plain and not (coded.ending or path.verb or told.fits_path(coded)):
        variant = told.variant(coded)
        coded = coded if covers(coded.clause, variant) else replace(coded, ending=variant)
    return told.whole(coded)


def _is_side_of_namespace(told: Witnesses) -> bool:
    """As in nodePools.setSize at /{name}:setSize, and in Quota_getStatus at /limits."""
    coded, route = told.id, told.route
    if len(coded.object) != 1 or not told.namespace or mentions(told.namespace, coded.noun):
        return False
    if route.segments[:-1] == (KEY,) and ":" in told.operation.path:
        return coded.verb in {"get", "set", "update"}
    return coded.noun in verbs.RECORDS and not mentions(route.words, coded.noun)


def _is_vague(word: str) -> bool:
    return word in _PLACEHOLDERS or (is_modifier(word) and word not in BULK)
