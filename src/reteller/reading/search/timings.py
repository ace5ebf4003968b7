"""When a figure may be of: a period, a window on the periods, or a change between two such."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reteller.language.periods import Period
from reteller.query.aggregates import OverPeriods, Summary
from reteller.query.measures import Computed, Operation, earlier
from reteller.query.queries import Measure
from reteller.query.timelines import (
    AllPeriods,
    Back,
    Landmark,
    Last,
    Window,
    YearToDate,
    stepped,
)
from reteller.reading.search.planes import Floats

REDUCTIONS: dict[Summary, Callable[..., Floats]] = {
    Summary.SUM: np.sum,
    Summary.MEAN: np.mean,
    Summary.MAX: np.max,
    Summary.MIN: np.min,
}
CHANGES = (Operation.DIFFERENCE, Operation.CHANGE)
NEEDED_HINTS = {
    Summary.MEAN: {"mean", "rate", "window"},
    Summary.MAX: {"highest", "lowest"},
    Summary.MIN: {"highest", "lowest"},
}
LOOKING_BACK = {"since", "to_date", "year_ago", "window"}
WINDOW_HINTS = frozenset(["sum", *LOOKING_BACK]).union(*NEEDED_HINTS.values())
USUAL_LENGTHS = (3, 4, 12)  # of windows, in periods, that are tried without being stated


class View(NamedTuple):
    back: Back = 0
    summary: Summary | None = None
    window: Window | None = None

    def of(self, series: Measure) -> Measure:
        if self.summary and self.window:
            series = OverPeriods(self.summary, series, self.window)
        return earlier(series, self.back)

    def period(self, track: Sequence[Period], now: Period | None) -> Period | None:
        return stepped(track, now, self.back) if now and self.back else now

    def values(self, values: Floats, track: Sequence[Period], now: Period | None) -> Floats:
        """Of an array whose last axis is the track."""
        if not track:
            return values[..., 0]
        period = self.period(track, now)
        so_far = track[: track.index(period) + 1] if period else []
        covered = self.window.periods(so_far) if self.window and so_far else so_far[-1:]
        if not covered or _has_a_break(covered):
            return np.full(values.shape[:-1], np.nan)
        own = values[..., len(so_far) - len(covered) : len(so_far)]
        found: Floats = REDUCTIONS[self.summary or Summary.SUM](own, axis=-1)
        return found

    @property
    def name(self) -> str:
        names = {0: "now", 1: "previous"}
        when = self.back.value if isinstance(self.back, Landmark) else names.get(self.back, "other")
        if not self.summary:
            return when
        return f"{self.summary.value} over {type(self.window).__name__}" + " before" * bool(
            self.back
        )


def _has_a_break(periods: Sequence[Period]) -> bool:
    """Such as last May beside this March, April and May. A weekend or a holiday is none."""
    gaps = [(after.end - before.end).days for before, after in pairwise(periods)]
    return bool(gaps) and max(gaps) > 3 * min(gaps) + 4


class Timing(NamedTuple):
    view: View
    base: View | None = None
    operation: Operation | None = None  # from `base` to `view`

    @property
    def suits_a_pair(self) -> bool:
        """Of two series at once, only the plainer timings are tried: the rest match by chance."""
        if self.base:
            return not self.view.summary and not self.base.summary and not self.view.back
        return self.view.summary not in (Summary.MAX, Summary.MIN) and not (
            self.view.summary and self.view.back
        )

    def suits(self, hints: Set[str], *, is_dated: bool) -> bool:
        """Whether words with these hints could speak of its windows, or of a period far back."""
        views = [view for view in (self.view, self.base) if view and view.summary]
        needed = [NEEDED_HINTS[view.summary] for view in views if view.summary in NEEDED_HINTS]
        needed += [{"window", "mean", "sum"} for view in views if isinstance(view.window, Last)]
        backs = {self.view.back, self.base and self.base.back}
        is_far_back = not backs.isdisjoint([Landmark.FIRST, Landmark.YEAR_END])
        needed += [LOOKING_BACK] * (is_far_back and not is_dated)
        return all(not hints.isdisjoint(own) for own in needed)

    def of(self, series: Measure) -> Measure:
        own = self.view.of(series)
        return (
            Computed(self.operation, own, self.base.of(series))
            if self.operation and self.base
            else own
        )


def timings_for(
    track: Sequence[Period],
    now: Period | None,
    stated: Collection[Period],
    lengths: Collection[int],
) -> list[Timing]:
    """`stated` are the periods that the text names, and `lengths` its windows, in periods."""
    current = View()
    if not track or not now:
        return [Timing(current)]
    place = track.index(now)
    year_ago = stepped(track, now, Landmark.YEAR)
    offsets: list[Back] = [1, 2, *(place - track.index(p) for p in stated if p != year_ago)]
    if year_ago and track[place - 1] != year_ago:
        offsets.insert(1, Landmark.YEAR)
    views = [
        View(back) for back in dict.fromkeys(offsets) if back and View(back).period(track, now)
    ]
    bases = [*views, *(View(mark) for mark in (Landmark.YEAR_END, Landmark.FIRST) if place > 2)]
    pairs = [(current, base) for base in bases]
    pairs += [(view, View(view.back + 1)) for view in views if isinstance(view.back, int)]
    windows = list(_windows(track[: place + 1], lengths))
    for window in (w for w in windows if w.summary in (Summary.SUM, Summary.MEAN)):
        if isinstance(window.window, Last):
            backs: list[Back] = [1, window.window.count]
        else:
            backs = [Landmark.YEAR] if isinstance(window.window, YearToDate) else []
        pairs += [(window, View(back, window.summary, window.window)) for back in backs]
        pairs += [(current, window)] * (window.summary is Summary.MEAN)
    levels = dict.fromkeys([current, *views, *windows, *(base for _, base in pairs)])
    changes = (Timing(view, base, change) for view, base in pairs for change in CHANGES)
    return [*map(Timing, levels), *changes]


def _windows(so_far: Sequence[Period], lengths: Collection[int]) -> Iterator[View]:
    if len(so_far) < 2:
        return
    yield from (View(0, summary, AllPeriods()) for summary in REDUCTIONS)
    usual = [length for length in USUAL_LENGTHS if length < len(so_far)]
    windows: list[Window] = [Last(n) for n in dict.fromkeys([*lengths, *usual]) if n > 1]
    windows += [YearToDate(month) for month in dict.fromkeys([1, 4, so_far[0].start.month])]
    seen = set()
    for window in windows:
        key = type(window), len(window.periods(so_far))
        if key[1] > 1 and key not in seen:
            seen.add(key)
            yield from (View(0, summary, window) for summary in (Summary.SUM, Summary.MEAN))
