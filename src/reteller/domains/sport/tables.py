"""Find a sport's game in a table, and give the table the sport's names and measures."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reteller.domains.game import Entity, Game
from reteller.domains.predicates import listed
from reteller.domains.rulebook import Rulebook
from reteller.language.numbers import rounded
from reteller.language.team_names import team_names
from reteller.tables.grid import Grid
from reteller.tables.reading import build_table
from reteller.tables.table import Table

DECIMALS = 4  # of a derived measure


def game_in(table: Table, text: str, rulebook: Rulebook, *, is_sure: bool = False) -> Game | None:
    """Many sports count goals, so one of its own columns or words has to be there too."""
    columns = {
        sheet: {rulebook.column(heading.label) for heading in (*sheet.columns, *sheet.attributes)}
        for sheet in table.sheets
    }
    players = [
        sheet
        for sheet in table.sheets
        if "TEAM" in columns[sheet] and rulebook.column(sheet.label_header) != "TEAM"
    ]
    teams = [
        s
        for s in table.sheets
        if s not in players and len(s.rows) == 2 and rulebook.score in columns[s]
    ]
    if len(teams) != 1 or len(teams[0].periods) > 1:
        return None
    signs = rulebook.data.get("signs", {})
    has_a_column = any(not own.isdisjoint(signs.get("columns", ())) for own in columns.values())
    words = "|".join(r"\W+".join(map(re.escape, own)) for own in listed(signs.get("words", "")))
    if not (is_sure or has_a_column or (words and re.search(rf"\b(?:{words})\b", text, re.I))):
        return None
    game = rulebook.game(table, *teams, *players)
    for team in game.teams if rulebook.data.get("nicknames") else ():
        team.parts = team_names(team.name)
    return game if game.has_result else None


def with_measures(game: Game, rulebook: Rulebook) -> Table:
    """Its columns go by the words that a report uses, and those that follow from them are added."""
    names: Mapping[str, str] = rulebook.data.get("names", {})
    grids = []
    for grid in game.table.grids:
        entities = [
            e for e in game.entities.values() if e.row.cell and e.row.cell.sheet == grid.name
        ]
        grids.append(_with_measures(grid, entities, rulebook, names) if entities else grid)
    return build_table(grids)


def _with_measures(
    grid: Grid, entities: Sequence[Entity], rulebook: Rulebook, names: Mapping[str, str]
) -> Grid:
    own = [rulebook.column(header) for header in grid.header]
    derived = [name for name in names if name not in own and any(e.value(name) for e in entities)]
    header = [names.get(name, text) for name, text in zip(own, grid.header, strict=True)]
    body = []
    for row in grid.body:
        entity = next((e for e in entities if e.row.cell and e.row.cell.text in row), None)
        values = (entity.value(name) if entity else None for name in derived)
        texts = [f"{rounded(v.content, DECIMALS).normalize():f}" if v else "" for v in values]
        body.append([*row, *texts])
    return replace(grid, header=[*header, *(names[name] for name in derived)], body=body)
