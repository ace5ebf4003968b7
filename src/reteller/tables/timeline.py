"""The periods in a run of labels: a column of them down the side, or the header."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from reteller.language.dates import PeriodMention, find_periods
from reteller.language.periods import DAYS_A_MONTH, NO_YEAR, Period, add_months
from reteller.tables.ambiguous_dates import (
    in_one_order,
    numeric_dates,
    with_short_years,
    without_late_winters,
)
from reteller.tables.relative_periods import read_relative

# "2026P" is projected, but "(p)" marks the latest figures as provisional.
FORECAST = re.compile(
    r"\*$|\d[EFP]$|[(\[](?:[ef]|est\.?|proj\.?)[)\]]|forecast|projected|estimate", re.I
)
# A lone "p" or "r" is a flag only after the gap that the period has left.
FILLER = re.compile(
    r"\b(?:for the|as of|as at|at|fiscal|financial year|years?|season|w/[ce]|w[ce](?=\s\s)"
    r"|(?:week|wk) (?:of|ending|commencing|beginning|starting)"
    r"|end(?:ed|ing))\b|\*+$|(?<=\s\s)[pr]$|[(\[](?:[aefpr]|est\.?|proj\.?|prov\.?|forecast"
    r"|projected|estimate|actual|provisional|revised)[)\]]",
    re.I,
)
CHANGE = r"\b(?:change|chg|growth|increase|decrease|difference|variance|variation)\b"
CHANGE_FROM = re.compile(rf"{CHANGE}.*\b(?:from|since|vs\.?|versus|on|over|against):? $", re.I)
SPAN_OF_YEARS = re.compile(r"\b(?:19|20)\d\d(?:/\d+)?(?: to | ?[-–] ?)(?:19|20)\d\d\b")
PRIORITY = re.compile(r"P[0-5]", re.I)
# P90 is a percentile or a code, and thirteen periods of four weeks have no months to stand in.
PAST_TWELVE = re.compile(r"\b(?:P|period )(?:1[3-9]|[2-9]\d|\d{3,})\b", re.I)
PERIOD_HEADING = re.compile(r"\b(?:period|month)s?\b", re.I)


class Dated(NamedTuple):
    """A label, parted into its period and the rest."""

    rest: str
    period: Period | None = None
    is_forecast: bool = False


@lru_cache(maxsize=4096)
def period_in(label: str) -> PeriodMention | None:
    """The period that a label names by itself. "P1" may be a priority, so it takes its run."""
    mention = _only_mention(label)
    return None if mention and PRIORITY.fullmatch(mention.text) else mention


@lru_cache(maxsize=4096)
def _only_mention(label: str) -> PeriodMention | None:
    """A label with two periods ("2024 vs. 2023") compares them, and is of neither."""
    mentions = _mentions(label)
    if len(mentions) != 1:
        return None
    mention = mentions[0]
    is_a_name = len(mention.fields) == 1 and "month" in mention.fields  # "Jan Smith", "June Lane"
    rest = label[mention.span.end :].strip()
    return None if is_a_name and rest.istitle() and len(mention.text) <= 3 else mention


def _mentions(label: str) -> list[PeriodMention]:
    """Without weekdays, and without the priority of "P1 tickets, May"."""
    mentions = [m for m in find_periods(label, label=True) if not m.is_weekday]
    return [m for m in mentions if not PRIORITY.fullmatch(m.text)] or mentions


def needs_its_run(labels: Sequence[str], heading: str = "") -> bool:
    """Whether most are periods that `period_in` can't tell alone: "Previous", or P1 after P12."""
    distinct = list(dict.fromkeys(filter(None, labels)))
    found = _found(distinct, heading)
    told = [m for m in found.values() if m.is_numbered] if found else read_relative(distinct)
    return 2 * len(told) > len(distinct)


def read_timeline(
    labels: Sequence[str], sheet: str, *, ending: PeriodMention | None = None, heading: str = ""
) -> list[Dated]:
    """`ending` is a note such as "Three months ended June 30," that completes bare years.

    The `heading` of a column of labels says whether P1, P2 and P3 are periods or names.
    """
    distinct = list(dict.fromkeys(labels))
    found = numeric_dates(distinct, sheet, heading)
    found = found or in_one_order(_found(distinct, heading), sheet, heading)
    found = without_late_winters(with_short_years(found))
    if not found and (relative := read_relative(distinct)):
        return [Dated(*relative.get(label, (label, None))) for label in labels]
    if any(mention.has_year for mention in found.values()):
        fiscal = any(mention.is_fiscal for mention in found.values())
        periods = {label: m.period(fiscal=fiscal) for label, m in found.items() if m.has_year}
        if ending and not ending.has_year:
            years = [label for label in periods if set(found[label].fields) == {"year"}]
            periods |= {label: ending.period(periods[label].end.year) for label in years}
    else:
        periods = _without_years(found)
    periods = _widen_first_days({x: p for x, p in periods.items() if not _names_its_base(x)})
    dated = {
        label: Dated(_rest(label, label in found), periods.get(label), bool(FORECAST.search(label)))
        for label in distinct
    }
    return [dated[label] for label in labels]


