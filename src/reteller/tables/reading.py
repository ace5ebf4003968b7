"""Whatever a user calls a table, read as one."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from reteller.errors import InputError, LimitError, TableError, needing_extra
from reteller.file_kinds import Kind, kind_of
from reteller.files import File, read_file
from reteller.tables.cells import Grid, Row, reference_of
from reteller.tables.formats.delimited import delimited_rows, read_delimited
from reteller.tables.formats.frames import DataFrame, read_records
from reteller.tables.formats.workbook import Worksheet
from reteller.tables.layouts.grid import check_separators, check_size, without_collection
from reteller.tables.layouts.keys import with_keys_applied
from reteller.tables.layouts.sheets import build_sheet
from reteller.tables.table import Table
from reteller.tables.values import is_number

TableSource = str | os.PathLike[str] | File | Table | DataFrame | Mapping[str, Any] | Sequence[Any]
Format = Callable[[Any], list[Grid]]  # a domain's own JSON; no grids for any other data
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".json", ".parquet", *WORKBOOKS)
WORKBOOK_KINDS = (Kind.EXCEL, Kind.OLD_EXCEL, Kind.ODS)
MOST_DIGITS = 100
UNNAMED = "table"


def build_table(grids: Sequence[Grid]) -> Table:
    names = ", ".join(dict.fromkeys(grid.name for grid in grids)) or "the table"
    check_size(sum(len(grid.header) * len(grid.body) for grid in grids), names)
    named: dict[str, Grid] = {}
    for grid in grids:
        _check_digits(grid)
        name = f"{grid.name} {len(named) + 1}" if grid.name in named else grid.name
        named[name] = replace(grid, name=name)
    with without_collection():
        sheets = [
            sheet
            for grid in with_keys_applied(list(named.values()))
            if (sheet := build_sheet(grid))
        ]
    if not sheets:
        raise TableError(f"{names} holds no numbers under a header")
    return Table(sheets, list(named.values()))


def _check_digits(grid: Grid) -> None:
    cells = [*grid.header, *chain.from_iterable(grid.body)]
    if max(map(len, cells), default=0) > MOST_DIGITS and (
        long := next((c for c in cells if len(c) > MOST_DIGITS and is_number(c)), None)
    ):
        where = reference_of(long) or grid.name
        raise LimitError(f"{where}: “{long[:12]}…” is over the limit of {MOST_DIGITS} digits")


def read_grids(
    source: Any, name: str | None = None, *, formats: Sequence[Format] = ()
) -> Iterator[Grid]:
    if isinstance(source, str) and "\n" in source:
        raise InputError("a table given as a string is a path: save the text to a file first")
    if isinstance(source, Table | Grid):
        yield from source.grids if isinstance(source, Table) else [source]
    elif isinstance(source, File):
        yield from _read_file(source, name, formats)
    elif isinstance(source, str | os.PathLike):
        yield from _read_path(Path(source), name, formats)
    elif isinstance(source, list | tuple) and source and all(map(_is_sheet, source)):
        for part in source:
            yield from read_grids(part, formats=formats)
    elif isinstance(source, Mapping) and source and all(map(_is_sheet, source.values())):
        for key, part in source.items():
            yield from read_grids(part, str(key), formats=formats)
    elif isinstance(source, DataFrame | Mapping | list | tuple):
        yield from _read_data(name or UNNAMED, source, formats)
    else:
        raise InputError(
            f"can't read {type(source).__name__} as a table: give a path or a data frame"
        )


def read_rows(path: Path) -> list[list[Row]]:
    """Each sheet of a workbook or a CSV file as it stands, with no header looked for."""
    if (kind := _kind_of_table(file := read_file(path))) in WORKBOOK_KINDS:
        return [sheet.rows() for sheet in _worksheets(file, kind)]
    return [delimited_rows(file.stem, file.text())[0]]


def tables_in(folder: Path) -> list[Path]:
    """Without hidden files, or the locks that Excel keeps beside an open one."""
    files = (file for file in folder.iterdir() if not file.name.startswith((".", "~$")))
    return sorted(file for file in files if file.suffix.lower() in SUFFIXES)


def paths_in(source: Any) -> Iterator[Path]:
    """The files that a table is read from."""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        yield from tables_in(path) if _is_folder(path) else [split_sheet(path)[0]]
    elif isinstance(source, Mapping | list | tuple):
        for part in filter(_is_sheet, source.values() if isinstance(source, Mapping) else source):
            yield from paths_in(part)


def split_sheet(path: Path) -> tuple[Path, str]:
    """A workbook's path, and the sheet, table or range that is named after a #."""
    for suffix in WORKBOOKS:
        end = str(path).lower().find(f"{suffix}#") + len(suffix)
        if end >= len(suffix):
            return Path(str(path)[:end]), str(path)[end + 1 :]
    return path, ""


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)


