"""A sentence's numbers as words: their values, what they count, and how each prints another."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal

from reteller.domains.basketball.reading.counts import count_of, partner_of
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import NOUNS, SHOTS, STRETCHES
from reteller.language.numbers import Figure, NumberStyle
from reteller.statements.figure_form import FigureForm, figure_form
from reteller.statements.vocabulary import HEDGES

COLLECTIVES = ("pair", "couple", "trio")
PERCENT = ("percent", "%", "per")


class Numerals:
    def __init__(self, line: Line) -> None:
        self.line, self.sentence, self.words = line, line.sentence, line.sentence.words
        found = (m for table in (NOUNS, SHOTS, STRETCHES) for m in table.find(self.words))
        self.in_phrases = {place for start, end, _ in found for place in range(start, end)}

    def value(self, place: int) -> Decimal | None:
        word = self.sentence.word(place)
        if re.fullmatch(r"\d+\.\d+|\d{1,3},\d{3}", word):
            return Decimal(word.replace(",", ""))
        if (count := count_of(word)) is None or place in self.in_phrases:
            return None
        if word in ("a", "an", "no", *COLLECTIVES):
            noun = self.noun(place)
            if not noun or self.sentence.tag(noun[0].stop) in ("NN", "HYPH"):
                return None
        is_a_pronoun = word == "one" and self.sentence.word(place - 1) in ("this", "that", "no")
        return None if is_a_pronoun else Decimal(count)

    def partner(self, place: int) -> int | None:
        partner = partner_of(self.words, place)
        return partner if partner is not None and self.value(partner) is not None else None

    def noun(self, place: int) -> tuple[range, str] | None:
        """Of "12 rebounds", "a 12-rebound night", or "12 and 9 rebounds"."""
        start = place + 1 + (self.sentence.word(place + 1) in ("-", "of"))
        if self.sentence.word(start) == "and" and self.sentence.tag(start + 1) == "CD":
            start += 2
        found = NOUNS.at(self.words, start)
        return (range(start, found[0]), found[1]) if found else None

    def percent(self, place: int) -> range:
        word = self.sentence.word(place + 1)
        is_one = word in PERCENT and (word != "per" or self.sentence.word(place + 2) == "cent")
        return range(place + 1, place + 1 + is_one * (1 + (word == "per")))

    def places(self, place: int) -> range:
        """Of "a pair of" or "over 50"; but "over 30 minutes" is no hedge."""
        word, noun = self.sentence.word, self.noun(place)
        if word(place) in COLLECTIVES:
            return range(place - (word(place - 1) == "a"), place + 1 + (word(place + 1) == "of"))
        hedge = HEDGES.ending_at(self.words, place)
        is_hedged = hedge and not (noun and noun[1] == "MIN") and self.partner(place) is None
        return range(hedge[0] if hedge and is_hedged else place, place + 1)

    def form(self, place: int, *, is_paired: bool = False, is_whole: bool = False) -> FigureForm:
        """`is_whole` if the table has no decimals to give."""
        token, value = self.sentence.tokens[place], self.value(place) or Decimal(0)
        plain = FigureForm(Figure(token.span, token.text, value, NumberStyle()))
        form = figure_form(self.line.said(self.places(place))) or plain
        if form.figure.value != value:
            form = plain
        follows_habit = (
            self.line.text.voice.spells_small and not is_paired and not self.percent(place)
        )
        spelled = 10 * (follows_habit or token.text.isalpha())
        style = replace(form.figure.style, spelled_below=spelled)
        figure = replace(form.figure, style=replace(style, decimals=0) if is_whole else style)
        if is_whole and style.decimals:
            figure = replace(figure, value=value.to_integral_value("ROUND_HALF_UP"))
        return replace(form, figure=figure)
