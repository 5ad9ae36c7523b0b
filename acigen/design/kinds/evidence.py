"""What a spec says about one value, in the form that the rules read."""

import html
import re
from functools import lru_cache
from typing import Any

from msgspec import UNSET, Struct

from acigen.design.fields import Field
from acigen.design.words import words
from acigen.runtime.arguments.rules import RANGE_KEYS
from acigen.spec.ir import Schema

BY_NAME = "its name gives the unit"  # the reason of a rule

_READ = 2000  # characters of a description
_NUMBERS = (("integer",), ("number",))
_DIGITS = re.compile(r"-?\d{1,30}(\.\d{1,30})?", re.ASCII)
_MARKUP = (
    (re.compile(r"</?(?:code|tt|samp)>", re.I), "`"),
    (re.compile(r"<li\b[^<>]*>", re.I), "\n- "),
    (re.compile(r"</?(?:br|p|ul|ol|div|tr)\b[^<>]*>", re.I), "\n"),
    (re.compile(r"</?(?:a|b|i|em|strong|span|li|font)\b[^<>]*>|\*\*|\r", re.I), ""),
    (re.compile(r"(?<![\w*])\*([\w-]+)\*(?![\w*])"), r"`\1`"),
    (re.compile(r"\[([^\]\[]*)\]\([^()]*\)"), r"\1"),
    (re.compile(r"`[\"']([^`]*)[\"']`"), r"`\1`"),
    (re.compile(r"[ \t\xa0]{2,}|[\t\xa0]"), " "),
)
_PUNCTUATION = str.maketrans("“”‘’（）：，；、＝", "\"\"''():,;,=")


class Evidence(Struct, frozen=True):
    """For an array, this is about its items. Equal evidence gives the same rule, so it is cached."""

    name: tuple[str, ...]  # the words of the wire name
    type: str
    format: str
    text: str  # the description, without markup
    lower: str
    samples: tuple[str, ...]  # the default and the examples
    whole: bool  # the text describes this value, and not a list of them
    minimum: float | None
    maximum: float | None
    pattern: str

    @property
    def numeric(self) -> bool:
        """Whether the wire takes a number, perhaps in a string."""
        if self.type != "string":
            return True
        plain = self.format in ("", "string", "int32", "int64", "uint64", "unix-time")
        lettered = self.pattern and re.search(r"(?<!\\)[a-zA-Z:]", self.pattern)
        return plain and not lettered and len(self.numbers) == len(self.samples)

    @property
    def numbers(self) -> list[float]:
        return [float(each) for each in self.samples if _DIGITS.fullmatch(each)]

    def on_wire(self, digits: str) -> Any:
        return digits if self.type == "string" else int(digits)


def value_of(field: Field) -> Schema:
    """The schema that a rule is about: for an array, that of its items."""
    schema = field.schema
    return schema.items if schema.types == ("array",) and schema.items else schema


def evidence_of(field: Field) -> Evidence | None:
    """None for a value that no rule is about, such as a boolean or an object."""
    value = value_of(field)
    whole = value is field.schema
    value = (value.variants and _number_in_union(value)) or value
    types = value.types or ("string",)
    if len(types) > 1 and set(types) == {"integer", "number"}:
        types = ("number",)
    simple = len(types) == 1 and types[0] in ("string", "integer", "number") and not value.variants
    if not (simple or value.enum) or value.format == "binary":
        return None
    text = _without_markup(field.description or value.description)
    given = (*field.examples, value.default) if whole else (*value.examples, value.default)
    return Evidence(
        words(field.binding.wire),
        types[0],
        value.format,
        text,
        text.lower(),
        tuple([_as_text(each) for each in given if each not in (UNSET, None, "", "string")]),
        whole,
        value.limits.get("minimum"),
        value.limits.get("maximum"),
        value.limits.get("pattern", ""),
    )


def _as_text(sample: Any) -> str:
    return str(sample).lower() if isinstance(sample, bool) else str(sample)


def _number_in_union(schema: Schema) -> Schema | None:
    """The number, where the other variants are only keywords or a range such as {"gte": 5}."""
    numbers = [each for each in schema.variants if each.types in _NUMBERS and not each.enum]
    others = (each for each in schema.variants if each not in numbers)
    if len(numbers) == 1 and all(_is_keyword(each) or _is_range(each) for each in others):
        return numbers[0]
    return None


def _is_keyword(schema: Schema) -> bool:
    return bool(schema.enum) and schema.types == ("string",)


def _is_range(schema: Schema) -> bool:
    return bool(schema.properties) and schema.properties.keys() <= RANGE_KEYS


@lru_cache(maxsize=1 << 14)
def _without_markup(description: str) -> str:
    text = description[:_READ]
    if not text.isascii():
        text = text.translate(_PUNCTUATION)
    if re.search(r"[<*\[\r\t\xa0]|`[\"']|  ", text):
        for pattern, replacement in _MARKUP:
            text = pattern.sub(replacement, text)
    return html.unescape(text).strip()
