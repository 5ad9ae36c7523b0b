"""The kinds of change between two plans, and the class of each."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

# In the order in which a reviewer should read them.
KINDS = {
    "breaking": """
        set-renamed setting-removed credential-required
        tool-removed tool-renamed operation-removed selector-changed argument-removed
        argument-renamed argument-required either-or-added input-narrowed unit-changed
        result-field-removed result-changed""",
    "safety": """
        risk-lowered risk-raised facet-added host-added url-changed field-revealed
        operation-replaced pinned-value-changed reach-widened auth-changed policy-changed
        write-added""",
    "prompt": "description-changed default-changed examples-changed tier-changed deprecated",
    "addition": "tool-added operation-added argument-added input-widened result-field-added",
    "other": "source-renamed skipped-changed setting-changed request-changed result-refined",
}
CLASSES = {kind: group for group, kinds in KINDS.items() for kind in kinds.split()}

_MOST_LISTED = 6


@dataclass(frozen=True, slots=True)
class Change:
    kind: str
    message: str  # names and values from a spec are in backticks
    cause: str = ""  # the place in the spec
    tool: str = ""  # "" for a change to the whole set
    texts: tuple[str, str] | None = None  # of a prompt, before and after

    @property
    def group(self) -> str:
        return CLASSES[self.kind]

    @property
    def breaking(self) -> bool:
        return self.group == "breaking"


def quoted(value: object) -> str:
    is_text = isinstance(value, str) and value.strip()
    text = str(value) if is_text else json.dumps(value, ensure_ascii=False, default=str)
    return "`" + text.replace("`", "'") + "`"


def listed(values: Iterable[object], most: int | None = _MOST_LISTED) -> str:
    names = [quoted(value) for value in values]
    if most and len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return ", ".join(names)


def reworded(subject: str, old: str, new: str, cause: str = "") -> list[Change]:
    if old.split() == new.split():
        return []
    return [Change("description-changed", subject, cause, texts=(old, new))]
