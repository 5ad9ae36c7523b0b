"""A spec's examples as example calls, kept where they validate."""

from typing import Any

import msgspec

from acigen.design.drafts import Draft
from acigen.design.endpoints import Input
from acigen.runtime.arguments.checker import Checker
from acigen.runtime.plan import Plan, Tool
from acigen.runtime.result import ToolError

_LONGEST = 400  # bytes of JSON


def example_of(tool: Tool, draft: Draft, plan: Plan) -> dict[str, Any] | None:
    member = draft.members[0]
    call: dict[str, Any] = {}
    for argument in tool.arguments:
        each = member.arguments.get(argument.designed_as or argument.name)
        if each is None or argument.folded:
            continue
        if each.field.examples:
            call[argument.name] = _as_written(each.field.examples[0], each)
        elif each.required:
            return None
    if not call or len(msgspec.json.encode(call)) > _LONGEST or why_invalid(call, tool, plan):
        return None
    return call


def _as_written(value: Any, each: Input) -> Any:
    if each.rule and each.rule.kind in {"duration", "size"} and isinstance(value, int | float):
        return f"{value}{each.rule.unit}"
    return value


def why_invalid(call: dict[str, Any], tool: Tool, plan: Plan) -> str:
    if any(
        argument.schema.get("format") == "binary"
        for argument in tool.arguments
        if argument.name in call
    ):
        return "an example cannot hold a file"
    try:
        Checker(tool, plan, plan.settings).check(call, program=False)
    except ToolError as failure:
        return failure.error.message
    return ""
