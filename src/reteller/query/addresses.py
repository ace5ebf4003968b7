"""The formula for one of a sheet's cells, as a page offers it."""

from __future__ import annotations

from reteller.language.periods import Period
from reteller.query.measures import CellValue, earlier
from reteller.query.nodes import Naming
from reteller.query.roles import Named
from reteller.query.timelines import Timeline
from reteller.tables.table import Heading, Sheet


def cell_formula(
    sheet: Sheet, row: Heading, column: Heading, period: Period | None, *, names_sheets: bool
) -> str:
    """Empty for a line of an export, which the next one won't have."""
    latest = sheet.latest(period) if period else None
    track = list(sheet.tracks).index(period.length) if period and latest else 0
    back = sheet.place(latest) - sheet.place(period) if period and latest else 0
    query = earlier(CellValue(Timeline(sheet, track), Named.of(row), column), back)
    return "" if sheet.is_export else query.as_formula(Naming(names_sheets))
