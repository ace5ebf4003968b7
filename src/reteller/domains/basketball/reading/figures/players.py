"""A player's counts: their own, a sum with others, or the same as another's."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from reteller.domains.basketball.reading.figures.numerals import Numerals
from reteller.domains.basketball.reading.figures.owners import players_in_subject, respective_player
from reteller.domains.basketball.reading.line import Told
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import CUES, FLOORS, STRETCHES
from reteller.domains.game_queries import Statistic
from reteller.language.clauses import Kind
from reteller.language.spans import Edit
from reteller.language.words import join_words
from reteller.query.measures import total_of
from reteller.query.queries import Measure, Together
from reteller.statements.claims import Claim, Form, Wording
from reteller.statements.figure_form import FigureForm

NEWS = 4  # "She also dished out nine assists" is no news with fewer


def read_count(numerals: Numerals, place: int, player: Persona, name: str) -> bool:
    line, noun = numerals.line, numerals.noun(place)
    is_bare = not numerals.sentence.tag(place + 1).startswith(("NN", "HYPH", "JJ"))
    is_given = numerals.sentence.word(place + 1) == "from" and place + 2 in line.names
    earlier = {told.statistic for told in line.figures.values()}
    if is_given and earlier and "PTS" not in earlier:
        return False  # "nine assists, and another 11 from Voss"
    is_scored = line.follows("scoring", place) or is_given  # "and 11 from Voss"
    name = noun[1] if noun else "PTS" if is_bare and is_scored else name
    if not name or (not noun and name != "PTS" and not line.is_checked):
        return False
    after = noun[0].stop if noun else place + 1
    stretches = line.find(STRETCHES, range(after, after + 4))
    is_hedged = len(numerals.places(place)) > 1 and numerals.form(place).hedge
    if any(of.startswith(("PTS_", "HALF")) for _, of in stretches) or (
        is_hedged and not line.is_checked
    ):
        return False
    if numerals.is_taken(place, player, name) or not (
        claim := _claim(numerals, place, player, name)
    ):
        return False
    line.need(claim, noun[0] if noun else range(0))
    if len(roles := set(claim.query.roles())) > 1:
        for at in (at for at, mention in line.names.items() if mention.persona.role in roles):
            line.need(claim, range(at, at + 1))
    return True


def _claim(numerals: Numerals, place: int, player: Persona, name: str) -> Claim | None:
    line, players = numerals.line, players_in_subject(numerals.line, place)
    reach, said = line.reach(place), int(numerals.value(place) or 0)
    sums = line.find(CUES["combining"], range(reach.start, place + 3))
    if len(players) < 2 or respective_player(line, place) or numerals.is_in_brackets(place):
        is_the_point = line.clauses[place].kind is Kind.PREDICATE
        news = NEWS - bool(line.figures)  # after the points, a little less will do
        least = max(min(said, news if is_the_point else FLOORS.get(name, 1)), 1)
        return None if sums else numerals.claim(place, player, name, least=least)
    parts: list[Measure] = [Statistic(own.role, name) for own in players]
    if sums:
        line.read.update(sums[0][0])
        for own in players:
            own.told.setdefault(name, said / len(players))
        total = total_of(parts)
        return numerals.claim(place, player, name, total, least=1)
    cues = [places for places, _ in line.find(CUES["each"], reach)]
    if not cues:
        return numerals.claim(place, player, name) if line.is_checked else None
    line.read.update(*cues)
    line.figures[place] = Told(players[0], name, Decimal(said))
    for own in players:
        own.told.setdefault(name, said)
    without = tuple(Edit(numerals.sentence.gap(places), "") for places in cues)
    query = Together(tuple(parts))
    form = Apiece(numerals.form(place), without, "-" * (numerals.sentence.word(place + 1) == "-"))
    return line.claim(numerals.places(place), query, form, figure=query)


@dataclass(frozen=True)
class Apiece(Form[tuple[Decimal, ...]]):
    """ "A and B each had 12 points" becomes "A and B had 14 and 11 points"."""

    count: FigureForm
    without_each: tuple[Edit, ...]
    hyphen: str = ""  # as in "14- and 11-point nights"

    def holds(self, content: tuple[Decimal, ...]) -> bool:
        return all(map(self.count.holds, content))

    def print(self, content: tuple[Decimal, ...]) -> Wording | None:
        texts = [self.count.text_for(number) for number in content]
        if not all(content):
            return None
        return (
            Wording(
                join_words([*(t + self.hyphen for t in texts[:-1]), texts[-1]]), self.without_each
            )
            if len(set(content)) > 1
            else Wording(texts[0])
        )
