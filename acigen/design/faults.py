"""Mistakes in acigen.yaml that show only against the specs."""

from collections.abc import Iterable

from acigen.spec.ir import Diagnostic, InputError, Source
from acigen.spec.raw import suggest

# The passes do not know where the file is; whoever read it puts in its path.
CONFIG = Source("acigen.yaml")


def stale(source: Source, kind: str, word: str, choices: Iterable[str]) -> InputError:
    message = f"there is no {kind} {word!r}.{suggest(word, sorted(choices))}"
    hint = "`acigen explain` lists the tools, their operations and their arguments"
    return InputError(Diagnostic("stale-selector", "error", source, message, hint))


def refused(source: Source, message: str, hint: str = "") -> InputError:
    return InputError(Diagnostic("bad-override", "error", source, message, hint))