def _is_sheet(part: Any) -> bool:
    is_file = isinstance(part, str) and split_sheet(Path(part))[0].suffix.lower() in SUFFIXES
    return is_file or isinstance(part, os.PathLike | File | Grid | DataFrame)


def _read_path(path: Path, name: str | None, formats: Sequence[Format]) -> Iterator[Grid]:
    if _is_folder(path):
        if not (files := tables_in(path)):
            raise TableError(f"{path} holds no tables")
        for file in files:
            yield from _read_file(read_file(file), None, formats)
    else:
        path, sheet = split_sheet(path)
        yield from _read_file(read_file(path), name, formats, sheet)


def _read_file(
    file: File, name: str | None, formats: Sequence[Format], sheet: str = ""
) -> Iterator[Grid]:
    # Each format's library is imported on use: they take longer than a report takes to write.
    if (kind := _kind_of_table(file)) in WORKBOOK_KINDS:
        for found in _worksheets(file, kind, sheet):
            yield from found.grids()
    elif kind is Kind.PARQUET:
        with needing_extra("parquet"):
            from reteller.tables.formats.parquet import read_parquet

        yield from read_parquet(name or file.stem, file)
    elif file.suffix == ".json":
        yield from _read_data(name or file.stem, _parsed(file), formats)
    else:
        yield from read_delimited(name or file.stem, file.text())


def _kind_of_table(file: File) -> Kind | None:
    """None for text. A workbook is read as what it is, whatever its name."""
    kind = kind_of(file.data)
    if kind is Kind.ENCRYPTED:
        raise TableError(f"{file.name} is {kind}: save a copy without one")
    if kind and kind not in (*WORKBOOK_KINDS, Kind.PARQUET):
        raise TableError(f"{file.name} is {kind}: save its table as .xlsx or .csv")
    if not kind and file.suffix in (*WORKBOOKS, ".parquet"):
        try:
            file.text()
        except InputError as error:
            raise TableError(f"{file.name} is {'damaged' if file.data else 'empty'}") from error
        raise TableError(f"{file.name} is plain text, in spite of its name: name it .csv")
    return kind


def _worksheets(file: File, kind: Kind | None, wanted: str = "") -> list[Worksheet]:
    if kind is Kind.ODS:
        from reteller.tables.formats.opendocument import read_opendocument

        return read_opendocument(file, wanted)
    if kind is Kind.OLD_EXCEL:
        from reteller.tables.formats.old_excel import read_old_excel

        return read_old_excel(file, wanted)
    from reteller.tables.formats.excel import read_excel

    return read_excel(file, wanted)


def _parsed(file: File) -> Any:
    check_separators(text := file.text(), ",", file.name)
    try:
        return json.loads(text)
    except ValueError as error:
        raise TableError(f"{file.name} is not valid JSON: {error}") from error
    except RecursionError as error:
        raise LimitError(f"{file.name} is nested too deeply") from error


def _read_data(name: str, data: Any, formats: Sequence[Format]) -> Iterator[Grid]:
    known = next((grids for read in formats if (grids := read(data))), None)
    yield from known or read_records(name, data)
