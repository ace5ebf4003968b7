"""What a user may mean by pointing at cells, of the example's table or of the new one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from reteller.query.aggregates import OverPeriods, OverRows, Summary
from reteller.query.cast import Cast
from reteller.query.measures import CellValue, Computed, Constant, Operation, earlier, total_of
from reteller.query.queries import Measure
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers
from reteller.query.tallies import Condition, Tally
from reteller.query.timelines import Back, Landmark, Timeline, YearToDate
from reteller.tables.table import Address, Sheet, Table

OF_TWO = (Operation.DIFFERENCE, Operation.RATIO, Operation.SHARE, Operation.CHANGE, Operation.SUM)
BACKS: tuple[Back, ...] = (1, Landmark.YEAR)
TALLIES = (Summary.SUM, Summary.MEAN, Summary.MEDIAN, Summary.MAX, Summary.MIN)


class Pick(NamedTuple):
    """A cell, and the cast of the table that it is in."""

    sheet: Sheet
    address: Address
    cast: Cast


def measures_of(picks: Sequence[Pick], table: Table) -> Iterator[Measure]:
    """As queries of `table`, the plainest first. Rows are named, and periods counted back."""
    known = [
        (own, pick) for pick in picks for own in table.sheets if pick.cast.sheet(own) is pick.sheet
    ]
    if not picks or len(known) < len(picks):
        return
    if any(pick.sheet.is_export or pick.address not in pick.sheet.numbers for pick in picks):
        yield from _tallies(known[0][0], picks) if len(dict(known)) == 1 else ()
    else:
        cells = [_cell(sheet, pick) for sheet, pick in known]
        yield from _of_one(cells[0]) if len(cells) == 1 else _of_several(cells)


def _cell(sheet: Sheet, pick: Pick) -> Measure:
    (row, column, period), cast = pick.address, pick.cast
    row = next((own for own in sheet.rows if cast.row(sheet, own) is row), row)
    column = next((own for own in sheet.columns if cast.column(sheet, own) is column), column)
    for timeline in (Timeline(sheet, track) for track in range(len(sheet.tracks))):
        track, now = cast.track(timeline), cast.now(timeline)
        if period and now and period in track:
            back = track.index(now) - track.index(period)
            return earlier(CellValue(timeline, Named.of(row), column), back)
    return CellValue(Timeline(sheet), Named.of(row), column)


def _of_one(measure: Measure) -> Iterator[Measure]:
    yield measure
    cell = next(measure.find(CellValue))
    sheet, row = cell.timeline.sheet, cell.row
    peers = Peers(sheet, row.section if isinstance(row, Named) else "")
    total = OverRows(Summary.SUM, measure.swapped({row: EACH}), peers)
    yield from (total, Computed(Operation.SHARE, measure, total))
    yield OverRows(Summary.MEAN, total.measure, peers)
    if len(sheet.periods) > 1:
        yield from (own for level in (measure, total) for own in changes_of(level))
        yield OverPeriods(Summary.SUM, measure, YearToDate())


def changes_of(level: Measure) -> Iterator[Measure]:
    for back, operation in product(BACKS, (Operation.DIFFERENCE, Operation.CHANGE)):
        yield Computed(operation, level, earlier(level, back))


def _of_several(cells: Sequence[Measure]) -> Iterator[Measure]:
    total = total_of(cells)
    if len(cells) == 2:
        yield from (Computed(operation, *cells) for operation in OF_TWO)
        yield from (Computed(operation, *cells[::-1]) for operation in OF_TWO[1:-1])
    else:
        yield total
        others = total_of(cells[1:])
        yield from (Computed(operation, cells[0], others) for operation in OF_TWO[:-1])
    yield Computed(Operation.SHARE, cells[0], total)
    yield Computed(Operation.RATIO, total, Constant(Decimal(len(cells))))


def _tallies(sheet: Sheet, picks: Sequence[Pick]) -> Iterator[Measure]:
    """A number means its column, and a text its group: the next export has other lines."""
    columns, tests = [], []
    for own, address, cast in picks:
        headings = (*sheet.columns, *sheet.attributes)
        column = next((h for h in headings if cast.column(sheet, h) is address.column), None)
        if column and address in own.numbers:
            columns.append(column)
        elif column:
            tests.append(Condition(column, "==", own.texts[address].text))
    timeline, where = Timeline(sheet), tuple(tests)
    sums = [Tally(timeline, Summary.SUM, column, where) for column in dict.fromkeys(columns)]
    if len(sums) > 1:
        yield from _of_several(sums)
        return
    yield from (Tally(timeline, own, column, where) for column in columns[:1] for own in TALLIES)
    part = sums[0] if sums else Tally(timeline, Summary.COUNT, None, where)
    yield from [] if sums else [part]
    if where:
        yield Computed(Operation.SHARE, part, Tally(timeline, part.summary, part.column))
