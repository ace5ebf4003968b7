"""Which of a table's periods a text means."""

from __future__ import annotations

from datetime import timedelta
from weakref import WeakKeyDictionary

from reteller.language.dates import PeriodMention
from reteller.language.periods import NO_YEAR, Period
from reteller.tables.table import Sheet

SAME_END = timedelta(7)  # a quarter of 13 weeks ends within a week of the calendar's


_LOCATED: WeakKeyDictionary[Sheet, dict[str, tuple[Period, Period] | None]] = WeakKeyDictionary()


def locate(mention: PeriodMention, sheet: Sheet) -> tuple[Period, Period] | None:
    """The sheet's period that fits best, and the mention's own, given a year if it has none."""
    known = _LOCATED.setdefault(sheet, {})
    if mention.text not in known:
        known[mention.text] = _best_fit(mention, sheet)
    return known[mention.text]


def _best_fit(mention: PeriodMention, sheet: Sheet) -> tuple[Period, Period] | None:
    best: tuple[float, Period, Period] | None = None
    readings: dict[int, Period | None] = {}
    for period in reversed(sheet.periods):
        if period.end.year not in readings:
            readings[period.end.year] = _in_year(mention, period)
        said = readings[period.end.year]
        if mention.is_weekday:
            fit = float(period.days == 1 and bool(said) and mention.print(period) == mention.text)
        else:
            fit = _fit(said, period) if said else 0
        fit -= 0.01 * (period in sheet.forecasts)
        if said and fit > (best[0] if best else 0):
            best = fit, period, period if mention.is_weekday else said
    if not best:
        return None
    return best[1], mention.period() if mention.has_year else best[2]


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


def earlier_periods(sheet: Sheet, period: Period | None) -> list[Period]:
    """What a change may be measured from: the period before, and the same a year before."""
    if not period or period not in sheet.periods:
        return []
    track, place = sheet.tracks[period.length], sheet.place(period)
    year_ago = period.plus_months(-12).end
    same = [p for p in track[max(0, place - 54) : place] if abs(p.end - year_ago) <= timedelta(3)]
    return list(dict.fromkeys([*track[max(0, place - 1) : place], *same[-1:]]))


def own_period(mentions: list[PeriodMention]) -> Period | None:
    """The period that a text is about, for want of its table: the latest of those it dwells on."""
    dated = [m.period() for m in mentions if m.has_year]
    if dated:
        return max(dated, key=lambda period: (period.end, -period.days))
    return next((m.period(NO_YEAR) for m in mentions if not m.is_weekday), None)
