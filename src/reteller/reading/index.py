"""A table's labels, arranged for a reader: by whole name, and by the words that may mean theirs."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from reteller.language.words import FUNCTION_WORDS, content_stems, fold, split_words
from reteller.query.roles import Named
from reteller.statements.name import Shape, short_name
from reteller.statements.vocabulary import SYNONYMS
from reteller.tables.labels import label_words
from reteller.tables.table import Heading, Sheet, Table

MOST_GROUPS = 2_000  # values of a column; more are identifiers, which a text seldom names
MOST_SHORTENED = 600  # words of labels that are tried as abbreviations
LONGEST_ACRONYM = 5  # letters
FAMILY = re.compile(r" [-–—] |: ")  # parts a measure from its subject: "Uptime - Pacific"


class Referent(NamedTuple):
    """A row by its label or, with `column`, whatever has this text there."""

    sheet: Sheet
    role: Named
    column: Heading | None = None
    shape: Shape = ""


class TableIndex:
    def __init__(self, table: Table, title: str = "") -> None:
        self.table, self.title = table, title
        self.names: dict[tuple[str, ...], list[Referent]] = defaultdict(list)
        for sheet in table.sheets:
            for text, referent in _referents(sheet):
                self.names[name_key(text)].append(referent)
        self.names.pop((), None)
        self.first_words = {key[0] for key in self.names}
        self.aliases: set[tuple[str, ...]] = set()  # the text's own names for rows
        labels = [label for sheet in table.sheets for label in _labels(sheet)]
        self.words = {word for label in labels for word in label_words(label)}
        notes = [title, *(f"{s.notes} {s.name} {s.label_header}" for s in table.sheets)]
        self.background = frozenset(content_stems(" ".join(notes)))
        self.openings = {
            (own[0], *content_stems(" ".join(own[1:]))[:1])
            for own in map(name_key, labels[:MOST_SHORTENED])
            if own[1:]
        }
        self._acronyms = _acronyms(labels[:MOST_SHORTENED])
        self._short = sorted(w for w in self.words if 2 < len(w) <= 6)[:MOST_SHORTENED]
        stems = (content_stems(text.replace(",", "")) for text in [*labels, *notes])
        pairs = (pair for words in stems for pair in pairwise(words))
        # Neighbouring words of labels, one of them a number: "15 64", "65 year".
        self.number_pairs = {pair for pair in pairs if pair[0].isdigit() or pair[1].isdigit()}
        self.meanings = cache(self._meanings)

    def knows(self, word: str) -> bool:
        return word in self.background or bool(self.meanings(word))

    def _meanings(self, word: str) -> frozenset[str]:
        """The words of labels that a word of the text may stand for."""
        found = {word, *SYNONYMS.get(word, ()), *self._acronyms.get(word, ())} & self.words
        return frozenset(found or (short for short in self._short if _shortens(short, word)))

    def acronyms_in(self, initials: str) -> Iterator[tuple[range, str]]:
        """Words of labels that some of these initials spell. "&" stands for an "and"."""
        for start in range(len(initials) - 1):
            for end in range(start + 2, min(start + LONGEST_ACRONYM, len(initials)) + 1):
                letters = initials[start:end].replace("&", "")
                if letters in self.words and "&" not in (initials[start], initials[end - 1]):
                    yield range(start, end), letters

    def learn(self, aliases: Mapping[str, Sequence[Referent]]) -> None:
        for text, referents in aliases.items():
            self.names[key := name_key(text)] = list(referents)
            self.first_words.add(key[0])
            self.aliases.add(key)


@lru_cache(maxsize=20_000)
def name_key(text: str) -> tuple[str, ...]:
    return tuple(split_words(fold(text)))


def _labels(sheet: Sheet) -> Iterator[str]:
    rows = [] if sheet.is_export else sheet.rows
    for heading in (*sheet.columns, *sheet.attributes, *rows):
        yield from filter(None, (heading.label, heading.section))
    yield from (text for _, text in _texts(sheet))


def _texts(sheet: Sheet) -> Iterator[tuple[Heading, str]]:
    """Each distinct text of each column of words."""
    if sheet.is_export:
        for field in sheet.records.fields:
            if field.numbers is None and len(field.texts) <= MOST_GROUPS:
                yield from ((field.heading, text) for text in field.texts)
        return
    attributes = set(sheet.attributes)
    cells = (
        (at.column, cell.text) for at, cell in sheet.texts.items() if cell.text != at.row.label
    )
    yield from dict.fromkeys(pair for pair in cells if pair[0] in attributes)


def _referents(sheet: Sheet) -> Iterator[tuple[str, Referent]]:
    rows = [] if sheet.is_export else sheet.rows
    families = Counter(FAMILY.split(row.label)[0] for row in rows)
    for row in rows:
        referent = Referent(sheet, Named.of(row))
        yield row.label, referent
        if row.label.endswith(")") and (bare := row.label.partition(" (")[0]) != row.label:
            yield bare, referent  # without its unit
        family, *member = FAMILY.split(row.label.partition(" (")[0], maxsplit=1)
        if member and families[family] > 1:
            yield member[0], referent
        if row.label.istitle() and " " in row.label and row.label[-1].isalpha():
            yield short_name(row.label), referent._replace(shape="surname")
    for column, text in _texts(sheet):
        if len(text) > 1:
            yield text, Referent(sheet, Named(text), column)


def _shortens(short: str, word: str) -> bool:
    """ "reb" for "rebound", "pts" for "point"."""
    if short[0] != word[0] or len(word) <= len(short):
        return False
    letters = iter(word + "s")
    squeezed = not set(short[1:]) & set("aeiou") and all(letter in letters for letter in short)
    return squeezed or (word.startswith(short) and len(word) > len(short) + 1)


def _acronyms(labels: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """ "eps" for the words of "Diluted earnings per share" that it stands for."""
    found = {}
    for label in dict.fromkeys(labels):
        words = [fold(word) for word in split_words(label)][:12]
        for start in range(len(words)):
            for end in range(start + 3, min(start + LONGEST_ACRONYM, len(words)) + 1):
                letters = "".join("&" if word == "and" else word[0] for word in words[start:end])
                if letters not in FUNCTION_WORDS:
                    found[letters] = content_stems(" ".join(words[start:end]))
    return found
