"""A recap's words, with what the trained reader makes of each. It never sees the box score."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reteller.documents.document import Document
from reteller.domains.basketball.rules import ANY_FIGURE, CUES, WEEKDAYS
from reteller.domains.layout import DATELINE, place_of, sentences_in
from reteller.domains.telling import Place, Voice, voice_of
from reteller.inference.grammar import tag_tokens
from reteller.inference.tagger import POINTER, Tagger, Tagging

MODEL = Path(__file__).parents[1] / "models" / "reader.onnx"
WINDOW = 700  # words read at once; the pointer's cost grows with the square


class TaggedText:
    """Words are numbered through the whole text."""

    def __init__(self, document: Document, model: Path = MODEL) -> None:
        self.document = document
        self.sentences = [
            (block, tag_tokens(document.prose, span)) for block, span in sentences_in(document)
        ]
        self.tokens = [token for _, tokens in self.sentences for token in tokens]
        self.words = [token.text for token in self.tokens]
        self.numbers = {token.span.start: number for number, token in enumerate(self.tokens)}
        self._windows: list[tuple[int, Tagging]] = []  # for each word: where its window starts
        for window in _windows([len(tokens) for _, tokens in self.sentences]):
            tagging = _reader(model)(self.words[window.start : window.stop])
            self._windows += [(window.start, tagging)] * len(window)

    @cached_property
    def voice(self) -> Voice:
        return voice_of(self.document.prose, self.tokens, ANY_FIGURE)

    @cached_property
    def day(self) -> str:
        """The weekday in its first sentence."""
        words = (token.word for _, tokens in self.sentences[:1] for token in tokens)
        return next((word for word in words if word in WEEKDAYS), "")

    @cached_property
    def venues(self) -> list[range]:
        """ "at the Harbor Dome": the names of arenas, which would pass for teams or players."""
        found, lower = [], [token.word for token in self.tokens]
        for at in (at for at, word in enumerate(lower) if word in ("at", "in", "inside")):
            start = stop = at + 1 + (lower[at + 1 : at + 2] == ["the"])
            while stop < len(lower) and _may_name_a_place(self.words[stop]):
                stop += 1
            if any(CUES["venues"].find(lower[start:stop])):
                found.append(range(start, stop))
        return found

    def verb_for(self, offset: int) -> str:
        """A plain verb for the sentence at an offset, which its neighbours won't have."""
        before = sum(tokens[0].span.start < offset for _, tokens in self.sentences)
        return self.voice.verbs[before % len(self.voice.verbs)]

    @cached_property
    def labels(self) -> set[int]:
        """The words of datelines and of section heads, which name nobody."""
        numbers, prose = set[int](), self.document.prose
        for block, tokens in self.sentences:
            span = tokens[0].span.through(tokens[-1].span)
            is_a_head = span.of(prose).isupper() or CUES["heads"].at([t.word for t in tokens], 0)
            is_nameless = is_a_head or DATELINE.match(prose, span.start)
            if is_nameless and place_of(self.document, block, span) is Place.LABEL:
                numbers.update(self.numbers[token.span.start] for token in tokens)
        return numbers

    def is_faced(self, number: int) -> bool:
        """Whether a word stands after a cue of a game to come, or of another one."""
        start = self.numbers[
            next(t for _, t in self.sentences if self.tokens[number] in t)[0].span.start
        ]
        words = [token.word for token in self.tokens[start:number]]
        return any(CUES["ahead"].find(words)) or "against" in words[-2:]

    def is_a_title(self, number: int) -> bool:
        """ "Guard" or "Captain", with a capital only because it opens its sentence."""
        words = [token.word for token in self.tokens[number : number + 2]]
        is_first = any(tokens[0] is self.tokens[number] for _, tokens in self.sentences)
        return is_first and bool(CUES["descriptions"].at(words, 0))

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


def _may_name_a_place(word: str) -> bool:
    return (word[0].isupper() and not word.endswith("day")) or word in ("'s", "’s", "&", "1")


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
