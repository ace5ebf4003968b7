"""The periods of a chart, which may reach beyond its table's, and the labels that name them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from reteller.language.dates import PeriodMention, find_periods
from reteller.language.period_spellings import MONTHS, WEEKDAYS
from reteller.language.periods import Period
from reteller.language.spans import Span
from reteller.query.cast import Cast
from reteller.query.dates import AsOf
from reteller.query.locating import locate, said_near
from reteller.query.timelines import Timeline
from reteller.statements.date import PeriodForm
from reteller.tables.ambiguous_dates import with_short_years
from reteller.tables.timeline import period_in

SHORT_WEEKDAY = re.compile("|".join(day[:3] for day in WEEKDAYS), re.I)
FULL_MONTH = re.compile(rf"\b(?:{'|'.join(month for month in MONTHS if len(month) > 3)})\b", re.I)


def mentions_in(labels: Sequence[str]) -> list[PeriodMention | None]:
    """Here, unlike in a table, a weekday names a period too."""
    dates = {label: dates_in(label) for label in labels}
    found = with_short_years({label: own[0] for label, own in dates.items() if len(own) == 1})
    return [found.get(label) for label in labels]


def names(mention: PeriodMention, period: Period) -> bool:
    """A spreadsheet gives a month or a week as one of its days."""
    said = said_near(mention, period)
    if said.days > 1 or period.days == 1:
        return bool(locate(mention, [period]))
    years = 0 if period.has_year else period.end.year - said.end.year
    return period.holds(said.plus_months(12 * years).end)


def is_same_period(a: Period, b: Period) -> bool:
    if a.has_year and b.has_year:
        return a == b
    return a.end.month == b.end.month and bool(a.months or a.end.day == b.end.day)


def period_at(cast: Cast, timeline: Timeline, back: int) -> Period:
    """Past either end of the timeline, periods go on as they did. It must have some."""
    track = cast.track(timeline)
    place = len(cast.so_far(timeline)) - 1 - back
    nearest = min(max(place, 0), len(track) - 1)
    edge, steps = track[nearest], place - nearest
    if not steps:
        return edge
    if edge.months:
        return edge.plus_months(steps * edge.months)
    days = (track[-1].end - track[-2].end).days if len(track) > 1 else edge.days
    return edge.plus_months(steps) if 28 <= days <= 31 else edge.plus_days(steps * days)


def relabelled(labels: Sequence[str], old: Sequence[Period], new: Sequence[Period]) -> list[str]:
    """Each new period as the label in its place, or else the last, spelt its old one."""
    mentions = mentions_in(labels)
    months = [m.fields["month"].of(m.text) for m in mentions if m and "month" in m.fields]
    is_short = any(month.title() not in MONTHS for month in months)  # which "May" doesn't show
    texts = []
    for place, period in ((min(n, len(labels) - 1), period) for n, period in enumerate(new)):
        label, mention = labels[place], mentions[place]
        text = _with_period(label, mention, old[place], period) if mention else label
        texts.append(FULL_MONTH.sub(lambda month: month[0][:3], text) if is_short else text)
    return texts


def dates_in(label: str) -> list[PeriodMention]:
    if SHORT_WEEKDAY.fullmatch(label):
        return [PeriodMention(Span(0, len(label)), label, {"weekday": Span(0, len(label))})]
    return [own] if (own := period_in(label)) else find_periods(label)


def moved_label(label: str, timeline: Timeline, before: Cast, now: Cast) -> str:
    """Its dates move as far as the report's period has."""
    old, new = (own.period(timeline) or AsOf(timeline.sheet).content(own) for own in (before, now))
    for mention in reversed(dates_in(label)):
        label = _with_period(label, mention, old, new) if old and new else label
    return label


def _with_period(label: str, mention: PeriodMention, old: Period, new: Period) -> str:
    text = PeriodForm(mention, old).print(new).text
    return label[: mention.span.start] + text + label[mention.span.end :]
