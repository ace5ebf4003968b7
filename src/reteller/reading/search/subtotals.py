"""Sums of neighbouring rows that an author added up, though the table marks no group of them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Range = tuple[float, float]  # of the values that could be printed as one figure
MOST_ROWS, MOST_FOUND = 16, 3


def subtotals(
    rows: NDArray[np.float64], known: NDArray[np.float64], told: Sequence[Range]
) -> list[list[int]]:
    """Runs of three or more whose latest sum gives a figure that no `known` series does.

    Both arrays are (series, quantities, periods).
    """
    if len(rows) > MOST_ROWS:
        return []
    latest, plain = rows[:, :, -1], known[:, :, -1]
    wanted = [(low, high) for low, high in told if not ((plain >= low) & (plain <= high)).any()]
    runs = (
        list(range(start, start + length))
        for length in range(3, len(rows) if wanted else 0)
        for start in range(len(rows) - length + 1)
    )
    sums = ((run, latest[run].sum(axis=0)) for run in runs)
    found = [run for run, own in sums if any(((own >= a) & (own <= b)).any() for a, b in wanted)]
    return found[:MOST_FOUND]
