"""Excel 97-2003 workbooks."""

from __future__ import annotations

import io
from datetime import timedelta
from typing import Any

import xlrd

from reteller.errors import RetellerError, TableError
from reteller.files import File
from reteller.tables.formats.workbook import Merged, Workbook, Worksheet
from reteller.tables.layouts.grid import check_size
from reteller.tables.number_formats import clock_text, excel_format, moment_text, number_text


def read_old_excel(file: File, wanted: str = "") -> list[Worksheet]:
    try:
        book = xlrd.open_workbook(
            file_contents=file.data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        check_size(sum(s.row_len(row) for s in book.sheets() for row in range(s.nrows)), file.name)
        return Workbook(
            file.name,
            {sheet.name: not sheet.visibility for sheet in book.sheets()},
            {name.name: name.result.text for name in book.name_obj_list if name.result},
            lambda name: _worksheet(book.sheet_by_name(name)),
        ).sheets(wanted)
    except RetellerError:
        raise
    except Exception as error:  # xlrd lets any error through for a malformed file
        raise TableError(f"can't read {file.name} as an Excel workbook: {error}") from error


def _worksheet(source: Any) -> Worksheet:
    """xlrd counts from 0."""
    return Worksheet(
        source.name,
        cells={
            (row, column): text
            for row, cells in enumerate(source.get_rows(), 1)
            for column, cell in enumerate(cells, 1)
            if (text := _text(cell, source.book))
        },
        merged=[
            Merged(range(top + 1, bottom + 1), range(left + 1, right + 1))
            for top, bottom, left, right in source.merged_cells
        ],
        hidden_rows={row + 1 for row, own in source.rowinfo_map.items() if own.hidden},
        hidden_columns={column + 1 for column, own in source.colinfo_map.items() if own.hidden},
    )


def _text(cell: Any, book: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value))
    if isinstance(cell.value, str):
        return " ".join(cell.value.split())
    pattern = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
    shown_as = excel_format(pattern or "")
    if cell.ctype != xlrd.XL_CELL_DATE:
        return number_text(cell.value, shown_as)
    if shown_as.clock:
        return clock_text(timedelta(days=cell.value), shown_as.clock)
    day = xlrd.xldate_as_datetime(cell.value, book.datemode)
    return moment_text(day, shows_day=shown_as.shows_day)
