"""What an operationId says that its operation does, without what a framework added to it."""

import re
from functools import lru_cache
from itertools import takewhile

from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.phrases import BULK, LINKS, Phrase, parse, spaced, title
from acigen.design.routes import Route
from acigen.design.words import Words, as_many, is_plural, mentions, singular, words
from acigen.spec.ir import Operation

NAMESPACE = re.compile(r"[./:]|(?<=[a-z0-9])_(?=[A-Z])")
_CODE_NOISE = re.compile(
    r"^(?:GET|POST)_(?=[A-Z][a-z])|[Uu]sing(?:GET|POST|PUT|PATCH|DELETE)|_(?:alt)?\d+$"
    r"|\d{4}_\d\d_\d\d$"  # the date of a version
    r"|(?<=[a-z]{5})(?<!auth)\d$|(?<!_)_+\d(?=_(?:get|post|put|patch|delete)$)"
    r"|(?<=--)(?:format|version)-"  # from a route such as /:version/notes.:format
)
_CODE_WORDS = re.compile(r"partial|deprecated|controller|handler|async|v\d+")
_GROUP = re.compile(r"([a-z]+)((?:[A-Z][a-z]+)+)(V\d+(?:(?:alpha|beta)\d+)?)([A-Z]\w+)$")
_NOT_WORD = re.compile(r"\W")
_SPLIT_PREFIX = re.compile(r"(?<![A-Z])(Un|Re)([A-Z])")
_FRAMEWORK_WORDS = {("create",), ("retrieve",), ("update",), ("destroy",)}  # for the method


def read_id(operation: Operation, route: Route) -> tuple[Phrase, Words]:
    """With its namespace: what comes before its verb."""
    name, method = _CODE_NOISE.sub("", operation.id), operation.method.lower()
    name, path = _without_group(name, route), words(operation.path.partition("#")[0])
    is_mirror = _mirrors(_code_words(name), method, path) and (
        not route.words or any(mentions(words(name), word) for word in route.words)
    )
    if is_mirror or ("." in operation.path and words(name) == path):
        return Phrase(), _code_words(name.split(".")[-2]) if name.count(".") > 1 else ()
    # Some frameworks append the path and the method to the name of the function.
    if name.endswith(f"_{method}"):
        name = name.removesuffix(f"{_NOT_WORD.sub('_', operation.path)}_{method}")
    *spaces, last = NAMESPACE.split(name)
    namespace = _code_words("".join(spaces[-1:]).removesuffix("Api"))
    joined = _SPLIT_PREFIX.sub(lambda found: found[1] + found[2].lower(), last)
    own = _without_keys(_code_words(joined, "controller" in operation.path.lower()), route)
    leads = own and _leads(own, operation, route, "." in name)
    place = 0 if leads else _verb_place(own, path, method)
    # The name of a remote procedure starts with its verb, known or not.
    is_call = bool(own[1:]) and _is_procedure(last, operation, route)
    if is_call and own[0] not in BULK:
        place = 0 if (place is None and not route.segments) or verbs.is_verb(own[0]) else place
    if place is None:
        return title(own), namespace
    if _ends_in_method(own[place:], operation, path):
        own = own[:-1]
    start = place - 1 if place and own[place - 1] in BULK else place
    phrase = _with_real_object(parse(own[start:], starts_with_verb=start == place), route, path)
    if own[place + 1 : place + 2] == ("my",) and phrase.object and "me" not in path:
        phrase = replace(phrase, object=("my", *phrase.object))
    sure = phrase.sure or is_call or (bool(spaces) and not place and phrase.verb in verbs.READ)
    keys = "".join(words(" ".join(route.keys)))
    nouns = (w for w in own[:start] or namespace if not (w.endswith("id") and w in keys))
    return replace(phrase, sure=sure), tuple(nouns)


