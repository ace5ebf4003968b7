"""Where a club now stands in its league: "third", "top of", "bottom"."""

from __future__ import annotations

from reteller.query.aggregates import RowCount
from reteller.query.measures import ONE, Test
from reteller.query.selections import Peers
from reteller.reading.matches.lexicon import BOTTOM, TOP
from reteller.reading.matches.line import Line
from reteller.statements.matches.feat import Feat
from reteller.statements.matches.proviso import Proviso
from reteller.tables.matches.headers import POSITION

AFTER_A_PLACE = ("in", "place", "on", "with", ",", ".")


def read_league(line: Line) -> None:
    match, league = line.match, line.match.league
    column = (
        next((c for c in league.columns if POSITION.fullmatch(c.label)), None) if league else None
    )
    if not league or not column:
        return
    ends = [(TOP, ONE), (BOTTOM, RowCount(Peers(league)))]
    for phrases, end in ends:
        for places, _ in line.find(phrases):
            is_a_title = line.words[places[-1]] == "leaders"  # of the club that comes next
            club = line.entity_at(places.stop) if is_a_title else line.subject(places.start)
            club = club or line.last_before(places.start)
            if club and match.value(test := Test(match.cell(club, column, league), "==", end)):
                line.say(Proviso(line.span_of(places), test, spare=is_a_title))
                line.told.append((club, column))
    for place, number in line.numbers.items():
        club, follows = line.last_before(place), line.sentence.word(place + 1)
        is_a_place = number.shape == "ordinal" and follows in AFTER_A_PLACE
        if club and is_a_place and line.is_free([place]):
            cell = match.cell(club, column, league)
            if match.value(cell) == number.value:
                line.say(Feat(number.span, cell, shape="ordinal"))
                line.told.append((club, column))
