"""The distance between two: "by 42 runs", "48 seconds clear of", "a majority of 4,715"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.query.measures import CellValue, Size, difference
from reteller.query.queries import Measure
from reteller.reading.matches.cells import UNTOLD
from reteller.reading.matches.columns import context_of, means, unit_of
from reteller.reading.matches.figures import say_count
from reteller.reading.matches.lexicon import DISTANCES, HALF_TIME, MARGINS, PART_NOUNS
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity
from reteller.reading.matches.scores import is_of_a_part, measures_near
from reteller.statements.account import Gap
from reteller.statements.contest import Contest
from reteller.tables.matches.headers import POSITION
from reteller.tables.matches.reshaping import FINISH

RUNS_OR_WICKETS = (
    "where sides bat in turn, the table doesn't say whether a win is by runs or by wickets"
)


def read_margins(line: Line) -> None:
    match = line.match
    for place, number in line.numbers.items():
        near = [i for i in context_of(line, place) if abs(i - place) <= 3]
        cues = [i for i in near if line.stems[i] in MARGINS]
        if not cues or number.second is not None or number.shape or not line.is_free([place]):
            continue
        unit = unit_of(line, place)
        is_joined, is_by = (
            line.sentence.word(place + 1) == "-",
            line.sentence.word(place - 1) == "by",
        )
        if match.sides_bat_in_turn:
            if is_by or is_joined:
                line.say(Gap(line.span_of(range(place - is_by, unit.stop)), RUNS_OR_WICKETS))
            continue
        # "three wins in a row" is no margin, though the side won by three.
        if unit and line.stems[unit[-1]] in MARGINS and line.words[unit[-1]].endswith("s"):
            continue
        found = (
            own
            for own in _likely_margins(line, place)
            if abs(match.value(own[0]) or 0) == number.value
        )
        if (gap := next(found, None)) is None:
            continue
        margin, both = gap
        say_count(line, place, Size(margin))
        for places, words in line.find(DISTANCES) if match.sides else ():
            if places.start in (place + 1, unit.stop):
                line.say(Contest(line.span_of(places), margin, words.won, words.lost))
        line.settled |= {*unit[:1], *(i for i in cues if not match.sides)}
        line.told += [
            (own, cell.column) for own, cell in zip(both, margin.find(CellValue), strict=False)
        ]


def _likely_margins(line: Line, place: int) -> Iterator[tuple[Measure, tuple[Entity, Entity]]]:
    match = line.match
    later = line.named(range(place, len(line.words)))
    in_view = [line.subject(place), *line.before(place), *match.sides[:1]]
    if not (owner := next(filter(None, in_view), None)):
        return
    if not match.sides:
        yield from _in_the_field(line, owner, later)
    elif (league := match.league) and later and later[0].sheet is league:
        for column in (c for c in reversed(league.columns) if means(c.label, "point")):
            cells = (match.cell(own, column, league) for own in (owner, later[0]))
            yield difference(*cells), (owner, later[0])
    elif match.score and owner.is_a_side:
        both = owner, match.rival(owner)
        measures: list[Measure] = [match.score]
        if is_of_a_part(line, place):
            timed = [
                own for own in measures_near(line, place) if _names_a_part(line, own[1].places)
            ]
            measures = [measure for measure, _ in timed[-1:]]
            line.rest_on(place, timed[-1][1].places if timed else frozenset())
        for measure in measures:
            yield match.margin(owner, measure), both


def _names_a_part(line: Line, places: frozenset[int]) -> bool:
    return any(line.stems[place] in HALF_TIME | PART_NOUNS for place in places)


def _in_the_field(
    line: Line, owner: Entity, later: list[Entity]
) -> Iterator[tuple[Measure, tuple[Entity, Entity]]]:
    """In a column that the places follow, from whoever is named or else is next or first."""
    match = line.match
    placed = [p for p in match.people if match.value(match.cell_named(p, FINISH))]
    placed.sort(key=lambda person: match.value(match.cell_named(person, FINISH)) or 0)
    if owner not in placed:
        return
    at = placed.index(owner)
    others = [*later[:1], *(placed[1:2] if not at else [placed[0], placed[at - 1]])]
    for column in owner.sheet.columns:
        values = [match.value(match.cell(person, column)) or 0 for person in placed]
        ways = {(a > b) - (a < b) for a, b in pairwise(values)} - {0}
        if len(ways) == 1 and column.label not in UNTOLD and not POSITION.fullmatch(column.label):
            for other in others:
                cells = match.cell(owner, column), match.cell(other, column)
                yield difference(*cells), (owner, other)
