"""What Excel and OpenDocument sheets share: typed cells at places, some of them merged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from reteller.errors import TableError
from reteller.tables.cells import Placed
from reteller.tables.grid import Grid, Row, check_size, split_grids
from reteller.tables.values import is_number


class Merged(NamedTuple):
    rows: range
    columns: range


@dataclass
class Worksheet:
    """Rows and columns count from 1."""

    name: str
    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[Merged] = field(default_factory=list)

    def reference(self, row: int, column: int) -> str:
        letters = ""
        while column:
            column, last = divmod(column - 1, 26)
            letters = chr(ord("A") + last) + letters
        quoted = "'{}'".format(self.name.replace("'", "''"))
        return f"{self.name if self.name.isidentifier() else quoted}!{letters}{row}"

    def uncalculated(self, row: int, column: int) -> TableError:
        return TableError(
            f"{self.reference(row, column)} has a formula but no saved value: "
            "open the file in a spreadsheet program and save it again"
        )

    def grids(self) -> Iterator[Grid]:
        return split_grids(self.name, self.rows())

    def rows(self) -> list[Row]:
        """One empty row stands for a run of them."""
        self._fill_down()
        rows, columns = (sorted({place[axis] for place in self.cells}) for axis in (0, 1))
        check_size(len(rows) * len(columns), self.name)
        lines: list[list[str]] = []
        for above, row in zip([0, *rows], rows, strict=False):
            lines += [[]] * (row > above + 1)
            lines.append([self._placed(row, column) for column in columns])
        return lines

    def _placed(self, row: int, column: int) -> str:
        text = self.cells.get((row, column))
        return Placed(text, self.reference(row, column)) if text else ""

    def _fill_down(self) -> None:
        """A label merged down the side names each of its rows. A figure counts only once."""
        figured = {row for (row, _), text in self.cells.items() if is_number(text)}
        check_size(sum(min(len(rows), len(figured)) for rows, _ in self.merged), self.name)
        for rows, columns in self.merged:
            label = self.cells.get((rows.start, columns.start), "")
            is_label = not is_number(label) or columns.start == 1
            if label and is_label and rows.start in figured:
                for row in figured.intersection(rows[: len(figured)]):
                    self.cells[row, columns.start] = label


def number_text(value: float, *, is_percent: bool = False, currency: str = "") -> str:
    """Unrounded, to the 15 digits that a spreadsheet keeps."""
    number = Decimal(f"{value:.15g}").scaleb(2 * is_percent)
    return f"{'-' * (number < 0)}{currency}{abs(number):f}{'%' * is_percent}"


def moment_text(value: date, *, shows_day: bool = True) -> str:
    is_timed = isinstance(value, datetime) and value.time() != time()
    return f"{value:%Y-%m-%d %H:%M}"[: 16 if is_timed else 10] if shows_day else f"{value:%B %Y}"


def duration_text(value: timedelta, *, shows_hours: bool, shows_seconds: bool) -> str:
    """With the parts that its format shows, which decide what the number counts."""
    total = round(value.total_seconds())
    minutes, seconds = divmod(abs(total), 60)
    hours, minute = divmod(minutes, 60)
    if not shows_seconds:
        text = f"{hours}:{minute:02}"
    elif shows_hours and hours:
        text = f"{hours}:{minute:02}:{seconds:02}"
    else:
        text = f"{minutes}:{seconds:02}"
    return "-" * (total < 0) + text


def chosen(names: list[str], wanted: str, file: str) -> list[str]:
    found = [name for name in names if name.casefold() == wanted.casefold()]
    if not found:
        raise TableError(f"{file} has no sheet {wanted!r}, only: {', '.join(names)}")
    return found
