"""An encoder under ONNX Runtime: for sentence vectors, entailment or named entities."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

FILE = "model.onnx"


def read_tokenizer(folder: Path) -> Any:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # a "</s>" in someone's text is only text
    return tokenizer


def read_settings(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / "source.json").read_text("utf-8")))


class Encoder:
    """One text at a time: in int8, a batch's texts would change each other's results."""

    def __init__(self, folder: Path) -> None:
        options, settings = onnxruntime.SessionOptions(), read_settings(folder)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(folder / FILE, options)
        self.tokenizer = read_tokenizer(folder)
        self.labels = [label for _, label in sorted(settings["id2label"].items())]
        self.max_tokens: int = settings["max_position_embeddings"]

    def __call__(self, tokens: list[int]) -> NDArray[np.float32]:
        return np.asarray(self._session.run(None, {"tokens": np.array([tokens])})[0][0])
