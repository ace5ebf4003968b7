"""Whatever a user calls a table, read as one."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from reteller.errors import InputError, LimitError, TableError
from reteller.files import File, read_file
from reteller.tables.delimited import delimited_rows, read_delimited
from reteller.tables.frames import DataFrame, read_records
from reteller.tables.grid import Grid, Row, check_separators, check_size, without_collection
from reteller.tables.keys import with_keys_applied
from reteller.tables.sheets import build_sheet
from reteller.tables.table import Table
from reteller.tables.workbook import Worksheet

TableSource = str | os.PathLike[str] | File | Table | DataFrame | Mapping[str, Any] | Sequence[Any]
Format = Callable[[Any], list[Grid]]  # a domain's own JSON; no grids for any other data
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
SUFFIXES = (".csv", ".tsv", ".json", *WORKBOOKS)
UNNAMED = "table"


def build_table(grids: Sequence[Grid]) -> Table:
    names = ", ".join(dict.fromkeys(grid.name for grid in grids)) or "the table"
    check_size(sum(len(grid.header) * len(grid.body) for grid in grids), names)
    named: dict[str, Grid] = {}
    for grid in grids:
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
    if (file := read_file(path)).suffix in WORKBOOKS:
        return [sheet.rows() for sheet in _worksheets(file)]
    return [delimited_rows(file.stem, file.text())[0]]


def tables_in(folder: Path) -> list[Path]:
    """Without hidden files, or the locks that Excel keeps beside an open one."""
    files = (file for file in folder.iterdir() if not file.name.startswith((".", "~$")))
    return sorted(file for file in files if file.suffix.lower() in SUFFIXES)


def split_sheet(path: Path) -> tuple[Path, str]:
    """A workbook's path, and the sheet that is named after a #."""
    for suffix in WORKBOOKS:
        end = str(path).lower().find(f"{suffix}#") + len(suffix)
        if end >= len(suffix):
            return Path(str(path)[:end]), str(path)[end + 1 :]
    return path, ""


def _is_sheet(part: Any) -> bool:
    is_file = isinstance(part, str) and split_sheet(Path(part))[0].suffix.lower() in SUFFIXES
    return is_file or isinstance(part, os.PathLike | File | Grid | DataFrame)


def _read_path(path: Path, name: str | None, formats: Sequence[Format]) -> Iterator[Grid]:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        for file in tables_in(path):
            yield from _read_file(read_file(file), None, formats)
    else:
        path, sheet = split_sheet(path)
        yield from _read_file(read_file(path), name, formats, sheet)


def _read_file(
    file: File, name: str | None, formats: Sequence[Format], sheet: str = ""
) -> Iterator[Grid]:
    if file.suffix in WORKBOOKS:
        for found in _worksheets(file, sheet):
            yield from found.grids()
    elif file.suffix in (".xls", ".xlsb", ".numbers"):
        raise TableError(f"can't read {file.name}: save it as .xlsx")
    elif file.suffix == ".json":
        yield from _read_data(name or file.stem, _parsed(file), formats)
    else:
        yield from read_delimited(name or file.stem, file.text())


def _worksheets(file: File, sheet: str = "") -> Iterable[Worksheet]:
    # Their libraries take longer to import than a report takes to write.
    from reteller.tables.excel import read_excel
    from reteller.tables.opendocument import read_opendocument

    return (read_opendocument if file.suffix == ".ods" else read_excel)(file, sheet)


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
