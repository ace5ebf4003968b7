"""Planes of what an author would get from a pivot table: records counted and summed by group."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reteller.language.periods import Period
from reteller.language.words import content_stems
from reteller.query.aggregates import Summary
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.query.selections import Groups, Selection
from reteller.query.tallies import Condition, Tally
from reteller.query.timelines import Timeline
from reteller.reading.search.planes import Floats, Plane, Quantity, Subject, heading_sort
from reteller.tables.labels import label_words
from reteller.tables.layouts.columns import is_code_header
from reteller.tables.records import Codes, Field, Grain, Records
from reteller.tables.table import Sheet, Unit

MOST_GROUPS = 60  # values of a column that are all tried; of more, those that the text names
FEW_VALUES = 4  # of a column such as Status, each of which is tried as a filter
MOST_FILTERS = 24  # that are tried on an export's records
MOST_FIELDS = 8  # columns that are summed, and columns that are grouped by
MOST_PERIODS = 60  # the latest are kept
FULL = 0.6  # of a period's days that an export has to span to be of that period
FLAGS = ("yes", "no", "y", "n", "true", "false")
Filter = tuple[Condition, ...]


class Bound(NamedTuple):
    """A limit that the text states, such as "over 60" or "1-30", with the words near it."""

    tests: tuple[tuple[str, Decimal], ...]
    words: tuple[str, ...]  # its numbers, as a label would have them


def record_planes(
    sheet: Sheet, mentioned: Collection[str], bounds: Sequence[Bound], grains: Collection[Grain]
) -> Iterator[Plane]:
    """`grains` are the lengths of period that the text speaks of."""
    is_daily = _is_daily(sheet)
    if not (sheet.is_export or is_daily or _has_groups(sheet)):
        return
    timelines = [Timeline(sheet, per=per) for per in _grains(sheet, grains, is_daily=is_daily)]
    is_covered = any(len(sheet.records.periods(t.per)[0]) == 1 for t in timelines)
    if not is_covered and (sheet.is_export or _has_groups(sheet)):
        timelines.append(Timeline(sheet))
    is_filtered = sheet.is_export or is_daily
    filters = list(_filters(sheet, bounds))[:MOST_FILTERS] if is_filtered else []
    for timeline in timelines:
        yield _Pivot(timeline, mentioned).plane(filters)


def _is_a_snapshot(sheet: Sheet) -> bool:
    """Of all that stands on one day, such as a ledger, whenever each line began."""
    return bool(sheet.as_of and sheet.as_of[0].days == 1)


def _is_daily(sheet: Sheet) -> bool:
    days = sheet.tracks.get((0, 1), [])
    return len(days) >= 7 and (days[-1].end - days[0].end).days < 2 * len(days)


def _has_groups(sheet: Sheet) -> bool:
    """The first test spares most sheets the making of their records."""
    texts = {(at.column, cell.text) for at, cell in sheet.texts.items()}
    repeats = len(texts) < len({(at.column, at.row) for at in sheet.texts})
    return repeats and any(map(partial(_is_a_grouping, sheet), sheet.records.fields))


def _is_a_grouping(sheet: Sheet, field: Field) -> bool:
    """Outside an export, a label that a few rows happen to share is no group's."""
    rows = sum(not row.is_total for row in sheet.rows) if not sheet.is_export else 0
    most = sheet.records.size - 1 if sheet.is_export else 0.7 * rows
    return field.numbers is None and 1 < len(field.texts) <= most and not _holds_dates(field)


def _is_serial(field: Field) -> bool:
    """Numbers that only count the lines off, as a job's or a ticket's do."""
    steps = np.diff(field.floats)
    return len(steps) > 10 and bool(((steps >= 1) & (steps <= 5) & (steps % 1 == 0)).all())


def _holds_dates(field: Field) -> bool:
    return all(
        sum(map(str.isdigit, text)) >= 6 and not text[:1].isalpha() for text in field.texts[:9]
    )


