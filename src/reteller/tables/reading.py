"""Whatever a user calls a table, read as one."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from reteller.errors import InputError, LimitError, TableError
from reteller.files import read_text
from reteller.tables.delimited import read_delimited
from reteller.tables.grid import Grid, check_size
from reteller.tables.records import DataFrame, read_records
from reteller.tables.sheets import build_sheet
from reteller.tables.table import Table

TableSource = str | os.PathLike[str] | Table | DataFrame | Mapping[str, Any] | Sequence[Any]
Format = Callable[[Any], list[Grid]]  # a domain's own JSON; no grids for any other data
SUFFIXES = (".csv", ".tsv", ".json")
UNNAMED = "table"


def build_table(grids: Sequence[Grid]) -> Table:
    names = ", ".join(dict.fromkeys(grid.name for grid in grids)) or "the table"
    check_size(sum(len(grid.header) * len(grid.body) for grid in grids), names)
    taken: set[str] = set()
    sheets = []
    for grid in grids:
        name = f"{grid.name} {len(taken) + 1}" if grid.name in taken else grid.name
        taken.add(name)
        if sheet := build_sheet(replace(grid, name=name)):
            sheets.append(sheet)
    if not sheets:
        raise TableError(f"{names} holds no numbers under a header")
    return Table(sheets)


def read_grids(
    source: Any, name: str | None = None, *, formats: Sequence[Format] = ()
) -> Iterator[Grid]:
    if isinstance(source, str) and "\n" in source:
        raise InputError("a table given as a string is a path: save the text to a file first")
    if isinstance(source, str | os.PathLike):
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


def _is_sheet(part: Any) -> bool:
    is_file = isinstance(part, str) and part.lower().endswith(SUFFIXES)
    return is_file or isinstance(part, os.PathLike | DataFrame)


def _read_path(path: Path, name: str | None, formats: Sequence[Format]) -> Iterator[Grid]:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        for file in sorted(path.iterdir()):
            if file.suffix.lower() in SUFFIXES:
                yield from _read_path(file, None, formats)
        return
    text = read_text(path)
    if path.suffix.lower() != ".json":
        yield from read_delimited(name or path.stem, text)
        return
    try:
        data = json.loads(text)
    except ValueError as error:
        raise TableError(f"{path} is not valid JSON: {error}") from error
    except RecursionError as error:
        raise LimitError(f"{path} is nested too deeply") from error
    yield from _read_data(name or path.stem, data, formats)


def _read_data(name: str, data: Any, formats: Sequence[Format]) -> Iterator[Grid]:
    known = next((grids for read in formats if (grids := read(data))), None)
    yield from known or read_records(name, data)
