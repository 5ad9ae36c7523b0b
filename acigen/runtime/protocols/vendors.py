"""Each vendor's envelope for a tool, and its limits."""

import json
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from ..record import JsonSchema
from . import strict
from .definitions import Definition, title_of
from .dialects import for_gemini

type Entry = dict[str, Any]

_OPENAI_DESCRIPTION = 1024  # characters
_LONGEST_EXAMPLE = 300  # characters
MOST_DEFERRED = 10_000


@dataclass(frozen=True, slots=True)
class Vendor:
    entry: Callable[[Definition, Entry], Entry]  # from a definition and its flags
    most_tools: int | None = None
    strict_rules: strict.StrictRules | None = None
    tool_search: Entry | None = None  # the vendor's own, which finds deferred tools
    nulls: bool = True  # off where the protocol serves no small models


def _mcp(tool: Definition, flags: Entry) -> Entry:
    return {
        "name": tool.name,
        "title": title_of(tool.name),
        "description": tool.description,
        "inputSchema": tool.schema,
        "annotations": tool.hints,
    }


def _openai_function(tool: Definition) -> Entry:
    description, schema = tool.description, tool.schema
    if len(description) > _OPENAI_DESCRIPTION:
        # The rest goes on in the schema's own description, which has no limit.
        cut = description.rfind(" ", 0, _OPENAI_DESCRIPTION) + 1 or _OPENAI_DESCRIPTION
        schema = schema | {"description": description[cut:]}
        description = description[:cut].rstrip()
    return {"name": tool.name, "description": description, "parameters": schema}


def _openai(tool: Definition, flags: Entry) -> Entry:
    return {"type": "function", "function": _openai_function(tool) | flags}


def _openai_responses(tool: Definition, flags: Entry) -> Entry:
    # Without the key, this API tries strict mode.
    return {"type": "function"} | _openai_function(tool) | {"strict": False} | flags


def _anthropic(tool: Definition, flags: Entry) -> Entry:
    entry: Entry = {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
    if example := next((each for each in tool.examples if _teaches(each, tool.schema)), None):
        entry["input_examples"] = [deepcopy(example)]
    return entry | flags


def _teaches(example: dict[str, Any], schema: JsonSchema) -> bool:
    """An example is worth its tokens where it shows nesting. One that does not fit is refused."""
    text = json.dumps(example)
    if text.count("{") < 2 or len(text) > _LONGEST_EXAMPLE:
        return False
    import jsonschema_rs

    try:
        return jsonschema_rs.is_valid(schema, example)
    except jsonschema_rs.ValidationError:  # a pattern that cannot be compiled
        return False


def _gemini(tool: Definition, flags: Entry) -> Entry:
    schema = for_gemini(tool.schema)
    return {"name": tool.name, "description": tool.description, "parametersJsonSchema": schema}


def _bedrock(tool: Definition, flags: Entry) -> Entry:
    named = {"name": tool.name, "description": tool.description}
    return {"toolSpec": named | {"inputSchema": {"json": tool.schema}} | flags}


VENDORS = {
    "mcp": Vendor(_mcp),
    "openai": Vendor(_openai, 128, strict.OPENAI),
    "openai-responses": Vendor(_openai_responses, 128, strict.OPENAI, {"type": "tool_search"}),
    "anthropic": Vendor(
        _anthropic,
        MOST_DEFERRED,
        strict.ANTHROPIC,
        {"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"},
        nulls=False,
    ),
    "gemini": Vendor(_gemini, 512, nulls=False),
    "bedrock": Vendor(_bedrock, strict_rules=strict.ANTHROPIC),
}
PROTOCOLS = tuple(VENDORS)


def vendor_of(protocol: str) -> Vendor:
    if protocol not in VENDORS:
        raise ValueError(f"Unknown protocol {protocol!r}. Use one of: {', '.join(PROTOCOLS)}.")
    return VENDORS[protocol]
