"""Which of a table's periods a text means."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress

from reteller.language.dates import PeriodMention
from reteller.language.periods import NO_YEAR, Period
from reteller.query.timelines import SAME_END


def locate(
    mention: PeriodMention, periods: Sequence[Period], forecasts: Collection[Period] = ()
) -> Period | None:
    """The period that fits best; of those that fit alike, the latest that is no forecast."""
    best: tuple[float, bool, Period] | None = None
    readings: dict[int, Period | None] = {}
    for period in (period for period in periods if not period.is_relative):
        if period.end.year not in readings:
            readings[period.end.year] = _in_year(mention, period)
        if mention.is_weekday or mention.is_day_of_month:
            fit = float(period.days == 1 and mention.print(period) == mention.text)
        else:
            fit = _fit(said, period) if (said := readings[period.end.year]) else 0
        if fit and (not best or (fit, period not in forecasts, period) > best):
            best = fit, period not in forecasts, period
    return best[2] if best else None


def said_near(mention: PeriodMention, anchor: Period) -> Period:
    """The mention's own period. One without a year is given the nearest to `anchor`."""
    if mention.has_year:
        return mention.period()
    options = []
    for year in range(anchor.end.year - 1, anchor.end.year + 2):
        with suppress(ValueError):  # 29 February, or week 53
            options.append(mention.period(year))
    return min(options, key=lambda said: abs(said.end - anchor.end), default=mention.period())


def _in_year(mention: PeriodMention, period: Period) -> Period | None:
    try:
        said = mention.period(period.end.year)
        if said.has_year and not period.has_year and said.months != 12:
            return said.plus_months(12 * (period.end.year - said.end.year))
    except ValueError:  # 29 February, or week 53
        return None
    return said


def _fit(said: Period, period: Period) -> float:
    if said.length == period.length:
        if said == period or (said.months and abs(said.end - period.end) <= SAME_END):
            return 5
        if said.months == 12 and period.end.month > 2:  # a fiscal year is named for its end
            return 4 * (said.end.year == period.end.year)
        shared = (min(said.end, period.end) - max(said.start, period.start)).days + 1
        return 4 * shared / said.days if 2 * shared > said.days else 0
    if said.end == period.end and 1 in (said.days, period.days):
        return 3 + 1 / period.days
    if period.days == 1 and said.holds(period.end):
        return 2
    is_a_week = period.days == 7 and said.days == 1
    return 1 if is_a_week and period.holds(said.end) else 0


def own_period(mentions: list[PeriodMention]) -> Period | None:
    """The period that a text is about, for want of its table: the latest of those it dwells on."""
    dated = [m.period() for m in mentions if m.has_year]
    if dated:
        return max(dated, key=lambda period: (period.end, -period.days))
    return next((m.period(NO_YEAR) for m in mentions if not m.is_weekday), None)
