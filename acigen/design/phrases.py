"""A sentence or an identifier as a verb, its object and the rest. The words keep their order."""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from acigen.design import verbs
from acigen.design.chinese import chinese_verb
from acigen.design.prose import plain
from acigen.design.words import (
    FIELDS,
    Words,
    as_one,
    is_modifier,
    is_participle,
    is_plural,
    singular,
    stems,
    words,
)

BULK = frozenset({"batch", "bulk"})
JOINS = frozenset({"and", "or"})
LINKS = frozenset(
    "about according across after against along as at before behind belonging between by containing depending except for"
    " from given if in including inside into matching of on onto over per regarding so that through to under"
    " using via when where whether which who with within without".split()
)
_COMPOUNDS = {*verbs.PHRASAL, ("add", "on"), ("built", "in"), ("opt", "in"), ("sign", "on")}
_LOOSE_ENDS = JOINS | {"available", "corresponding", "only"}
_ARTICLES = frozenset("a an the all one any this your my multiple several new".split())
_OBJECTS = _ARTICLES | {"it", "them"}
_COPULAS = frozenset("is are has been be can".split())
_FILLER = (
    (_ARTICLES - {"new"})
    | _COPULAS
    | frozenset(
        "s single specific specified existing given particular individual certain many more some its their"
        " provided paginated paged me immediately permanently partially partial"
        " asynchronously automatically dynamically".split()
    )
)
# "Get a list of pets" is about pets.
_LISTS = frozenset("array batch collection group list listing".split())
_CARRIERS = _LISTS | frozenset(
    "data detail details detailed full info information informations page range set variety".split()
)
_PREAMBLE = re.compile(
    r"^(?:(?:this|the) (?:api )?(?:endpoint|method|api|operation|call|route|request|service) )?"
    r"(?:will |(?:try|tries|attempts?|requests?) to |can be used to |is used to |used to "
    r"|provides the ability to "
    r"|(?:allows|lets|enables) (?:you |users? |an? \w+ (?:or \w+ )?(?=to ))?(?:to )?"
    r"|use this (?:\w+ )?to |(?:api|endpoint|method) to )?",
    re.I,
)
_TECHNICAL = re.compile(
    r"^(?:JSON|XML|CSV) - |^(?i:deprecated)[.:] |^(?:POST|PUT|PATCH|\d+\.) | (?:[Ee]ndpoint|POST|GET)$"
    r"|^Handles? (?i:GET|POST|PUT|PATCH|DELETE) requests? (?:to )?(?!for|request)"
    r"|^Invoke (?:action|function) |navigation property (?:to )?"
    r"| API response|(?<=the )requested |previously (?:created|stored) "
    r"|\b[Mm]ake sure\b| [Vv]\d[\d.]*\b|up to \d+ |(?<= )a redirect to "
    r"|\b\w+\.(?:com|io|net|org) (?=\w)"
)
_RUN_TOGETHER = re.compile(
    r"(get(?!t[eiy])|set(?!t[eil]|up)|add(?!r|on|it|e[dnr]|in|ic)|verify|resend|reset(?!t)"
    r"|sync(?!h|ing)|cancel(?!l[aei]|ed|ing|a[bt])|(?:activate|create|update|delete|remove)(?!d))"
    r"(\w{3,})"
)
_SIGNED_IN = re.compile(r"\b(?:logged|signed)[- ]in(?= user)")
_OR = re.compile(r"(?<=[A-Za-z]) ?/ ?(?=[A-Za-z])")
_CLAUSE = re.compile(r"[.;:] | [-–|] ")
_LEADS_UP = frozenset({"after", "before"})  # "Before you call this: set a flag" is no action
_ASIDE = re.compile(r"\([^()]*\)|\[[^\][]*\]|\{[^{}]*\}|['’]s\b")


class Phrase(Struct, frozen=True):
    verb: str = ""
    object: Words = ()  # its noun comes last
    rest: Words = ()  # what follows the noun, such as "to folder"
    second: str = ""  # of "get or create"
    joiner: str = "and"  # and the word between the two
    many: bool = False  # it speaks of a list
    sure: bool = True  # the verb cannot be read as a noun here
    ending: Words = ()  # as much of the rest as its name needs

    @property
    def noun(self) -> str:
        return self.object[-1] if self.object else ""

    @property
    def link(self) -> str:
        return self.rest[0] if self.rest else ""

    @property
    def clause(self) -> Words:
        """The rest, as far as its next preposition."""
        links = (place for place, word in enumerate(self.rest) if place and word in LINKS)
        clause = self.rest[: next(links, None)]
        return clause[:-1] if len(clause) > 2 and is_participle(clause[-1]) else clause


