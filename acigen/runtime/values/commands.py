"""Command lines: one allowed program, with no shell and no option that writes or runs."""

import re
import shlex
from collections.abc import Sequence
from typing import Any

from ..nearest import nearest
from .programs import MOST_OPERANDS, OUTPUT_IS_A_FORMAT, UNSAFE_EVERYWHERE, UNSAFE_OPTIONS
from .refusal import Refused, quoted

_LONGEST = 4000
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
# Refused even in quotes, since a backend may pass the line through a second shell.
_SUBSTITUTION = re.compile(r"`|\$[({\w@*#?!$-]|[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029]")
_OPERATOR = re.compile(r"[;&|<>()$\\*?\[\]{}]|(?<!\S)[#~!]|[^\S \t]")


def read_command(value: Any, allow: Sequence[str], deny: Sequence[str] = ()) -> list[str]:
    """The words of a command, given as a line or as a list."""
    try:
        words = _split(value)
        _check_words(words, allow, deny)
    except Refused as refusal:
        hint = f"{refusal.hint} Allowed: {', '.join(allow)}.".lstrip()
        raise Refused(refusal.message, hint, refusal.candidates) from None
    return words


def _split(value: Any) -> list[str]:
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        # A backend may join the words without quoting them.
        _refuse_shell(" ".join(value), bare=re.sub(r"[*?\[\]{}]", "", " ".join(value)))
        return list(value)
    if not isinstance(value, str):
        raise Refused(f"must be a command line, not {quoted(value)}.")
    line = value.strip()
    _refuse_shell(line, bare=_QUOTED.sub("x", line[:_LONGEST]))
    try:
        return shlex.split(line)
    except ValueError:
        raise Refused("has a quote that is not closed.") from None


def _refuse_shell(line: str, bare: str) -> None:
    if len(line) > _LONGEST:
        raise Refused(f"is longer than {_LONGEST} characters.")
    # An escaped quote would make the shell and this check disagree on what is quoted.
    if found := _SUBSTITUTION.search(line) or re.search(r'\\"', line) or _OPERATOR.search(bare):
        hint = "Run one program, with no pipe, redirection, variable or wildcard."
        raise Refused(f"cannot hold the shell syntax {quoted(found[0])}.", hint)


def _check_words(words: list[str], allow: Sequence[str], deny: Sequence[str]) -> None:
    starts = [start for start in map(str.split, allow) if start and words[: len(start)] == start]
    if not starts:
        asked = " ".join(words[:2])
        hint = "Put options after the subcommand." if " -" in asked and _known(words, allow) else ""
        raise Refused(f"cannot run {quoted(asked)}.", hint, nearest(asked, allow))
    start = max(starts, key=len)
    program, rest = start[0].rpartition("/")[2], words[len(start) :]
    names = (program, " ".join([program, *start[1:2]]))
    unsafe = list(deny)
    unsafe += [each for name in names for each in UNSAFE_OPTIONS.get(name, "").split()]
    for word in rest:
        name = word.partition("=")[0]
        writes = name in UNSAFE_EVERYWHERE or (
            name == "--output" and program not in OUTPUT_IS_A_FORMAT
        )
        if writes or any(_is_option(word, option) for option in unsafe):
            raise Refused(f"cannot use {quoted(word)}, which may write or run something.")
    operands = [word for word in rest if not word.startswith(("-", "+")) or word == "-"]
    for name in names:
        if len(operands) > MOST_OPERANDS.get(name, len(operands)):
            raise Refused(f"cannot give {name} {quoted(operands[-1])}, which it may write.")


def _known(words: list[str], allow: Sequence[str]) -> bool:
    return any(each.split()[:1] == words[:1] for each in allow)


def _is_option(word: str, option: str) -> bool:
    """Whether a program may read `word` as `option`: abbreviated, bundled or with its value."""
    name = word.partition("=")[0]
    if option.endswith("*"):
        return name.startswith(option[:-1]) or _is_option(word, option[:-1])
    if option.startswith("--"):
        return len(name) > 2 and option.startswith(name)
    if len(option) == 2 and option.startswith("-"):
        return bool(re.match(rf"-[A-Za-z0-9]*{re.escape(option[1])}", word))
    return name == option
