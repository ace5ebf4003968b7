"""Stretches of the calendar, and how one moves when another does."""

from __future__ import annotations

import calendar
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

DAYS_A_MONTH = 30.44
# Periods without a year ("May", "week 12") are placed in this one: a leap year with 53 weeks.
NO_YEAR = 1604


class Period(NamedTuple):
    """Sorted by their ends. Both days are included."""

    end: date
    start: date

    @classmethod
    def of_months(cls, end: date, months: int) -> Period:
        return cls(end, add_months(end, -months) + timedelta(1))

    @classmethod
    def of_days(cls, end: date, days: int) -> Period:
        return cls(end, end - timedelta(days - 1))

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    @property
    def months(self) -> int:
        """Length in whole months, so that 13 weeks are a quarter; 0 for days and weeks."""
        return round(days / DAYS_A_MONTH) if (days := self.days) >= 28 else 0

    @property
    def length(self) -> tuple[int, int]:
        """Equal for periods that can follow one another in a series."""
        return (months, 0) if (months := self.months) else (0, self.days)

    @property
    def has_year(self) -> bool:
        return self.end.year > NO_YEAR + 100

    def holds(self, day: date) -> bool:
        return self.start <= day <= self.end

    def plus_months(self, months: int) -> Period:
        end = add_months(self.end, months)
        return Period.of_months(end, self.months) if self.months else Period.of_days(end, self.days)

    def plus_days(self, days: int) -> Period:
        return Period(self.end + timedelta(days), self.start + timedelta(days))

    def moved(self, old: Period, new: Period) -> Period:
        """This period, after the report's own has gone from `old` to `new`."""
        if not old.has_year and self.has_year:
            old, new = _dated_near(self, old, new)
        if self.end == old.end and self.length == old.length:
            return new
        if self.end == old.end and self.days == 1:
            return Period.of_days(new.end, 1)
        if self.end == old.end and old.days == 1 and not _is_month_end(old.end):
            return self.plus_days((new.end - old.end).days)
        if self.length == old.length and self.months and self.months != new.months:
            return Period.of_months(self.plus_months(_months_between(old, new)).end, new.months)
        if not self.months and not old.months:
            return self.plus_days((new.end - old.end).days)
        step = self.months if self.months in (3, 6, 12) and self.months > old.months else 1
        # A year or a quarter moves only when the report's period crosses into the next one.
        phase = _month_number(self) + 1
        steps = (_month_number(new) - phase) // step - (_month_number(old) - phase) // step
        return self.plus_months(steps * step)


def month_end(year: int, month: int) -> date:
    return date(year, month, calendar.monthrange(year, month)[1])


@lru_cache(maxsize=4096)
def add_months(day: date, months: int) -> date:
    """The end of a month stays the end of a month."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = month_end(year, month + 1)
    return last if _is_month_end(day) else last.replace(day=min(day.day, last.day))


def _is_month_end(day: date) -> bool:
    return day == month_end(day.year, day.month)


def _month_number(period: Period) -> int:
    """A year of 52 weeks that ends on 2 January ends, for this purpose, in December."""
    day = period.end - timedelta(7 if period.months else 0)
    return day.year * 12 + day.month


def _months_between(old: Period, new: Period) -> int:
    return _month_number(new) - _month_number(old)


def _dated_near(dated: Period, old: Period, new: Period) -> tuple[Period, Period]:
    """Give a table's yearless periods the text's year. Time goes forward."""
    years = dated.end.year - old.end.year
    if old.months:
        placed = old.plus_months(12 * years)
        return placed, placed.plus_months(_months_between(old, new) % 12)
    placed = dated if dated.length == old.length else old.plus_months(12 * years)
    days = (new.end - old.end).days
    return placed, placed.plus_days(days if days >= 0 else days % 364)