def _found(labels: Sequence[str], heading: str) -> dict[str, PeriodMention]:
    found = {label: mention for label in labels if (mention := _only_mention(label))}
    numbered = [mention for mention in found.values() if mention.is_numbered]
    if numbered and (any(map(PAST_TWELVE.search, labels)) or _are_names(numbered, heading)):
        return {label: mention for label, mention in found.items() if not mention.is_numbered}
    return found


def _are_names(numbered: Sequence[PeriodMention], heading: str) -> bool:
    if not heading:
        return all(PRIORITY.fullmatch(mention.text) for mention in numbered)
    are_bare = all(re.fullmatch(r"[Pp]\d+", mention.text) for mention in numbered)
    return are_bare and not PERIOD_HEADING.search(heading)


def _names_its_base(label: str) -> bool:
    """ "Change from 2024" is a figure of the latest period, not of 2024."""
    mention = _only_mention(label)
    if mention and "from_month" in mention.fields and mention.period().months == 2:
        return bool(re.search(CHANGE, label, re.I))  # "Change, May-June" is from one to the other
    return bool(mention and CHANGE_FROM.search(label[: mention.span.start]))


def _rest(label: str, has_period: bool) -> str:
    mentions = _mentions(label)
    if len(mentions) > 1 and SPAN_OF_YEARS.search(label) and not re.search(CHANGE, label, re.I):
        return label  # the years are all that tells "2006 to 2010" from "2011 to 2015"
    is_name = len(mentions) == 1 and (
        mentions[0].is_numbered or "season" in mentions[0].fields or not period_in(label)
    )
    if not mentions or (is_name and not has_period):
        return label
    for mention in reversed(mentions):
        label = f"{label[: mention.span.start]} {label[mention.span.end :]}"
    return " ".join(re.sub(r"\(\s*\)", "", FILLER.sub(" ", label)).split()).strip(" ,-–_")


def _without_years(mentions: dict[str, PeriodMention]) -> dict[str, Period]:
    """November, December, January: the run starts after its widest gap round the year."""
    periods = {label: mention.period() for label, mention in mentions.items()}
    ends = sorted({period.end for period in periods.values()})
    if len(ends) < 2:
        return periods
    gaps = {after: (after - before).days % 366 for before, after in pairwise([ends[-1], *ends])}
    first = max(ends, key=lambda end: (gaps[end] // 10, end == ends[0]))
    if max(gaps.values()) - min(gaps.values()) <= 3:  # a whole year has no gap: trust the file
        listed = list(dict.fromkeys(period.end for period in periods.values()))
        turn = ends.index(listed[0])
        first = listed[0] if listed == ends[turn:] + ends[:turn] else ends[0]
    later = {label for label, period in periods.items() if period.end < first}
    # NO_YEAR alone has a 29 February and a week 53, so it goes to the side that needs it. Weeks
    # start a year earlier if they can, for week 1 to follow week 52.
    has_weeks = any("week" in mentions[label].fields for label in later)
    for year in (NO_YEAR - 1, NO_YEAR) if has_weeks else (NO_YEAR, NO_YEAR - 1):
        with suppress(ValueError):
            return {label: m.period(year + (label in later)) for label, m in mentions.items()}
    return periods  # both are needed, so all are of one year


def _widen_first_days(periods: dict[str, Period]) -> dict[str, Period]:
    """Spreadsheets store a month, a quarter or a year as its first day."""
    days = sorted(set(periods.values()))
    if len(days) < 2 or any(day.days > 1 or day.start.day > 1 for day in days):
        return periods
    step = min(round((b.end - a.end).days / DAYS_A_MONTH) for a, b in pairwise(days))
    months = step if step in (3, 12) else 1
    return {
        label: Period(add_months(day.start, months) - timedelta(1), day.start)
        for label, day in periods.items()
    }
