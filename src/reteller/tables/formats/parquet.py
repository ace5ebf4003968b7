"""Parquet files."""

from __future__ import annotations

import pyarrow
from pyarrow.parquet import ParquetFile

from reteller.errors import TableError
from reteller.files import MAX_UNPACKED_BYTES, File, check_bytes
from reteller.tables.cells import Grid
from reteller.tables.formats.frames import read_records
from reteller.tables.layouts.grid import check_size

UNNAMED_INDEX = "__index_level_0__"  # where pandas saves one


def read_parquet(name: str, file: File) -> list[Grid]:
    try:
        source = ParquetFile(pyarrow.BufferReader(file.data))
        about = source.metadata
        check_size(about.num_rows * about.num_columns, file.name)
        size = sum(about.row_group(place).total_byte_size for place in range(about.num_row_groups))
        check_bytes(size, f"{file.name}, unpacked,", MAX_UNPACKED_BYTES)
        return list(read_records(name, _as_printed(source.read(use_threads=False)).to_pylist()))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise TableError(f"can't read {file.name} as Parquet: {error}") from error


def _as_printed(table: pyarrow.Table) -> pyarrow.Table:
    """With a data frame's index first, unless it only counts the rows."""
    listed = (table.schema.pandas_metadata or {}).get("index_columns", [])
    index = [name for name in listed if name in table.column_names]
    others = [name for name in table.column_names if name not in index]
    if UNNAMED_INDEX in index and pyarrow.types.is_integer(table[UNNAMED_INDEX].type):
        years = all(1900 <= (value or 0) < 2100 for value in table[UNNAMED_INDEX].to_pylist())
        index = [name for name in index if years or name != UNNAMED_INDEX]
    columns = {"" if name == UNNAMED_INDEX else name: table[name] for name in [*index, *others]}
    return pyarrow.table({name: _widened(column) for name, column in columns.items()})


def _widened(column: pyarrow.ChunkedArray) -> pyarrow.ChunkedArray:
    """By way of its digits, so that a 32-bit 0.1 doesn't become 0.100000001490116."""
    return column.cast("string").cast("float64") if column.type == "float" else column
