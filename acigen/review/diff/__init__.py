"""What changed between two plans, for the model and for calling code."""

from acigen.runtime.plan import Plan

from .changes import KINDS, Change
from .credentials import credential_changes
from .services import with_new_names
from .settings import plan_changes
from .tools import tool_changes

__all__ = ["Change", "compare"]


def compare(old: Plan, new: Plan) -> list[Change]:
    """The changes, gravest class first."""
    order = list(KINDS)
    old, changes = with_new_names(old, new)
    changes += (*plan_changes(old, new), *credential_changes(old, new), *tool_changes(old, new))
    return sorted(changes, key=lambda change: (order.index(change.group), change.tool))
