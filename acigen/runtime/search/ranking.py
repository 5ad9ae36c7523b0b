"""Which operations answer a request best."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..plan import Plan, Tool
from .entries import Entry, entries_of
from .query import Query, Vocabulary, read_query
from .terms import Terms, terms

# What is added to the score of the words, where a rare word in a tool's name gives about 2.
ACTION = 2.0  # it does the kind of thing that was asked for
COVERED = 1.0  # the request says all that its name or summary does
MEANING = 0.8  # for each standard deviation of nearness, with embeddings
SIZE = 0.1  # for the logarithm of the operations on its resource
CALLS = 0.1  # for the logarithm of its calls in traces
DEPTH = -0.12  # for each segment of its path
DEPRECATED = -0.5

_SHORTLIST = 150


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    score: float
    named: float  # how much of its facet or view the request names, from 0 to 1


class Index:
    def __init__(self, tools: Sequence[Tool], plan: Plan) -> None:
        self.entries: list[Entry] = []
        postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, (entry, weights) in enumerate(entries_of(tools, plan)):
            self.entries.append(entry)
            for term, weight in weights.items():
                postings[term].append((number, weight))
        self._postings = dict(postings)
        self._rarity = {term: self._rarity_of(found) for term, found in postings.items()}
        titles = (title for entry in self.entries for title in entry.titles)
        self._vocabulary = Vocabulary(postings, titles)
        self._brand = _brand_of(tools, plan)

    def read(self, text: str) -> Query:
        unbranded = " ".join(each for each in text.split() if each.lower() != self._brand)
        return read_query(unbranded or text, self._vocabulary)

    def rank(self, query: Query, closeness: dict[int, float] | None = None) -> list[Match]:
        """Best first. `closeness` is how near in meaning some entries are, by their numbers."""
        scores = self._word_scores(query)
        for number, close in (closeness or {}).items():
            scores[number] += MEANING * close
        for number in scores:
            scores[number] += ACTION * query.actions.get(self.entries[number].action, 0)
        said = query.said()
        shortlist = heapq.nlargest(_SHORTLIST, scores, key=lambda each: (scores[each], -each))
        matches = (self._match(self.entries[each], scores[each], said) for each in shortlist)
        return sorted(matches, key=lambda match: -match.score)

    def _rarity_of(self, found: list[tuple[int, float]]) -> float:
        frequency = sum(weight for _, weight in found)
        # Flatter than BM25's: the rarest words of a request are often its values.
        return math.sqrt(math.log(1 + len(self.entries) / (frequency + 1)))

    def _word_scores(self, query: Query) -> defaultdict[int, float]:
        """An idea counts once for an entry, by the best of its terms."""
        scores: defaultdict[int, float] = defaultdict(float)
        for idea in query.ideas:
            best: dict[int, float] = {}
            for term, sure in idea.terms.items():
                worth = idea.weight * sure * self._rarity.get(term, 0)
                for number, weight in self._postings.get(term, ()):
                    if worth * weight > best.get(number, 0):
                        best[number] = worth * weight
            for number, score in best.items():
                scores[number] += score
        return scores

    def _match(self, entry: Entry, score: float, said: dict[str, float]) -> Match:
        return Match(entry, score + self._fit(entry, said), self._share(entry.choice, said))

    def _fit(self, entry: Entry, said: dict[str, float]) -> float:
        """Among entries with the words, prefer one that is about nothing else, and is central."""
        covered = max((self._share(title, said) for title in entry.titles), default=0)
        return (
            COVERED * covered
            + SIZE * math.log(entry.size)
            + CALLS * math.log1p(entry.calls)
            + DEPTH * entry.step.path.count("/")
            + DEPRECATED * entry.tool.deprecated
        )

    def _share(self, title: Terms, said: dict[str, float]) -> float:
        whole = sum(self._rarity[term] for term in title)
        return sum(self._rarity[term] * said.get(term, 0) for term in title) / (whole or 1)


def _brand_of(tools: Sequence[Tool], plan: Plan) -> str:
    """The name of the one API that all tools belong to, which tells none from another."""
    if len(plan.services) != 1:
        return ""
    [service] = plan.services.values()
    brand = service.title.partition(" ")[0].lower()
    is_subject = any(terms(tool.domain) == terms(brand) for tool in tools)
    return "" if is_subject else brand
