"""The packaged encoder: what each word of a sentence is, hangs on, asserts and refers to."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reteller.inference.pieces import Encoded, Pieces, generic
from reteller.inference.sessions import open_session

FORMAT_VERSION = 1
MODELS = Path(__file__).parent / "models"
NETWORK, MEANINGS = "annotator.onnx", "meanings.npy"
TAG, RELATION, ROLE, PART = "tag", "relation", "role", "part"
NEUTRAL = "NEUTRAL"
MOVING, ORDERING = ("UP", "DOWN", "FLAT"), ("RANK", "HISTORY", "QUANT")
OCCASIONAL = ("CAUSE", "EVENT", "OUTLOOK")
ROLES = (NEUTRAL, *MOVING, *ORDERING, "JUDGE", *OCCASIONAL)
PARTS = (
    "level", "base", "change", "gap", "share", "ratio", "sum", "mean", "count", "length", "fixed",
    "outside",
)  # fmt: skip
LONGEST = 120  # words that are read at once: their pieces have to fit the encoder's 512 places

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Annotation:
    """Of one sentence. Each array has a row for each word."""

    labels: Mapping[str, Sequence[str]]
    chances: Mapping[str, Floats]  # of each head's labels
    arcs: Floats  # the chance that each other word governs it; for the root, itself
    standing: float  # the chance that the sentence would stand in any period's report
    about: Floats  # the chance that each other word names a label of the table that it is of
    implied: Floats  # scores the meanings of labels that no word names

    def best(self, head: str) -> list[str]:
        return [self.labels[head][index] for index in self.chances[head].argmax(axis=1)]


class Annotator:
    def __init__(self, folder: Path) -> None:
        self._session, metadata = open_session(folder / NETWORK, FORMAT_VERSION)
        self._pieces = Pieces(Tokenizer.from_str(metadata["tokenizer"]))
        self._labels: dict[str, list[str]] = json.loads(metadata["labels"])
        self._folder = folder
        self._remembered = lru_cache(maxsize=512)(self._annotate)

    def __call__(self, words: Sequence[str]) -> Annotation:
        """A sentence that differs from an earlier one only in its figures costs nothing."""
        return self._remembered(tuple(map(generic, words)))

    def meanings(self, texts: Sequence[str]) -> Floats:
        return self._pieces.meanings(texts, self._table)

    @cached_property
    def _table(self) -> NDArray[np.int8]:
        table: NDArray[np.int8] = np.load(self._folder / MEANINGS, mmap_mode="r").view(np.ndarray)
        return table

    def _annotate(self, words: tuple[str, ...]) -> Annotation:
        """An overlong sentence is read in stretches, each with a root of its own."""
        runs = [self._run(stretch) for stretch in _stretches(words)]
        *chances, arcs, standing, about, implied = zip(*runs, strict=True)
        return Annotation(
            self._labels,
            dict(zip(self._labels, map(np.concatenate, chances), strict=True)),
            _along_diagonal(arcs),
            float(min(standing)),
            _along_diagonal(about),
            np.concatenate(implied),
        )

    def _run(self, words: Sequence[str]) -> list[Floats]:
        """One sentence a call: in int8, a batch's other sentences would sway its results."""
        encoded = self._pieces.encode(words)
        inputs = {name: np.array([getattr(encoded, name)], np.int64) for name in Encoded._fields}
        return [output[0] for output in self._session.run(None, inputs)]


def _stretches(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Each ends at a pause, where there is one."""
    while len(words) > LONGEST:
        end = max((at for at in range(1, LONGEST + 1) if words[at - 1] in ",;"), default=LONGEST)
        yield words[:end]
        words = words[end:]
    yield words


def _along_diagonal(blocks: Sequence[Floats]) -> Floats:
    size = sum(map(len, blocks))
    whole, at = np.zeros((size, size), dtype=np.float32), 0
    for block in blocks:
        whole[at : at + len(block), at : at + len(block)] = block
        at += len(block)
    return whole


@cache
def packaged() -> Annotator:
    return Annotator(MODELS)
