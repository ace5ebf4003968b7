"""From a grid to a sheet: each cell gets its address, its unit and its scale."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from decimal import Decimal

from reteller.language.periods import NO_YEAR, Period
from reteller.tables.grid import Grid, Placed, reference_of
from reteller.tables.labels import PER_UNIT, PERCENT, make_heading, scale_of
from reteller.tables.layout import Layout, Line, find_layout
from reteller.tables.table import Address, Cell, Heading, Sheet, Unit
from reteller.tables.timeline import Dated, period_in
from reteller.tables.values import decimal_mark, is_gap, read_number


def build_sheet(grid: Grid) -> Sheet | None:
    """None for a grid without numbers."""
    if not grid.body:
        return None
    sheet = _Builder(grid, find_layout(grid)).build()
    return sheet if sheet.numbers else None


@dataclass
class _Headings:
    """Labels that differ only in their period share a heading; true repeats are numbered."""

    known: dict[Hashable, Heading] = field(default_factory=dict)
    seen: Counter[Hashable] = field(default_factory=Counter)

    def get(self, label: Dated, section: str, cell: Cell) -> Heading:
        heading = make_heading(label.rest, section, cell)
        occurrence = (heading.key, label.period)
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
        self.scale = scale_of(self.notes) or 0
        self.column_scales = [scale_of(header) for header in grid.header]
        self.percent_columns = [
            bool(PERCENT.search(header)) or "%" in self.notes for header in grid.header
        ]
        self.opens_with_percent: dict[tuple[str, int], bool] = {}
        has_periods = any(d.period for d in [*self.headers, *(line.label for line in layout.lines)])
        titled = None if has_periods else period_in(self.notes)
        self.only_period = titled.period() if titled else None

    def build(self) -> Sheet:
        name, layout = self.grid.name, self.layout
        rows, columns = _Headings(), _Headings()
        heads = {
            i: columns.get(self.headers[i], "", self._cell("", i, self.grid.header[i]))
            for i in [*layout.numeric, *layout.textual]
        }
        numbers: dict[Address, Cell] = {}
        texts: dict[Address, Cell] = {}
        side = layout.label_column or 0
        for line in layout.lines:
            label = Placed(line.label.rest, reference_of(line.cells[side]))
            row = rows.get(line.label, line.section, self._cell(line.shown, side, label))
            for column, cell in self._numbers(line).items():
                numbers[Address(row, heads[column], self._period(line, column))] = cell
            for column in layout.textual:
                if not is_gap(text := line.cells[column]):
                    period = line.label.period if layout.label_column is None else None
                    texts[Address(row, heads[column], period)] = self._cell(
                        line.shown, column, text
                    )
        sheet = Sheet(
            name=name,
            notes=self.notes,
            rows=list(rows.known.values()),
            columns=list(dict.fromkeys(heads[i] for i in layout.numeric)),
            numbers=numbers,
            texts=texts,
            periods=dict(sorted(self.periods.items())),
            forecasts=frozenset(self.forecasts),
        )
        if (
            layout.label_column is None
            and len(sheet.rows) <= 3
            and not any(row.repeat for row in sheet.rows)
        ):
            _transpose(sheet)
        _mark_totals(sheet)
        return sheet

    def _cell(self, row: str, column: int, text: str) -> Cell:
        header = str(self.grid.header[column])
        return Cell(self.grid.name, row, header, str(text), reference=reference_of(text))

    def _numbers(self, line: Line) -> dict[int, Cell]:
        label = f"{line.section} {line.label.rest}"
        row_scale, is_percent, per_unit = (
            scale_of(label),
            PERCENT.search(label),
            PER_UNIT.search(label),
        )
        cells = {}
        for column in self.layout.numeric:
            if not (read := read_number(line.cells[column], self.mark)):
                continue
            number, unit, own_scale = read
            inherits = self.opens_with_percent.setdefault(
                (line.section, column), unit is Unit.PERCENT
            )
            if unit is Unit.PLAIN and (inherits or is_percent or self.percent_columns[column]):
                unit = Unit.LIKELY_PERCENT
            exempt = unit is Unit.LIKELY_PERCENT and abs(number) < 1000
            general = None if exempt or per_unit else self.column_scales[column] or self.scale
            if (
                per_unit
                and not PER_UNIT.search(self.grid.header[column] + self.notes)
                and "share" not in label
            ):
                general = self.column_scales[column]
            scale = 0 if unit is Unit.PERCENT else own_scale or row_scale or general or 0
            cells[column] = Cell(
                self.grid.name, line.shown, str(self.grid.header[column]), str(line.cells[column]),
                number * 1000**scale, unit, scale, reference_of(line.cells[column]),
            )  # fmt: skip
        return cells

    def _period(self, line: Line, column: int) -> Period | None:
        down, across = line.label, self.headers[column]
        period = down.period or across.period or self.only_period
        if down.period and across.period:
            period = down.period.plus_months(12 * (across.period.end.year - NO_YEAR))
        if period and period not in self.periods:
            side, shown = self.layout.time_column, line.shown if down.period else ""
            place = column if across.period else side
            when = Placed(line.when, reference_of(line.cells[side]))
            label = when if down.period else self.grid.header[place]
            self.periods[period] = self._cell(shown, place, label)
            if down.is_forecast or across.is_forecast:
                self.forecasts.add(period)
        return period


def _with_shared_periods(layout: Layout) -> list[Dated]:
    """A "% change" that stands after each group of periods belongs to that group's latest."""
    headers = list(layout.headers)
    undated = Counter(headers[i].rest for i in layout.numeric if not headers[i].period)
    group: list[Period] = []
    for column in layout.numeric:
        if period := headers[column].period:
            group.append(period)
        elif group and undated[headers[column].rest] > 1:
            headers[column], group = headers[column]._replace(period=max(group)), []
    return headers


def _transpose(sheet: Sheet) -> None:
    """So that "Year, Sales, Costs" is the same sheet whichever way it was laid out."""
    sheet.rows, sheet.columns = sheet.columns, sheet.rows
    sheet.numbers = {Address(a.column, a.row, a.period): cell for a, cell in sheet.numbers.items()}
    sheet.texts = {Address(a.column, a.row, a.period): cell for a, cell in sheet.texts.items()}


def _mark_totals(sheet: Sheet) -> None:
    """A row that is everywhere the sum of the others is a total, whatever its name."""
    sums: dict[Hashable, Decimal] = {}
    for (row, column, period), cell in sheet.numbers.items():
        place = (row.section, column, period)
        sums[place] = sums.get(place, Decimal(0)) + (cell.number or 0)
    matches: Counter[Heading] = Counter()
    misses: Counter[Heading] = Counter()
    for (row, column, period), cell in sheet.numbers.items():
        if cell.number and cell.unit in (Unit.PLAIN, Unit.MONEY):
            (matches if 2 * cell.number == sums[row.section, column, period] else misses)[row] += 1
    for row in sheet.rows if len(sheet.rows) > 2 else []:
        row.is_total = row.is_total or (matches[row] > 1 and not misses[row])
