"""A game between two teams: their players, and what the table gives or implies of each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from reteller.domains.schedule import Schedule
from reteller.language.periods import Period
from reteller.language.team_names import takes_an_article
from reteller.query.queries import Value
from reteller.tables.table import Cell, Heading, Table

WINNER, LOSER = 0, 1
UNNAMED = ("own side", "other side")  # teams that the sheets give no name for


@dataclass(eq=False)
class Entity:
    row: Heading
    cells: dict[str, Cell]  # by the rulebook's name for their column
    derive: Callable[[Entity, str], Value[Decimal] | None] = field(
        default=lambda *_: None, repr=False
    )
    _values: dict[str, Value[Decimal] | None] = field(default_factory=dict, init=False, repr=False)

    @property
    def name(self) -> str:
        return self.row.label

    def value(self, formula: str) -> Value[Decimal] | None:
        """Of a column, a measure of the rulebook, or a formula over those."""
        if formula not in self._values:
            cell = self.cells.get(formula)
            self._values[formula] = (
                Value(cell.number, (cell,))
                if cell and cell.number is not None
                else self.derive(self, formula)
            )
        return self._values[formula]

    def number(self, formula: str) -> Decimal:
        """0 where the table doesn't say."""
        value = self.value(formula)
        return value.content if value else Decimal(0)

    def text(self, column: str) -> str:
        return self.cells[column].text if column in self.cells else ""


@dataclass(eq=False)
class Team(Entity):
    players: list[Player] = field(default_factory=list)  # the top scorer first
    schedule: Schedule | None = None
    parts: tuple[str, str] | None = None  # its city and nickname, where its label holds both
    has_an_article: bool | None = None  # by default, as its name suggests

    @property
    def name(self) -> str:
        return self.parts[1] if self.parts else self.row.label

    @property
    def city(self) -> str:
        return self.parts[0] if self.parts else self.text("CITY")

    @property
    def article(self) -> str:
        """ "the Herons", but "Real Norte"."""
        if self.has_an_article is None:
            return "the " * takes_an_article(self.city, self.name)
        return "the " * self.has_an_article


@dataclass(eq=False)
class Player(Entity):
    team: Team | None = None
    has_played: bool = True


def team_of(entity: Entity | None) -> Team | None:
    if isinstance(entity, Player):
        return entity.team
    return entity if isinstance(entity, Team) else None


@dataclass(eq=False)
class Game:
    table: Table
    teams: tuple[Team, Team]  # the winner first
    players: list[Player]  # the top scorer first
    score: str  # the name of the column that decides it
    day: Value[Period] | None = None
    notes: list[str] = field(default_factory=list)  # on how its sheets were read

    @property
    def has_result(self) -> bool:
        return all(team.value(self.score) for team in self.teams)

    @property
    def is_drawn(self) -> bool:
        return self.has_result and len({team.number(self.score) for team in self.teams}) == 1

    @cached_property
    def entities(self) -> dict[Heading, Entity]:
        return {entity.row: entity for entity in (*self.teams, *self.players)}

    def opponent(self, team: Team) -> Team:
        return self.teams[team is self.teams[0]]
