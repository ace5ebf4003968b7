"""Queries that give a period: one of a timeline's, a sheet's own date, the date of a peak."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from reteller.language.dates import date_orders, find_periods
from reteller.language.period_spellings import MONTHS
from reteller.language.periods import Period
from reteller.query.aggregates import OverPeriods, Summary, history_of
from reteller.query.cast import Cast
from reteller.query.nodes import Naming
from reteller.query.queries import Measure, OnTimeline, Query, Value
from reteller.query.tallies import Tally, extreme_record
from reteller.query.timelines import SAME_END, Back, Timeline, back_gloss, back_option
from reteller.tables.table import Sheet


def dated(cast: Cast, timeline: Timeline, period: Period | None) -> Value[Period] | None:
    """With the cell that holds the period's label."""
    sheet = cast.sheet(timeline.sheet)
    if not sheet or not period or period.is_relative:
        return None
    cell = sheet.periods.get(period)
    return Value(period, (cell,) if cell else ())


@dataclass(frozen=True)
class When(Query[Period], OnTimeline):
    timeline: Timeline
    back: Back = 0

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        scope = cast.after(self.back) if self.back else cast
        return dated(cast, self.timeline, scope.period(self.timeline))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("period", back=back_option(self.back), **self.timeline.options(naming))

    def gloss(self) -> str:
        return f"the date {back_gloss(self.back)}" if self.back else "the report's period"


@dataclass(frozen=True)
class LastPeriod(Query[Period], OnTimeline):
    """Where the timeline ends, forecasts included."""

    timeline: Timeline

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        track = cast.track(self.timeline)
        return dated(cast, self.timeline, track[-1] if track else None)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("last_period", **self.timeline.options(naming))

    def gloss(self) -> str:
        return "the table's last period"


@dataclass(frozen=True)
class AsOf(Query[Period]):
    """The date in a sheet's title, or in a column that holds no other."""

    sheet: Sheet

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        sheet = cast.sheet(self.sheet)
        return Value(sheet.as_of[0], sheet.as_of[1:]) if sheet and sheet.as_of else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call("as_of", sheet=naming.sheet(self.sheet))

    def gloss(self) -> str:
        return "the table's own date"


@dataclass(frozen=True)
class DateOf(Query[Period]):
    """When an extreme was reached."""

    extreme: OverPeriods | Tally

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        timeline = next(self.extreme.timelines())
        if isinstance(self.extreme, OverPeriods):
            history = history_of(cast, self.extreme.measure, self.extreme.window)
            values = {period: value.content for period, value in history.items() if value}
            find = min if self.extreme.summary is Summary.MIN else max
            return dated(cast, timeline, find(values, key=values.__getitem__) if values else None)
        sheet, index = cast.sheet(timeline.sheet), extreme_record(cast, self.extreme)
        if not sheet or index is None:
            return None
        periods, codes = sheet.records.periods()
        return dated(cast, timeline, periods[codes[index]] if codes[index] >= 0 else None)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("date_of", self.extreme)

    def gloss(self) -> str:
        return f"the date of {self.extreme.gloss()}"


@dataclass(frozen=True)
class DateIn(Query[Period]):
    """The date in a cell of text. `is_day_first` settles 03/04/2025."""

    text: Query[str]
    is_day_first: bool = False

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        if not (value := self.text.evaluate(cast)):
            return None
        orders = date_orders(value.content)
        written = None if orders else next(iter(find_periods(value.content, label=True)), None)
        only = next(iter(orders.values()), written)  # 14/11 can be read in one way
        mention = orders.get("day first" if self.is_day_first else "month first", only)
        return Value(mention.period(), value.cells) if mention else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call("date_in", self.text, day_first=self.is_day_first)

    def gloss(self) -> str:
        return f"the date in {self.text.gloss()}"


@dataclass(frozen=True)
class MonthsSoFar(Measure, OnTimeline):
    """The 5 of "five months into the year"."""

    timeline: Timeline
    first_month: int = 1

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        if not (value := dated(cast, self.timeline, cast.period(self.timeline))):
            return None
        month = (value.content.end - SAME_END).month
        return Value(Decimal((month - self.first_month) % 12 + 1), value.cells)

    def as_formula(self, naming: Naming) -> str:
        month = self.first_month if self.first_month > 1 else None
        return naming.call("months_so_far", first_month=month, **self.timeline.options(naming))

    def gloss(self) -> str:
        return f"the number of months from {MONTHS[self.first_month - 1]} to the report's period"


@dataclass(frozen=True)
class Days(Measure, OnTimeline):
    """By which a month's total becomes so much "a day"."""

    timeline: Timeline

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        value = dated(cast, self.timeline, cast.period(self.timeline))
        return Value(Decimal(value.content.days), value.cells) if value else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call("days", **self.timeline.options(naming))

    def gloss(self) -> str:
        return "the number of days in the period"
