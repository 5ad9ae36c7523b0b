"""How a text changed, word by word."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

# Chinese and Japanese have no spaces, so each character counts as a word.
_WORD = re.compile(r"[\u2e80-\u9fff\uff00-\uffef]\s*|[^\s\u2e80-\u9fff\uff00-\uffef]+\s*")
_CONTEXT = 4  # words kept on each side of an edit

type Mark = Callable[[str], str]


def word_diff(old: str, new: str, kept: Mark, removed: Mark, added: Mark) -> str:
    before, after = _WORD.findall(old + " "), _WORD.findall(new + " ")
    pieces = []
    for tag, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if tag == "equal":
            is_first, is_last = i == k == 0, j == len(before) and m == len(after)
            pieces.append(kept(_context(before[i:j], is_first, is_last)))
            continue
        if i < j:
            pieces.append(removed("".join(before[i:j]).strip()))
        if k < m:
            pieces.append(added("".join(after[k:m]).strip()))
    return " ".join(pieces)


def _context(words: list[str], is_first: bool, is_last: bool) -> str:
    head = [] if is_first else words[:_CONTEXT]
    tail = [] if is_last else words[-_CONTEXT:]
    if len(words) > len(head) + len(tail) + 1:
        words = [*head, "… ", *tail]
    return "".join(words).strip()
