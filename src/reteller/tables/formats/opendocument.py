"""OpenDocument spreadsheets, streamed."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product
from typing import Any

from lxml import etree

from reteller.errors import TableError
from reteller.files import File
from reteller.tables.formats.workbook import LAST_COLUMN, Merged, Workbook, Worksheet
from reteller.tables.layouts.grid import check_size
from reteller.tables.number_formats import (
    CURRENCY,
    MOST_DECIMALS,
    Format,
    Look,
    duration_text,
    moment_text,
    number_text,
)

OFFICE, TABLE, TEXT, STYLE, NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "datastyle")
)
CONTENT, STYLES = "content.xml", "styles.xml"
SYMBOLS = {"USD": "$", "GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹", "CHF": "CHF"}
DURATION = re.compile(r"-?PT(\d+)H(\d+)M([\d.]+)S")
SCALES = {"1000": 1, "1000000": 2, "1000000000": 3}
DATA_STYLES = [f"{NUMBER}{kind}-style" for kind in ("number", "percentage", "currency", "date")]
NAMED = {
    f"{TABLE}named-range": f"{TABLE}cell-range-address",
    f"{TABLE}database-range": f"{TABLE}target-range-address",
}


def read_opendocument(file: File, wanted: str = "") -> list[Worksheet]:
    archive, book = file.archive(), _Reader()
    try:
        check_size(archive.read(CONTENT).count(b"</table:table-cell>"), file.name)
        for name in (name for name in (STYLES, CONTENT) if name in archive.namelist()):
            with archive.open(name) as part:
                book.read(part)
    except (etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise TableError(f"can't read {file.name} as a spreadsheet: {error}") from error
    return Workbook(file.name, book.visible, book.names, book.sheets.__getitem__).sheets(wanted)


class _Reader:
    """Styles come before the cells that use them, so one pass is enough."""

    def __init__(self) -> None:
        self.sheets: dict[str, Worksheet] = {}
        self.visible: dict[str, bool] = {}
        self.names: dict[str, str] = {}
        self._formats: dict[str | None, Format] = {}  # by the name of a style
        self._hiding: set[str] = set()  # the styles of hidden sheets
        self._sheet, self._row = Worksheet(""), 1
        self._column_styles: list[str | None] = []

    def read(self, part: Any) -> None:
        steps = {
            ("start", f"{TABLE}table"): self._open_sheet,
            ("end", f"{TABLE}table-column"): self._add_column,
            ("end", f"{TABLE}table-row"): self._add_row,
            ("end", f"{STYLE}style"): self._add_style,
            **{("end", tag): self._add_format for tag in DATA_STYLES},
            **{("end", tag): self._add_name for tag in NAMED},
        }
        for event, element in etree.iterparse(part, ("start", "end"), tag=[t for _, t in steps]):
            if step := steps.get((event, element.tag)):
                step(element)

    def _add_format(self, style: Any) -> None:
        currency, number = CURRENCY.search("".join(style.itertext())), style.find(f"{NUMBER}number")
        parts = {part.tag.removeprefix(NUMBER) for part in style.iter(f"{NUMBER}*")}
        self._formats[style.get(f"{STYLE}name")] = Format(
            currency[0] if currency else "",
            scale=0 if number is None else SCALES.get(number.get(f"{NUMBER}display-factor"), 0),
            shows_day=not parts.isdisjoint({"day", "day-of-week"}),
            look=None if number is None else _look(number, style),
        )

    def _add_style(self, style: Any) -> None:
        source = style.get(f"{STYLE}data-style-name") or style.get(f"{STYLE}parent-style-name")
        if source in self._formats:
            self._formats[style.get(f"{STYLE}name")] = self._formats[source]
        if style.find(f"{STYLE}table-properties[@{TABLE}display='false']") is not None:
            self._hiding.add(style.get(f"{STYLE}name"))

    def _add_name(self, element: Any) -> None:
        self.names[element.get(f"{TABLE}name", "")] = element.get(NAMED[element.tag], "")

    def _open_sheet(self, element: Any) -> None:
        name = element.get(f"{TABLE}name", "")
        self._sheet = self.sheets[name] = Worksheet(name)
        self.visible[name] = element.get(f"{TABLE}style-name") not in self._hiding
        self._row, self._column_styles = 1, []

    def _add_column(self, element: Any) -> None:
        first = len(self._column_styles) + 1
        columns = range(first, min(first + _count(element, "columns-repeated"), LAST_COLUMN + 1))
        self._column_styles += [element.get(f"{TABLE}default-cell-style-name")] * len(columns)
        if _is_hidden(element):
            self._sheet.hidden_columns.update(columns)

    def _add_row(self, element: Any) -> None:
        sheet, rows = self._sheet, range(self._row, self._row + _count(element, "rows-repeated"))
        for cell, columns in _cells(element):
            if (
                cell.get(f"{TABLE}formula")
                and not cell.get(f"{OFFICE}value-type")
                and not len(cell)
            ):
                sheet.uncalculated.append((rows.start, columns.start))
            elif text := _text(cell, self._format_of(cell, columns.start)):
                check_size(len(sheet.cells) + len(rows) * len(columns), sheet.name)
                sheet.cells |= dict.fromkeys(product(rows, columns), text)
                sheet.hidden_rows.update(rows if _is_hidden(element) else ())
                if (height := _count(cell, "rows-spanned")) > 1:
                    sheet.merged.append(Merged(range(rows.start, rows.start + height), columns))
        self._row = rows.stop
        element.clear()

    def _format_of(self, cell: Any, column: int) -> Format:
        default = self._column_styles[column - 1] if column <= len(self._column_styles) else None
        return self._formats.get(cell.get(f"{TABLE}style-name", default), Format())


def _look(number: Any, style: Any) -> Look | None:
    """A format with a part for negative numbers is named by that part."""
    most = number.get(f"{NUMBER}decimal-places", "")
    least = number.get(f"{NUMBER}min-decimal-places", most)
    if not (most.isdecimal() and least.isdecimal()):
        return None
    least, most = (min(int(own), MOST_DECIMALS) for own in (least, most))
    is_grouped = number.get(f"{NUMBER}grouping") == "true"
    return Look(least, most, is_grouped, "(" in "".join(style.itertext()))


def _cells(row: Any) -> Iterator[tuple[Any, range]]:
    """With their columns. Those that a merged cell covers are passed over."""
    column = 1
    for cell in row:
        columns = range(column, column := column + _count(cell, "columns-repeated"))
        if cell.tag == f"{TABLE}table-cell":
            yield cell, columns


def _count(element: Any, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))


def _is_hidden(element: Any) -> bool:
    return element.get(f"{TABLE}visibility") in ("collapse", "filter")


def _text(cell: Any, shown_as: Format) -> str:
    paragraphs = cell.findall(f"{TEXT}p")
    for space in cell.iter(f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break"):
        space.text = " "
    shown = " ".join(" ".join("".join(p.itertext()) for p in paragraphs).split())
    kind = cell.get(f"{OFFICE}value-type")
    if kind in ("float", "percentage", "currency") and not re.match(r"#[A-Z]|Err:", shown):
        currency = SYMBOLS.get(cell.get(f"{OFFICE}currency"), shown_as.currency)
        shown_as = shown_as._replace(currency=currency, is_percent=kind == "percentage")
        return number_text(float(cell.attrib[f"{OFFICE}value"]), shown_as)
    if kind == "date":
        day = datetime.fromisoformat(cell.attrib[f"{OFFICE}date-value"])
        return moment_text(day, shows_day=shown_as.shows_day)
    if kind == "time" and (found := DURATION.fullmatch(cell.get(f"{OFFICE}time-value", ""))):
        return shown if re.search("[ap]m", shown, re.I) else _duration_text(found, shown)
    return shown


def _duration_text(found: re.Match[str], shown: str) -> str:
    hours, minutes, seconds = map(float, found.groups())
    value = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    # Two parts are hours and minutes if they agree with those, and otherwise minutes and seconds.
    parts = [int(part) for part in re.findall(r"(?<![.,\d])\d+", shown)]
    ends_in_minutes = parts in ([hours, minutes], [hours % 24, minutes])
    return duration_text(
        -value if found[0].startswith("-") else value,
        shows_hours=len(parts) != 2,
        shows_seconds=not ends_in_minutes,
    )
