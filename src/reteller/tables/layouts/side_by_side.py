"""Tables that stand beside each other, with an empty column between them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import filterfalse, islice, pairwise

from reteller.tables.cells import Row
from reteller.tables.timeline import period_in
from reteller.tables.values import is_gap, is_number

SAMPLE = 200  # rows


def side_by_side(rows: Sequence[Row]) -> list[Sequence[Row]]:
    """An empty column is only spacing, unless labels follow it and each side has figures."""
    top = list(islice(filter(any, rows), SAMPLE))
    columns = [_column(top, place) for place in range(max(map(len, top), default=0))]
    starts = [0]
    for place in range(1, len(columns)):
        if (
            not columns[place - 1]
            and _holds_labels(columns[place])
            and any(map(_holds_figures, columns[starts[-1] : place]))
            and any(map(_holds_figures, columns[place + 1 :]))
            and not _column(rows, place - 1)
        ):
            starts.append(place)
    if len(starts) == 1:
        return [rows]
    parts = [[row[start:end] for row in rows] for start, end in pairwise([*starts, None])]
    return [_under_shared_titles(part, parts[0]) for part in parts]


def _column(rows: Iterable[Row], place: int) -> list[str]:
    return [row[place] for row in rows if place < len(row) and row[place]]


def _holds_labels(cells: Sequence[str]) -> bool:
    """Words or periods. A status or a unit repeats, where a label stands once."""
    filled = list(filterfalse(is_gap, cells))
    labels = {cell for cell in filled if not is_number(cell) or period_in(cell)}
    return len(labels) > 2 and 4 * len(labels) > 3 * len(filled)


def _holds_figures(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_number, cells)) >= len(cells) > 1


def _under_shared_titles(part: list[Row], first: Sequence[Row]) -> list[Row]:
    """Titles that are above all of a table's cells are the whole sheet's."""
    above = first[: next(place for place, row in enumerate(part) if any(row))]
    titles = [list(filter(None, row)) for row in above]
    return [*titles, *part] if all(len(title) < 2 for title in titles) else part
