"""Which columns of a grid hold periods, labels and numbers, and what each row and column is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reteller.language.dates import date_orders
from reteller.language.words import fold
from reteller.tables.cells import Grid, Row
from reteller.tables.layouts.columns import Column, is_code_header
from reteller.tables.layouts.period_columns import make_one_period, time_heading, time_label
from reteller.tables.layouts.sections import headed_rows
from reteller.tables.layouts.unit_notes import unit_column
from reteller.tables.timeline import Dated, period_in, read_timeline
from reteller.tables.values import is_error, is_gap, is_number

MEASURE_HEADER = re.compile(r"(?:measure|metric|kpi|indicator|variable|statistic)s?(?:[ _]name)?")
REMARK_HEADER = re.compile(r"note|comment|remark|status|reason")
LONGEST_NAME = 60  # characters; a column with a longer text holds remarks, not labels


class Line(NamedTuple):
    """One row of the body. `shown` is how the user would point to it."""

    cells: Row
    shown: str
    label: Dated
    section: str
    when: str  # its period, as written
    measure: str = ""  # in long form
    units: Sequence[str] = ()  # by column, where a caption or a column of units gives them


@dataclass(frozen=True)
class Layout:
    lines: list[Line]
    headers: list[Dated]
    numeric: list[int]
    textual: list[int]
    label_column: int | None
    time_column: int  # the first that gives a row's period
    measure_column: int | None


def find_layout(grid: Grid, columns: Sequence[Column], dated_columns: Sequence[int]) -> Layout:
    unit = unit_column(columns)
    numeric = [i for i, column in enumerate(columns) if column.is_numeric and i != unit]
    headers = _without_parts(
        grid, _headers(grid, opens_with_figures=0 in numeric and len(numeric) < len(columns))
    )
    across = [period for i in numeric if (period := headers[i].period)]
    times = _time_columns(grid, columns, dated_columns)
    numeric = [i for i in numeric if i not in times]
    if len(numeric) > 1 and numeric[0] == 0 and is_code_header(grid.header[0]):
        numeric.remove(0)
    if len(numeric) == len(columns) > 1 and (
        _numbers_the_rows(columns[0]) or _codes_the_rows(columns[0])
    ):
        numeric.remove(0)
    textual = [i for i in range(len(columns)) if i not in (*numeric, *times, unit)]
    dates = _dates(grid, times)
    down = {dated.period for dated in dates if dated.period}
    is_series = len(down) > 1 or len(down) == len(grid.body)
    if is_series and all(period.is_relative for period in across):
        # Beside the rows' own periods, "TY" and "LY" are two measures.
        headers = [
            Dated(text) if dated.period and dated.period.is_relative else dated
            for text, dated in zip(grid.header, headers, strict=True)
        ]
    # A year in the header is the period, unless the rows complete it: months down, years across.
    elif across and any(p.has_year or p.is_relative or across[0].is_relative for p in down):
        textual, times, dates = sorted([*textual, *times]), [], []
    rows = [row for row in grid.body if any(not is_gap(row[i]) for i in numeric)]
    # Neither a second column of periods ("Week ending") nor the sheet's own date names a row.
    timing = [i for i in dated_columns if times or len(columns[i].values) == 1 < len(rows)]
    naming = [i for i in textual if i not in timing]
    measure = _measure_column(grid, rows, naming, times)
    measures = [] if measure is None else [measure]
    textual, naming = ([i for i in found if i != measure] for found in (textual, naming))
    label, groups = _label_columns(grid, rows, naming, [*times, *measures], timing)
    if label is not None and not groups and columns[label].holds_codes:
        names = (i for i in naming if _holds_names(columns[i]))
        label = next((i for i in names if _tell_apart(rows, [i, *times, *measures])), label)
    telling = times if label is None or len(set(dates)) > 1 else []
    lines = []
    repeats = label is not None and len({row[label] for row in rows}) < len(rows) and not times
    naming = [i for i in (label, measure, *groups, *times) if i is not None]
    if unit is not None and not _tell_apart(rows, naming) and _tell_apart(rows, [*naming, unit]):
        groups = [*groups, unit]  # "Exports" in tonnes, and again in pounds
    for index, section, units, _ in headed_rows(grid.body, label, numeric, repeats=repeats):
        row = grid.body[index]
        name = "" if label is None or is_error(row[label]) else row[label]
        own = [row[unit]] * len(row) if unit is not None and row[unit] else units
        dated = dates[index] if dates else Dated("")
        when = " ".join(filter(None, (row[i] for i in times)))
        shown = " ".join(filter(None, (row[i] for i in sorted([*groups, *telling]))))
        within = " ".join(row[i] for i in groups) or (section if section != name else "")
        measured = "" if measure is None else row[measure]
        shown = " ".join(filter(None, [shown, measured, name]))
        dated = dated._replace(rest=name or dated.rest)
        lines.append(Line(row, shown, dated, within, when, measured, own))
    return Layout(lines, headers, numeric, textual, label, min(times, default=0), measure)


def _numbers_the_rows(column: Column) -> bool:
    """Such as household sizes, 1 to 6."""
    if len(column.cells) < 3 or not all(map(str.isdecimal, column.cells)):
        return False
    numbers = list(map(int, column.cells))
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _codes_the_rows(column: Column) -> bool:
    """Such as the routes 2, 14 and X5."""
    are_codes = all(re.fullmatch(r"[A-Z]?\d{1,3}[A-Z]?", cell) for cell in column.cells)
    is_distinct = len(column.values) == len(column.cells)
    return are_codes and is_distinct and not all(map(is_number, column.cells))


def _holds_names(column: Column) -> bool:
    is_remark = REMARK_HEADER.search(fold(column.header))
    is_short = max(map(len, column.values)) <= LONGEST_NAME
    return is_short and not is_remark and not column.holds_codes


def _headers(grid: Grid, *, opens_with_figures: bool) -> list[Dated]:
    if opens_with_figures:  # the labels are in a later column
        return read_timeline(grid.header, grid.name, ending=period_in(grid.notes))
    ending = period_in(grid.header[0]) or period_in(grid.notes)
    headers = read_timeline(grid.header[1:], grid.name, ending=ending)
    return [Dated(grid.header[0]), *headers]


def _without_parts(grid: Grid, headers: list[Dated]) -> list[Dated]:
    """Beside PTS itself, PTS_QTR1 to PTS_QTR4 are its parts, and no quarters of a year."""
    wholes = {dated.rest for dated in headers if dated.rest and not dated.period}

    def is_a_part(dated: Dated) -> bool:
        own = dated.period
        is_a_quarter = own and own.months == 3 and not (own.has_year or own.is_relative)
        return bool(is_a_quarter) and dated.rest in wholes

    pairs = zip(grid.header, headers, strict=True)
    return [Dated(text) if is_a_part(dated) else dated for text, dated in pairs]


def _time_columns(grid: Grid, columns: Sequence[Column], found: Sequence[int]) -> list[int]:
    """The column of periods, or two that make one: Year and Month."""
    if not found or make_one_period(grid, found):
        return list(found[:2])
    varying = next((i for i in found if len(columns[i].values) > 1), None)
    # A column such as "Due date" describes rows that have names of their own.
    if varying is not None and not any(
        len(c.values) == len(c.cells) and not c.is_numeric for c in columns[:varying]
    ):
        return [varying]
    first = columns[found[0]].values
    return [found[0]] if len(first) == 1 and not date_orders(first[0]) else []


def _dates(grid: Grid, times: Sequence[int]) -> list[Dated]:
    if not times:
        return []
    labels = [time_label(grid, row, times) for row in grid.body]
    dates = read_timeline(labels, grid.name, heading=time_heading(grid, times))
    periods = [dated.period for dated in dates if dated.period]
    if len(set(periods)) < len(periods):
        return dates
    return [dated._replace(rest="") if dated.period else dated for dated in dates]  # mere remarks


def _tell_apart(rows: Sequence[Row], columns: Sequence[int]) -> bool:
    return len({tuple(row[i] for i in columns) for row in rows}) == len(rows)


def _measure_column(
    grid: Grid, rows: Sequence[Row], textual: Sequence[int], times: Sequence[int]
) -> int | None:
    """In long form, the column that says what each line's number measures."""
    named = (i for i in textual if MEASURE_HEADER.fullmatch(fold(grid.header[i])))
    measure = next(named, None)
    if measure is None or not _tell_apart(rows, [*textual, *times]):
        return None
    # Where most measures stand once, the other columns only sort them under headings.
    distinct = {tuple(row[i] for i in [measure, *times]) for row in rows}
    return measure if 3 * len(distinct) <= 2 * len(rows) else None


def _label_columns(
    grid: Grid,
    rows: Sequence[Row],
    textual: Sequence[int],
    times: Sequence[int],
    dated: Sequence[int],
) -> tuple[int | None, list[int]]:
    """The column that names the rows, and those that are needed as well to tell them apart."""

    def tells_apart(columns: Sequence[int]) -> bool:
        return _tell_apart(rows, [*columns, *times])

    if not textual or (times and tells_apart([]) and (len(rows) > 1 or textual[0] > times[0])):
        return None, []
    by_preference = sorted(
        textual, key=lambda i: ("name" not in fold(grid.header[i]), _is_part(grid.header[i]))
    )
    if (label := next((i for i in by_preference if tells_apart([i])), None)) is not None:
        return label, []
    passed = len({*times, *dated})
    leading = [i for place, i in enumerate(textual) if i - place <= passed] or textual[:1]
    variety = Counter({i: len({row[i] for row in rows}) for i in leading})
    label = max(reversed(leading), key=variety.__getitem__)
    return label, [i for i in leading if i != label]


def _is_part(header: str) -> bool:
    return bool(re.search(r"first|last|second|sur|given|family", fold(header)))
