"""From a grid to a sheet: each cell gets its address, its unit and its scale."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

from reteller.language.periods import NO_YEAR, Period
from reteller.tables.cells import Grid, Placed, look_of, reference_of
from reteller.tables.labels import PER_UNIT, PERCENT, exponent_of, make_heading
from reteller.tables.layouts.averages import find_averages
from reteller.tables.layouts.columns import columns_of
from reteller.tables.layouts.export_layout import find_export
from reteller.tables.layouts.exports import build_export
from reteller.tables.layouts.layout import Layout, Line, find_layout
from reteller.tables.layouts.period_columns import find_as_of, period_columns
from reteller.tables.layouts.pivots import as_plain
from reteller.tables.layouts.templates import periods_to_come
from reteller.tables.layouts.totals import find_totals
from reteller.tables.layouts.unit_notes import read_unit
from reteller.tables.layouts.unpivot import unpivot
from reteller.tables.table import Address, Cell, Heading, Sheet, Unit
from reteller.tables.timeline import Dated, period_in
from reteller.tables.values import (
    Reading,
    decimal_mark,
    is_gap,
    is_withheld,
    read_column,
    with_scale,
)


def build_sheet(grid: Grid) -> Sheet | None:
    """None for a grid with no numbers, and no lines to count."""
    if not grid.body:
        return None
    columns = columns_of(grid)
    if (plain := as_plain(grid, columns)) is not grid:
        grid, columns = plain, columns_of(plain)
    dated = period_columns(columns)
    if export := find_export(grid, columns, dated):
        sheet = build_export(export)
    else:
        sheet = _Builder(grid, find_layout(grid, columns, dated)).build()
    sheet.as_of = find_as_of(grid, columns, dated)
    return sheet if sheet.numbers or sheet.is_export else None


@dataclass
class _Headings:
    """Labels that differ only in their period share a heading; true repeats are numbered."""

    known: dict[Hashable, Heading] = field(default_factory=dict)
    seen: Counter[Hashable] = field(default_factory=Counter)

    def get(self, label: Dated, section: str, cell: Cell, measure: str = "") -> Heading:
        heading = make_heading(label.rest, section, cell)
        occurrence = (heading.key, label.period, measure)
        heading.repeat = self.seen[occurrence]
        self.seen[occurrence] += 1
        return self.known.setdefault(heading.key, heading)


class _Builder:
    def __init__(self, grid: Grid, layout: Layout) -> None:
        self.grid, self.layout = grid, layout
        self.notes = f"{grid.notes} {'' if 0 in layout.numeric else grid.header[0]}".strip()
        self.headers = _with_shared_periods(layout)
        self.periods: dict[Period, Cell] = {}
        self.forecasts: set[Period] = set()
        texts = (line.cells[i] for line in layout.lines for i in layout.numeric)
        self.mark = decimal_mark(texts, grid.name, may_be_comma=grid.may_use_decimal_comma)
        self.exponent = exponent_of(self.notes)
        self.column_exponents = [exponent_of(header) for header in grid.header]
        days = (line.label.period.end for line in layout.lines if line.label.period)
        self.first_year = min([NO_YEAR, *(day.year for day in days)])
        self.percent_columns = [
            bool(PERCENT.search(header)) or "%" in self.notes for header in grid.header
        ]
        self.opens_with_percent: dict[tuple[str, str, int], bool] = {}
        has_periods = any(d.period for d in [*self.headers, *(line.label for line in layout.lines)])
        titled = None if has_periods else period_in(self.notes)
        self.only_period = titled.period() if titled else None

    def build(self) -> Sheet:
        layout, header = self.layout, self.grid.header
        rows, heads = _Headings(), self._column_headings()
        numbers: dict[Address, Cell] = {}
        unreadable: dict[Address, Cell] = {}
        empty: dict[Address, Cell] = {}
        texts: dict[Address, Cell] = {}
        side = layout.label_column or 0
        for line, readings in zip(layout.lines, self._readings(), strict=True):
            label = Placed(line.label.rest, reference_of(line.cells[side]))
            cell = self.grid.cell(line.shown, side, label)
            row = rows.get(line.label, line.section, cell, line.measure)
            read = self._numbers(line, readings)
            for column in layout.numeric:
                text = line.cells[column]
                address = Address(row, heads[line.measure, column], self._period(line, column))
                if column in read:
                    numbers[address] = read[column]
                    self._add_period(address.period, line, column)
                else:
                    cells = empty if is_gap(text) or is_withheld(text) else unreadable
                    cells[address] = self.grid.cell(line.shown, column, text)
            for column in layout.textual:
                if not is_gap(text := line.cells[column]):
                    period = line.label.period or self.headers[column].period
                    address = Address(row, heads["", column], period)
                    texts[address] = self.grid.cell(line.shown, column, text)
        is_unlabelled = layout.label_column is None
        is_turned = (
            is_unlabelled
            and len(rows.known) <= 3
            and not any(row.repeat for row in rows.known.values())
        )
        time_header = header[layout.time_column] if any(x.when for x in layout.lines) else None
        sheet = Sheet(
            name=self.grid.name,
            notes=self.notes,
            rows=list(rows.known.values()),
            columns=list(dict.fromkeys(h for (_, i), h in heads.items() if i in layout.numeric)),
            numbers=numbers,
            texts=texts if is_unlabelled else _with_standing_texts(texts),
            periods=dict(sorted(self.periods.items())),
            make_records=partial(unpivot, is_turned=is_turned, time_header=time_header),
            forecasts=frozenset(self.forecasts),
            label_header="" if is_unlabelled else str(header[side]),
            unreadable=unreadable,
            empty={address: cell for address, cell in empty.items() if address not in numbers},
        )
        if is_turned:
            _transpose(sheet)
        _mark_summaries(sheet)
        sheet.forecasts |= periods_to_come(sheet)
        return sheet

    def _column_headings(self) -> dict[tuple[str, int], Heading]:
        """By a line's measure, which is empty unless the sheet is in long form, and its column."""
        layout, columns, heads = self.layout, _Headings(), {}
        are_several = len({self.headers[i].rest for i in layout.numeric}) > 1
        for measure in dict.fromkeys(line.measure for line in layout.lines):
            for i in layout.numeric:
                label, cell = self.headers[i], self.grid.cell("", i, self.grid.header[i])
                if measure and layout.measure_column is not None:
                    rest = f"{measure} {label.rest}" if are_several else str(measure)
                    label = label._replace(rest=rest.strip())
                    cell = self.grid.cell("", layout.measure_column, measure)
                heads[measure, i] = columns.get(label, "", cell)
        for i in layout.textual:
            heads["", i] = columns.get(
                self.headers[i], "", self.grid.cell("", i, self.grid.header[i])
            )
        return heads

    def _readings(self) -> list[dict[int, Reading | None]]:
        """For each line, by column. A cell is read beside the others of its measure."""
        layout = self.layout
        lines, numeric = layout.lines, layout.numeric
        # Where the columns are periods, each row may be a measure, with durations of its own.
        by_row = any(self.headers[i].period for i in numeric) or layout.measure_column is not None
        runs: dict[Hashable, list[tuple[int, int]]] = {}
        for place, line in enumerate(lines):
            row = (line.measure or (line.section, line.label.rest)) if by_row else None
            for i in numeric:
                runs.setdefault((row, self.headers[i].rest), []).append((place, i))
        readings: list[dict[int, Reading | None]] = [{} for _ in lines]
        for run in runs.values():
            texts = [lines[place].cells[i] for place, i in run]
            for (place, i), read in zip(run, read_column(texts, self.mark), strict=True):
                readings[place][i] = read
        return readings

    def _numbers(self, line: Line, readings: dict[int, Reading | None]) -> dict[int, Cell]:
        label = f"{line.section} {line.label.rest} {line.measure}"
        row_exponent, is_percent, per_unit = (
            exponent_of(label),
            PERCENT.search(label),
            PER_UNIT.search(label),
        )
        cells = {}
        for column in self.layout.numeric:
            if not (read := readings[column]):
                continue
            number, unit, own_scale = read
            inherits = self.opens_with_percent.setdefault(
                (line.section, line.measure, column), unit is Unit.PERCENT
            )
            stated = read_unit(line.units[column]) if line.units and line.units[column] else None
            if stated and _is_of_percentages(self.grid.header[column]):
                stated = None  # "% change" is not in its row's unit
            if unit is Unit.PLAIN and stated:
                unit = stated.unit
            elif unit is Unit.PLAIN and (inherits or is_percent or self.percent_columns[column]):
                unit = Unit.LIKELY_PERCENT
            exempt = unit is Unit.LIKELY_PERCENT and abs(number) < 1000
            general = None if exempt or per_unit else self.column_exponents[column] or self.exponent
            if (
                per_unit
                and not PER_UNIT.search(self.grid.header[column] + self.notes)
                and "share" not in label
            ):
                general = self.column_exponents[column]
            if stated and (stated.exponent or stated.unit is not Unit.MONEY):
                # A title's "in millions" doesn't reach a row that is a plain "number".
                general = stated.exponent or self.column_exponents[column]
            number, unit, scale = with_scale(
                line.cells[column], (number, unit, own_scale), row_exponent or general
            )
            cells[column] = Cell(
                self.grid.name, line.shown, str(self.grid.header[column]), str(line.cells[column]),
                number, unit, scale, reference_of(line.cells[column]), look_of(line.cells[column]),
            )  # fmt: skip
        return cells

    def _period(self, line: Line, column: int) -> Period | None:
        down, across = line.label, self.headers[column]
        period = down.period or across.period or self.only_period
        years = (head.period for head in self.headers if head.period)
        # Beside a column for each year, one such as "% change" is of the latest.
        if down.period and (year := across.period or max(years, default=None)):
            period = down.period.plus_months(12 * (year.end.year - self.first_year))
        return period

    def _add_period(self, period: Period | None, line: Line, column: int) -> None:
        down, across = line.label, self.headers[column]
        if period and period not in self.periods:
            side, shown = self.layout.time_column, line.shown if down.period else ""
            place = column if across.period else side
            when = Placed(line.when, reference_of(line.cells[side]))
            label = when if down.period else self.grid.header[place]
            self.periods[period] = self.grid.cell(shown, place, label)
            if down.is_forecast or across.is_forecast:
                self.forecasts.add(period)


