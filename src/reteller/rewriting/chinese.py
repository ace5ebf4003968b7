"""Summarise Chinese by choosing the clauses that hold its most salient characters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from reteller.language.spans import Span
from reteller.rewriting.relevance import count_words
from reteller.rewriting.salience import salience
from reteller.rewriting.source import Source
from reteller.rewriting.summary import Line

CLAUSE = re.compile(r"[^，；。！？]+")  # one between commas can stand alone
AIM = 0.6  # of the length asked for: that of the summary that a person would write
HEADLINE = 40  # characters; a summary of no more takes no full stop


def choose_clauses(source: Source, about: int, most: int) -> list[Line]:
    """Greedily, for the best expected overlap with that summary."""
    clauses, weights = list(_clauses(source)), dict[str, float]()
    for character, chance in zip(source.text, salience(source.text), strict=True):
        weights[character] = max(chance, weights.get(character, 0))
    chosen, said, length, overlap = set[int](), set[str](), AIM * about, 0.0
    while True:
        weight = sum(weights.get(character, 0) for character in sorted(said))
        options = {
            number: (weight + sum(weights.get(c, 0) for c in sorted(set(clause.text) - said)))
            / (length + len(clause.text) + 1)
            for number, clause in enumerate(clauses)
            if number not in chosen and count_words(clause.text) <= most
        }
        best = max(options, key=options.__getitem__, default=None)
        if best is None or options[best] <= overlap:
            return list(_punctuated([clauses[number] for number in sorted(chosen)]))
        chosen.add(best)
        said.update(text := clauses[best].text)
        overlap, length, most = options[best], length + len(text) + 1, most - count_words(text)


def _clauses(source: Source) -> Iterator[Line]:
    for sentence in source.sentences:
        for found in CLAUSE.finditer(source.document.prose, *sentence.span):
            if count_words(text := source.document.said(Span(*found.span())).strip()):
                yield Line(text, [sentence.span])


def _punctuated(clauses: list[Line]) -> Iterator[Line]:
    for clause, after in pairwise(clauses):
        yield clause._replace(
            text=clause.text + ("，" if after.sources == clause.sources else "。")
        )
    is_headline = sum(len(clause.text) for clause in clauses) <= HEADLINE
    for last in clauses[-1:]:
        yield last if is_headline else last._replace(text=f"{last.text}。")
