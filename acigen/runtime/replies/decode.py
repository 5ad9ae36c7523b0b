"""From the bytes of a reply to JSON, text or Binary, with every digit kept."""

import json
import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from ..effects import Reply
from ..media import BYTES
from ..plan import Step
from ..result import Binary

_TEXT_TYPES = ("xml", "yaml", "javascript", "csv", "diff", "patch", "sql", "toml", "urlencoded")
_JSON_LINES = ("ndjson", "jsonl", "jsonlines", "json-seq")
_FINAL_ZERO = re.compile(rb"\.[0-9]0[,}\s]")
_TWO_PLACES = re.compile(rb": ?(-?[0-9]{1,13}\.[0-9]0)[,}\s]")


class Unreadable(ValueError):
    """The reply is not what it claims to be."""


def _exact(digits: str) -> float | Decimal:
    """A float, unless that would change the number."""
    number = float(digits)
    if repr(number) == digits or Decimal(repr(number)) == Decimal(digits):
        return number
    return Decimal(digits)


_JSON = json.JSONDecoder(parse_float=_exact, parse_constant=str, strict=False)


def padded_numbers(content: bytes) -> dict[float, str]:
    """The numbers written as prices are, with two places, of which a float would drop the last."""
    found = _TWO_PLACES.findall(content) if _FINAL_ZERO.search(content) else ()
    return {float(digits): digits.decode() for digits in found}


def media_type_of(reply: Reply) -> str:
    return reply.headers.get("content-type", "").partition(";")[0].strip().lower()


def text_of(reply: Reply) -> str:
    charset = _charset(reply.headers.get("content-type", ""))
    return reply.content.decode(charset, "replace").removeprefix("\ufeff")


def as_text(content: bytes) -> str | None:
    """The content of a file whose type nobody gave, if it is text."""
    try:
        return None if b"\0" in content else content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None


def parse_json(text: str) -> Any:
    try:
        return _JSON.decode(text)
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    except ValueError, ArithmeticError:
        raise Unreadable(f"is cut short or is not valid JSON ({len(text)} characters)") from None


def decode(reply: Reply, step: Step) -> Any:
    """The body of a successful reply. Its own media type decides, whatever the spec declares."""
    if not reply.content:
        return None
    media_type = media_type_of(reply)
    if not _is_text(media_type, reply):
        return Binary(reply.content, media_type or BYTES, _filename(reply))
    text = text_of(reply)
    if "\0" in text[:1000] and "\ufffd" in text[:1000]:  # bytes, under the label of text
        return Binary(reply.content, BYTES, _filename(reply))
    if media_type.endswith(_JSON_LINES):
        return [parse_json(line.lstrip("\x1e")) for line in text.split("\n") if line.strip()]
    start = text.lstrip()[:15].lower()
    claims_json = media_type.endswith("json") and ".raw" not in media_type
    if claims_json and not start:
        return None
    if not claims_json and media_type and not _expects_json(step):
        return text
    if start.startswith(("<!doctype html", "<html")) and _expects_json(step):
        raise Unreadable("is a web page, not the API's JSON")
    if not claims_json and not start.startswith(("{", "[")):
        return text
    try:
        return parse_json(text)
    except Unreadable:
        if claims_json and start.startswith(("{", "[", '"')):
            raise
        return text  # such as a bare OK


def _is_text(media_type: str, reply: Reply) -> bool:
    if media_type.endswith("json") and ".raw" not in media_type:
        return True
    if media_type.startswith("text/") or media_type.endswith(_TEXT_TYPES + _JSON_LINES):
        return True
    unlabelled = not media_type or "json" in media_type
    return unlabelled and as_text(reply.content) is not None


def _expects_json(step: Step) -> bool:
    declared = (step.returns or {}).get("type")
    structured = step.returns is not None and (
        "$ref" in step.returns or declared in ("object", "array")
    )
    return (structured or step.paging is not None) and (not step.accept or "json" in step.accept)


@lru_cache(maxsize=64)
def _charset(content_type: str) -> str:
    import httpx2

    return (
        httpx2.Response(200, headers={b"content-type": content_type.encode()}).encoding or "utf-8"
    )


def _filename(reply: Reply) -> str:
    from email.message import Message

    message = Message()
    message["content-disposition"] = reply.headers.get("content-disposition", "")
    return message.get_filename("").replace("\\", "/").rpartition("/")[2]
