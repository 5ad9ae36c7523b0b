"""What an operation's summary, id, path and description each say that it does."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from msgspec import Struct
from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.paths import read_path
from acigen.design.phrases import BULK, LINKS, Phrase, from_prose, parse, spaced, title
from acigen.design.prose import plain, sentences
from acigen.design.routes import Route, Tree, noun_in
from acigen.design.words import Words, is_modifier, is_plural, mentions, singular, stems, words
from acigen.spec.ir import Operation, Schema

_CODE_NOISE = re.compile(
    r"^(?:GET|POST)_(?=[A-Z][a-z])|[Uu]sing(?:GET|POST|PUT|PATCH|DELETE)|_(?:alt)?\d+$"
    r"|(?<=[a-z]{5})(?<!auth)\d$|_+\d(?=_(?:get|post|put|patch|delete)$)"
)
_CODE_WORDS = re.compile(r"partial|controller|handler|async|v\d+")
_NOT_WORD = re.compile(r"\W")
_NAMESPACE = re.compile(r"[./:]|(?<=[a-z0-9])_(?=[A-Z])")
_SPLIT_PREFIX = re.compile(r"(?<![A-Z])(Un|Re)([A-Z])")
_PLACEHOLDER = re.compile(
    r"(?<=--)(?:format|version)-"
)  # of a route such as /:version/notes.:format
_FRAMEWORK_WORDS = {("create",), ("retrieve",), ("update",), ("destroy",)}  # for the method


class Readings(Struct, frozen=True):
    """A phrase with no verb is a title. An empty one says nothing."""

    summary: Phrase
    id: Phrase
    path: Phrase
    description: Phrase
    namespace: Words  # what comes before the verb of the id
    reply: Words = ()  # the name of its type
    is_pasted: bool = False  # the summary was written for another operation

    @property
    def prose(self) -> Phrase:
        return self.summary if self.summary.verb or self.summary.object else self.description


def read_operation(
    operation: Operation, route: Route, tree: Tree, reply: Schema | None, is_pasted: bool
) -> Readings:
    opening = sentences(plain(operation.description))[:1] or ("",)
    coded, namespace = _from_id(operation, route)
    kind = _type_of(reply)
    return Readings(
        _on_parent(_from_summary(operation), route),
        _on_parent(coded, route),
        read_path(operation, route, tree, namespace, kind),
        from_prose(opening[0]),
        namespace,
        kind,
        is_pasted,
    )


def _type_of(reply: Schema | None) -> Words:
    """The name of its type, or of its items. A nameless wrapper has the name of its only list."""
    if reply is None:
        return ()
    lists = [each.items for each in reply.properties.values() if each.items]
    is_wrapper = len(lists) == 1 and len(reply.properties) <= 3
    return words((reply.items or reply).name) + (words(lists[0].name) if is_wrapper else ())


def _from_summary(operation: Operation) -> Phrase:
    """One that is only the path again, or a namespaced id, says nothing."""
    text = plain(operation.summary)
    is_echo = "/" in text or (text == operation.id and _NAMESPACE.search(text))
    return Phrase() if is_echo and " " not in text else from_prose(text)


def pasted_summaries(
    operations: Sequence[Operation], routes: Mapping[str, Route]
) -> set[Operation]:
    """Those whose summary is another operation's too, and names the path of that one alone."""
    sharers: dict[str, list[Operation]] = defaultdict(list)
    for operation in operations:
        sharers[operation.summary].append(operation)
    pasted: set[Operation] = set()
    for summary, group in sharers.items():
        noun = "".join(from_prose(plain(summary)).object[-1:]) if group[1:] else ""
        if noun and any(mentions(routes[each.path].words[-1:], noun) for each in group):
            pasted |= {e for e in group if not mentions(routes[e.path].words + words(e.id), noun)}
    return pasted


def _on_parent(phrase: Phrase, route: Route) -> Phrase:
    """At /jobs/{id}/run, "run job" is no noun. At /orders/open, "open orders" is."""
    if route.literals and words(route.literals[-1])[-1] == f"{phrase.verb}s" and phrase.object:
        return replace(phrase, sure=phrase.sure and phrase.verb not in verbs.SEVERE)
    if route.segments[-1:] == (phrase.verb,) and phrase.verb in verbs.INTRANSITIVE:
        return replace(phrase, sure=phrase.sure or not phrase.object)
    if phrase.sure or route.segments[-1:] != (phrase.verb,) or not phrase.object:
        return phrase
    if phrase.verb in {"new", "open"} and is_plural(phrase.object[-1]):
        return phrase
    if phrase.verb in verbs.MOSTLY_VERBS and stems(phrase.object)[-1] not in verbs.RECORDS:
        return replace(phrase, sure=True)
    return replace(phrase, sure=mentions(words(noun_in(route.segments[:-1])), phrase.object[0]))


