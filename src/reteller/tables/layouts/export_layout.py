"""Whether a grid is an export, whose lines are events or items, and what its columns hold."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from reteller.errors import TableError
from reteller.language.periods import Period
from reteller.language.words import fold
from reteller.tables.cells import Grid
from reteller.tables.labels import make_heading
from reteller.tables.layouts.columns import CODE, Column, columns_of, is_code_header
from reteller.tables.layouts.period_columns import (
    day_of,
    make_one_period,
    read_dates,
    time_heading,
    time_label,
)
from reteller.tables.layouts.sections import is_caption
from reteller.tables.layouts.unit_notes import is_unit
from reteller.tables.records import Codes, recode
from reteller.tables.timeline import period_in
from reteller.tables.values import is_gap, read_number

EVENT_HEADER = re.compile(
    r"(?:.*[ _])?(?:order|invoice|ticket|transaction|txn|payment|receipt|booking|case|incident"
    r"|claim|gift|donation|shipment|request|call|visit|event|response)"
    r"[ _]?(?:id|no\.?|#|number|ref\.?|reference)?"
)
FEWEST_LINES = 3
FEWEST_DAYS = 4  # that show a series or a panel in spite of a line that stands twice
MOST_CODED_PEERS = 1000  # more lines than this, with codes and no names, are items
FULL_PANEL = 0.75  # the share of its days on which a peer has a line
EVEN_STEPS = 0.6  # the share of a series' steps that are alike; weekends break the others


@dataclass(frozen=True)
class Export:
    grid: Grid  # without its lines of totals
    columns: Sequence[Column]
    dated: Sequence[int]  # the columns of dates

    @cached_property
    def numeric(self) -> list[int]:
        return [
            i
            for i, column in enumerate(self.columns)
            if i not in self.dated and column.is_numeric and not _holds_numbered_things(column, i)
        ]

    @cached_property
    def textual(self) -> list[int]:
        return [i for i in range(len(self.columns)) if i not in [*self.dated, *self.numeric]]

    @cached_property
    def times(self) -> list[int]:
        """The column that dates the lines, or two that do so together."""
        if make_one_period(self.grid, self.dated):
            return list(self.dated[:2])
        return [i for i in self.dated if len(self.columns[i].filled) > 1][:1]

    @cached_property
    def unique(self) -> list[int]:
        """The columns of text in which every line has a value of its own."""
        return [i for i in self.textual if len(self.columns[i].filled) == len(self.grid.body)]

    @cached_property
    def dates(self) -> tuple[list[Period | None], Codes]:
        """The periods, and each line's index into them."""
        if not self.times:
            return self._only_date()
        if len(self.times) == 1:
            column = self.columns[self.times[0]]
            days = Column(column.header, [day_of(column.header, v) for v in column.values])
            codes = days.codes[column.codes]
        else:
            codes = _combined([self.columns[i] for i in self.times])
        lines = np.zeros(codes.max() + 1, dtype=np.intp)
        lines[codes] = np.arange(len(codes))  # any line of each date will do
        labels = [time_label(self.grid, self.grid.body[line], self.times) for line in lines]
        others, heading = [self.columns[i] for i in self.dated], time_heading(self.grid, self.times)
        return read_dates(labels, others, self.grid.name, heading), codes

    def _only_date(self) -> tuple[list[Period | None], Codes]:
        """Lines that are all of one day have that day, as they would beside a line of another."""
        for column in (self.columns[i] for i in self.dated):
            labels = [day_of(column.header, value) for value in column.values]
            with suppress(TableError):  # the day can't be told from the month
                return read_dates(labels, [], self.grid.name, column.header), column.codes
        return [], np.full(len(self.grid.body), -1, dtype=np.int32)


def find_export(grid: Grid, columns: Sequence[Column], dated: Sequence[int]) -> Export | None:
    export = _without_footer(Export(grid, columns, dated))
    grid, columns = export.grid, export.columns
    if len(grid.body) < FEWEST_LINES or any(period_in(grid.header[i]) for i in export.numeric):
        return None
    if is_caption(first := grid.body[0]) and is_unit(first[1]):  # a table set for print
        return None
    if not any(columns[i].filled for i in export.numeric):
        repeats = any(len(columns[i].values) < len(grid.body) for i in export.textual)
        return export if all(grid.header) and (repeats or export.times) else None
    export = _without_totals(export)
    return export if len(export.grid.body) >= FEWEST_LINES and _lists_events(export) else None


def _holds_numbered_things(column: Column, place: int) -> bool:
    """Order numbers are digits, but no quantities. "No" may count votes, and "Order" be a sum."""
    header = fold(column.header)
    if is_code_header(column.header):
        return header != "no" or not place
    if not EVENT_HEADER.fullmatch(header) or not all(map(str.isdecimal, column.filled)):
        return False
    numbers = [float(value) for value in column.filled]
    are_serial = len(numbers) == len(column.cells) > (max(numbers) - min(numbers)) / 2
    return header.endswith("number") or are_serial