def _grains(sheet: Sheet, spoken: Collection[Grain], *, is_daily: bool) -> Iterator[Grain]:
    is_of_events = is_daily or (sheet.is_export and not _is_a_snapshot(sheet))
    days = sheet.records.periods()[0] if is_of_events else []
    span = (days[-1].end - days[0].end).days + 1 if days else 0
    grains: list[Grain] = ["week", "month", "quarter", "year"]
    for per in (grain for grain in grains if grain in spoken and days):
        if span >= FULL * sheet.records.periods(per)[0][-1].days:
            yield per
    if sheet.is_export and "day" in spoken and days[1:]:
        yield "day"


def _filters(sheet: Sheet, bounds: Sequence[Bound]) -> Iterator[tuple[Filter, tuple[str, ...]]]:
    """Each with the words that would point to it."""
    fields = sheet.records.fields
    numeric = [field for field in fields if field.numbers is not None][:MOST_FIELDS]
    for field in (f for f in fields if _is_a_grouping(sheet, f) and len(f.texts) <= FEW_VALUES):
        for text in field.texts:
            words = field.heading.words if text.lower() in FLAGS else label_words(text)
            yield (Condition(field.heading, "==", text),), words
    zero = [Bound(((comparison, Decimal(0)),), ()) for comparison in (">", "<=", "<")]
    for bound in [*bounds, *zero]:
        for field in numeric:
            where = tuple(Condition(field.heading, *test) for test in bound.tests)
            passes = np.logical_and.reduce([condition.passing(field) for condition in where])
            is_repeated = bound.tests == zero[2].tests and not (field.floats == 0).any()
            if passes.any() and not passes.all() and not (is_repeated and not sheet.periods):
                yield where, (*field.heading.words, *bound.words)


def _filter_label(where: Filter) -> str:
    """The text that it wants, if that says anything, or else its column's label."""
    for test in where[:1]:
        is_telling = isinstance(test.value, str) and test.value.lower() not in FLAGS
        return str(test.value) if is_telling else test.column.label
    return ""


