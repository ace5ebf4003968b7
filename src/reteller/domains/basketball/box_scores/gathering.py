"""Gather one game from any number of sheets of players and of teams."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reteller.domains.basketball.box_scores.headers import (
    VALUES,
    Record,
    key_of,
    names_of,
    records_of,
)
from reteller.domains.basketball.box_scores.occasions import days_in, league_of, occasion_of
from reteller.domains.basketball.box_scores.players import player_name, position_of
from reteller.domains.basketball.box_scores.statistics import (
    NotOneGameError,
    figures_of,
    totals_of,
    with_percentages,
)
from reteller.domains.basketball.rules import QUARTERS
from reteller.domains.game import UNNAMED
from reteller.errors import TableError
from reteller.language.team_names import team_names
from reteller.tables.cells import Grid

MOST_ROWS, MOST_POINTS = 60, 120  # of a sheet, and of one player
PLAYER = {"NAME", "GIVEN", "SURNAME"}
OWN_STATISTICS = {"REB", "FG3M", "FTA", "FG3_PCT"}  # which other sports don't keep


class Gathered(NamedTuple):
    grids: list[Grid]  # the teams and the players
    has_own_statistics: bool
    notes: list[str]


@dataclass(eq=False)
class _Team:
    city: str
    name: str
    keys: set[str]  # all that the sheets call it
    line: Record = field(default_factory=dict)
    players: dict[str, Record] = field(default_factory=dict)

    def add(self, figures: Record) -> None:
        scores = {line["PTS"] for line in (self.line, figures) if "PTS" in line}
        if len(scores) > 1:
            raise NotOneGameError
        self.line = figures | self.line


def gather(grids: Sequence[Grid]) -> Gathered | None:
    """None unless they are of one game."""
    known = {id(grid): set(names_of(grid)) for grid in grids}
    scored = [grid for grid in grids if "PTS" in known[id(grid)]]
    players = [g for g in scored if known[id(g)] & PLAYER and not _is_a_line_score(g)]
    teams = [g for g in scored if g not in players and known[id(g)] & {"TEAM", "NAME"}]
    if any(len(g.body) > MOST_ROWS or "GAMES" in known[id(g)] for g in (*teams, *players)):
        return None
    if any(key_of(header) in VALUES["other_sports"] for g in scored for header in g.header):
        return None
    game = _Game()
    try:
        for grid in teams:
            game.add_teams(grid)
        for grid in players:
            game.add_players(grid, is_alone=len(players) == 1)
    except NotOneGameError:
        return None
    return game.gathered() if game.teams else None


def _is_a_line_score(grid: Grid) -> bool:
    names = names_of(grid)
    return len(grid.body) == 2 and "TEAM" not in names and bool({"CITY", QUARTERS[0]} & set(names))


class _Game:
    def __init__(self) -> None:
        self.teams: list[_Team] = []
        self.days: set[str] = set()
        self.occasion: Record = {}
        self.notes: list[str] = []

    def team(self, text: str, city: str = "", code: str = "") -> _Team:
        city, name = team_names(text, city)
        keys = set(filter(None, map(key_of, (text, name, f"{city}{name}", code))))
        found = [team for team in self.teams if team.keys & keys]
        found = found or [team for team in self.teams if key_of(team.city) == key_of(text)]
        if len(found) != 1 and len(self.teams) == 2:
            raise NotOneGameError
        if len(found) != 1:
            self.teams.append(_Team(city, name, keys))
        team = found[0] if len(found) == 1 else self.teams[-1]
        team.city = team.city or city * (team.name == name)
        return team

    def add_teams(self, grid: Grid) -> None:
        for record in records_of(grid):
            if name := record.get("TEAM") or record.get("NAME"):
                team = self.team(name, record.get("CITY", ""), record.get("CODE", ""))
                team.add(figures_of(record, name))
                self._note_occasion(team, record, grid)

    def add_players(self, grid: Grid, *, is_alone: bool) -> None:
        seen = set()
        for record in _with_sections(grid):
            name = player_name(record)
            label = record.get("TEAM") or record.get("CITY") or record.get("CODE")
            if not name or key_of(name) in VALUES["nobody"]:
                continue
            city = record.get("CITY", "") if "TEAM" in record else ""
            team = self.team(label or _team_of_sheet(grid, is_alone), city)
            figures = figures_of(record, name)
            if key_of(name) in VALUES["total"]:
                team.add(figures)
                continue
            if (team, name) in seen or int(figures.get("PTS", 0)) > MOST_POINTS:
                raise NotOneGameError
            seen.add((team, name))
            has_played = any(int(figure) for figure in figures.values()) or (
                "MIN" not in names_of(grid) and "PTS" in figures
            )
            start = {"START_POSITION": "S"} if _starts(record) else {}
            position = position_of(record.get("POSITION") or record.get("START_POSITION", ""))
            role = start | ({"POSITION": position} if position else {})
            team.players[name] = (figures if has_played else {}) | role | team.players.get(name, {})
            self._note_result(team, record)
            self._note_occasion(team, record, grid)

    def _note_result(self, team: _Team, record: Record) -> None:
        if "TEAM_PTS" in record:
            team.add(figures_of({"PTS": record["TEAM_PTS"]}, team.name))
        if "OPPONENT" in record:
            other = self.team(record["OPPONENT"])
            other.add(figures_of({"PTS": record.get("OPPONENT_PTS", "")}, other.name))

    def _note_occasion(self, team: _Team, record: Record, grid: Grid) -> None:
        for side in ("home", "away"):
            if key_of(record.get("SIDE", "")) in VALUES[side]:
                team.line["SIDE"] = side
        self.days.update(days_in(record.get("DAY") or grid.notes))
        self.occasion = occasion_of(record) | self.occasion

    def gathered(self) -> Gathered:
        self.teams += [_Team("", name, set()) for name in UNNAMED[len(self.teams) :]]
        self._add_totals()
        if len(self.days) > 1:
            self.notes.append(
                f"the day could be {' or '.join(sorted(self.days))}, so it goes unsaid"
            )
        day = {"DAY": min(self.days)} if len(self.days) == 1 else {}
        league = {"LEAGUE": league_of(team.city + team.name for team in self.teams)}
        teams, players = [], []
        for team, other in (self.teams, self.teams[::-1]):
            side = {"home": "away", "away": "home"}.get(other.line.get("SIDE", ""), "")
            line = with_percentages({"SIDE": side} | team.line)
            line = {
                "TOV" if name == "TO" else name: text
                for name, text in line.items()
                if name != "MIN"
            }
            teams.append(
                {
                    "NAME": team.name,
                    "CITY": team.city,
                    **day,
                    **(league | self.occasion),
                    **line,
                    "LISTED": str(len(team.players)),
                }
            )
            players += [
                {"NAME": name, "TEAM": team.name, **with_percentages(figures)}
                for name, figures in team.players.items()
            ]
        is_own = any(OWN_STATISTICS & row.keys() for row in (*teams, *players))
        return Gathered([_grid("teams", teams), _grid("players", players)], is_own, self.notes)

    def _add_totals(self) -> None:
        """Sums over the players count where they come to the score, or are all there is of it."""
        has_both = all(team.players or "PTS" in team.line for team in self.teams)
        for team in self.teams:
            totals = totals_of(list(team.players.values()))
            if "PTS" in totals and "PTS" not in team.line and has_both:
                team.line["PTS"] = totals["PTS"]
                self.notes.append(
                    f"the {totals['PTS']} of {team.name} is the sum of its players' points"
                )
            if totals.get("PTS") == team.line.get("PTS"):
                team.line = totals | team.line


def _with_sections(grid: Grid) -> Iterator[Record]:
    """A row of its own may name the team of those below it, or say that they are the reserves."""
    records = list(records_of(grid))
    labels = [key_of(record.get("NAME", "")) for record in records]
    names_teams = (
        bool(records) and list(records[0]) == ["NAME"] and labels[0] not in VALUES["starters"]
    )
    opening = {"START_POSITION": "S"} if VALUES["reserves"].intersection(labels) else {}
    section = dict(opening)
    for record, label in zip(records, labels, strict=True):
        if label in VALUES["starters"] | VALUES["reserves"]:
            section["START_POSITION"] = "S" * (label in VALUES["starters"])
        elif names_teams and list(record) == ["NAME"]:
            section = opening | {"TEAM": record["NAME"]}
        else:
            yield section | record


def _starts(record: Record) -> bool:
    return key_of(record.get("START_POSITION", "")) in VALUES["starter"] or record.get(
        "NAME", ""
    ).endswith("*")


def _team_of_sheet(grid: Grid, is_alone: bool) -> str:
    if is_alone:
        return UNNAMED[0]
    for name in (grid.notes, grid.name):
        if re.fullmatch(r"\D{2,40}", name) and key_of(name) not in VALUES["home"] | VALUES["away"]:
            return name.replace("_", " ")
    raise TableError(f"can't tell whose players {grid.name} lists: add a Team column")


def _grid(name: str, rows: Sequence[Record]) -> Grid:
    header = list(dict.fromkeys(column for row in rows for column in row if row[column]))
    return Grid(name, header, [[row.get(column, "") for column in header] for row in rows])
