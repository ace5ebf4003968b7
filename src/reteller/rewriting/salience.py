"""How likely each character of a Chinese text is to be in its headline."""

from __future__ import annotations

from collections import Counter
from functools import cache
from pathlib import Path

from reteller.inference.tagger import Tagger

MODEL = Path(__file__).parent / "models" / "salience.onnx"
HEAD, KEPT, DROPPED = "headline", "kept", "dropped"
WINDOW = 160  # characters; the model knows texts of this length


def pairs_at(text: str, place: int) -> list[str]:
    pairs = text[max(0, place - 1) : place + 1], text[place : place + 2]
    return [pair for pair in pairs if len(pair) == 2 and pair.isalnum()]


def marked(text: str) -> list[str]:
    """Each character, after a + for each of up to two repeats of a pair that it is part of."""
    counts = Counter(text[place : place + 2] for place in range(len(text)))
    repeats = (max(map(counts.__getitem__, pairs_at(text, n)), default=1) for n in range(len(text)))
    return ["+" * min(2, count - 1) + c for count, c in zip(repeats, text, strict=True)]


def salience(text: str) -> list[float]:
    words, chances = marked(text), []
    for start in range(0, len(words), WINDOW):
        tagging = _tagger()(words[start : start + WINDOW])
        chances += tagging.probabilities[HEAD][:, tagging.labels[HEAD].index(KEPT)].tolist()
    return chances


@cache
def _tagger() -> Tagger:
    return Tagger(MODEL)
