"""A sentence's numbers as words: their values, what they count, and how each prints another."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal

from reteller.domains.basketball.reading.counts import count_of, partner_of
from reteller.domains.basketball.reading.line import Line, Told
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import BY_VERB, CUES, NOUNS, RECORD, RULES, SHOTS, STRETCHES
from reteller.domains.game_queries import Statistic
from reteller.language.numbers import ARTICLE_COUNTS, COLLECTIVES, Figure, NumberStyle
from reteller.query.conditions import Provided
from reteller.query.measures import Constant, Test
from reteller.query.queries import Measure
from reteller.statements.claims import Claim
from reteller.statements.figure_form import FigureForm, figure_form
from reteller.statements.vocabulary import HEDGES

Words = tuple[range, str]  # that say what a figure is of, and that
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
        if word in ARTICLE_COUNTS | COLLECTIVES:
            noun = self.noun(place)
            if not noun or self.sentence.tag(noun[0].stop) in ("NN", "HYPH"):
                return None
        is_a_pronoun = bool(CUES["no_figures"].at(self.words, place)) or (
            word == "one" and self.sentence.word(place - 1) in ("this", "that", "no")
        )
        return None if is_a_pronoun else Decimal(count)

    def partner(self, place: int) -> int | None:
        partner = partner_of(self.words, place)
        return partner if partner is not None and self.value(partner) is not None else None

    def noun(self, place: int) -> Words | None:
        """Of "12 rebounds", "a 12-rebound night", "12 and 9 rebounds" or "blocked three shots"."""
        start = place + 1 + (self.sentence.word(place + 1) in ("-", "of"))
        if self.sentence.word(start) == "and" and self.sentence.tag(start + 1) == "CD":
            start += 2
        if found := NOUNS.at(self.words, start):
            return range(start, found[0]), found[1]
        if self._is_praised(place) and (found := NOUNS.at(self.words, place + 2)):
            return range(place + 2, found[0]), found[1]
        before = place - (self.sentence.word(place - 1) in ("just", "only"))
        for name, (verbs, noun) in BY_VERB.items():
            if self.sentence.word(place + 1) in noun and verbs.ending_at(self.words, before):
                return range(place + 1, place + 2), name
        return None

    def _is_praised(self, place: int) -> bool:
        """ "18 efficient minutes", but not "18 straight points"."""
        found = RULES.predicates.at(self.words, place + 1)
        is_an_opinion = found and found[0] == place + 2 and all(own.judges for own in found[1])
        return bool(is_an_opinion) and self.sentence.tag(place) == "CD"

    def percent(self, place: int) -> range:
        word = self.sentence.word(place + 1)
        is_one = word in PERCENT and (word != "per" or self.sentence.word(place + 2) == "cent")
        return range(place + 1, place + 1 + is_one * (1 + (word == "per")))

    def places(self, place: int) -> range:
        """Of "a pair of" or "over 50", but not "over 30 minutes" or "turned it over 9 times"."""
        word, noun = self.sentence.word, self.noun(place)
        if word(place) in COLLECTIVES:
            return range(place - (word(place - 1) == "a"), place + 1 + (word(place + 1) == "of"))
        hedge = HEDGES.ending_at(self.words, place)
        is_hedged = (
            hedge and not (noun and noun[1] in ("MIN", "TO")) and self.partner(place) is None
        )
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

    def is_in_brackets(self, place: int) -> bool:
        return self.words[:place].count("(") > self.words[:place].count(")")

    def is_by_a_name(self, place: int) -> bool:
        return self.sentence.word(place - 1) == "(" and place - 2 in self.line.names

    def is_taken(self, place: int, owner: Persona, name: str) -> bool:
        """An example is true, so a second value for one statistic is of something else."""
        values = {t.value for t in self.line.figures.values() if t[:2] == (owner, name)}
        if owner.is_team and name == "PTS" and name in owner.told:
            values.add(Decimal(owner.told[name]))
        return not self.line.is_checked and bool(values - {self.value(place)})

    def claim(
        self,
        place: int,
        owner: Persona,
        name: str,
        value: Measure | None = None,
        test: Measure | None = None,
        least: int = 0,
        **manner: bool,
    ) -> Claim:
        """An example's figure can be told while `test` holds, and if it is at least `least`."""
        line, said, noun = self.line, self.value(place) or Decimal(0), self.noun(place)
        line.figures[place] = Told(owner, name, said)
        owner.told.setdefault(name, float(said))
        value, places = value or Statistic(owner.role, name), self.places(place)
        test = Test(value, ">=", Constant(Decimal(least))) if least else test
        query = Provided(value, test) if test and not line.is_checked else value
        words = (
            noun[0] if noun and noun[0].start == places.stop + self._is_praised(place) else range(0)
        )
        head = next((i - 1 for i in words[1:] if self.sentence.tag(i) in ("IN", "TO")), None)
        return line.claim(
            places,
            query,
            self.form(place, **manner),
            # A record in brackets comes with a name, and backs no clause.
            is_substantive=name not in RECORD or not self.is_in_brackets(place),
            counts=self.sentence.tokens[head or words[-1]].span if words else None,
            figure=query if len(set(value.roles())) > 1 else Statistic(owner.role, name),
        )
