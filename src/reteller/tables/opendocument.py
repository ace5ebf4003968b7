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
from reteller.tables.grid import check_size
from reteller.tables.workbook import (
    Merged,
    Worksheet,
    chosen,
    duration_text,
    moment_text,
    number_text,
)

OFFICE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
CONTENT = "content.xml"
SYMBOLS = {"USD": "$", "GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹", "CHF": "CHF"}
DURATION = re.compile(r"-?PT(\d+)H(\d+)M([\d.]+)S")


def read_opendocument(file: File, wanted: str = "") -> list[Worksheet]:
    archive = file.archive()
    try:
        check_size(archive.read(CONTENT).count(b"</table:table-cell>"), file.name)
        with archive.open(CONTENT) as content:
            sheets = {sheet.name: sheet for sheet in _sheets(content, wanted)}
    except (etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise TableError(f"can't read {file.name} as a spreadsheet: {error}") from error
    return [
        sheets[name] for name in (chosen(list(sheets), wanted, file.name) if wanted else sheets)
    ]


def _sheets(content: Any, wanted: str) -> Iterator[Worksheet]:
    sheet, row, tags = Worksheet(""), 1, (f"{TABLE}table", f"{TABLE}table-row")
    for event, element in etree.iterparse(content, ("start", "end"), tag=tags):
        if (event, element.tag) == ("start", tags[0]):
            yield (sheet := Worksheet(element.get(f"{TABLE}name", "")))
            row = 1
        elif (event, element.tag) == ("end", tags[1]):
            rows = range(row, row := row + _count(element, "rows-repeated"))
            if wanted.casefold() in ("", sheet.name.casefold()):
                _add_row(sheet, element, rows)
            element.clear()


def _add_row(sheet: Worksheet, element: Any, rows: range) -> None:
    column = 1
    for cell in element:
        columns = range(column, column := column + _count(cell, "columns-repeated"))
        if cell.get(f"{TABLE}formula") and not cell.get(f"{OFFICE}value-type") and not len(cell):
            raise sheet.uncalculated(rows.start, columns.start)
        if cell.tag == f"{TABLE}table-cell" and (text := _text(cell)):
            check_size(len(sheet.cells) + len(rows) * len(columns), sheet.name)
            sheet.cells |= dict.fromkeys(product(rows, columns), text)
            if (height := _count(cell, "rows-spanned")) > 1:
                sheet.merged.append(Merged(range(rows.start, rows.start + height), columns))


def _count(element: Any, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))


def _text(cell: Any) -> str:
    paragraphs = cell.findall(f"{TEXT}p")
    for space in cell.iter(f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break"):
        space.text = " "
    shown = " ".join(" ".join("".join(p.itertext()) for p in paragraphs).split())
    kind = cell.get(f"{OFFICE}value-type")
    if kind in ("float", "percentage", "currency") and not shown.startswith(("#", "Err:")):
        currency = SYMBOLS.get(cell.get(f"{OFFICE}currency"), "")
        value = float(cell.attrib[f"{OFFICE}value"])
        return number_text(value, is_percent=kind == "percentage", currency=currency)
    if kind == "date":
        is_a_month = re.fullmatch(r"[^\W\d]+\W*\d*|\d\d?\W\d{4}", shown)
        day = datetime.fromisoformat(cell.attrib[f"{OFFICE}date-value"])
        return moment_text(day, shows_day=not is_a_month)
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
