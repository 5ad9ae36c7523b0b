"""The changes as a comment on a pull request: the verdict first, the details folded."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from acigen.emit.markdown import code, inert, table
from acigen.emit.text import counted

from .changes import CLASSES, Change
from .report import Report
from .wording import word_diff

LIMIT = 60_000  # bytes; GitHub takes 65,536 characters
_LONGEST_LINE = 4_000
_MOST_OPEN = 20  # a longer list is folded even if it is grave
_MOST_NAMED = 6
_SECTION = 3_000  # bytes that each class gets, however long the graver ones are
_PRICED = "tool-added write-added facet-added argument-added description-changed".split()


def as_markdown(found: Report) -> str:
    counts = found.counts()
    if not counts:
        return f"## {inert(found.name)}: no changes to the tools"
    verdict = counts.get("breaking", "no breaking changes")
    if "safety" in counts:
        verdict += f", {counts['safety']} to review"
    groups = {group: [c for c in found.changes if c.group == group] for group in counts}
    parts = [f"## {inert(found.name)}: {verdict}", found.totals()]
    if len(found.changes) > _MOST_OPEN:
        parts.append(table(("Class", "Tools", "Changes"), map(_overview, groups.values())))
    room = LIMIT - len("".join(parts).encode()) - _SECTION * len(groups)
    for group, changes in groups.items():
        lines = _lines(changes, found)
        text = _within(lines, room + _SECTION)
        room += _SECTION - len(text.encode())
        is_open = group in ("breaking", "safety") and len(lines) <= _MOST_OPEN
        opening = f"<details{' open' if is_open else ''}>\n<summary>{counts[group]}</summary>"
        parts += [opening, text, "</details>"]
    return "\n\n".join(parts)


def _overview(changes: Sequence[Change]) -> tuple[str, str, str]:
    kinds = Counter(change.kind for change in changes)
    tally = ", ".join(f"{kinds[kind]:,} {kind}" for kind in CLASSES if kind in kinds)
    return changes[0].group, f"{len({change.tool for change in changes} - {''}):,}", tally


def _within(lines: Sequence[str], room: int) -> str:
    sizes = accumulate(len(line.encode()) + 1 for line in lines)
    shown = [line for line, size in zip(lines, sizes, strict=True) if size <= room]
    if left := len(lines) - len(shown):
        shown.append(f"- … and {left:,} more. `acigen diff` lists them all.")
    return "\n".join(shown)


def _lines(changes: Sequence[Change], found: Report) -> list[str]:
    """A line for each change. One that several tools share, through a schema, is told once."""
    alike: dict[object, list[Change]] = {}
    for change in changes:
        alike.setdefault((change.message, change.texts), []).append(change)
    order = list(CLASSES)  # the end may be cut, so the gravest and widest come first
    groups = sorted(alike.values(), key=lambda group: (order.index(group[0].kind), -len(group)))
    return [_line(group, found) for group in groups]


def _line(group: Sequence[Change], found: Report) -> str:
    first, tools = group[0], list(dict.fromkeys(change.tool for change in group))
    text = _message(first)
    if len(text) > _LONGEST_LINE:
        text = f"{first.kind}, too long to show"
    if len(tools) > 1:
        names = ", ".join(map(code, tools[:_MOST_NAMED]))
        more = ", …" if len(tools) > _MOST_NAMED else ""
        return f"- **{counted(len(tools), 'tool')}**: {text} ({names}{more})"
    notes = []
    place = first.cause.partition(": ")[2] or first.cause
    if place and f"`{place}`" not in first.message:
        notes.append(code(first.cause if found.services > 1 else place))
    if first.kind in _PRICED and (growth := found.growth.get(first.tool)):
        notes.append(f"tool {growth:+} tokens")
    subject = f"**{code(first.tool)}** " if first.tool else ""
    return f"- {subject}{text}" + (f" ({', '.join(notes)})" if notes else "")


def _message(change: Change) -> str:
    pieces = re.split(r"`([^`]*)`", change.message)
    text = "".join(code(each) if index % 2 else _spaced(each) for index, each in enumerate(pieces))
    if change.texts:
        removed, added = (lambda t: f"~~{inert(t)}~~"), (lambda t: f"**{inert(t)}**")
        text += ": " + word_diff(*change.texts, inert, removed, added)
    return text


def _spaced(text: str) -> str:
    return re.sub(r"\S(?:.*\S)?", lambda found: inert(found[0]), text, flags=re.DOTALL)
