"""Box scores as people get them, each brought to the two sheets that a game is read from."""

from __future__ import annotations

import re

from reteller.domains.basketball.box_scores.feeds import espn_grids, nba_grids
from reteller.domains.basketball.box_scores.gathering import gather
from reteller.domains.basketball.box_scores.headers import HEADERS, unread_headers
from reteller.domains.basketball.box_scores.rotowire import rotowire_grids
from reteller.domains.basketball.rules import RULES
from reteller.domains.game import Game
from reteller.errors import TableError
from reteller.tables.reading import build_table
from reteller.tables.table import Table

FORMATS = (rotowire_grids, nba_grids, espn_grids)
OWN_WORDS = re.compile("|".join(rf"\b{w}\b" for w in HEADERS["recap_words"]), re.IGNORECASE)
HOW_TO_MAP = "say what a column holds with --column, as in --column 'Scored=points'"


def recognise(table: Table) -> Game | None:
    """The game in a table whose sheets are those that this package makes."""
    if [sheet.name for sheet in table.sheets] not in (["teams", "players"], ["teams"]):
        return None
    if len(table.sheets[0].rows) != 2:
        return None
    game = RULES.game(table, *table.sheets)
    is_rotowire = any(p.cells.keys() & {"FGM", "REB"} for p in game.players) and all(
        team.cells.keys() >= {"PTS", "SIDE"} for team in game.teams
    )
    return game if is_rotowire or all("LISTED" in team.cells for team in game.teams) else None


def game_in(table: Table, text: str = "") -> Game | None:
    """Names and points alone could be any sport's; then it depends on the `text` about them."""
    if game := recognise(table):
        return game
    gathered = gather(table.grids)
    if not gathered or not (gathered.has_own_statistics or is_a_recap(text)):
        return None
    game = recognise(build_table(gathered.grids))
    if game:
        game.notes = gathered.notes
        if not any("REB" in e.cells for e in game.entities.values()) and (unread := _unread(table)):
            game.notes.append(f"columns not read: {unread}; {HOW_TO_MAP}")
    return game


def is_a_recap(text: str) -> bool:
    return "points" in text.lower() and bool(OWN_WORDS.search(text))


def not_a_game(table: Table) -> TableError:
    unread = f" Columns not read: {found}; {HOW_TO_MAP}." if (found := _unread(table)) else ""
    return TableError(
        "the example is a basketball recap, but the table doesn't give one game's players or "
        f"teams with their points.{unread} For any other table, give the example's own as well"
    )


def _unread(table: Table) -> str:
    return ", ".join(dict.fromkeys(h for grid in table.grids for h in unread_headers(grid)))[:200]
