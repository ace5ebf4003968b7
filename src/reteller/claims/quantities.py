"""All that a figure might stand for in one sheet: cells, shares, sums, and changes in them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from reteller.claims.aggregates import Aggregate, Summary
from reteller.claims.cues import Cue
from reteller.claims.expressions import (
    At,
    Computed,
    Constant,
    Number,
    Operation,
    Test,
    Times,
    difference,
)
from reteller.claims.scene import Evidence, Scene
from reteller.claims.series import FEW, NAMED, Search, Series
from reteller.claims.times import earlier_periods, locate
from reteller.claims.vocabulary import Hedge, Sort
from reteller.language.clauses import Kind
from reteller.language.periods import Period
from reteller.tables.table import Axis, Cell, Heading, Unit

UNLIKELY = -0.35  # a reading that only an agreeing value can carry
LIKELIEST = 0.3
THRESHOLDS = {Hedge.OVER: ">", Hedge.UNDER: "<", Hedge.AT_LEAST: ">=", Hedge.AT_MOST: "<="}


class Quantity(NamedTuple):
    expression: Number
    at: At
    series: Series
    prior: float  # how likely, before its value is looked at; 0 for the plain reading
    is_percent: bool = False
    is_amount: bool = False


class Quantities:
    def __init__(self, scene: Scene, cue: Cue, search: Search) -> None:
        self.scene, self.cue, self.search = scene, cue, search
        self.sheet, self.figure = search.index.sheet, cue.form.figure
        self.floor = -math.inf  # the score by words below which no reading can win any more
        self.as_percent = bool(self.figure.style.percent or cue.points)

    def __iter__(self) -> Iterator[Quantity]:
        best = self.search.best()
        periods = self._periods()
        for rank, series in enumerate(best):
            if series.score + LIKELIEST < self.floor:
                continue
            own = {hit.period for hit in self.search.hits if hit[:2] == (series.row, series.column)}
            is_dated = self.cue.period is not None and periods and max(periods.values()) > 0
            for period, prior in (
                ({} if is_dated else dict.fromkeys(own, UNLIKELY)) | periods
            ).items():
                for level in self._levels(series, period, prior, is_best=rank < 2):
                    yield from self._told(level)
        for period, prior in periods.items():
            for level in self._summaries(best, period, prior):
                yield from self._told(level)

    @property
    def _is_a_rate(self) -> bool:
        return not {"per", "times", "each"}.isdisjoint(self.scene.sentence.words)

    def _periods(self) -> dict[Period | None, float]:
        cue, sheet = self.cue, self.sheet
        if not sheet.periods:
            return {None: 0}
        if cue.period is not None:
            if found := locate(self.scene.mentions.periods[cue.period], sheet):
                return {found[0]: 0.2}
            if self.scene.evidence is not Evidence.PROOF:
                return {}
        periods: dict[Period | None, float] = {}
        for rank, length in enumerate(sheet.tracks):
            latest = sheet.latest(sheet.tracks[length][0])
            earlier = earlier_periods(sheet, latest)
            periods[latest] = (UNLIKELY if cue.is_earlier and earlier else 0) - 0.1 * rank
            for order, period in enumerate(earlier):
                periods[period] = (0 if cue.is_earlier else UNLIKELY) - 0.1 * (rank + order)
        return periods

    def _at(self, row: Heading, column: Heading, period: Period | None) -> At:
        of, sheet = self.scene.roles.of, self.sheet
        when = self.scene.roles.when(sheet, period)
        return At(of(sheet, Axis.ROW, row), of(sheet, Axis.COLUMN, column), when)

    def _levels(
        self, series: Series, period: Period | None, prior: float, *, is_best: bool
    ) -> Iterator[Quantity]:
        at = self._at(series.row, series.column, period)
        if not (cell := at.cell(self.scene.cast)):
            return
        is_percent = cell.unit in (Unit.PERCENT, Unit.LIKELY_PERCENT)
        for scaled, doubt in self._scales(at, cell):
            yield Quantity(scaled, scaled, series, prior + doubt, cell.unit is Unit.PERCENT)
        if not self.as_percent:
            return
        if cell.unit in (Unit.PLAIN, Unit.LIKELY_PERCENT):
            is_fraction = cell.number is not None and abs(cell.number) <= 1
            yield Quantity(at, at, series, prior + (0 if is_percent else UNLIKELY), is_percent=True)
            if is_fraction:
                yield Quantity(Times(at, 100), at, series, prior - 0.2, is_percent=True)
        if cell.unit is not Unit.PERCENT and (is_best or series.row_score > NAMED):
            for whole, doubt in self._wholes(series, at):
                share = Computed(Operation.SHARE, at, whole)
                yield Quantity(share, at, series, prior + doubt, is_percent=True)

    def _scales(self, at: At, cell: Cell) -> Iterator[tuple[At, float]]:
        yield at, 0
        scale = self.figure.style.scale
        if self.as_percent or cell.unit is Unit.PERCENT:
            return
        if scale and not cell.scale:
            for meant in range(max(1, scale - 2), scale + 2):
                yield replace(at, rescale=(0, meant)), -0.1 - 0.02 * abs(scale - meant)
        elif cell.scale and not scale:
            yield replace(at, rescale=(cell.scale, 0)), -0.2

    def _wholes(self, series: Series, at: At) -> Iterator[tuple[Number, float]]:
        """What a share may be of: a row or a column that the text names, or the total."""
        search, period = self.search, at.period.period if at.period else None
        doubt = -0.1 if search.has("share") or self.scene.context.wholes else UNLIKELY
        named = [
            name.row for i in self.scene.context.wholes for name in self.scene.mentions.names[i]
        ]
        totals = [row for row in search.rows if row.is_total and row.section == series.row.section]
        others = [*named, *totals[:2], *nlargest(2, search.rows, key=search.rows.__getitem__)]
        for row in dict.fromkeys([*others, self.sheet.rows[0]]):
            is_meant = row in (named or totals[:1])
            if row is not series.row:
                yield self._at(row, series.column, period), doubt + (0 if is_meant else UNLIKELY)
        if not totals and len(self.sheet.rows) > 1:
            yield Aggregate(Summary.SUM, at, at.row), doubt - 0.05
        for column, score in search.columns.items():
            if column is not series.column and (score > 0.3 or len(self.sheet.columns) <= FEW):
                yield (
                    self._at(series.row, column, period),
                    doubt + (-0.1 if score > NAMED else UNLIKELY),
                )

    def _summaries(
        self, best: list[Series], period: Period | None, prior: float
    ) -> Iterator[Quantity]:
        search = self.search
        averaged, summed = search.has("mean"), search.has("sum")
        is_of_one_row = search.names_a_row and len(self.scene.mentions.names) == 1
        if is_of_one_row and not (averaged or summed or self.figure.is_count or self._is_a_rate):
            return
        for series in list({s.column: s for s in reversed(best)}.values())[-2:]:
            row = series.row if not series.row.is_total else self.sheet.rows[0]
            at = self._at(row, series.column, period)
            cell = at.cell(self.scene.cast)
            is_percent = bool(cell) and cell is not None and cell.unit is Unit.PERCENT
            if len(self.sheet.rows) > 1 and (not self.as_percent or self.cue.is_amount or averaged):
                everyone = replace(series, row_score=-0.3 if search.names_a_row else 0.6)
                has_total = any(row.is_total for row in search.rows)
                kind = Summary.MEAN if averaged else Summary.SUM
                doubt = (
                    0.2 if averaged or (summed and not has_total) else UNLIKELY * has_total - 0.1
                )
                if averaged or not is_percent:
                    yield Quantity(
                        Aggregate(kind, at, at.row), at, everyone, prior + doubt, is_percent
                    )
                yield from self._groups(series, at, kind, prior)
            if at.period and (averaged or summed) and not self.cue.is_amount:
                over_time = Aggregate(Summary.MEAN if averaged else Summary.SUM, at, at.period)
                doubt = 0.1 if averaged and self.cue.period is None else UNLIKELY
                yield Quantity(over_time, at, series, prior + doubt, is_percent)
            yield from self._combined(series, period, prior)
            if self.figure.is_count and not self.cue.is_amount:
                yield from self._counts(series, at, prior)

    def _groups(self, series: Series, at: At, kind: Summary, prior: float) -> Iterator[Quantity]:
        """ "Fruit sold 40", where Fruit is what several rows have in a column of text."""
        for place, names in self.scene.mentions.names.items():
            own = [name for name in names if name.sheet is self.sheet]
            if len(own) > 1 and own[0].column and self.cue.nearness[place] > NAMED:
                member = replace(at, row=self.scene.roles.of(self.sheet, Axis.ROW, own[0].row))
                group = self.scene.roles.of(self.sheet, Axis.COLUMN, own[0].column)
                named = replace(series, row_score=0 if self.search.named else 1)
                yield Quantity(Aggregate(kind, member, member.row, group), member, named, prior)

    def _combined(self, series: Series, period: Period | None, prior: float) -> Iterator[Quantity]:
        """ "North and South together sold 12", and "$4 per order"."""
        rows = list(
            {r.words: r for r, near in reversed(self.search.named.items()) if near > NAMED}.values()
        )
        at = self._at(series.row, series.column, period)
        if 2 <= len(rows) <= FEW and not self.cue.is_paired:
            total: Number = self._at(rows[0], series.column, period)
            for row in rows[1:]:
                total = Computed(Operation.SUM, total, self._at(row, series.column, period))
            yield Quantity(
                total, at, series, prior + (0.15 if self.search.has("sum") else UNLIKELY)
            )
        if self._is_a_rate or self.search.has("mean"):
            for other in self._rivals(series, at):
                yield Quantity(
                    Computed(Operation.RATIO, at, other[0]), at, series, prior + UNLIKELY
                )
                yield Quantity(
                    Computed(Operation.RATIO, other[0], at), at, series, prior + UNLIKELY
                )

    def _counts(self, series: Series, at: At, prior: float) -> Iterator[Quantity]:
        """ "5 shops", "3 shops grew", "2 of the 5 shops sold more than 40"."""
        scene, place = self.scene, self.cue.place
        whole = next(
            (
                c
                for c in scene.cues
                if c.place - place in (2, 3) and scene.sentence.word(place + 1) == "of"
            ),
            self.cue,
        )
        counted = {
            word for i in scene.context.units[whole.place] for word in scene.context.stems(i)
        }
        if len(self.sheet.rows) < 2 or not counted & {
            *self.search.index.background,
            *series.row.section_words,
        }:
            return
        rows = replace(series, row_score=1, column_score=max(0.5, min(series.column_score, 1)))
        clause = scene.context.clauses[place]
        in_subject = clause.kind is Kind.CLAUSE and scene.sentence.word(place - 1) not in (
            "of",
            "the",
        )
        tests = list(self._tests(at, clause.places)) if in_subject else []
        if tests and self.search.named:  # it goes on to say which, and that list can't be rewritten
            return
        yield Quantity(
            Aggregate(Summary.COUNT, at, at.row), at, rows, prior + UNLIKELY * bool(tests)
        )
        for test in tests:
            yield Quantity(Aggregate(Summary.SUM, test, at.row), at, rows, prior + 0.1)

    def _tests(self, at: At, within: range) -> Iterator[Test]:
        for cue in self.scene.cues:
            if cue.place in within and cue.place > self.cue.place and cue.form.hedge in THRESHOLDS:
                yield Test(at, THRESHOLDS[cue.form.hedge], Constant(cue.form.figure.value))
        periods = earlier_periods(self.sheet, at.period.period if at.period else None)
        before = [replace(at, period=self.scene.roles.when(self.sheet, p)) for p in periods[:1]]
        if (
            not at.period and at.row.heading and len(self.sheet.columns) == 2
        ):  # This week, Last week
            others = (column for column in self.sheet.columns if column is not at.column.heading)
            before = [self._at(at.row.heading, column, None) for column in others]
        for move in self.scene.moves:
            if move.places[0] in within and before:
                yield Test(at, {1: ">", 0: "==", -1: "<"}[move.word.sign], before[0])

    def _told(self, level: Quantity) -> Iterator[Quantity]:
        """The level itself, and the changes in it, each as likely as the cue makes it."""
        cue, is_change = self.cue, level.series.is_change and level.expression is level.at
        if level.is_percent == self.as_percent and cue.points != 100:
            if is_change:
                yield level._replace(
                    prior=level.prior - 0.2 * (not cue.is_amount), is_amount=cue.is_amount
                )
            elif not cue.is_amount:
                yield level
            elif isinstance(level.expression, At):
                # "Food rose 4.8%", in a table of rates.
                is_a_rate = level.is_percent and not cue.points and len(self.sheet.columns) == 1
                yield level._replace(
                    prior=level.prior + (-0.2 if is_a_rate else 2 * UNLIKELY), is_amount=True
                )
        if level.series.score + level.prior + 2 * UNLIKELY * (not cue.is_amount) < self.floor:
            return
        if not cue.is_amount and (level.prior < -0.2 or level.series.score < 1):
            return
        doubt = (0 if cue.is_amount else 2 * UNLIKELY) + 2 * UNLIKELY * is_change
        for base, base_doubt in self._bases(level):
            amount = self._amount(level, base)
            if amount:
                prior = level.prior + doubt + base_doubt + amount[1]
                yield Quantity(amount[0], level.at, level.series, prior, is_amount=True)

    def _amount(self, level: Quantity, base: Number) -> tuple[Number, float] | None:
        gap = difference(level.expression, base)
        if self.cue.points:
            return (Times(gap, self.cue.points), 0) if level.is_percent else None
        if self.as_percent:
            change = Computed(Operation.CHANGE, level.expression, base)
            return change, 2 * UNLIKELY * level.is_percent
        told_in_points = self.scene.sentence.word(self.cue.place + 1) in ("point", "points")
        return (gap, 0) if not level.is_percent or told_in_points else None

    def _bases(self, level: Quantity) -> Iterator[tuple[Number, float]]:
        at, place = level.at, self.cue.base_period
        stated = (
            locate(self.scene.mentions.periods[place], self.sheet) if place is not None else None
        )
        if at.period:
            periods = [stated[0]] if stated else earlier_periods(self.sheet, at.period.period)
            if "year" in self.search.words and not stated:
                periods.reverse()
            for order, period in enumerate(periods):
                if period != at.period.period:
                    before = self.scene.roles.of(self.sheet, Axis.PERIOD, period)
                    yield level.expression.rebind({at.period: before}), -0.1 * order
        if level.prior > -0.2 and not stated:
            for other, doubt in self._rivals(level.series, at):
                swaps = {at.row: other.row, at.column: other.column}
                yield level.expression.rebind(swaps), doubt

    def _rivals(self, series: Series, at: At) -> Iterator[tuple[At, float]]:
        """Other columns and rows to hold it against: "5 over budget", "2 more than South"."""
        search, period = self.search, at.period.period if at.period else None
        dated = 0.15 * bool(period)
        for order, (column, score) in enumerate(search.columns.items()):
            is_close = score > 0.3 or (not period and len(self.sheet.columns) <= FEW)
            if column is not series.column and is_close and column.words:
                doubt = min(0, score - 0.5) / 3 - dated - 0.01 * order
                yield self._at(series.row, column, period), doubt
        move = self.cue.move
        compared = bool(
            move and (move.word.sort is Sort.COMPARING or "than" in self.scene.sentence.words)
        )
        for row in self.sheet.rows if len(self.sheet.rows) == 2 else list(search.named)[:FEW]:
            if row.words != series.row.words and row.section == series.row.section:
                yield (
                    self._at(row, series.column, period),
                    0.05 if compared and row in search.named else UNLIKELY,
                )