@lru_cache(maxsize=1 << 14)
def from_prose(text: str) -> Phrase:
    if not text.isascii() and (found := chinese_verb(text)):
        return Phrase(found.verb, second=found.second, sure=found.sure)
    text = _SIGNED_IN.sub("authenticated", _TECHNICAL.sub("", text))
    opening = _PREAMBLE.match(text)
    preamble = opening[0] if opening else ""
    bare = _ASIDE.sub("", text[len(preamble) :].replace("(s)", "s"))
    text = bare.replace("e-", "e", text[:3].lower() == "re-")
    text = _OR.sub(" or ", text) if "/" in text else text
    text = text.replace(" one or more ", " multiple ").replace(", ", " and ").replace("&", " and ")
    clause, *others = _CLAUSE.split(text)
    # Names such as iOS stay whole, but a summary that is an identifier is split.
    tokens = words(clause.lower() if " " in clause.strip() else clause)
    phrase = parse(tokens, preamble.endswith("to "))
    if (
        not phrase.verb
        and others
        and _LEADS_UP.isdisjoint(tokens[:1])
        and text[len(clause) :][:1] != "."
    ):
        after = from_prose(others[0])  # "Orders: list them"
        return after if after.verb and after.sure or after.verb in verbs.READ else phrase
    if phrase.verb in verbs.READ and not phrase.second:
        joined = (verbs.lemma(word) for other in others for word in words(other)[:2])
        return replace(phrase, second=next(filter(verbs.only_writes, joined), ""))
    return phrase


@lru_cache(maxsize=1 << 14)
def parse(tokens: Words, starts_with_verb: bool = False) -> Phrase:
    """Words that do not start with a verb are a title: a phrase with no verb."""
    bulk: Words = ()
    first = "".join(tokens[:1])
    is_adverb = first.endswith(("either", "ly")) and not verbs.is_verb(first)
    if tokens[1:] and (first in BULK or is_adverb) and verbs.lemma(tokens[1]):
        bulk, tokens = tuple(BULK.intersection(tokens[:1])), tokens[1:]
    if joined := verbs.PHRASAL.get((*stems(tokens[:1]), *tokens[1:2])):
        tokens = (joined, *tokens[2:])
    verb, tail = _leading_verb(tokens, starts_with_verb), tokens[1:]
    if not verb:
        return title(bulk + tokens)
    joiner, second = "and", ""
    if len(tail) > 1 and tail[0] in JOINS and verbs.lemma(tail[1]):
        joiner, second, tail = tail[0], verbs.lemma(tail[1]), tail[2:]
    elif (verb, *tail[:1]) == ("create", "update") and tail[1:] and starts_with_verb:
        second, tail = "update", tail[1:]  # CreateUpdateTable
    elif verb in {"add", "create"} and ("or", "update") in pairwise(stems(tail)):
        second = "update"
    elif verb in verbs.READ:
        later = (verbs.lemma(b) for a, b in pairwise(tail) if a in JOINS or a == "then")
        second = next(filter(verbs.only_writes, later), "")
    # "Send the form and get a receipt" goes on to another action.
    acts = (n for n, word in enumerate(tail[:-2]) if word in JOINS and tail[n + 2] in _OBJECTS)
    tail = tail[: next((n for n in acts if verbs.lemma(tail[n + 1])), None)]
    introduced = not _ARTICLES.isdisjoint(tokens[1:2])
    sure = introduced or verb not in verbs.ALSO_NOUNS or second in verbs.WRITE
    if verb not in verbs.READ and "new" in tail[:2]:
        verb, tail = "create" if verb == "add" else verb, tail[tail.index("new") + 1 :]
    is_idiom = (verb, *tail[:1]) in {("search", "for"), ("list", "of")}
    if is_idiom or tail[:1] in {("if",), ("whether",)}:
        tail = tail[1:]
    told = title(tail)
    if not told.object and told.link in {"to", "from", "into"} and verb not in verbs.READ:
        after = title(told.rest[1:])  # to add to a cart is not to add one
        if after.object and not verbs.only_writes(after.object[0]):
            told = replace(after, object=(told.link, *after.object))
    subject = bulk + told.object if told.object else ()
    many = told.many or bool(bulk and not subject)
    return Phrase(verb, subject, told.rest, second, joiner, many, sure)


