"""A key: a sheet that only says what the codes of another stand for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from reteller.language.words import fold
from reteller.tables.cells import Grid
from reteller.tables.layouts.unit_notes import UNIT_HEADER

DESCRIPTION = re.compile(r"(?:.*[ _])?(?:description|name|label|title|definition|meaning)")
ASIDE = re.compile(r"notes?|source|frequency")
CODE = re.compile(r"[A-Z\d._/-]+|\w+[._\d][\w.]*")

Key = dict[str, tuple[str, str]]  # each code's description and unit


def with_keys_applied(grids: Sequence[Grid]) -> list[Grid]:
    """A key that is used is no sheet of its own."""
    sheets = list(grids)
    for grid in grids:
        if key := _read_key(grid):
            others = [sheet for sheet in sheets if sheet.name != grid.name]
            described = [_described(sheet, key) for sheet in others]
            if any(described):
                sheets = [new or old for new, old in zip(described, others, strict=True)]
    return sheets


def _read_key(grid: Grid) -> Key:
    headers = [fold(header) for header in grid.header]
    names = [i for i, header in enumerate(headers) if i and DESCRIPTION.fullmatch(header)]
    units = [i for i, header in enumerate(headers) if i and UNIT_HEADER.fullmatch(header)]
    asides = sum(bool(ASIDE.fullmatch(header)) for header in headers[1:])
    if not names or 1 + len(names) + len(units) + asides < len(headers):
        return {}
    return {
        row[0]: (row[names[0]], row[units[0]] if units else "")
        for row in grid.body
        if CODE.fullmatch(row[0]) and row[names[0]]
    }


def _described(grid: Grid, key: Key) -> Grid | None:
    if 2 * sum(code in key for code in grid.header[1:]) >= len(grid.header):
        named = (key.get(code, (code, "")) for code in grid.header)
        return replace(grid, header=[f"{name} ({unit})" if unit else name for name, unit in named])
    codes = [row[0] for row in grid.body]
    has_names = any(DESCRIPTION.fullmatch(fold(header)) for header in grid.header[1:])
    if has_names or len(set(codes)) < len(codes) or 2 * sum(c in key for c in codes) <= len(codes):
        return None
    body = [[*key.get(row[0], (row[0], "")), *row] for row in grid.body]
    return replace(grid, header=["Name", "Unit", *grid.header], body=body)
