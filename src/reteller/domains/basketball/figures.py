"""A recap's numbers: whose each is, and which statistic.

The trained reader answers both. The words beside the number then have to bear it out, because
they are what a human reader will go by.
"""

from __future__ import annotations

import re
from decimal import Decimal
from functools import reduce
from typing import Any

from reteller.domains.basketball.counts import count_of, partner_of
from reteller.domains.basketball.expressions import CountForm, ScoreForm, Statistic
from reteller.domains.basketball.lexicon import CUES, NOUNS, SHOTS, STRETCHES
from reteller.domains.basketball.line import Line, Told
from reteller.domains.basketball.owners import (
    owner_of,
    players_in_subject,
    respective_player,
    sole_player,
)
from reteller.domains.basketball.people import Persona
from reteller.language.clauses import Kind
from reteller.language.numbers import Figure, NumberStyle
from reteller.language.spans import Span
from reteller.query.measures import Computed, Operation, Size
from reteller.query.queries import Measure, Query, Together
from reteller.statements.claims import Claim, Form
from reteller.statements.figure_form import FigureForm
from reteller.statements.vocabulary import HEDGES

NONE = "NONE"
SHOT = re.compile(r"(FG3|FG|FT)(M|A|_PCT)")
FINAL_SCORE = 60  # no quarter or half is likely to pass it for both sides
PARTS = ("quarter", "period", "frame")
NEWS = 3
NOT_HERE = "the box score doesn't give this figure"


def read_figures(line: Line) -> None:
    reader = _Figures(line)
    for place in range(len(line.sentence.tokens)):
        if place not in line.read and place not in line.names and reader.value(place) is not None:
            reader.read(place)


