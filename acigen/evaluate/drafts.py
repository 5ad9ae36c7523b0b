"""Starter cases, drafted from a plan."""

import json
from typing import Any

import yaml

from acigen.runtime import Toolset
from acigen.runtime.plan import Step, Tool

from .conversation import Call
from .samples import sample_call
from .wire import inspect

_HEADER = """\
# Drafts, made from the tools' own words: a model finds them easier than real requests.
# Rewrite each prompt as a user would say it, and then delete its `draft` line.
"""


def draft_cases(toolset: Toolset) -> str:
    """YAML with a case for each operation."""
    tools = toolset.plan.tools
    cases = [_draft(tool, step, toolset) for tool in tools for step in _distinct(tool)]
    return _HEADER + yaml.safe_dump(cases, sort_keys=False, allow_unicode=True, width=100)


def _distinct(tool: Tool) -> list[Step]:
    """A facet may have a second step, for when its id comes from the main reply."""
    steps = tool.steps[:1] if tool.workflow else tool.steps
    firsts: dict[object, Step] = {}
    for step in steps:
        firsts.setdefault(step.part or (step.operation, str(step.select)), step)
    return list(firsts.values())


def _draft(tool: Tool, step: Step, toolset: Toolset) -> dict[str, Any]:
    main = tool.steps[0] if step.part else step
    names = [each.argument for one in (main, step) for each in one.bindings if each.required]
    names += [each.name for each in tool.arguments if each.required]
    values = sample_call(tool, names, toolset.plan)
    chosen = step.select | ({"include": [step.part]} if step.part and not tool.workflow else {})
    if inspect(toolset, Call("", tool.name, json.dumps(values | chosen))).error:
        values = {}  # better no values than wrong ones
    summary = "" if tool.workflow else step.summary
    ask = (summary or tool.description.purpose or tool.name.replace("_", " ")).rstrip(".")
    given = ", ".join(f"{name.replace('_', ' ')} {_said(value)}" for name, value in values.items())
    case = {"prompt": f"{ask}: {given}." if given else f"{ask}.", "tool": tool.name}
    return case | ({"arguments": values | chosen} if values or chosen else {}) | {"draft": True}


def _said(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
