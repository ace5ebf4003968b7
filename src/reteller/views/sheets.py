"""A table laid out for the page, with a number on each cell for the facts to point to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from reteller.query.addresses import cell_formula
from reteller.tables.table import Cell, Sheet, Table

MOST_ROWS, MOST_COLUMNS = 200, 60  # shown of a sheet; those that the text cites come first
Place = tuple[str, int]  # a label, and how often it came before


class Shown(NamedTuple):
    number: int
    text: str
    title: str
    formula: str = ""


@dataclass
class Laid:
    name: str
    columns: list[Shown]
    rows: list[tuple[Shown, list[Shown | None]]] = field(default_factory=list)
    unshown: str = ""


class Layout:
    def __init__(self, table: Table | None, cited: Iterable[Cell]) -> None:
        self._cited = {id(cell): None for cell in cited}
        self._numbers: dict[object, int] = {}
        sheets = table.sheets if table else ()
        self.sheets = [self._laid(sheet, names_sheets=len(sheets) > 1) for sheet in sheets]

    def numbers(self, cells: Iterable[Cell]) -> list[int]:
        """A row's name and a period's label are shown as the row's or the column's header."""
        keys = ((id(c), (c.sheet, c.row, ""), (c.sheet, "", c.column)) for c in cells)
        found = (next(filter(None, map(self._numbers.get, options)), 0) for options in keys)
        return list(filter(None, dict.fromkeys(found)))

    def _laid(self, sheet: Sheet, *, names_sheets: bool) -> Laid:
        placed = dict(_placed(sheet))
        rows, columns = (
            self._chosen(placed, axis, most) for axis, most in enumerate((MOST_ROWS, MOST_COLUMNS))
        )
        addresses = {id(cell): address for address, cell in sheet.numbers.items()}
        laid = Laid(sheet.name, [self._header(sheet, "", label) for label, _ in columns])
        for row in rows:
            cells = []
            for cell in (placed.get((row, column)) for column in columns):
                address = addresses.get(id(cell))
                formula = (
                    cell_formula(sheet, *address, names_sheets=names_sheets) if address else ""
                )
                cells.append(
                    Shown(self._number(id(cell)), cell.text, str(cell), formula) if cell else None
                )
            laid.rows.append((self._header(sheet, row[0], ""), cells))
        if sheet.unshown:
            laid.unshown = f"{sheet.unshown:,} more lines are not shown."
        elif more := len(placed) - sum(c is not None for _, cells in laid.rows for c in cells):
            laid.unshown = f"{more:,} more cells are not shown."
        return laid

    def _chosen(self, placed: dict[tuple[Place, Place], Cell], axis: int, most: int) -> list[Place]:
        every = dict.fromkeys(place[axis] for place in placed)
        cited = Counter(place[axis] for place, cell in placed.items() if id(cell) in self._cited)
        kept = set(sorted(every, key=lambda place: -cited[place])[:most])
        return [place for place in every if place in kept]

    def _header(self, sheet: Sheet, row: str, column: str) -> Shown:
        return Shown(self._number((sheet.name, row, column)), row or column, "")

    def _number(self, key: object) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + 1)


def _placed(sheet: Sheet) -> Iterator[tuple[tuple[Place, Place], Cell]]:
    """By the labels that the user sees, in the file's order."""
    texts = (cell for cell in sheet.texts.values() if not cell.row.endswith(cell.text))
    for address, cell in [*sheet.numbers.items(), *((None, cell) for cell in texts)]:
        row, column = (address.row, address.column) if address else (None, None)
        is_own = bool(row and row.cell and row.cell.row)  # not so where the sheet was turned round
        section = f"{row.section} › " if row and row.section not in cell.row else ""
        repeats = (row.repeat, column.repeat)[:: 1 if is_own else -1] if row and column else (0, 0)
        yield ((section + cell.row, repeats[0]), (cell.column, repeats[1])), cell
