"""What a sport's TOML says: its measures, predicates and stories, in the core's formulas.

In a formula, a name in capitals is a column or a measure of the team or player in hand, `team.PTS`
is of their team, and `rival.PTS` of the other. `teammates` and `players` are those who played.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from importlib.resources.abc import Traversable
from typing import Any

from reteller.domains.game import Entity, Game, Player, Team, team_of
from reteller.domains.game_queries import GameCast, Lineup, Side, Statistic, Text
from reteller.domains.predicates import Predicate, listed, read_predicates
from reteller.language.periods import Period
from reteller.language.words import Phrases, fold
from reteller.query.cast import Role
from reteller.query.nodes import Node
from reteller.query.parsing import parse_formula
from reteller.query.queries import Measure, Value
from reteller.query.roles import EACH
from reteller.tables.table import Cell, Heading, Sheet, Table

NAME = re.compile(r"(?:(team|rival)\.)?([A-Z][A-Z0-9_]*)")
LINEUPS = {"teammates": Lineup(of_one_team=True), "players": Lineup(of_one_team=False)}
OWNERS: dict[str | None, Role] = {None: EACH, "team": Side("team"), "rival": Side("rival")}


@dataclass(frozen=True, kw_only=True)
class StoryKind:
    """basketball/stories.toml explains the fields."""

    name: str
    of: str
    test: str
    share: float = 1.0
    decisive: bool = False
    optional: bool = False
    figures: str = ""
    cues: str = ""
    swaps: Mapping[str, str] | None = None
    phrase: str = ""
    modifier: str = ""
    after: str = ""
    item: str = ""
    sentences: tuple[tuple[str, str], ...] = ()  # each with its own test, or none


class Rulebook:
    def __init__(self, *files: Traversable) -> None:
        self.data: dict[str, Any] = {}
        for file in files:
            _add(self.data, tomllib.loads(file.read_text("utf-8")))
        self.score: str = self.data["score"]
        self.importance: str = self.data.get("importance", self.score)
        self._columns: dict[str, str] = {
            fold(header.strip()): name
            for name, headers in self.data.get("columns", {}).items()
            for header in (*headers.split(","), self.data.get("names", {}).get(name, name))
        }
        self._names = _Names(frozenset(self.data.get("texts", ())))
        self._parsed: dict[tuple[str, str], Measure | None] = {}

    @cached_property
    def sequels(self) -> Phrases[str]:
        entries = self.data.get("sequels", {}).items()
        return Phrases((words, plain) for said, plain in entries for words in listed(said))

    @cached_property
    def predicates(self) -> Phrases[list[Predicate]]:
        return read_predicates(self.data.get("predicate", ()))

    @cached_property
    def stories(self) -> list[StoryKind]:
        return [_story(entry) for entry in self.data.get("story", ())]

    def game(self, table: Table, teams: Sheet, *players: Sheet) -> Game:
        """`teams` has two rows."""
        first, second = (Team(row, cells) for row, cells in self._rows(teams))
        lineup = [Player(row, cells) for sheet in players for row, cells in self._rows(sheet)]
        return self.game_between(table, first, second, lineup, _day(teams))

    def game_between(
        self,
        table: Table,
        first: Team,
        second: Team,
        lineup: list[Player],
        day: Value[Period] | None,
    ) -> Game:
        """A player's TEAM is the label of one of the two, or a code in its row."""
        game = Game(table, (first, second), lineup, self.score, day)
        # What a cast remembers of `teammates` is of one team, so each has a cast of its own.
        derive = partial(self._derive, {team: GameCast(game) for team in (first, second, None)})
        for entity in (first, second, *lineup):
            entity.derive = derive
        sides = {c.text: t for t in game.teams for c in t.cells.values() if c.number is None}
        sides |= {team.row.label: team for team in game.teams}
        for player in lineup:
            player.team = sides.get(player.text("TEAM")) if player.text("TEAM") else None
            player.has_played = bool(player.value(self.data.get("played", self.score)))
        order = self.data.get("order", [self.score])
        game.players = sorted(lineup, key=lambda p: ([-p.number(own) for own in order], p.name))
        for team in game.teams:
            team.players = [player for player in game.players if player.team is team]
        if second.number(self.score) > first.number(self.score):
            game.teams = (second, first)
        return game

    def column(self, header: str) -> str:
        return self._columns.get(fold(header), header)

    def measure(self, kind: str, formula: str) -> Measure | None:
        """Of a "team" or a "player". None for a name that the rulebook doesn't define."""
        if (kind, formula) not in self._parsed:
            is_a_name = NAME.fullmatch(formula) and "." not in formula
            text = self._definition(kind, formula) if is_a_name else formula
            parsed = parse_formula(text, Table([]), names=self._names) if text else None
            self._parsed[kind, formula] = parsed
        return self._parsed[kind, formula]

    def _definition(self, kind: str, name: str) -> str:
        """ "{}_MARGIN" defines PTS_MARGIN, REB_MARGIN and so on. The longest ending wins."""
        measures: Mapping[str, str] = self.data.get("measures", {}).get(kind, {})
        if name in measures:
            return measures[name]
        endings = (key[2:] for key in measures if key.startswith("{}") and name.endswith(key[2:]))
        ending = max(endings, key=len, default="")
        return ending and measures[f"{{}}{ending}"].replace("{}", name.removesuffix(ending))

    def _derive(
        self, casts: Mapping[Team | None, GameCast], entity: Entity, formula: str
    ) -> Value[Decimal] | None:
        measure = self.measure("team" if isinstance(entity, Team) else "player", formula)
        value = measure.evaluate(casts[team_of(entity)].for_row(entity.row)) if measure else None
        schedule = entity.schedule if isinstance(entity, Team) else None
        return value or (schedule.value(formula) if schedule else None)

    def _rows(self, sheet: Sheet) -> Iterator[tuple[Heading, dict[str, Cell]]]:
        rows: dict[Heading, dict[str, Cell]] = {row: {} for row in sheet.rows}
        for address, cell in (*sheet.texts.items(), *sheet.numbers.items()):
            rows.get(address.row, {})[self.column(cell.column)] = cell
        return iter(rows.items())


def _add(data: dict[str, Any], more: Mapping[str, Any]) -> None:
    """A later file adds to an earlier one's tables, and its entries go first in a list."""
    for key, value in more.items():
        if isinstance(value, dict):
            _add(data.setdefault(key, {}), value)
        else:
            data[key] = [*value, *data.get(key, ())] if isinstance(value, list) else value


def _story(entry: Mapping[str, Any]) -> StoryKind:
    pairs = ([own, ""] if isinstance(own, str) else own for own in entry.get("sentences", ()))
    return StoryKind(**{**entry, "sentences": tuple((text, test) for text, test in pairs)})


def _day(sheet: Sheet) -> Value[Period] | None:
    dates = [*filter(None, [sheet.as_of]), *sheet.periods.items()]
    return next((Value(day, (cell,)) for day, cell in dates if day.days == 1), None)


class _Names(Mapping[str, Node]):
    """Any name in capitals is read. One that a game lacks has no value."""

    def __init__(self, texts: frozenset[str]) -> None:
        self.texts = texts

    def __getitem__(self, name: str) -> Node:
        if not (found := NAME.fullmatch(name)):
            return LINEUPS[name]
        return (Text if found[2] in self.texts else Statistic)(OWNERS[found[1]], found[2])

    def __iter__(self) -> Iterator[str]:
        return iter(LINEUPS)

    def __len__(self) -> int:
        return len(LINEUPS)
