"""A trained bi-aspect network: a folder with its encoder and its decoder's step, in ONNX."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reteller.errors import InputError
from reteller.inference.beam import Search, beam_search
from reteller.inference.sessions import open_halves
from reteller.inference.sources import (
    END,
    MOST_PLAYERS,
    START,
    Numbers,
    Source,
    View,
    Vocabulary,
    Wording,
    pad_sources,
)

FORMAT_VERSION = 2  # in 1, no decoder keeps its place, and each team has `MOST_PLAYERS` rows
MEMORY = ("fusion", "record_mask", "words", "word_mask")
STATE = ("hidden", "cell", "look")  # only a decoder that keeps its place has the last

# From one input's texts so far, (beams, length), to what may follow: (beams, words + records).
Constraint = Callable[[Numbers], NDArray[np.bool_]]


class Affinity(NamedTuple):
    pointers: NDArray[np.float32]  # A^W, how well each record suits each word: (words, records)
    selection: NDArray[np.float32]  # how likely a text is to give each record: (records,)


class BiAspectModel:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._encoder, self._decoder, metadata = open_halves(folder, FORMAT_VERSION)
        if "written" not in metadata:
            raise InputError(f"{folder} holds no bi-aspect network")
        self.vocabulary = Vocabulary(json.loads(metadata["entries"]), int(metadata["written"]))
        self._state = [part.name for part in self._decoder.get_inputs() if part.name in STATE]
        self.task = metadata["task"]
        features = metadata["placeholders"]  # which stands for the masks too, if they aren't given
        masks, players = metadata.get("masks", features), metadata.get("players", MOST_PLAYERS)
        self.view = View(json.loads(features), json.loads(masks), int(players))
        self.casts: bool = json.loads(metadata["casts"])  # whether `affinity` was trained
        self.search = Search(**json.loads(metadata["search"]))

    def affinity(self, source: Source) -> Affinity:
        encoding = self._encode([source])
        return Affinity(encoding["pointers"][0], encoding["selection"][0])

    def write(
        self,
        sources: Sequence[Source],
        search: Search | None = None,
        constraints: Sequence[Constraint] = (),
    ) -> list[Wording]:
        """`constraints`, if given, has one for each source."""
        search, encoding = search or self.search, self._encode(sources)
        state = [np.repeat(encoding[name], search.beam, axis=1) for name in self._state]

        def step(texts: Numbers, last: Numbers, rows: Numbers) -> NDArray[np.float32]:
            predicted, state[:] = self._step(last, [part[:, rows] for part in state], encoding)
            predicted[..., :END] = -np.inf  # the reserved entries
            for row, source in enumerate(sources):
                predicted[row, :, self.vocabulary.written + len(source.records) :] = -np.inf
            for row, constraint in enumerate(constraints):
                allowed = constraint(texts[row])
                predicted[row, :, : allowed.shape[1]][~allowed] = -np.inf
            return predicted

        return [self.vocabulary.wording(text) for text in beam_search(step, len(sources), search)]

    def chances(self, source: Source, wording: Wording) -> list[float]:
        """Of each word, given those before it."""
        encoding, chances = self._encode([source]), []
        state = [encoding[name] for name in self._state]
        for last, word in pairwise([START, *self.vocabulary.number(wording)[:-1]]):
            predicted, state = self._step(np.array([[last]], dtype=np.int64), state, encoding)
            chances.append(float(np.exp(predicted[0, 0, word])))
        return chances

    def _step(
        self, last: Numbers, state: Sequence[NDArray[np.float32]], encoding: Mapping[str, Any]
    ) -> tuple[NDArray[np.float32], list[NDArray[np.float32]]]:
        inputs = {name: encoding[name] for name in ("record_words", *MEMORY)}
        inputs |= dict(zip(self._state, state, strict=True))
        predicted, *following = self._decoder.run(None, {"last": last, **inputs})
        return predicted, following

    def _encode(self, sources: Sequence[Source]) -> dict[str, Any]:
        inputs = pad_sources([self.vocabulary.encode(source) for source in sources])
        outputs = self._encoder.run(None, {"fields": inputs.table, "example": inputs.example})
        names = [output.name for output in self._encoder.get_outputs()]
        return dict(zip(names, outputs, strict=True)) | {"record_words": inputs.record_words}
