"""Would a vendor accept this list of tools? Its SDK's types and its documented rules, offline.

Written apart from acigen's own conversions, so that it can find their mistakes.
`python -m benchmarks.vendor_rules` checks every tool of the seven specs.
"""

import copy
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

import jsonschema_rs
from pydantic import TypeAdapter, ValidationError

type Schema = dict[str, Any]

MOST_TOOLS = {"openai": 128, "openai-responses": 128, "anthropic": 10_000, "gemini": 512}
SAFE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
FORMATS = set("date-time date time duration email hostname ipv4 ipv6 uuid".split())
COMMON = set("type description enum anyOf items properties required additionalProperties".split())
BOUNDS = {"minimum", "maximum", "minItems", "maxItems"}
GEMINI = COMMON | BOUNDS
OPENAI_STRICT = COMMON | BOUNDS | {"format", "pattern"}
ANTHROPIC_STRICT = COMMON | {"format", "default", "const"}


def violations(protocol: str, definitions: list[Schema], *, one_request: bool = False) -> list[str]:
    """One line for each broken rule. `one_request` adds the limit on the number of tools."""
    found: list[str] = []
    names: Counter[str] = Counter()
    strict: list[Schema] = []
    for entry in definitions:
        faults = list(_sdk_faults(protocol, entry))
        tool = entry.get("function") or entry.get("toolSpec") or entry
        if not entry.get("type", "").startswith("tool_search"):
            schema = _schema_of(tool)
            faults += _tool_faults(protocol, tool, schema)
            names[tool["name"]] += 1
            strict += [schema] if tool.get("strict") else []
        found += [f"{tool.get('name')}: {fault}" for fault in faults]
    found += [f"{name}: defined {count} times" for name, count in names.items() if count > 1]
    if protocol in ("anthropic", "bedrock"):
        found += _strict_request_faults(strict)
    loaded = [entry for entry in definitions if not entry.get("defer_loading")]
    if one_request and len(loaded) > MOST_TOOLS.get(protocol, len(loaded)):
        found.append(f"{len(loaded)} tools in one request")
    return found


def _schema_of(tool: Schema) -> Schema:
    keys = ("parameters", "input_schema", "parametersJsonSchema", "inputSchema")
    schema = next(tool[key] for key in keys if key in tool)
    return dict(schema.get("json", schema))


def _tool_faults(protocol: str, tool: Schema, schema: Schema) -> Iterator[str]:
    for name in (tool["name"], *schema.get("properties", ())):
        if not SAFE_NAME.fullmatch(name):
            yield f"unsafe name {name!r}"
    if not tool.get("description"):
        yield "no description"
    elif protocol.startswith("openai") and len(tool["description"]) > 1024:
        yield "a description of over 1,024 characters"
    root = {"type", "properties", "required"}
    root |= {"additionalProperties"} if tool.get("strict") or protocol != "bedrock" else set()
    root |= {"description"} if protocol != "bedrock" else set()
    if schema.get("type") != "object" or schema.keys() - root:
        yield "the root is not a plain object"
    if not jsonschema_rs.meta.is_valid(schema):
        yield "not JSON Schema 2020-12"
        return
    for example in tool.get("input_examples", ()):
        if not jsonschema_rs.is_valid(schema, example):
            yield "an example does not fit the schema"
    for place, node in _walk(schema):
        faults = [*_node_faults(node), *(_gemini_faults(node) if protocol == "gemini" else ())]
        if tool.get("strict"):
            faults += _strict_faults(protocol, node)
        yield from (f"{place or 'root'}: {fault}" for fault in faults)
    if tool.get("strict") and protocol.startswith("openai"):
        from agents.strict_schema import ensure_strict_json_schema

        if ensure_strict_json_schema(copy.deepcopy(schema)) != schema:
            yield "OpenAI's own conversion to strict would change it"


def _node_faults(node: Schema) -> Iterator[str]:
    if "array" in _types(node) and "items" not in node:
        yield "an array without items"
    for keyword in node.keys() & {"$ref", "nullable"}:
        yield f"has {keyword}"
    if node.get("enum") == []:
        yield "an empty enum"


def _gemini_faults(node: Schema) -> Iterator[str]:
    yield from (f"has {keyword}" for keyword in sorted(node.keys() - GEMINI))
    if isinstance(node.get("type"), list):
        yield "a list of types"
    if "anyOf" in node and len(node) > 1:
        yield "keys beside anyOf"
    if not all(isinstance(value, str) for value in node.get("enum", ())):
        yield "an enum of other than strings"
    if set(node.get("required", ())) - node.get("properties", {}).keys():
        yield "requires a property that it does not define"


