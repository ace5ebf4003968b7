"""Sums of neighbouring rows or columns that an author added up, where the table has no total."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Range = tuple[float, float]  # of the values that could be printed as one figure
MOST_PARTS = 16  # rows or columns; among more, runs are not tried
MOST_FOUND = 3  # subtotals


def subtotals(
    parts: NDArray[np.float64], known: NDArray[np.float64], told: Sequence[Range], shortest: int
) -> list[list[int]]:
    """Runs of `parts` whose latest sum gives a figure that no `known` series does.

    The last axis of both arrays is the periods.
    """
    if len(parts) > MOST_PARTS:
        return []
    latest, plain = parts[:, :, -1], known[:, :, -1]
    wanted = [(low, high) for low, high in told if not ((plain >= low) & (plain <= high)).any()]
    runs = (
        list(range(start, start + length))
        for length in range(shortest, len(parts) + 1 if wanted else 0)
        for start in range(len(parts) - length + 1)
    )
    sums = ((run, latest[run].sum(axis=0)) for run in runs)
    found = [run for run, own in sums if any(((own >= a) & (own <= b)).any() for a, b in wanted)]
    return found[:MOST_FOUND]
