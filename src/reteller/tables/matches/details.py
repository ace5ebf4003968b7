"""What a table says of its whole occasion: in its title, in a list of fields, or in one line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reteller.language.dates import find_periods
from reteller.language.words import capitalised
from reteller.tables.matches.facts import Facts, any_of, cell_at
from reteller.tables.table import Cell, Grid
from reteller.tables.values import is_gap, is_number

DATE, WEEKDAY = "Date", "Weekday"
FIELD_HEADER = any_of("fields?, keys?, items?, details?, info, attribute, match, game, ")
FIELD = any_of("date, site, venue, ground, competition, opponent, home/away")
VALUE_HEADER = any_of("values?, details?, info, entry, ")
SEPARATOR = re.compile(r" [-–—|·@] |[,;] |(?:^| )[Aa]t |[()|]| for ")
NAMED_FIGURE = re.compile(r"(att|attendance|crowd|par)\b[.:]? ?([\d,]+)", re.I)
NUMBERED = re.compile(r"\b(?:Division|Round|Week|League|Group|Pool|Game) \d+(?= - )", re.I)
DAY = re.compile(r"\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b")


def details_of(grids: Sequence[Grid]) -> Facts:
    found: Facts = {}
    for grid in grids:
        for label, cell in (*_fields(grid), *_constants(grid), *_title(grid), *_corner(grid)):
            if not is_gap(cell.text):
                found.setdefault(DATE if "date" in label.lower().split() else label, cell)
    if (date := found.get(DATE)) and (day := DAY.search(date.text)):
        found[WEEKDAY] = Cell(date.sheet, date.row, date.column, day[0])
    return found


def is_a_list_of_fields(grid: Grid) -> bool:
    """Two columns, whose values are of several kinds. It may have no header."""
    if len(grid.header) != 2:
        return False
    kinds = {is_number(row[1]) for row in grid.body}
    is_a_field = FIELD.fullmatch(grid.header[0]) and True not in kinds
    return bool(VALUE_HEADER.fullmatch(grid.header[1]) or is_a_field) or len(kinds) > 1


def _fields(grid: Grid) -> Iterator[tuple[str, Cell]]:
    if is_a_list_of_fields(grid):
        is_headed = FIELD_HEADER.fullmatch(grid.header[0]) or VALUE_HEADER.fullmatch(grid.header[1])
        for label, text in grid.body if is_headed else [grid.header, *grid.body]:
            yield label, cell_at(grid, label, "", text)


def _constants(grid: Grid) -> Iterator[tuple[str, Cell]]:
    """All of a single line, or the texts that every line repeats."""
    is_headless = len(grid.header) == 2 and FIELD.fullmatch(grid.header[0])
    for place, label in enumerate(grid.header if grid.body and not is_headless else ()):
        first = grid.body[0][place]
        is_repeated = not is_number(first) and all(row[place] == first for row in grid.body)
        if label and (len(grid.body) == 1 or is_repeated):
            yield label, cell_at(grid, "", label, first)


def _corner(grid: Grid) -> Iterator[tuple[str, Cell]]:
    """A date may stand above the labels of a sheet that has a column for each side."""
    corner = grid.header[0] if len(grid.header) == 3 else ""
    if any("day" in date.fields and date.text == corner for date in find_periods(corner)):
        yield DATE, Cell(grid.name, "", "title", corner)


def _title(grid: Grid) -> Iterator[tuple[str, Cell]]:
    """Its parts go by their places, since two titles of one series are built alike."""
    rest = grid.notes
    # The 2 of "Division 2 - 7 March" opens no range of days.
    found = find_periods(NUMBERED.sub(lambda own: "x" * len(own[0]), rest))
    if dates := [date.span for date in found if {"day", "weekday"} & set(date.fields)]:
        span = dates[0].through(dates[-1])
        yield DATE, Cell(grid.name, "", "title", span.of(rest))
        rest = f"{rest[: span.start]} - {rest[span.end :]}"
    for figure in NAMED_FIGURE.finditer(rest):
        yield capitalised(figure[1]), cell_at(grid, "", "title", figure[2].rstrip(","))
    parts = (part.strip(" -–—,:") for part in SEPARATOR.split(NAMED_FIGURE.sub("", rest)))
    for number, part in enumerate(filter(None, parts), start=1):
        yield f"Title {number}", Cell(grid.name, "", "title", part)
