"""The changes with their cost in tokens, as text or JSON."""

import json
from collections import Counter
from dataclasses import dataclass

from acigen.emit.catalogue import resident_cost
from acigen.emit.text import counted, one_line
from acigen.runtime.plan import Plan
from acigen.runtime.protocols import cost, definition

from . import compare
from .changes import KINDS, Change
from .wording import word_diff

_NOUNS = {
    "breaking": "breaking change",
    "safety": "safety change",
    "prompt": "prompt change",
    "addition": "addition",
    "other": "other change",
}


@dataclass(frozen=True)
class Report:
    name: str
    changes: list[Change]
    tools: tuple[int, int]  # before and after
    tokens: tuple[int, int]  # sent each turn
    growth: dict[str, int]  # of the definition of each changed tool, in tokens
    services: int = 1

    def counts(self) -> dict[str, str]:
        """For each class that has any, such as "2 breaking changes"."""
        found = Counter(change.group for change in self.changes)
        return {group: counted(found[group], _NOUNS[group]) for group in KINDS if found[group]}

    def totals(self) -> str:
        return f"Tools: {_moved(*self.tools)}. Tokens sent each turn: about {_moved(*self.tokens)}."


def report(old: Plan, new: Plan) -> Report:
    changes = compare(old, new)
    changed = {change.tool for change in changes}
    renamed = {change.tool for change in changes if change.kind == "tool-renamed"}
    growth: Counter[str] = Counter()
    for sign, plan in (-1, old), (1, new):
        for tool in plan.tools:
            if tool.name in changed - renamed:
                growth[tool.name] += sign * cost(definition(tool, plan))
    tokens = resident_cost(old)[1], resident_cost(new)[1]
    sizes = len(old.tools), len(new.tools)
    services = len({*old.services, *new.services})
    return Report(new.name, changes, sizes, tokens, growth, services)


def _moved(old: int, new: int) -> str:
    return f"{new:,}" if old == new else f"{old:,} → {new:,} ({new - old:+,})"


def as_text(found: Report) -> str:
    if not found.changes:
        return "No changes."
    lines = []
    for group, count in found.counts().items():
        lines.append(count)
        tool = None
        for change in (each for each in found.changes if each.group == group):
            if change.tool != tool:
                tool, growth = change.tool, found.growth.get(change.tool)
                lines.append(
                    f"  {one_line(tool) or '(all tools)'}"
                    + (f"  {growth:+} tokens" if growth else "")
                )
            cause = f"  <- {one_line(change.cause)}" if change.cause else ""
            lines.append(f"    {one_line(plain(change))} [{change.kind}]{cause}")
        lines.append("")
    return "\n".join([*lines, f"{', '.join(found.counts().values())}. {found.totals()}"])


def as_json(found: Report) -> str:
    changes = [
        {
            "tool": change.tool,
            "kind": change.kind,
            "class": change.group,
            "breaking": change.breaking,
            "message": plain(change),
            "cause": change.cause,
        }
        for change in found.changes
    ]
    growth = {tool: tokens for tool, tokens in sorted(found.growth.items()) if tokens}
    tokens = {"old": found.tokens[0], "new": found.tokens[1], "by_tool": growth}
    return json.dumps({"changes": changes, "tokens": tokens}, indent=2)


def plain(change: Change) -> str:
    if not change.texts:
        return change.message
    words = word_diff(*change.texts, str, "[-{}-]".format, "{{+{}+}}".format)
    return f"{change.message}: {words}"