class _Figures:
    def __init__(self, line: Line) -> None:
        self.line, self.sentence = line, line.sentence
        self.words = line.sentence.words
        found = (m for table in (NOUNS, SHOTS, STRETCHES) for m in table.find(self.words))
        self.in_phrases = {place for start, end, _ in found for place in range(start, end)}

    def value(self, place: int) -> Decimal | None:
        word = self.words[place]
        if re.fullmatch(r"\d+\.\d+", word):
            return Decimal(word)
        if (count := count_of(word)) is None or place in self.in_phrases:
            return None
        if word in ("a", "an", "no", "pair", "couple", "trio", "one"):
            noun = self._noun(place)
            if not noun or (self.sentence.tag(noun[0].stop) in ("NN", "HYPH") and word != "one"):
                return None
        return Decimal(count)

    def read(self, place: int) -> None:
        label = self.line.text.label("statistic", self.line.number(place))
        partner = partner_of(self.words, place)
        partner = partner if partner is not None and self.value(partner) is not None else None
        if partner is not None and label == NONE:
            label = self.line.text.label("statistic", self.line.number(partner))
        label = self._plainly(place, partner) if label == NONE else label
        is_teamless = not any(m.persona.is_team for m in self.line.names.values())
        is_counted = partner is None and self._noun(place)
        if (is_counted or (SHOT.search(label) and is_teamless)) and sole_player(self.line, place):
            label = label.removeprefix("TEAM-")
        owner = (
            owner_of(self.line, place, is_a_teams=label.startswith("TEAM-"))
            if label != NONE
            else None
        )
        name = label.removeprefix("TEAM-").removeprefix("COMBINED-")
        is_read = owner and (
            self._single(place, owner, name)
            if partner is None
            else self._pair(place, partner, owner, name)
        )
        if not is_read:
            for at in (place,) if partner is None else (place, partner):
                self.line.passage.fault(self.sentence.tokens[at].span, NOT_HERE)
                self.line.read.add(at)

    def _plainly(self, place: int, partner: int | None) -> str:
        """One of a list whose other figures were read is read too, whatever its length."""
        line, noun = self.line, self._noun(place)
        before = [
            told
            for at, told in line.figures.items()
            if 0 < place - at <= 5 and not told.owner.is_team
        ]
        is_listed = self.sentence.word(place - 1) in (",", "and") and bool(before)
        return noun[1] if noun and is_listed and partner is None else NONE

    def _noun(self, place: int) -> tuple[range, str] | None:
        start = place + 1 + (self.sentence.word(place + 1) in ("-", "of"))
        if self.sentence.word(start) == "and" and self.sentence.tag(start + 1) == "CD":
            start += 2
        found = NOUNS.at(self.words, start)
        return (range(start, found[0]), found[1]) if found else None

    def _shots(self, start: int, name: str) -> tuple[range, str]:
        """The kind of shot named after a figure. In "shooting from deep", "deep" decides."""
        end = next(
            (
                i
                for i in range(start, len(self.words))
                if self.words[i][0].isdigit() and i not in self.in_phrases
            ),
            len(self.words),
        )
        found = [m for m in SHOTS.find(self.words[:end]) if start <= m[0] <= start + 4]
        kinds = sorted(found, key=lambda m: (m[2] == "FG" and m[1] - m[0] == 1, m[0]))
        if kinds and "," not in self.words[start : kinds[0][0]]:
            return range(kinds[0][0], kinds[0][1]), kinds[0][2]
        return range(0), name if name == "FG" or self.line.is_checked else ""

    def _as_a_rate(self, place: int, owner: Persona) -> tuple[range, str] | None:
        """ "6-of-8 from deep, a 75 percent clip" is of the same shots."""
        earlier = [(at, t) for at, t in self.line.figures.items() if t.owner is owner][-2:]
        if len(earlier) < 2:
            return None
        (_, made), (at, tried) = earlier
        shot = SHOT.fullmatch(tried.statistic)
        if not shot or shot[2] != "A" or not tried.value:
            return None
        is_their_rate = abs(100 * made.value / tried.value - (self.value(place) or 0)) < 1
        return self._shots(at + 1, shot[1]) if is_their_rate else None

    def _stretch(self, place: int, name: str) -> tuple[range, str]:
        """The words that say which part of the game a team's figure is of, and that part."""
        reach = self.line.reach(place)
        found = [(range(a, b), of) for a, b, of in STRETCHES.find(self.words) if a in reach]
        found = [
            (range(r.start, r.stop + (self.sentence.word(r.stop) in PARTS)), of) for r, of in found
        ]
        found.sort(key=lambda pair: (pair[1] != name, abs(pair[0].start - place)))
        found = [pair for pair in found if "DOUBLE" not in pair[1] or "DOUBLE" in name]
        if found and (
            found[0][1] == name or ((self.line.is_checked or len(found) == 1) and name != "PTS")
        ):
            return found[0]
        is_whole_game = name == "PTS" and (not found or (self.value(place) or 0) >= FINAL_SCORE)
        return range(0), name if is_whole_game or self.line.is_checked else ""

    def _pair(self, first: int, second: int, owner: Persona, name: str) -> bool:
        line, shot = self.line, SHOT.fullmatch(name)
        is_of = not {"of", "for"}.isdisjoint(self.words[first:second])
        if name in ("WINS", "LOSSES"):
            words, names = range(0), ("WINS", "LOSSES")
        elif (shot and shot[2] != "_PCT") or is_of:
            words, kind = self._shots(second + 1, shot[1] if shot else "FG")
            if not kind:
                return False
            names = (f"{kind}M", f"{kind}A")
        else:
            return self._score(first, second, owner, name)
        for place, statistic in zip((first, second), names, strict=True):
            form = self._form(place, is_paired=True, least=statistic.endswith("A"))
            line.need(self._claim(place, owner, statistic, form), words)
        line.read.update(range(first, second))
        return True

    def _score(self, first: int, second: int, owner: Persona, name: str) -> bool:
        line, rival = self.line, self.line.rival(owner)
        words, name = self._stretch(first, name.removesuffix("_MARGIN"))
        if not rival or not name or not owner.is_team or self._is_taken(first, owner, name):
            return False
        said = [self.value(place) or Decimal(0) for place in (first, second)]
        order = int(said[0].compare(said[1]))
        teams = [owner, rival]
        if name == "PTS":  # a final score is told winner first, whoever the subject is
            teams.sort(key=lambda team: team.side or 0, reverse=order < 0)
        for place, (own, other), sign in zip(
            (first, second), (teams, teams[::-1]), (1, -1), strict=True
        ):
            both = Together(tuple(Statistic(line.game, team.role, name) for team in (own, other)))
            form = ScoreForm(self._form(place, is_paired=True, least=0), sign * order)
            line.need(self._claim(place, own, name, form, both), words)
        line.read.update(range(first, second))
        return True

    def _single(self, place: int, owner: Persona, name: str) -> bool:
        line, noun, shot = self.line, self._noun(place), SHOT.fullmatch(name)
        words = [noun[0]] if noun else []
        if shot and shot[2] == "_PCT":
            kind_words, kind = self._shots(place + 1, shot[1])
            if not kind_words:
                kind_words, kind = self._as_a_rate(place, owner) or (kind_words, kind)
            words, name = [kind_words], kind and f"{kind}_PCT"
        elif noun and (noun[1] != "PTS" or not owner.is_team):
            name = "TOV" if noun[1] == "TO" and owner.is_team else noun[1]
        elif owner.is_team:
            stretch, part = self._stretch(place, name.removesuffix("_MARGIN"))
            is_a_margin = name.endswith("_MARGIN") or self._follows_a_lead(place)
            words, name = [*words, stretch], part and part + "_MARGIN" * is_a_margin
        elif name != "PTS" and not line.is_checked:
            return False
        if not name or name in ("WINS", "LOSSES"):
            return False
        if self._is_taken(place, owner, name) or self._is_a_gap(place):
            return False
        counted = noun and noun[0].start == place + 1 + (self.words[place + 1] == "of")
        counts = (
            self.sentence.tokens[noun[0][-1]].span
            if noun and counted and self.words[place + 1] != "and"
            else None
        )
        expression = self._shared(place, owner, name)
        if not expression:
            return False
        # "She also dished out nine assists" is no news with one.
        is_the_point = line.clauses[place].kind is Kind.PREDICATE and (self.value(place) or 0) >= 4
        form = self._form(place, least=NEWS if is_the_point else 1)
        claim = self._claim(place, owner, name, form, expression, counts)
        summed = (
            set(expression.roles())
            if isinstance(expression, Computed) and not owner.is_team
            else set()
        )
        words += [range(i, i + 1) for i, m in line.names.items() if m.persona.role in summed]
        for places in words:
            line.need(claim, places)
        return True

    def _follows_a_lead(self, place: int) -> bool:
        """ "were up 16", "outscored Mesa by 13"."""
        is_after_a_team = self.sentence.word(place - 1) == "by" and place - 2 in self.line.people
        return is_after_a_team or bool(CUES["margins"].ending_at(self.words, place))

    def _is_a_gap(self, place: int) -> bool:
        """ "one rebound and two assists shy of" gives neither total."""
        noun = self._noun(place)
        if noun and self.sentence.word(noun[0].stop) == "and":
            return self._is_a_gap(noun[0].stop + 1)
        return bool(noun and CUES["gaps"].at(self.words, noun[0].stop))

    def _is_taken(self, place: int, owner: Persona, name: str) -> bool:
        """An example is true, so a second value for one statistic is of something else."""
        values = {t.value for t in self.line.figures.values() if t[:2] == (owner, name)}
        return not self.line.is_checked and bool(values - {self.value(place)})

    def _shared(self, place: int, owner: Persona, name: str) -> Measure | None:
        """A figure whose subject is several players is their sum, or each one's, or in doubt."""
        line, players = self.line, players_in_subject(self.line, place)
        own = Statistic(line.game, owner.role, name)
        if name.endswith("_MARGIN") and line.is_checked:
            return Computed(Operation.ORIENTED, own, own)
        in_brackets = "(" in self.words[:place] and ")" in self.words[place:]
        if owner.is_team or len(players) < 2 or respective_player(line, place) or in_brackets:
            return own
        if {"combined", "combining"} & set(self.words[:place]):
            parts: list[Measure] = [Statistic(line.game, player.role, name) for player in players]
            return reduce(lambda a, b: Computed(Operation.SUM, a, b), parts)
        return Size(own) if line.is_checked else None

    def _start(self, place: int) -> int:
        """Of "a pair of" or "over 50"; but "over 30 minutes" is no hedge."""
        noun, hedge = self._noun(place), HEDGES.ending_at(self.words, place)
        if self.words[place] in ("pair", "couple", "trio"):
            return place - (self.sentence.word(place - 1) == "a")
        return (
            hedge[0]
            if hedge and not (noun and noun[1] == "MIN") and partner_of(self.words, place) is None
            else place
        )

    def _places(self, place: int) -> range:
        is_noun = self.words[place] in ("pair", "couple", "trio")
        return range(
            self._start(place), place + 1 + (is_noun and self.sentence.word(place + 1) == "of")
        )

    def _form(self, place: int, *, is_paired: bool = False, least: int = 1) -> Any:
        value, token, places = (
            self.value(place) or Decimal(0),
            self.sentence.tokens[place],
            self._places(place),
        )
        hedge = HEDGES.ending_at(self.words, place)
        if hedge and places.start == hedge[0]:
            figure = Figure(token.span, token.text, value, NumberStyle())
            return FigureForm(figure, hedge[1], self.line.said(places[:-1]) + " ")
        is_percent = self.sentence.word(place + 1) in ("percent", "%")
        spells = (
            token.text.isalpha()
            if is_paired or is_percent
            else self.line.text.spells_small or token.text.isalpha()
        )
        return CountForm(self.line.said(places), value, spells, least)

    def _claim(
        self,
        place: int,
        owner: Persona,
        name: str,
        form: Form[Any],
        expression: Query[Any] | None = None,
        counts: Span | None = None,
    ) -> Claim:
        line, value = self.line, self.value(place) or Decimal(0)
        line.figures[place] = Told(owner, name, value)
        owner.told.setdefault(name, float(value))
        expression = expression or Statistic(line.game, owner.role, name)
        is_record = name in ("WINS", "LOSSES")  # it comes with a name, and backs no clause
        return line.claim(
            self._places(place), expression, form, is_substantive=not is_record, counts=counts
        )
