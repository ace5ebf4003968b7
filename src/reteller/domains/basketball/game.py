"""A game's teams and players, each with every statistic that its sheets give or imply."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from reteller.language.periods import Period
from reteller.query.queries import Value
from reteller.tables.table import Cell, Heading, Sheet, Table

Line = dict[str, Value[Decimal]]

UNNAMED = ("own side", "other side")  # teams that the sheets give no name for
COUNTED = ("PTS", "REB", "AST", "STL", "BLK")  # in a double-double
SUMMED = ("FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA", "OREB", "DREB", "STL", "BLK", "PF")
QUARTERS = ("PTS_QTR1", "PTS_QTR2", "PTS_QTR3", "PTS_QTR4")
STRETCHES = {"HALF1": QUARTERS[:2], "HALF2": QUARTERS[2:], "THROUGH3": QUARTERS[:3]}
# Hollinger's game score: one number for a whole line.
GAME_SCORE = {
    "PTS": "1", "FGM": ".4", "FGA": "-.7", "FTM": ".4", "FTA": "-.4", "OREB": ".4", "REB": ".3",
    "STL": "1", "AST": ".7", "BLK": ".7", "PF": "-.4", "TO": "-1",
}  # fmt: skip


@dataclass(eq=False)
class Entity:
    row: Heading
    line: Line
    texts: dict[str, Cell]

    @property
    def name(self) -> str:
        return self.row.label

    def number(self, statistic: str) -> Decimal:
        """0 where the sheet doesn't say."""
        value = self.line.get(statistic)
        return value.content if value else Decimal(0)


@dataclass(eq=False)
class Team(Entity):
    players: list[Player] = field(default_factory=list)  # the top scorer first

    @property
    def city(self) -> str:
        return self.texts["CITY"].text if "CITY" in self.texts else ""

    @property
    def article(self) -> str:
        """ "the Herons", but "Real Norte"."""
        return "the " if self.city or re.search("[^su]s$", self.name) else ""


@dataclass(eq=False)
class Player(Entity):
    team: Team | None = None

    @property
    def has_played(self) -> bool:
        return "PTS" in self.line


@dataclass(eq=False)
class Game:
    table: Table
    teams: tuple[Team, Team]  # the winner first
    players: list[Player]
    notes: list[str] = field(default_factory=list)  # on how its sheets were read

    @property
    def has_result(self) -> bool:
        return all("PTS" in team.line for team in self.teams)

    @cached_property
    def entities(self) -> dict[Heading, Entity]:
        return {entity.row: entity for entity in (*self.teams, *self.players)}

    def opponent(self, team: Team) -> Team:
        return self.teams[team is self.teams[0]]

    @cached_property
    def day(self) -> Value[Period] | None:
        sheet = self.table.sheets[0]
        dates = [*filter(None, [sheet.as_of]), *sheet.periods.items()]
        return next((Value(day, (cell,)) for day, cell in dates if day.days == 1), None)


def recognise(table: Table) -> Game | None:
    """The game in a table whose sheets are those that `box_scores` makes."""
    names = [sheet.name for sheet in table.sheets]
    if names not in (["teams", "players"], ["teams"]):
        return None
    teams = [Team(*parts) for parts in _rows(table.sheets[0])]
    players = [Player(*parts) for sheet in table.sheets[1:] for parts in _rows(sheet)]
    is_rotowire = any("FGM" in p.line or "REB" in p.line for p in players) and all(
        "PTS" in team.line and "SIDE" in team.texts for team in teams
    )
    is_ours = is_rotowire or all("LISTED" in team.line for team in teams)
    if len(teams) != 2 or not is_ours:
        return None
    has_result = all("PTS" in team.line for team in teams)
    teams.sort(key=lambda team: -team.number("PTS" if has_result else "LISTED"))
    players.sort(key=lambda p: (-p.number("PTS"), -p.number("REB") - p.number("AST"), p.name))
    for team in teams:
        team.players = [
            p for p in players if "TEAM" in p.texts and p.texts["TEAM"].text == team.name
        ]
        for player in team.players:
            player.team = team
    game = Game(table, (teams[0], teams[1]), players)
    _derive(game)
    return game


