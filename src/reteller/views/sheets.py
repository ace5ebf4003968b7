"""A table laid out for the page, with a key on each cell for facts and clicks to point to."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from reteller.errors import InputError
from reteller.tables.table import Address, Cell, Sheet, Table

MOST_ROWS, MOST_COLUMNS = 200, 60  # shown of a sheet; those that the text cites come first
UNROUNDED = re.compile(r"\d+\.\d{9,}")  # as a spreadsheet worked it out, where no format rounds it
Place = tuple[str, int]  # a label, and how often it came before
Placed = dict[tuple[Place, Place], tuple[Address, Cell]]


class Shown(NamedTuple):
    key: str
    text: str
    title: str = ""


@dataclass
class Laid:
    name: str
    columns: list[Shown]
    rows: list[tuple[Shown, list[Shown | None]]]
    unshown: str


class Layout:
    """A key is a sheet's, a row's and a column's number, whichever of them are shown."""

    def __init__(self, table: Table | None, cited: Iterable[Cell] = ()) -> None:
        self._cited = set(map(id, cited))
        self._sheets = list(table.sheets) if table else []
        self._placed = [dict(_placed(sheet)) for sheet in self._sheets]
        self._keys: dict[object, str] = {}
        self._addresses: dict[str, tuple[Sheet, Address]] = {}
        for number, (sheet, placed) in enumerate(zip(self._sheets, self._placed, strict=True)):
            rows, columns = (_numbered(place[axis] for place in placed) for axis in (0, 1))
            for (row, column), (address, cell) in placed.items():
                key = self._keys[id(cell)] = f"{number}.{rows[row]}.{columns[column]}"
                self._addresses[key] = sheet, address
                self._keys.setdefault((sheet.name, row[0], ""), f"{number}.{rows[row]}.")
                self._keys.setdefault((sheet.name, "", column[0]), f"{number}..{columns[column]}")

    def keys(self, cells: Iterable[Cell]) -> list[str]:
        """A row's name and a period's label are shown as the row's or the column's header."""
        names = ((id(c), (c.sheet, c.row, ""), (c.sheet, "", c.column)) for c in cells)
        found = (next(filter(None, map(self._keys.get, options)), "") for options in names)
        return list(filter(None, dict.fromkeys(found)))

    def address(self, key: str) -> tuple[Sheet, Address]:
        if key not in self._addresses:
            raise InputError("the table has no such cell")
        return self._addresses[key]

    @cached_property
    def sheets(self) -> list[Laid]:
        return [self._laid(*pair) for pair in zip(self._sheets, self._placed, strict=True)]

    def _laid(self, sheet: Sheet, placed: Placed) -> Laid:
        rows, columns = self._chosen(placed, 0, MOST_ROWS), self._chosen(placed, 1, MOST_COLUMNS)

        def shown(row: Place, column: Place) -> Shown | None:
            if (row, column) not in placed:
                return None
            _, cell = placed[row, column]
            return Shown(self._keys[id(cell)], shown_text(cell), f"{cell}: {cell.text}")

        lines = [
            (
                Shown(self._keys[sheet.name, row[0], ""], row[0]),
                [shown(row, own) for own in columns],
            )
            for row in rows
        ]
        more = len(placed) - sum(cell is not None for _, cells in lines for cell in cells)
        unshown = f"{more:,} more cells are not shown." * bool(more)
        return Laid(
            sheet.name,
            [Shown(self._keys[sheet.name, "", label], label) for label, _ in columns],
            lines,
            f"{sheet.unshown:,} more lines are not shown." if sheet.unshown else unshown,
        )

    def _chosen(self, placed: Placed, axis: int, most: int) -> list[Place]:
        every = dict.fromkeys(place[axis] for place in placed)
        cited = Counter(at[axis] for at, (_, cell) in placed.items() if id(cell) in self._cited)
        kept = set(sorted(every, key=lambda place: -cited[place])[:most])
        return [place for place in every if place in kept]


def shown_text(cell: Cell) -> str:
    if cell.look:
        return cell.look.of(cell.text)
    return UNROUNDED.sub(lambda found: f"{Decimal(found[0]):.4f}…", cell.text)


def _numbered(places: Iterable[Place]) -> dict[Place, int]:
    return {place: number for number, place in enumerate(dict.fromkeys(places))}


def _placed(sheet: Sheet) -> Iterator[tuple[tuple[Place, Place], tuple[Address, Cell]]]:
    """By the labels that the user sees, in the file's order."""
    for address, cell in sheet.numbers.items():
        row, column, _ = address
        is_own = bool(row.cell and row.cell.row)  # not so where the sheet was turned round
        section = f"{row.section} › " if row.section not in cell.row else ""
        repeats = (row.repeat, column.repeat)[:: 1 if is_own else -1]
        yield ((section + cell.row, repeats[0]), (cell.column, repeats[1])), (address, cell)
    for address, cell in sheet.texts.items():
        if not cell.row.endswith(cell.text):
            yield ((cell.row, 0), (cell.column, 0)), (address, cell)
