"""Add columns to a game's table: the sport's measures, and copies under the names that reports use.

The table's own columns stay as they are, since a stored style's formulas name them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reteller.domains.game import Entity, Game
from reteller.domains.rulebook import Rulebook
from reteller.language.numbers import rounded
from reteller.language.words import fold
from reteller.reading.findings import Finding
from reteller.reading.matches.columns import meanings
from reteller.reading.matches.lexicon import HEADERS
from reteller.tables.cells import Grid, Row
from reteller.tables.reading import build_table
from reteller.tables.table import Table

DECIMALS = 4  # of a derived measure


class Widened:
    """`table` is the one to read a text against. `shown` has the measures, but not the copies."""

    def __init__(self, game: Game, rulebook: Rulebook, *, is_a_match: bool = False) -> None:
        """The core's reader of a match knows most abbreviations, and takes a copy for a rival."""
        self._is_a_match = is_a_match
        self._names: Mapping[str, str] = rulebook.data.get("names", {})
        self._originals: dict[tuple[str, str], str] = {}  # by the sheet and the copy's header
        shown, read = [], []
        for grid in game.table.grids:
            lines = [_whose(row, grid, game) for row in grid.body]
            shown.append(self._with_measures(grid, lines) if any(lines) else grid)
            read.append(self._with_copies(shown[-1], rulebook) if any(lines) else grid)
        self.shown: Table = build_table(shown)
        self.table: Table = build_table(read) if self._originals else self.shown

    def traced(self, findings: Sequence[Finding]) -> list[Finding]:
        """Each cites the user's own cell, and not its copy."""

        def traced(finding: Finding) -> Finding:
            cells = (
                replace(cell, column=self._originals.get((cell.sheet, cell.column), cell.column))
                for cell in finding.cells
            )
            return replace(finding, cells=tuple(cells))

        return list(map(traced, findings))

    def _with_measures(self, grid: Grid, lines: Sequence[Entity | None]) -> Grid:
        entities = [entity for entity in lines if entity]
        for name, header in self._names.items():
            values = [entity.value(name) if entity else None for entity in lines]
            if any(values) and not any(name in entity.cells for entity in entities):
                texts = [
                    f"{rounded(v.content, DECIMALS).normalize():f}" if v else "" for v in values
                ]
                grid = _with_column(grid, header, texts)
        return grid

    def _with_copies(self, grid: Grid, rulebook: Rulebook) -> Grid:
        for place, header in enumerate(grid.header):
            name = self._names.get(rulebook.column(header))
            is_known = name and self._is_a_match and _is_read_as(header, name)
            if name and not is_known and fold(name) not in map(fold, grid.header):
                self._originals[grid.name, name] = header
                grid = _with_column(grid, name, [row[place] for row in grid.body])
        return grid


def _is_read_as(header: str, name: str) -> bool:
    return header.lower() in HEADERS or any(own in meanings(header) for own in meanings(name))


def _whose(row: Row, grid: Grid, game: Game) -> Entity | None:
    """The player or the team whose figures these are. A goal's line or a league's is nobody's."""
    for entity in (*game.players, *game.teams):
        label = entity.row.cell.text if entity.row.cell else None
        headers = {
            c.column for c in entity.cells.values() if c.sheet == grid.name and c.number is not None
        }
        if label in row and not headers.isdisjoint(grid.header):
            return entity
    return None


def _with_column(grid: Grid, header: str, texts: Sequence[str]) -> Grid:
    body = [[*row, text] for row, text in zip(grid.body, texts, strict=True)]
    return replace(grid, header=[*grid.header, header], body=body)
