"""How many tokens a text costs, without a tokenizer's vocabulary."""

import re

from .patterns import lazy

# Roughly the pieces that o200k_base keeps whole.
_PIECE = lazy(
    r"""[ _./-]?[A-Z]?[a-z]{1,9}
    | [ _]?[A-Z]{1,3}
    | [0-9]{1,3}
    | \ ?[!-/:-@\[-`{-~]{1,3}\n?
    | \ ?[\u0400-\u04ff]{1,3}
    | \ {1,16} | \n+ | .""",
    re.VERBOSE,
)
# Hashes and encoded bytes are not words, and break into shorter pieces.
_NO_WORD = lazy(
    r"[a-z][A-Z]{2}|[A-Z][0-9]|[0-9][A-Za-z]{3}|[^\x00-\u04ff\u2000-\u206f\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]"
)


def estimate(text: str) -> int:
    """Close to the count in o200k_base, and rarely under it."""
    pieces = len(_PIECE.findall(text))
    return pieces + pieces // 25 + len(_NO_WORD.findall(text))


def fits(text: str, tokens: int) -> bool:
    """Whether the text is within a budget. Very short and very long texts are not counted."""
    if len(text) * 2 <= tokens:
        return True
    return len(text) <= tokens * 8 and estimate(text) <= tokens
