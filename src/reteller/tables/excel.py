"""Excel workbooks, streamed: a cell's value as saved, and its unit from its format."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

import openpyxl
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape

from reteller.errors import RetellerError, TableError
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

# openpyxl's streaming reader tells neither of these.
MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*>\s*<f\b[^>]*?(?:/>|>[^<]*</f>)'
    rb"\s*(?:<v\s*/>|<v></v>)?\s*</c>"
)
LITERAL = re.compile(r'"[^"]*"|\\.|\[(?![hmsHMS]+\])[^\]]*\]|_.|\*.')
CURRENCY = re.compile(r"[$£€¥₹]|USD|EUR|GBP|CHF")
BLANKS_A_CELL = 5  # formatted but empty cells are passed over faster than full ones are read


def read_excel(file: File, wanted: str = "") -> list[Worksheet]:
    """Hidden sheets are read only by name."""
    archive = file.archive()
    try:
        parts = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        check_size(sum(archive.read(name).count(b"</c>") for name in parts), file.name)
        with warnings.catch_warnings(action="ignore"):  # of features that only writing would lose
            book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            visible = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
            names = chosen(list(sheets), wanted, file.name) if wanted else visible
            return [_worksheet(sheets[name]) for name in names]
    except RetellerError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a malformed file
        raise TableError(f"can't read {file.name} as an Excel workbook: {error}") from error


def _worksheet(source: Any) -> Worksheet:
    sheet = Worksheet(source.title)
    with source._get_source() as part:
        xml = part.read()
    if found := UNCALCULATED.search(xml):
        raise sheet.uncalculated(*coordinate_to_tuple(found[1].decode()))
    for area in MERGED.findall(xml):
        left, top, right, bottom = (bound or 0 for bound in range_boundaries(area.decode()))
        sheet.merged.append(Merged(range(top, bottom + 1), range(left, right + 1)))
    sheet.cells = {(cell.row, cell.column): _text(cell) for cell in _filled(source)}
    return sheet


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
    codes, currency = _format(cell.number_format)
    is_clock = re.search("[hs]", codes) and not re.search("[dy]", codes)
    if isinstance(value, time | timedelta) or (isinstance(value, datetime) and is_clock):
        return _clock_text(value, codes)
    if isinstance(value, date):
        return moment_text(value, shows_day="d" in codes)
    return number_text(value, is_percent="%" in codes, currency=currency)


def _clock_text(value: datetime | time | timedelta, codes: str) -> str:
    if "am/pm" in codes and not isinstance(value, timedelta):
        return f"{value.hour % 12 or 12}:{value.minute:02} {'am' if value.hour < 12 else 'pm'}"
    elapsed = timedelta(days=to_excel(value))  # type: ignore[no-untyped-call]
    return duration_text(elapsed, shows_hours="h" in codes, shows_seconds="s" in codes)


@lru_cache(maxsize=256)
def _format(pattern: str) -> tuple[str, str]:
    """Its codes without quoted text, and its currency. [$-409] is a language."""
    currency = CURRENCY.search(pattern.replace("[$", "["))
    return LITERAL.sub("", pattern).lower(), currency[0] if currency else ""
