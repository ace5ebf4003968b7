"""A game as the bi-aspect network's records: a row for each team and player.

The paper's records hold names, so its network knows only the players that it was trained on. With
features, a record holds the player's side and rank instead, and how the figure stands out.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from reteller.domains.basketball.reading.people import SIDES
from reteller.domains.basketball.rules import COUNTED, QUARTERS
from reteller.domains.game import Entity, Game, Player, Team
from reteller.inference.sources import MOST_PLAYERS, Record, View
from reteller.statements.name import short_name

NAME, SURNAME, CITY, DAY = "NAME", "SURNAME", "CITY", "DAY"
NAMES = (NAME, SURNAME, CITY)

_SHOTS = ("FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA")
_RANKED = (*COUNTED, "MIN", "FG3M", "FGA", "TO")
_PERCENTAGES = ("FG_PCT", "FG3_PCT", "FT_PCT")
_PLAYER = (NAME, SURNAME, "PTS", "REB", "AST", "STL", "BLK", "MIN", *_SHOTS, "TO", "OREB")
_TEAM = (NAME, CITY, "PTS", "WINS", "LOSSES", *QUARTERS, *_PERCENTAGES, "REB", "AST", "TOV")
# RotoWire's 37 types of record.
PAPER_COLUMNS = {Player: (*_PLAYER, "DREB", "PF", *_PERCENTAGES, "START_POSITION"), Team: _TEAM}
COLUMNS = {
    Player: _PLAYER,
    Team: (
        *_TEAM,
        DAY,
        "HALF1",
        "HALF2",
        "THROUGH3",
        "PTS_MARGIN",
        "DOUBLE_FIGURES",
        "FG3M",
        "FG3A",
    ),
}


class Slot(NamedTuple):
    owner: Entity
    column: str


class GameRecords:
    def __init__(self, game: Game, view: View) -> None:
        self.game, self.view = game, view
        rows = self._told_rows() if view.features else self._all_rows()
        self.rows = [[self._record(slot) for slot in row] for row in rows]
        self.slots = [slot for row in rows for slot in row]
        self.places = {slot: place for place, slot in enumerate(self.slots)}

    def text(self, slot: Slot) -> str:
        """Empty where the table doesn't say."""
        owner, column = slot
        if column in (NAME, SURNAME):
            return owner.name if column == NAME else short_name(owner.name)
        if column == DAY:
            return f"{self.game.day.content.end:%A}" if self.game.day else ""
        if owner.value(column):
            return f"{abs(owner.number(column)):f}"
        return owner.text(column)

    def _all_rows(self) -> list[list[Slot]]:
        owners = [self.game.entities[row] for s in self.game.table.sheets for row in s.rows]
        return [[Slot(owner, name) for name in PAPER_COLUMNS[type(owner)]] for owner in owners]

    def _told_rows(self) -> list[list[Slot]]:
        owners: list[Entity] = []
        for team in self.game.teams:
            owners += [team, *[p for p in team.players if p.has_played][: self.view.players]]
        rows = ([Slot(owner, name) for name in COLUMNS[type(owner)]] for owner in owners)
        return [[slot for slot in row if self.text(slot)] for row in rows]

    def _record(self, slot: Slot) -> Record:
        text, kind, part = self.text(slot) or "N/A", _type(slot), self._part(slot.owner)
        literal = (slot.owner.name, kind, text, _venue(slot.owner))
        fields = (part, kind, *_features(slot)) if self.view.features else literal
        return Record(fields, (kind, part) if self.view.masks else (text,), text)

    def _part(self, owner: Entity) -> str:
        team = owner.team if isinstance(owner, Player) else owner
        rank = (
            owner.team.players.index(owner) + 1 if isinstance(owner, Player) and owner.team else 0
        )
        return part_name(self.game.teams[0] is not team, rank)


def part_name(side: int | None, rank: int) -> str:
    """A team has rank 0, and its top scorer 1."""
    return "<stranger>" if side is None else f"<{SIDES[side]} {min(rank, MOST_PLAYERS)}>"


def type_name(column: str, *, is_team: bool) -> str:
    return f"<{'TEAM' if is_team else 'PLAYER'}-{column}>"


def _type(slot: Slot) -> str:
    return type_name(slot.column, is_team=isinstance(slot.owner, Team))


def _features(slot: Slot) -> tuple[str, ...]:
    owner, column = slot
    is_figure, value = bool(owner.value(column)), owner.number(column)
    return (
        f"={value:f}" if is_figure else "",
        _venue(owner),
        "<starter>" if owner.number("STARTER") else "<reserve>" * bool(owner.value("BENCH")),
        f"{_type(slot)}~{int(math.copysign(math.sqrt(2 * abs(value)), value))}" * is_figure,
        _standing(owner, column),
        f"<{owner.number('DOUBLES')} doubles>" * bool(owner.value("DOUBLES")),
    )


def _venue(owner: Entity) -> str:
    return "<home>" if owner.number("HOME") else "<away>"


def _standing(owner: Entity, column: str) -> str:
    """A team's figure against the other team's; a player's against everyone's."""
    if (
        margin := owner.value(f"{column}_MARGIN")
        if isinstance(owner, Team) and "_MARGIN" not in column
        else None
    ):
        return f"<ahead by {int(math.copysign(math.sqrt(abs(margin.content)), margin.content))}>"
    ranks: Sequence[str] = [f"{column}_{among}_RANK" for among in ("GAME", "TEAM")]
    if column not in _RANKED or not all(map(owner.value, ranks)):
        return ""
    return f"<ranked {min(owner.number(ranks[0]), 2)} and {min(owner.number(ranks[1]), 4)}>"
