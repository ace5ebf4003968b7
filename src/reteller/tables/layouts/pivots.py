"""A pivot table with a column for its groups, laid out as a plain table with subtotals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from reteller.tables.cells import Grid, Row, with_text
from reteller.tables.labels import make_heading
from reteller.tables.layouts.columns import Column

SUBTOTAL = re.compile(r"(?:sub-?)?total:? (.+)|(.+?),? (?:(?:sub-?)?total|result)", re.I)


@dataclass
class _Group:
    name: str
    rows: list[Row] = field(default_factory=list)
    total: Row | None = None


def as_plain(grid: Grid, columns: Sequence[Column]) -> Grid:
    """Each row gets its group, and each subtotal a label below its rows. Or else, `grid` itself."""
    depth = len(list(takewhile(lambda column: not column.is_numeric, columns)))
    if not 1 < depth < len(columns) or not any("" in c.values for c in columns[:depth]):
        return grid
    body = grid.body
    for level in range(depth - 1):
        if _are_pivoted(groups := _groups(body, level, depth), level):
            body = [row for group in groups for row in _plain(group, level, depth)]
    return grid if body is grid.body else replace(grid, body=body)


def _groups(body: Sequence[Row], level: int, depth: int) -> list[_Group]:
    """A line with no label to the right of its group's is a subtotal, above its rows or below."""
    groups = [_Group("")]
    for row in body:
        name, last, is_total = row[level], groups[-1], not any(row[level + 1 : depth])
        subtotal = SUBTOTAL.fullmatch(name)
        if is_total and subtotal and last.name in subtotal.groups() and not last.total:
            last.total = row
        elif is_total and name:
            groups.append(_Group(name, total=row))
        elif name and name != last.name:
            groups.append(_Group(name, [row]))
        elif name or row[:level] == (last.rows or [row])[-1][:level]:
            last.rows.append(row)
        else:
            groups.append(_Group("", [row]))
    return groups


def _are_pivoted(groups: Sequence[_Group], level: int) -> bool:
    """A name that is missing here and there is only missing."""
    named = [group for group in groups if group.name and group.rows]
    is_stray = any(g.total and not g.rows and not make_heading(g.name).is_total for g in groups)
    if not named or is_stray:
        return False
    rows = [row for group in named for row in group.rows]
    are_distinct = len({(*g.rows[0][:level], g.name) for g in named}) == len(named)
    are_blanked = are_distinct and 3 * sum(not row[level] for row in rows) >= len(rows)
    return are_blanked or all(group.total for group in named)


def _plain(group: _Group, level: int, depth: int) -> list[Row]:
    rows = [list(row) for row in group.rows]
    for row in (row for row in rows if any(row[level + 1 : depth])):  # not a line of units
        row[level] = group.name
    if group.total and any(group.total[depth:]):  # without figures, it was only a heading
        total, cell = list(group.total), group.total[level]
        total[level] = group.name if rows else ""
        total[depth - 1] = with_text(cell, f"{group.name} Total") if rows else cell
        rows.append(total)
    return rows
