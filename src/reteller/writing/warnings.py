"""Warnings: what changed between the two tables that the example's words can't tell."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from reteller.query.measures import Operation
from reteller.query.timelines import Timeline
from reteller.tables.matches.reshaping import MatchTable
from reteller.tables.table import Address, Cell, Heading, Unit
from reteller.tables.warnings import cell_warnings, listed
from reteller.writing.alignment import SheetPair
from reteller.writing.casting import Recast
from reteller.writing.report import Report

BIG_MOVE = 25  # per cent: the least move of a row that the report should not pass over
MATERIAL = Decimal("0.05")  # and its least size, as a share of the largest figure


def table_warnings(cast: Recast, report: Report) -> Iterator[str]:
    cited = {
        (cell.sheet, cell.row, cell.column) for finding in report.findings for cell in finding.cells
    }
    yield from cell_warnings(pair.new for pair in cast.pairs.values())
    if isinstance(cast.table, MatchTable):  # whose rows are meant to be others
        return
    yield from _passed_over(cast)
    for pair in (pair for pair in cast.pairs.values() if not pair.new.is_export):
        if pair.has_other_rows:
            yield f"{pair.new.name} has other rows than the example's, so they were chosen by rank"
        elif pair.old is not pair.new:
            yield from _rows(pair)
        if not pair.has_other_rows and not pair.is_retitled:
            yield from _backwards(pair)
            yield from _unmoved(pair)
            yield from _undated(pair, cast)
            yield from _restated(pair)
            yield from _big_movers(pair, cast, cited)


def _passed_over(cast: Recast) -> Iterator[str]:
    """Rows that could not win a ranking or pass a test, because they have no value."""
    by_measure: dict[str, list[str]] = {}
    for row, gloss in cast.passed_over:
        by_measure.setdefault(gloss, []).append(row)
    for gloss, rows in by_measure.items():
        yield f"left out of a ranking or a count, for want of a value: {listed(rows)} ({gloss})"


def _backwards(pair: SheetPair) -> Iterator[str]:
    """The new table ends before the old one. But without years, January may follow December."""
    old, new = pair.old.latest(), pair.new.latest()
    if old and new and new < old and (new.has_year or new in pair.old.periods):
        ends = f"{pair.new.periods[new].text}, before the example's {pair.old.periods[old].text}"
        yield f"the new table ends with {ends}: are the two the wrong way round?"


def _unmoved(pair: SheetPair) -> Iterator[str]:
    """The next period has its label but no figures, so the report is of the example's own."""
    latest = pair.new.latest()
    if latest and pair.old is not pair.new and latest == pair.old.latest():
        empty = pair.new.empty
        following = min((a.period for a in empty if a.period and a.period > latest), default=None)
        if cells := [cell for a, cell in empty.items() if following and a.period == following]:
            yield f"the table has no later figures than the example's; no value: {listed(cells)}"


def _undated(pair: SheetPair, cast: Recast) -> Iterator[str]:
    """The report is of the example's period, since the new figures' label is no next period."""
    now = cast.now(Timeline(pair.old))
    if now and now == pair.old.latest():
        known = {address.period for address in pair.old.numbers}
        track = cast.track(Timeline(pair.old))
        new = (a for a in pair.new.numbers if a.period not in known and a.period not in track)
        if cells := [pair.new.numbers[address] for address in new]:
            period = pair.old.periods[now].text
            yield f"the report is still of {period}; no next period heads {listed(cells)}"


def _rows(pair: SheetPair) -> Iterator[str]:
    matched = set(pair.counterparts.values())
    if added := [row for row in pair.new.rows if row not in matched]:
        yield f"new in the table: {listed(sorted(map(str, added)))}"
    if gone := [row for row in pair.old.rows if row not in pair.counterparts]:
        yield f"gone from the table: {listed(sorted(map(str, gone)))}"
    if renamed := [f"{old} as {new}" for old in pair.renamed if str(new := pair.counterparts[old])]:
        yield f"read under a new label: {listed(sorted(renamed))}"


def _restated(pair: SheetPair) -> Iterator[str]:
    changes = []
    for (row, column, period), old in pair.old.numbers.items():
        if (
            period
            and not period.is_relative  # "this quarter" is another one in each table
            and period not in pair.old.forecasts
            and row in pair.counterparts
            and column in pair.counterparts
        ):
            new = pair.new.numbers.get(
                Address(pair.counterparts[row], pair.counterparts[column], period)
            )
            if new and new.number != old.number:
                changes.append(f"{new} was {old.text} and is now {new.text}")
    if changes:
        yield f"restated: {listed(sorted(changes))}"


def _big_movers(pair: SheetPair, cast: Recast, cited: set[tuple[str, str, str]]) -> Iterator[str]:
    moves = list(_moves(pair, cast))
    told = {row for row, now, _ in moves if (now.sheet, now.row, now.column) in cited}
    columns = {now.column for _, now, _ in moves if (now.sheet, now.row, now.column) in cited}
    largest = max(
        (abs(now.number or Decimal(0)) for row, now, _ in moves if not row.is_total),
        default=Decimal(0),
    )
    found = []
    for row, now, then in moves:
        new, old = now.number or Decimal(0), then.number or Decimal(0)
        change = Operation.CHANGE.apply(new, old)
        is_big = abs(new - old) >= MATERIAL * largest and (
            change is None or abs(change) >= BIG_MOVE
        )
        is_in_view = now.column in columns or len(pair.new.columns) == 1
        if (
            is_big
            and new != old
            and is_in_view
            and row not in told
            and not row.is_total
            and now.unit is not Unit.PERCENT
        ):
            name = f"{row} › {now.column}" if len(pair.new.columns) > 1 else row
            found.append((-abs(new - old), f"{name} went from {then.text} to {now.text}"))
    if found:
        yield f"not in the report: {listed([text for _, text in sorted(found)])}"


def _moves(pair: SheetPair, cast: Recast) -> Iterator[tuple[Heading, Cell, Cell]]:
    """Each cell of the report's period, with the one before it: in this table, or in the last."""
    sheet, now = pair.new, cast.now(Timeline(pair.old))
    before = cast.after(1).period(Timeline(pair.old))
    olds = {new: old for old, new in pair.counterparts.items()}
    for (row, column, period), cell in sheet.numbers.items():
        if period != now:
            continue
        if before:
            then = sheet.numbers.get(Address(row, column, before))
        elif row in olds and column in olds:
            then = pair.old.number(Address(olds[row], olds[column], pair.old.latest()))
        else:
            continue
        if then:
            yield row, cell, then
