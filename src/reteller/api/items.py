"""The tables of a batch, each with a name that is safe for its report's file."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reteller.api.inputs import grids_of
from reteller.errors import InputError, TableError
from reteller.files import MAX_FILE_BYTES, File, check_bytes, read_file
from reteller.language.words import fold
from reteller.tables.cells import Grid, Hidden, Row, look_of, reference_of
from reteller.tables.labels import make_heading
from reteller.tables.reading import tables_in

LONGEST_NAME = 60  # characters of a report's file name
RESERVED = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")  # on Windows


class Item(NamedTuple):
    name: str
    table: Path | File | list[Grid]
    title: str = ""

    def loaded(self) -> Item:
        """For a worker on another machine, which can't open its file."""
        return self._replace(table=read_file(self.table)) if isinstance(self.table, Path) else self

    def content(self) -> bytes:
        """What its report depends on."""
        if isinstance(table := self.table, Path | File):
            return (read_file(table) if isinstance(table, Path) else table).data
        # A cell's repr is only its text, without its place, its look or whether it is hidden.
        cells = (cell for grid in table for row in (grid.header, *grid.body) for cell in row)
        marks = [(isinstance(cell, Hidden), reference_of(cell), look_of(cell)) for cell in cells]
        return repr([self.title, table, marks]).encode()


def items_of(source: Path, each: str | None, columns: Mapping[str, str]) -> Iterable[Item]:
    """They can be gone through more than once."""
    if each:
        parts = split_by(grids_of(source, columns), each)
        if not parts:
            raise TableError(f"{source} has no column {each!r} with values in it")
        return list(_named(Item(value, grids, value) for value, grids in parts.items()))
    if source.is_dir():
        if not (files := tables_in(source)):
            raise InputError(f"{source} holds no tables")
        return list(_named(Item(file.stem, file) for file in files))
    if source.suffix.lower() != ".jsonl" or not source.is_file():
        raise InputError(f"{source} is neither a folder nor JSON Lines; for one table, give --each")
    return _Lines(source)


def split_by(grids: Sequence[Grid], column: str) -> dict[str, list[Grid]]:
    """Each value's rows, without that column. A sheet that lacks it goes to every value."""
    rows: dict[str, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
    places, spelt = {}, dict[str, str]()
    for number, grid in enumerate(grids):
        if fold(column) in (headers := list(map(fold, grid.header))):
            places[number] = place = headers.index(fold(column))
            for row in (row for row in grid.body if any(row[:place] + row[place + 1 :])):
                value = spelt.setdefault(fold(row[place]), str(row[place])) or "(blank)"
                rows[value][number].append(_without(row, place))
    return {
        value: [
            replace(grid, header=_without(grid.header, places[n]), body=own[n])
            if n in places
            else grid
            for n, grid in enumerate(grids)
        ]
        for value, own in rows.items()
        if not make_heading(value).is_total
    }


def example_part(
    old: Sequence[Grid], column: str, prose: str, items: Iterable[Item], title: str | None
) -> tuple[Sequence[Grid], str | None]:
    """The rows of the example's table that it was written from, and their value in the column."""
    parts = split_by(old, column)
    values = list(parts) or [item.title for item in items]
    named = [v for v in values if fold(v) == fold(title)] if title else _named_in(prose, values)
    if parts and len(named := named or values) != 1:
        raise InputError(f"can't tell which {column} the example is about: give --like-title")
    return (parts[named[0]], named[0]) if parts else (old, title or next(iter(named), None))


def _named_in(prose: str, values: Sequence[str]) -> list[str]:
    """The first that it names; "North East" before "North"."""
    found = ((re.search(rf"(?<!\w){re.escape(v)}(?!\w)", prose), v) for v in values if v in prose)
    return [v for *_, v in sorted((m.start(), -len(v), v) for m, v in found if m)][:1]


def _without(row: Row, place: int) -> Row:
    return row[:place] + row[place + 1 :]


class _Lines:
    """Of JSON Lines, which are read anew each time and never held."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __iter__(self) -> Iterator[Item]:
        with self.path.open("rb") as file:
            lines = iter(partial(file.readline, MAX_FILE_BYTES + 1), b"")
            for number, line in enumerate(lines, 1):
                check_bytes(len(line), f"line {number} of {self.path}")
                if line.strip():
                    yield Item(f"{number:06}", File(f"line {number}.json", line))


def _named(items: Iterable[Item]) -> Iterator[Item]:
    """Names that differ only in case or punctuation are told apart by a number."""
    taken = set()
    for item in items:
        base = "-".join(re.findall(r"\w+", item.name))[:LONGEST_NAME] or "report"
        name, count = f"{base}_" if RESERVED.fullmatch(base) else base, 1
        while fold(name) in taken:
            name = f"{base}-{(count := count + 1)}"
        taken.add(fold(name))
        yield item._replace(name=name)
