"""Excel workbooks, streamed: a cell's value as saved, and its unit from its format."""

from __future__ import annotations

import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

import openpyxl
from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils import coordinate_to_tuple, quote_sheetname, range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.functions import fromstring

from reteller.errors import RetellerError, TableError
from reteller.files import File
from reteller.tables.formats.workbook import LAST_COLUMN, Merged, Workbook, Worksheet
from reteller.tables.layouts.grid import check_size
from reteller.tables.number_formats import clock_text, excel_format, moment_text, number_text

# openpyxl's streaming reader tells none of these.
MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
FORMULA = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="(?:str|b)")[^>]*>\s*<f\b[^>]*?(?:/>|>[^<]*</f>)'
    rb"\s*(?:<v\s*/>|<v>([^<]*)</v>)?\s*</c>"
)
HIDDEN = re.compile(
    rb'<(?:\w+:)?(row|col)(?=\s)([^>]*?\s(?:hidden="(?:1|true)"|(?:ht|width)="0")[^>]*)>'
)
POSITION = re.compile(rb'\s(?:r|min|max)="(\d+)"')
ASKS_TO_CALCULATE = re.compile(rb'fullCalcOnLoad="(?:1|true)"')

BOOK = re.compile(r"xl/workbook\w*\.xml")
TABLE_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/table"
BLANKS_A_CELL = 5  # formatted but empty cells are passed over faster than full ones are read
# A Strict workbook has the same parts as any other, under other namespaces.
STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def read_excel(file: File, wanted: str = "") -> list[Worksheet]:
    archive = file.archive()
    try:
        parts = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        check_size(sum(archive.read(name).count(b"</c>") for name in parts), file.name)
        settings = b"".join(map(archive.read, filter(BOOK.fullmatch, archive.namelist())))
        data = _transitional(archive) if STRICT.search(settings) else io.BytesIO(file.data)
        is_unsettled = bool(ASKS_TO_CALCULATE.search(settings))
        with warnings.catch_warnings(action="ignore"):  # of features that only writing would lose
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
            return Workbook(
                file.name,
                {sheet.title: sheet.sheet_state == "visible" for sheet in book.worksheets},
                dict(_names(book, zipfile.ZipFile(data))) if wanted else {},
                lambda name: _worksheet(book[name], is_unsettled=is_unsettled),
            ).sheets(wanted)
    except RetellerError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a malformed file
        raise TableError(f"can't read {file.name} as an Excel workbook: {error}") from error


def _transitional(strict: zipfile.ZipFile) -> io.BytesIO:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in strict.namelist():
            archive.writestr(name, STRICT.sub(TRANSITIONAL, strict.read(name)))
    return data


def _names(book: Any, archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    for scope in (*book.worksheets, book):
        yield from ((name, defined.value) for name, defined in scope.defined_names.items())
    for sheet in book.worksheets:
        folder, part = posixpath.split(sheet._worksheet_path)
        if (links := f"{folder}/_rels/{part}.rels") in archive.namelist():
            for link in get_dependents(archive, links).find(TABLE_LINK):
                table = fromstring(archive.read(link.target))
                yield (
                    table.attrib["displayName"],
                    f"{quote_sheetname(sheet.title)}!{table.get('ref')}",
                )


def _worksheet(source: Any, *, is_unsettled: bool) -> Worksheet:
    sheet = Worksheet(source.title)
    with source._get_source() as part:
        xml = part.read()
    _find_uncalculated(sheet, xml, is_unsettled=is_unsettled)
    for area in MERGED.findall(xml):
        left, top, right, bottom = (bound or 0 for bound in range_boundaries(area.decode()))
        sheet.merged.append(Merged(range(top, bottom + 1), range(left, right + 1)))
    for tag, attributes in HIDDEN.findall(xml):
        ends = list(map(int, POSITION.findall(attributes)))
        if tag == b"row":
            sheet.hidden_rows.update(ends)
        else:
            sheet.hidden_columns.update(range(min(ends), min(max(ends), LAST_COLUMN) + 1))
    sheet.cells = {(cell.row, cell.column): _text(cell) for cell in _filled(source)}
    return sheet


def _find_uncalculated(sheet: Worksheet, xml: bytes, *, is_unsettled: bool) -> None:
    """A program that can't calculate saves a 0 for each formula, and asks Excel to do so."""
    saved = {coordinate_to_tuple(cell.decode()): value for cell, value in FORMULA.findall(xml)}
    sheet.uncalculated = [place for place, value in saved.items() if not value]
    zeros = [place for place, value in saved.items() if value == b"0"] if is_unsettled else []
    (sheet.uncalculated if len(zeros) == len(saved) else sheet.doubtful).extend(zeros)


def _filled(source: Any) -> Iterator[Any]:
    source.reset_dimensions()  # programs often state them wrongly
    passed = 0
    for row in source.iter_rows():
        passed += len(row)
        check_size(passed // BLANKS_A_CELL, source.title)
        yield from (cell for cell in row if cell.value is not None and str(cell.value).strip())


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str | bool):
        return " ".join(unescape(str(value)).split())  # Excel stores a line end as _x000D_
    shown_as = excel_format(cell.number_format)
    if isinstance(value, time | timedelta) or (isinstance(value, datetime) and shown_as.clock):
        return clock_text(timedelta(days=to_excel(value)), shown_as.clock)  # type: ignore[no-untyped-call]
    if isinstance(value, date):
        return moment_text(value, shows_day=shown_as.shows_day)
    return number_text(value, shown_as)
