"""A sum, mean, count, median or extreme, over a selection of rows or a window of periods."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from itertools import chain

from reteller.language.periods import Period
from reteller.query.cast import Cast
from reteller.query.nodes import Naming
from reteller.query.queries import Measure, Value
from reteller.query.selections import Peers, Selection, cells_of, measured, row_values
from reteller.query.timelines import Window


class Summary(Enum):
    SUM = "sum"
    MEAN = "mean"
    COUNT = "count"
    MEDIAN = "median"
    MAX = "max"
    MIN = "min"
    DISTINCT = "distinct"

    def of(self, numbers: Sequence[Decimal]) -> Decimal | None:
        if self in (Summary.COUNT, Summary.DISTINCT):
            return Decimal(len(numbers if self is Summary.COUNT else set(numbers)))
        if self is Summary.SUM:
            return sum(numbers, Decimal(0))
        if not numbers:
            return None
        if self is Summary.MEAN:
            return sum(numbers, Decimal(0)) / len(numbers)
        if self is Summary.MEDIAN:
            return statistics.median(numbers)
        return max(numbers) if self is Summary.MAX else min(numbers)

    @property
    def noun(self) -> str:
        names = {"max": "highest", "min": "lowest", "distinct": "number of different values"}
        return names.get(self.value, self.value)

    @property
    def needs_every_value(self) -> bool:
        """A sum with a gap is no sum."""
        return self in (Summary.SUM, Summary.MEAN, Summary.MEDIAN)

    def working(self, value: Value[Decimal] | None) -> str:
        return f"{value.content:,.10g} ({self.noun} of {len(value.cells):,} cells)" if value else ""


@dataclass(frozen=True)
class OverRows(Measure):
    provides_each = True

    summary: Summary
    measure: Measure
    rows: Selection

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        return cast.once((self, cast.steps), lambda: self._summarised(cast))

    def _summarised(self, cast: Cast) -> Value[Decimal] | None:
        measuring = row_values if self.summary.needs_every_value else measured
        rows, values = self.rows.content(cast), measuring(cast, self.measure, self.rows)
        if rows is None or values is None:
            return None
        if len(values) < len(rows) and (self.summary.needs_every_value or not values):
            return None
        result = self.summary.of([value.content for value in values.values()])
        return None if result is None else Value(result, cells_of(values))

    def as_formula(self, naming: Naming) -> str:
        first = next(self.measure.timelines(), None)
        is_implied = first and self.rows == Peers(first.sheet)
        return naming.call(self.summary.value, self.measure, over=None if is_implied else self.rows)

    def gloss(self) -> str:
        return f"the {self.summary.noun} of {self.measure.gloss()} over {self.rows.gloss()}"

    def working(self, cast: Cast) -> str:
        return self.summary.working(self.evaluate(cast))


@dataclass(frozen=True)
class RowCount(Measure):
    rows: Selection

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        if not (value := self.rows.evaluate(cast)):
            return None
        labels = tuple(row.cell for row in value.content if row.cell)
        return Value(Decimal(len(value.content)), value.cells or labels)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("count", self.rows)

    def gloss(self) -> str:
        return f"the number of {self.rows.gloss().removeprefix('the ')}"

    def working(self, cast: Cast) -> str:
        return Summary.COUNT.working(self.evaluate(cast))


@dataclass(frozen=True)
class OverPeriods(Measure):
    summary: Summary
    measure: Measure
    window: Window

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        history = history_of(cast, self.measure, self.window)
        values = [value for value in history.values() if value]
        if not values or (len(values) < len(history) and self.summary.needs_every_value):
            return None
        result = self.summary.of([value.content for value in values])
        cells = tuple(chain.from_iterable(value.cells for value in values))
        return None if result is None else Value(result, cells)

    def as_formula(self, naming: Naming) -> str:
        return naming.call(self.summary.value, self.measure, over=self.window)

    def gloss(self) -> str:
        return f"the {self.summary.noun} of {self.measure.gloss()} over {self.window.gloss()}"

    def working(self, cast: Cast) -> str:
        return self.summary.working(self.evaluate(cast))


def history_of(cast: Cast, measure: Measure, window: Window) -> dict[Period, Value[Decimal] | None]:
    """The measure in each period of the window, oldest first."""
    timeline = next(measure.timelines(), None)
    so_far = cast.so_far(timeline) if timeline else ()
    periods = window.periods(so_far) if so_far else ()
    return {period: measure.evaluate(cast.after(period)) for period in periods}
