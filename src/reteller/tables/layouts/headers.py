"""A header of several rows, as one label for each column."""

from __future__ import annotations

import re
from collections.abc import Sequence

from reteller.tables.cells import Placed, Row, reference_of
from reteller.tables.layouts.unit_notes import is_unit
from reteller.tables.timeline import period_in


def stack(rows: Sequence[Row]) -> Row:
    """A merged cell is saved once, above the first of its columns.

    It reaches over its empty neighbours while they have labels below, and no new one above.
    """
    if len(rows) == 1:
        return rows[0]
    header, carried = [" ".join(filter(None, (row[0] for row in rows)))], [""] * len(rows)
    for column in range(1, len(rows[0])):
        opens = False
        for level, row in enumerate(rows):
            cell, left = row[column], carried[level]
            is_over_labels = not level or any(lower[column] for lower in rows[level + 1 :])
            reaches = (is_over_labels and not opens) or (level and _spans_columns(left, header[-1]))
            carried[level] = cell or (left if reaches else "")
            opens = opens or bool(cell and cell != left)
        parts = list(filter(None, carried))
        header.append(Placed(" ".join(parts), reference_of(parts[-1]) if parts else ""))
    return header


def is_shared_unit(header: Row, row: Row) -> bool:
    """Whether the row is one unit for every column, and so no part of their labels."""
    unit, *others = row[1:] or [""]
    is_alone = bool(others) and not row[0] and not any(others)
    return is_alone and is_unit(unit) and _spans_columns(unit, header[1])


def _spans_columns(unit: str, label: str) -> bool:
    """Under "Sales", a "£000" is that column's alone. One in words, or under a period, is not."""
    is_in_words = re.match(r"(?:\d{4} )?[A-Za-z]{4}", unit)
    return is_unit(unit) and bool(is_in_words or period_in(label))
