"""Diagnostics as text for a terminal."""

from collections import Counter
from collections.abc import Iterable

from acigen.spec.ir import Diagnostic
from acigen.spec.lines import line_of

SHOWN_PER_CODE = 10


def render(diagnostics: Iterable[Diagnostic]) -> str:
    """Errors first. Past the first few warnings of one code, the rest are only counted."""
    ordered = sorted(dict.fromkeys(diagnostics), key=lambda each: each.level != "error")
    seen: Counter[str] = Counter()
    lines = []
    for diagnostic in ordered:
        if diagnostic.level == "warning":
            seen[diagnostic.code] += 1
        if seen[diagnostic.code] <= SHOWN_PER_CODE:
            lines += _lines(diagnostic)
    for code, count in seen.items():
        if count > SHOWN_PER_CODE:
            lines.append(f"... and {count - SHOWN_PER_CODE:,} more of warning[{code}]")
    return "\n".join(map(_printable, lines))


def _lines(diagnostic: Diagnostic) -> list[str]:
    source = diagnostic.source
    line = diagnostic.line or line_of(source)
    place = str(source)
    if line:
        place = f"{source.file}:{line}" + (f" #{source.pointer}" if source.pointer else "")
    lines = [place, f"  {diagnostic.level}[{diagnostic.code}]: {diagnostic.message}"]
    if diagnostic.hint:
        lines += f"  hint: {diagnostic.hint}".replace("\n", "\n    ").split("\n")
    return lines


def _printable(text: str) -> str:
    """A spec's text must not steer the terminal or start a line of its own."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
