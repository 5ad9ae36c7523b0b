"""Keep about five arguments in sight, and put the rare ones under `options`."""

import re
from collections import Counter

from msgspec.structs import replace

from acigen.design.assemble import inputs_by_argument
from acigen.design.drafts import Draft
from acigen.design.endpoints import Input
from acigen.design.words import stems
from acigen.runtime.plan import Argument, Tool

_VISIBLE = 5
_LEAST_OPTIONAL = 2
_CORE = re.compile(
    r"query|status|state|name|title|description|body|text|content|message|email|level|filter"
    r"|(?:amount|price)(?:_\w+)?|currency|quantity|reason|start|end|since|until|from_|to"
)
_USUAL = re.compile(
    r"sort_by|type|labels?|tags?|assignees?|ref|branch|path|url|phone|\w+_id|\w+_name"
)
_RARE = re.compile(
    r"(?:opt_|include_|exclude_|with_|x_|if_)\w+|expand|embed|\w*metadata|\w+_(?:fields|include)|pretty|callback|locale"
)


def everywhere(drafts: list[Draft]) -> frozenset[str]:
    """The optional arguments that most tools of a large set have, and so say nothing about any."""
    counts = Counter(
        name
        for draft in drafts
        for name, each in draft.members[0].arguments.items()
        if not each.required
    )
    return frozenset(name for name, count in counts.items() if count > max(12, len(drafts) / 2))


def fold(tool: Tool, draft: Draft, ubiquitous: frozenset[str]) -> Tool:
    inputs = inputs_by_argument(draft)
    chooses = {key for member in draft.mains for key in member.keys}
    chooses |= {
        name
        for groups in tool.one_of + tool.any_of
        if all(groups)
        for group in groups
        for name in group
    }
    shared = {name for name in inputs if all(name in member.arguments for member in draft.modes)}
    scores = {
        argument.name: _score(inputs[argument.name][0], draft)
        - 2 * (argument.name not in shared)
        - 9 * (argument.name in ubiquitous)
        for argument in tool.arguments
        if argument.name in inputs and argument.name not in chooses
    }
    room = max(_VISIBLE - (len(tool.arguments) - len(scores)), _LEAST_OPTIONAL)
    ranked = sorted(scores, key=lambda name: -scores[name])
    folded = {name for place, name in enumerate(ranked) if place >= room or scores[name] < -3}
    if len(folded) == 1 and scores[next(iter(folded))] >= -3:
        folded.clear()  # `options` would take its place and save nothing
    if draft.previous:
        folded = _as_before(folded, tool.arguments, draft.previous) - {
            a.name for a in tool.arguments if a.required
        }
    arguments = [
        replace(each, folded=True) if each.name in folded else each for each in tool.arguments
    ]
    return replace(tool, arguments=tuple(sorted(arguments, key=lambda each: each.folded)))


def _as_before(folded: set[str], arguments: tuple[Argument, ...], previous: Tool) -> set[str]:
    """Moving an argument in or out of `options` would break a program that passes it."""
    was = {each.designed_as or each.name: each.folded for each in previous.arguments}
    return {each.name for each in arguments if was.get(each.name, each.name in folded)}


def _score(each: Input, draft: Draft) -> int:
    """How likely a caller is to want it."""
    field, subject = each.field, draft.lead.subject
    if (
        field.deprecated
        or field.binding.location in {"header", "cookie"}
        or _RARE.fullmatch(each.name)
    ):
        return -5
    if not field.binding.wire:
        return (
            -5
            if field.binding.location == "body"
            and len(draft.lead.filters) > 1
            and field.description == "Any further fields."
            else 9
        )
    kind = each.rule.kind if each.rule else ""
    return (
        4 * bool(_CORE.fullmatch(each.name))
        + 2 * bool(_USUAL.fullmatch(each.name))
        + 2 * (kind in {"epoch", "datetime", "money"})
        + 4 * (each.name in stems(draft.lead.tree.top_nouns))
        + (kind == "enum")
        + bool(field.examples)
        + bool(subject and field.binding.wire in subject.properties)
        - ("boolean" in field.schema.types)
        - 2 * bool(field.schema.properties or field.schema.variants)
        - each.name.count("_") // 2
    )
