"""Keep secrets and personal numbers out of all that is shown, logged or stored."""

import base64
import json
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any
from urllib.parse import quote, quote_plus

from msgspec.structs import replace

from .fieldnames import names_a_time, spelled
from .patterns import lazy
from .replies.files import embedded_text, is_declared_base64, names_base64
from .result import Binary, Error
from .sensitive import MARK, PERSONAL, SECRETS, Nature, Shape, has_digits, nature_of, sketch

__all__ = ["MARK", "Redactor", "find_mark"]

_DEEPEST = 100
_MASKED = ("secret", "token", "personal")
_HIDDEN = (*_MASKED, "hidden")
_TELLTALE = frozenset((*_MASKED, "tail"))
_SCALARS = frozenset((str, int, float, bool, type(None)))
# Inside a `secret` or a `phone` object, these hold the thing itself.
_CONTENTS = frozenset(("value", "data", "text", "plaintext", "key", "number", "raw", "content"))
# Inside a `secrets` or `password` object, these only describe it.
_DESCRIBES = lazy(
    r"(?:^|_)(?:name|user|username|login|email|type|kind|status|state|scopes?|provider|algorithm"
    r"|version|description|label|url|uri|host|region|ref|policy|visibility|last_4|prefix|in|symbol|address)$"
)
_RECORD = frozenset(("id", "name"))
_SETTINGS = frozenset(("enabled", "disabled", "none", "read", "write"))
_SURROGATE = lazy("[\ud800-\udfff]")
type Clean = Callable[[str, Nature], str]


class Redactor:
    """`secrets` gives the credentials in use. `reveal` and `redact` name fields."""

    def __init__(
        self,
        secrets: Callable[[], Iterable[str]],
        *,
        reveal: Iterable[str] = (),
        redact: Iterable[str] = (),
    ) -> None:
        self._secrets = secrets
        self._reveal = frozenset(map(spelled, reveal))
        self._redact = frozenset(map(spelled, redact))

    def revealing(self, fields: Iterable[str]) -> Redactor:
        """One that also shows these fields. Our own credentials are never shown."""
        if not fields:
            return self
        return Redactor(self._secrets, reveal=(*self._reveal, *fields), redact=self._redact)

    def text(self, text: str) -> str:
        text = self._without_credentials(text)
        for shape in _suspects(text):
            text = shape.pattern.sub(shape.mask, text)
        return text

    def value(self, value: Any) -> Any:
        """The value redacted, as plain JSON: a Decimal becomes a string and a Binary its size."""
        # One search of all the strings is much quicker than one of each, and most find nothing.
        names, texts, is_plain = _survey(value)
        joined = "\n\0".join((*names, *texts))
        shapes = [
            each for each in _suspects(joined) if each.pattern.sub(each.mask, joined) != joined
        ]
        has_credentials = self._without_credentials(joined) != joined
        is_clean = is_plain and not shapes and not has_credentials
        if is_clean and self._are_harmless(names):
            return value

        def clean(text: str, nature: Nature) -> str:
            if has_credentials:
                text = self._without_credentials(text)
            for shape in shapes if nature != "paging" else ():
                if nature != "id" or shape is not PERSONAL:
                    text = shape.pattern.sub(shape.mask, text)
            return text

        return self._copy(value, "plain", clean, 0)

    def error(self, error: Error) -> Error:
        return replace(
            error,
            message=self.text(error.message),
            field=self.text(error.field),
            hint=self.text(error.hint),
            code=self.text(error.code),
            candidates=tuple(self.value(error.candidates)),
            others=tuple(map(self.error, error.others)),
        )

    def holds_credential(self, content: bytes) -> bool:
        forms = (form for secret in self._secrets() for form in _forms(secret) if len(form) >= 8)
        return any(form.encode() in content for form in forms)

    def _without_credentials(self, text: str) -> str:
        for secret in sorted(self._secrets(), key=len, reverse=True):
            for form in _forms(secret):
                if form in text:
                    text = _replace(form, text)
        # Half a surrogate pair is valid in JSON, but cannot be written as UTF-8.
        return text if text.isascii() else _SURROGATE.sub("\ufffd", text)

    def _are_harmless(self, names: set[str]) -> bool:
        if self._redact and not self._redact.isdisjoint(map(spelled, names)):
            return False
        return _TELLTALE.isdisjoint(map(nature_of, names))

    def _nature(self, name: str, outer: Nature) -> Nature:
        if self._reveal or self._redact:
            if spelled(name) in self._redact:
                return "hidden"
            if spelled(name) in self._reveal:
                return "paging"
        if outer in _MASKED and name.lower() in _CONTENTS:
            return outer
        return nature_of(name)

    def _copy(self, value: Any, nature: Nature, clean: Clean, depth: int) -> Any:
        if value is None or value is True or value is False:
            return value
        if nature == "hidden" or (nature in _MASKED and _is_sensitive(value, nature)):
            return MARK
        if isinstance(value, str):
            return clean(value, nature)
        if isinstance(value, int | float):
            return value
        if depth > _DEEPEST:
            return "[nested too deeply]"
        if isinstance(value, dict):
            return self._copy_object(value, nature, clean, depth + 1)
        if isinstance(value, list | tuple):
            return [self._copy(each, nature, clean, depth + 1) for each in value]
        if isinstance(value, Binary):
            return {"media_type": value.media_type, "bytes": len(value.content)}
        return format(value, "f") if _is_modest(value) else self.text(str(value))

    def _copy_object(self, value: dict[Any, Any], outer: Nature, clean: Clean, depth: int) -> Any:
        copy, tails = {}, []
        # With no id or name of its own, it is not a record about a secret, but the thing itself.
        is_vault = outer in ("secret", "token") and _RECORD.isdisjoint(value)
        for key, each in value.items():
            nature = self._nature(str(key), outer)
            if is_vault and nature == "plain" and not _describes(str(key)):
                nature = "token"
            copy[clean(str(key), "id")] = self._copy(each, nature, clean, depth)
            if nature == "tail" and isinstance(each, str) and each:
                tails.append(each)
        for name, each in copy.items() if tails else ():
            is_whole = isinstance(each, str) and each not in tails and each.endswith(tuple(tails))
            if is_whole and spelled(name) not in self._reveal:
                copy[name] = MARK
        label = "value" in value and (value.get("name") or value.get("key"))
        if isinstance(label, str):  # such as {"name": "DB_PASSWORD", "value": ...}
            nature = self._nature(label, "plain")
            if nature in _HIDDEN and "value" not in self._reveal:
                copy["value"] = self._copy(value["value"], nature, clean, depth)
        for name in value:
            if is_declared_base64(value, str(name)) and copy.get(name) != MARK:
                copy |= self._cleaned_file(value, name)
        return copy

    def _cleaned_file(self, holder: dict[str, Any], name: str) -> dict[str, str]:
        """The field anew, if the text that it holds in base64 has something to hide."""
        text = embedded_text(holder, name) or ""
        is_revealed = spelled(name) in self._reveal
        cleaned = self._without_credentials(text) if is_revealed else self.text(text)
        return {} if cleaned == text else {name: base64.b64encode(cleaned.encode()).decode()}


