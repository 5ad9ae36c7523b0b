"""Whether an operation changes anything, judged by its words as well as its method."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from acigen.design import verbs
from acigen.design.fields import Field
from acigen.design.phrases import BULK
from acigen.design.prose import plain, sentences
from acigen.design.readings import Readings, opening_words
from acigen.design.routes import KEY, Route
from acigen.design.stakes import CREDENTIALS, subject_of
from acigen.design.words import Words, is_plural, mentions, stems, words
from acigen.spec.ir import Operation, Parameter

_PROGRAM = re.compile(r"\b(?:sql|graphql|statement|mutation|script|command|cypher|sparql)s?\b")
# As in "Get the next message and mark it as read".
_AND_THEN = re.compile(r"\b(?:and|then) (\w+) (?:it|them|the|an?|all)\b")
_ALSO = re.compile(
    r"(?:This (?:call|endpoint|method|operation|request)|It) (?:will )?(?:also )?(\w+)"
)
_CAN_ALSO = re.compile(r"\b(?:[Aa]lso can|can also) be used to (create|delete|reset|set|update)\b")
# As in "It sets the ETag header" and "It removes duplicates from the result".
_OF_REPLY = re.compile(r"\b(?:removes?|sets?)(?: \S+){0,4} (?:headers?|response|results?)\b")
_LASTING = re.compile(r"\b(?:expir\w+|not after|ttl)\b")
_REQUEST = re.compile(
    r"(?:requests? (?:the |a (?=description))|(?:requests|specifies) (?=information))(\w+ ?\w*)",
    re.I,
)
_DEED = re.compile(r"\b(?:cancell?ation|closure|deletion|erasure|new|removal|termination)\b", re.I)
_KEEPS = re.compile(r"\bwill (?:also )?(?:persist|save|store|be created)\b")
# As in "Generates a bearer token" and "Returns temporary SSH keys".
_ISSUES = re.compile(
    r"(?:^|- |\b(?:will|used to|it|call|endpoint|method|operation|resource) )"
    r"(?:(?:creates?|generates?|issues?)(?: \S+){0,3}?|(?:gets?|returns?|retrieves?)(?: \S+){0,3}?"
    r" (?:temporary|short-term|short-lived)(?: \S+){0,2}?)"
    r" (?:credentials|key pair|nonce|session|ssh keys?|tokens?)\b"
)
_CONFIRMED = frozenset({"account", "email", "invite", "phone", "registration"})
_SIDE_EFFECTS = verbs.UNMISTAKABLE - {"send"} | frozenset(
    "acknowledge activate archive clear consume increment lock mark redeem reserve set".split()
)
_ACTION = re.compile(r"[?&#](?:action|cmd|command|op|operation)=(\w+)", re.I)
_CHANGES = verbs.WRITE - verbs.ALSO_NOUNS - verbs.COMPUTES - {"new"}
_LOOKS = verbs.READ | verbs.EXAMINE
_RECIPIENTS = frozenset(
    "channel channel_id chat_id mobile phone receiver recipient to topic_arn".split()
)
_PAGING = frozenset({"page", "limit", "offset", "cursor"})


class Effect(NamedTuple):
    writes: bool
    why: str = ""  # where that is not what its method says
    verb: str = ""  # by which a GET admits that it writes


def effect_of(
    operation: Operation,
    route: Route,
    readings: Readings,
    fields: tuple[Field, ...],
    has_writer: bool,
) -> Effect:
    """Whether it changes anything. `has_writer` says that the path also takes a write method."""
    method, said = operation.method, verbs_of(readings)
    verb = readings.path.verb
    if method == "HEAD" and verb in verbs.SEVERE and verb == readings.description.verb:
        return Effect(True, f"a HEAD that says '{verb}'", verb)
    if method in {"HEAD", "OPTIONS", "TRACE", "QUERY"}:
        return Effect(False, f"{method} changes nothing")
    if method not in {"GET", "POST"}:
        return Effect(True)
    subject = subject_of(operation, route, readings.summary.object, readings.id.object)
    if method == "POST":
        reads = _only_reads(operation, readings, subject, fields)
        if reads and _is_clear(route, readings, fields) and not _side_effect(operation):
            return Effect(False, f"a POST that only says '{said[0]}'")
        return Effect(True)
    verb = _side_effect(operation) or _hidden_write(operation, route, readings, subject, has_writer)
    if verb:
        return Effect(True, f"a GET that says '{verb}'", verb)
    if _logs_in(route, fields):
        return Effect(True, "a GET that trades a password for a key", "issue")
    if _carries_message(route, readings, fields):
        return Effect(True, "a GET that takes a message and its recipient", "send")
    if _needs_write_scope(operation) and not set(said) & _LOOKS:
        return Effect(True, "a GET that needs a scope for writing")
    return Effect(False, "GET changes nothing")


def verbs_of(readings: Readings) -> list[str]:
    """The verbs of the operation's own words. The description speaks only if the rest is silent."""
    short = [each for each in (readings.summary, readings.id, readings.path) if each.verb]
    found = (verb for each in short or [readings.description] for verb in (each.verb, each.second))
    return [verb for verb in found if verb]


