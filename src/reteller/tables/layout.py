"""Which columns of a grid hold periods, labels and numbers, and what each row and column is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from reteller.language.dates import date_orders
from reteller.language.words import fold
from reteller.tables.grid import Grid, Row
from reteller.tables.timeline import Dated, period_in, read_timeline
from reteller.tables.values import is_gap, is_number

SAMPLE = 60
TIME_HEADER = re.compile(r"\b(?:year|yr|fy|season|period|date)s?\b|^$")
NUMBERED = {"week": "week {}", "wk": "week {}", "quarter": "Q{}", "month": "{}/2000"}
SERIAL_HEADER = re.compile(r"^(?:date|day|month|period|week(?: ending| commencing| of)?)$|\bdate$")
SERIAL_EPOCH = date(1899, 12, 30)
CODE_HEADER = re.compile(r"(?:.*[ _])?(?:id|no\.?|#|code|sku)")


class Line(NamedTuple):
    """One row of the body. `shown` is how the user would point to it."""

    cells: Row
    shown: str
    label: Dated
    section: str
    when: str  # its period, as written


@dataclass(frozen=True)
class Layout:
    lines: list[Line]
    headers: list[Dated]
    numeric: list[int]
    textual: list[int]
    label_column: int | None
    time_column: int  # the first that gives a row's period


def find_layout(grid: Grid) -> Layout:
    columns = list(zip(*grid.body, strict=True))
    numeric = [i for i, cells in enumerate(columns) if _is_numeric(cells)]
    headers = _headers(grid, opens_with_figures=0 in numeric and len(numeric) < len(columns))
    # A year in the header is the period, unless the rows complete it: months down, years across.
    across = [headers[i].period for i in numeric if headers[i].period]
    times = _time_columns(grid, columns)
    numeric = [i for i in numeric if i not in times]
    if (
        len(numeric) > 1
        and CODE_HEADER.fullmatch(fold(grid.header[numeric[0]]))
        and numeric[0] == 0
    ):
        numeric.remove(0)
    textual = [i for i in range(len(columns)) if i not in numeric and i not in times]
    dates = _dates(grid, times)
    if across and any(dated.period and dated.period.has_year for dated in dates):
        textual, times, dates = sorted([*textual, *times]), [], []
    rows = [row for row in grid.body if any(not is_gap(row[i]) for i in numeric)]
    label, groups = _label_columns(grid, rows, textual, times)
    telling = times if label is None or len(set(dates)) > 1 else []
    lines, section = [], ""
    repeats = label is not None and len({row[label] for row in rows}) < len(rows) and not times
    for index, row in enumerate(grid.body):
        name = "" if label is None else row[label]
        if not any(row[1:]) and len(row) > 1 and label == 0:
            if repeats or name.endswith(":") or len(numeric) > 1:
                section = name
            if not _may_be_a_row(name, numeric):
                continue
        dated = dates[index] if dates else Dated("")
        when = " ".join(filter(None, (row[i] for i in times)))
        shown = " ".join(filter(None, (row[i] for i in sorted([*groups, *telling]))))
        within = " ".join(row[i] for i in groups) or (section if section != name else "")
        shown = " ".join(filter(None, [shown, name]))
        lines.append(Line(row, shown, dated._replace(rest=name or dated.rest), within, when))
    return Layout(lines, headers, numeric, textual, label, min(times, default=0))


def _may_be_a_row(label: str, numeric: Sequence[int]) -> bool:
    """A label with nothing beside it: a row whose value is missing, unless it is a section."""
    return len(numeric) == 1 and not label.endswith(":") and len(label) < 40


def _is_numeric(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not is_gap(cell)] if len(cells) < 5000 else None
    sample = (
        filled if filled is not None else [c for c in cells[:: len(cells) // 2000] if not is_gap(c)]
    )
    return 2 * sum(map(is_number, sample)) >= len(sample)


def _headers(grid: Grid, *, opens_with_figures: bool) -> list[Dated]:
    if opens_with_figures:  # the labels are in a later column
        return read_timeline(grid.header, grid.name, ending=period_in(grid.notes))
    ending = period_in(grid.header[0]) or period_in(grid.notes)
    headers = read_timeline(grid.header[1:], grid.name, ending=ending)
    return [Dated(grid.header[0]), *headers]


def _time_columns(grid: Grid, columns: Sequence[Sequence[str]]) -> list[int]:
    """The column of periods, or two that make one: Year and Month."""
    found = [i for i, cells in enumerate(columns) if _holds_periods(grid.header[i], cells, i)]
    if not found:
        return []
    if len(found) > 1 and period_in(_time_label(grid, grid.body[0], found[:2])):
        return found[:2]
    first = columns[found[0]]
    # A column such as "Due date" describes rows that have names of their own.
    named = any(len(set(c)) == len(c) > 1 and not _is_numeric(c) for c in columns[: found[0]])
    is_constant = len(set(first)) == 1
    return (
        [] if (named and not is_constant) or (is_constant and date_orders(first[0])) else found[:1]
    )


def _holds_periods(header: str, cells: Sequence[str], place: int) -> bool:
    sample = [_without_serial(header, cell) for cell in cells[:SAMPLE] if cell]
    if fold(header) in NUMBERED and sample and all(cell.isdecimal() for cell in sample):
        return True
    mentions = [period_in(cell) if len(cell) < 60 else None for cell in sample]
    covered = [
        m for m, cell in zip(mentions, sample, strict=True) if m and 3 * len(m.text) > len(cell)
    ]
    if 2 * len(covered) <= len(sample) - (len(sample) == 2):
        return False
    are_numbers = all(is_number(mention.text) for mention in covered)
    return (
        not are_numbers
        or bool(TIME_HEADER.search(fold(header)))
        or (not place and len(set(sample)) > 2)
    )


def _time_label(grid: Grid, row: Row, times: Sequence[int]) -> str:
    parts = []
    for column in times:
        template = NUMBERED.get(fold(grid.header[column]))
        if template and row[column].isdecimal() and int(row[column]) < 100:
            mention = period_in(template.format(row[column]))
            parts.append(
                mention.period().end.strftime("%B")
                if mention and "/" in template
                else template.format(row[column])
            )
        else:
            parts.append(_without_serial(grid.header[column], row[column]))
    return " ".join(sorted(parts, key=str.isdecimal))


def _without_serial(header: str, cell: str) -> str:
    """A spreadsheet that has lost its formats saves a date as its count of days."""
    is_serial = cell.isdecimal() and len(cell) == 5 and SERIAL_HEADER.search(fold(header))
    return (SERIAL_EPOCH + timedelta(int(cell))).isoformat() if is_serial else cell


def _dates(grid: Grid, times: Sequence[int]) -> list[Dated]:
    if not times:
        return []
    dates = read_timeline([_time_label(grid, row, times) for row in grid.body], grid.name)
    periods = [dated.period for dated in dates if dated.period]
    if len(set(periods)) < len(periods):
        return dates
    return [dated._replace(rest="") if dated.period else dated for dated in dates]  # mere remarks


def _label_columns(
    grid: Grid, rows: Sequence[Row], textual: Sequence[int], times: Sequence[int]
) -> tuple[int | None, list[int]]:
    """The column that names the rows, and those that are needed as well to tell them apart."""

    def tells_apart(columns: Sequence[int]) -> bool:
        return len({tuple(row[i] for i in [*columns, *times]) for row in rows}) == len(rows)

    if not textual or (times and tells_apart([]) and (len(rows) > 1 or textual[0] > times[0])):
        return None, []
    by_preference = sorted(
        textual, key=lambda i: ("name" not in fold(grid.header[i]), _is_part(grid.header[i]))
    )
    if (label := next((i for i in by_preference if tells_apart([i])), None)) is not None:
        return label, []
    leading = [i for place, i in enumerate(textual) if i - place <= len(times)] or textual[:1]
    variety = Counter({i: len({row[i] for row in rows}) for i in leading})
    label = max(reversed(leading), key=variety.__getitem__)
    return label, [i for i in leading if i != label]


def _is_part(header: str) -> bool:
    return bool(re.search(r"first|last|second|sur|given|family", fold(header)))
