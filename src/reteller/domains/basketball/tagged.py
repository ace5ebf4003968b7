"""A recap's words, with what the trained reader makes of each. It never sees the box score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reteller.documents.document import Document
from reteller.documents.sentences import sentences_of
from reteller.inference.grammar import tag_tokens
from reteller.inference.tagger import POINTER, Tagger, Tagging
from reteller.language.numbers import SMALL

MODEL = Path(__file__).parent / "models" / "reader.onnx"
WINDOW = 700  # words read at once; the pointer's cost grows with the square


class TaggedText:
    """Words are numbered through the whole text."""

    def __init__(self, document: Document, model: Path = MODEL) -> None:
        self.document = document
        self.sentences = [
            (block, tag_tokens(document.prose, span)) for block, span in sentences_of(document)
        ]
        self.tokens = [token for _, tokens in self.sentences for token in tokens]
        self.words = [token.text for token in self.tokens]
        self.numbers = {token.span.start: number for number, token in enumerate(self.tokens)}
        self._windows: list[tuple[int, Tagging]] = []  # for each word: where its window starts
        for window in _windows([len(tokens) for _, tokens in self.sentences]):
            tagging = _reader(model)(self.words[window.start : window.stop])
            self._windows += [(window.start, tagging)] * len(window)

    @cached_property
    def is_tokenised(self) -> bool:
        prose = self.document.prose
        return 2 * (prose.count(" .") + prose.count(" ,")) > prose.count(".") + prose.count(",")

    @cached_property
    def spells_small(self) -> bool:
        """ "five assists", rather than "5 assists"."""
        counts = [a.word for a, b in pairwise(self.tokens) if b.tag == "NNS"]
        in_digits = sum(len(word) == 1 and word.isdigit() for word in counts)
        return sum(word in SMALL[2:10] for word in counts) >= in_digits

    @cached_property
    def pronoun(self) -> str:
        words = Counter(token.word for token in self.tokens)
        return "she" if words["she"] + words["her"] > words["he"] + words["his"] else "he"

    def belief(self, head: str, number: int) -> dict[str, float]:
        start, tagging = self._windows[number]
        return dict(
            zip(
                tagging.labels[head],
                tagging.probabilities[head][number - start].tolist(),
                strict=True,
            )
        )

    def label(self, head: str, number: int) -> str:
        start, tagging = self._windows[number]
        return tagging.labels[head][int(tagging.probabilities[head][number - start].argmax())]

    def pointing(self, number: int, targets: Sequence[range]) -> list[float]:
        """How strongly a number points to each of some names."""
        start, tagging = self._windows[number]
        row: NDArray[np.float32] = tagging.probabilities[POINTER][number - start]
        return [float(row[max(0, t.start - start) : max(0, t.stop - start)].sum()) for t in targets]


def _windows(lengths: Sequence[int]) -> Iterator[range]:
    start = end = 0
    for length in lengths:
        if end + length - start > WINDOW and end > start:
            yield range(start, end)
            start = end
        end += length
    if end > start:
        yield range(start, end)


_reader = cache(Tagger)
