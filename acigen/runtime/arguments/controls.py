"""The arguments that acigen adds to a tool."""

from msgspec.structs import replace

from ..plan import SHAPES, Argument, Step, Tool
from .shapes import Shapes

DEFAULT_LIMIT = 20
MOST_ITEMS = 100
_FEW_FIELDS = 8  # a reply with no more than these is not worth narrowing

LIMIT = Argument("limit", {"type": "integer", "default": DEFAULT_LIMIT, "maximum": MOST_ITEMS})
CURSOR = Argument("cursor", {"type": "string"})
# In sight, it is taken for a way to ask for other things, and filled with invented names.
FIELDS = Argument(
    "fields", {"type": "array", "items": {"type": "string"}}, "Return only these.", folded=True
)
DRY_RUN = Argument("dry_run", {"type": "boolean", "default": True})
IDEMPOTENCY_KEY = Argument("idempotency_key", {"type": "string"}, "From the preview.")


def arguments_of(tool: Tool) -> tuple[Argument, ...]:
    """The tool's own arguments, then its controls."""
    return (*tool.arguments, *controls_of(tool))


def controls_of(tool: Tool, shapes: Shapes | None = None) -> tuple[Argument, ...]:
    """With `shapes`, a reply that the plan only refers to is looked up, to see if it is small."""
    controls = []
    if any(step.paging for step in tool.steps):
        controls += [LIMIT, CURSOR]
    if tool.writes:
        controls += [DRY_RUN, IDEMPOTENCY_KEY] if tool.keyed else [DRY_RUN]
    elif any(_has_many_fields(step, shapes or {}) for step in tool.steps):
        controls.append(FIELDS)
    only_facets_list = LIMIT in controls and not any(s.paging and not s.part for s in tool.steps)
    if only_facets_list or any(argument.folded for argument in tool.arguments):
        rare = (IDEMPOTENCY_KEY, *((LIMIT, CURSOR) if only_facets_list else ()))
        controls = [replace(each, folded=True) if each in rare else each for each in controls]
    own = {argument.name for argument in tool.arguments}
    return tuple(control for control in controls if control.name not in own)


def _has_many_fields(step: Step, shapes: Shapes) -> bool:
    returns = step.returns
    if returns is None:
        return "json" in step.accept or step.paging is not None
    returns = returns.get("items", returns)
    returns = shapes.get(returns.get("$ref", "").removeprefix(SHAPES), returns)
    if returns.get("type") in ("string", "integer", "number", "boolean"):
        return False
    inner = returns.get("properties", {})
    is_flat = all(each.get("type") not in ("object", "array", None) for each in inner.values())
    has_links = any(name.lower().endswith(("url", "link", "href")) for name in inner)
    return has_links or not (is_flat and 0 < len(inner) <= _FEW_FIELDS)
