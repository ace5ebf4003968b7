"""A chart's categories, and its series, are each some periods, some rows or a list of formulas."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from reteller.language.periods import Period
from reteller.query.aggregates import OverRows, Summary
from reteller.query.cast import Cast
from reteller.query.measures import Earlier, difference
from reteller.query.queries import Measure
from reteller.query.rankings import Top
from reteller.query.roles import Named
from reteller.query.selections import Selection
from reteller.query.timelines import Landmark, Last, Timeline, Window, YearToDate
from reteller.statements.charts.dates import is_same_period, moved_label, period_at, relabelled
from reteller.tables.labels import label_words
from reteller.tables.table import Heading


class Sight(NamedTuple):
    """A chart's two tables: the one that it was drawn from, and the one to draw it from."""

    before: Cast
    now: Cast
    timeline: Timeline


@dataclass(frozen=True)
class Tick:
    """One category, or one series."""

    label: str
    like: int | None = None  # the example's tick whose look it has
    measure: Measure | None = None
    row: Heading | None = None
    sum_of: Selection | None = None  # it stands for all these rows,
    less: Selection | None = None  # without these
    back: int = 0
    beyond: Period | None = None  # its period, if the table doesn't reach that far
    was: int | None = None  # the example's tick for the same period

    @property
    def is_before_the_table(self) -> bool:
        return bool(self.beyond) and self.back > 0

    def narrowed(self, measure: Measure, cast: Cast) -> tuple[Measure, Cast]:
        if self.beyond and isinstance(measure, Earlier) and measure.back is Landmark.YEAR:
            return measure.measure, cast.after(self.beyond.plus_months(-12))
        if self.sum_of:
            whole = OverRows(Summary.SUM, measure, self.sum_of)
            return difference(whole, replace(whole, rows=self.less)) if self.less else whole, cast
        cast = cast.for_row(self.row) if self.row else cast
        return measure, cast.after(self.back) if self.back else cast


class Axis(ABC):
    @abstractmethod
    def ticks(self, labels: Sequence[str], sight: Sight) -> list[Tick]:
        """`labels` are the example's."""


@dataclass(frozen=True)
class Formulas(Axis):
    """A measure for each label or, for a lone label that only names the other axis, none."""

    measures: tuple[Measure, ...] = ()

    def ticks(self, labels: Sequence[str], sight: Sight) -> list[Tick]:
        ticks = []
        for place, label in enumerate(labels):
            measure = self.measures[place] if self.measures else None
            rows = measure.find(Named) if measure else ()
            named = next((row for row in rows if row.heading.words == label_words(label)), None)
            row = sight.now[named] if named else None
            is_another = row and row.words != label_words(label)
            text = moved_label(label, sight.timeline, sight.before, sight.now)
            ticks.append(Tick(row.label if row and is_another else text, place, measure))
        return ticks


@dataclass(frozen=True)
class Rows(Axis):
    """Rows that aren't ranked keep the example's order, and new ones follow them."""

    rows: Selection
    reversed: bool = False
    then: tuple[Named, ...] = ()  # a total, say, which stays at the end
    sum_of: Selection | None = None  # a last tick is the sum of these rows,
    rest_of: Selection | None = None  # or of those of these that have no tick

    @property
    def is_ranked(self) -> bool:
        return isinstance(self.rows, Top)

    def ticks(self, labels: Sequence[str], sight: Sight) -> list[Tick]:
        places = {label_words(label): place for place, label in enumerate(labels)}
        old = self._rows(sight.before)
        if not all(row.words in places for row in old):  # the chart has its own names, or none
            places = {row.words: place for row, place in zip(old, range(len(labels)), strict=False)}
        rows = self._rows(sight.now)
        if not self.is_ranked:
            rows.sort(key=lambda row: places.get(row.words, len(labels)))
        rows += filter(None, (sight.now[role] for role in self.then))
        ticks = []
        for row in rows:
            place = places.get(row.words)
            ticks.append(Tick(row.label if place is None else labels[place], place, row=row))
        if whole := self.sum_of or self.rest_of:
            less = self.rows if self.rest_of else None
            ticks.append(Tick(labels[-1], len(labels) - 1, sum_of=whole, less=less))
        return ticks

    def _rows(self, cast: Cast) -> list[Heading]:
        """A top five of four rows is those four."""
        rows = self.rows.content(cast)
        if rows is None and isinstance(self.rows, Top):
            rows = self.rows.ranking.order(cast)
        return list(rows or ())[:: -1 if self.reversed else 1]


@dataclass(frozen=True)
class Periods(Axis):
    window: Window
    reversed: bool = False  # the newest comes first
    ahead: int = 0  # how many periods the example goes on for after the report's own

    def ticks(self, labels: Sequence[str], sight: Sight) -> list[Tick]:
        before, now, timeline = sight
        if not before.period(timeline) or not now.period(timeline):
            return []
        order = -1 if self.reversed else 1
        old = range(len(labels) - 1 - self.ahead, -1 - self.ahead, -1)
        backs, track = self._backs(len(labels), sight), now.track(timeline)
        periods = [period_at(now, timeline, back) for back in backs]
        texts = relabelled(labels[::order], [period_at(before, timeline, b) for b in old], periods)
        places = dict(zip(old[::order], range(len(labels)), strict=True))
        passed = _periods_passed(len(labels), sight)
        ticks = [
            Tick(
                text,
                places.get(back),
                back=back,
                beyond=None if period in track else period,
                was=None if passed is None else places.get(back - passed),
            )
            for text, back, period in zip(texts, backs, periods, strict=True)
        ]
        return ticks[::order]

    def _backs(self, count: int, sight: Sight) -> range:
        """How far back each period is, oldest first. A year with months to come stays whole."""
        if isinstance(self.window, Last):
            return range(self.window.count - 1 - self.ahead, -1 - self.ahead, -1)
        so_far = sight.now.so_far(sight.timeline)
        is_a_year = isinstance(self.window, YearToDate)
        if is_a_year:  # the chart may have more of the year than the table does
            backs = range(len(so_far) + count, -1, -1)
            so_far = [period_at(sight.now, sight.timeline, back) for back in backs]
        past = len(self.window.periods(so_far))
        ahead = max(0, count - past) if is_a_year and self.ahead > 0 else self.ahead
        return range(past - 1, -1 - ahead, -1)


def _periods_passed(most: int, sight: Sight) -> int | None:
    before, now, timeline = sight
    then = period_at(before, timeline, 0)
    return next((n for n in range(most) if is_same_period(period_at(now, timeline, n), then)), None)
