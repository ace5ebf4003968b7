"""A trained tagger: labels for each word of a text and, optionally, a pointer to another word."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reteller.inference.sessions import open_session

FORMAT_VERSION = 1
UNKNOWN = 0
POINTER = "pointer"


@lru_cache(maxsize=20_000)
def features(word: str) -> tuple[str, str, str, str]:
    """The word, then what is left to go by when it is unknown: two endings and its shape."""
    plain = re.sub(r"\d", "0", word.lower().replace("’", "'"))
    shape = "".join("X" if c.isupper() else "x" if c.isalpha() else c for c in word)
    shape = re.sub(r"(.)\1{2,}", r"\1\1", re.sub(r"\d", "0", shape))
    return plain, f"-{plain[-3:]} ", f"-{plain[-1:]}  ", f"{shape} shape"


def encode(words: Sequence[str], vocabulary: Mapping[str, int]) -> NDArray[np.int64]:
    """Feature numbers, (words, 4)."""
    rows = [[vocabulary.get(feature, UNKNOWN) for feature in features(word)] for word in words]
    return np.array(rows, dtype=np.int64)


@dataclass(frozen=True)
class Tagging:
    """Probabilities for each word: (words, labels) for a head, (words, words) for the pointer."""

    labels: Mapping[str, Sequence[str]]
    probabilities: Mapping[str, NDArray[np.float32]]

    def best(self, head: str) -> list[str]:
        return [self.labels[head][index] for index in self.probabilities[head].argmax(axis=1)]


class Tagger:
    """One ONNX file, which carries its vocabulary, labels and format version as metadata."""

    def __init__(self, path: Path) -> None:
        self._session, metadata = open_session(path, FORMAT_VERSION)
        self._vocabulary = {name: i for i, name in enumerate(json.loads(metadata["vocabulary"]))}
        self._labels = json.loads(metadata["labels"])
        self._heads = [output.name for output in self._session.get_outputs()]

    def __call__(self, words: Sequence[str]) -> Tagging:
        outputs = self._session.run(None, {"features": encode(words, self._vocabulary)[None]})
        return Tagging(self._labels, {h: o[0] for h, o in zip(self._heads, outputs, strict=True)})
