"""A trained semantic-relevance network: a step of its encoder and one of its decoder, in ONNX."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from reteller.errors import InputError, needing_extra
from reteller.inference.beam import Search, beam_search
from reteller.inference.entities import SYMBOL, anonymised, entities_in, restored
from reteller.inference.sessions import open_halves
from reteller.inference.sources import END, PAD, START, UNKNOWN, Numbers, pad
from reteller.language.tokens import TOKEN, unspaced

FORMAT_VERSION = 1
TASK = "texts"
BATCH = 32
WORD = re.compile(f"{SYMBOL.pattern} | {TOKEN.pattern}", re.VERBOSE)

Unit = Literal["word", "character", "chinese word"]


def split(text: str, unit: Unit) -> list[str]:
    if unit == "chinese word":
        with needing_extra("train"):
            import rjieba
        return list(rjieba.cut(" ".join(text.split())))
    return WORD.findall(text) if unit == "word" else list(" ".join(text.split()))


def as_read(text: str, unit: Unit, *, lower_case: bool) -> list[str]:
    """The units that a network sees. The symbols of names keep their case."""
    units = split(text, unit)
    return [u if SYMBOL.fullmatch(u) else u.lower() for u in units] if lower_case else units


def spaced_like(source: str, words: Sequence[str]) -> str:
    """Neighbours that `source` also has are spaced as they are there: quotations and dashes too."""
    is_apart = {
        (a[0].lower(), b[0].lower()): a.end() < b.start()
        for a, b in pairwise(WORD.finditer(source))
    }
    return "".join(words[:1]) + "".join(
        " " * is_apart.get((a.lower(), b.lower()), " " in unspaced([a, b])) + b
        for a, b in pairwise(words)
    )


def numbered(words: Sequence[str], source: Sequence[str], known: Mapping[str, int]) -> Numbers:
    """With END. A word that only `source` has is numbered by its first place there."""
    copies = {word: len(known) + place for place, word in reversed(list(enumerate(source)))}
    return np.array([*(known.get(w, copies.get(w, UNKNOWN)) for w in words), END], dtype=np.int64)


class SRBModel:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder, metadata = open_halves(folder, FORMAT_VERSION)
        if metadata.get("task") != TASK:
            raise InputError(f"{folder} wasn't trained to summarise or simplify")
        self.folder, settings = folder, json.loads(metadata["settings"])
        self.unit: Unit = settings["unit"]
        self.is_lower_case: bool = settings.get("lower_case", False)
        self.attends: bool = settings.get("attention", True)
        self.tagger: str | None = settings["entities"]
        self.longest: int = settings["longest"]  # of the sources that it was trained on
        self.search, self._state = Search(**settings["search"]), settings["state"]
        self._entries: list[str] = settings["entries"]
        self._known = {entry: number for number, entry in enumerate(self._entries)}

    def units(self, text: str) -> list[str]:
        return as_read(text, self.unit, lower_case=self.is_lower_case)

    def knows(self, text: str) -> bool:
        words = [unit for unit in self.units(text) if unit.isalpha()]
        return 2 * sum(word in self._known for word in words) >= len(words)

    def write(self, texts: Sequence[str], search: Search | None = None) -> list[str]:
        written = []
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            symbols = [entities_in(text, self.tagger) if self.tagger else {} for text in batch]
            sources = list(map(anonymised, batch, symbols))
            decoded = self._decode(list(map(self.units, sources)), search or self.search)
            for words, source, own in zip(decoded, sources, symbols, strict=True):
                text = spaced_like(source, words) if self.unit == "word" else "".join(words)
                written.append(restored(text, own))
        return written

    def _decode(self, sources: Sequence[Sequence[str]], search: Search) -> list[list[str]]:
        """An unknown word is replaced by the source's word that was most attended to.

        A network without attention can't write one.
        """
        source = pad([numbered(words, words, self._known) for words in sources])
        bank, state = self._encode(source)
        state = [np.repeat(part, search.beam, axis=1) for part in state]
        attended: dict[tuple[int, bytes], int] = {}  # after each text so far
        is_word = np.arange(source.shape[1]) < np.array([[len(words)] for words in sources])

        def step(texts: Numbers, last: Numbers, rows: Numbers) -> NDArray[np.float32]:
            inputs = {"last": last, "hidden": state[0][:, rows], "cell": state[1][:, rows]}
            predicted, alpha, *state[:] = self._decoder.run(
                None, inputs | {"bank": bank, "source": source}
            )
            places = np.where(is_word[:, None], alpha, -np.inf).argmax(axis=2)
            attended.update(
                {(at[0], texts[at].tobytes()): int(p) for at, p in np.ndenumerate(places)}
            )
            predicted[..., [PAD, START] if self.attends else [PAD, START, UNKNOWN]] = -np.inf
            return np.asarray(predicted)

        def word(row: int, text: Numbers, place: int) -> str:
            if text[place] == UNKNOWN:
                return sources[row][attended[row, text[:place].tobytes()]]
            return [*self._entries, *sources[row]][int(text[place])]

        texts = [np.array(t, dtype=np.int64) for t in beam_search(step, len(sources), search)]
        return [[word(row, t, place) for place in range(len(t))] for row, t in enumerate(texts)]

    def _encode(self, source: Numbers) -> tuple[Any, list[Any]]:
        """ĥ, and the decoder's first state."""
        layers, width = self._state
        zeros = np.zeros((layers, len(source), width), np.float32)
        carried = [np.ones((len(source), 1, 1), np.float32), zeros, zeros]
        bank, first = [], zeros
        for words in source.T:
            inputs = dict(zip(("beta", "hidden", "cell"), carried, strict=True))
            gated, start, *carried = self._encoder.run(None, inputs | {"word": words[:, None]})
            bank.append(gated)
            first = np.where((words == END)[None, :, None], start, first)
        return np.concatenate(bank, axis=1), [first, zeros]
