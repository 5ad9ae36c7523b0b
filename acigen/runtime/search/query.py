"""A request as the ideas in it, each with the terms that an API may have for it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .actions import PLAIN_VERBS, Action, wanted_actions
from .terms import FILLERS, Terms, stem, words
from .thesaurus import RELATED, SAME, thesaurus

VERB = 0.5  # what a word counts for if it only names the action or the speaker
PROPER = 0.6  # or if it looks like a name, which is a value
IDIOM = 1.5  # or if it is part of a phrase in the thesaurus
PHRASE = 0.3  # what two words add by standing together

_CLAUSE = re.compile(r"[,;:?!，；。？！]|\.\s|\s(?:and|so|then|-)\s")
# A value says only what kind of thing it is.
_VALUES = tuple(
    (re.compile(pattern, re.ASCII), kind)
    for pattern, kind in (
        (r"\bhttps?://\S+", "url"),
        (r"\b[\w.+-]+@[\w-]+\.[\w.]+", "email"),
        (r"\b[\w/.-]+\.(?:ya?ml|json|md|txt|pdf|csv|py|[jt]s|go|png|jpe?g|zip|docx?)\b", "file"),
        (r"[$€£]\s?\d[\d,.]*", "amount"),
        (r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b", "sha"),
        (r"\b[A-Za-z]+[_-](?=[A-Za-z]*\d)[A-Za-z\d]{3,}\b|\b\d[\d.:]*\b", ""),
    )
)
_PROPER = re.compile(r"(?<=[a-z] )[A-Z][a-z]\w*|[\w-]+/[\w/-]+|(?<!\w)[\"'“][^\"'”]+[\"'”]")
_WEAK = PLAIN_VERBS | {"me", "my", "who"}
_PARTICLES = frozenset("again away back down in off on out over up".split())


@dataclass(slots=True)
class Idea:
    weight: float
    terms: dict[str, float] = field(default_factory=dict)  # how surely each one is meant


@dataclass(frozen=True, slots=True)
class Query:
    ideas: list[Idea]
    actions: dict[Action, float]

    def said(self) -> dict[str, float]:
        """Each single term that may be meant, and how surely."""
        said: dict[str, float] = {}
        for idea in self.ideas:
            for phrase, sure in idea.terms.items():
                for term in phrase.split():
                    said[term] = max(sure, said.get(term, 0))
        return said


class Vocabulary:
    """The terms that an API uses, and the ones that a word may be short or long for."""

    def __init__(self, known: Iterable[str], titles: Iterable[Terms]) -> None:
        self._known = frozenset(known)
        self._titled = sorted({term for title in titles for term in title})
        self._spelt: dict[str, set[str]] = {}
        for pair in self._known:
            first, _, second = pair.partition(" ")
            if second:
                self._spelt.setdefault(first + second, set()).add(pair)

    def __contains__(self, term: str) -> bool:
        return term in self._known

    def forms(self, word: str) -> dict[str, float]:
        term = stem(word)
        found = dict.fromkeys(self._spelt.get(term, ()), SAME)  # "webhook" for "web hook"
        if len(term) >= 3:
            found |= dict.fromkeys(self._longer(term), SAME)
        if term not in self:
            found |= dict.fromkeys(self._parts(term), SAME)
        if term not in self and not found and (term,) not in thesaurus():
            found = dict.fromkeys(self._misspelt(word), SAME)
        return found | {term: 1.0}

    def _longer(self, term: str) -> Iterator[str]:
        start = bisect_left(self._titled, term)
        return (each for each in self._titled[start : start + 6] if each.startswith(term))

    def _parts(self, term: str) -> Iterator[str]:
        cuts = range(4, len(term) - 1)
        parts = (part for cut in cuts for part in (term[:cut], term[-cut:]))
        return (part for part in parts if part in self)

    def _misspelt(self, word: str) -> list[str]:
        if len(word) < 5:
            return []
        near = process.extract(stem(word), self._titled, scorer=OSA.distance, score_cutoff=1)
        return [term for term, _, _ in near if term[0] == word[0]]


def read_query(text: str, vocabulary: Vocabulary) -> Query:
    kinds = []
    for pattern, kind in _VALUES:
        text, found = pattern.subn(" it ", text)
        kinds += [kind] if found and kind else []
    proper = set(words(" ".join(_PROPER.findall(text))))
    clauses = [words(clause) for clause in _CLAUSE.split(text)]
    ideas: dict[str, Idea] = {}
    for clause in clauses:
        for word in clause:
            if word not in FILLERS:
                weight = VERB if word in _WEAK else PROPER if word in proper else 1
                ideas.setdefault(stem(word), Idea(weight, vocabulary.forms(word)))
        _add_synonyms(clause, ideas)
        _add_neighbours(clause, ideas, vocabulary)
    for kind in kinds:
        ideas.setdefault(stem(kind), Idea(RELATED, {stem(kind): 1}))
    return Query(list(ideas.values()), wanted_actions(clauses))


def _add_synonyms(clause: list[str], ideas: dict[str, Idea]) -> None:
    for phrase in _phrases(clause):
        for meant, weight in thesaurus().get(phrase, {}).items():
            key = next((term for term in phrase if term in ideas), " ".join(phrase))
            idea = ideas.setdefault(key, Idea(1))
            if len(phrase) > 1:
                idea.weight = IDIOM
            term = " ".join(meant[:2])
            idea.terms[term] = max(weight, idea.terms.get(term, 0))


def _phrases(clause: list[str]) -> Iterator[Terms]:
    """Runs of up to three words, and verbs apart from their particles, as in "shut it down"."""
    terms = tuple(map(stem, clause))
    for start in range(len(terms)):
        yield from (terms[start : start + length] for length in (1, 2, 3))
        later = islice(clause, start + 2, start + 7)
        yield from ((terms[start], stem(word)) for word in later if word in _PARTICLES)


def _add_neighbours(clause: list[str], ideas: dict[str, Idea], vocabulary: Vocabulary) -> None:
    for first, second in pairwise(clause):
        if (joined := stem(first + second)) in vocabulary and stem(first) in ideas:
            for term in ideas.keys() & {stem(first), stem(second)}:  # "top up" for "topup"
                ideas[term].terms[joined] = 1
    for first, second in pairwise(stem(word) for word in clause if word not in FILLERS):
        ideas.setdefault(f"{first} {second}", Idea(PHRASE, {f"{first} {second}": 1}))
