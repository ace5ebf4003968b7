"""A year's template has its months to come already, with formulas that give 0 for them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import takewhile
from statistics import median

from reteller.language.periods import Period
from reteller.tables.table import Address, Sheet

# Small counts may well all be 0 in some month. So many zeros after figures so large are no news.
FEWEST_ZEROS, LEAST_USUAL = 3, 100

Figures = Mapping[Address, Decimal]


def periods_to_come(sheet: Sheet) -> set[Period]:
    figures: dict[Period | None, dict[Address, Decimal]] = defaultdict(dict)
    for address, cell in sheet.numbers.items():
        figures[address.period][address] = cell.number or Decimal(0)
    found: set[Period] = set()
    for track in sheet.tracks.values():
        idle = list(takewhile(lambda period: _comes_to_zero(figures[period]), reversed(track)))
        before = [figures[period] for period in track[: len(track) - len(idle)]]
        if idle and before and _are_unfilled([figures[period] for period in idle], before):
            found.update(idle)
    return found


def _comes_to_zero(figures: Figures) -> bool:
    totals = [
        n for address, n in figures.items() if address.row.is_total or address.column.is_total
    ]
    return not any(totals or figures.values())


def _are_unfilled(idle: Sequence[Figures], before: Sequence[Figures]) -> bool:
    if all(2 * len(figures) <= len(before[-1]) for figures in idle):
        return True
    later, earlier = ([abs(n) for own in part for n in own.values()] for part in (idle, before))
    are_zeros = len(later) >= FEWEST_ZEROS and not any(later)
    return are_zeros and all(earlier) and median(earlier) >= LEAST_USUAL
