"""All that a figure might stand for in one sheet: levels and summaries, and changes in them."""

from __future__ import annotations

import math
from collections.abc import Iterator

from reteller.language.periods import Period
from reteller.query.expressions import At, Computed, Number, Operation, Times, difference
from reteller.query.times import earlier_periods, locate
from reteller.reading.levels import levels
from reteller.reading.probe import (
    CUED,
    DOUBTFUL,
    FAR_FETCHED,
    SECOND_BEST,
    UNLIKELY,
    Probe,
    Quantity,
)
from reteller.reading.scene import Evidence
from reteller.reading.summaries import summaries
from reteller.tables.table import Axis

LIKELIEST = 0.3  # no prior is higher


class Quantities:
    def __init__(self, probe: Probe) -> None:
        self.probe, self.scene, self.cue, self.sheet = probe, probe.scene, probe.cue, probe.sheet
        self.floor = -math.inf  # the reader raises it to the score below which nothing can win

    def __iter__(self) -> Iterator[Quantity]:
        search = self.probe.search
        best, periods = search.best(), self._periods()
        is_dated = CUED in periods.values()
        for rank, series in enumerate(best):
            if series.score + LIKELIEST < self.floor:
                continue
            hits = (
                hit for hit in search.hits if (hit.row, hit.column) == (series.row, series.column)
            )
            by_value = {} if is_dated else {hit.period: UNLIKELY for hit in hits}
            for period, prior in (by_value | periods).items():
                at = self.probe.at(series.row, series.column, period)
                for level in levels(self.probe, series, at, prior, is_best=rank < 2):
                    yield from self._told(level)
        for period, prior in periods.items():
            for summary in summaries(self.probe, best, period):
                yield from self._told(summary._replace(prior=summary.prior + prior))

    def _periods(self) -> dict[Period | None, float]:
        """The one that the text states, or else the latest and those before it."""
        cue, sheet = self.cue, self.sheet
        if not sheet.periods:
            return {None: 0}
        stated = (
            self.scene.column_period
            if cue.period is None
            else self.scene.mentions.periods[cue.period]
        )
        if stated:
            if found := locate(stated, sheet):
                return {found[0]: CUED}
            if self.scene.evidence is not Evidence.PROOF:
                return {}
        periods: dict[Period | None, float] = {}
        for rank, track in enumerate(sheet.tracks.values()):
            latest = sheet.latest(track[0])
            earlier = earlier_periods(sheet, latest)
            periods[latest] = (UNLIKELY if cue.is_earlier and earlier else 0) + SECOND_BEST * rank
            is_a_year_ago = cue.is_earlier and "year" in self.probe.search.words
            for order, period in enumerate(earlier[:: -1 if is_a_year_ago else 1]):
                periods[period] = (0 if cue.is_earlier else UNLIKELY) + SECOND_BEST * (rank + order)
        return periods

    def _told(self, level: Quantity) -> Iterator[Quantity]:
        """The level itself, and the changes in it, each as likely as the cue makes it."""
        cue, is_a_change = self.cue, level.series.is_change and level.expression is level.at
        if level.is_percent == self.probe.as_percent and cue.points != 100:
            yield from self._as_it_stands(level, is_a_change=is_a_change)
        uncued = 0 if cue.is_amount else FAR_FETCHED
        is_remote = not cue.is_amount and (level.prior < DOUBTFUL or level.series.score < 1)
        if is_remote or level.score + uncued < self.floor:
            return
        for base, doubt in self._bases(level):
            if amount := self._amount(level, base):
                prior = level.prior + uncued + FAR_FETCHED * is_a_change + doubt + amount[1]
                yield Quantity(amount[0], level.at, level.series, prior, is_amount=True)

    def _as_it_stands(self, level: Quantity, *, is_a_change: bool) -> Iterator[Quantity]:
        if not self.cue.is_amount:
            yield level._replace(prior=level.prior + DOUBTFUL * is_a_change)
        elif is_a_change:
            yield level._replace(is_amount=True)
        elif isinstance(level.expression, At):  # "Food rose 4.8%", in a table of rates
            is_a_rate = level.is_percent and not self.cue.points and len(self.sheet.columns) == 1
            doubt = DOUBTFUL if is_a_rate else FAR_FETCHED
            yield level._replace(prior=level.prior + doubt, is_amount=True)

    def _amount(self, level: Quantity, base: Number) -> tuple[Number, float] | None:
        gap = difference(level.expression, base)
        if self.cue.points:
            return (Times(gap, self.cue.points), 0) if level.is_percent else None
        if self.probe.as_percent:
            return Computed(
                Operation.CHANGE, level.expression, base
            ), FAR_FETCHED * level.is_percent
        told_in_points = self.scene.sentence.word(self.cue.place + 1) in ("point", "points")
        return (gap, 0) if not level.is_percent or told_in_points else None

    def _bases(self, level: Quantity) -> Iterator[tuple[Number, float]]:
        """What a change may be from."""
        at, place, mentions = level.at, self.cue.base_period, self.scene.mentions
        stated = None if place is None else locate(mentions.periods[place], self.sheet)
        periods = [stated[0]] if stated else earlier_periods(self.sheet, at.when)
        if "year" in self.probe.search.words:
            periods.reverse()
        for order, period in enumerate(periods):
            if at.period and period != at.when:
                before = self.scene.roles.of(self.sheet, Axis.PERIOD, period)
                yield level.expression.rebind({at.period: before}), SECOND_BEST * order
        if level.prior > DOUBTFUL and not stated:
            for other, doubt in self.probe.rivals(level.series, at.when):
                yield level.expression.rebind({at.row: other.row, at.column: other.column}), doubt
