"""What the annotations of a module refer to, and so what it imports."""

import re
from collections.abc import Iterable

from .layout import STRING, bracketed
from .names import RUNTIME, STANDARD

OWN = "models."  # put before each name that models.py defines

_OWN = re.compile(rf"({STRING.pattern})|{re.escape(OWN)}")
_NAME = re.compile(rf"{STRING.pattern}|\.\w+|(\w+)")


def local(annotation: str) -> str:
    """The annotation as models.py itself writes it."""
    if "Literal[" in annotation:
        return _OWN.sub(r"\1", annotation)
    return annotation.replace(OWN, "")


def own_names(annotations: Iterable[str]) -> list[str]:
    return re.findall(rf"{re.escape(OWN)}(\w+)", " ".join(annotations))


def imports(annotations: Iterable[str]) -> str:
    """The import statements for these annotations, in the order that isort gives."""
    used = set(_NAME.findall("\n".join(set(annotations))))
    standard = [_import(module, names, used) for module, names in STANDARD.items()]
    sections = "\n".join(filter(None, standard)), _import("._runtime", RUNTIME, used)
    return "\n\n".join(filter(None, sections))


def import_from(module: str, names: list[str]) -> str:
    statement = bracketed(f"from {module} import (", names, ")", 0)
    return statement if "\n" in statement else f"from {module} import {', '.join(names)}"


def _import(module: str, names: Iterable[str], used: set[str]) -> str:
    wanted = [name for name in names if name in used]
    return import_from(module, wanted) if wanted else ""
