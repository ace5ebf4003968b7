"""Queries on a game: a statistic, a text, a name or a day, of whoever fills a role."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from reteller.domains.game import UNNAMED, Entity, Game, Player, Team, team_of
from reteller.language.periods import Period
from reteller.language.team_names import team_names
from reteller.query.cast import Cast, Role
from reteller.query.history import Streak
from reteller.query.nodes import Node
from reteller.query.queries import Measure, Query, Value
from reteller.query.roles import EACH
from reteller.query.selections import Rows, Selection
from reteller.tables.labels import make_heading
from reteller.tables.table import Cell, Heading

DAYS_OF_A_WEEK = 7
FORM, NEXT_GAME = "form", "next game"  # the stories that a season has


class GameCast(Cast):
    def __init__(self, game: Game, bound: dict[Role, Heading | None] | None = None) -> None:
        super().__init__(bound)
        self.game = game

    def entity(self, role: Role) -> Entity | None:
        row = self[role]
        return self.game.entities.get(row) if row else None


def entity_in(cast: Cast, role: Role) -> Entity | None:
    return cast.entity(role) if isinstance(cast, GameCast) else None


@dataclass(frozen=True, eq=False)
class Part(Role):
    """Of a team or a player in a text. Casting fills it; by default, with the row that it names."""

    named: Heading | None = None

    def choose(self, cast: Cast) -> Heading | None:
        return self.named


@dataclass(frozen=True)
class Side(Role):
    """The team of whoever fills a role, or the other team."""

    which: Literal["team", "rival"]
    of: Role = EACH

    @property
    def is_fixed(self) -> bool:
        return False

    def choose(self, cast: Cast) -> Heading | None:
        if not isinstance(cast, GameCast) or not (team := team_of(cast.entity(self.of))):
            return None
        return (team if self.which == "team" else cast.game.opponent(team)).row


@dataclass(frozen=True)
class Winner(Role):
    def choose(self, cast: Cast) -> Heading | None:
        return cast.game.teams[0].row if isinstance(cast, GameCast) else None


@dataclass(frozen=True)
class Lineup(Selection):
    """Those who played: all of them, or those of the team in hand."""

    of_one_team: bool

    def select(self, cast: Cast) -> Value[Rows] | None:
        if not isinstance(cast, GameCast):
            return None
        team = team_of(cast.entity(EACH))
        players: list[Player] = (
            (team.players if team else []) if self.of_one_team else cast.game.players
        )
        rows = tuple(player.row for player in players if player.has_played)
        return Value(rows) if rows else None


@dataclass(frozen=True)
class Statistic(Measure):
    """A column, a measure of the rulebook, or a formula over those."""

    owner: Role
    formula: str

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        entity = entity_in(cast, self.owner)
        return entity.value(self.formula) if entity else None

    def gloss(self) -> str:
        return self.formula


@dataclass(frozen=True)
class Text(Query[str]):
    gives_words = True

    owner: Role
    column: str

    def evaluate(self, cast: Cast) -> Value[str] | None:
        entity = entity_in(cast, self.owner)
        cell = entity.cells.get(self.column) if entity else None
        return Value(cell.text, (cell,)) if cell and cell.text else None


@dataclass(frozen=True)
class Town(Query[str]):
    """Where the game was played."""

    def evaluate(self, cast: Cast) -> Value[str] | None:
        teams = cast.game.teams if isinstance(cast, GameCast) else ()
        cells = [team.cells.get("ARENA_CITY") for team in teams]
        cells += [team.cells.get("CITY") for team in teams if team.number("HOME")]
        return next((Value(cell.text, (cell,)) for cell in cells if cell and cell.text), None)


@dataclass(frozen=True)
class Who(Query[Entity]):
    role: Role

    def evaluate(self, cast: Cast) -> Value[Entity] | None:
        entity = entity_in(cast, self.role)
        if not entity or entity.name.lower() in UNNAMED:
            return None
        return Value(entity, (entity.row.cell,) if entity.row.cell else ())


@dataclass(frozen=True)
class Day(Query[Period]):
    def evaluate(self, cast: Cast) -> Value[Period] | None:
        return cast.game.day if isinstance(cast, GameCast) else None


@dataclass(frozen=True)
class NextOpponent(Query[Entity]):
    role: Role
    if_away: bool = False  # as in "travel to Mesa"

    def evaluate(self, cast: Cast) -> Value[Entity] | None:
        team = team_of(entity_in(cast, self.role))
        if not team or not team.schedule or not team.schedule.ahead:
            return None
        if self.if_away and team.schedule.ahead[0].is_home:
            return None
        cell = team.schedule.ahead[0].opponent
        city, name = team_names(cell.text)
        cities = {"CITY": Cell(cell.sheet, cell.row, cell.column, city)} if city else {}
        return Value(Team(make_heading(name), cities), (cell,))


@dataclass(frozen=True)
class NextDay(Query[Period]):
    role: Role
    is_a_weekday: bool = True  # which can't tell of a game that is a week or more away

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        team = team_of(entity_in(cast, self.role))
        if not team or not team.schedule or not team.schedule.ahead:
            return None
        is_too_far = self.is_a_weekday and team.number("DAYS_TO_NEXT") >= DAYS_OF_A_WEEK
        return None if is_too_far else team.schedule.ahead[0].day


@dataclass(frozen=True)
class WinsInARow(Query[Streak]):
    """Or losses: the run that tonight's game is the last of, or the one `before` it."""

    role: Role
    before: bool = False
    least: int = 1

    def evaluate(self, cast: Cast) -> Value[Streak] | None:
        team = team_of(entity_in(cast, self.role))
        found = team.schedule.streak(before=self.before) if team and team.schedule else None
        return found if found and found.content.run.length >= self.least else None


def season_topics(query: Node) -> Iterator[tuple[str, Role]]:
    """Whose form or next game a query tells."""
    for node in query.walk():
        if isinstance(node, NextOpponent | WinsInARow):
            yield NEXT_GAME if isinstance(node, NextOpponent) else FORM, node.role
        elif isinstance(node, Statistic) and re.search("STREAK|_IN_|HOME_|ROAD_", node.formula):
            yield FORM, node.owner
