"""Dates that a table has outside its periods, and that change with it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reteller.language.dates import PeriodMention, find_periods
from reteller.language.spans import Span
from reteller.tables.matches.details import DAY, WEEKDAY, details_of
from reteller.tables.table import Table
from reteller.writing.alignment import SheetPair


def moved_dates(mentions: Sequence[PeriodMention], old: Table, new: Table) -> dict[Span, str]:
    """New words for the dates that only a title or a list of fields has."""
    before, after = (details_of(own.grids if mentions else ()) for own in (old, new))
    found: dict[Span, str] = {}
    for label in (label for label in before if label in after):
        then, now = (find_periods(own[label].text, label=True) for own in (before, after))
        for mention in mentions:
            if mention.is_weekday:
                is_it = (
                    label == WEEKDAY
                    and DAY.fullmatch(mention.text)
                    and mention.text == before[label].text
                )
                found |= {mention.span: after[label].text} if is_it else {}
            elif len(then) == len(now) == 1 and mention.print(then[0].period()) == mention.text:
                is_alike = mention.period().length == then[0].period().length
                found |= {mention.span: mention.print(now[0].period())} if is_alike else {}
    return found


def moved_days(prose: str, pairs: Iterable[SheetPair]) -> dict[Span, str]:
    """New words for a day that only a sheet's title or corner has: "52 weeks to 28 March"."""
    found: dict[Span, str] = {}
    for pair in pairs:
        then, now = (_days(sheet.notes) for sheet in (pair.old, pair.new))
        if len(then) == len(now) == 1 and then[0].text != now[0].text:
            told = (own for own in _days(prose) if own.print(then[0].period()) == own.text)
            found |= {own.span: own.print(now[0].period()) for own in told}
    return found


def _days(text: str) -> list[PeriodMention]:
    return [own for own in find_periods(text) if {"day", "month"} <= set(own.fields)]