class _Pivot:
    def __init__(self, timeline: Timeline, mentioned: Collection[str]) -> None:
        self.timeline, self.sheet = timeline, timeline.sheet
        self.records: Records = timeline.sheet.records
        self.periods, self.when = self._dates()
        self.subjects = [Subject("all")]
        self.peers: dict[Selection, list[int]] = {}
        # For each grouping, each record's subject; -1 if its group is not among them.
        self.members: list[Codes] = [np.zeros(self.records.size, dtype=np.int32)]
        groupings = [field for field in self.records.fields if _is_a_grouping(self.sheet, field)]
        for field in sorted(groupings, key=lambda field: len(field.texts))[:MOST_FIELDS]:
            self._add_groups(field, mentioned)

    def _dates(self) -> tuple[Sequence[Period], Codes]:
        if not self.timeline.per and not self.sheet.periods:
            return [], np.zeros(self.records.size, dtype=np.int32)
        periods, codes = self.records.periods(self.timeline.per)
        dropped = max(0, len(periods) - MOST_PERIODS)
        return periods[dropped:], codes - dropped

    def _add_groups(self, field: Field, mentioned: Collection[str]) -> None:
        codes: Sequence[int] = range(len(field.texts))
        if len(codes) > MOST_GROUPS:
            named = (c for c in codes if all(w in mentioned for w in content_stems(field.texts[c])))
            codes = list(named)[:MOST_GROUPS] if len(codes) < self.records.size / 2 else []
        places = np.full(len(field.texts) + 1, -1, dtype=np.int32)
        places[list(codes)] = own = list(range(len(self.subjects), len(self.subjects) + len(codes)))
        for role in (Named(field.texts[code]) for code in codes):
            words, labels = (role.heading.words, field.heading.words), (role.label, "")
            self.subjects.append(Subject("group", *words, role, field.heading, labels=labels))
        self.members += [places[field.codes]] * bool(codes)
        if len(codes) == len(field.texts):
            self.peers[Groups(self.sheet, field.heading)] = own

    def plane(self, filters: Sequence[tuple[Filter, tuple[str, ...]]]) -> Plane:
        fields = self.records.fields
        numeric = [f for f in fields if f.numbers is not None and not _is_serial(f)][
            : 2 * MOST_FIELDS
        ]
        wanted: list[tuple[Summary, Field | None, Filter, tuple[str, ...]]] = []
        is_of_events = bool(self.sheet.is_export or self.timeline.per)
        for where, words in [((), ()), *filters]:
            summaries = [Summary.SUM, Summary.MEAN]
            summaries += [Summary.MAX, Summary.MIN] * (is_of_events and not where)
            wanted.append((Summary.COUNT, None, where, words))
            wanted += [(summary, field, where, words) for summary in summaries for field in numeric]
        words_fields = [f for f in fields if _is_a_grouping(self.sheet, f) and self.sheet.is_export]
        wanted += [(Summary.DISTINCT, field, (), ()) for field in words_fields]
        by_heading = {field.heading: field for field in fields}
        masks: dict[Filter, NDArray[np.bool_]] = {(): self.when >= 0}
        for where, _ in filters:
            tests = [test.passing(by_heading[test.column]) for test in where]
            masks[where] = np.logical_and.reduce([masks[()], *tests])
        layers = [self._values(summary, field, masks[where]) for summary, field, where, _ in wanted]
        quantities = [self._quantity(*own) for own in wanted]
        units = [field.unit if field and field.numbers else Unit.PLAIN for _, field, *_ in wanted]
        shape = (len(self.subjects), len(wanted))
        values = np.stack(layers, axis=1)
        for number, (_, _, where, _) in enumerate(wanted):  # no group is filtered by its own column
            values[[any(s.by is test.column for test in where) for s in self.subjects], number] = (
                np.nan
            )
        return Plane(
            self.timeline,
            self.periods,
            self.subjects,
            quantities,
            values,
            np.broadcast_to(np.array(units, dtype=object), shape),
            np.zeros(shape, dtype=int),
            self.peers,
        )

    def _quantity(
        self, summary: Summary, field: Field | None, where: Filter, words: tuple[str, ...]
    ) -> Quantity:
        def tally(subject: Subject) -> Measure:
            column = field.heading if field else None
            return Tally(self.timeline, summary, column, where, subject.by, subject.row)

        is_plain = not field or heading_sort(field.heading) != "yardstick"
        sort = f"{'filtered ' * bool(where)}{summary.value if is_plain else 'yardstick'}"
        own, label = (field.heading.words, field.heading.label) if field else (self._noun, "")
        return Quantity(sort, own, words, labels=(label, _filter_label(where)), of=tally)

    @cached_property
    def _noun(self) -> tuple[str, ...]:
        """What a line is, if a column of identifiers says: "ticket", for "Ticket ID"."""
        fields = self.records.fields if self.sheet.is_export else ()
        unique = (field.heading for field in fields if len(field.texts) == self.records.size)
        return next((own.words[:1] for own in unique if is_code_header(own.label)), ())

    def _values(self, summary: Summary, field: Field | None, mask: NDArray[np.bool_]) -> Floats:
        """(subjects, periods or 1)"""
        length = len(self.periods) or 1
        size = len(self.subjects) * length
        if field:
            mask = mask & (field.codes >= 0)
        chosen = np.flatnonzero(mask)
        own = np.stack([members[chosen] for members in self.members])
        slots = (own * length + self.when[chosen])[own >= 0]
        counts = np.bincount(slots, minlength=size).astype(float)
        if field and summary is Summary.DISTINCT:
            codes = np.broadcast_to(field.codes[chosen], own.shape)[own >= 0]
            pairs = np.unique(slots.astype(np.int64) * len(field.texts) + codes)
            counts = np.bincount(pairs // len(field.texts), minlength=size).astype(float)
        if not field or summary is Summary.DISTINCT:
            return counts.reshape(-1, length)
        numbers = np.broadcast_to(field.floats[chosen], own.shape)[own >= 0]
        if summary in (Summary.MAX, Summary.MIN):
            extremes = np.full(size, np.nan)
            (np.fmax if summary is Summary.MAX else np.fmin).at(extremes, slots, numbers)
            return extremes.reshape(-1, length)
        sums = np.bincount(slots, numbers, minlength=size)
        divisors = np.where(counts > 0, counts, np.nan) if summary is Summary.MEAN else 1
        return (sums / divisors).reshape(-1, length)
