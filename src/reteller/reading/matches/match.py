"""Who and what is in a match: its sides, its people, its score, and whom the report follows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

from reteller.language.club_names import club_names
from reteller.language.dates import PeriodMention
from reteller.language.numbers import find_figures
from reteller.language.tokens import tokenise
from reteller.query.cast import Cast, Role
from reteller.query.dates import DateIn
from reteller.query.labels import CellText, Label, Words
from reteller.query.measures import CellValue, Negated, Test, difference
from reteller.query.queries import Measure, Query
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers, Selection, Those
from reteller.query.timelines import Timeline
from reteller.reading.matches.lexicon import DECIDING, NOUNS, PLACES, RESULTS, SEATS
from reteller.statements.name import short_name
from reteller.tables.matches.details import DATE
from reteller.tables.matches.headers import GENDER, TEAM
from reteller.tables.matches.people import SIDE
from reteller.tables.matches.reshaping import (
    DETAILS,
    FINISH,
    GOAL_LIST,
    PEOPLE,
    SIDES,
    MatchTable,
    part_columns,
)
from reteller.tables.matches.sides import HOME, OWN
from reteller.tables.table import Heading, Sheet

T = TypeVar("T")
SCORELINE = re.compile(r"(?<![\d.-])(\d+) ?[-–] ?(\d+)(?![\d%])")
QUOTATION = re.compile(r'["“][^"”]*["”]')
LEAST_PLAYERS = 3  # that a report names, if it never says who won
CRICKET = re.compile(r"\b(?:wickets?|wkts?|overs|6s|sixes)\b", re.I)
OURSELVES = re.compile(r"\b(?:[Ww]e|us)\b")


@dataclass(frozen=True)
class Entity:
    """A side, a person, another club of the league, or the match itself."""

    sheet: Sheet
    row: Heading

    @property
    def is_a_side(self) -> bool:
        return self.sheet.name == SIDES

    @property
    def is_a_person(self) -> bool:
        return self.sheet.name == PEOPLE


class Match:
    def __init__(self, table: MatchTable, prose: str) -> None:
        self.table, self.prose, self.cast = table, prose, Cast(table=table)
        self.sides, self.people = self._entities(SIDES), self._entities(PEOPLE)
        self.goals, self.itself = self._entities(GOAL_LIST), self._entities(DETAILS)[0]
        self.nicknames: dict[str, Entity] = {}  # names for the sides that the table lacks

    def _entities(self, name: str) -> list[Entity]:
        sheet = self.table.sheet(name)
        return [Entity(sheet, row) for row in sheet.rows] if sheet else []

    def value(self, query: Query[T] | None) -> T | None:
        return query.content(self.cast) if query else None

    def role(self, entity: Entity) -> Role:
        """Anyone but a side goes by name until the whole text has shown what part they have."""
        return self._side_roles[entity] if entity.is_a_side else Named.of(entity.row)

    def cell(self, entity: Entity, column: Heading, sheet: Sheet | None = None) -> CellValue:
        return CellValue(Timeline(sheet or entity.sheet), self.role(entity), column)

    def cell_named(self, entity: Entity, label: str) -> CellValue | None:
        column = column_named(entity.sheet, label)
        return self.cell(entity, column) if column else None

    def text_named(self, entity: Entity, label: str) -> CellText | None:
        column = column_named(entity.sheet, label)
        return CellText(entity.sheet, self.role(entity), column) if column else None

    def day_of(self, said: PeriodMention) -> DateIn | None:
        """The table's date, if these words are for it. They settle which way 07/11 goes."""
        text = self.text_named(self.itself, DATE)
        orders = (False, True) if self.sides and self.is_american else (True, False)
        for day in (DateIn(text, is_day_first) for is_day_first in orders if text):
            period = self.value(day)
            is_a_day = period and period.days == 1 and (period.has_year or not said.is_weekday)
            if period and is_a_day and said.print(period) == said.text:
                return day
        return None

    def of(self, side: Entity, measure: Measure) -> Measure:
        """A measure of each row, for this side's."""
        return measure.swapped({EACH: self.role(side)})

    def margin(self, side: Entity, measure: Measure) -> Measure:
        """How much more of a measure the side had than its rival."""
        return difference(self.of(side, measure), self.of(self.rival(side), measure))

    def rival(self, side: Entity) -> Entity:
        return self.sides[side == self.sides[0]]

    def side_of(self, entity: Entity | None) -> Entity | None:
        """A sheet of players that names no team is of the side that the report follows."""
        if not entity or entity.is_a_side or not entity.is_a_person or not self.sides:
            return entity if entity and entity.is_a_side else None
        name = self.value(self.text_named(entity, SIDE))
        return next((side for side in self.sides if side.row.label == name), self.followed)

    def fellows(self, person: Entity) -> Selection:
        """Those among whom a person is ranked: a team, or in a race those of one gender."""
        everyone, sheet = Peers(person.sheet), person.sheet
        team, side = column_named(sheet, SIDE), self.side_of(person)
        if team and side:
            name = Label(side.sheet, self.role(side))
            return Those(everyone, Test(CellText(sheet, EACH, team), "==", name))
        gender = next((c for c in sheet.attributes if GENDER.fullmatch(c.label)), None)
        if gender and (own := self.value(CellText(sheet, self.role(person), gender))):
            return Those(everyone, Test(CellText(sheet, EACH, gender), "==", Words(own)))
        return everyone

    @cached_property
    def league(self) -> Sheet | None:
        """A table of more teams, with both sides in it."""
        return next(
            (
                sheet
                for sheet in self.table.sheets
                if len(sheet.rows) > 2
                and TEAM.fullmatch(sheet.label_header)
                and not any(row.repeat for row in sheet.rows)
                and self.sides
                and all(self.cast.row(sheet, side.row) for side in self.sides)
            ),
            None,
        )

    @cached_property
    def score(self) -> CellValue | None:
        """Each side's score: the column that the text's scores bear out, or else one so named."""
        sheet = self.sides[0].sheet
        said = self._scorelines
        cells = {c.label.lower(): CellValue(Timeline(sheet), EACH, c) for c in sheet.columns}
        deciding = [cells[label] for label in DECIDING if label in cells]
        parts = part_columns(sheet)
        told = (cell for cell in deciding if sorted(self._both(cell)) in said)
        figures = {figure.value for figure in find_figures(self.prose)}
        given = [cell for cell in deciding if figures.issuperset(self._both(cell) or [None])]
        apart = max(given, key=lambda cell: sum(self._both(cell)), default=None)  # "93 to 66"
        others = (c for c in cells.values() if c.column not in parts and self._is_of_teams)
        first = (cell for cell in others if [sorted(self._both(cell))] == said[:1])
        named = (cell for cell in deciding if self._is_of_teams and len(self._both(cell)) == 2)
        known = next(told, None) or (apart if self._is_of_teams and not said else None)
        return known or next(named, None) or next(first, None)

    @cached_property
    def _scorelines(self) -> list[list[Decimal]]:
        """The two figures of each score in the text, the lower first."""
        return [sorted(map(Decimal, found)) for found in SCORELINE.findall(self.prose)]

    @property
    def _is_of_teams(self) -> bool:
        cell = self.sides[0].row.cell
        has_sets = any(column.label.startswith("Set") for column in self.sides[0].sheet.columns)
        return bool(self.people or has_sets or (cell and TEAM.fullmatch(cell.column)))

    def _both(self, cell: CellValue) -> list[Decimal]:
        values = (cell.content(self.cast.for_row(side.row)) for side in self.sides)
        return [value for value in values if value is not None]

    @cached_property
    def followed(self) -> Entity | None:
        """The side whose report it is, if it isn't a neutral's."""
        own = column_named(self.sides[0].sheet, OWN)
        for side in self.sides if own else ():
            if own and self.value(CellValue(Timeline(side.sheet), Named.of(side.row), own)):
                return side
        first, second = sorted(self.sides, key=self._attention, reverse=True)
        if self.is_in_first_person:
            sides = {self.value(self.text_named(person, SIDE)) for person in self.people}
            # One who writes "we" may name only the opponent.
            ours = [side for side in self.sides if sides == {side.row.label}]
            unnamed = [side for side in self.sides if not self.namings(side)]
            return [*ours, *unnamed, self.first_named][0]
        more = self._attention(first) - self._attention(second)
        is_one_sided = more > 1 or (more > 0 and first == self.first_named)
        has_one_squad = self.people and not column_named(self.people[0].sheet, SIDE)
        return first if is_one_sided or has_one_squad else None

    @cached_property
    def is_in_first_person(self) -> bool:
        return bool(OURSELVES.search(QUOTATION.sub("", self.prose)))

    def _attention(self, side: Entity) -> int:
        named = (person for person in self.people if person.row.label in self.prose)
        teams = [self.value(self.text_named(person, SIDE)) for person in named]
        return len(self.namings(side)) + teams.count(side.row.label)

    @cached_property
    def first_named(self) -> Entity:
        return min(self.sides, key=lambda side: [*self.namings(side), len(self.prose)][0])

    def namings(self, side: Entity) -> list[int]:
        place, ending, _ = club_names(side.row.label)
        names = [side.row.label, place, ending, short_name(side.row.label)]
        pattern = "|".join(re.escape(name) for own in names if own for name in (own, own.upper()))
        return [found.start() for found in re.finditer(rf"\b(?:{pattern})\b", self.prose)]

    @cached_property
    def _side_roles(self) -> dict[Entity, Role]:
        """Winner and loser. A followed club keeps its part in any match that it plays."""
        sheet, score, followed = self.sides[0].sheet, self.score, self.followed
        assert score
        timeline, first = Timeline(sheet), (Named.of(self.first_named.row),)
        home = [CellValue(timeline, EACH, c) for c in [column_named(sheet, HOME)] if c]
        ranking = Ranking(Peers(sheet), score, favoured=first, then=tuple(home))
        if followed:
            own = column_named(sheet, OWN)
            is_it = Test(Label(sheet, EACH), "==", Words(followed.row.label))
            has_won = ranking.order(self.cast) == (followed.row, self.rival(followed).row)
            by = CellValue(timeline, EACH, own) if own else is_it
            ranking = Ranking(Peers(sheet), by, then=(score if has_won else Negated(score),))
        order = ranking.order(self.cast) or ()
        return {side: Ranked(ranking, order.index(side.row) + 1) for side in self.sides}

    @cached_property
    def lead(self) -> Entity:
        """The side from which a bare score or "the win" is seen."""
        return next(s for s, role in self._side_roles.items() if getattr(role, "place", 0) == 1)

    @cached_property
    def is_american(self) -> bool:
        """In American English a team is singular, and a draw is a tie."""
        endings = (club_names(side.row.label) for side in self.sides)
        has_nicknames = any(
            own.has_a_nickname and f"he {own.ending}" in self.prose for own in endings
        )
        return has_nicknames or bool(re.search(r"\b(?:touchdown|inning|halftime)\b", self.prose))

    @cached_property
    def sides_bat_in_turn(self) -> bool:
        sheets = [own.sheet for own in (*self.sides[:1], *self.people[:1])]
        return any(CRICKET.search(column.label) for own in sheets for column in own.columns)

    @property
    def is_told(self) -> bool:
        """Whether the text tells who won, or goes through the players."""
        words = [token.word for token in tokenise(self.prose)]
        if not self.sides:
            finish = self.people and column_named(self.people[0].sheet, FINISH)
            is_won = any(PLACES.find(words)) or any(SEATS.find(words))
            return bool(finish and is_won and any(self._winners_named()))
        if not self.score or not any(map(self.namings, self.sides)):
            return False
        has_a_word = any(RESULTS.find(words)) or any(NOUNS.find(words))
        sheet = self.sides[0].sheet
        scores = [self.score, *(CellValue(Timeline(sheet), EACH, c) for c in part_columns(sheet))]
        is_scored = any(sorted(self._both(score)) in self._scorelines for score in scores)
        is_a_box_score = sum(p.row.label in self.prose for p in self.people) >= LEAST_PLAYERS
        return is_scored or is_a_box_score or (has_a_word and self._is_of_teams)

    def _winners_named(self) -> Iterator[bool]:
        for person in self.people:
            is_first = self.value(self.cell_named(person, FINISH)) == 1
            yield is_first and " " in person.row.label and person.row.label in self.prose


def column_named(sheet: Sheet, label: str) -> Heading | None:
    return next((c for c in (*sheet.columns, *sheet.attributes) if c.label == label), None)
