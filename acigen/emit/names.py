"""Python names that collide with nothing in the generated package."""

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache

from acigen.design.words import singular, words

# What generated code imports, by the module that it comes from.
STANDARD = {
    "datetime": ("date", "datetime", "timedelta"),
    "decimal": ("Decimal",),
    "pathlib": ("Path",),
    "typing": ("Any", "Literal", "NotRequired", "Required", "TypedDict"),
}
RUNTIME = ("UNSET", "Base", "Binary", "Result", "Unset", "models")
IMPORTED = frozenset(RUNTIME).union(*STANDARD.values())

# A method of one of these names would hide it from the annotations that follow.
IN_ANNOTATIONS = IMPORTED | {"bool", "bytes", "dict", "float", "int", "list", "str"}

_DEVICES = "aux con nul prn com1 com2 com3 com4 lpt1 lpt2 lpt3"  # no file on Windows has these
TAKEN_MODULES = frozenset({"models", "runtime", "schemas", *_DEVICES.split()})

_LONGEST_TYPE = 48
_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9_]")
_PARTS = re.compile(r".[^A-Z]*")


def identifier(name: str, taken: Container[str]) -> str:
    """The name, with an underscore added where it is a keyword or taken."""
    name = _NOT_IN_NAMES.sub("_", name).lstrip("_")
    if not name[:1].isalpha():
        name = "n" + name
    while keyword.iskeyword(name) or name in taken:
        name += "_"
    return name


def identifiers(names: Iterable[str], reserved: Iterable[str]) -> dict[str, str]:
    """A distinct identifier for each name. A name that needs no change gets none."""
    taken = set(reserved)
    chosen = {}
    for name in sorted(names, key=lambda name: (identifier(name, taken) != name, name)):
        chosen[name] = identifier(name, taken)
        taken.add(chosen[name])
    return chosen


def is_attribute(key: str) -> bool:
    """Whether a key of a TypedDict can be written as a field of a class."""
    return (
        key.isidentifier()
        and unicodedata.is_normalized("NFKC", key)
        and not keyword.iskeyword(key)
        and not key.startswith("__")
    )


def has_ambiguous(names: Iterable[str]) -> bool:
    """Whether linters must be told to accept a name that looks like a digit."""
    return not {"l", "I", "O"}.isdisjoint(names)


@lru_cache(maxsize=4096)
def camel(text: str) -> str:
    if text.isascii() and text.isalnum() and text[0].isupper():
        return text
    return "".join(word.capitalize() for word in words(text) if word.isascii() and word.isalnum())


def item_name(name: str) -> str:
    """The name of one item of a list: OrderLine for OrderLines."""
    last = _PARTS.findall(name)[-1]
    one = singular(last.lower()).capitalize()
    return name + "Item" if one == last else name.removesuffix(last) + one


class TypeNames:
    """Gives out the names of models.py, each once."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._uses: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        if len(wanted) < 2 or not wanted[0].isalpha():
            wanted = "Model" + wanted
        if wanted in IMPORTED or keyword.iskeyword(wanted):
            wanted += "Model"
        name = stem = _shortened(wanted)
        while name in self._taken:
            self._uses[stem] += 1
            name = f"{stem}{self._uses[stem] + 1}"
        self._taken.add(name)
        return name


def _shortened(name: str) -> str:
    """Drop words from the middle, where a nested type's name says least."""
    if len(name) <= _LONGEST_TYPE:
        return name
    parts = _PARTS.findall(name)
    while len(parts) > 2 and sum(map(len, parts)) > _LONGEST_TYPE:
        del parts[len(parts) // 2]
    return "".join(parts)[:_LONGEST_TYPE]
