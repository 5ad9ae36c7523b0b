"""Tool calls out of a vendor's reply, and results into its messages."""

import base64
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..result import Binary, Result
from .vendors import vendor_of

type Message = dict[str, Any]

# Where replies, messages and their parts hold the next level, outermost first.
_CONTAINERS = ("output", "message", "tool_calls", "content", "parts")
_IMAGE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}  # what every model reads


@dataclass(frozen=True, slots=True)
class Call:
    id: Any
    name: str
    arguments: Any  # an object or JSON text, as the model wrote it


type Answer = tuple[Call, Result[Any]]


def read_calls(protocol: str, reply: Any) -> list[Call]:
    """`reply` is a response, a message, a list of calls or one call; SDK objects or dicts."""
    vendor_of(protocol)
    if not (isinstance(reply, Mapping | list | tuple | None) or hasattr(reply, "__dict__")):
        raise TypeError(f"Expected the model's message or its tool calls, not {reply!r:.40}.")
    calls = []
    for node in _nodes(reply):
        if call := _READERS[protocol](node):
            calls.append(call)
        elif other := next((name for name, read in _READERS.items() if read(node)), None):
            raise ValueError(f"This is a call in the {other} protocol, not in {protocol}.")
    return calls


def write_results(protocol: str, answers: list[Answer]) -> list[Message]:
    return _WRITERS[protocol](answers) if answers else []


def mcp_result(result: Result[Any]) -> Message:
    images = [
        {"type": "image", "data": base64_of(image), "mimeType": image.media_type}
        for image in images_of(result)
    ]
    content = [{"type": "text", "text": result.text}, *images]
    return {"resultType": "complete", "content": content, "isError": not result.ok}


def images_of(result: Result[Any]) -> list[Binary]:
    return [image for image in result.images if image.media_type in _IMAGE_TYPES]


def base64_of(image: Binary) -> str:
    return base64.b64encode(image.content).decode()


def data_url_of(image: Binary) -> str:
    return f"data:{image.media_type};base64,{base64_of(image)}"


def _field(node: Any, *names: str) -> Any:
    """The first of these that is set, as a key or as an SDK object's attribute."""
    for name in names:
        value = node.get(name) if isinstance(node, Mapping) else getattr(node, name, None)
        if value is not None:
            return value
    return None


def _nodes(node: Any) -> Iterator[Any]:
    if isinstance(node, list | tuple):
        for item in node:
            yield from _nodes(item)
    elif alternatives := _field(node, "choices", "candidates"):
        yield from _nodes(alternatives[0])  # only one of them goes on in the conversation
    elif (inner := _field(node, *_CONTAINERS)) is not None:
        yield from _nodes(inner)
    elif node is not None:
        yield node


def _read_mcp(node: Any) -> Call | None:
    if _field(node, "method") == "tools/call":
        node = _field(node, "params")
    if _field(node, "name") is None or _field(node, "type", "role", "args", "input"):
        return None
    return Call(None, _field(node, "name"), _field(node, "arguments"))


def _read_openai(node: Any) -> Call | None:
    if (function := _field(node, "function")) is None:
        return None
    return Call(_field(node, "id"), _field(function, "name"), _field(function, "arguments"))


def _read_openai_responses(node: Any) -> Call | None:
    if _field(node, "type") != "function_call":
        return None
    return Call(_field(node, "call_id"), _field(node, "name"), _field(node, "arguments"))


def _read_anthropic(node: Any) -> Call | None:
    if _field(node, "type") != "tool_use":
        return None
    return Call(_field(node, "id"), _field(node, "name"), _field(node, "input"))


def _read_gemini(node: Any) -> Call | None:
    call = _field(node, "function_call", "functionCall") or node
    if _field(call, "name") is None or _field(call, "type", "role", "arguments", "input"):
        return None
    return Call(_field(call, "id"), _field(call, "name"), _field(call, "args"))


def _read_bedrock(node: Any) -> Call | None:
    call = _field(node, "toolUse") or node
    if _field(call, "toolUseId") is None or _field(call, "type") == "server_tool_use":
        return None
    return Call(_field(call, "toolUseId"), _field(call, "name"), _field(call, "input"))


def _write_mcp(answers: list[Answer]) -> list[Message]:
    return [mcp_result(result) for _, result in answers]


def _write_openai(answers: list[Answer]) -> list[Message]:
    return [
        {"role": "tool", "tool_call_id": call.id, "content": result.text}
        for call, result in answers
    ]


def _write_openai_responses(answers: list[Answer]) -> list[Message]:
    items = []
    for call, result in answers:
        images = [
            {"type": "input_image", "image_url": data_url_of(image)} for image in images_of(result)
        ]
        output = [{"type": "input_text", "text": result.text}, *images] if images else result.text
        items.append({"type": "function_call_output", "call_id": call.id, "output": output})
    return items


def _write_anthropic(answers: list[Answer]) -> list[Message]:
    blocks = []
    for call, result in answers:
        images = [
            {
                "type": "image",
                "source": {
                    "type": "base64",
                    "media_type": each.media_type,
                    "data": base64_of(each),
                },
            }
            for each in images_of(result)
        ]
        content = [{"type": "text", "text": result.text}, *images] if images else result.text
        block = {"type": "tool_result", "tool_use_id": call.id, "content": content}
        blocks.append(block if result.ok else block | {"is_error": True})
    return [{"role": "user", "content": blocks}]


def _write_gemini(answers: list[Answer]) -> list[Message]:
    parts = []
    for call, result in answers:
        answer = {"name": call.name, "response": {"output" if result.ok else "error": result.text}}
        parts.append({"functionResponse": answer | {"id": call.id} if call.id else answer})
    return [{"role": "user", "parts": parts}]


def _write_bedrock(answers: list[Answer]) -> list[Message]:
    blocks = []
    for call, result in answers:
        block = {"toolUseId": call.id, "content": [{"text": result.text}]}
        blocks.append({"toolResult": block if result.ok else block | {"status": "error"}})
    return [{"role": "user", "content": blocks}]


_READERS: dict[str, Callable[[Any], Call | None]] = {
    "openai": _read_openai,
    "openai-responses": _read_openai_responses,
    "anthropic": _read_anthropic,
    "bedrock": _read_bedrock,
    "gemini": _read_gemini,
    "mcp": _read_mcp,
}
_WRITERS: dict[str, Callable[[list[Answer]], list[Message]]] = {
    "mcp": _write_mcp,
    "openai": _write_openai,
    "openai-responses": _write_openai_responses,
    "anthropic": _write_anthropic,
    "gemini": _write_gemini,
    "bedrock": _write_bedrock,
}
