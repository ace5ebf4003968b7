"""Readings of a figure as one cell, at some scale, or as that cell's share of something."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from heapq import nlargest

from reteller.query.aggregates import Aggregate, Summary
from reteller.query.expressions import At, Computed, Number, Operation, Times
from reteller.reading.probe import DOUBTFUL, HINTED, SECOND_BEST, UNLIKELY, Probe, Quantity
from reteller.reading.scene import Evidence
from reteller.reading.series import FEW, NAMED, Series
from reteller.tables.table import Cell, Unit


def levels(
    probe: Probe, series: Series, at: At, prior: float, *, is_best: bool
) -> Iterator[Quantity]:
    if not (cell := at.cell(probe.scene.cast)):
        return
    for scaled, doubt in _scales(probe, at, cell):
        yield Quantity(scaled, scaled, series, prior + doubt, cell.unit is Unit.PERCENT)
    if not probe.as_percent or cell.unit is Unit.PERCENT:
        return
    if cell.unit is not Unit.MONEY:
        doubt = 0 if cell.unit is Unit.LIKELY_PERCENT else UNLIKELY
        yield Quantity(at, at, series, prior + doubt, is_percent=True)
        if cell.number is not None and abs(cell.number) <= 1:
            yield Quantity(Times(at, 100), at, series, prior + DOUBTFUL, is_percent=True)
    if is_best or series.row_score > NAMED:
        for whole, doubt in _wholes(probe, series, at):
            share = Computed(Operation.SHARE, at, whole)
            yield Quantity(share, at, series, prior + doubt, is_percent=True)


def _scales(probe: Probe, at: At, cell: Cell) -> Iterator[tuple[At, float]]:
    """The text may know a scale that the table doesn't note, or leave out one that it does."""
    yield at, 0
    scale = probe.figure.style.scale
    if probe.as_percent or cell.unit is Unit.PERCENT:
        return
    # In a text being checked, "1.25 billion" for 1,250,000 is more likely a slip than thousands.
    is_whole = probe.scene.evidence is Evidence.HINT and _looks_unscaled(cell.number or Decimal(0))
    if scale and not cell.scale and not is_whole:
        for meant in range(max(1, scale - 2), scale + 2):
            yield replace(at, rescale=(0, meant)), SECOND_BEST - 0.02 * abs(scale - meant)
    elif cell.scale and not scale:
        yield replace(at, rescale=(cell.scale, 0)), DOUBTFUL


def _looks_unscaled(number: Decimal) -> bool:
    """A table in thousands has no call to round to thousands again."""
    return abs(number) >= 10**6 and not number % 1000


def _wholes(probe: Probe, series: Series, at: At) -> Iterator[tuple[Number, float]]:
    """What a share may be of: a row or a column that the text names, or the total."""
    search, sheet, scene = probe.search, probe.sheet, probe.scene
    doubt = SECOND_BEST if search.has("share") or scene.context.wholes else UNLIKELY
    named = [name.row for place in scene.context.wholes for name in scene.mentions.names[place]]
    totals = [row for row in search.rows if row.is_total and row.section == series.row.section]
    likeliest = nlargest(2, search.rows, key=search.rows.__getitem__)
    for row in dict.fromkeys([*named, *totals[:2], *likeliest, sheet.rows[0]]):
        if row is not series.row:
            is_meant = row in (named or totals[:1])
            yield probe.at(row, series.column, at.when), doubt + (0 if is_meant else UNLIKELY)
    if not totals and len(sheet.rows) > 1:
        yield Aggregate(Summary.SUM, at, at.row), doubt + SECOND_BEST / 2
    for column, score in search.columns.items():
        if column is not series.column and (score > HINTED or len(sheet.columns) <= FEW):
            more_doubt = SECOND_BEST if score > NAMED else UNLIKELY
            yield probe.at(series.row, column, at.when), doubt + more_doubt
