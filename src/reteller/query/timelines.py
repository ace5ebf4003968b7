"""Runs of periods, steps back along one, and windows on one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum

from reteller.language.period_spellings import MONTHS
from reteller.language.periods import Period
from reteller.query.nodes import Naming, Node
from reteller.tables.records import Grain
from reteller.tables.table import Sheet

SAME_END = timedelta(7)  # a quarter of 13 weeks ends within a week of the calendar's
SAME_WEEK = timedelta(3)


@dataclass(frozen=True)
class Timeline:
    """A sheet's periods of one length or, with `per`, its dates grouped into longer ones."""

    sheet: Sheet
    track: int = 0  # among the lengths, shortest first
    per: Grain | None = None

    def options(self, naming: Naming) -> dict[str, object]:
        track = self.track + 1 if self.track else None
        return {"per": self.per, "track": track, "sheet": naming.sheet(self.sheet)}


class Landmark(Enum):
    YEAR = "year"
    YEAR_END = "year end"
    FIRST = "first"


Back = int | Landmark  # a number of periods, negative for a later one
Step = Back | Period
GLOSSES = {
    Landmark.YEAR: "a year earlier",
    Landmark.YEAR_END: "at the end of last year",
    Landmark.FIRST: "in the first period",
}


def back_option(back: Back) -> int | str | None:
    return back.value if isinstance(back, Landmark) else back or None


def back_gloss(back: Back) -> str:
    if isinstance(back, Landmark):
        return GLOSSES[back]
    way = "earlier" if back > 0 else "later"
    return f"a period {way}" if abs(back) == 1 else f"{abs(back)} periods {way}"


def stepped(track: Sequence[Period], period: Period, step: Step) -> Period | None:
    """Where a step from one of the track's periods leads, if the track reaches there."""
    if isinstance(step, Period):
        return _matching(track, step)
    if step is Landmark.FIRST:
        return track[0]
    if step is Landmark.YEAR:
        found = _ending_near(track, period.plus_months(-12))
        return None if found == period else found
    if step is Landmark.YEAR_END:
        return next((p for p in reversed(track) if p.end.year == period.end.year - 1), None)
    index = bisect_left(track, period) - step
    return track[index] if 0 <= index < len(track) else None


def _ending_near(track: Sequence[Period], target: Period) -> Period | None:
    leeway = SAME_END if target.months else SAME_WEEK
    index = bisect_left(track, target.end - leeway, key=lambda period: period.end)
    close = [p for p in track[index : index + 8] if abs(p.end - target.end) <= leeway]
    return min(close, key=lambda period: abs(period.end - target.end), default=None)


def _matching(track: Sequence[Period], period: Period) -> Period | None:
    """The same period on another sheet's track."""
    index = bisect_left(track, period.end, key=lambda other: other.end)
    if index < len(track) and track[index].holds(period.end):
        return track[index]
    return _ending_near(track, period) if period.months else None


class Window(Node, ABC):
    @abstractmethod
    def periods(self, so_far: Sequence[Period]) -> Sequence[Period]:
        """Those of `so_far` that it covers; none, if they are too few to fill it."""


@dataclass(frozen=True)
class AllPeriods(Window):
    def periods(self, so_far: Sequence[Period]) -> Sequence[Period]:
        return so_far

    def as_formula(self, naming: Naming) -> str:
        return "periods()"

    def gloss(self) -> str:
        return "all periods"


@dataclass(frozen=True)
class Last(Window):
    count: int

    def periods(self, so_far: Sequence[Period]) -> Sequence[Period]:
        return so_far[-self.count :] if len(so_far) >= self.count else ()

    def as_formula(self, naming: Naming) -> str:
        return naming.call("last", self.count)

    def gloss(self) -> str:
        return f"the last {self.count} periods"


@dataclass(frozen=True)
class YearToDate(Window):
    first_month: int = 1

    def periods(self, so_far: Sequence[Period]) -> Sequence[Period]:
        def year(period: Period) -> int:
            day = period.end - (SAME_END if period.months else timedelta())
            return day.year - (day.month < self.first_month)

        within = [period for period in so_far if year(period) == year(so_far[-1])]
        opening = within[0].start + SAME_END
        is_whole = len(within) < len(so_far) or opening.month == self.first_month
        return within if is_whole else ()

    def as_formula(self, naming: Naming) -> str:
        month = self.first_month if self.first_month > 1 else None
        return naming.call("year_to_date", first_month=month)

    def gloss(self) -> str:
        opening = f", from {MONTHS[self.first_month - 1]}" * (self.first_month > 1)
        return f"the year to date{opening}"


@dataclass(frozen=True)
class Since(Window):
    first: Period
    text: str  # the period, as written

    def periods(self, so_far: Sequence[Period]) -> Sequence[Period]:
        if so_far[0].start > self.first.end:
            return ()
        return [period for period in so_far if period.end >= self.first.start]

    def as_formula(self, naming: Naming) -> str:
        return naming.call("since", self.text)

    def gloss(self) -> str:
        return f"the periods since {self.text}"
