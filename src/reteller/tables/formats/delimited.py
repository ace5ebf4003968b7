"""CSV and TSV, with whichever separator they were saved."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from reteller.errors import TableError
from reteller.tables.cells import Grid, Row
from reteller.tables.layouts.grid import (
    check_separators,
    check_size,
    split_grids,
    without_collection,
)

SEPARATORS = "\t;|,"  # a tie goes to the first: commas also stand inside numbers
AS_TEXT = re.compile(r'^="([^"]*)"$')
BATCH = 500  # lines that are read at once
MOST_SHARED = 30_000  # a larger dictionary is slower, and holds mostly cells that never repeat


def read_delimited(name: str, text: str) -> list[Grid]:
    with without_collection():
        rows, separator = delimited_rows(name, text)
        comma, tidy = separator == ";", _is_tidy(text, separator, len(rows))
        return list(split_grids(name, rows, may_use_decimal_comma=comma, are_tidy=tidy))


def delimited_rows(name: str, text: str) -> tuple[list[Row], str]:
    """With their separator."""
    declared = re.match(r'"?sep=(.)"?\r?\n', text)
    text = text[declared.end() :] if declared else text
    try:
        separator = declared[1] if declared else max(SEPARATORS, key=lambda s: _evenness(text, s))
        check_separators(text, separator, name)
        rows = _all_rows(name, text, separator)
    except csv.Error as error:
        raise TableError(f"{name} is not valid CSV: {error}; check its quotation marks") from error
    _check_widths(name, rows)
    if '="' in text:  # keeps a spreadsheet from reading a value in its own way
        rows = [[AS_TEXT.sub(r"\1", cell) for cell in row] for row in rows]
    return rows, separator


def _is_tidy(text: str, separator: str, rows: int) -> bool:
    """Whether no cell can have spacing to mend, which is quicker to see in the text as a whole."""
    if text.count("\n") + (not text.endswith("\n")) != rows:  # a cell holds a line break
        return False
    if separator.isspace() and '"' in text:
        return False
    flat = text.replace("\r\n", "\n").replace("\n", '"').replace(separator, '"') + '"'
    return flat.isprintable() and not any(spaces in flat for spaces in ("  ", ' "', '" '))


def _all_rows(name: str, text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    reader, cells = _rows(text, separator, strict=True), 0
    known: dict[str, str] = {}
    while batch := list(islice(reader, BATCH)):
        cells += sum(map(len, batch))
        check_size(cells, name)
        rows += _shared(batch, known)
        if len(known) > MOST_SHARED:
            known.clear()
    return rows


def _shared(rows: list[Row], known: dict[str, str]) -> Iterator[Row]:
    """Equal cells share one string, which halves the memory and speeds up all that follows."""
    widths = set(map(len, rows))
    if len(widths) > 1 or 0 in widths:
        return iter(rows)
    cells = list(chain.from_iterable(rows))
    shared = map(known.setdefault, cells, cells)
    return map(list, zip(*[shared] * widths.pop(), strict=True))


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    if '" ' in text:
        text = re.sub(r'" +(?=[,;\t\r\n]|\Z)', '"', text)
    # A StringIO would hold four bytes for each character.
    data = io.BytesIO(text.encode(errors="surrogatepass"))
    lines = io.TextIOWrapper(data, "utf-8", "surrogatepass", newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _evenness(text: str, separator: str) -> float:
    """How many of the first lines the separator cuts into the same number of fields."""
    rows = islice(_rows(text[:100_000], separator, strict=False), 100)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0.5 * (separator == ","))


def _check_widths(name: str, rows: list[Row]) -> None:
    """An unquoted 1,234 makes its row too long, and would shift every cell after it."""
    if len(set(map(len, rows))) == 1:
        return
    header: Row = []
    for line, row in enumerate(rows, start=1):
        if not header and len(row) > 1 and any(row[1:]):
            header = row
        if header and any(row[len(header) :]):
            is_split = any(
                re.search(r"\d$", a) and re.match(r"\d{3}\b|\d\d?%?$", b) for a, b in pairwise(row)
            )
            if is_split and not header[0].endswith(":"):
                raise TableError(
                    f"{name}, line {line}, has {len(row)} fields but the header has {len(header)}: "
                    "put quotation marks round values that hold the separator"
                )
            header = row
