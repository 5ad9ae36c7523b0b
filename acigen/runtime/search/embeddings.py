"""How near in meaning a request is to each operation."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..state.store import state_folder
from .encoder import Encoder, Vectors, load_encoder
from .entries import Entry

_NEAREST = 200


class Meanings:
    def __init__(self, model: str, entries: Sequence[Entry], name: str) -> None:
        """`name` is the tool set's, under which its vectors are kept."""
        self._encoder = load_encoder(model)
        texts = [text for entry in entries for text in _texts_of(entry)]
        vectors = _vectors_of(texts, self._encoder, name)
        self._vectors = vectors[0::2] + vectors[1::2]

    def closeness(self, query: str) -> dict[int, float]:
        """By the numbers of the nearest entries: how much nearer each is than all the others."""
        # Not `@`, whose pool of threads costs more than this little work.
        cosines = np.einsum("ij,j->i", self._vectors, self._encoder.encode([query])[0])
        nearest = np.argsort(-cosines, kind="stable")[:_NEAREST]
        # In standard deviations, since each model has a scale of its own.
        leads = (cosines[nearest] - cosines[nearest[-1]]) / (cosines.std() or 1)
        return dict(zip(nearest.tolist(), leads.tolist(), strict=True))


def _texts_of(entry: Entry) -> tuple[str, str]:
    """A long one, and a short one that no stray prose can dilute."""
    tool, step = entry.tool, entry.step
    name = f"{tool.name} {step.part}".replace("_", " ").strip()
    prose = () if entry.is_facet else (tool.description.purpose, *tool.requests)
    whole = " ".join(dict.fromkeys(filter(None, (f"{name}:", step.summary, *prose))))
    return whole, step.summary or name


def _vectors_of(texts: list[str], encoder: Encoder, name: str) -> Vectors:
    """Only texts that were not seen before are encoded, so roles and new versions cost little."""
    file = state_folder() / "embeddings" / f"{_digest(f'{encoder.identity} {name}')}.npy"
    known = _read(file)
    keys = list(map(_digest, texts))
    if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        known.update(zip(missing, encoder.encode(list(missing.values())), strict=True))
        with suppress(OSError):  # where nothing can be written, each process encodes anew
            _write(file, known)
    return np.array([known[key] for key in keys])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def _read(file: Path) -> dict[str, Vectors]:
    try:
        rows = np.load(file)
    except OSError, ValueError, EOFError:  # absent or damaged: it is made again
        return {}
    return dict(zip(rows["key"].tolist(), rows["vector"], strict=True))


def _write(file: Path, known: dict[str, Vectors]) -> None:
    width = len(next(iter(known.values())))
    rows = np.array(list(known.items()), dtype=[("key", "U24"), ("vector", "f4", width)])
    file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.parent.mkdir(exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        np.save(draft, rows)
    os.replace(draft.name, file)
