"""Turn a sheet whose columns are the things compared, since only rows are summed and ranked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from reteller.tables.reading import build_table
from reteller.tables.table import Grid, Heading, Sheet, Table
from reteller.tables.values import is_number

MOST_ROWS = 60  # of a sheet that may list measures
MEASURES = re.compile(r"(?:stat|statistic|metric|measure|kpi|indicator)s?", re.I)


def turned_for(table: Table, prose: str) -> Table:
    """The way up in which a text speaks of it: "Decaf lost 6 subscribers" names a row."""

    def is_sideways(sheet: Sheet) -> bool:
        across, down = (_share_named(axis, prose) for axis in (sheet.columns, sheet.rows))
        return across >= 0.5 and (down < 0.25 or bool(MEASURES.fullmatch(sheet.label_header)))

    return _turned(table, is_sideways)


def turned_like(table: Table, other: Table) -> Table:
    """The way up in which its columns are those of `other`."""
    columns = {column.words for sheet in other.sheets for column in sheet.columns if column.words}

    def is_sideways(sheet: Sheet) -> bool:
        across, down = (
            sum(h.words in columns for h in axis) for axis in (sheet.columns, sheet.rows)
        )
        return down > max(1, across)

    return _turned(table, is_sideways)


def _turned(table: Table, is_sideways: Callable[[Sheet], bool]) -> Table:
    names = {sheet.name for sheet in table.sheets if _is_plain(sheet) and is_sideways(sheet)}
    # Labels that stand between two columns of figures would not become the header.
    names -= {grid.name for grid in table.grids if all(is_number(row[0]) for row in grid.body)}
    grids = [_transposed(grid) if grid.name in names else grid for grid in table.grids]
    return build_table(grids) if names and grids else table


def _is_plain(sheet: Sheet) -> bool:
    """Labels down the side and across the top, with nothing but numbers between them."""
    is_flat = len(sheet.periods) < 2 and not any(row.section or row.repeat for row in sheet.rows)
    is_small = len(sheet.columns) > 1 and 1 < len(sheet.rows) <= MOST_ROWS
    return is_flat and is_small and len(sheet.attributes) == 1 and not sheet.is_export


def _share_named(headings: Iterable[Heading], prose: str) -> float:
    """Of the labels, totals apart, with a word that the text capitalises in mid-sentence."""
    labels = [own.label.split() for own in headings if own.label and not own.is_total]
    proper = set(re.findall(r"(?<=[\w,;] )[A-Z][a-z]+", prose))
    return sum(not proper.isdisjoint(words) for words in labels) / max(1, len(labels))


def _transposed(grid: Grid) -> Grid:
    header, *body = map(list, zip(grid.header, *grid.body, strict=True))
    return replace(grid, header=header, body=body)
