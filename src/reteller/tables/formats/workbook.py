"""What the sheets of every kind of workbook share: cells at places, merged, hidden or named."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reteller.errors import TableError
from reteller.tables.cells import Grid, Hidden, Placed, Row, reference_of, with_text
from reteller.tables.labels import exponent_of
from reteller.tables.layouts.grid import check_size, split_grids
from reteller.tables.number_formats import Abridged
from reteller.tables.values import is_number

Place = tuple[int, int]  # a row and a column, which count from 1
LAST_COLUMN = 16_384  # in Excel and LibreOffice
EVERY = range(1, 2**21)
AREA = re.compile(
    r"\$?(?:'(?P<quoted>(?:[^']|'')+)'|(?P<sheet>[^'!,]+?))[!.]"
    r"(?P<left>\$?[A-Z]{1,3})?(?P<top>\$?\d{1,7})?"
    r":(?:[^:,!]*\.)?(?P<right>\$?[A-Z]{1,3})?(?P<bottom>\$?\d{1,7})?"
)
RECALCULATE = "open the file in a spreadsheet program, recalculate it and save it again"


class Merged(NamedTuple):
    rows: range
    columns: range


class Area(NamedTuple):
    sheet: str
    rows: range = EVERY
    columns: range = EVERY

    def holds(self, place: Place) -> bool:
        return place[0] in self.rows and place[1] in self.columns


@dataclass
class Worksheet:
    name: str
    cells: dict[Place, str] = field(default_factory=dict)
    merged: list[Merged] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: list[Place] = field(default_factory=list)  # formulas without a saved value
    doubtful: list[Place] = field(default_factory=list)  # formulas whose 0 may be a placeholder

    def reference(self, row: int, column: int) -> str:
        letters = ""
        while column:
            column, last = divmod(column - 1, 26)
            letters = chr(ord("A") + last) + letters
        quoted = "'{}'".format(self.name.replace("'", "''"))
        return f"{self.name if self.name.isidentifier() else quoted}!{letters}{row}"

    def within(self, area: Area) -> Worksheet:
        return replace(
            self,
            cells={place: text for place, text in self.cells.items() if area.holds(place)},
            uncalculated=list(filter(area.holds, self.uncalculated)),
            doubtful=list(filter(area.holds, self.doubtful)),
        )

    def grids(self) -> Iterator[Grid]:
        warnings = tuple(
            f"{self.reference(*place)} has a formula whose 0 may be a placeholder: {RECALCULATE}"
            for place in self.doubtful[:1]
        )
        abridged = {
            self.reference(*place): text.shown
            for place, text in self.cells.items()
            if isinstance(text, Abridged)
        }
        for grid in split_grids(self.name, self.rows()):
            yield replace(_as_noted(grid, abridged) if abridged else grid, warnings=warnings)

    def rows(self) -> list[Row]:
        """One empty row or column stands for a run of them."""
        if self.uncalculated:
            cell = self.reference(*self.uncalculated[0])
            raise TableError(f"{cell} has a formula but no saved value: {RECALCULATE}")
        self._fill_down()
        rows, columns = ({place[axis] for place in self.cells} for axis in (0, 1))
        check_size(len(rows) * len(columns), self.name)
        across = _with_gaps(columns)
        return [
            [self._placed(row, column) for column in across] if row in rows else []
            for row in _with_gaps(rows)
        ]

    def _placed(self, row: int, column: int) -> str:
        if not (text := self.cells.get((row, column))):
            return ""
        is_hidden = row in self.hidden_rows or column in self.hidden_columns
        return (Hidden if is_hidden else Placed)(text, self.reference(row, column))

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


class Workbook(NamedTuple):
    file: str
    visible: Mapping[str, bool]  # by sheet
    names: Mapping[str, str]  # of tables and ranges, each with its cells: Sales!$A$1:$C$4
    read: Callable[[str], Worksheet]

    def sheets(self, wanted: str = "") -> list[Worksheet]:
        """The visible sheets, or the one sheet, table or range that is wanted."""
        if not wanted:
            return [self.read(name) for name, is_visible in self.visible.items() if is_visible]
        areas = {name: area for name, cells in self.names.items() if (area := read_area(cells))}
        areas |= {name: Area(name) for name in self.visible}
        named = (area for name, area in areas.items() if name.casefold() == wanted.casefold())
        area = next(named, None) or read_area(wanted)
        if not area or area.sheet not in self.visible:
            raise TableError(
                f"{self.file} has no sheet, table or range {wanted!r}, "
                f"only: {', '.join(areas)[:200]}"
            )
        return [self.read(area.sheet).within(area)]


def read_area(text: str) -> Area | None:
    """Sales!$A$1:$C$4, Sales!A:C, or as OpenDocument spells it, $Sales.$A$1:.$C$4."""
    if not (found := AREA.fullmatch(text)):
        return None
    left, top, right, bottom = (_position(found[end]) for end in ("left", "top", "right", "bottom"))
    rows, columns = (
        range(a, b + 1) if a and b else EVERY for a, b in ((top, bottom), (left, right))
    )
    return Area(found["sheet"] or found["quoted"].replace("''", "'"), rows, columns)


def _position(part: str | None) -> int:
    """Of a row by its digits, or of a column by its letters. 0 for none."""
    text = (part or "0").lstrip("$")
    if text.isdecimal():
        return int(text)
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(text[::-1]))


def _with_gaps(used: Collection[int]) -> list[int]:
    return sorted({*used, *(place - 1 for place in used)})[1:]


def _as_noted(grid: Grid, shown: Mapping[str, str]) -> Grid:
    """A note such as "($000)" speaks of what its cells show, and not of what they hold."""
    noted = [any(map(exponent_of, (grid.notes, grid.header[0], own))) for own in grid.header]

    def row_as_noted(row: Row) -> Row:
        has_note = any(exponent_of(cell) for cell in row if not is_number(cell))
        texts = (shown.get(reference_of(cell)) for cell in row)
        return [
            with_text(cell, text) if text and (has_note or is_noted) else cell
            for cell, text, is_noted in zip(row, texts, noted, strict=True)
        ]

    return replace(grid, body=list(map(row_as_noted, grid.body)))
