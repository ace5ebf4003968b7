"""Rows that sum up the others without adding them: an average, a highest, a lowest."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from statistics import mean, median

from reteller.tables.cells import Address, Cell, Heading

STATISTICS: dict[str, Callable[[list[Decimal]], Decimal]] = {
    "average|avg|mean": mean,
    "median": median,
    "max(?:imum)?|highest": max,
    "min(?:imum)?|lowest": min,
}
NAMED = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in STATISTICS)})\b", re.I)
# These may be weighted, or of a wider group, so they only have to lie among the other rows.
PLAIN_AVERAGE = re.compile(
    r"(?:(?:overall|weighted|national|regional|company|group|team|league|industry|sector) )?"
    r"(?:average|avg\.?|mean|median)",
    re.I,
)
TOLERANCE = Decimal("0.005")  # of its size: how far a stated average may be from the exact one


def find_averages(rows: Sequence[Heading], numbers: Mapping[Address, Cell]) -> set[Heading]:
    """The figures have to bear the label out: "Average price" is a measure like any other."""
    named = {row: found for row in rows if (found := NAMED.search(row.label))}
    if not named:
        return set()
    others: dict[object, list[Decimal]] = defaultdict(list)
    for (row, *place), cell in numbers.items():
        if row not in named and not row.is_total and cell.number is not None:
            others[row.section, *place].append(cell.number)
    fits: dict[Heading, list[bool]] = defaultdict(list)
    for (row, *place), cell in numbers.items():
        if (
            row in named
            and cell.number is not None
            and len(peers := others[row.section, *place]) > 1
        ):
            fits[row].append(_sums_up(cell.number, peers, named[row]))
    return {row for row, found in fits.items() if 2 * sum(found) > len(found)}


def _sums_up(figure: Decimal, peers: list[Decimal], name: re.Match[str]) -> bool:
    if PLAIN_AVERAGE.fullmatch(name.string):
        return min(peers) <= figure <= max(peers)
    exact = list(STATISTICS.values())[(name.lastindex or 1) - 1](peers)
    rounding = Decimal(5).scaleb(int(figure.as_tuple().exponent) - 1)
    return abs(figure - exact) <= max(rounding, TOLERANCE * abs(exact))