def find_mark(value: Any, place: str = "") -> str | None:
    """Where in a call's arguments a redaction mark stands, if anywhere."""
    if isinstance(value, str):
        return place if MARK in value else None
    for key, each in _children(value):
        found = find_mark(each, f"{place}.{key}" if place else str(key))
        if found is not None:
            return found
    return None


def _survey(value: Any) -> tuple[set[str], list[str], bool]:
    """A value's names and strings, and whether it is plain JSON whose names and strings say all."""
    names: set[Any] = set()
    texts: list[str] = []
    is_plain, level = True, [value]
    for _ in range(_DEEPEST + 2):
        inner: list[Any] = []
        for each in level:
            if isinstance(each, str):
                texts.append(each)
            elif type(each) in _SCALARS:
                continue
            elif isinstance(each, dict):
                names.update(each)
                inner += each.values()
            elif isinstance(each, list | tuple):
                inner += each
                is_plain = is_plain and type(each) is list
            else:
                is_plain = False
        level = inner
        if not level:
            break
    has_pairs = "value" in names and ("name" in names or "key" in names)
    written = set(map(str, names))
    has_files = "content" in names and ("encoding" in names or "format" in names)
    has_files = has_files or any(map(names_base64, written))
    return written, texts, is_plain and not (level or has_pairs or has_files) and written == names


def _describes(name: str) -> bool:
    return names_a_time(name) or _DESCRIBES.search(spelled(name)) is not None


def _is_modest(value: Any) -> bool:
    """Whether it is a Decimal that can be written without an exponent."""
    return isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 100


def _children(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list | tuple) else ()


def _is_sensitive(value: Any, nature: Nature) -> bool:
    """Whether a value under a sensitive name is the thing itself, not a count or a label."""
    if isinstance(value, dict | list | tuple) or value == "":
        return False
    if nature == "personal":
        return has_digits(str(value))
    return nature == "secret" or (isinstance(value, str) and value not in _SETTINGS)


def _suspects(text: str) -> Iterator[Shape]:
    # No clue spans lines, and most lines of a log or a list differ only in their digits.
    outline = "\n".join(set(sketch(text).split("\n")))
    for shape in (*SECRETS, PERSONAL):
        for clue in shape.clues:
            if clue in outline:
                yield shape
                break


@lru_cache(maxsize=256)
def _forms(secret: str) -> tuple[str, ...]:
    """A credential as it may be echoed: plain, escaped, in hex, or anywhere inside base64."""
    if len(secret) < 4:
        return ()
    forms = [secret, quote(secret, safe=""), quote(secret), quote_plus(secret)]
    forms += [json.dumps(secret)[1:-1], secret.replace("/", "\\/")]
    raw = secret.encode()
    if len(raw) >= 8:
        forms += [raw.hex(), raw.hex().upper()]
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            forms.append(encode(raw).decode())
            for skipped in range(3):
                whole_groups = (len(raw) - skipped) // 3 * 3
                forms.append(encode(raw[skipped : skipped + whole_groups]).decode())
    return tuple(dict.fromkeys(forms))


def _replace(form: str, text: str) -> str:
    if len(form) >= 8:
        return text.replace(form, MARK)
    return re.sub(rf"(?<![^\W_]){re.escape(form)}(?![^\W_])", MARK, text)  # not inside a word
