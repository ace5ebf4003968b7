"""Which rows are totals, and which rows each of them adds up."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reteller.tables.cells import Address, Cell, Heading, Unit

MOST_PLACES = 100  # columns and periods that are compared
REACH = 30  # how far back an unlabelled total's run may start, if not at the start of its block
SURE_DIGITS = 6  # agreeing by chance is then too rare to matter
# Revenue is costs plus profit, but it is no total of them: the profit is what remains of it.
REMAINDER = re.compile(
    r"\b(?:profit|margin|surplus|deficit|loss|earnings|ebit(?:da)?|(?:net|operating) income)\b",
    re.I,
)


def find_totals(
    rows: Sequence[Heading], numbers: Mapping[Address, Cell]
) -> dict[Heading, list[Heading]]:
    """Rows that are labelled as totals, and those that the figures show to be."""
    sections: dict[str, list[Heading]] = {}
    for row in rows:
        sections.setdefault(row.section, []).append(row)
    are_interleaved = len(list(groupby(row.section for row in rows))) > len(sections)
    figures = _Figures(rows, numbers)
    if outline := _outline(rows, figures) or _outline(rows[::-1], figures):
        place = figures.index.__getitem__
        return {row: sorted(outline[row], key=place) for row in rows if row in outline}
    parts: dict[Heading, list[Heading]] = {}
    for listed in sections.values() if are_interleaved else [rows]:
        above = _runs(listed, figures, {row for row in listed if row.is_total}, finds_more=True)
        totals = {row for row in listed if row.is_total or row in above}
        below = _runs(listed[::-1], figures, totals, finds_more=False)
        since: list[Heading] = []
        for row in listed:
            if row in totals:
                run = above.get(row) or below.get(row, [])[::-1]
                parts[row], since = run or since, []
            else:
                since.append(row)
    for first, *others in sections.values():
        if first not in parts and figures.is_sum(first, others := _without(others, parts)):
            parts[first] = others
    return {row: parts[row] for row in rows if row in parts}


def _without(rows: Sequence[Heading], totals: Mapping[Heading, object]) -> list[Heading]:
    return [row for row in rows if row not in totals]


class _Figures:
    """The amounts that can be added, as a matrix of rows by columns and periods."""

    def __init__(self, rows: Sequence[Heading], numbers: Mapping[Address, Cell]) -> None:
        percents = (Unit.PERCENT, Unit.LIKELY_PERCENT)
        cells = [(a, cell) for a, cell in numbers.items() if cell.unit not in percents]
        fullest = Counter(address[1:] for address, _ in cells).most_common(MOST_PLACES)
        places = {place: index for index, (place, _) in enumerate(fullest)}
        self.index = {row: index for index, row in enumerate(rows)}
        self.values = np.zeros((len(rows), len(places)))
        self.steps = np.zeros_like(self.values)  # the worth of the last digit printed
        for address, cell in cells:
            if cell.number and (place := places.get(address[1:])) is not None:
                self.values[self.index[address.row], place] = cell.number
                self.steps[self.index[address.row], place] = _step(cell.number, cell.scale)
        self.are_signed = (self.values < 0).any(axis=0)

    def of(self, row: Heading) -> NDArray[np.float64]:
        values: NDArray[np.float64] = self.values[self.index[row]]
        return values

    def may_hold(self, row: Heading, least: NDArray[np.float64]) -> bool:
        """A quick test that spares most rows the search: a sum is no less than two of its parts."""
        total = self.of(row)
        large = np.count_nonzero(self.are_signed | (1.01 * total >= least))
        return bool(2 * large >= np.count_nonzero(total))

    def agree(
        self, row: Heading, sums: NDArray[np.float64], sizes: NDArray[np.int64]
    ) -> NDArray[np.bool_]:
        """For each run and place, whether the sum is the row's figure, within rounding."""
        total = np.abs(self.of(row))
        rounding = self.steps[self.index[row]] * (sizes[:, None] + 1) / 2
        # Small counts are not rounded, and would all be near one another.
        slack = np.minimum(rounding, total * (0.02 if row.is_total else 0.005)) + total * 1e-9
        agree: NDArray[np.bool_] = (np.abs(sums - self.of(row)) <= slack) & (total > 0)
        return agree

    def equals(self, row: Heading, sums: NDArray[np.float64], size: int) -> bool:
        """Agreeing in most places is enough, since a column of averages doesn't add up."""
        agreeing = self.agree(row, sums[None], np.array([size])).sum()
        return bool(2 * agreeing > np.count_nonzero(self.of(row)))

    def is_sum(self, row: Heading, run: Sequence[Heading], *, is_block: bool = True) -> bool:
        """Whether the figures alone show it. A run that isn't a whole block needs more digits."""
        if len(run) < 2:
            return False
        total, parts = self.of(row), self.values[[self.index[part] for part in run]]
        sums = parts.sum(axis=0)
        added = np.count_nonzero(parts, axis=0)
        agree = self.agree(row, sums[None], np.array([len(run)]))[0]
        is_mean = (parts.min(axis=0) <= total) & (total <= parts.max(axis=0))
        differ = (total != 0) & ~agree
        shown = agree & (added > 1)
        if (differ & ~is_mean).any() or shown.sum() <= differ.sum():
            return False
        digits = np.log10(np.abs(total[shown]) / self.steps[self.index[row]][shown]).sum()
        if shown.sum() == 1:
            is_exact = np.allclose(sums[shown], total[shown], rtol=1e-3, atol=0)
            is_enough = is_exact and added[shown][0] > 2
        else:
            is_enough = shown.sum() > 2 or np.isclose(sums[shown], total[shown], rtol=1e-9).any()
        remainders = sum(bool(REMAINDER.search(part.label)) for part in run)
        is_identity = 0 < remainders < len(run) and not REMAINDER.search(row.label)
        return bool(is_enough and (is_block or digits >= SURE_DIGITS) and not is_identity)


