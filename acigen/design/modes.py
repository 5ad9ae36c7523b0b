"""How a tool says which arguments choose which of its endpoints."""

from collections.abc import Iterable

from acigen.design.drafts import Draft, Member
from acigen.design.names import Nouns, object_of, verb_of
from acigen.design.prose import clip, ended, plain
from acigen.design.routes import KEY


def describe_modes(draft: Draft, purpose: str, nouns: Nouns) -> tuple[str, str]:
    """The purpose and the "when" of a tool with several main calls."""
    always = frozenset.intersection(*(member.keys for member in draft.modes))
    choosers = [member for member in draft.modes if member.keys - always]
    choices = _either(
        " + ".join(name for name in member.arguments if name in member.keys - always)
        for member in choosers
    )
    plain_mode = next((member for member in draft.modes if member.keys == always), None)
    subject = " ".join(object_of(draft, nouns))
    verb = "List" if draft.lead.is_list else verb_of(draft.lead).replace("_", " ").capitalize()
    owners = [_owner(member, nouns) for member in choosers]
    if all(owners) and (
        len(set(owners)) > 1 or (plain_mode and _owner(plain_mode, nouns) != owners[0])
    ):
        purpose = f"{verb} {subject} of one {_either(dict.fromkeys(owners))}."
    elif plain_mode and draft.lead.is_list:
        return purpose, "" if choices == "query" else f"Narrow it by {choices}."
    elif draft.lead.operation.summary.isascii():
        purpose = f"{verb} {subject}." if " by " in purpose.lower() else purpose
    when = f"Give {choices}."
    if plain_mode:
        summary = clip(plain(plain_mode.endpoint.operation.summary), 70)
        mine = plain_mode.endpoint.tree.is_caller(
            plain_mode.endpoint.scope or plain_mode.endpoint.route.segments
        )
        otherwise = "your own" if mine else summary[:1].lower() + summary[1:] or "all"
        when = ended(f"Give {choices}; without, {otherwise}")
    return purpose, when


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
        return f"For {_either(dict.fromkeys(member.part for member in takers))}."
    if len(modes) in (0, len(draft.modes)) or any(name in member.keys for member in modes):
        return ""
    others = [member for member in draft.modes if member not in modes]
    theirs = frozenset.union(*(member.keys for member in others))
    if all(member.keys - theirs for member in modes):
        return f"Only with {_either(dict.fromkeys(max(m.keys - theirs) for m in modes))}."
    mine = frozenset.union(*(member.keys for member in modes))
    excluded = [max(member.keys - mine) for member in others if member.keys - mine]
    return f"Not with {_either(dict.fromkeys(excluded))}." if excluded else ""
