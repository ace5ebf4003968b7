"""One metric against another for every system, beside the same plot of the paper's figures."""

from __future__ import annotations

import io
from itertools import cycle
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure

from reteller.lab.comparisons.results import Results
from reteller.lab.scores import Score

MARKERS = "osD^vP*X"  # with ten colours, forty systems look different
# Labels stay text, and the same results give the same file.
SVG: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False}


def as_svg(results: Results, across: str, up: str) -> bytes:
    buffer = io.BytesIO()
    with rc_context(SVG):
        _figure(results, across, up).savefig(buffer, format="svg", metadata={"Date": None})
    return buffer.getvalue()


def _figure(results: Results, across: str, up: str) -> Figure:
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    here, paper = figure.add_subplot(121), figure.add_subplot(122)
    looks = zip(cycle(MARKERS), cycle(map(colormaps["tab10"], range(10))))
    for row, (marker, colour) in zip(results.systems.values(), looks, strict=False):
        x, y = row.scores[across], row.scores[up]
        here.errorbar(x.value, y.value, _bars(y), _bars(x), linewidth=0.8, color=colour)
        here.plot(x.value, y.value, marker, color=colour, label=row.label)
        if across in row.reported and up in row.reported:
            paper.plot(row.reported[across], row.reported[up], marker, color=colour)
    for axes, title in ((here, "Here, with 95% intervals"), (paper, "As the paper reports")):
        axes.set(title=title, xlabel=across, ylabel=up)
        axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", frameon=False, fontsize="small")
    return figure


def _bars(score: Score) -> list[list[float]]:
    return [[max(score.value - score.low, 0)], [max(score.high - score.value, 0)]]
