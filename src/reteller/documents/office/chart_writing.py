"""Give a chart new data: in the values that it caches, and in a workbook of its own."""

from __future__ import annotations

import io
from collections.abc import Sequence
from copy import deepcopy
from datetime import date, datetime
from decimal import Decimal

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from reteller.documents.charts import ChartData, Redrawn
from reteller.documents.office.chart_looks import free_axes, move_point_looks
from reteller.documents.office.chart_reading import (
    SERIES,
    categories_of,
    epoch_of,
    format_of,
    holds_dates,
    holds_numbers,
    is_named,
    values_of,
)
from reteller.documents.office.layout import ChartPart
from reteller.documents.office.package import OfficeFile, drop_relationships
from reteller.documents.office.xml import Element, add, first, put, remove, select, tag

SHEET = "Sheet1"
CREATED = datetime(2000, 1, 1)  # so that the same data gives the same workbook
# Series and categories that a filter hides, which point into the old workbook.
FILTERED = ".//c:ext[.//*[local-name() = 'f' or local-name() = 'sqref']]"
BEFORE_THE_WORKBOOK = (
    *("date1904", "lang", "roundedCorners", "AlternateContent", "style", "clrMapOvr"),
    *("protection", "chart", "spPr", "txPr"),
)
Points = Sequence[str | Decimal | None]


def redraw(office: OfficeFile, chart: ChartPart, redrawn: Redrawn) -> None:
    """The old workbook goes, linked or embedded: it may hold any amount of the old data."""
    space, data = chart.space, redrawn.data
    remove(*select(space, FILTERED))
    if list(redrawn.like_series) != list(range(len(_holders(space)))):
        _arrange_series(space, redrawn.like_series)
    columns = _write_categories(space, data)
    for holder, name, values in zip(_holders(space), data.names, data.values, strict=True):
        if is_named(holder):
            move_point_looks(holder, values, redrawn)
            _write_name(holder.getparent(), name, len(columns))
        columns.append((name, values, format_of(holder)))
        _write(holder, values, len(columns) - 1, 1, is_numeric=True)
    free_axes(space)
    drop_relationships(chart.part, "package", "oleObject")
    remove(*select(space, "c:externalData"))
    link = add(space, "c:externalData")
    link.set(tag("r:id"), office.embed(chart.part, _workbook(columns, epoch_of(space))))
    add(link, "c:autoUpdate", val="0")
    put(space, link, BEFORE_THE_WORKBOOK)


def _holders(space: Element) -> list[Element]:
    return [holder for series in select(space, SERIES) for holder in values_of(series)]


def _arrange_series(space: Element, like: Sequence[int | None]) -> None:
    """A new series is drawn as the last one was, in the theme's next colour."""
    old = select(space, SERIES)
    unused = 1 + max(map(int, select(space, f"{SERIES}/c:idx/@val")))
    for order, source in enumerate(like):
        old[0].addprevious(series := deepcopy(old[-1 if source is None else source]))
        first(series, "c:order").set("val", str(order))
        if source is None:
            first(series, "c:idx").set("val", str(unused))
            remove(*select(series, "c:spPr | c:marker/c:spPr | c:dPt | c:extLst"))
            unused += 1
    remove(*old)


def _write_categories(space: Element, data: ChartData) -> list[tuple[str, Points, str]]:
    """Gives the workbook's first column."""
    holders = [own for s in select(space, SERIES) if (own := categories_of(s)) is not None]
    if not holders:
        return []
    points, code = _as_numbers(data.categories, holders[0], epoch_of(space)), format_of(holders[0])
    for holder in holders:
        _write(holder, points or data.categories, 0, 1, is_numeric=bool(points))
    return [("", points or data.categories, code)]


def _as_numbers(labels: Sequence[str], holder: Element, epoch: date) -> list[Decimal]:
    """Dates and years stay the numbers that they were. None do, if a label is now a word."""
    try:
        if holds_dates(holder):
            return [Decimal((date.fromisoformat(label) - epoch).days) for label in labels]
        return [Decimal(str(float(label))) for label in labels if holds_numbers(holder)]
    except ValueError:
        return []


def _write_name(series: Element, name: str, column: int) -> None:
    if (holder := first(series, "c:tx")) is not None:
        _write(holder, [name], column, 0, is_numeric=False)


def _write(holder: Element, points: Points, column: int, row: int, *, is_numeric: bool) -> None:
    code, kind = format_of(holder), "num" if is_numeric else "str"
    remove(*holder)
    reference = add(holder, f"c:{kind}Ref")
    add(reference, "c:f", f"{SHEET}!{xl_range_abs(row, column, row + len(points) - 1, column)}")
    cache = add(reference, f"c:{kind}Cache")
    if is_numeric:
        add(cache, "c:formatCode", code)
    add(cache, "c:ptCount", val=str(len(points)))
    for place, point in enumerate(points):
        if point is not None:
            text = point if isinstance(point, str) else f"{point.normalize():f}"
            add(add(cache, "c:pt", idx=str(place)), "c:v", text)


def _workbook(columns: Sequence[tuple[str, Points, str]], epoch: date) -> bytes:
    """Of columns, each with its header and its number format. Words are never formulas."""
    book = Workbook(buffer := io.BytesIO(), {"in_memory": True, "date_1904": epoch.year == 1904})
    book.set_properties({"created": CREATED})
    sheet = book.add_worksheet(SHEET)
    for column, (header, points, code) in enumerate(columns):
        shown = book.add_format({"num_format": code})
        for row, point in enumerate([header, *points]):
            if isinstance(point, Decimal):
                sheet.write_number(row, column, float(point), shown)
            elif point:
                sheet.write_string(row, column, point)
    book.close()
    return buffer.getvalue()