def _rows(sheet: Sheet) -> Iterator[tuple[Heading, Line, dict[str, Cell]]]:
    lines: dict[Heading, Line] = {row: {} for row in sheet.rows}
    texts: dict[Heading, dict[str, Cell]] = {row: {} for row in sheet.rows}
    for address, cell in sheet.numbers.items():
        if cell.number is not None:
            lines[address.row][cell.column] = Value(cell.number, (cell,))
    for address, cell in sheet.texts.items():
        texts[address.row][cell.column] = cell
    return ((row, lines[row], texts[row]) for row in sheet.rows)


def _total(values: Iterable[Value[Decimal]]) -> Value[Decimal]:
    values = list(values)
    cells = tuple(cell for value in values for cell in value.cells)
    return Value(sum((value.content for value in values), Decimal(0)), cells)


def _flag(holds: bool, *cells: Cell) -> Value[Decimal]:
    return Value(Decimal(holds), cells)


def _derive(game: Game) -> None:
    played = [player for player in game.players if player.has_played]
    knows_starters = any("START_POSITION" in player.texts for player in played)
    for player in game.players:
        player.line["PLAYED"] = _flag(player.has_played, *filter(None, [player.row.cell]))
    for player in played:
        _derive_player(player, knows_starters=knows_starters)
    _rank(played, "GAME_RANK")
    for team in game.teams:
        _derive_team(team, [player for player in team.players if player.has_played])
    for team in game.teams:
        rival = game.opponent(team).line
        for name in [name for name in team.line if name in rival and not name.endswith("_MARGIN")]:
            own, other = team.line[name], rival[name]
            team.line[f"{name}_MARGIN"] = Value(
                own.content - other.content, own.cells + other.cells
            )
        for player in team.players:
            player.line |= {
                name: team.line[name] for name in ("PTS_MARGIN", "HOME") if name in team.line
            }


def _derive_player(player: Player, *, knows_starters: bool) -> None:
    line = player.line
    doubles = [line[name] for name in COUNTED if player.number(name) >= 10]
    line["DOUBLES"] = Value(Decimal(len(doubles)), _total(doubles or [line["PTS"]]).cells)
    weighted = (
        Value(Decimal(w) * line[n].content, line[n].cells)
        for n, w in GAME_SCORE.items()
        if n in line
    )
    line["GAME_SCORE"] = _total(weighted)
    if knows_starters:
        position = player.texts.get("START_POSITION")
        cells = list(filter(None, [position or player.row.cell]))  # a reserve's is empty
        line["STARTER"] = _flag(bool(position), *cells)
        line["BENCH"] = _flag(not position, *cells)


def _rank(players: list[Player], suffix: str) -> None:
    """`_RANK` is 1 for all who share the lead; `_RANK_TIES` says with how many."""
    for name in (*COUNTED, "MIN", "FG3M", "FGA", "TO", "GAME_SCORE"):
        values = [player.number(name) for player in players]
        for player in players:
            if own := player.line.get(name):
                ahead = sum(value > own.content for value in values)
                player.line[f"{name}_{suffix}"] = Value(Decimal(ahead + 1), own.cells)
                player.line[f"{name}_{suffix}_TIES"] = Value(
                    Decimal(values.count(own.content) - 1), own.cells
                )


def _derive_team(team: Team, played: list[Player]) -> None:
    line = team.line
    if side := team.texts.get("SIDE"):
        line["HOME"] = _flag(side.text == "home", side)
    if all(name in line for name in ("PTS", *QUARTERS)):
        line |= {name: _total(line[q] for q in quarters) for name, quarters in STRETCHES.items()}
        regulation = _total(line[quarter] for quarter in QUARTERS)
        line["PTS_OT"] = Value(
            team.number("PTS") - regulation.content, line["PTS"].cells + regulation.cells
        )
    _rank(played, "TEAM_RANK")
    for group in ("BENCH", "STARTER"):
        _rank([player for player in played if player.number(group)], f"{group}_RANK")
    if (
        "PTS" not in line
        or not played
        or sum(p.number("PTS") for p in played) != team.number("PTS")
    ):
        return  # a player is missing from the sheet, so no sum or count over them is safe
    for name in (name for name in SUMMED if all(name in player.line for player in played)):
        line[name] = _total(player.line[name] for player in played)
    groups = {"": played} | {
        f"{group}_": [player for player in played if player.number(group)]
        for group in ("STARTER", "BENCH")
        if group in played[0].line
    }
    for prefix, members in groups.items():
        points = [player.line["PTS"] for player in members]
        line[f"{prefix}DOUBLE_FIGURES"] = _total(_flag(p.content >= 10, *p.cells) for p in points)
        line.setdefault(f"{prefix}PTS", _total(points))
