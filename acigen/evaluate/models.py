"""Models behind OpenAI-compatible endpoints and Anthropic's, through the vendors' SDKs."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from acigen.runtime.record import Record

from .conversation import Call, Entry, Model, Turn

KEY_VARIABLE = "ACIGEN_MODEL_KEY"

_CALL_AS_TEXT = re.compile(
    r'<tool_call>|<function[=_]|\[TOOL_CALLS\]|"name"\s*:\s*"[^"]*"\s*,\s*"(arguments|parameters)"'
)
# Some servers answer with an error where they cannot read the call that their model wrote.
_UNREADABLE_CALL = re.compile(
    r"(failed to parse|error parsing) (input|tool call)|tool_use_failed|output that does not match",
    re.IGNORECASE,
)


class ModelSettings(Record, frozen=True):
    name: str
    provider: str = "openai"
    url: str = ""  # "" is the vendor's own
    system: str = ""
    max_tokens: int = 1024
    temperature: float | None = None
    seed: int | None = None


class ModelError(Exception):
    """The endpoint gave no reply. That says nothing about the model or the tools."""


class NoAccess(Exception):
    """An SDK or a key is missing."""


def open_model(settings: ModelSettings, timeout: float) -> Model:
    try:
        sdk = import_module(settings.provider)
    except ImportError:
        raise NoAccess("The vendors' SDKs are missing. Install acigen's `eval` extra.") from None
    vendors_variable = f"{settings.provider.upper()}_API_KEY"
    # A vendor's key goes to that vendor only.
    key = os.environ.get(KEY_VARIABLE) or (
        "no-key" if settings.url else os.getenv(vendors_variable)
    )
    if not key:
        raise NoAccess(f"Set {vendors_variable}, or give --model-url for a local server.")
    kind = _Anthropic if settings.provider == "anthropic" else _OpenAI
    return kind(sdk, settings, api_key=key, base_url=settings.url or None, timeout=timeout)


class _Vendor:
    protocol: str
    client_class: str

    def __init__(self, sdk: Any, settings: ModelSettings, **options: Any) -> None:
        self._sdk, self._settings = sdk, settings
        self._client = getattr(sdk, self.client_class)(**options)

    def reply(self, prompt: str, turns: Sequence[Turn], tools: Sequence[Entry]) -> Turn:
        try:
            return self._reply(prompt, turns, tools)
        except self._sdk.APIError as error:
            if _UNREADABLE_CALL.search(str(error)):
                return Turn(garbled=True)
            said = str(error).replace(self._client.api_key, "***")[:500]
            raise ModelError(f"The model at {self._address()} gave no reply: {said}") from None

    def _reply(self, prompt: str, turns: Sequence[Turn], tools: Sequence[Entry]) -> Turn:
        raise NotImplementedError

    def _address(self) -> str:
        return str(self._client.base_url.copy_with(userinfo=b"", query=None))

    def _not_a_reply(self) -> ModelError:
        return ModelError(
            f"{self._address()} answered, but not with a model's reply. Check the URL."
        )


class _OpenAI(_Vendor):
    protocol, client_class = "openai", "OpenAI"

    def _reply(self, prompt: str, turns: Sequence[Turn], tools: Sequence[Entry]) -> Turn:
        settings = self._settings
        optional = {
            # OpenAI has renamed the limit, and many compatible servers have not.
            "max_tokens" if settings.url else "max_completion_tokens": settings.max_tokens,
            "temperature": settings.temperature,
            "seed": settings.seed,
        }
        reply = self._client.chat.completions.create(
            model=settings.name,
            messages=list(self._messages(prompt, turns)),
            tools=tools,
            **{name: value for name, value in optional.items() if value is not None},
        )
        if not getattr(reply, "choices", None) or reply.choices[0].message is None:
            raise self._not_a_reply()
        message = reply.choices[0].message
        calls = [
            _call(each.id or f"call_{index}", each.function.name, each.function.arguments)
            for index, each in enumerate(message.tool_calls or ())
        ]
        return _turn(message.content, calls, reply.usage, ["prompt_tokens"], "completion_tokens")

    def _messages(self, prompt: str, turns: Sequence[Turn]) -> Iterator[dict[str, Any]]:
        if self._settings.system:
            yield {"role": "system", "content": self._settings.system}
        yield {"role": "user", "content": prompt}
        for turn in turns:
            calls = [
                {
                    "id": call.id,
                    "type": "function",
                    # Servers refuse a history that holds broken JSON.
                    "function": {
                        "name": call.name,
                        "arguments": call.arguments if call.parsed() else "{}",
                    },
                }
                for call in turn.calls
            ]
            yield {"role": "assistant", "content": turn.text or None, "tool_calls": calls}
            for call, answer in zip(turn.calls, turn.answers, strict=True):
                yield {"role": "tool", "tool_call_id": call.id, "content": answer.text}


class _Anthropic(_Vendor):
    protocol, client_class = "anthropic", "Anthropic"

    def _reply(self, prompt: str, turns: Sequence[Turn], tools: Sequence[Entry]) -> Turn:
        settings = self._settings
        optional: dict[str, Any] = {"system": settings.system} if settings.system else {}
        if settings.temperature is not None:
            optional["extra_body"] = {"temperature": settings.temperature}
        reply = self._client.messages.create(
            model=settings.name,
            max_tokens=settings.max_tokens,
            messages=list(self._messages(prompt, turns)),
            # Every case sends the same tools, so they are cached.
            tools=[*tools[:-1], {**tools[-1], "cache_control": {"type": "ephemeral"}}],
            **optional,
        )
        if not isinstance(getattr(reply, "content", None), list):
            raise self._not_a_reply()
        text = "".join(block.text for block in reply.content if block.type == "text")
        calls = [
            _call(block.id, block.name, block.input)
            for block in reply.content
            if block.type == "tool_use"
        ]
        inputs = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]
        return _turn(text, calls, reply.usage, inputs, "output_tokens")

    def _messages(self, prompt: str, turns: Sequence[Turn]) -> Iterator[dict[str, Any]]:
        yield {"role": "user", "content": prompt}
        for turn in turns:
            said = [{"type": "text", "text": turn.text}] if turn.text.strip() else []
            uses = [
                {"type": "tool_use", "id": call.id, "name": call.name, "input": call.parsed() or {}}
                for call in turn.calls
            ]
            results = [
                {
                    "type": "tool_result",
                    "tool_use_id": call.id,
                    "content": answer.text,
                    "is_error": answer.error is not None,
                }
                for call, answer in zip(turn.calls, turn.answers, strict=True)
            ]
            yield {"role": "assistant", "content": [*said, *uses]}
            yield {"role": "user", "content": results}


def _call(call_id: str, name: object, arguments: object) -> Call:
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return Call(str(call_id), str(name), text)


def _turn(text: object, calls: list[Call], usage: object, inputs: list[str], output: str) -> Turn:
    said = str(text or "")
    return Turn(
        said,
        tuple(calls),
        garbled=not calls and bool(_CALL_AS_TEXT.search(said)),
        input_tokens=sum(getattr(usage, name, 0) or 0 for name in inputs),
        output_tokens=getattr(usage, output, 0) or 0,
    )
