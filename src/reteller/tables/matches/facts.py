"""The cells that a table holds of one side, person or match, and a sheet made of such rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial

from reteller.tables.cells import reference_of
from reteller.tables.labels import make_heading
from reteller.tables.layouts.unpivot import unpivot
from reteller.tables.table import Address, Cell, Grid, Sheet
from reteller.tables.values import is_gap, read_number

Facts = dict[str, Cell]  # by the label of their column
PAIR = re.compile(r"(\d+) ?(?:[-–/]|-?(?:for|of)-?) ?(\d+)\*?")
MARKED = re.compile(r"[T=]?(\d+)(?:\+\d+)?(?:\*|=|'|st|nd|rd|th)?")  # T3, 88*, 45+2'
SPLIT_TIME = re.compile(r"\d+(?::\d\d)+\.\d+")
LEFT, RIGHT = " left", " right"  # end the labels of the two halves of a cell such as 5-1


def cell_at(grid: Grid, row: str, column: str, text: str) -> Cell:
    cell = Cell(grid.name, str(row), str(column), str(text), reference=reference_of(text))
    marked = MARKED.fullmatch(text)
    mark = "," if grid.may_use_decimal_comma and re.fullmatch(r"\d+,\d\d?", text) else "."
    read = None if is_gap(text) else read_number(marked[1] if marked else text, mark)
    return replace(cell, number=read[0], unit=read[1]) if read else cell


def worked_out(sheet: str, row: str, column: str, value: Decimal | int | str) -> Cell:
    """A cell that follows from the table's own, such as a count of a scorer's lines."""
    number = None if isinstance(value, str) else Decimal(value)
    return Cell(sheet, row, column, str(value), number)


def halves(cell: Cell) -> list[Cell]:
    found = PAIR.fullmatch(cell.text) if cell.number is None else None
    return [replace(cell, number=Decimal(half)) for half in found.groups()] if found else []


def entries(label: str, cell: Cell) -> Iterator[tuple[str, Cell]]:
    if both := halves(cell):
        yield from zip((label + LEFT, label + RIGHT), both, strict=True)
    elif not is_gap(cell.text):
        yield label, cell


def column_like(grid: Grid, pattern: re.Pattern[str]) -> int | None:
    return next((i for i, header in enumerate(grid.header) if pattern.fullmatch(header)), None)


def labelled(facts: Facts, pattern: re.Pattern[str]) -> Cell | None:
    return next((cell for label, cell in facts.items() if pattern.fullmatch(label)), None)


def any_of(headers: str) -> re.Pattern[str]:
    return re.compile("|".join(header.strip() for header in headers.split(",")), re.I)


def sheet_of(name: str, rows: Mapping[str, Facts], labels: Mapping[str, Cell]) -> Sheet:
    """`labels` are the cells in which the rows' names stand."""
    sheet = Sheet(name, "", [], [], {}, {}, {}, partial(unpivot, is_turned=False, time_header=None))
    columns = {label: make_heading(label) for facts in rows.values() for label in facts}
    sheet.rows = [make_heading(row, cell=labels.get(row)) for row in rows]
    for axis in (columns.values(), sheet.rows):
        seen: Counter[tuple[str, ...]] = Counter()
        for heading in axis:
            heading.repeat, heading.is_total = seen[heading.words], False
            seen[heading.words] += 1
    for row, facts in zip(sheet.rows, rows.values(), strict=True):
        for label, cell in facts.items():
            cells = sheet.texts if cell.number is None else sheet.numbers
            cells[Address(row, columns[label], None)] = cell
            if SPLIT_TIME.fullmatch(cell.text):  # which a report copies as it stands
                sheet.texts[Address(row, columns[label], None)] = cell
    sheet.columns = list(dict.fromkeys(address.column for address in sheet.numbers))
    return sheet
