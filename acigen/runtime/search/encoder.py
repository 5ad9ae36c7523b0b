"""A sentence-embedding model in ONNX, from a folder or the Hugging Face Hub."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

type Vectors = NDArray[np.float32]

_WEIGHTS = "onnx/model.onnx", "model.onnx"
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
_LONGEST = 64  # tokens of one text
_BATCH = 32


@cache
def load_encoder(name: str) -> Encoder:
    """Raises OSError or ValueError, which says why."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if name.startswith((".", "~")) or folder.is_absolute():
            raise OSError("there is no such folder")
        folder = Path(snapshot_download(name, allow_patterns=[*_WEIGHTS, _TOKENIZER, _POOLING]))
    return Encoder(folder)


class Encoder:
    def __init__(self, folder: Path) -> None:
        weights = next((folder / each for each in _WEIGHTS if (folder / each).is_file()), None)
        if weights is None or not (folder / _TOKENIZER).is_file():
            raise OSError(f"it needs {_TOKENIZER}, and {' or '.join(_WEIGHTS)}")
        status = weights.stat()
        self.identity = f"{weights.resolve()} {status.st_size} {status.st_mtime_ns}"
        tokenizer = Tokenizer.from_file(folder / _TOKENIZER)
        tokenizer.truncation, tokenizer.padding = Truncation(max_length=_LONGEST), None
        self._tokenizer = tokenizer.compile()
        pooling = (
            json.loads((folder / _POOLING).read_bytes()) if (folder / _POOLING).exists() else {}
        )
        self._pools_first = pooling.get("pooling_mode_cls_token", False)
        self._session = _session_of(weights)
        self._inputs = [each.name for each in self._session.get_inputs()]

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text. Texts of one length run together, so none is padded."""
        ids = [self._tokenizer.encode(text).ids for text in texts]
        by_length = defaultdict(list)
        for number, each in enumerate(ids):
            by_length[len(each)].append(number)
        vectors: dict[int, Vectors] = {}
        for numbers in map(iter, by_length.values()):
            while batch := list(islice(numbers, _BATCH)):
                vectors.update(zip(batch, self._run([ids[each] for each in batch]), strict=True))
        return np.array([vectors[number] for number in range(len(texts))], dtype=np.float32)

    def _run(self, batch: list[list[int]]) -> Vectors:
        ids = np.array(batch, dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        inputs = {name: known.get(name, np.zeros_like(ids)) for name in self._inputs}
        output = self._session.run(None, inputs)[0]
        if output.ndim == 3:  # a vector for each token
            output = output[:, 0] if self._pools_first else output.mean(axis=1)
        unit: Vectors = output / np.linalg.norm(output, axis=1, keepdims=True)
        return unit


def _session_of(weights: Path) -> Any:
    # Unless told so before it is imported, ONNX Runtime reports its use to its maker.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime  # type: ignore[import-untyped]

    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    except Exception as error:  # its errors have no other base
        raise ValueError(f"{weights.name} is not a usable ONNX model") from error
