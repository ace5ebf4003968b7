"""Plain words for a period and for a number of periods, where the example has none to follow."""

from __future__ import annotations

from reteller.language.dates import PeriodMention, find_periods
from reteller.language.numbers import spell
from reteller.language.period_spellings import MONTHS
from reteller.language.periods import Period
from reteller.query.history import Stretch

NOUNS = {1: "month", 3: "quarter", 6: "half-year", 12: "year"}
LONGEST_SPELLED = 12  # the greatest number of periods that is written in words
NEARLY_A_YEAR = 330  # days; a date from further back needs its year


def period_noun(now: Period, since: Period | None, length: int) -> str:
    """ "week", also where a table gives each week by one of its days."""
    if now.months:
        return NOUNS.get(now.months, "period")
    days = round((now.end - since.end).days / length) if since else now.days
    return {1: "day", 7: "week"}.get(days, "period")


def count_words(count: int) -> str:
    return spell(count) if count <= LONGEST_SPELLED else str(count)


def length_words(stretch: Stretch, now: Period, noun: str = "") -> str:
    """ "in five months", or "in at least five months" where the table ends there."""
    noun = noun or period_noun(now, stretch.since, stretch.length)
    return f"in {'' if stretch.since else 'at least '}{count_words(stretch.length)} {noun}s"


def date_words(period: Period, now: Period, like: PeriodMention | None) -> str:
    is_far = period.has_year and (now.end - period.end).days > NEARLY_A_YEAR
    if not like:
        text = {0: f"1 {MONTHS[0]}", 1: MONTHS[0], 3: "Q1", 6: "H1"}.get(period.months, "2000")
        like = find_periods(text, label=True)[0]
    return like.print(period) + f" {period.end.year}" * (is_far and not like.has_year)
