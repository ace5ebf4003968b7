"""A plot says how each value of a chart comes from a table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from reteller.documents.charts import ChartData, Values
from reteller.language.periods import Period
from reteller.query.cast import Cast
from reteller.query.queries import Measure
from reteller.query.timelines import Timeline
from reteller.statements.charts.axes import Axis, Formulas, Sight, Tick

NOISE = Decimal("1e-9")  # of its size: how far a spreadsheet's float may be from the true value


class Point(NamedTuple):
    measure: Measure
    scope: Cast


def point_at(measure: Measure, ticks: Iterable[Tick], cast: Cast) -> Point:
    point = Point(measure, cast)
    for tick in sorted(ticks, key=lambda own: bool(own.sum_of)):
        point = Point(*tick.narrowed(*point))
    return point


@dataclass(frozen=True)
class Plot:
    categories: Axis
    series: Axis
    values: Measure | None = None  # where neither axis has formulas
    # Where the table is a later one than the chart's own, the period that the chart was of.
    then: Period | None = field(default=None, compare=False)

    @property
    def measures(self) -> Sequence[Measure]:
        axes = (axis for axis in (self.categories, self.series) if isinstance(axis, Formulas))
        return [*filter(None, [self.values]), *(own for axis in axes for own in axis.measures)]

    @property
    def timeline(self) -> Timeline | None:
        return next((own for measure in self.measures for own in measure.timelines()), None)

    def ticks(self, data: ChartData, before: Cast, now: Cast) -> tuple[list[Tick], list[Tick]]:
        """The series and the categories that the example's `data` has in another table."""
        if not self.timeline:
            return [], []
        sight = Sight(before, now, self.timeline)
        return self.series.ticks(data.names, sight), self.categories.ticks(data.categories, sight)

    def gives_the_labels(self, data: ChartData, cast: Cast) -> bool:
        """From the table that the chart was drawn from."""
        labels = [[tick.label for tick in ticks] for ticks in self.ticks(data, cast, cast)]
        return labels == [list(data.names), list(data.categories)]

    def point(self, series: Tick, category: Tick, cast: Cast) -> Point:
        measure = series.measure or category.measure or self.measures[0]
        return point_at(measure, (series, category), cast)


Plots = Mapping[int, Plot]  # by their charts' places in the document


def places_of(values: Values) -> int:
    """The most decimal places that any of them has."""
    exponents = (value.normalize().as_tuple().exponent for value in values if value)
    return max([0, *(-int(exponent) for exponent in exponents)])


def leeway(value: Decimal, places: int) -> Decimal:
    return max(Decimal(5).scaleb(-places - 1), abs(value) * NOISE)


def agrees(drawn: Decimal | None, value: Decimal | None, places: int) -> bool:
    """A period to come may be drawn as zero."""
    if drawn is None or value is None:
        return value is None and not drawn
    return abs(drawn - value) <= leeway(drawn, places)
