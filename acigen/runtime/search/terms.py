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

_PARTICLES = re.compile("[的了吗呢吧把我]")  # Chinese words that only part others

type Terms = tuple[str, ...]

FILLERS = frozenset(
    "a about after again all also am an and any anything are as at be because been before being"
    " but by can could d did didn do does doesn don each every for from had has have he her here"
    " him his how i if in into is isn it its just let ll m more need no not of on one only or our"
    " ours out please re s she should so some something still t than that the their them then"
    " there these they this those to too up us ve via want was we were what when where whether"
    " which while why will with would yet you your".split()
)

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()  # it keeps state while it works


def words(text: str) -> list[str]:
    """Lower-case words, identifiers split. Text without spaces gives each pair of characters."""
    if text.isascii():
        return [word.lower() for word in _WORD.findall(text)]
    text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    found = _WORD.findall(_PARTICLES.sub(" ", text))
    return [piece for word in found for piece in _pieces(word.lower())]


def _pieces(word: str) -> list[str]:
    if len(word) > 2 and _RUN.match(word):
        return [word[start : start + 2] for start in range(len(word) - 1)]
    return [word]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


@lru_cache(maxsize=1 << 15)
def terms(text: str) -> Terms:
    return tuple(map(stem, words(text)))


@lru_cache(maxsize=1 << 15)
def content(text: str) -> Terms:
    """The terms that carry a meaning."""
    return tuple(stem(word) for word in words(text) if word not in FILLERS)
