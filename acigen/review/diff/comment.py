"""The changes as a comment on a pull request: the verdict first, the details folded."""

import re
from collections.abc import Sequence

from acigen.emit.markdown import code, inert
from acigen.emit.text import counted

from .changes import Change
from .report import Report
from .wording import word_diff

LIMIT = 60_000  # bytes; GitHub takes 65,536 characters
_LONGEST_LINE = 4_000
_MOST_OPEN = 20  # a longer list is folded even if it is grave
_MOST_NAMED = 8
_FRAME = 300  # what a section takes besides its lines


def as_markdown(found: Report) -> str:
    counts = found.counts()
    if not counts:
        return f"## {inert(found.name)}: no changes to the tools"
    verdict = counts.get("breaking", "no breaking changes")
    if "safety" in counts:
        verdict += f", {counts['safety']} to review"
    others = ", ".join(
        text for group, text in counts.items() if group not in ("breaking", "safety")
    )
    summary = f"Also {others}. {found.totals()}" if others else found.totals()
    parts = [f"## {inert(found.name)}: {verdict}", summary]
    room = LIMIT - len("".join(parts).encode()) - _FRAME * len(counts)
    for group, title in counts.items():
        lines = _lines([change for change in found.changes if change.group == group], found)
        shown = []
        for line in lines:
            if (size := len(line.encode()) + 1) > room:
                break
            shown.append(line)
            room -= size
        if left := len(lines) - len(shown):
            shown.append(f"- … and {left:,} more. `acigen diff` lists them all.")
        is_open = group in ("breaking", "safety") and len(lines) <= _MOST_OPEN
        opening = f"<details{' open' if is_open else ''}>\n<summary>{title}</summary>"
        parts += [opening, "\n".join(shown), "</details>"]
    return "\n\n".join(parts)


def _lines(changes: Sequence[Change], found: Report) -> list[str]:
    """A line for each change. One that several tools share, through a schema, is told once."""
    alike: dict[object, list[Change]] = {}
    for change in changes:
        alike.setdefault((change.message, change.texts), []).append(change)
    # Whole tools and operations come first, since the end may be cut.
    groups = sorted(alike.values(), key=lambda group: (not _is_whole(group[0]), len(group) == 1))
    return [_line(group, found) for group in groups]


def _is_whole(change: Change) -> bool:
    return not change.tool or change.kind.startswith(("tool-", "operation-", "risk-"))


def _line(group: Sequence[Change], found: Report) -> str:
    first, tools = group[0], list(dict.fromkeys(change.tool for change in group))
    text = _message(first)
    if len(text) > _LONGEST_LINE:
        text = f"{first.kind}, too long to show"
    if len(tools) > 1:
        names = ", ".join(map(code, tools[:_MOST_NAMED]))
        more = ", …" if len(tools) > _MOST_NAMED else ""
        return f"- {text} — in {counted(len(tools), 'tool')}: {names}{more}"
    notes = []
    if first.cause and f"`{first.cause.partition(': ')[2]}`" not in first.message:
        notes.append(code(first.cause))
    if (growth := found.growth.get(first.tool)) and (first.texts or first.kind.endswith("-added")):
        notes.append(f"tool {growth:+} tokens" if "result" not in first.kind else "")
    subject = f"**{code(first.tool)}** " if first.tool else ""
    note = ", ".join(filter(None, notes))
    return f"- {subject}{text}" + (f" ({note})" if note else "")


def _message(change: Change) -> str:
    pieces = re.split(r"`([^`]*)`", change.message)
    text = "".join(code(each) if index % 2 else _spaced(each) for index, each in enumerate(pieces))
    if change.texts:
        removed, added = (lambda t: f"~~{inert(t)}~~"), (lambda t: f"**{inert(t)}**")
        text += ": " + word_diff(*change.texts, inert, removed, added)
    return text


def _spaced(text: str) -> str:
    return re.sub(r"\S(?:.*\S)?", lambda found: inert(found[0]), text, flags=re.DOTALL)
