"""What the bi-aspect network reads, a table's records and an example's words, and their numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PAD, UNKNOWN, START, END = range(4)
RESERVED = ("", "<unknown>", "<start>", "<end>")
MOST_PLAYERS = 10  # of a team; a recap hardly ever tells of more

Word = tuple[str, ...]  # the word or its placeholder, then whatever else is known of it
Wording = Sequence[str | int]  # a text: words, and the places of the records that it copies
Numbers = NDArray[np.int64]


class View(NamedTuple):
    """What a network sees in place of names and figures. In the paper it sees them as they are."""

    features: bool  # a record holds its owner's side and rank, and how its figure stands out
    masks: bool  # a text holds the type of each name and figure
    players: int = MOST_PLAYERS  # with features, the rows of each team, by points


class Record(NamedTuple):
    fields: tuple[str, ...]  # entity, type, value and home/away; further fours are added to these
    word: Word  # how it reads within a text
    text: str


@dataclass(frozen=True)
class Source:
    rows: Sequence[Sequence[Record]]
    example: Sequence[Word]

    @cached_property
    def records(self) -> list[Record]:
        return [record for row in self.rows for record in row]

    def words_of(self, wording: Wording) -> list[str]:
        return [self.records[word].text if isinstance(word, int) else word for word in wording]


class Encoded(NamedTuple):
    """The network's inputs. Padded together, each gains a first axis for the batch."""

    table: Numbers  # (rows, columns, fields)
    record_words: Numbers  # (records, features)
    example: Numbers  # (words, features)


class Vocabulary:
    """One numbering for words and fields. The decoder can write the first `written` of them.

    In a numbered text, `written + n` stands for a copy of record n.
    """

    def __init__(self, entries: Sequence[str], written: int) -> None:
        self.entries, self.written = list(entries), written
        self._numbers = {entry: number for number, entry in enumerate(entries)}

    @classmethod
    def build(
        cls, sources: Iterable[Source], texts: Iterable[Wording], min_count: int
    ) -> Vocabulary:
        said = Counter(word for text in texts for word in text if isinstance(word, str))
        read: Counter[str] = Counter()
        for source in sources:
            read.update(name for word in source.example for name in word)
            read.update(name for r in source.records for name in (*r.fields, *r.word))
        written = [*RESERVED, *sorted(w for w, count in said.items() if count >= min_count)]
        others = {name for name, count in read.items() if count >= min_count} - set(written)
        return cls([*written, *sorted(others)], len(written))

    def encode(self, source: Source) -> Encoded:
        rows = [self._grid([record.fields for record in row]) for row in source.rows]
        words = self._grid([record.word for record in source.records])
        return Encoded(pad(rows), words, self._grid(source.example))

    def number(self, text: Wording) -> Numbers:
        numbers = [self.written + w if isinstance(w, int) else self._written(w) for w in text]
        return np.array([*numbers, END], dtype=np.int64)

    def wording(self, numbers: Iterable[int]) -> Wording:
        return [self.entries[n] if n < self.written else n - self.written for n in numbers]

    def _written(self, word: str) -> int:
        number = self._numbers.get(word, UNKNOWN)
        return number if number < self.written else UNKNOWN

    def _grid(self, rows: Sequence[Word]) -> Numbers:
        numbers = [[self._numbers.get(name, UNKNOWN) for name in row] for row in rows]
        return np.array(numbers, dtype=np.int64)


def pad(arrays: Sequence[Numbers], value: int = PAD) -> Numbers:
    shape = np.max([array.shape for array in arrays], axis=0)
    padded = np.full((len(arrays), *shape), value, dtype=np.int64)
    for place, array in enumerate(arrays):
        padded[place][tuple(map(slice, array.shape))] = array
    return padded


def pad_sources(sources: Sequence[Encoded]) -> Encoded:
    return Encoded(*map(pad, zip(*sources, strict=True)))
