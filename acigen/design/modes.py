"""How a tool says which arguments choose which of its endpoints."""

import re
from collections.abc import Iterable

from acigen.design.drafts import FORMAT, Draft, Member
from acigen.design.endpoints import Endpoint
from acigen.design.labels import Nouns, object_of, verb_of
from acigen.design.prose import clip, ended, plain
from acigen.design.routes import KEY

_PERSONAL = re.compile(r"\b(?:authenticated|current|my|your|own|public)\b", re.I)


def describe_modes(draft: Draft, purpose: str, nouns: Nouns) -> tuple[str, str]:
    """The purpose and the "when" of a tool with several main calls."""
    subject = " ".join(object_of(draft, nouns))
    verb = verb_of(draft.lead)
    verb = "List" if verb == "search" else verb.replace("_", " ").capitalize()
    has_sides = draft.members[0].switch != FORMAT
    if has_sides:
        verb, purpose = "Get one view of the", f"Get one view of the {subject}."
    always = frozenset.intersection(*(member.keys for member in draft.modes))
    choosers = [member for member in draft.modes if member.keys - always]
    if not choosers:
        return purpose, ""
    choices = _either(
        dict.fromkeys(
            " + ".join(n for n in each.arguments if n in each.keys - always) for each in choosers
        )
    )
    otherwise = next((member for member in draft.modes if member.keys == always), None)
    if otherwise is draft.members[0] and draft.lead.is_list and not _PERSONAL.search(purpose):
        # The rest only narrow it, as any filter does.
        whose = dict.fromkeys(filter(None, (_owner(member, nouns) for member in choosers)))
        return purpose, f"All, or those of one {_either(whose)}." if whose else ""
    owners = [_owner(member, nouns) for member in choosers]
    if all(owners) and len({_owner(member, nouns) for member in draft.modes}) > 1:
        owner = _either(dict.fromkeys(owners))
        named = draft.name.replace("_", " ").capitalize()
        purpose = (
            f"{named}, in one {owner}."
            if draft.lead.writes
            else f"{verb} {subject} of one {owner}."
        )
    elif " by " in purpose.lower():
        purpose = f"{verb} {subject}."
    if otherwise is None:
        return purpose, f"Give {choices}."
    return purpose, ended(f"Give {choices}; without, {_meaning(otherwise.endpoint)}")


def _meaning(endpoint: Endpoint) -> str:
    if endpoint.tree.is_caller(endpoint.scope or endpoint.route.segments):
        return "your own"
    summary = clip(plain(endpoint.operation.summary), 70)
    return summary[:1].lower() + summary[1:] or "all"


def _either(choices: Iterable[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last


def _owner(member: Member, nouns: Nouns) -> str:
    """What the member's subject belongs to: its nearest container."""
    endpoint = member.endpoint
    segments = endpoint.route.segments
    if endpoint.is_list and segments[-2:-1] == (KEY,):
        return " ".join(nouns.of(endpoint, segments[:-1]))
    owner = endpoint.owner
    return " ".join(nouns.of(endpoint, owner)) if owner else ""


def only_with(name: str, draft: Draft) -> str:
    """Says so if an argument works in only some of the modes, or only for a facet."""
    takers = [member for member in draft.members if name in member.arguments]
    modes = [member for member in takers if member in draft.modes]
    if takers and all(member.part for member in takers):
        return f"For {_either(sorted({member.part for member in takers}))}."
    if len(modes) in (0, len(draft.modes)) or any(name in member.keys for member in modes):
        return ""
    others = [member for member in draft.modes if member not in modes]
    theirs = frozenset.union(*(member.keys for member in others))
    if all(member.keys - theirs for member in modes):
        return f"Only with {_either(dict.fromkeys(max(m.keys - theirs) for m in modes))}."
    mine = frozenset.union(*(member.keys for member in modes))
    excluded = [max(member.keys - mine) for member in others if member.keys - mine]
    return f"Not with {_either(dict.fromkeys(excluded))}." if excluded else ""