def _mark_summaries(sheet: Sheet) -> None:
    """An average is no peer either, but it adds nothing up."""
    averages = find_averages(sheet.rows, sheet.numbers)
    rows = [row for row in sheet.rows if row not in averages]
    sheet.parts = find_totals(
        rows, {a: c for a, c in sheet.numbers.items() if a.row not in averages}
    )
    for row in (*sheet.parts, *averages):
        row.is_total = True


def _is_of_percentages(header: str) -> bool:
    return read_unit(header).unit is Unit.LIKELY_PERCENT


def _with_shared_periods(layout: Layout) -> list[Dated]:
    """A "% change" that stands after each group of periods belongs to that group's latest."""
    headers = _without_remarks(layout)
    undated = Counter(headers[i].rest for i in layout.numeric if not headers[i].period)
    group: list[Period] = []
    for column in layout.numeric:
        if period := headers[column].period:
            group.append(period)
        elif group and undated[headers[column].rest] > 1:
            headers[column], group = headers[column]._replace(period=max(group)), []
    return headers


def _without_remarks(layout: Layout) -> list[Dated]:
    """ "Sales 2026 (same point)" beside "Sales 2027" is the same series, a period earlier."""
    headers = list(layout.headers)
    dated = [headers[column] for column in layout.numeric if headers[column].period]
    for column in (column for column in layout.numeric if headers[column].period):
        own = headers[column]
        bare = re.sub(r" ?\([^()]*\)$", "", own.rest)
        periods = [
            {other.period for other in dated if other.rest == rest} for rest in (own.rest, bare)
        ]
        if len(periods[0]) == 1 and periods[1] and periods[0].isdisjoint(periods[1]):
            headers[column] = own._replace(rest=bare)
    return headers


def _transpose(sheet: Sheet) -> None:
    """So that "Year, Sales, Costs" is the same sheet whichever way it was laid out."""
    sheet.rows, sheet.columns = sheet.columns, sheet.rows
    sheet.numbers, sheet.texts, sheet.unreadable, sheet.empty = (
        {Address(a.column, a.row, a.period): cell for a, cell in cells.items()}
        for cells in (sheet.numbers, sheet.texts, sheet.unreadable, sheet.empty)
    )


def _with_standing_texts(texts: dict[Address, Cell]) -> dict[Address, Cell]:
    """A row's latest text needs no period. An earlier one that differs keeps its own."""
    latest: dict[Address, Address] = {}
    for address in texts:
        known = latest.setdefault(standing := address._replace(period=None), address)
        if address.period and (not known.period or address.period > known.period):
            latest[standing] = address
    kept = {standing: texts[address] for standing, address in latest.items()}
    return kept | {
        address: cell
        for address, cell in texts.items()
        if address.period and cell.text != kept[address._replace(period=None)].text
    }