def _is_procedure(name: str, operation: Operation, route: Route) -> bool:
    """As at /#Target=PutRecord, /{name}:setSize and /GrantPermissions."""
    is_posted = operation.method == "POST" and operation.path == f"/{name}" and name[:1].isupper()
    return is_posted or operation.path.endswith(f":{name}" if route.segments else name)


def _with_real_object(phrase: Phrase, route: Route, path: Words) -> Phrase:
    """A key is no object, and deleteCollectionRole deletes roles."""
    first, others = phrase.object[:1], phrase.object[1:]
    if phrase.object in _FRAMEWORK_WORDS or (first == ("id",) and route.is_item):
        return replace(phrase, object=())
    if first == ("collection",) and others and not mentions(path, "collection"):
        return replace(phrase, object=as_many(others), many=True)
    return phrase


def _without_group(name: str, route: Route) -> str:
    """As createAppsV1Deployment repeats the start of /apps/v1/deployments."""
    found = _GROUP.match(name)
    if not (found and verbs.is_verb(found[1]) and route.version.endswith(found[3].lower())):
        return name
    below = words(" ".join(route.segments[route.mount :]))
    return name if set(words(found[2])) & set(below) else found[1] + found[4]


def _ends_in_method(action: Words, operation: Operation, path: Words) -> bool:
    """As saveCartPut and detach_card_update do."""
    verb, *rest = action
    if rest[-1:] == [operation.method.lower()]:
        return not mentions(path, rest[-1])
    is_added = action[-1:] in _FRAMEWORK_WORDS and operation.id.endswith(f"_{action[-1]}")
    return is_added and len(rest) > 1 and verb in path and action[-1] not in path


def _without_keys(tokens: Words, route: Route) -> Words:
    """As postsIdComments spells out /posts/{id}/comments, the comments of one post."""
    kept: list[str] = []
    for word in tokens:
        noun = "".join(kept[-1:])
        if word == "id" and is_plural(noun) and noun in route.words and "id" not in route.words:
            kept[-1] = singular(noun)
        else:
            kept.append(word)
    return tuple(kept)


@lru_cache(maxsize=1 << 14)
def _code_words(name: str, are_nouns: bool = False) -> Words:
    kept = tuple(word for word in words(name) if are_nouns or not _CODE_WORDS.fullmatch(word))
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
    if len(own) > 3 and spelt.endswith("".join(own)):
        return True
    return all(word == "by" or word in path or (len(word) > 5 and word in spelt) for word in own)


def _leads(own: Words, operation: Operation, route: Route, is_dotted: bool) -> bool:
    """Whether an id starts with its verb, though that may be a noun elsewhere, or unknown."""
    first, is_post = own[0], operation.method == "POST"
    if (is_post and own in verbs.PHRASAL) or (first in {"is", "has"} and own[1:]):
        return True
    if is_post and first in verbs.MOSTLY_VERBS and own == words("".join(route.segments[-1:])):
        return True
    if is_dotted and is_post:
        is_action = route.segments[-1:] == own and not is_plural(first) and first not in BULK
        return is_action or (len(own) > 1 and verbs.is_verb(first))
    if not verbs.is_verb(first) or first == "post" or not own[1:]:
        return False
    if own[1] not in LINKS and verbs.opening(operation.description) == first:
        return True
    # In likeVideo at /likes/{id}, "like" is no noun: the path does not go on as the id does.
    is_new = len(own) == 2 and not mentions(route.words, own[1])
    acts = operation.method != "GET" and is_new and not verbs.is_verb(own[1])
    return acts or (
        first not in words(operation.path) and verbs.opening(operation.summary) == first
    )


def _verb_place(tokens: Words, path: Words, method: str) -> int | None:
    if method in {"get", "delete"} and method in tokens[:-1]:
        return tokens.index(method)
    end = next((place for place, word in enumerate(tokens) if place and word in LINKS), len(tokens))
    places = [place for place, word in enumerate(tokens[:end]) if verbs.is_verb(word)]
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
