"""Find the measure that gives a run of a chart's values: look one up, and test it on the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple, get_args

from reteller.language.periods import Period
from reteller.query.aggregates import Summary
from reteller.query.cast import Cast
from reteller.query.locating import locate
from reteller.query.measures import Computed, Constant, Earlier, Negated, Operation, times
from reteller.query.nodes import Node
from reteller.query.queries import Measure
from reteller.query.roles import EACH, Named, has_each
from reteller.reading.search.catalogue import Catalogue
from reteller.reading.search.groupings import record_planes
from reteller.reading.search.planes import Plane, sheet_planes
from reteller.reading.search.timings import Timing, timings_for
from reteller.statements.charts.axes import Tick
from reteller.statements.charts.dates import dates_in
from reteller.statements.charts.plot import agrees, leeway, places_of, point_at
from reteller.statements.vocabulary import YARDSTICKS
from reteller.tables.labels import label_words
from reteller.tables.records import Grain
from reteller.tables.table import Table

# Powers of ten from the table's figure to the chart's: 4.5% is drawn as 0.045, or $4,500 as 4.5.
SCALES = (0, -2, 2, -3, -6, -9, 3)
MOST_TRIED = 200  # of the formulas that give one value at one scale, the plainest
# Each step of a formula offers about a thousand more values, so it takes three more digits to
# rule out chance, and a scale takes one. Labels that name the measure or its rows count for three.
DIGITS_A_STEP = 3
MOST_PROBES = 4  # values that are looked up, where some may be wrong
WINDOW = re.compile(r"\b(\d\d?)[- ](?:day|week|month|quarter|year)", re.I)  # "7-day average"
WINDOW_WORDS = {
    Summary.SUM: re.compile(
        r"cumul|running|rolling|trailing|to.date|so far|\b(?:ytd|[lt]tm)\b", re.I
    ),
    Summary.MEAN: re.compile(r"average|moving|rolling|\b(?:avg|mean)\b", re.I),
}
MOST_DATES = 24  # of the labels, that a series may be of


class Drawn(NamedTuple):
    value: Decimal | None
    ticks: tuple[Tick, ...]


class MeasureFinder:
    def __init__(self, table: Table, cast: Cast, labels: Sequence[str], *, is_strict: bool) -> None:
        """`labels` are all the charts' words, and those likeliest to name a series come last.

        Unless `is_strict`, a measure need only give more than half of the values.
        """
        self.cast, self.is_strict = cast, is_strict
        self._words = {word for label in labels for word in label_words(label)}
        self._dates = [mention for label in labels for mention in dates_in(label)][-MOST_DATES:]
        spoken = (own for own, words in WINDOW_WORDS.items() if any(map(words.search, labels)))
        self._summaries = {None, *spoken}
        self._lengths = {int(own) for label in labels for own in WINDOW.findall(label)}
        self.planes = [
            plane
            for sheet in table.sheets
            for plane in chain(
                sheet_planes(sheet, self._words, ()),
                record_planes(sheet, self._words, (), get_args(Grain)),
            )
        ]
        self._catalogues: dict[tuple[Plane, Period | None], Catalogue] = {}

    def find(self, run: Sequence[Drawn], label: str) -> Measure | None:
        """The plainest that gives most. Values from before the table's time prove nothing."""
        run = [own for own in run if not any(tick.is_before_the_table for tick in own.ticks)]
        places, words = places_of([own.value for own in run]), set(label_words(label))
        most = sum(map(_digits, {own.value for own in run if own.value})) + DIGITS_A_STEP
        ranked: dict[Measure, tuple[int, int, int]] = {}
        for probe in _probes(run)[: 1 if self.is_strict else MOST_PROBES]:
            for measure, cost in self._giving(probe, places, most):
                if measure not in ranked and (given := self._given(measure, run, places)):
                    shared = words.intersection(label_words(measure.gloss()))
                    is_named = has_each(measure) or (shared and (shared == words or len(given) > 1))
                    if sum(map(_digits, set(given))) + DIGITS_A_STEP * bool(is_named) > cost:
                        ranked[measure] = -len(given), cost, -len(shared)
        return min(ranked, key=ranked.__getitem__, default=None) or _level_line(run, words)

    def _given(self, measure: Measure, run: Sequence[Drawn], places: int) -> list[Decimal]:
        """The values that it gives; none, if they are too few."""
        spare, given = 0 if self.is_strict else (len(run) - 1) // 2, []
        for drawn, ticks in run:
            own, scope = point_at(measure, ticks, self.cast)
            if agrees(drawn, own.content(scope), places):
                given += [drawn] if drawn is not None else []
            elif (spare := spare - 1) < 0:
                return []
        return given

    def _giving(self, probe: Drawn, places: int, most: float) -> Iterator[tuple[Measure, int]]:
        """Measures that give this value, each with the digits that it costs: fewer than `most`."""
        value, back = probe.value or Decimal(0), sum(tick.back for tick in probe.ticks)
        row = next((tick.row for tick in probe.ticks if tick.row), None)
        low, high = (abs(value) + side * leeway(value, places) for side in (-1, 1))

        def general(node: Node) -> Node | None:
            is_its_row = row and isinstance(node, Named) and node.heading.words == row.words
            return EACH if is_its_row else None

        for catalogue in self._catalogues_at(back):
            for scale in SCALES:
                found = catalogue.sized(float(low.scaleb(-scale)), float(high.scaleb(-scale)))
                for place in found[:MOST_TRIED].tolist():
                    number, when = divmod(place, len(catalogue.timings))
                    item, timing = catalogue.item(number), catalogue.timings[when]
                    is_turned = bool(catalogue.proof[number, when] * float(value) < 0)
                    steps = item.operation, timing.operation, timing.view.window, is_turned
                    cost = DIGITS_A_STEP * (1 + sum(map(bool, steps))) + bool(scale)
                    if cost < most:
                        query = catalogue.query(item, timing).mapped(general)
                        yield _scaled(query, scale, is_turned=is_turned), cost

    def _catalogues_at(self, back: int) -> Iterator[Catalogue]:
        scope = self.cast.after(back) if back else self.cast
        for plane in self.planes:
            track, now = plane.periods, scope.period(plane.timeline)
            if now not in track if track else scope.steps:
                continue
            if (plane, now) not in self._catalogues:
                timings = self._timings(track, now)
                self._catalogues[plane, now] = Catalogue(
                    plane, timings, self._words, now, None, is_own=True
                )
            yield self._catalogues[plane, now]

    def _timings(self, track: Sequence[Period], now: Period | None) -> list[Timing]:
        """Windows are slow to test, so they are tried only where the words speak of one."""
        stated = dict.fromkeys(filter(None, (locate(mention, track) for mention in self._dates)))
        return [
            timing
            for timing in timings_for(track, now, stated, self._lengths)
            if timing.view.summary in self._summaries and not (timing.base and timing.base.window)
        ]


