"""A sheet as an array of subjects, quantities and periods, with the query for each series."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from reteller.language.periods import Period
from reteller.query.aggregates import OverRows, Summary
from reteller.query.cast import Cast
from reteller.query.measures import CellValue, total_of
from reteller.query.queries import Measure
from reteller.query.roles import EACH, Named
from reteller.query.selections import Listed, Peers, Selection
from reteller.query.timelines import Timeline
from reteller.reading.search.subtotals import Range, subtotals
from reteller.statements.vocabulary import CUE_STEMS, YARDSTICKS
from reteller.tables.table import Heading, Sheet, Unit

Floats = NDArray[np.float64]
MOST_ROWS = 250  # of a sheet that are tried one by one: those that the text names come first
MOST_PEER_GROUPS = 8  # sets of a sheet's rows that are summed and ranked
EXACT = 0.005  # of its size: the rounding of a figure that sums of columns seldom give by chance
RESIDUAL = re.compile(
    r"(?:all )?others?\b|rest of\b|miscellaneous$|un(?:known|classified|allocated|incorporated)$",
    re.I,
)


@dataclass(eq=False)
class Term:
    """A subject or a quantity: what sort it is, and the words by which a text would point to it."""

    sort: str
    words: tuple[str, ...] = ()
    context: tuple[str, ...] = ()  # of its section or its filter
    labels: tuple[str, str] = field(default=("", ""), kw_only=True)  # that the two are the words of


@dataclass(eq=False)
class Subject(Term):
    row: Named | None = None
    by: Heading | None = None  # the column in which `row` is a group's label
    summary: Summary | None = None
    peers: Selection | None = None  # that `summary` is of


@dataclass(eq=False)
class Quantity(Term):
    of: Callable[[Subject], Measure] = field(kw_only=True)


@dataclass(eq=False)
class Plane:
    timeline: Timeline
    periods: Sequence[Period]
    subjects: list[Subject]
    quantities: list[Quantity]
    values: Floats  # (subjects, quantities, periods or 1)
    units: NDArray[np.object_]  # (subjects, quantities)
    scales: NDArray[np.int_]  # likewise: the powers of a thousand that the sheet notes
    peers: dict[Selection, list[int]]  # the subjects in each, where all of them are in view

    def series(self, subject: int, quantity: int) -> Measure:
        return self.quantities[quantity].of(self.subjects[subject])


def heading_sort(heading: Heading) -> str:
    words = {*heading.words, *heading.section_words}
    if not CUE_STEMS["change"].isdisjoint(words):
        return "change"
    return "total" if heading.is_total else "plain" if YARDSTICKS.isdisjoint(words) else "yardstick"


def peer_groups(sheet: Sheet) -> list[Peers]:
    """The sets of rows that may be summed and ranked together, the likeliest first."""
    rows = [row for row in sheet.rows if not row.is_total]
    yardsticks = [r for r in rows if len(r.words) == 1 and heading_sort(r) == "yardstick"]
    sections = dict.fromkeys(row.section for row in rows)
    groups = [Peers(sheet, section, but=tuple(map(Named.of, yardsticks))) for section in sections]
    totals = [Peers(sheet, adding_to=Named.of(total)) for total in sheet.parts]
    openings = Counter(row.label.split()[0] for row in rows if len(row.words) > 1)
    families = [Peers(sheet, starting=word) for word, count in openings.items() if count > 2]
    residual = tuple(Named.of(row) for row in rows if RESIDUAL.match(row.label))
    named = [replace(own, but=(*own.but, *residual)) for own in groups[:1] if residual]
    cast = Cast()
    by_rows: dict[object, Peers] = {}
    for peers in [*totals, *groups, *families, *named]:
        if len(members := peers.content(cast) or ()) > 1:
            by_rows.setdefault(members, peers)
    # All of a sheet's rows stay all of them, whether or not the next table has their total.
    by_rows |= {held: own for own in groups if (held := own.content(cast)) in by_rows}
    return list(by_rows.values())


def sheet_planes(
    sheet: Sheet, mentioned: Collection[str], told: Sequence[Range]
) -> Iterator[Plane]:
    """One for each length of period.

    `mentioned` are the words of labels that the text has, and `told` its long figures.
    """
    if sheet.is_export or not sheet.numbers:
        return
    rows = {row: number for number, row in enumerate(sheet.rows)}
    columns = {column: number for number, column in enumerate(sheet.columns)}
    cells = [(a, c) for a, c in sheet.numbers.items() if a.row in rows and a.column in columns]
    units = np.full((len(rows), len(columns)), Unit.PLAIN, dtype=object)
    scales = np.zeros(units.shape, dtype=int)
    for (row, column, _), cell in cells:
        units[rows[row], columns[column]], scales[rows[row], columns[column]] = (
            cell.unit,
            cell.scale,
        )
    tracks: list[list[Period]] = list(sheet.tracks.values()) or [[]]
    for number, track in enumerate(tracks):
        places: dict[Period | None, int] = {period: place for place, period in enumerate(track)}
        if not number:  # a column without a period speaks of the latest
            places[None] = places.get(sheet.latest(), 0)
        values = np.full((*units.shape, len(track) or 1), np.nan)
        for (row, column, period), cell in cells:
            if period in places and cell.number is not None:
                values[rows[row], columns[column], places[period]] = cell.number
        whole = Plane(Timeline(sheet, number), track, [], [], values, units, scales, {})
        yield _with_column_sums(_in_view(whole, mentioned, told), told)


def _in_view(whole: Plane, mentioned: Collection[str], told: Sequence[Range]) -> Plane:
    """With a subject for each row worth trying, and for the sum and the mean of its peers."""
    sheet, cast, values = whole.timeline.sheet, Cast(), whole.values
    places = {row: number for number, row in enumerate(sheet.rows)}
    chosen = _rows_to_try(sheet, values, mentioned)
    subjects = [
        Subject(
            heading_sort(row),
            row.words,
            row.section_words,
            Named.of(row),
            labels=(row.label, row.section),
        )
        for row in (sheet.rows[number] for number in chosen)
    ]
    layers, alike, peers = [values[chosen]], list(chosen), dict[Selection, list[int]]()
    in_view = {number: place for place, number in enumerate(chosen)}
    totalled = [[places[row] for row in parts] for parts in sheet.parts.values()]
    groups = peer_groups(sheet)
    groups.sort(key=lambda group: not any(word in mentioned for word in _words_of(group)))
    groups = groups[:MOST_PEER_GROUPS]
    for group in [*groups, *_without_blanks(whole, groups[0])] if groups else ():
        members = [places[row] for row in group.content(cast) or ()]
        if all(member in in_view for member in members):
            peers[group] = [in_view[member] for member in members]
        for summary, reduction in ((Summary.SUM, np.sum), (Summary.MEAN, np.mean)):
            is_of_one_unit = (whole.units[members] == whole.units[members[0]]).all(axis=0).any()
            if (
                is_of_one_unit
                and not _is_mixed(members, totalled)
                and (summary is Summary.MEAN or members not in totalled)
            ):
                own = Subject(summary.value, (), _words_of(group), summary=summary, peers=group)
                subjects.append(own)
                layers.append(reduction(values[members], axis=0, keepdims=True))
                alike.append(members[0])
    for run in subtotals(values, np.concatenate(layers), told, shortest=3):
        listed = Listed(tuple(Named.of(sheet.rows[number]) for number in run))
        subjects.append(Subject("subtotal", summary=Summary.SUM, peers=listed))
        layers.append(values[run].sum(axis=0, keepdims=True))
        alike.append(run[0])
    quantities = [
        Quantity(
            heading_sort(column),
            column.words,
            labels=(column.label, ""),
            of=partial(_series, whole.timeline, column),
        )
        for column in sheet.columns
    ]
    units, scales = whole.units[alike], whole.scales[alike]
    stacked = np.concatenate(layers)
    return Plane(whole.timeline, whole.periods, subjects, quantities, stacked, units, scales, peers)


def _with_column_sums(plane: Plane, told: Sequence[Range]) -> Plane:
    """Such as corn and soybeans together and, in the next two columns, the same a year before."""
    exact = [(low, high) for low, high in told if high - low < EXACT * low]
    runs = subtotals(plane.values.swapaxes(0, 1), plane.values, exact, shortest=2)[:1]
    sequels = [[at + len(run) for at in run] for run in runs]
    for run in [*runs, *(own for own in sequels if own[-1] < len(plane.quantities))]:
        parts = [plane.quantities[at] for at in run]
        shared = tuple(w for w in parts[0].words if all(w in part.words for part in parts))
        is_sequel_unlike = run is not runs[0] and not _are_parallel(plane, runs[0], run)
        if is_sequel_unlike or (plane.units[:, run[0]] != plane.units[:, run].T).any():
            break
        plane = replace(
            plane,
            quantities=[*plane.quantities, Quantity("summed", shared, of=partial(_sum, parts))],
            values=np.concatenate([plane.values, plane.values[:, run].sum(1, keepdims=True)], 1),
            units=np.concatenate([plane.units, plane.units[:, run[:1]]], axis=1),
            scales=np.concatenate([plane.scales, plane.scales[:, run[:1]]], axis=1),
        )
    return plane


def _are_parallel(plane: Plane, first: Sequence[int], second: Sequence[int]) -> bool:
    words = [set(quantity.words) for quantity in plane.quantities]
    return all(words[a] & words[b] for a, b in zip(first, second, strict=True))


def _sum(parts: Sequence[Quantity], subject: Subject) -> Measure:
    return total_of(part.of(subject) for part in parts)


def _is_mixed(members: Sequence[int], totalled: Sequence[Sequence[int]]) -> bool:
    """Some are the parts of a total, and others are not: they measure something else."""
    parts = {part for own in totalled for part in own}
    return 0 < len(parts.intersection(members)) < len(members)


def _without_blanks(whole: Plane, group: Peers) -> list[Peers]:
    """An author adds up a column in spite of the few rows that have no figure in it."""
    rows, members = whole.timeline.sheet.rows, set(group.content(Cast()) or ())
    blanks = dict.fromkeys(
        tuple(Named.of(rows[n]) for n in np.flatnonzero(column) if rows[n] in members)
        for column in np.asarray(np.isnan(whole.values).all(axis=2)).T[:MOST_PEER_GROUPS]
    )
    few = (own for own in blanks if 0 < len(own) <= len(members) / 4)
    return [replace(group, but=(*group.but, *own)) for own in few]


def _words_of(peers: Peers) -> tuple[str, ...]:
    label = peers.section or peers.starting or (peers.adding_to.label if peers.adding_to else "")
    return Named(label).heading.words


def _rows_to_try(sheet: Sheet, values: Floats, mentioned: Collection[str]) -> list[int]:
    if len(sheet.rows) <= MOST_ROWS:
        return list(range(len(sheet.rows)))
    latest = np.nan_to_num(values[:, :, -1])
    extremes = {*latest.argmax(axis=0).tolist(), *latest.argmin(axis=0).tolist()}

    def interest(number: int) -> float:
        row = sheet.rows[number]
        named = sum(word in mentioned for word in row.words) / max(1, len(row.words))
        return max(named, row.is_total or number in extremes)

    return sorted(sorted(range(len(sheet.rows)), key=interest, reverse=True)[:MOST_ROWS])


def _series(timeline: Timeline, column: Heading, subject: Subject) -> Measure:
    if subject.summary and subject.peers:
        return OverRows(subject.summary, CellValue(timeline, EACH, column), subject.peers)
    assert subject.row
    return CellValue(timeline, subject.row, column)
