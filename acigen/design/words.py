"""Identifiers and phrases as lower-case words, and English nouns in either number."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

type Words = tuple[str, ...]

_WORD = re.compile(
    r"[A-Za-z]\d+[a-z](?![a-z])|[A-Z]{2,}s(?![a-z])|[A-Z]{3,}(?=to[A-Z])|[A-Z]+\d*(?![a-z])"
    r"|[A-Z]?[a-z]+\d+[a-z]{1,2}(?![a-z])|[A-Z]?[a-z]+\d*|\d+[a-z]*",
    re.ASCII,
)
# Written with an inner capital, yet one word.
_COMPOUND = re.compile(
    r"[Aa]uto[-_]?[Cc]omplete|IoT|OAuth|IPv[46]|GraphQL|OpenID|OpenAPI|WebHook|MetaData"
    r"|(?:My|No|Postgre)S(?:QL|ql)"
)

_PLURALS = {
    "alias": "aliases",
    "analysis": "analyses",
    "bus": "buses",
    "cache": "caches",
    "child": "children",
    "cookie": "cookies",
    "corpus": "corpora",
    "criterion": "criteria",
    "index": "indexes",
    "lens": "lenses",
    "movie": "movies",
    "person": "people",
    "shelf": "shelves",
    "status": "statuses",
}
_SINGULARS = {many: one for one, many in _PLURALS.items()} | {"indices": "index"}
_SHORT = frozenset({"ads", "dbs", "ids", "ips", "prs", "vms"})  # other words so short are initials
_PLURALS_OF_U = frozenset({"cpus", "gpus", "menus", "skus"})
_NOUNS = frozenset(
    "binding booking feed finding listing mapping meeting rating recording setting thing".split()
)
_PARTICIPLES = frozenset("found held known made paid sent shown sold used".split())
_UNCOUNTABLE = frozenset(
    "access activity analytics audio content cors data equipment feedback health history"
    " https info information inventory kubernetes media metadata news series species software"
    " staff traffic usage apns atlas hdfs bias canvas chassis postgres redis saas whois".split()
)


# At the end of a name, they add nothing to the noun before them.
VAGUE = frozenset(
    "collection data detail details endpoint info information item list object operation resource"
    " resources".split()
)
# Plural, and yet the fields of one thing.
FIELDS = frozenset(
    "contents counts credentials details limits metrics options preferences properties settings statistics"
    " stats totals".split()
)
# They describe a thing and name none.
_MODIFIERS = frozenset(
    "active all annual available basic batch bulk closest compact csv current custom"
    " daily default eligible first full global hidden hourly html ical inactive inbound json last"
    " latest live local manual mine monthly multiple nearby nearest new next offline online open"
    " outbound overdue partially pdf pending popular previous primary private public random raw"
    " recent recently related remote multi secondary short similar simple single today top trending unread"
    " upcoming weekly xlsx xml yaml yearly".split()
)


@lru_cache(maxsize=1 << 16)
def words(text: str) -> tuple[str, ...]:
    """The Latin words of `listRepoIDs`, `list-repo-ids` or "List repo IDs"."""
    if " " in text:  # sentences seldom repeat, but their words do
        return tuple(chain.from_iterable(map(words, text.split(" "))))
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    text = _COMPOUND.sub(lambda match: re.sub("[-_]", "", match[0]).capitalize(), text)
    return tuple(" ".join(_WORD.findall(text)).lower().split())


@lru_cache(maxsize=1 << 14)
def snake(text: str) -> str:
    return "_".join(words(text))


@lru_cache(maxsize=1 << 14)
def singular(word: str) -> str:
    if word in _SINGULARS:
        return _SINGULARS[word]
    if word in _UNCOUNTABLE or word in _PLURALS or (len(word) < 4 and word not in _SHORT):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    if word.endswith(("ss", "sis", "eris", "us", "alias")) and word not in _PLURALS_OF_U:
        return word
    return word.removesuffix("s")


def plural(word: str) -> str:
    if word in _PLURALS:
        return _PLURALS[word]
    if word in _UNCOUNTABLE or word.endswith("data") or is_plural(word) or not word[-1:].isalpha():
        return word
    is_gerund = word.endswith("ing") and word not in _NOUNS
    if is_gerund or is_modifier(word) or len(word) < (4 if word.endswith("s") else 2):
        return word
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def is_plural(word: str) -> bool:
    return singular(word) != word


def as_many(phrase: Words) -> Words:
    return *phrase[:-1], plural(phrase[-1])


def as_one(phrase: Words) -> Words:
    """With its last word, the noun, in the singular."""
    is_kept = not phrase or phrase[-1] in FIELDS - {"credentials", "properties"}
    return phrase if is_kept else (*phrase[:-1], singular(phrase[-1]))


def is_participle(word: str) -> bool:
    is_regular = len(word) > 4 and word.endswith("ed") and not word.endswith(("eed", "mbed"))
    return is_regular or word in _PARTICIPLES


@lru_cache(maxsize=1 << 14)
def is_modifier(word: str) -> bool:
    return word in _MODIFIERS or is_participle(word)


@lru_cache(maxsize=1 << 14)
def covers(said: Words, wanted: Words) -> bool:
    """Whether each wanted word is said, perhaps at more length: "repository" for repo."""
    known = stems(said)
    return bool(wanted) and all(
        word in known or (len(word) > 2 and any(each.startswith(word) for each in known))
        for word in stems(wanted)
    )


def respelt(phrase: Words, spelling: Words) -> Words:
    """With words that are run together, as "serviceplans", spaced as `spelling` has them."""
    parts: Words = ()
    for word in phrase:
        is_usual = len(word) <= 6 or spelling.count(word) > 1
        parts += (word,) if is_usual else _parts(word, spelling)
    return parts


def _parts(word: str, spelling: Words) -> Words:
    starts = [n for n, each in enumerate(spelling) if each[:2] == word[:2] and each != word]
    for start in starts:
        for end in range(start + 2, start + 6):
            *first, last = spelling[start:end]
            if first and len(last) > 2 and singular("".join(first) + last) == singular(word):
                return *first, word[len("".join(first)) :]
    return (word,)


@lru_cache(maxsize=1 << 16)
def stems(phrase: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(singular, phrase))


@lru_cache(maxsize=1 << 16)
def mentions(phrase: tuple[str, ...], word: str) -> bool:
    """Whether the phrase has the word in any number, or a longer or shorter form of it."""
    stem = singular(word)
    for other in stems(phrase):
        short, long = (stem, other) if len(stem) < len(other) else (other, stem)
        if short == long or (len(short) > 2 and long.startswith(short)):
            return True
        if len(short) > 3 and long.endswith(short):
            return True
    return False
