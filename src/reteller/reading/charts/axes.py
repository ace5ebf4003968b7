"""What a chart's labels may stand for, and how those are chosen once their values are known."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

from reteller.language.dates import find_periods
from reteller.query.cast import Cast
from reteller.query.measures import Computed, Operation
from reteller.query.queries import Measure
from reteller.query.rankings import Ranking, Top
from reteller.query.roles import Named
from reteller.query.selections import Groups, Listed, Peers, Selection
from reteller.query.timelines import SAME_END, AllPeriods, Last, Timeline, YearToDate
from reteller.reading.search.planes import peer_groups
from reteller.statements.charts.axes import Axis, Formulas, Periods, Rows
from reteller.statements.charts.dates import mentions_in, names, period_at
from reteller.tables.labels import label_words
from reteller.tables.table import Heading, Sheet

LEAST_TELLING = 3  # labels; two are always in order, and may be any period and the one before
ROLLING = re.compile(r"\b(?:last|past|latest|previous|trailing) (?:\w+ ){1,2}?\w+s\b|rolling", re.I)
SINCE = re.compile(r"\b(?:since|from|between)\b", re.I)
TO_DATE = re.compile(r"\bto.date\b|\bytd\b|\bso far\b|\bthis year\b", re.I)


class Guess(NamedTuple):
    axis: Axis
    among: Selection | None = None  # the peers that its rows are of


def guesses(labels: Sequence[str], timeline: Timeline, cast: Cast) -> Iterator[Guess]:
    """The likeliest first."""
    yield from _periods(labels, timeline, cast) if cast.period(timeline) else ()
    yield from _rows(labels, timeline.sheet, cast)
    yield Guess(Formulas())


def _periods(labels: Sequence[str], timeline: Timeline, cast: Cast) -> Iterator[Guess]:
    count, mentions = len(labels), mentions_in(labels)
    if count > 1 and not any(labels):
        yield Guess(Periods(Last(count)))
    track, past = cast.track(timeline), len(cast.so_far(timeline))
    for is_reversed in (False, True) if count > 1 and all(mentions) else ():
        run = [mention for mention in mentions[:: -1 if is_reversed else 1] if mention]
        # It ends at the report's period, or goes on from there, or stops short of it.
        for ahead in [*range(count + len(track) - past), *range(-1, -past, -1)]:
            periods = (period_at(cast, timeline, back - ahead) for back in range(count))
            if all(map(names, reversed(run), periods)):
                yield Guess(Periods(Last(count), is_reversed, ahead))


def _rows(labels: Sequence[str], sheet: Sheet, cast: Cast) -> Iterator[Guess]:
    peers = [] if sheet.is_export else peer_groups(sheet)
    groups: list[Selection] = [*peers, *(Groups(sheet, column) for column in sheet.attributes)]
    by_words = {} if sheet.is_export else {row.words: row for row in reversed(sheet.rows)}
    words = list(map(label_words, labels))
    for among in groups if len(labels) > 1 else ():
        members = {row.words: row for row in among.content(cast) or ()}
        count = next((n for n, own in enumerate(words) if own not in members), len(words))
        shown = Listed(tuple(Named.of(members[own]) for own in words[:count]))
        if count > 1 and all(own in by_words for own in words[count:]):
            then = tuple(Named.of(by_words[own]) for own in words[count:])
            yield Guess(Rows(shown, then=then), among)
        if 1 < count == len(labels) - 1:
            yield Guess(Rows(shown, rest_of=among), among)
            yield Guess(Rows(shown, sum_of=among), among)
        if not count and len(members) == len(labels) and isinstance(among, Peers):
            yield Guess(Rows(among))
    if all(own in by_words for own in words) and any(labels[1:]):
        yield Guess(Rows(Listed(tuple(Named.of(by_words[own]) for own in words))))


def settled_rows(axis: Rows, among: Selection, measures: Sequence[Measure], cast: Cast) -> Rows:
    """From the rows that the chart has to the rule that chose them: all, or the first few."""
    shown, members = axis.rows.content(cast) or (), among.content(cast) or ()
    is_all = len(shown) == len(members)
    # Bands, such as ages or days overdue, have an order of their own.
    are_bands = _words(shown) == _words(members) and all(
        re.search(r"\d", r.label) for r in shown[1:-1]
    )
    total = reduce(partial(Computed, Operation.SUM), measures)
    keys = [*reversed(measures), *[total] * (len(measures) > 1)]
    options = product([among, axis.rows], (False, True), (False, True), keys)
    is_telling = len(shown) >= LEAST_TELLING or bool(axis.rest_of)
    for rows, lowest, is_reversed, by in options if is_telling and not are_bands else ():
        wanted = shown[:: -1 if is_reversed else 1]
        values = {by.content(cast.for_row(row)) for row in shown}
        ties = tuple(map(Named.of, wanted)) if len(values) < len(shown) else ()
        top = Top(Ranking(rows, by, lowest, ties), None if is_all else len(shown))
        if len(values) > 1 and _words(top.content(cast) or ()) == _words(wanted):
            return replace(axis, rows=top, reversed=is_reversed)
    return replace(axis, rows=among) if is_all else axis


def _words(rows: Sequence[Heading]) -> list[tuple[str, ...]]:
    return [row.words for row in rows]


def settled_periods(axis: Periods, title: str, timeline: Timeline, cast: Cast) -> Periods:
    """A window rolls, unless its title or its start shows that it grows."""
    count = axis.window.count if isinstance(axis.window, Last) else 0
    first = period_at(cast, timeline, count - 1 - axis.ahead)
    opening, stated = cast.track(timeline)[0], find_periods(title)
    if ROLLING.search(title) or axis.ahead < 0:
        return axis
    is_a_start = count > LEAST_TELLING or SINCE.search(title)
    if first == opening and is_a_start and any(names(mention, first) for mention in stated):
        return replace(axis, window=AllPeriods())
    months, month = count * first.months, (first.start + SAME_END).month
    is_of_a_year = (
        any(mention.period().months == 12 for mention in stated)
        or (months == 12 and axis.ahead > 0)
        or (0 < months < 12 and count >= LEAST_TELLING and first <= opening)
    )
    is_to_date = TO_DATE.search(title) or (month == 1 and is_of_a_year)
    return replace(axis, window=YearToDate(month)) if is_to_date and first.days > 1 else axis
