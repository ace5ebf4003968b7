"""A workbook's hidden rows and columns: counted or left out, and never in silence."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, compress
from operator import itemgetter
from typing import NamedTuple

from reteller.errors import TableError
from reteller.language.words import fold
from reteller.tables.cells import Grid, Hidden, HiddenRows, Placed, Row, reference_of
from reteller.tables.timeline import read_timeline
from reteller.tables.values import is_number
from reteller.tables.warnings import listed


class _Line(NamedTuple):
    """A row or a column."""

    label: str
    is_hidden: bool


Choice = Callable[[Sequence[_Line]], list[bool]]  # whether each line is read


def _has_hidden(grid: Grid) -> bool:
    return Hidden in set(map(type, chain.from_iterable(grid.body)))


def as_shown_by(grids: Sequence[Grid], support: Callable[[list[Grid]], int]) -> list[Grid]:
    """For a text's own table. `support` counts the text's claims that some grids bear out."""
    if not any(map(_has_hidden, grids)):
        return list(grids)
    options = [_option(grids, rows, support) for rows in (_visible_and_past, _all)]
    (leaving, without), (counting, with_all) = options
    if leaving == counting:
        return without
    shown = HiddenRows.COUNTED if counting > leaving else HiddenRows.LEFT_OUT
    return [replace(g, hidden_rows=shown) for g in (with_all if counting > leaving else without)]


def _option(
    grids: Sequence[Grid], rows: Choice, support: Callable[[list[Grid]], int]
) -> tuple[int, list[Grid]]:
    """With its hidden columns only if they bear out more."""
    narrow, wide = ([_chosen(g, rows, own) for g in grids] for own in (_visible_and_past, _all))
    options = [narrow] if narrow == wide else [narrow, wide]
    return max(((support(option), option) for option in options), key=itemgetter(0))


def as_in(grids: Sequence[Grid], example: Sequence[Grid]) -> list[Grid]:
    """For a new table. Where the example's shows no habit, a line counts if that table has it."""
    if not any(map(_has_hidden, grids)):
        return list(grids)
    labels = {fold(_label(row)) for grid in example for row in grid.body}
    headers = {fold(header) for grid in example for header in grid.header}
    habits = {HiddenRows.COUNTED: _all, HiddenRows.LEFT_OUT: _visible_and_past}
    rows = habits.get(example[0].hidden_rows) if example else None
    return [_chosen(grid, rows or _or_among(labels), _or_among(headers)) for grid in grids]


def all_counted(grids: Sequence[Grid]) -> list[Grid]:
    """For a table that comes without a text."""
    return [_chosen(grid, _all, _all) if _has_hidden(grid) else grid for grid in grids]


def _all(lines: Sequence[_Line]) -> list[bool]:
    return [True] * len(lines)


def _visible_and_past(lines: Sequence[_Line]) -> list[bool]:
    """Periods up to the latest are hidden to save room, and comparisons still need them."""
    labels = [line.label for line in lines]
    with suppress(TableError):
        dates = read_timeline(labels, "") if len(set(labels)) == len(labels) else []
        shown = [d.period for d, line in zip(dates, lines, strict=False) if not line.is_hidden]
        if latest := max(filter(None, shown), default=None):
            return [
                not line.is_hidden or bool(dated.period and dated.period <= latest)
                for dated, line in zip(dates, lines, strict=True)
            ]
    return [not line.is_hidden for line in lines]


def _or_among(known: Collection[str]) -> Choice:
    def choose(lines: Sequence[_Line]) -> list[bool]:
        chosen = zip(lines, _visible_and_past(lines), strict=True)
        return [is_read or fold(line.label) in known for line, is_read in chosen]

    return choose


def _chosen(grid: Grid, choose_rows: Choice, choose_columns: Choice) -> Grid:
    rows = [_Line(_label(row), _is_hidden(row)) for row in grid.body]
    visible = [row for row, line in zip(grid.body, rows, strict=True) if not line.is_hidden]
    columns = [
        _Line(header, _is_hidden(cells))
        for header, *cells in zip(grid.header, *visible, strict=True)
    ]
    down, across = choose_rows(rows), choose_columns(columns)
    warnings = [*_warnings("row", rows, down), *_warnings("column", columns, across)]
    return replace(
        grid,
        header=_revealed(compress(grid.header, across)),
        body=[_revealed(compress(row, across)) for row in compress(grid.body, down)],
        warnings=(*grid.warnings, *warnings),
    )


def _revealed(cells: Iterable[str]) -> Row:
    """The cells, no longer marked as hidden, so that the choice is not made again."""
    return [Placed(cell, cell.reference) if isinstance(cell, Hidden) else cell for cell in cells]


def _label(row: Row) -> str:
    return next((cell for cell in row if cell and not is_number(cell)), row[0])


def _is_hidden(cells: Sequence[str]) -> bool:
    return any(cells) and all(isinstance(cell, Hidden) for cell in cells if cell)


def _warnings(noun: str, lines: Sequence[_Line], are_read: Sequence[bool]) -> list[str]:
    by_fate: dict[str, list[str]] = {}
    for (label, is_hidden), is_read in zip(lines, are_read, strict=True):
        if is_hidden:
            named = f"{label} ({reference_of(label)})".removesuffix(" ()")
            by_fate.setdefault("counted" if is_read else "left out", []).append(named)
    return [
        f"hidden {noun}{'s' * (len(names) > 1)}, {fate}: {listed(names)}"
        for fate, names in by_fate.items()
    ]
