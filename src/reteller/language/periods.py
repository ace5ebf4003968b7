"""Stretches of the calendar, and how one moves when another does."""

from __future__ import annotations

import calendar
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

DAYS_A_MONTH = 30.44
# Periods without a year ("May", "week 12") are placed in this one: a leap year with 53 weeks.
NO_YEAR = 1604
# Stand-ins for "this week" and "last week" are placed around this one.
RELATIVE_YEAR = 1204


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

    @property
    def is_relative(self) -> bool:
        """A stand-in for a label such as "Previous": it has an order, but no date."""
        return abs(self.end.year - RELATIVE_YEAR) < 100

    def holds(self, day: date) -> bool:
        return self.start <= day <= self.end

    def plus_months(self, months: int) -> Period:
        end = add_months(self.end, months)
        return Period.of_months(end, self.months) if self.months else Period.of_days(end, self.days)

    def plus_days(self, days: int) -> Period:
        return Period(self.end + timedelta(days), self.start + timedelta(days))

    def moved(self, old: Period, new: Period) -> Period:
        """This period, after the report's own has gone from `old` to `new`."""
        if old.is_relative and not self.is_relative:
            return self  # such a table doesn't say how much time has passed
        if not old.has_year and self.has_year:
            old, new = _dated_near(self, old, new)
        if _is_last_years_week(self, old):
            return self.plus_days(-364).moved(old, new)
        by_months = _moves_by_months(old, new)
        if by_months and old.has_year and not self.has_year and self.days != 7:
            return _last_before(self, old.end).moved(old, new)  # February's length needs a year
        if self.end == old.end and self.length == old.length:
            return new
        if self.end == old.end and self.days == 1:
            return Period.of_days(new.end, 1)
        if self.end == old.end and old.days == 1 and not _is_month_end(old.end):
            return self.plus_days((new.end - old.end).days)
        if self.length == old.length and self.months and self.months != new.months:
            return Period.of_months(self.plus_months(_months_between(old, new)).end, new.months)
        if by_months and not self.months and not _is_week(self):
            months = _months_between(old, new)
            return Period(add_months(self.end, months), add_months(self.start, months))
        if not self.months and not old.months:
            return self.plus_days((new.end - old.end).days)
        if self.end == old.end and old.months == 1 and _is_year_to_date(self):
            return Period(new.end, date(new.end.year, 1, 1))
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


def _is_year_to_date(period: Period) -> bool:
    """From January, and neither a quarter, a half nor the whole year."""
    return (period.start.month, period.start.day) == (1, 1) and period.months not in (
        0,
        1,
        3,
        6,
        12,
    )


def _is_week(period: Period) -> bool:
    """Seven days that are not simply the first of their month."""
    return period.days == 7 and period.start.day > 1


def _is_last_years_week(week: Period, old: Period) -> bool:
    """Week 52, named in a report of week 1, where neither has a year."""
    if week.has_year or not week.days == old.days == 7:
        return False
    year, number, weekday = week.end.isocalendar()
    return (year, weekday) == (NO_YEAR, 7) and number < 53 and (week.end - old.end).days > 182


def _moves_by_months(old: Period, new: Period) -> bool:
    """From one month's end to another's. Weeks that happen to end there still move by days."""
    is_weekly = old.days > 1 and not old.months
    return old != new and not is_weekly and _is_month_end(old.end) and _is_month_end(new.end)


def _last_before(yearless: Period, day: date) -> Period:
    """The same days of the calendar, in the latest year in which they have begun by `day`."""
    has_begun = (yearless.start.month, yearless.start.day) <= (day.month, day.day)
    months = 12 * (day.year - (not has_begun) - yearless.start.year)
    return Period(add_months(yearless.end, months), add_months(yearless.start, months))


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