def _lists_events(export: Export) -> bool:
    columns, size = export.columns, len(export.grid.body)
    numbered = [i for i in export.textual if columns[i].holds_codes or columns[i].is_numeric]
    names = [i for i in export.unique if i not in numbered]
    groups = [i for i in export.textual if 1 < len(columns[i].values) < size]
    is_of_events = any(EVENT_HEADER.fullmatch(fold(columns[i].header)) for i in numbered)
    if is_of_events and (groups or export.times):
        return True
    if not export.times:
        if export.unique:
            return not names and size > MOST_CODED_PEERS
        return _labels_repeat(export)
    if names and names[0] < export.times[0]:  # peers, each with a date of its own
        return False
    periods, codes = export.dates
    known = sorted({period for period in periods if period})
    if not known:
        return False
    are_days = all(period.days == 1 for period in known)
    if len(periods) == size:  # a line for each date
        is_itemised = bool(groups or export.unique) and not names
        return are_days and is_itemised and not _is_regular(known)
    if not _fit(codes, [columns[i] for i in groups]):
        # A series may have a few lines without a date, and a panel a line that stands twice.
        lines = _combined([columns[i] for i in groups], codes)
        is_dated = np.array([period is not None for period in periods])[codes]
        shared = int((np.bincount(lines)[lines] > 1)[is_dated].sum())
        if 3 * shared >= size or (shared and are_days and len(known) < FEWEST_DAYS):
            return True
    if not groups:
        # Lines that share a day are events, unless the days are those of a series.
        share_days = len(known) < sum(periods[code] is not None for code in codes)
        return are_days and (bool(export.unique) or (share_days and not _is_regular(known)))
    if not (are_days or export.unique):
        return False
    keys = next(([i] for i in groups if _fit(codes, [columns[i]])), groups)
    peers = int(_combined([columns[i] for i in keys]).max()) + 1
    # Lines that stand twice don't make a panel any fuller.
    filled = int(_combined([columns[i] for i in keys], codes).max()) + 1
    return filled < FULL_PANEL * peers * len(periods)


def _labels_repeat(export: Export) -> bool:
    """Not just "Other" twice, nor the same labels under each of several sections."""
    if not export.textual or any(not any(row[1:]) for row in export.grid.body):
        return False
    labels = [export.columns[i] for i in export.textual]
    if not any(column.filled for column in labels if column.header):
        return False
    lines = _combined(labels)
    shared = int((np.bincount(lines)[lines] > 1).sum())
    return 3 * shared >= len(lines)


def _fit(dates: Codes, columns: Sequence[Column]) -> bool:
    """Whether these columns tell apart the lines of each date."""
    return int(_combined(columns, dates).max()) + 1 == len(dates)


def _combined(columns: Sequence[Column], codes: Codes | None = None) -> Codes:
    """A code for each line, equal where all the columns, and `codes` if given, are equal."""
    joint = columns[0].codes if codes is None else codes
    for column in columns:
        pairs = joint.astype(np.int64) * len(column.values) + column.codes
        joint = np.unique(pairs, return_inverse=True)[1].astype(np.int32)
    return joint


def _is_regular(days: Sequence[Period]) -> bool:
    gaps = [(after.end - before.end).days for before, after in pairwise(days)]
    steps = Counter(gap if gap < 28 else 30 * round(gap / 30.4) for gap in gaps)
    return max(steps.values(), default=0) >= EVEN_STEPS * len(gaps)


def _without_footer(export: Export) -> Export:
    """Closing lines such as "End of report" fill only the first of several columns."""
    grid, end = export.grid, len(export.grid.body)
    while len(grid.header) > 2 and end > 1:
        first, *others = grid.body[end - 1]
        if any(others) or CODE.fullmatch(first):
            break
        end -= 1
    if end == len(grid.body) or 2 * end <= len(grid.body):
        return export
    grid = replace(grid, body=grid.body[:end])
    return Export(grid, columns_of(grid), export.dated)


def _without_totals(export: Export) -> Export:
    """A line of totals has one word that says so, or else is the last and has only its sums."""
    grid, columns = export.grid, export.columns
    worded = [*export.textual, *export.dated]
    words = np.zeros(len(grid.body), dtype=np.int32)
    for column in (columns[i] for i in worded):
        if len(column.filled) == len(column.values):
            words += 1
        else:
            words += recode(column.codes, [not is_gap(value) for value in column.values])
    bare = {
        line: "".join(grid.body[line][i] for i in worded) for line in np.flatnonzero(words == 1)
    }
    # A quick search spares most labels the making of a heading.
    labels = {x for x in set(bare.values()) if re.search("total|all|sum", x, re.I)}
    labels = {label for label in labels if make_heading(label).is_total}
    totals = {int(line) for line, label in bare.items() if label in labels}
    if worded and not words[-1] and any(_ends_in_its_sum(columns[i]) for i in export.numeric):
        totals.add(len(grid.body) - 1)
    if not totals:
        return export
    grid = replace(grid, body=[row for line, row in enumerate(grid.body) if line not in totals])
    return Export(grid, columns_of(grid), export.dated)


def _ends_in_its_sum(column: Column) -> bool:
    for mark in ".,":
        numbers = [float(read[0]) if (read := read_number(v, mark)) else 0.0 for v in column.values]
        *parts, last = np.array(numbers)[column.codes].tolist()
        if last and abs(sum(parts) - last) <= 1e-4 * abs(last):
            return True
    return False
