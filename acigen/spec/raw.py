"""Parts of a document before they are understood, when any value may be of the wrong type."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from acigen.spec.ir import Diagnostic, InputError, Source

type Raw = dict[str, Any]
type Node = tuple[Any, Source]


class Defect(Exception):
    """A fault in one part of a spec. The nearest reader that can do without the part catches it."""

    def __init__(self, code: str, source: Source, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(code, "warning", source, message, hint)


def unusable(
    code: str, source: Source, message: str, hint: str = "", line: int | None = None
) -> InputError:
    return InputError(Diagnostic(code, "error", source, message, hint, line))


def as_mapping(value: Any) -> Raw:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    """The list, also where a single item was written without one."""
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return str(value) if type(value) in (int, float) else ""


def as_texts(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(as_text, as_list(value))))


def is_true(value: Any) -> bool:
    """Also for the spellings of YAML 1.1, and for a quoted "true"."""
    return value is True or (isinstance(value, str) and value.lower() in ("true", "yes", "on"))


def extensions_of(raw: Raw) -> Raw:
    return {key: value for key, value in raw.items() if key.startswith("x-")}


def suggest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence, with a space before it, that names the nearest choice; or "" if none is near."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=cutoff)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
