"""One figure of a text, with all that its sentence tells of it."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from reteller.language.tenses import Tense
from reteller.language.units import UNITS
from reteller.language.words import fold
from reteller.reading.cues import Cue
from reteller.reading.line import Line
from reteller.reading.moves import Move, adds_up
from reteller.rewriting.guard.subjects import subject_of
from reteller.rewriting.guard.terms import Word, terms_of
from reteller.rewriting.guard.words import SPANS
from reteller.statements.vocabulary import BOUNDS, BOUNDS_AFTER, HEDGES, INTENSIFIERS, MOVES, Hedge

NAMING_TAGS = ("NN", "NNS", "NNP", "NNPS", "JJ")
# An age is given with its unit or without it, so that is passed over.
NEXT_WORD = re.compile(r"[\s-]*(?!years?[\s-]+(?:old|of age))(°|[ap]\.m|[^\W\d]+)")
SIDES = {Hedge.OVER: Hedge.AT_LEAST, Hedge.UNDER: Hedge.AT_MOST}
MOVE_PREPOSITIONS = ("to", "from", "by")


class Quantity(NamedTuple):
    value: Decimal
    unit: str


class StatedFigure:
    def __init__(self, line: Line, cue: Cue, moves: list[Move]) -> None:
        self.line, self.cue, self.place, self._moves = line, cue, cue.place, moves
        figure = line.figures[cue.place]
        after = NEXT_WORD.match(line.prose, figure.span.end)
        measure = UNITS.get(fold(after[1]), "") if after else ""
        points = "points" if cue.points or (after and after[1] in ("point", "points")) else ""
        unit = points or ("%" if figure.style.percent else figure.style.currency.strip() or measure)
        self.quantity = Quantity(figure.value, unit)
        self.text = figure.text + (after[0] if after and measure else "")

    @property
    def word(self) -> Word:
        return Word(self.line, self.place)

    @cached_property
    def _hedge(self) -> tuple[int, Hedge | None]:
        words = self.line.sentence.words
        bound = BOUNDS.ending_at(words, self.place)
        # In "went up to 50" and "over 12 months" the figure is exact.
        if bound and not (words[bound[0]] == "up" and self._follows_a_move(bound[0])):
            return bound
        for end in range(self.place + 1, self.line.units[self.place].stop + 1):
            if after := BOUNDS_AFTER.at(words, end):
                return self.place, after[1]
        is_a_stretch = self.line.sentence.word(self.place - 1) == "over" and SPANS.at(
            [self.quantity.unit], 0
        )
        hedge = None if is_a_stretch else HEDGES.ending_at(words, self.place)
        return hedge or (self.place, None)

    def _follows_a_move(self, up: int) -> bool:
        sentence = self.line.sentence
        move = MOVES.ending_at(sentence.words, up + 1)
        is_listed = (move and move[0] < up) or adds_up(self.line, range(up, up + 1))
        return is_listed or sentence.relation(up) == "prt"

    @property
    def bound(self) -> Hedge | None:
        """The side on which the true value lies, or that it lies near."""
        hedge = self._hedge[1]
        return hedge and SIDES.get(hedge, hedge)

    @property
    def preposition(self) -> str:
        """ "to", "from" or "by": whether a move ended at it, began at it, or was of its size."""
        sentence, start = self.line.sentence, self._hedge[0]
        while INTENSIFIERS.at(sentence.words, start - 1):
            start -= 1
        if self.cue.move and not self.cue.is_listed and sentence.word(start - 1) != "from":
            return "by"
        is_moving = any(move.word.sign for move in self._moves)
        return (
            sentence.word(start - 1)
            if is_moving and sentence.word(start - 1) in MOVE_PREPOSITIONS
            else ""
        )

    @cached_property
    def parts(self) -> dict[str, float]:
        """The chances that it is a change, a base and a share. Otherwise it is a level."""
        chances = self.line.marks.parts(self.place)
        change = chances["change"] + chances["gap"]
        return {"change": change, "base": chances["base"], "share": chances["share"]}

    @cached_property
    def direction(self) -> int:
        """Of the move whose size, start or end it is. Words such as "improved" have none."""
        sentence = self.line.sentence
        above = list(sentence.tree.lineage(self.place))
        moves = [move for move in self._moves if not move.is_a_bound]
        near = (
            m
            for at in above
            for m in moves
            if at in m.places or sentence.governor(m.places[0]) == at == self.verb
        )
        move = self.cue.move or (next(near, None) if self.preposition else None)
        return move.word.sign if move and not move.word.is_valuing else 0

    @cached_property
    def verb(self) -> int | None:
        sentence = self.line.sentence
        return next(
            (at for at in sentence.tree.lineage(self.place) if sentence.has_a_tense(at)), None
        )

    @property
    def time(self) -> Tense | None:
        return None if self.verb is None else Word(self.line, self.verb).time

    @cached_property
    def subject(self) -> list[Word]:
        return [] if self.verb is None else subject_of(self.line, self.verb)

    @property
    def counted(self) -> list[Word]:
        """The "calls" of "48 calls" and of "88% of calls"."""
        words = (word for word in terms_of(self.line) if word.place in self.line.units[self.place])
        return [word for word in words if word.token.is_noun and word.token.word not in UNITS]

    @property
    def period(self) -> str:
        place = self.cue.period
        return "" if place is None else self.line.periods[place].text

    @cached_property
    def labels(self) -> dict[Word, float]:
        """The chance that each noun or adjective nearby names what it measures, or for whom."""
        chances = self.line.marks.places_about(self.place)
        return {
            word: chances[word.place]
            for word in terms_of(self.line)
            if word.token.tag in NAMING_TAGS
        }