class _Level(NamedTuple):
    """Neighbouring rows of one depth in an outline."""

    depth: int
    size: int
    sums: NDArray[np.float64]
    leaves: list[Heading]


def _outline(rows: Sequence[Heading], figures: _Figures) -> dict[Heading, list[Heading]]:
    """As in a pivot table, every row is in a group, with its subtotal before it."""
    listed = [row for row in rows if not row.is_total]
    if any(row.is_total for row in rows[1:-1]) or any(row.section for row in rows):
        return {}
    parts: dict[Heading, list[Heading]] = {}
    levels: list[_Level] = []
    for row in reversed(listed):
        depth, leaves = 0, [row]
        if levels and figures.equals(row, levels[-1].sums, levels[-1].size):
            below = levels.pop()
            depth, leaves = below.depth + 1, below.leaves
            parts[row] = leaves
        if not levels or levels[-1].depth != depth:
            levels.append(_Level(depth, 0, np.zeros_like(figures.of(row)), []))
        level = levels[-1]
        level.leaves.extend(leaves)
        levels[-1] = level._replace(size=level.size + 1, sums=level.sums + figures.of(row))
    if len(levels) != 1 or not (top := levels[0]).depth or top.size < 2:
        return {}
    grand = [row for row in rows if row.is_total]
    if not all(figures.equals(row, top.sums, top.size) for row in grand) or not (
        grand or any(figures.is_sum(row, run, is_block=False) for row, run in parts.items())
    ):
        return {}
    return parts | dict.fromkeys(grand, top.leaves)


def _step(number: Decimal, scale: int) -> float:
    return float(10.0 ** int(number.as_tuple().exponent) * 1000**scale)


def _runs(
    rows: Sequence[Heading], figures: _Figures, totals: set[Heading], *, finds_more: bool
) -> dict[Heading, list[Heading]]:
    """For each total, the rows just before it that add up to it. A grand total's span subtotals."""
    found: dict[Heading, list[Heading]] = {}
    plain: list[Heading] = []
    running = np.zeros((len(rows) + 1, figures.values.shape[1]))
    blocks, last_total = [0], 0  # where in `plain` each block starts: a section, or after a total
    for row in rows:
        end = len(plain)
        may_be_one = finds_more and end > 1
        if row in totals or (may_be_one and figures.may_hold(row, running[end] - running[end - 2])):
            nearest = last_total if row in totals else max(last_total, end - REACH)
            openings = {0, last_total, *blocks[-REACH:]}
            starts = np.array(sorted(s for s in {*openings, *range(nearest, end)} if s < end - 1))
            if len(starts):
                sums = running[end] - running[starts]
                hits = figures.agree(row, sums, end - starts).sum(axis=1)
                if 2 * hits.max() >= max(1, np.count_nonzero(figures.of(row))):
                    # Rows of zeros fit either way, and belong with their block.
                    errors = np.abs(sums - figures.of(row)).sum(axis=1).round(6)
                    start = int(starts[np.lexsort((starts < last_total, errors, -hits))[0]])
                    run = plain[start:]
                    if row in totals or figures.is_sum(row, run, is_block=start in openings):
                        found[row] = run
        if row in totals or row in found:
            blocks.append(last_total := end)
        else:
            if plain and plain[-1].section != row.section:
                blocks.append(end)
            running[end + 1] = running[end] + figures.of(row)
            plain.append(row)
    return found
