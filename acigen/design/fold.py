"""Keep about five arguments in sight, and put the rare ones under `options`."""

import re
from collections import Counter

from msgspec.structs import replace

from acigen.design.assemble import inputs_by_argument
from acigen.design.drafts import Draft
from acigen.design.endpoints import Input
from acigen.design.fields import FURTHER
from acigen.design.words import stems
from acigen.runtime.plan import Tool

_VISIBLE = 5
_SELDOM = -9
_LEAST_OPTIONAL = 5
_CORE = re.compile(
    r"query|status|state|name|title|description|body|text|content|message|email|level|filter"
    r"|(?:amount|price)(?:_\w+)?|currency|quantity|reason|start|end|since|until|from_|to"
    r"|username|password"
)
_USUAL = re.compile(
    r"sort_by|type|labels?|tags?|assignees?|branch|path|url|phone|\w+_id|\w+_name"
    r"|author|creator|created_by|due_\w+"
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
    needed = {key for member in draft.mains for key in member.keys}
    needed.update(
        *(group for groups in tool.one_of + tool.any_of if all(groups) for group in groups)
    )
    scores = {
        name: _SELDOM if name in ubiquitous else _score(each[0], draft)
        for name, each in inputs.items()
        if name not in needed
    }
    everywhere_valid = {
        name for name in scores if all(name in each.arguments for each in draft.modes)
    }
    ranked = sorted(scores, key=lambda name: -scores[name] - 2 * (name in everywhere_valid))
    room = max(_VISIBLE - (len(tool.arguments) - len(scores)), _LEAST_OPTIONAL)
    # One more stays in sight if `options` would only take its place.
    folded = set(ranked[room:] if len(ranked) > room + 1 else ())
    folded.update(name for name in ranked if scores[name] == _SELDOM)
    if draft.previous:
        # To move an argument in or out of `options` would break a program that passes it.
        was = {each.designed_as or each.name: each.folded for each in draft.previous.arguments}
        folded = {
            a.name for a in tool.arguments if was.get(a.name, a.name in folded) and not a.required
        }
    arguments = [
        replace(each, folded=True) if each.name in folded else each for each in tool.arguments
    ]
    return replace(tool, arguments=tuple(sorted(arguments, key=lambda each: each.folded)))


def _score(each: Input, draft: Draft) -> int:
    """How likely a caller is to want it."""
    field, subject = each.field, draft.lead.subject
    technical = field.binding.location in {"header", "cookie"} or field.description == FURTHER
    opening = field.description.lstrip("*_ ").lower()
    deprecated = field.deprecated or opening.startswith("deprecated")
    if deprecated or technical or _RARE.fullmatch(each.name):
        return _SELDOM
    if not field.binding.wire:
        return 9
    kind = each.rule.kind if each.rule else ""
    return (
        4 * bool(_CORE.fullmatch(each.name))
        + 4 * (each.name in stems(draft.lead.tree.top_nouns))
        + 4 * (each.name == "query")
        + 2 * bool(_USUAL.fullmatch(each.name))
        + 2 * (kind in {"epoch", "datetime", "money"})
        + (kind == "enum" or each.name in {"title", "name", "labels"})
        + bool(field.examples)
        + bool(subject and field.binding.wire in subject.properties)
        - ("boolean" in field.schema.types)
        - 2 * bool(field.schema.properties or field.schema.variants)
        - min(each.name.count("_") // 2, 1)
    )
