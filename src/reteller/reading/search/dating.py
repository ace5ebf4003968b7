"""How well each of a catalogue's timings suits the dates and the words around a figure."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reteller.language.periods import Period
from reteller.query.locating import locate
from reteller.query.timelines import Last
from reteller.reading.cues import Cue
from reteller.reading.line import Line
from reteller.reading.search.candidates import Features
from reteller.reading.search.catalogue import Catalogue
from reteller.reading.search.limits import lengths_in
from reteller.reading.search.planes import Floats
from reteller.reading.search.timings import WINDOW_HINTS, Timing


class Dating(NamedTuple):
    """Each has an entry for each timing."""

    features: list[Features]  # whether it is of the periods that the words name
    interest: Floats
    is_spoken_of: NDArray[np.bool_]  # a mean, a peak or a recent window needs a word that says so


class Said(NamedTuple):
    """All that matters of the words, so that figures which are alike in it share the work."""

    dates: tuple[tuple[str, Period | None], ...]  # "date" or "base", and its period in the table
    hints: frozenset[str]
    is_earlier: bool
    is_amount: bool
    is_in_a_table: bool  # whose periods all move on
    lengths: tuple[int, ...]  # of the windows that the sentence states


def dating_for(catalogue: Catalogue, line: Line, cue: Cue) -> Dating:
    track, forecasts = catalogue.plane.periods, catalogue.plane.timeline.sheet.forecasts
    mentions = {
        "date": line.column_period if cue.period is None else line.periods[cue.period],
        "base": None if cue.base_period is None else line.periods[cue.base_period],
    }
    dates = tuple((k, locate(m, track, forecasts)) for k, m in mentions.items() if m and track)
    lines = filter(None, [line, line.previous, line.heading])
    hints = {hint for own in lines for hint in own.all_hints}
    heard = WINDOW_HINTS & (hints | ({"sum", "mean"} if line.labels else set()))
    said = Said(
        dates, heard, cue.is_earlier, cue.is_amount, bool(line.labels), (*lengths_in([line]),)
    )
    return _dating(tuple(catalogue.timings), tuple(track), catalogue.now, said)


@lru_cache(maxsize=256)
def _dating(
    timings: tuple[Timing, ...], track: tuple[Period, ...], now: Period | None, said: Said
) -> Dating:
    features: list[Features] = [
        dict.fromkeys(_fits(timing, track, now, said), 1.0) for timing in timings
    ]
    interest = [_interest(timing, own, said) for timing, own in zip(timings, features, strict=True)]
    is_spoken_of = [
        timing.suits(
            said.hints, is_dated=not said.is_in_a_table and any(n.endswith("agrees") for n in own)
        )
        for timing, own in zip(timings, features, strict=True)
    ]
    return Dating(features, np.array(interest), np.array(is_spoken_of))


def _fits(
    timing: Timing, track: tuple[Period, ...], now: Period | None, said: Said
) -> Iterator[str]:
    if isinstance(window := timing.view.window or (timing.base and timing.base.window), Last):
        yield f"the window's length is {'stated' if window.count in said.lengths else 'unstated'}"
    for name, stated in said.dates:
        if view := timing.view if name == "date" else timing.base:
            is_same = stated == view.period(track, now)
            fit = "not in the table" if not stated else "agrees" if is_same else "differs"
            yield f"{name} {fit} ({view.summary.value})" if view.summary else f"{name} {fit}"


def _interest(timing: Timing, fits: Features, said: Said) -> float:
    views = [view for view in (timing.view, timing.base) if view]
    is_plain = timing.view.name == "now" or said.is_earlier == (not timing.base)
    is_near = all(view.name in ("now", "previous", "year") for view in views)
    dated = sum(name.endswith("agrees") - name.endswith("differs") for name in fits)
    return (is_plain + is_near + 2 * dated - 2 * (said.is_amount != bool(timing.base))) / 4
