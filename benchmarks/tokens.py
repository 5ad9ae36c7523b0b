"""Count tokens in o200k_base."""

import json
from functools import cache
from typing import Any

# The encoder refuses long texts. A cut between two pieces costs about one token.
PIECE = 50_000


def count(value: Any) -> int:
    """The tokens of a text, or of any other value as compact JSON."""
    if not isinstance(value, str):
        value = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    pieces = (value[start : start + PIECE] for start in range(0, len(value), PIECE))
    return sum(len(_encoding().encode(piece, disallowed_special=())) for piece in pieces)


@cache
def _encoding() -> Any:
    # It ships the vocabulary, which tiktoken would download.
    import bpe_openai  # type: ignore[import-untyped]

    return bpe_openai.get_encoding("o200k_base")