def _leading_verb(tokens: Words, is_one: bool) -> str:
    if not tokens:
        return ""
    first, verb, following = tokens[0], verbs.lemma(tokens[0]), "".join(tokens[1:2])
    if first in {"are", "has", "is"} and not is_participle(following):
        return "check"  # a question
    if not verb and first.endswith("ing") and following in _ARTICLES:
        stem = first.removesuffix("ing")
        return next(filter(verbs.is_verb, (stem, f"{stem}e")), "")  # "Extracting the article"
    if not verb:
        # What takes an object is a verb, known or not.
        takes_object = (
            is_one or following in {"a", "an", "multiple", "the"} or tokens[1:3] == ("one", "or")
        )
        is_other = first in _FILLER or first in LINKS or first.endswith("ing") or is_modifier(first)
        return singular(first) if takes_object and first[0].isalpha() and not is_other else ""
    is_plural_noun = verb != first and verb in verbs.ALSO_NOUNS and verb not in verbs.READ
    is_plural_noun = is_plural_noun and verb != "check"
    if (is_plural_noun and following not in _ARTICLES) or (following == "of" and verb != "list"):
        return ""  # "Orders of a customer"
    return verb


def title(tokens: Words) -> Phrase:
    """The nouns that the words start with, and the words that follow them."""
    # "A given order" is one phrase; "rates given a hotel" is two.
    links = (
        place
        for place, word in enumerate(tokens)
        if word in LINKS
        and (word not in {"given", "matching"} or _content(tokens[:place]))
        and tokens[max(place - 1, 0) : place + 1] not in _COMPOUNDS
    )
    end = next(links, len(tokens))
    head, link = _content(tokens[:end]), "".join(tokens[end : end + 1])
    if (head[-1:], link) == (("associated",), "with"):
        head, link = head[:-1], "of"
    carries = set(head) <= _CARRIERS or (head[-1], link) == ("list", "of")
    if head and carries and link in {"of", "about", "for", "on", "regarding"}:
        carried = title(tokens[end + 1 :])
        may_be_thing = {"batch", "group", "listing"}.intersection(head)
        if not may_be_thing or (link == "of" and is_plural(carried.noun)):
            return replace(carried, many=head[-1] in _LISTS)
    if (head[-1:], link) == (("number",), "of") and (counted := title(tokens[end + 1 :])).object:
        return replace(counted, object=(*as_one(counted.object), "count"))
    if len(head) > 1 and (head[0] == "details" or (head[0] == "list" and is_plural(head[-1]))):
        head = head[1:]
    every = ("all",) if tokens[end : end + 2] == ("for", "all") else ()
    rest = (link, *every, *_content(tokens[end + 1 :])) if link else ()
    goes_on = link and _COPULAS.isdisjoint(tokens[:end])
    while head[1:] and (_is_loose(head[-1]) or (goes_on and is_participle(head[-1]))):
        head = head[:-1]  # "scores contained in a collection"
    is_countable = all(is_plural(noun) and noun not in FIELDS for noun in head[-1:])
    return Phrase("", head, rest, many=tokens[:1] == ("all",) and is_countable)


def _is_loose(word: str) -> bool:
    return word in _LOOSE_ENDS or word.endswith(("ally", "ntly", "ously", "vely"))


def speaks_of_many(noun: str, text: str) -> bool:
    """Whether the text opens on several such things, as "Imports all documents" does."""
    if not is_plural(noun):
        return False
    opening = plain(text)[:120].partition(". ")[0].split()[1:]
    said = words(" ".join(each for each in opening if "/" not in each))
    return noun in said[:7] or "all" in said[:2] or not BULK.isdisjoint(said)


def spaced(tokens: Words) -> Words:
    """As `getinvoice` is two words."""
    found = _RUN_TOGETHER.fullmatch("".join(tokens[:1]))
    is_noun = found and found[1] == "cancel" and singular(found[2]) in verbs.RECORDS
    return (*found.groups(), *tokens[1:]) if found and not is_noun else tokens


def _content(tokens: Words) -> Words:
    return tuple(word for word in tokens if word not in _FILLER)
