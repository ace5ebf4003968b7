"""A table, arranged for a reader: its rows and columns by word, by name and by value."""

from __future__ import annotations

import itertools
import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from reteller.language.words import FUNCTION_WORDS, content_stems, fold, split_words
from reteller.statements.vocabulary import CUE_STEMS, GENERAL
from reteller.statements.word_forms import short_name
from reteller.tables.table import Address, Axis, Heading, Sheet, Table

COMMON = 200  # a word in more labels than this finds none of them, though it counts for each
SHORTENED = 0.85  # what an abbreviation is worth beside the word itself


class Name(NamedTuple):
    """A row, by its label or by its text in `column`."""

    sheet: Sheet
    row: Heading
    column: Heading | None = None
    is_short: bool = False


class AxisIndex:
    def __init__(self, headings: list[Heading]) -> None:
        self.headings = headings
        self._with: dict[str, list[Heading]] = defaultdict(list)
        for heading in headings:
            for word in {*heading.words, *heading.section_words}:
                self._with[word].append(heading)
        self.totals = [heading for heading in headings if heading.is_total][:COMMON]
        self._acronyms = _acronyms(headings) if len(headings) <= COMMON else {}
        shouted = (h for h in headings[:COMMON] if h.label.isupper() or len(h.label) <= 4)
        self._short = {w for h in shouted for w in h.words if 3 <= len(w) <= 4 and w.isalpha()}

    def knows(self, word: str) -> bool:
        return word in self._with or self.shortens(word)

    def shortens(self, word: str) -> bool:
        """Whether a label is short for this word, or the word for a label."""
        return word in self._acronyms or bool(self._abbreviations(word))

    def scores(
        self, context: Mapping[str, float], more: Iterable[Heading] = ()
    ) -> dict[Heading, float]:
        """For each heading that the context speaks of, about 1 if all of its label is there."""
        weights = dict(context)
        for word, weight in context.items():
            for meant in (*self._acronyms.get(word, ()), *self._abbreviations(word)):
                weights[meant] = max(weights.get(meant, 0), SHORTENED * weight)
        lists = (self._with.get(word, ()) for word in weights)
        found = [heading for listed in lists if len(listed) <= COMMON for heading in listed]
        return {h: self._score(h, weights) for h in dict.fromkeys([*found, *self.totals, *more])}

    def _score(self, heading: Heading, weights: Mapping[str, float]) -> float:
        own = self._coverage(heading.words, weights)
        if not heading.section_words:
            return own
        section = self._coverage(heading.section_words, weights)
        return own + (0.7 if heading.is_total else 0.4) * section - 0.1

    def _coverage(self, words: tuple[str, ...], weights: Mapping[str, float]) -> float:
        """Rare words count for more, and of two whole labels the longer wins."""
        rarities = [self._rarity(word) for word in words]
        found = sum(r * weights.get(word, 0) for r, word in zip(rarities, words, strict=True))
        return found / sum(rarities) + 0.03 * min(found, 8) if found else 0

    def _rarity(self, word: str) -> float:
        rarity = 0.3 + math.log(
            min(len(self.headings), 30) / min(len(self._with.get(word, [word])), 30)
        )
        return rarity / 2 if word in GENERAL else rarity

    def _abbreviations(self, word: str) -> list[str]:
        return [short for short in self._short if short[0] == word[0] and _shortens(short, word)]


@lru_cache(maxsize=20_000)
def _shortens(short: str, word: str) -> bool:
    """ "reb" for "rebound", "pts" for "point"."""
    letters = iter(word + "s")
    squeezed = not set(short[1:]) & set("aeiou") and all(letter in letters for letter in short)
    return len(word) > len(short) and len(short) > 2 and (word.startswith(short) or squeezed)


def _acronyms(headings: list[Heading]) -> dict[str, tuple[str, ...]]:
    """ "eps" for the words of "Diluted earnings per share" that it stands for."""
    found = {}
    for label in {text for heading in headings for text in (heading.label, heading.section)}:
        words = [fold(word) for word in split_words(label)][:12]
        for start in range(len(words)):
            for end in range(start + 3, min(start + 5, len(words)) + 1):
                letters = "".join("&" if word == "and" else word[0] for word in words[start:end])
                if letters not in FUNCTION_WORDS:
                    found[letters] = content_stems(" ".join(words[start:end]))
    return found


class SheetIndex:
    def __init__(self, sheet: Sheet, title: str) -> None:
        self.sheet = sheet
        self.axes = {axis: AxisIndex(sheet.headings(axis)) for axis in (Axis.ROW, Axis.COLUMN)}
        self.background = frozenset(content_stems(f"{title} {sheet.notes} {sheet.name}"))

    @staticmethod
    def is_change(heading: Heading) -> bool:
        return not CUE_STEMS["change"].isdisjoint((*heading.words, *heading.section_words))

    def near(self, value: Decimal, margin: Decimal) -> list[Address]:
        """The cells of about this size, unless they are too many to be evidence."""
        sizes, addresses = self._by_size
        first = bisect_left(sizes, float(abs(value) - margin))
        last = bisect_right(sizes, float(abs(value) + margin))
        return addresses[first:last] if last - first <= 12 else []

    @cached_property
    def _by_size(self) -> tuple[list[float], list[Address]]:
        sizes = {
            address: abs(float(cell.number or 0)) for address, cell in self.sheet.numbers.items()
        }
        addresses = sorted(sizes, key=sizes.__getitem__)
        return [sizes[address] for address in addresses], addresses


class TableIndex:
    def __init__(self, table: Table, title: str = "") -> None:
        self.table, self.title = table, title
        self.sheets = [SheetIndex(sheet, title) for sheet in table.sheets]
        self.names: dict[tuple[str, ...], list[Name]] = defaultdict(list)
        for sheet in table.sheets:
            for text, name in _names(sheet):
                self.names[name_key(text)].append(name)
        self.names.pop((), None)
        self.first_words = {key[0] for key in self.names}

    def of(self, sheet: Sheet) -> SheetIndex:
        return next(index for index in self.sheets if index.sheet is sheet)

    def knows(self, word: str) -> bool:
        return any(
            word in index.background or any(axis.knows(word) for axis in index.axes.values())
            for index in self.sheets
        )

    @cached_property
    def label_pairs(self) -> set[tuple[str, str]]:
        """Neighbouring words of labels, one of them a number: "15 64", "65 year"."""
        headings = [h for s in self.table.sheets for h in (*s.rows[: 10 * COMMON], *s.columns)]
        labels = [self.title, *(s.notes for s in self.table.sheets), *(str(h) for h in headings)]
        stems = (content_stems(label.replace(",", "")) for label in labels)
        pairs = (pair for words in stems for pair in itertools.pairwise(words))
        return {pair for pair in pairs if pair[0].isdigit() or pair[1].isdigit()}


@lru_cache(maxsize=20_000)
def name_key(text: str) -> tuple[str, ...]:
    return tuple(split_words(fold(text)))


def _names(sheet: Sheet) -> Iterator[tuple[str, Name]]:
    for row in sheet.rows:
        yield row.label, Name(sheet, row)
        if row.label.endswith(")") and (bare := row.label.partition(" (")[0]) != row.label:
            yield bare, Name(sheet, row)  # without its unit
        if row.label.istitle() and " " in row.label and row.label[-1].isalpha():
            yield short_name(row.label), Name(sheet, row, is_short=True)
    attributes = set(sheet.attributes)
    for (row, column, _), cell in sheet.texts.items():
        if column in attributes and cell.text != row.label and len(cell.text) > 1:
            yield cell.text, Name(sheet, row, column)
