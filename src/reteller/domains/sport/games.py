"""A sport's game, from the sides and the people that the core finds in a match's table."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from reteller.domains.game import UNNAMED, Game, Player, Team
from reteller.domains.predicates import listed
from reteller.domains.rulebook import Rulebook
from reteller.language.periods import Period
from reteller.query.cast import Cast
from reteller.query.dates import DateIn
from reteller.query.labels import Words
from reteller.query.queries import Value
from reteller.tables.matches import sides
from reteller.tables.matches.details import DATE
from reteller.tables.matches.reshaping import DETAILS, PEOPLE, SIDES, as_match, is_a_trend
from reteller.tables.table import Cell, Heading, Sheet, Table

MOST_STATISTICS = 60  # of a sheet that lists them down its side


def has_a_sign(rulebook: Rulebook, text: str, *tables: Table) -> bool:
    """Many sports count goals, so one of its own columns or words has to be there too."""
    signs = rulebook.data.get("signs", {})
    labels = (
        label
        for table in tables
        for grid in table.grids
        for label in (*grid.header, *(row[0] for row in grid.body[:MOST_STATISTICS]))
    )
    unsided = (found[2] if (found := sides.SIDED.fullmatch(own)) else own for own in labels)
    if not set(map(rulebook.column, unsided)).isdisjoint(signs.get("columns", ())):
        return True
    words = "|".join(r"\W+".join(map(re.escape, own)) for own in listed(signs.get("words", "")))
    return bool(words and re.search(rf"\b(?:{words})\b", text, re.I))


def game_in(table: Table, rulebook: Rulebook) -> Game | None:
    """A sheet may list only some players, so no story rests on what they add up to."""
    match = None if is_a_trend(table) else as_match(table, has_sides=True)
    if not match:
        return None
    first, second = (
        _team(
            row, {label: cell for label, cell in own.items() if label not in match.summed}, rulebook
        )
        for row, own in _rows(match.sheet(SIDES))
    )
    players = [Player(row, _of_a_player(own, rulebook)) for row, own in _rows(match.sheet(PEOPLE))]
    dates = (own.get(DATE) for _, own in _rows(match.sheet(DETAILS)))
    game = rulebook.game_between(table, first, second, players, _day(next(dates, None)))
    return game if game.has_result else None


def _rows(sheet: Sheet | None) -> Iterator[tuple[Heading, dict[str, Cell]]]:
    rows: dict[Heading, dict[str, Cell]] = defaultdict(dict)
    for address, cell in (*sheet.texts.items(), *sheet.numbers.items()) if sheet else ():
        rows[address.row][address.column.label] = cell
    return ((row, rows[row]) for row in (sheet.rows if sheet else ()))


def _team(row: Heading, facts: dict[str, Cell], rulebook: Rulebook) -> Team:
    """It goes by the names that the core gives it in the example's own sentences."""
    team = Team(row, {})
    for label, cell in facts.items():
        team.cells.setdefault(rulebook.column(label), cell)
    if sides.NAME not in facts:
        team.parts = "", UNNAMED[0]
        return team
    nickname = facts[sides.NICKNAME].text
    team.has_an_article = facts[sides.NAME + sides.WITH_ARTICLE].text != row.label
    if team.has_an_article and row.label.endswith(f" {nickname}"):
        team.parts = row.label.removesuffix(f" {nickname}"), nickname
    return team


def _of_a_player(facts: dict[str, Cell], rulebook: Rulebook) -> dict[str, Cell]:
    """One who batted and pitched has two counts of hits, and so none that a test could use."""
    named: dict[str, list[Cell]] = defaultdict(list)
    for cell in facts.values():
        named[rulebook.column(cell.column)].append(cell)
    return {name: own[0] for name, own in named.items() if len({c.number for c in own}) == 1}


def _day(cell: Cell | None) -> Value[Period] | None:
    """None without its year, or if it reads in two ways, as 03/04/2026 does."""
    if not cell:
        return None
    days = {
        DateIn(Words(cell.text), is_day_first).content(Cast()) for is_day_first in (True, False)
    }
    day = days.pop() if len(days) == 1 else None
    return Value(day, (cell,)) if day and day.days == 1 and day.has_year else None
