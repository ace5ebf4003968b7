"""What a text says, as far as a rewrite has to keep it: its figures, names, markers and terms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache

from reteller.language.dependencies import AUXILIARIES
from reteller.language.verbs import root_of
from reteller.language.words import fold
from reteller.reading.cues import read_cues
from reteller.reading.line import Line
from reteller.reading.moves import Move, find_moves
from reteller.rewriting.guard.stated import StatedFigure
from reteller.rewriting.guard.terms import Word, terms_of
from reteller.rewriting.guard.words import IMPLIED, SPANS, digits_in, markers_among
from reteller.rewriting.lines import lines_of
from reteller.statements.vocabulary import BOUNDS, HEDGES


class Content:
    def __init__(self, text: str) -> None:
        self.text, self.lines = text, lines_of(text)
        self.digits = digits_in(text)
        self.terms = [word for line in self.lines for word in terms_of(line)]

    @cached_property
    def moves(self) -> dict[Line, list[Move]]:
        return {line: find_moves(line) for line in self.lines}

    @cached_property
    def figures(self) -> list[StatedFigure]:
        return [
            StatedFigure(line, cue, moves)
            for line, moves in self.moves.items()
            for cue in read_cues(line, moves)
            if line.figures[cue.place].text.lower() not in ("one", "none")  # more often pronouns
        ]

    @cached_property
    def roots(self) -> set[str]:
        """Of every word, those within periods and figures too."""
        return {root_of(fold(part)) for part in re.findall(r"\w+", self.text)}

    @cached_property
    def periods(self) -> dict[Word, frozenset[tuple[str, str]]]:
        """Each by its fields, so that "May 2024" holds "May"."""
        return {
            Word(line, place): frozenset(
                (field, span.of(mention.text).lower()[: 3 if field == "month" else None])
                for field, span in mention.fields.items()
            )
            for line in self.lines
            for place, mention in line.periods.items()
        }

    @cached_property
    def markers(self) -> Counter[str]:
        """Those that bound a figure are the figure's."""
        return Counter(kind for line in self.lines for _, kind in self.markers_in(line))

    @cached_property
    def implied(self) -> set[str]:
        found = (IMPLIED.find(line.sentence.words) for line in self.lines)
        return {kind for phrases in found for _, _, kinds in phrases for kind in kinds}

    def markers_in(self, line: Line) -> Iterator[tuple[range, str]]:
        words = line.sentence.words
        for places, kind in markers_among(line.sentence.tokens):
            bounds = (table.at(words, places.start) for table in (BOUNDS, HEDGES))
            if not any(bound and bound[0] in line.figures for bound in bounds):
                yield places, kind

    @cached_property
    def spans(self) -> set[str]:
        words = re.findall(r"\w+|-", self.text.lower())
        return {span for _, _, found in SPANS.find(words) for span in found}

    @cached_property
    def bases(self) -> set[str]:
        """Whether it looks back a year, or to the period before."""
        return {hint for line in self.lines for hint in line.all_hints & {"year_ago", "previous"}}

    @cached_property
    def verbs(self) -> list[Word]:
        """Those that head a finite clause."""
        return [
            Word(line, place)
            for line in self.lines
            for place in range(len(line.clauses))
            if line.sentence.relation(place) not in AUXILIARIES and line.sentence.has_a_tense(place)
        ]


@lru_cache(maxsize=128)
def content_of(text: str) -> Content:
    return Content(text)