def _from_id(operation: Operation, route: Route) -> tuple[Phrase, Words]:
    """With its namespace."""
    name, method = _CODE_NOISE.sub("", operation.id), operation.method.lower()
    path = words(operation.path.partition("#")[0])
    is_mirror = _mirrors(_code_words(_PLACEHOLDER.sub("", name)), method, path) and (
        not route.words or any(mentions(words(name), word) for word in route.words)
    )
    if is_mirror or ("." in operation.path and words(name) == path):
        return Phrase(), _code_words(name.split(".")[-2]) if name.count(".") > 1 else ()
    # Some frameworks append the path and the method to the name of the function.
    if name.endswith(f"_{method}"):
        name = name.removesuffix(f"{_NOT_WORD.sub('_', operation.path)}_{method}")
    *spaces, last = _NAMESPACE.split(name)
    own = _code_words(_SPLIT_PREFIX.sub(lambda found: found[1] + found[2].lower(), last))
    own = _without_keys(own, route)
    namespace = _code_words("".join(spaces[-1:]).removesuffix("Api"))
    place = (
        0 if own and _leads(own, operation, route, "." in name) else _verb_place(own, path, method)
    )
    is_call = not route.segments and bool(own[1:]) and operation.path.endswith(last)
    if is_call and (place is None or verbs.is_verb(own[0])) and own[0] not in BULK:
        place = 0
    if place is None:
        return title(own), namespace
    if (
        own[place + 2 :]
        and own[-1:] in {(method,), *_FRAMEWORK_WORDS}
        and own[-1] not in path
        and own[place] in path
        or own[place + 1 :][-1:] == (method,)
        and not mentions(path, method)
    ):
        own = own[:-1]
    start = place - 1 if place and own[place - 1] in BULK else place
    phrase = parse(own[start:], starts_with_verb=start == place)
    if phrase.object in _FRAMEWORK_WORDS or phrase.object[:1] == ("id",) and route.is_item:
        phrase = replace(phrase, object=())
    keys = "".join(words(" ".join(route.keys)))
    sure = phrase.sure or is_call or (bool(spaces) and not place and phrase.verb in verbs.READ)
    return replace(phrase, sure=sure), tuple(
        word for word in own[:start] or namespace if not (word.endswith("id") and word in keys)
    )


def _without_keys(tokens: Words, route: Route) -> Words:
    """As postsIdComments spells out /posts/{id}/comments, the comments of one post."""
    for place, (noun, word) in enumerate(pairwise(tokens)):
        if word == "id" and is_plural(noun) and noun in route.words and "id" not in route.words:
            return _without_keys((*tokens[:place], singular(noun), *tokens[place + 2 :]), route)
    return tokens


@lru_cache(maxsize=1 << 14)
def _code_words(name: str) -> Words:
    kept = tuple(word for word in words(name) if not _CODE_WORDS.fullmatch(word))
    return spaced(kept[1:] if kept[:1] == ("api",) else kept)


def _mirrors(tokens: Words, method: str, path: Words) -> bool:
    """Whether an id only spells out the method and path again."""
    if method not in tokens[:1] + tokens[-1:]:
        return False
    spelt, own = "".join(path), [word for word in tokens if word != method]
    place = 0
    for word in takewhile("by".__ne__, own):
        if (place := spelt.find(word, place)) < 0:
            return False
    is_spelt = len(own) > 3 and spelt.endswith("".join(own))
    return is_spelt or all(
        word == "by" or word in path or (len(word) > 5 and word in spelt) for word in own
    )


def _leads(own: Words, operation: Operation, route: Route, is_dotted: bool) -> bool:
    """Whether an id starts with its verb, though that may be a noun elsewhere, or unknown."""
    first = own[0]
    if own in verbs.PHRASAL and operation.method == "POST":
        return True
    if first in {"is", "has"} and own[1:]:
        return True
    if is_dotted and operation.method == "POST":
        is_action = route.segments[-1:] == own and not is_plural(first) and first not in BULK
        return is_action or (len(own) > 1 and verbs.is_verb(first))
    if not verbs.is_verb(first) or first == "post" or not own[1:]:
        return False
    if (
        route.segments[-1:] == ("_".join(own),)
        and verbs.lemma("".join(words(operation.description)[:1])) == first
    ):
        return True
    # In likeVideo at /likes/{id}, "like" is no noun: the path does not go on as the id does.
    is_new = len(own) == 2 and not mentions(route.words, own[1])
    acts = operation.method != "GET" and is_new and not verbs.is_verb(own[1])
    return acts or (
        first not in words(operation.path)
        and verbs.lemma("".join(words(operation.summary)[:1])) == first
    )


def _verb_place(tokens: Words, path: Words, method: str) -> int | None:
    end = next((place for place, word in enumerate(tokens) if place and word in LINKS), len(tokens))
    places = [place for place, word in enumerate(tokens[:end]) if verbs.is_verb(word)]
    if method in {"get", "delete"} and method in tokens[:-1]:
        return tokens.index(method)
    for place in places:
        word = tokens[place]
        is_plain = word in verbs.READ or word == "patch"
        if word not in verbs.ALSO_NOUNS or (is_plain and (place == 0 or word not in path)):
            return place
        if place == 0 and word != "post" and path[-1:] == (word,):
            return place
    if tokens == path[-len(tokens) :] and tokens[1:]:
        return None  # the path is the better judge of its own words
    unseen = [place for place in places if not mentions(path[:-1], tokens[place])]
    return next((place for place in unseen if place in {0, end - 1}), None)
