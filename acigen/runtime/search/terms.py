"""Text as the terms that are compared."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Chinese, Japanese and Korean
_WORD = re.compile(
    rf"[{_UNSPACED}]+|[A-Z]{{2,}}s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+[a-z]*"
    rf"|[^\W_\da-zA-Z{_UNSPACED}]+"
)
_RUN = re.compile(f"[{_UNSPACED}]+")
_ACCENT = re.compile("[\u0300-\u036f]")

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()  # it keeps state while it works


def words(text: str) -> list[str]:
    """Lower-case words, identifiers split. Text without spaces gives each pair of characters."""
    if text.isascii():
        return [word.lower() for word in _WORD.findall(text)]
    text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return [piece for word in _WORD.findall(text) for piece in _pieces(word.lower())]


def _pieces(word: str) -> list[str]:
    if len(word) > 2 and _RUN.match(word):
        return [word[start : start + 2] for start in range(len(word) - 1)]
    return [word]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


@lru_cache(maxsize=1 << 15)
def terms(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words(text)))
