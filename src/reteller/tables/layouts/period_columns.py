"""The columns of a grid that hold periods, and the date that a whole grid is of."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from reteller.errors import TableError
from reteller.language.dates import date_orders
from reteller.language.period_spellings import MONTHS
from reteller.language.periods import Period
from reteller.language.words import fold
from reteller.tables.cells import Cell, Grid, Row, reference_of
from reteller.tables.layouts.columns import Column, is_code_header
from reteller.tables.relative_periods import read_relative
from reteller.tables.timeline import FILLER, needs_its_run, period_in, read_timeline
from reteller.tables.values import is_gap, is_number

SAMPLE = 60  # cells at the top of a column, which show whether it holds periods
TIME_HEADER = re.compile(r"\b(?:year|yr|fy|season|period|date)s?\b|^$")
NUMBERED_HEADER = re.compile(
    r"(?:(?:fiscal|iso|calendar)[ _])?(week|wk|quarter|qtr|month|period)"
    r"(?:[ _]?(?:no\.?|num|number|#))?"
)
NUMBERED = re.compile(r"([MQ]?)(\d\d?)")  # statistical offices write M01 and Q01
PACKED = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)?")  # 202410, 20241031
SERIAL_HEADER = re.compile(r"^(?:date|day|month|period|week(?: ending| commencing| of)?)$|\bdate$")
SERIAL_EPOCH = date(1899, 12, 30)
TIME_OF_DAY = re.compile(
    r"(?:T|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?$",
    re.I,
)
SERIAL = re.compile(r"(\d{5})(?:\.\d+)?")
ISO_DAY = re.compile(r"(?:19|20)\d\d-\d\d-\d\d")


def period_columns(columns: Sequence[Column]) -> list[int]:
    """Beside real dates, "Current" and "Previous" are a status."""
    found = [i for i, column in enumerate(columns) if _holds_periods(column, i)]
    relative = [i for i in found if read_relative(columns[i].filled[:SAMPLE])]
    if any(len(columns[i].filled) > 1 for i in found if i not in relative):
        return [i for i in found if i not in relative]
    return found


def make_one_period(grid: Grid, found: Sequence[int]) -> bool:
    """Whether the first two complete each other, as Year and Month do."""
    if len(found) < 2 or not all(grid.body[0][i] for i in found[:2]):
        return False
    return bool(period_in(time_label(grid, grid.body[0], found[:2])))


def time_label(grid: Grid, row: Row, times: Sequence[int]) -> str:
    parts = [_spelled_out(grid.header[column], row[column]) for column in times]
    return " ".join(sorted(parts, key=str.isdecimal))


def time_heading(grid: Grid, times: Sequence[int]) -> str:
    return " ".join(grid.header[column] for column in times).strip()


def day_of(header: str, cell: str) -> str:
    """The date alone, without a time of day."""
    cell = cell.removesuffix(".0")  # a data frame saves a year as 2025.0 beside an empty cell
    return TIME_OF_DAY.sub("", cell) if ":" in cell else _without_serial(header, cell)


def read_dates(
    labels: Sequence[str], others: Sequence[Column], sheet: str, heading: str
) -> list[Period | None]:
    """`others` are the grid's columns of dates, which may show which is the day in 01/02/2025."""
    if all(ISO_DAY.fullmatch(x) or not x for x in labels) and (days := _iso_days(labels)):
        return days
    proof: list[str] = []
    if any(map(date_orders, labels)):
        for column in others:
            dates = (day_of(column.header, value) for value in column.values)
            proof += _one_of_each_order(dates)
    timeline = read_timeline([*labels, *proof], sheet, heading=heading)
    return [dated.period for dated in timeline[: len(labels)]]


