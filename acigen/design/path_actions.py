"""Whether the end of a path is something done, or only a thing."""

import re

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.phrases import BULK, LINKS, Phrase, parse, spaced
from acigen.design.routes import KEY, Route, Segments, Tree, noun_in
from acigen.design.words import Words, is_modifier, is_plural, snake, stems, words
from acigen.spec.ir import Operation

_CALL = re.compile(r"(?:^/|[.:])[a-z]+[A-Z][A-Za-z]*(?<!s)$")  # as /endSession is


def action_at(segments: Segments, operation: Operation, route: Route, tree: Tree) -> Phrase | None:
    """The verb that a path ends in, or that comes before its only noun."""
    tokens, has_parent = words(segments[-1]), bool(noun_in(segments[:-1]))
    method = operation.method
    # Where prose uses a word such as "setlist", it is no verb run together with its object.
    is_word = method == "GET" and route.is_item and tokens[0] in words(operation.description)[2:]
    if not is_word or spaced(tokens)[0] in verbs.UNMISTAKABLE:
        tokens = spaced(tokens)
    first, last = tokens[0], tokens[-1]
    if method == "GET" and (action := _done_by_get(tokens, operation, route, has_parent)):
        return action
    if tokens in {("info",), ("detail",), ("details",), ("page",)} and has_parent:
        return None if KEY in segments else Phrase("list" if first == "page" else "get", sure=False)
    is_custom = "}:" in operation.path and snake(operation.path.rpartition(":")[2]) == segments[-1]
    acts = is_custom and (method == "POST" or _is_said_to(tokens, operation))
    if acts and (action := _custom_method(tokens)):
        return action
    is_phrasal = tokens[:2] in verbs.PHRASAL and method == "POST"
    is_field = first in verbs.ALSO_NOUNS and last in {"create", "delete"}  # /email-create
    starts_so = (verbs.is_verb(first) and not is_field) or first in BULK
    if is_phrasal or (starts_so and _acts(tokens, operation, segments, tree)):
        phrase = parse(tokens)
        return phrase if phrase.verb else None
    is_query = tokens[1:] == ("query",) and not tree.is_kind(segments[-1])
    ends_so = verbs.only_writes(last) or last in verbs.SEARCH - {"query"} or is_query
    if ends_so and tokens[1:] and LINKS.isdisjoint(tokens):
        return Phrase(last, tokens[:-1], sure=last not in verbs.ALSO_NOUNS)
    lead = segments[0]
    is_prefix = lead in verbs.WRITE and method != "GET" and tree.branches(()) == 1
    is_verb = lead == "search" or (lead in verbs.ALL and lead not in verbs.ALSO_NOUNS)
    return Phrase(lead, tokens) if len(segments) == 2 and is_verb and not is_prefix else None


def _done_by_get(
    tokens: Words, operation: Operation, route: Route, has_parent: bool
) -> Phrase | None:
    """As at /login, /orders/{id}/pay and /isSupported."""
    first = tokens[0]
    if first in {"is", "has"} and tokens[1:]:
        return Phrase("check", tokens[1:])
    if (
        first == "copy"
        and _CALL.search(operation.path)
        and tokens[1:]
        and tokens[1] not in verbs.RECORDS
    ):
        return replace(parse(tokens), sure=True)
    is_action = first in verbs.MOSTLY_VERBS and (len(tokens) == 1 or first == "mark")
    is_meant = not operation.summary or f" to {first} " in operation.summary
    acts = tokens in {("login",), ("signin",)} or (is_action and has_parent and is_meant)
    return Phrase(first, rest=tokens[1:]) if acts and not route.is_item else None


def _is_said_to(tokens: Words, operation: Operation) -> bool:
    """As "Accesses a version" says of :access, and "Status of a job" does not of :status."""
    opening = words(operation.description[:40])[:1]
    return stems(opening) == tokens != opening


def _custom_method(tokens: Words) -> Phrase | None:
    """As at /{name}:wait and /{name}:streamingRead."""
    first, last = tokens[0], tokens[-1]
    if first.endswith("ing") and last in verbs.READ:
        return Phrase(last, ending=tokens[:-1])
    is_noun = is_plural(first) or is_modifier(first) or first == "async" or last in verbs.EXAMINE
    return None if is_noun else parse(tokens, starts_with_verb=True)


def _acts(tokens: Words, operation: Operation, segments: Segments, tree: Tree) -> bool:
    """Whether a segment that starts like a verb is one."""
    if tokens[0] not in verbs.ALSO_NOUNS or tokens[0] == "search":
        return True
    if tree.is_collection(segments) or (is_plural(tokens[-1]) and tree.is_kind(segments[-1])):
        return False
    if tokens[0] in verbs.SEARCH or tokens in {("export",), ("download",)}:
        return True
    if tokens == ("show",) and is_plural("".join(segments[-2:-1])):
        return True
    examines = tokens[0] in verbs.EXAMINE and tokens[-1] not in verbs.RECORDS
    if examines and (_CALL.search(operation.path) or tokens[1:2] == ("for",)):
        return True
    is_noun = tokens[-1] in verbs.ALSO_NOUNS or is_plural(tokens[-1])
    on_item = segments[-2:-1] == (KEY,) and not is_noun
    alone = (len(tokens) == 1 or tokens[0] == "post" or on_item) and len(segments) > 1
    # "Merges videos" bears out /mergeVersions, and no noun reads like /copyWithoutHistory.
    told = tokens[1:] and tokens[0] in map(
        verbs.opening, (operation.summary, operation.description)
    )
    is_call = _CALL.search(operation.path) or not LINKS.isdisjoint(tokens[1:])
    return operation.method == "POST" and bool(alone or told or is_call)
