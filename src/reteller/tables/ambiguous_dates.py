"""Dates that one label leaves in doubt, and its run settles: 02/01/2025, or "Sep 26"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from reteller.errors import TableError
from reteller.language.dates import NUMERIC_DATE, PeriodMention, date_orders, find_periods
from reteller.tables.cells import Grid, with_text

# The days from one date of a series to the next: a week, a fortnight, a month, a quarter, a year.
STEPS = ((7, 7), (14, 14), (28, 31), (89, 92), (365, 366))
ORDERS = ("day first", "month first")
MONTHLY_HEADING = re.compile(r"\b(?:month|quarter)s?\b", re.I)
SHORT_YEARS = range(15, 30)  # 30 and 31 are more often the ends of months

Mentions = dict[str, PeriodMention]  # by label


class DayOrMonthError(TableError):
    """Dates that the table leaves in doubt, and a text about it may settle."""


def numeric_dates(labels: Sequence[str], sheet: str, heading: str) -> Mentions:
    """Dates such as 03/04/2025, in the one order of day and month that suits them all."""
    readings = {label: orders for label in labels if (orders := date_orders(label.rstrip("* ")))}
    if not readings:
        return {}
    valid = [o for o in ORDERS if all(o in r for r in readings.values())]
    doubtful = [x for x, r in readings.items() if len({m.period() for m in r.values()}) > 1]
    if len(valid) > 1 and doubtful:
        days = {o: _days(orders[o] for orders in readings.values()) for o in valid}
        is_monthly = MONTHLY_HEADING.search(heading)
        firsts = [o for o in valid if is_monthly and all(day.day == 1 for day in days[o])]
        regular = [order for order in valid if _is_regular(days[order])]
        valid = firsts or regular or _a_week_apart(days)
        if len(valid) > 1:  # five days running are likelier than the 10th of five months
            valid = [o for o in valid if days[o][0].day == 1 or days[o][0].day != days[o][1].day]
    if not valid or (len(valid) > 1 and doubtful):
        raise DayOrMonthError(
            f"{sheet}: can't tell the day from the month in {(doubtful or list(readings))[0]!r}; "
            "write the dates as YYYY-MM-DD"
        )
    return {label: orders[valid[0]] for label, orders in readings.items()}


def in_one_order(found: Mentions, sheet: str, heading: str) -> Mentions:
    """The same for dates that stand among words: "Visits 9/1/2026", "Visits 10/1/2026"."""
    dates = list(dict.fromkeys(m.text for m in found.values() if date_orders(m.text)))
    settled = numeric_dates(dates, sheet, heading) if len(dates) > 1 else {}
    return {label: replace(settled.get(m.text, m), span=m.span) for label, m in found.items()}


def tells_of_months(prose: str) -> bool:
    """Read the other way, 4/1, 5/1 and 6/1 are days of January, which such a text doesn't name."""
    periods = [m.period() for m in find_periods(prose) if m.fields.keys() & {"month", "quarter"}]
    names_a_day = any(period.days == 1 and period.end.month == 1 for period in periods)
    return not names_a_day and any(period.end.month > 1 for period in periods)


def with_first_days(grid: Grid) -> Grid:
    """A header or a column whose dates can all be the first of a month has them as such."""
    columns = (_as_first_days(own, NUMERIC_DATE.match) for own in zip(*grid.body, strict=True))
    body = list(map(list, zip(*columns, strict=True)))
    return replace(grid, header=_as_first_days(grid.header, NUMERIC_DATE.search), body=body)


def _as_first_days(cells: Sequence[str], find: Callable[[str], re.Match[str] | None]) -> list[str]:
    dates = {c: found[0] for c in set(cells) if (found := find(c)) and date_orders(found[0])}
    readings = {cell: date_orders(text) for cell, text in dates.items()}
    for order in ORDERS:
        days = {c: own[order].period().end for c, own in readings.items() if order in own}
        if len(days) == len(readings) and all(day.day == 1 for day in days.values()):
            return [
                with_text(c, c.replace(dates[c], days[c].isoformat())) if c in days else c
                for c in cells
            ]
    return list(cells)


def with_short_years(found: Mentions) -> Mentions:
    """ "Nov 25, Dec 25, Jan 26" are months with their years, and no days."""
    months = {}
    for label, mention in found.items():
        fields = mention.fields
        if set(fields) == {"month", "day"} and fields["month"] < fields["day"]:
            digits = fields["day"].of(mention.text)
            if not digits.isdecimal() or int(digits) not in SHORT_YEARS:
                return found
            months[label] = replace(mention, fields={"month": fields["month"], "yy": fields["day"]})
    ends = _days(months.values())
    are_near = all((after - before).days <= 366 for before, after in pairwise(ends))
    return found | months if are_near and len({end.month for end in ends}) > 1 else found


def without_late_winters(found: Mentions) -> Mentions:
    """A year opens with its winter. Seasons that are listed in another order stay labels."""
    ends = list(dict.fromkeys(m.period().end for m in found.values() if "season" in m.fields))
    if ends in (sorted(ends), sorted(ends, reverse=True)) or all(e.month > 3 for e in ends):
        return found
    return {label: mention for label, mention in found.items() if "season" not in mention.fields}


def _days(mentions: Iterable[PeriodMention]) -> list[date]:
    return sorted({mention.period().end for mention in mentions})


def _a_week_apart(days: Mapping[str, Sequence[date]]) -> list[str]:
    """The orders in which they are. But 1/1 and 8/1 may as well be January and August."""
    if any(all(day.day == 1 for day in own) for own in days.values()):
        return []
    return [order for order, own in days.items() if len(own) == 2 and (own[1] - own[0]).days == 7]


def _is_regular(days: Sequence[date]) -> bool:
    gaps = [(after - before).days for before, after in pairwise(days)]
    # Working days skip from a Friday to a Monday.
    is_daily = all(
        g == 1 or (g, day.isoweekday()) == (3, 5) for g, day in zip(gaps, days, strict=False)
    )
    is_even = any(all(least <= gap <= most for gap in gaps) for least, most in STEPS)
    return len(gaps) > 1 and (is_daily or is_even)
