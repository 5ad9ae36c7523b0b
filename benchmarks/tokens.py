"""Count tokens in o200k_base."""

import json
from functools import cache
from typing import Any


def count(value: Any) -> int:
    """The tokens of a text, or of any other value as compact JSON."""
    if not isinstance(value, str):
        value = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    return len(_encoding().encode(value, disallowed_special=()))


@cache
def _encoding() -> Any:
    import bpe_openai  # ships the vocabulary, which tiktoken would download

    return bpe_openai.get_encoding("o200k_base")