def _logs_in(route: Route, fields: tuple[Field, ...]) -> bool:
    if route.is_item or not "".join(route.words[-1:]).endswith(("key", "token")):
        return False
    needed = set(_names_of(field for field in fields if field.binding.required))
    return "password" in needed and bool(needed & {"email", "username"})


def _carries_message(route: Route, readings: Readings, fields: tuple[Field, ...]) -> bool:
    """As /sms?to=&message= does, where no word says that they are only filters."""
    names = {each.binding.wire.lower() for each in fields if each.binding.location == "query"}
    is_told = readings.prose.verb or (readings.id.verb and readings.id.object)
    lists = is_plural("".join(route.words[-1:])) or verbs.SEARCH.intersection(verbs_of(readings))
    return bool(names & {"message", "msg"} and names & _RECIPIENTS and not (is_told or lists))


def _needs_write_scope(operation: Operation) -> bool:
    scopes = [scope for way in operation.security for each in way.values() for scope in each]
    return bool(scopes) and all(scope.endswith((":write", ":execute")) for scope in scopes)


def _side_effect(operation: Operation) -> str:
    """A change that the prose joins to what the operation chiefly does, or that it can be told to."""
    for action in _ACTION.findall(operation.path):
        verb, *rest = [word for word in words(action) if word not in BULK] or [""]
        is_listing = not verbs.is_verb(verb) and rest[-1:] in (["list"], ["info"])  # user_list
        is_look = is_listing or verb in _LOOKS - {"verify", "test"}
        if (rest or verbs.is_verb(verb)) and not is_look:
            return verb  # the method of such a call is only its transport
    asked = [
        str(value)
        for parameter in operation.parameters
        if _ACTION.match(f"?{parameter.name}=x")
        for value in parameter.schema.enum or _choices_in_prose(parameter, operation)
    ]
    if verb := next((w for each in asked for w in words(each)[:1] if w in _CHANGES), ""):
        return verb
    prose = operation.summary, *sentences(plain(operation.description))[:3]
    told = [_OF_REPLY.sub("", each) for each in prose]
    joined = _AND_THEN.findall(" ".join(told[:2]).lower())
    joined += (found[1] for each in told[2:] if (found := _ALSO.match(each)))
    if found := _CAN_ALSO.search(" ".join(told)):
        return found[1]
    if verb := next((verb for verb in map(verbs.lemma, joined) if verb in _SIDE_EFFECTS), ""):
        return verb
    return "issue" if any(_ISSUES.search(each.lower()) for each in prose[:2]) else ""


def _choices_in_prose(parameter: Parameter, operation: Operation) -> Words:
    """What /servers/{id}/{action} is said to take."""
    is_last = operation.path.rstrip("/").endswith(f"{{{parameter.name}}}")
    return words(f"{parameter.description} {operation.description}"[:400]) if is_last else ()


def _names_of(fields: Iterable[Field]) -> Words:
    return words(" ".join(field.binding.wire for field in fields))


def _is_clear(route: Route, readings: Readings, fields: tuple[Field, ...]) -> bool:
    """A path alone must end in the verb: /wish-list, /search/index and /items/{id}/list may write."""
    if any(each.verb for each in (readings.summary, readings.id, readings.description)):
        return True
    inputs = set(_names_of(fields))
    if inputs & _PAGING or (route.segments[:1] == ("search",) and inputs & {"q", "query"}):
        return True
    last = words("".join(route.literals[-1:]))
    verb, *rest = last[1:] if last[:1] in {("batch",), ("page",)} and last[1:] else last or ("",)
    if verb == "list":
        return bool(rest) or route.segments[-2:-1] not in {(), (KEY,)}
    return verb in verbs.READ - {"count"} and (verb, *rest) != ("search", "history")


