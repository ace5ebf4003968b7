"""Bind each of a document's charts to a table, as a plot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from reteller.documents.charts import Chart, ChartData
from reteller.documents.document import Document, Part
from reteller.query.cast import Cast
from reteller.query.queries import Measure
from reteller.reading.charts.axes import Guess, guesses, settled_periods, settled_rows
from reteller.reading.charts.measures import Drawn, MeasureFinder
from reteller.reading.evidence import Evidence, Witness
from reteller.statements.charts.axes import Axis, Formulas, Periods, Rows, Sight
from reteller.statements.charts.plot import Plot, Plots


def bind_charts(document: Document, witness: Witness) -> Plots:
    """A chart is bound whole or not at all, so that none is left half new."""
    if not document.charts or (witness.evidence is Evidence.PARTIAL and not witness.then):
        return {}
    cast = witness.cast.after(witness.then) if witness.then else witness.cast
    titles = [title_of(chart, document) for chart in document.charts]
    labels = [text for chart in document.charts for text in chart.data.categories]
    labels += [*titles, *(name for chart in document.charts for name in chart.data.names)]
    finder = MeasureFinder(witness.table, cast, labels, is_strict=not witness.is_checking)
    return {
        number: replace(plot, then=witness.then)
        for number, chart in enumerate(document.charts)
        if (plot := next(_plots(chart, titles[number], finder), None))
    }


def title_of(chart: Chart, document: Document) -> str:
    """Its own, or else the heading over it."""
    above = [
        block.span
        for block in document.blocks
        if block.part is Part.HEADING and block.heads_more and block.span.end <= chart.span.start
    ]
    own = [span for span in above if chart.titles.holds(span)]
    return " ".join(span.of(document.prose) for span in own or above[-1:])


def _plots(chart: Chart, title: str, finder: MeasureFinder) -> Iterator[Plot]:
    data, cast = chart.data, finder.cast
    options = [
        (Sight(cast, cast, timeline), *pair)
        for timeline in dict.fromkeys(plane.timeline for plane in finder.planes)
        for pair in product(
            guesses(data.categories, timeline, cast),
            guesses(data.names, timeline, cast) if chart.has_like_series else [Guess(Formulas())],
        )
    ]
    # Formulas come last: an axis of rows or periods says more, and lets its ticks come and go.
    options.sort(key=lambda own: (type(own[1].axis) is Formulas, type(own[2].axis) is Formulas))
    for sight, across, down in options:
        plot = _with_measures(Plot(across.axis, down.axis), data, title, finder, sight)
        is_dated = isinstance(across.axis, Periods) or isinstance(down.axis, Periods)
        if plot and plot.timeline and (plot.timeline == sight.timeline or not is_dated):
            categories = _settled(plot.categories, across, plot, title, cast)
            series = _settled(plot.series, down, plot, title, cast)
            settled = replace(plot, categories=categories, series=series)
            yield settled if settled.gives_the_labels(data, cast) else plot


def _with_measures(
    plot: Plot, data: ChartData, title: str, finder: MeasureFinder, sight: Sight
) -> Plot | None:
    """A formula for each series, or for each category, or else one for all."""
    series = plot.series.ticks(data.names, sight)
    categories = plot.categories.ticks(data.categories, sight)
    by_series, by_category = (isinstance(own, Formulas) for own in (plot.series, plot.categories))
    is_a_lone_run = by_series and 1 in (len(series), len(categories))
    is_whole = (len(series), len(categories)) == (len(data.names), len(data.categories))
    if not is_whole or (type(plot.series) is type(plot.categories) and not is_a_lone_run):
        return None
    grid = [
        [Drawn(value, (own, category)) for value, category in zip(values, categories, strict=True)]
        for values, own in zip(data.values, series, strict=True)
    ]
    if by_series and not (by_category and len(categories) > 1):
        found = _measures(data.names, grid, title, finder)
        return replace(plot, series=Formulas(found)) if found else None
    if by_category:
        found = _measures(data.categories, list(zip(*grid, strict=True)), title, finder)
        return replace(plot, categories=Formulas(found)) if found else None
    values = finder.find([drawn for run in grid for drawn in run], title)
    return replace(plot, values=values) if values else None


def _measures(
    labels: Sequence[str], runs: Sequence[Sequence[Drawn]], title: str, finder: MeasureFinder
) -> tuple[Measure, ...]:
    """One for each run, or none."""
    measures = []
    for label, run in zip(labels, runs, strict=True):
        if not (measure := finder.find(run, label if len(runs) > 1 else f"{label} {title}")):
            return ()
        measures.append(measure)
    return tuple(measures)


def _settled(axis: Axis, guess: Guess, plot: Plot, title: str, cast: Cast) -> Axis:
    if isinstance(axis, Periods) and plot.timeline:
        return settled_periods(axis, title, plot.timeline, cast)
    if isinstance(axis, Rows) and guess.among:
        return settled_rows(axis, guess.among, plot.measures, cast)
    return axis