def _strict_faults(protocol: str, node: Schema) -> Iterator[str]:
    openai = protocol.startswith("openai")
    allowed = OPENAI_STRICT if openai else ANTHROPIC_STRICT
    yield from (f"strict, but has {keyword}" for keyword in sorted(node.keys() - allowed))
    if ("type" in node) == ("anyOf" in node):
        yield "strict needs either a type or anyOf"
    if "format" in node and node["format"] not in FORMATS:
        yield f"strict, but has format {node['format']}"
    if re.search(r"\(\?<?[=!]|\\[1-9]", node.get("pattern", "")):
        yield "strict, but has lookaround or a backreference"
    if "object" in _types(node):
        if node.get("additionalProperties") is not False:
            yield "strict, but open"
        if openai and set(node.get("required", ())) != node.get("properties", {}).keys():
            yield "strict, but has optional properties"


def _strict_request_faults(schemas: list[Schema]) -> Iterator[str]:
    nodes = [node for schema in schemas for _, node in _walk(schema)]
    optional = sum(len(n.get("properties", ())) - len(n.get("required", ())) for n in nodes)
    unions = sum("anyOf" in node or len(_types(node)) > 1 for node in nodes)
    counts = ("tools", len(schemas), 20), ("optional", optional, 24), ("unions", unions, 16)
    yield from (
        f"strict: {count} {what}, over {most}" for what, count, most in counts if count > most
    )


def _walk(node: Any, place: str = "") -> Iterator[tuple[str, Schema]]:
    if not isinstance(node, dict):
        return
    yield place, node
    for name, child in node.get("properties", {}).items():
        yield from _walk(child, f"{place}.{name}".lstrip("."))
    for keyword in ("items", "additionalProperties", "not"):
        yield from _walk(node.get(keyword), f"{place}[]")
    for keyword in ("anyOf", "oneOf", "allOf", "prefixItems"):
        for branch in node.get(keyword, ()):
            yield from _walk(branch, place)


def _types(node: Schema) -> list[str]:
    return node["type"] if isinstance(node.get("type"), list) else [node.get("type", "")]


def _sdk_faults(protocol: str, entry: Schema) -> Iterator[str]:
    if protocol == "bedrock":
        from botocore.validate import ParamValidator  # type: ignore[import-untyped]

        report = ParamValidator().validate({"tools": [entry]}, bedrock_shape("ToolConfiguration"))
        yield from report.generate_report().splitlines()
        return
    try:
        _sdk_type(protocol, entry.get("type", "")).validate_python(entry, extra="forbid")
    except ValidationError as error:
        yield from (f"{each['loc']}: {each['msg']}" for each in error.errors())


@cache
def bedrock_shape(name: str) -> Any:
    import botocore.session  # type: ignore[import-untyped]

    return botocore.session.get_session().get_service_model("bedrock-runtime").shape_for(name)


@cache
def _sdk_type(protocol: str, kind: str) -> TypeAdapter[Any]:
    if protocol == "openai":
        from openai.types.chat import ChatCompletionFunctionToolParam

        return TypeAdapter(ChatCompletionFunctionToolParam)
    if protocol == "openai-responses":
        from openai.types.responses import FunctionToolParam, ToolSearchToolParam

        return TypeAdapter(FunctionToolParam if kind == "function" else ToolSearchToolParam)
    if protocol == "anthropic":
        from anthropic.types import ToolParam, ToolSearchToolBm25_20251119Param

        return TypeAdapter(ToolSearchToolBm25_20251119Param if kind else ToolParam)
    if protocol == "gemini":
        from google.genai.types import FunctionDeclaration

        return TypeAdapter(FunctionDeclaration)
    from mcp.types import Tool

    return TypeAdapter(Tool)


def main() -> None:
    import warnings

    from acigen.project import design_only
    from acigen.runtime import Toolset
    from acigen.runtime.protocols import PROTOCOLS
    from benchmarks import corpus

    warnings.filterwarnings("ignore", "Not in strict mode")
    for name in corpus.SEVEN:
        tools = Toolset(design_only([str(corpus.path(name))], fresh=True).plan)
        found = []
        for protocol in PROTOCOLS:
            found += violations(protocol, tools.schemas(protocol, all=True))
            if protocol not in ("mcp", "gemini"):
                found += violations(protocol, tools.schemas(protocol, all=True, strict=True))
        entries = tools.schemas("openai-responses", all=True, strict=True)
        strict = sum(entry["strict"] for entry in entries)
        print(f"{name}: {len(entries)} tools, {strict} strict for OpenAI, {len(found)} violations")
        for line in found[:10]:
            print(f"  {line}")


if __name__ == "__main__":
    main()