def _hidden_write(
    operation: Operation, route: Route, readings: Readings, subject: str, has_writer: bool
) -> str:
    """The verb by which a GET admits that it changes something."""
    summary, described = readings.summary, readings.description
    # Under a title, a description says all sorts of things.
    makes = described.verb in {"create", "update"} and described.object
    admits = described.verb in verbs.UNMISTAKABLE or makes
    if not summary.verb and (not operation.summary or admits):
        summary = described
    for each in (summary, readings.id):
        if each.verb in _LOOKS and each.second in verbs.CREATE | verbs.DELETE | {"execute"}:
            return each.second
    if readings.id.verb in {"create", "generate", "make"} and CREDENTIALS.search(readings.id.noun):
        return readings.id.verb
    is_link = route.literals[-1:] == ("verify",) and words("".join(route.keys[-1:])) == ("token",)
    if is_link and _CONFIRMED.intersection(route.words + words(operation.summary)):
        return "verify"  # the link in an email
    told_read = any(each.verb in _LOOKS - {"represent"} for each in (summary, readings.id))
    for each in (readings.path, readings.id, summary):
        if each.verb not in verbs.WRITE or not each.sure:
            continue
        asks = each is summary and _asks_for_data(operation.summary)
        if (asks or each.verb in verbs.COMPUTES) and not CREDENTIALS.search(subject):
            continue
        ends_path = each is readings.path and route.segments[-1:] == (each.verb,)
        about_records = not ends_path and not verbs.RECORDS.isdisjoint(stems(each.object[-1:]))
        # Prose that is silent on what the path says may have been written for another operation.
        prose = opening_words(operation)
        prose = prose or (() if ends_path and verbs.only_writes(each.verb) else words(operation.id))
        is_explained = each is not readings.path or mentions(prose, each.verb[:5])
        is_explained = is_explained or any(map(is_plural, each.object))
        is_outvoted = {summary.verb, readings.id.verb} <= verbs.SEARCH and not ends_path
        is_mild = is_outvoted or (
            each.verb not in verbs.UNMISTAKABLE | {"authorize"} and is_explained
        )
        is_got = readings.id.sure and readings.id.verb in verbs.READ
        runs = each.verb == "execute" or (each.verb == "run" and not is_got)
        is_agreed = each is summary and runs and each.verb in route.words
        if told_read and not is_agreed and (has_writer or about_records or is_mild):
            continue
        if not about_records or each is summary or each.verb in verbs.UNMISTAKABLE | {"set"}:
            return each.verb
    return ""


def _asks_for_data(text: str) -> bool:
    """As "Request the current time" does, and "Request the refund of an order" does not."""
    found = _REQUEST.match(text)
    return bool(found and verbs.WRITE.isdisjoint(words(found[1])) and not _DEED.search(text))


def _only_reads(
    operation: Operation, readings: Readings, subject: str, fields: tuple[Field, ...]
) -> bool:
    said, summary, described = set(verbs_of(readings)), readings.summary, readings.description
    asks = "describe" in said and _asks_for_data(plain(operation.description)[:80])
    changes = verbs.WRITE - {"request", "specify"} if asks else verbs.WRITE
    if not said or not said <= verbs.READ or {described.verb, described.second} & changes:
        return False
    if not (summary.verb or readings.path.verb) and verbs.opening(operation.summary) in verbs.WRITE:
        return False
    lists_one = re.match(r"lists? an? ", operation.summary, re.I)
    if lists_one and not any(map(is_plural, summary.object + summary.rest)):
        return False  # "List a product for sale"
    if "200" not in operation.responses and {"201", "202", "204"} & operation.responses.keys():
        return False
    # An id such as CREATE_Quote, a later sentence or a conflict may belie "get".
    if words(operation.id)[:1] == ("create",) or _KEEPS.search(operation.description[:400]):
        return False
    if "409" in operation.responses and not (
        summary.verb or readings.id.verb or readings.path.verb
    ):
        return False
    is_issued = CREDENTIALS.search(subject) or subject.endswith("access")
    is_issued = is_issued or (
        subject.endswith("session")
        and operation.path.endswith("sessions")
        and readings.summary.noun == "session"
    )
    is_issued = is_issued or "token" in described.object[:2]
    if subject.endswith(("token", "url")) and _LASTING.search(" ".join(_names_of(fields))):
        return False  # a link is made to last that long
    if is_issued and said.isdisjoint({"describe", "list", "search"}):
        return False  # to "get" a token is to have one issued
    needed = _names_of(field for field in fields if field.binding.required)
    if _PROGRAM.search(f"{operation.path} {operation.summary} {' '.join(needed)}".lower()):
        return False
    explained = bool(summary.verb and summary.object) and not readings.path.verb
    explained = explained and not subject.partition("  ")[0].endswith(("inquiry", "request"))
    explained = explained and "return" not in stems(words(f"{operation.path} {operation.id}"))
    is_plain = words(operation.summary)[:1] in {("returns",), ("fetch",), ("fetches",), ("shows",)}
    return not said <= verbs.DOUBTFUL or (explained and is_plain)
