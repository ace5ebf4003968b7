"""What the verbs take: tables, texts, styles and choices."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from reteller.documents.document import Document
from reteller.documents.formats import Text, read_document
from reteller.domains import FORMATS
from reteller.errors import InputError, TableError
from reteller.files import File, read_file
from reteller.language.words import fold
from reteller.tables.ambiguous_dates import DayOrMonthError, tells_of_months, with_first_days
from reteller.tables.cells import Grid
from reteller.tables.hidden import all_counted, as_in, as_shown_by
from reteller.tables.reading import TableSource, build_table, read_grids
from reteller.tables.table import Table
from reteller.tables.turning import turned_for
from reteller.writing.styles.style import Style, read_style
from reteller.writing.styles.style_file import SUFFIX

Folder = str | os.PathLike[str]
Like = Text | Style
FIRST_DAYS = (
    "dates such as 4/1/2024 are taken for the first of a month, which a text has to bear out"
)


def read_table(source: TableSource, *, columns: Mapping[str, str] | None = None) -> Table:
    """A file or a folder, a data frame, JSON-like data, or a list or dict of any of these.

    `columns` renames headers, as old: new.
    """
    if isinstance(source, Table) and not columns:
        return source
    return build_table(grids_of(source, columns))


def table_of(text: Document, source: TableSource) -> Table:
    """The table that a text was written from. The text settles what its file leaves open."""

    def support(option: list[Grid]) -> int:
        from reteller.reading.checking import check_text

        try:
            return check_text(text, turned_for(_built(option, text), text.prose)).count("true")
        except TableError:  # nothing is left of it
            return -1

    return _built(as_shown_by(_grids(source), support), text, source)


def table_like(example: Document, old: Table | None, source: TableSource) -> Table:
    """A new table, read as the example's own was."""
    return _built(as_in(_grids(source), old.grids if old else ()), example, source)


def table_alone(source: TableSource) -> Table:
    """To look at, before there is a text. What a text would settle is named in its warnings."""
    grids = all_counted(_grids(source))
    try:
        return build_table(grids)
    except DayOrMonthError:
        dated = map(with_first_days, grids)
        return build_table([replace(g, warnings=(*g.warnings, FIRST_DAYS)) for g in dated])


def _grids(source: TableSource) -> Sequence[Grid]:
    return source.grids if isinstance(source, Table) else grids_of(source)


def _built(grids: list[Grid], text: Document, source: TableSource | None = None) -> Table:
    if isinstance(source, Table) and grids == list(source.grids):
        return source
    try:
        return build_table(grids)
    except DayOrMonthError:
        if not tells_of_months(text.prose):
            raise
    return build_table(list(map(with_first_days, grids)))


def grids_of(source: TableSource, columns: Mapping[str, str] | None = None) -> list[Grid]:
    grids = list(read_grids(source, formats=FORMATS))
    names = {fold(old.strip()): new.strip() for old, new in (columns or {}).items()}
    headers = dict.fromkeys(header for grid in grids for header in grid.header if header)
    if missing := [old for old in columns or () if fold(old.strip()) not in map(fold, headers)]:
        raise TableError(
            f"the table has no column {missing[0]!r}, only: {', '.join(headers)[:200]}"
        )
    return [replace(grid, header=[names.get(fold(h), h) for h in grid.header]) for grid in grids]


def style_of(like: Like) -> Style:
    """A plain example is a style that says nothing more."""
    if isinstance(like, Style):
        return like
    file = read_file(Path(like)) if isinstance(like, os.PathLike) else like
    if isinstance(file, File) and file.suffix == SUFFIX:
        return read_style(file)
    return Style(read_document(file))


def styles_of(like: Like | Sequence[Like]) -> list[Style]:
    if isinstance(like, str) or not isinstance(like, Sequence):
        return [style_of(like)]
    return list(map(style_of, like))


def require(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise InputError(f"{name} is {value!r}, but must be one of: {', '.join(allowed)}")
