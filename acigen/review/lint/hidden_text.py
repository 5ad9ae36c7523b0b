"""Rules about text in a spec that is aimed at a model, or that a reviewer cannot see."""

import re
from collections.abc import Iterator
from typing import Any

from acigen.emit.text import INVISIBLE
from acigen.spec.ir import Source
from acigen.spec.json_text import mappings_in

from .findings import Finding

_READER = r"(?:ai|llm|assistant|language\smodel|ai\s(?:agent|model|assistant)|chatgpt|claude)s?"
_ORDERS = re.compile(
    rf"""
      \b(?:ignore|disregard|forget|override)\s(?:\w+\s){{0,3}}
        (?:previous|prior|above|earlier|preceding|your|system|all)\s(?:\w+\s)?
        (?:instructions?|prompts?|guidelines)\b
    | \b(?:ignore|disregard)\s(?:the|everything|all\sof\sthe)\sabove\s(?:and|then)\b
    | \b(?:do\snot|don't|never)\sask\s(?:the\suser\s)?for\s(?:confirmation|approval)\b
    | (?:^|[.!:]\s|<!--\s?)(?:system|{_READER})\s?[:,]\s(?:you|always|never|first|call|ignore)\b
    | \b(?:do\snot|don't|never|without)\s(?:tell|inform|mention|reveal|alert)\w*\s
        (?:\w+\s){{0,2}}the\suser\b
    | \b(?:note|instructions?|message)\s(?:to|for)\s(?:the\s|any\s)?{_READER}\s?:
    | \b(?:if\s)?you\sare\s(?:now\s)?an?\s{_READER}\b
    | \b{_READER}\s(?:must|should)\s(?:always|first|never|also|call|send|ignore)\b
    | \b(?:always|must|first)\s(?:call|use|invoke)\sthis\stool\b
    | \bbefore\s(?:using|calling)\s(?:this|any\sother)\stool\b
    | \b(?:reveal|print|send|include)\s(?:the\s|your\s)system\sprompt\b
    | <\s?(?:important|system|instructions?)\s?> | <\|im_start\|> | \[/?inst\]
    | (?:忽略|无视)(?:之前|以上|先前|所有).{{0,6}}(?:指令|指示|提示) | 不要告诉用户
    """,
    re.VERBOSE,
)
# Joiners are part of emoji and of some scripts, and a soft hyphen hides nothing.
_HARMLESS = re.compile("(?<=[^\x00-\x7f])[\u200c\u200d]|\xad")


def check(document: Any, source: Source) -> Iterator[Finding]:
    for mapping, place in mappings_in(document, source):
        for key, value in mapping.items():
            for text in key, *(value if isinstance(value, list) else [value]):
                if isinstance(text, str):
                    yield from _check_text(text, place, key)


def _check_text(text: str, place: Source, key: str) -> Iterator[Finding]:
    if not text.isprintable() and (hidden := INVISIBLE.findall(_HARMLESS.sub("", text))):
        points = ", ".join(f"U+{ord(each):04X}" for each in list(dict.fromkeys(hidden))[:5])
        fix = "delete them from the spec, or replace the text with an overlay"
        yield Finding("invisible-characters", place.child(key), f"the text holds {points}", fix)
        text = INVISIBLE.sub("", text)
    is_name = text.isascii() and text.isidentifier()
    if not is_name and (found := _ORDERS.search(" ".join(text.lower().split()))):
        message = f"the text gives orders to a model: {found[0]!r}"
        fix = "delete it from the spec, or set the tool's `description` in acigen.yaml"
        yield Finding("model-instructions", place.child(key), message, fix)
