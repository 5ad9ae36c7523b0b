"""What an operation does, as a verb and an object: from its summary, its id and its path."""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.chinese import chinese_verb
from acigen.design.prose import plain, sentences
from acigen.design.routes import KEY, Route, Tree, is_lookup, noun_in
from acigen.design.words import is_plural, mentions, singular, stems, words
from acigen.spec.ir import Operation

Words = tuple[str, ...]

_ARTICLES = frozenset("a an the all one any this your my multiple several new".split())
_FILLER = _ARTICLES | frozenset(
    "s single specific specified existing given particular individual certain more some its their"
    " paginated paged available is are has been be can".split()
)
_LINKS = frozenset(
    "about according across after against along as associated at based before belonging between by for from"
    " given identified if in including inside into matching of on onto over owned per related so"
    " that through to under using via when where whether which who with within without".split()
)
_DROPPED = _FILLER | _LINKS | {"immediately", "permanently", "partially", "asynchronously"}
_AFTERTHOUGHTS = frozenset(
    "assigned attached contained corresponding defined filtered ordered passed sorted stored".split()
)
# "Get a list of pets" is about pets.
_CARRIERS = frozenset(
    "array collection data detail details detailed info information list page range set".split()
)
_BULK = frozenset({"batch", "bulk"})
_CODE_NOISE = re.compile(
    r"^(?:GET|POST)_(?=[A-Z][a-z])|[Uu]sing(?:GET|POST|PUT|PATCH|DELETE)|_\d+$"
)
_CODE_WORDS = re.compile(r"api|partial|controller|handler|async|v\d+")
_PREAMBLE = re.compile(
    r"^(?:(?:this|the) (?:api )?(?:endpoint|method|api|operation|call|route|request|service) )?"
    r"(?:will |can be used to |is used to |used to |(?:allows|lets|enables) (?:you |users? |an? \w+ (?=to ))?(?:to )?"
    r"|use this (?:\w+ )?to |(?:api|endpoint|method) to )?",
    re.I,
)
_TECHNICAL = re.compile(r"^(?:POST|PUT|PATCH) | [Ee]ndpoint$|\b[Mm]ake sure\b")
_SLASHED = re.compile(r"^([A-Za-z]+) ?/ ?(?=[A-Za-z])")
_CLAUSE = re.compile(r"[,.;:] | - ")
_NOT_WORD = re.compile(r"\W")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\][]*\]|\{[^{}]*\}|['’]s\b")


class Phrase(Struct, frozen=True):
    verb: str = ""
    object: Words = ()
    rest: Words = ()  # the other words of its source, which may tell it from a sibling
    second: str = ""  # of "get or create"
    sure: bool = True  # the verb cannot be read as a noun here


class Readings(Struct, frozen=True):
    """What each part of an operation says that it does. A phrase with no verb says nothing."""

    summary: Phrase
    id: Phrase
    path: Phrase
    description: Phrase


def read_operation(operation: Operation, route: Route, tree: Tree) -> Readings:
    opening = sentences(plain(operation.description))[:1] or ("",)
    return Readings(
        _on_parent(_from_prose(plain(operation.summary)), route),
        _on_parent(_from_id(operation, route), route),
        _from_path(operation, route, tree),
        _from_prose(opening[0]),
    )


def _on_parent(phrase: Phrase, route: Route) -> Phrase:
    """At /jobs/{id}/run, "run job" is no noun. At /orders/open, "open orders" is."""
    if phrase.sure or route.segments[-1:] != (phrase.verb,) or not phrase.object:
        return phrase
    if phrase.verb in {"new", "open"} and is_plural(phrase.object[-1]):
        return phrase
    if phrase.verb in verbs.MOSTLY_VERBS and stems(phrase.object)[-1] not in verbs.RECORDS:
        return replace(phrase, sure=True)
    return replace(phrase, sure=mentions(words(noun_in(route.segments[:-1])), phrase.object[0]))


@lru_cache(maxsize=1 << 14)
def _from_prose(text: str) -> Phrase:
    if not text.isascii() and (found := chinese_verb(text)):
        return Phrase(found.verb, second=found.second, sure=found.sure)
    text = _TECHNICAL.sub("", text)
    opening = _PREAMBLE.match(text)
    preamble = opening[0] if opening else ""
    text = _ASIDE.sub("", text[len(preamble) :]).replace("e-", "e", text[:3].lower() == "re-")
    clause, *others = _CLAUSE.split(_SLASHED.sub(r"\1 or ", text))
    # Names such as iOS stay whole, but a summary that is an identifier is split.
    tokens = words(clause.lower() if " " in clause else clause)
    phrase = _parse(tokens, preamble.endswith("to "))
    if not phrase.verb and others and text[len(clause)] == ":":
        return _from_prose(others[0])  # "Orders: list them"
    if phrase.verb in verbs.READ and not phrase.second:
        joined = (verbs.lemma(word) for other in others for word in words(other)[:2])
        return replace(phrase, second=next(filter(_only_writes, joined), ""))
    return phrase


def _parse(tokens: Words, starts_with_verb: bool = False) -> Phrase:
    bulk: Words = ()
    if tokens[:1] and tokens[0] in _BULK:
        bulk, tokens = tokens[:1], tokens[1:]
    if tokens[:2] in verbs.PHRASAL:
        tokens = (verbs.PHRASAL[tokens[0], tokens[1]], *tokens[2:])
    tail = tokens[1:]
    introduced = bool(tail) and tail[0] in _ARTICLES
    verb = verbs.lemma(tokens[0]) if tokens else ""
    takes_object = tail[:1] in {("a",), ("an",), ("the",), ("new",)} or (
        starts_with_verb and tokens
    )
    if not verb and takes_object and tokens[0] not in _DROPPED:
        verb = singular(tokens[0])  # what takes an object is a verb, known or not
    if not verb:
        return Phrase("", *_object(tokens))
    is_noun = verb != tokens[0] and verb in verbs.ALSO_NOUNS - verbs.READ and not introduced
    if is_noun or (tail[:1] == ("of",) and verb != "list"):
        return Phrase("", *_object(tokens))  # "Orders of a customer"
    second = ""
    if len(tail) > 1 and tail[0] in {"or", "and"} and verbs.lemma(tail[1]):
        second, tail = verbs.lemma(tail[1]), tail[2:]
    elif verb in verbs.READ:
        joined = (verbs.lemma(b) for a, b in pairwise(tail) if a in {"and", "or", "then"})
        second = next((each for each in joined if _only_writes(each)), "")
    if verb == "add" and "new" in tail[:2]:
        verb = "create"
    subject, rest = _object(tail[1:] if tail[:1] == ("for",) and verb == "search" else tail)
    sure = introduced or verb not in verbs.ALSO_NOUNS or second in verbs.WRITE
    return Phrase(verb, bulk + subject if subject else (), rest, second, sure)


def _only_writes(verb: str) -> bool:
    return verb in verbs.WRITE and verb not in verbs.ALSO_NOUNS


def _object(tokens: Words) -> tuple[Words, Words]:
    """The noun phrase that the words start with, and the words that follow it."""
    if tokens[:1] in {("if",), ("whether",)}:
        return _content(tokens[1:]), ()
    # "A given order" is one phrase; "rates given a hotel" is two.
    links = (
        i
        for i, word in enumerate(tokens)
        if word in _LINKS and (word != "given" or _content(tokens[:i]))
    )
    end = next(links, len(tokens))
    head, link, after = _content(tokens[:end]), tokens[end : end + 1], tokens[end + 1 :]
    carries = set(head) <= _CARRIERS or (head[-1:], link) == (("list",), ("of",))
    if link and link[0] in {"of", "about", "for", "on"} and head and carries:
        return _object(after)
    if head[:1] == ("list",) and len(head) > 1 and is_plural(head[-1]):
        head = head[1:]
    if link == ("of",) and len(head) == 1 and not is_plural(head[0]):
        owner, rest = _object(after)
        return (*map(singular, owner), *head), rest
    if link == ("as",) and head and len(after) == 1:
        return head + after, ()
    return head, _content(after)


def _content(tokens: Words) -> Words:
    kept = tuple(word for word in tokens if word not in _DROPPED)
    return kept[:-1] if len(kept) > 1 and kept[-1] in _AFTERTHOUGHTS else kept


def _from_id(operation: Operation, route: Route) -> Phrase:
    name, path = _CODE_NOISE.sub("", operation.id), words(operation.path.partition("#")[0])
    if _mirrors(_code_words(name), operation.method.lower(), path):
        return Phrase()
    # Some frameworks append the path and the method to the name of the function.
    name = name.removesuffix(f"{_NOT_WORD.sub('_', operation.path)}_{operation.method.lower()}")
    *spaces, last = re.split(r"[./:]|(?<=[a-z0-9])_(?=[A-Z])", name)
    own = _code_words(re.sub(r"(?<![A-Z])(Un|Re)([A-Z])", _joined, last))
    # What follows a namespace starts with its verb, known or not.
    leads = bool(spaces and own) and operation.method == "POST" and not is_plural(own[0])
    place = _verb_place(own, path)
    if place is None and not leads:
        return Phrase()
    start = place - 1 if place and own[place - 1] in _BULK else place or 0
    phrase = Phrase(own[0], _content(own[1:])) if place is None else _parse(own[start:])
    if "to" in own[start:] and len(own) - start <= 4 and phrase.object:
        # "time to live"
        phrase = replace(phrase, object=own[own.index(phrase.object[0]) :], rest=())
    space = own[:start] or _code_words("".join(spaces[-1:]))
    sure = phrase.sure or (bool(spaces) and not place and phrase.verb in verbs.READ)
    if phrase.object in {("create",), ("retrieve",), ("update",), ("destroy",)}:
        phrase = replace(phrase, object=())  # a framework's word for the method
    if phrase.object:
        return replace(phrase, rest=phrase.rest + space, sure=sure)
    # A namespace is the object only where the path bears part of it out, and lacks the rest.
    in_path = [mentions(path, word) for word in space]
    named = space if not route.literals or (any(in_path) and not all(in_path)) else ()
    if KEY in route.segments[-2:] and phrase.verb not in verbs.SEARCH and named:
        named = (*named[:-1], singular(named[-1]))
    return replace(phrase, object=named, sure=sure)


def _code_words(name: str) -> Words:
    return tuple(word for word in words(name) if not _CODE_WORDS.fullmatch(word))


def _joined(match: re.Match[str]) -> str:
    return match[1] + match[2].lower()


def _mirrors(tokens: Words, method: str, path: Words) -> bool:
    """Whether an id only spells out the method and path again."""
    spelt = "".join(path)
    return method in tokens[:1] + tokens[-1:] and all(
        w in (method, "by") or w in path or (len(w) > 5 and w in spelt) for w in tokens
    )


def _verb_place(tokens: Words, path: Words) -> int | None:
    places = [index for index, word in enumerate(tokens) if verbs.is_verb(word)]
    plain_ones = verbs.READ | {"patch"}
    for index in places:
        word = tokens[index]
        if word not in verbs.ALSO_NOUNS or (
            word in plain_ones and (index == 0 or word not in path)
        ):
            return index
    unseen = [index for index in places if not mentions(path[:-1], tokens[index])]
    return next((index for index in unseen if index in {0, len(tokens) - 1}), None)


def _from_path(operation: Operation, route: Route, tree: Tree) -> Phrase:
    method, segments = operation.method, route.segments
    while segments and (segments[-1] in {KEY, "for"} or is_lookup(segments[-1])):
        segments = segments[:-1]
    if not segments:
        return Phrase()
    lookup = words("".join(route.segments[len(segments) :][:1]))
    if lookup[1:2] == ("by",) and lookup[0] in verbs.READ:
        return Phrase(lookup[0], words(segments[-1]))  # as in /book/getById
    tokens, parent = words(segments[-1]), stems(words(noun_in(segments[:-1])))
    first, last = tokens[0], tokens[-1]
    is_action = first in verbs.MOSTLY_VERBS and (len(tokens) == 1 or first == "mark")
    if method == "GET" and is_action and parent and not (operation.summary or route.is_item):
        return Phrase(first, (*parent, *tokens[1:]))
    if tokens in {("info",), ("detail",), ("details",), ("page",)} and parent:
        if KEY not in segments:
            return Phrase("list" if first == "page" else "get", parent, sure=False)
    elif (verbs.is_verb(first) or first in _BULK) and _acts(tokens, operation, segments, tree):
        phrase = _parse(tokens)
        if phrase.verb:
            return replace(phrase, object=phrase.object or parent)
    elif len(tokens) > 1 and (
        _only_writes(last) or last in verbs.SEARCH - {"query"} or tokens[1:] == ("query",)
    ):
        return Phrase(last, tokens[:-1], sure=last not in verbs.ALSO_NOUNS)
    elif len(segments) == 2 and (_only_writes(segments[0]) or segments[0] in {"search", "get"}):
        return Phrase(segments[0], tokens)
    return Phrase(object=tokens)


def _acts(tokens: Words, operation: Operation, segments: tuple[str, ...], tree: Tree) -> bool:
    """Whether a segment that starts like a verb is one."""
    if tokens[0] not in verbs.ALSO_NOUNS or tokens[0] == "search":
        return True
    if tokens[0] in verbs.SEARCH:
        return not tree.is_collection(segments)
    on_item = (
        segments[-2:-1] == (KEY,)
        and tokens[-1] not in verbs.ALSO_NOUNS
        and not is_plural(tokens[-1])
    )
    alone = (len(tokens) == 1 or tokens[0] == "post" or on_item) and len(segments) > 1
    # "Merges videos" bears out /mergeVersions, and no noun reads like /copyWithoutHistory.
    told = verbs.lemma("".join(words(operation.summary)[:1])) == tokens[0] and len(tokens) > 1
    acts = alone or told or not _LINKS.isdisjoint(tokens[1:])
    return operation.method == "POST" and acts and not tree.is_collection(segments)
