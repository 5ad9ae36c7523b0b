"""Rules about what a call costs and risks."""

from collections.abc import Iterator

from acigen.emit.catalogue import resident_cost
from acigen.review.cost import MOST_RESIDENT_TOKENS
from acigen.runtime.plan import Tool
from acigen.runtime.protocols import cost, definition
from acigen.runtime.record import is_write

from .findings import Finding, Subject, for_arguments, for_tool, in_config, in_spec

MOST_TOOL_TOKENS = 600

_PAGING = [
    {"name": name, "in": "query", "schema": {"type": "integer"}} for name in ("limit", "offset")
]
_KEY = [{"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}]


def check(tool: Tool, subject: Subject) -> Iterator[Finding]:
    for step in tool.steps:
        source = subject.operation(step).source
        if step.paging and step.paging.style == "none" and not step.paging.size:
            if "maxItems" not in (step.returns or {}):
                message = f"{step.operation} returns a list, and has no paging"
                fix = in_spec({"parameters": _PAGING})
                yield subject.finding("unbounded-list", tool, message, fix, source)
        elif step.method == "POST" and is_write(step.risk) and not step.idempotency_header:
            message = f"{step.operation} takes no idempotency key"
            fix = in_spec({"parameters": _KEY})
            yield subject.finding("no-idempotency", tool, message, fix, source)
    tokens = cost(definition(tool, subject.plan))
    if tokens > MOST_TOOL_TOKENS:
        optional = [each for each in tool.arguments if not each.required and not each.folded]
        largest = sorted(optional, key=lambda each: -len(f"{each.schema}{each.description}"))[:2]
        fix = for_arguments(tool, largest, folded=True)
        fix = fix if largest else for_tool(tool, description="A shorter purpose.")
        message = f"costs about {tokens:,} tokens, over the budget of {MOST_TOOL_TOKENS}"
        yield subject.finding("token-budget", tool, message, fix)


def check_together(subject: Subject) -> Iterator[Finding]:
    count, tokens = resident_cost(subject.plan)
    if tokens > MOST_RESIDENT_TOKENS:
        message = (
            f"the {count:,} definitions sent each turn cost about {tokens:,} tokens, "
            f"over the budget of {MOST_RESIDENT_TOKENS:,}"
        )
        lines = {"exclude": [{"tag": "TAG"}]} if subject.plan.tiered else {"tiers": "auto"}
        yield Finding(
            "token-budget", subject.apis[0].source.child("paths"), message, in_config(dict(lines))
        )
