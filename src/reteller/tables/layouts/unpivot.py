"""The records of a sheet that is no export: one for each row at each period."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from reteller.language.periods import Period
from reteller.tables.cells import Address, Cell, Heading, Unit
from reteller.tables.labels import make_heading
from reteller.tables.records import Field, Records, word_key
from reteller.tables.table import Sheet

Place = tuple[Heading, Period | None]


def unpivot(sheet: Sheet, *, is_turned: bool, time_header: str | None) -> Records:
    """In a sheet that was turned round, the file's lines are its columns and periods."""
    # Periods of one length only, or a quarter would be counted again in its year.
    track = next(iter(sheet.tracks.values()), [])
    periods: Sequence[Period | None] = track or [None]
    lines, measures = (sheet.columns, sheet.rows) if is_turned else (sheet.rows, sheet.columns)
    places = [(line, period) for line in lines if not line.is_total for period in periods]
    if is_turned:
        used = {(a.column, a.period) for a in [*sheet.numbers, *sheet.unreadable]}
        places = [place for place in places if place in used]

    def addresses(heading: Heading) -> list[Address]:
        if is_turned:
            return [Address(heading, line, period) for line, period in places]
        return [Address(line, heading, period) for line, period in places]

    cells: dict[Field, Sequence[Cell | None]] = {}

    def add(heading: Heading, column: Sequence[Cell | None], *, is_numeric: bool = False) -> None:
        cells[_field(heading, column, is_numeric=is_numeric)] = column

    if is_turned and time_header is not None:
        add(make_heading(time_header), [sheet.periods[p] if p else None for _, p in places])
    worded = dict.fromkeys(a.row if is_turned else a.column for a in sheet.texts)
    for heading in (heading for heading in worded if heading not in measures):
        add(heading, [sheet.text(address) for address in addresses(heading)])
    if not is_turned and _has_section_lines(sheet):
        add(make_heading("Section"), [_section(sheet, line) for line, _ in places])
    for heading in measures:
        add(heading, [_figure(sheet, a) for a in addresses(heading)], is_numeric=True)
    codes = np.array([sheet.place(p) if p else -1 for _, p in places], dtype=np.int32)
    return Records(list(cells), track, codes, partial(_cite, sheet, places, cells))


def _figure(sheet: Sheet, address: Address) -> Cell | None:
    cell = sheet.number(address) or sheet.unreadable.get(address)
    if not cell and address.period == sheet.latest():
        return sheet.unreadable.get(address._replace(period=None))
    return cell


def _has_section_lines(sheet: Sheet) -> bool:
    """Sections that stand on lines of their own, and so are in no column."""
    return any(row.section and row.cell and row.section not in row.cell.row for row in sheet.rows)


def _section(sheet: Sheet, row: Heading) -> Cell | None:
    return Cell(sheet.name, row.section, sheet.label_header, row.section) if row.section else None


def _field(heading: Heading, cells: Sequence[Cell | None], *, is_numeric: bool) -> Field:
    known: dict[object, tuple[int, Cell]] = {}
    # Rows may have scales of their own, so one text may be two numbers.
    codes = [
        known.setdefault((word_key(cell.text), cell.number), (len(known), cell))[0] if cell else -1
        for cell in cells
    ]
    distinct = [cell for _, cell in known.values()]
    units = Counter(cell.unit for cell in cells if cell and cell.number is not None)
    return Field(
        heading,
        np.array(codes, dtype=np.int32),
        [cell.text for cell in distinct],
        [cell.number for cell in distinct] if is_numeric else None,
        max(units, key=units.__getitem__, default=Unit.PLAIN),
    )


def _cite(
    sheet: Sheet,
    places: Sequence[Place],
    cells: dict[Field, Sequence[Cell | None]],
    field: Field,
    index: int,
) -> Cell:
    line, period = places[index]
    row = line.label or (sheet.periods[period].text if period else "")
    return cells[field][index] or Cell(sheet.name, row, field.heading.label)
