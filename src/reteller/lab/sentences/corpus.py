"""Its corpus, as the network reads it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reteller.errors import InputError
from reteller.inference.sources import Record, Source, Word
from reteller.lab.lines import Row, read_lines, split_path
from reteller.lab.manipulation import Described, Instance
from reteller.lab.settings import BiAspectPreset

NAME, NUMBER = "<name>", "<number>"


class Fact(NamedTuple):
    entity: str
    kind: str
    value: str


class SentencePair(NamedTuple):
    facts: list[Fact]  # x
    sentence: str  # y_aux
    example_facts: list[Fact]  # x'
    example: str  # y'


def read_sentences(folder: Path, split: str) -> list[SentencePair]:
    path = split_path(folder, split)
    try:
        pairs = list(map(sentence_pair, read_lines(path, keys=("x", "y_aux", "x_ref", "y_ref"))))
    except TypeError as error:
        raise InputError(f"{path} should give each record as [entity, type, value]") from error
    for line, pair in enumerate(pairs, start=1):
        if not all(pair):
            raise InputError(f"line {line} of {path} lacks a record or a sentence")
    return pairs


def sentence_pair(row: Row) -> SentencePair:
    return SentencePair(_facts(row["x"]), row["y_aux"], _facts(row["x_ref"]), row["y_ref"])


def _facts(records: list[list[object]]) -> list[Fact]:
    return [Fact(*map(str, record)) for record in records]


def sentence_instances(preset: BiAspectPreset, data: Path) -> list[list[Instance]]:
    """For training and for validation."""
    splits = read_sentences(data, "train"), read_sentences(data, "valid")[: preset.data.held_out]
    reader = SentenceReader(names_in(splits[0]), placeholders=preset.data.placeholders)
    return [[reader.instance(pair) for pair in split] for split in splits]


def names_in(pairs: Sequence[SentencePair]) -> set[str]:
    return {fact.entity for pair in pairs for fact in pair.facts}


def is_name(word: str, names: set[str]) -> bool:
    return word in names or "_" in word


class SentenceReader:
    """`names` are those of the training data."""

    def __init__(self, names: set[str], *, placeholders: bool) -> None:
        self.names, self.placeholders = names, placeholders

    def instance(self, pair: SentencePair) -> Instance:
        return Instance(
            self._described(pair.facts, pair.sentence),
            self._described(pair.example_facts, pair.example),
        )

    def source(self, facts: Sequence[Fact], example: str) -> Source:
        """A row for each entity. The corpus doesn't say who was at home."""
        entities = dict.fromkeys(fact.entity for fact in facts)
        rows = [
            [self._record(fact, row) for fact in facts if fact.entity == entity]
            for row, entity in enumerate(entities)
        ]
        return Source(rows, [self._word(word) for word in example.split()])

    def _mask(self, word: str) -> str:
        return NUMBER if word.isdecimal() else NAME if is_name(word, self.names) else word

    def _word(self, word: str) -> Word:
        return (self._mask(word) if self.placeholders else word,)

    def _record(self, fact: Fact, row: int) -> Record:
        if not self.placeholders:
            return Record((*fact, ""), (fact.value,), fact.value)
        word = NUMBER if fact.value.isdecimal() else NAME
        value = fact.value if word == NUMBER else NAME + "_" * ("_" in fact.value)
        return Record((f"<row {row}>", fact.kind, value, ""), (word,), fact.value)

    def _described(self, facts: Sequence[Fact], sentence: str) -> Described:
        """A word is a copy of the first record with its value that is still to be told."""
        source, wording = self.source(facts, sentence), list[str | int]()
        for word in sentence.split():
            equal = [place for place, record in enumerate(source.records) if record.text == word]
            wording.append(min(equal, key=wording.count) if equal else word)
        return Described(source, wording)
