"""What a user should know of a table's cells: those that are unreadable, empty or unlabelled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from reteller.tables.table import Cell, Sheet

LISTED = 3  # items that a warning names; the rest are counted


def listed(items: Sequence[object], total: int = 0) -> str:
    """`total` is their number, where `items` are only the first."""
    rest = max(total, len(items)) - LISTED
    return "; ".join(map(str, items[:LISTED])) + (f" and {rest:,} more" if rest > 0 else "")


def cell_warnings(sheets: Iterable[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        if sheet.unreadable:
            yield f"not a number: {listed(list(map(_quoted, sheet.unreadable.values())))}"
        yield from _empty_fields(sheet) if sheet.is_export else _empty_cells(sheet)
        yield from _unlabelled(sheet)
        yield from _zeros_to_come(sheet)


def _quoted(cell: Cell) -> str:
    return f"“{cell.text}” in {cell}" if cell.text else str(cell)


def _empty_cells(sheet: Sheet) -> Iterator[str]:
    """Of the last two periods. A column that is mostly empty is meant to be."""
    latest = sheet.latest()
    recent = [p for p in sheet.tracks[latest.length] if p <= latest][-2:] if latest else []
    filled = Counter((address.column, address.period) for address in sheet.numbers)
    empty = Counter((address.column, address.period) for address in sheet.empty)
    cells = [
        _quoted(cell)
        for (row, column, period), cell in sheet.empty.items()
        if (not period or period in recent)
        and not row.is_total
        and filled[column, period] >= empty[column, period]
    ]
    if cells:
        yield f"no value: {listed(cells)}"


def _empty_fields(sheet: Sheet) -> Iterator[str]:
    records = sheet.records
    for field in (field for field in records.fields if field.numbers is not None):
        lines = np.flatnonzero(field.codes < 0)
        if 0 < 2 * len(lines) <= records.size:
            cells = [_quoted(records.cell(field, line)) for line in lines[:LISTED]]
            yield f"no value: {listed(cells, len(lines))}"


def _unlabelled(sheet: Sheet) -> Iterator[str]:
    rows = {row for row in sheet.rows if not row.label and not row.is_total}
    # Without a column of labels, a row may go by its period.
    cells = ((a.row, c) for a, c in sheet.numbers.items() if sheet.label_header or not c.row)
    last = {row: cell for row, cell in cells if row in rows}
    if last and len(sheet.rows) > 1:
        yield f"no label for the row of {listed(list(map(_quoted, last.values())))}"


def _zeros_to_come(sheet: Sheet) -> Iterator[str]:
    """Unlike empty cells, they could be real."""
    doubtful = set(sheet.forecasts) - {address.period for address in sheet.empty}
    doubtful -= {address.period for address, cell in sheet.numbers.items() if cell.number}
    if doubtful:
        labels = [label.text for period, label in sheet.periods.items() if period in doubtful]
        yield f"only zeros, so taken as still to come: {listed(labels)}"