def find_as_of(
    grid: Grid, columns: Sequence[Column], found: Sequence[int]
) -> tuple[Period, Cell] | None:
    """From a column that holds one date throughout, or else from the title."""
    dates = [columns[i] for i in found]
    candidates = [
        (time_label(grid, grid.body[0], [i]), grid.header[i], grid.body[0][i])
        for i in found[2 * make_one_period(grid, found) :]
        if _is_constant(columns[i])
    ]
    if titled := period_in(grid.notes):
        candidates.append((titled.text, "", titled.text))
    for label, header, text in candidates:
        try:
            (period,) = read_dates([day_of(header, label)], dates, grid.name, header)
        except TableError:  # the day can't be told from the month, and the figures don't need it
            continue
        if period:
            return period, Cell(grid.name, "", str(header), str(text), reference=reference_of(text))
    return None


def _is_constant(column: Column) -> bool:
    """A line of totals may leave it empty."""
    return len(column.filled) == 1 and 2 * int((column.codes == 0).sum()) > len(column.codes)


def _one_of_each_order(dates: Iterable[str]) -> list[str]:
    orders = {tuple(date_orders(text)): text for text in dict.fromkeys(dates)}
    return [text for order, text in orders.items() if len(order) == 1]


def _iso_days(labels: Sequence[str]) -> list[Period | None]:
    """The commonest spelling, read quickly. Empty if one is no date, or all may mean months."""
    try:
        days = [date.fromisoformat(label) if label else None for label in labels]
    except ValueError:
        return []
    is_daily = any(day and day.day > 1 for day in days)
    return [Period(day, day) if day else None for day in days] if is_daily else []


def _holds_periods(column: Column, place: int) -> bool:
    header = column.header
    is_numbered = NUMBERED_HEADER.fullmatch(fold(header))
    if is_code_header(header) and not is_numbered and not TIME_HEADER.search(fold(header)):
        return False
    # Cells, not distinct values: one remark must not weigh as much as a date that repeats.
    cells = [cell for cell in column.cells[:SAMPLE] if not is_gap(cell)] or column.filled[:SAMPLE]
    sample = [day_of(header, cell) for cell in cells]
    if is_numbered and sample and all(map(NUMBERED.fullmatch, sample)):
        # Under "Period", numbers past twelve are no accounting periods.
        return is_numbered[1] != "period" or all(int(c) <= 12 for c in sample if c.isdecimal())
    if needs_its_run([value[:60] for value in column.filled[:SAMPLE]], header):
        return True
    mentions = [period_in(cell) if len(cell) < 60 else None for cell in sample]
    covered = [
        m
        for m, cell in zip(mentions, sample, strict=True)
        if m and not m.is_numbered and 3 * len(m.text) > len(FILLER.sub("", cell).strip())
    ]
    if 2 * len(covered) <= len(sample) - (len(sample) == 2):
        return False
    are_numbers = all(is_number(mention.text) for mention in covered)
    return (
        not are_numbers
        or bool(TIME_HEADER.search(fold(header)))
        or (not place and len(set(sample)) > 2)
    )


def _spelled_out(header: str, cell: str) -> str:
    """A period that is only numbered, such as 10 or M10, takes its length from the header."""
    number = NUMBERED.fullmatch(cell.removesuffix(".0"))
    if not number or not (named := NUMBERED_HEADER.fullmatch(fold(header))):
        return day_of(header, cell)
    length, place = (number[1] or named[1][0]).upper(), int(number[2])
    if length == "M":
        return MONTHS[place - 1] if 1 <= place <= len(MONTHS) else cell
    return {"W": "week ", "Q": "Q", "P": "period "}[length] + str(place)


def _without_serial(header: str, cell: str) -> str:
    """A spreadsheet that has lost its formats saves a date as its count of days, or its digits."""
    if (packed := PACKED.fullmatch(cell)) and SERIAL_HEADER.search(fold(header)):
        return "-".join(filter(None, packed.groups()))
    serial = SERIAL.fullmatch(cell)
    if serial and SERIAL_HEADER.search(fold(header)):
        return (SERIAL_EPOCH + timedelta(int(serial[1]))).isoformat()
    return cell
