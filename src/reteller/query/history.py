"""How the period in hand stands against those before it: runs and records."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from reteller.language.periods import Period
from reteller.query.aggregates import history_of
from reteller.query.cast import Cast
from reteller.query.measures import COMPARISONS
from reteller.query.nodes import Naming
from reteller.query.queries import Measure, Query, Value
from reteller.query.timelines import AllPeriods, Window


class Stretch(NamedTuple):
    """How far back something holds, the period in hand included."""

    length: int
    since: Period | None  # the last period in which it didn't, if the table reaches so far back


class Streak(NamedTuple):
    now: Period
    sign: int
    run: Stretch  # with this sign
    absence: Stretch  # without this sign before the period in hand


class Extremes(NamedTuple):
    now: Period
    high: Stretch
    low: Stretch


Past = list[tuple[Period, Value[Decimal]]]


def _past(cast: Cast, measure: Measure, window: Window) -> Past:
    """Latest first, as far back as there are values without a break."""
    unbroken = takewhile(lambda pair: pair[1], reversed(history_of(cast, measure, window).items()))
    past = [(period, value) for period, value in unbroken if value]
    gaps = [(after.end - before.end).days for (after, _), (before, _) in pairwise(past)]
    # A weekend is no break, but a missing month is.
    return past[: 1 + sum(1 for _ in takewhile(lambda gap: gap <= 1.5 * min(gaps) + 4, gaps))]


def _stretch(past: Past, holds: Callable[[Decimal], bool]) -> Stretch:
    length = 1 + sum(1 for _ in takewhile(lambda pair: holds(pair[1].content), past[1:]))
    return Stretch(length, past[length][0] if length < len(past) else None)


def streak_in(past: Past) -> Value[Streak] | None:
    if not past:
        return None
    sign = int(past[0][1].content.compare(0))
    run = _stretch(past, lambda number: number.compare(0) == sign)
    absence = _stretch(past, lambda number: number.compare(0) != sign)
    told = past[: max(run.length, absence.length) + 1]
    cells = chain.from_iterable(value.cells for _, value in told)
    return Value(Streak(past[0][0], sign, run, absence), tuple(cells))


def extremes_in(past: Past) -> Value[Extremes] | None:
    if len(past) < 2:
        return None
    now, own = past[0][0], past[0][1].content

    def beating(comparison: str) -> Stretch:
        return _stretch(past, lambda number: COMPARISONS[comparison](own, number))

    high, low = beating(">"), beating("<")
    told = past[: max(high.length, low.length) + 1]
    cells = chain.from_iterable(value.cells for _, value in told)
    return Value(Extremes(now, high, low), tuple(cells))


@dataclass(frozen=True)
class StreakOf(Query[Streak]):
    """For how many periods a difference has had its sign."""

    difference: Measure

    def evaluate(self, cast: Cast) -> Value[Streak] | None:
        return streak_in(_past(cast, self.difference, AllPeriods()))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("run", self.difference)

    def gloss(self) -> str:
        return f"the run of periods with one sign of {self.difference.gloss()}"


@dataclass(frozen=True)
class ExtremesOf(Query[Extremes]):
    """Since when a measure is at its highest, and at its lowest."""

    measure: Measure
    window: Window = AllPeriods()  # noqa: RUF009 (frozen)

    def evaluate(self, cast: Cast) -> Value[Extremes] | None:
        return extremes_in(_past(cast, self.measure, self.window))

    def as_formula(self, naming: Naming) -> str:
        window = None if self.window == AllPeriods() else self.window
        return naming.call("record", self.measure, over=window)

    def gloss(self) -> str:
        return f"{self.measure.gloss()} against {self.window.gloss()}"
