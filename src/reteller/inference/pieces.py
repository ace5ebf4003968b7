"""Words as the annotator's encoder takes them, and fixed vectors for what they mean."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reteller.language.words import FUNCTION_WORDS

JOINT = re.compile(r"_|(?<=[a-z])(?=[A-Z])")  # between the words of a name in a program
MOST_PIECES = 4  # of one word: more say nothing of its part in a sentence


class Encoded(NamedTuple):
    pieces: list[int]
    cases: list[int]
    starts: list[int]  # each word's first piece


@lru_cache(maxsize=20_000)
def generic(word: str) -> str:
    """A number as the one that stands for its sort, so that its value can't sway a reading."""
    if re.fullmatch(r"(19|20)\d\d", word):
        return "2010"
    if re.fullmatch(r"\d+(st|nd|rd)", word):
        return "12th"
    if number := re.match(r"[\d.,:]*\d", word):
        return ("12" if re.fullmatch(r"\d\d?", number[0]) else "250") + word[number.end() :]
    return word.replace("’", "'").replace("‑", "-")


def figure_word(words: Sequence[str], places: Sequence[int]) -> int:
    """Of several that make one figure, the one with its digits, or else the first."""
    return next((place for place in places if re.search(r"\d", words[place])), places[0])


def label_parts(label: str) -> list[str]:
    """Its words, however they are joined: "net_sales", "NetSales"."""
    words = re.findall(r"[^\W\d_]{2,}", JOINT.sub(" ", label))
    return [word for word in words if word.lower() not in FUNCTION_WORDS]


class Pieces:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self._first, self._last = tokenizer.encode("").ids
        self._unknown = tokenizer.encode("[UNK]", add_special_tokens=False).ids
        self.of = lru_cache(maxsize=20_000)(self._split)

    def _split(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids or self._unknown

    def encode(self, words: Sequence[str]) -> Encoded:
        pieces, cases, starts = [self._first], [0], []
        for word in map(generic, words):
            own = self.of(word)[:MOST_PIECES]
            starts.append(len(pieces))
            pieces += own
            cases += [_case(word)] * len(own)
        return Encoded([*pieces, self._last], [*cases, 0], starts)

    def meanings(self, texts: Sequence[str], table: NDArray[np.int8]) -> NDArray[np.float32]:
        """A unit vector for each word or label. `table` has a row for each piece."""
        sums = np.zeros((len(texts), table.shape[1]), dtype=np.float32)
        for row, text in zip(sums, texts, strict=True):
            row += table[self.of(JOINT.sub(" ", text))].sum(axis=0) if text else 0
        unit: NDArray[np.float32] = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-6)
        return unit


class Case(IntEnum):
    LOWER, CAPITALISED, CAPITALS, NO_LETTERS = range(4)


def _case(word: str) -> Case:
    if word.lower() == word.upper():
        return Case.NO_LETTERS
    if word.isupper() and len(word) > 1:
        return Case.CAPITALS
    return Case.CAPITALISED if word[0].isupper() else Case.LOWER
