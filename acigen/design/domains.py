"""The subject that each tool belongs to, whatever service or tag it came from."""

from collections import Counter

from acigen.design import verbs
from acigen.design.drafts import Draft
from acigen.design.endpoints import Endpoint
from acigen.design.routes import KEY, is_lookup, noun_in
from acigen.design.words import is_plural, singular, words

_SMALL = 3  # tools


def domains_of(drafts: list[Draft]) -> dict[Draft, str]:
    firsts = Counter((d.lead.operation.service, d.lead.route.literals[:1]) for d in drafts)
    sizes = Counter(draft.lead.operation.service for draft in drafts)
    subjects = {}
    for draft in drafts:
        service = draft.lead.operation.service
        everywhere = firsts[service, draft.lead.route.literals[:1]] > max(8, 0.8 * sizes[service])
        subjects[draft] = _subject(draft.lead, everywhere)
    counts = Counter(map(singular, subjects.values()))
    for draft, subject in subjects.items():
        if counts[singular(subject)] < _SMALL and (owner := noun_in(draft.lead.scope)):
            subjects[draft] = owner
    # /user and /users are one subject.
    spellings = {
        singular(each): each
        for each in sorted(set(subjects.values()), key=lambda s: (is_plural(s), s))
    }
    return {
        draft: (
            draft.previous.domain if draft.previous else _identifier(spellings[singular(subject)])
        )
        for draft, subject in subjects.items()
    }


def _subject(endpoint: Endpoint, skip_first: bool) -> str:
    segments = endpoint.route.segments
    start = len(endpoint.scope)
    if segments[start : start + 1] == ("providers",):
        start += 3
    elif skip_first and not start and not endpoint.tree.is_collection(segments[:1]):
        start = 1
    for segment in segments[start:]:
        first, *others = words(segment) or ("",)
        acts = first in verbs.ALL and first not in verbs.ALSO_NOUNS
        if segment != KEY and not is_lookup(segment) and not (acts and (others or start)):
            return segment
    named = noun_in(segments[:start]) if endpoint.scope else ""
    return named or "_".join(endpoint.phrase.object[-1:]) or endpoint.operation.service


def _identifier(subject: str) -> str:
    name = "_".join(words(subject))[:40] or "general"
    return name if name[0].isalpha() else f"api_{name}"