def _probes(run: Sequence[Drawn]) -> list[Drawn]:
    """Long values first, and of those the latest, whose catalogue is likely to be there already."""

    def worth(own: Drawn) -> tuple[float, int]:
        digits = min(_digits(own.value or Decimal(0)), DIGITS_A_STEP)
        return -digits, sum(abs(tick.back) for tick in own.ticks)

    plain = (own for own in run if not any(tick.sum_of or tick.beyond for tick in own.ticks))
    return sorted((own for own in plain if own.value), key=worth)


def _digits(value: Decimal) -> float:
    """A closing zero counts for half: round figures agree more easily."""
    significant = len(value.normalize().as_tuple().digits)
    return max(significant, (significant + value.adjusted() + 1) / 2)


def _scaled(measure: Measure, scale: int, *, is_turned: bool) -> Measure:
    if isinstance(measure, Earlier):  # which stays outermost, where its period can be seen
        return Earlier(_scaled(measure.measure, scale, is_turned=is_turned), measure.back)
    measure = Negated(measure) if is_turned else measure
    if scale < 0:
        return Computed(Operation.RATIO, measure, Constant(Decimal(10**-scale)))
    return times(measure, 10**scale)


def _level_line(run: Sequence[Drawn], words: set[str]) -> Measure | None:
    """A target that only the chart states."""
    levels = [value for value in {own.value for own in run} if value is not None]
    return Constant(levels[0]) if len(levels) == 1 and words & YARDSTICKS else None
