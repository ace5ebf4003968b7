"""Draw a chart again from the new table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from reteller.documents.charts import Chart, ChartData, Redrawn, printed
from reteller.language.dates import PeriodMention
from reteller.language.numbers import rounded
from reteller.query.cast import Cast
from reteller.query.queries import Value
from reteller.statements.charts.axes import Formulas, Rows, Tick
from reteller.statements.charts.dates import dates_in
from reteller.statements.charts.plot import NOISE, Plot, agrees, places_of
from reteller.tables.warnings import listed
from reteller.writing.draft import Piece
from reteller.writing.supplied import Supplied

CARRIED = "the table doesn't reach back so far, so this is the example's own value"


class Drawing(NamedTuple):
    redrawn: Redrawn
    piece: Piece  # of the report's text: the chart's listing, with a finding for each value
    warnings: list[str]


class _Point(NamedTuple):
    value: Value[Decimal] | None = None
    working: str = ""
    is_carried: bool = False


def redraw(
    chart: Chart, plot: Plot, before: Cast, cast: Cast, supplied: Supplied
) -> Drawing | None:
    """None if the new table has nothing for it, or nothing for a series that it can't lose."""
    before = before.after(plot.then) if plot.then else before
    plotter = _Plotter(chart.data, plot, before, cast)
    series, categories = plot.ticks(chart.data, before, cast)
    points = {(s, c): plotter.point(s, c) for s in series for c in categories}
    is_drawn = {tick for ticks, point in points.items() if point.value for tick in ticks}
    is_new = any(point.value and point.value.cells for point in points.values())
    if not is_new or (isinstance(plot.series, Formulas) and not is_drawn.issuperset(series)):
        return None
    lacking = [own for own in (*series, *categories) if own not in is_drawn and own.back >= 0]
    series = [own for own in series if own not in lacking]
    # A period keeps its place on the axis, unless it is before all that there is.
    oldest = max(own.back for own in is_drawn)
    is_dropped = {own for own in lacking if own.row or own.back > oldest}
    categories = [own for own in categories if own not in is_dropped]
    grid = [[points[own, category] for category in categories] for own in series]
    timeline = plot.timeline
    has_dates = bool(timeline and (before.period(timeline) or timeline.sheet.as_of))
    labels = {own: _label(own, supplied, has_dates=has_dates) for own in (*series, *categories)}
    data = ChartData(
        [labels[own] for own in categories],
        [labels[own] for own in series],
        [[point.value.content if point.value else None for point in row] for row in grid],
    )
    like_series = [own.like for own in series]
    is_ranked = isinstance(plot.categories, Rows) and plot.categories.is_ranked
    redrawn = Redrawn(data, [own.like for own in categories], like_series, is_ranked)
    warnings = list(_warnings(chart, points))
    if not has_dates and (
        old := [t.label for t, new in labels.items() if _dates(t) and new == t.label]
    ):
        warnings.append(f"{chart.name} still says {listed(old)}: give the period")
    return Drawing(redrawn, _piece(chart, data, grid), warnings)


def _label(tick: Tick, supplied: Supplied, *, has_dates: bool) -> str:
    """With the user's words for a name, or a date, that the table doesn't hold."""
    label, dates = tick.label, {} if has_dates else supplied.dates_for(_dates(tick))
    for (start, end), text in sorted([*supplied.title_edits(label), *dates.items()], reverse=True):
        label = label[:start] + text + label[end:]
    return label


def _dates(tick: Tick) -> list[PeriodMention]:
    return [] if tick.row else [own for own in dates_in(tick.label) if not own.is_weekday]


class _Plotter:
    def __init__(self, old: ChartData, plot: Plot, before: Cast, cast: Cast) -> None:
        self.old, self.plot, self.cast = old, plot, cast
        self.places = dict(_rounded_series(old, plot, before))

    def point(self, series: Tick, category: Tick) -> _Point:
        measure, scope = self.plot.point(series, category, self.cast)
        if value := measure.evaluate(scope):
            places = self.places.get(series.like or 0)
            number = value.content if places is None else rounded(value.content, places)
            return _Point(Value(Decimal(f"{number:.14g}"), value.cells), measure.working(scope))
        if not (series.is_before_the_table or category.is_before_the_table):
            return _Point()
        row, column = (own.was if own.beyond else own.like for own in (series, category))
        kept = None if row is None or column is None else self.old.values[row][column]
        return _Point() if kept is None else _Point(Value(kept), is_carried=True)


def _own_values(
    data: ChartData, plot: Plot, before: Cast
) -> Iterator[tuple[int, Decimal | None, Decimal | None]]:
    """Each of the example's points: its series, its value, and its table's."""
    all_series, categories = plot.ticks(data, before, before)
    for row, (series, values) in enumerate(zip(all_series, data.values, strict=False)):
        for category, drawn in zip(categories, values, strict=False):
            if not (series.is_before_the_table or category.is_before_the_table):
                measure, scope = plot.point(series, category, before)
                yield row, drawn, measure.content(scope)


def _rounded_series(data: ChartData, plot: Plot, before: Cast) -> Iterator[tuple[int, int]]:
    """The series that the example rounded, each with its decimal places."""
    rounded_off = {
        row
        for row, drawn, value in _own_values(data, plot, before)
        if drawn is not None and value is not None and abs(drawn - value) > abs(value) * NOISE
    }
    return ((row, places_of(data.values[row])) for row in rounded_off)


def chart_differences(chart: Chart, plot: Plot, before: Cast) -> Iterator[str]:
    """Where the example's own table doesn't give its chart again."""
    data, places = chart.data, [places_of(values) for values in chart.data.values]
    if not plot.gives_the_labels(data, before):
        yield f"{chart.name} comes out with other labels from the example's own table"
    elif not all(agrees(a, b, places[row]) for row, a, b in _own_values(data, plot, before)):
        yield f"{chart.name} comes out with other values from the example's own table"


def _piece(chart: Chart, data: ChartData, grid: Sequence[Sequence[_Point]]) -> Piece:
    text, spans = data.listing()
    parts = []
    for (row, column), span in spans.items():
        value, working, is_carried = grid[row][column]
        part = Piece(span, span.of(text))
        if is_carried:
            part.verdict, part.reason = "unsupported", CARRIED
        elif value and value.cells:
            part.verdict, part.expected, part.working = "true", printed(value.content), working
            part.cells = tuple(dict.fromkeys(value.cells))
        parts.append((span, part))
    return Piece(chart.span, text, parts=parts)


def _warnings(chart: Chart, points: dict[tuple[Tick, Tick], _Point]) -> Iterator[str]:
    due = {ticks: point for ticks, point in points.items() if all(own.back >= 0 for own in ticks)}
    if blank := [_point_name(ticks) for ticks, point in due.items() if not point.value]:
        yield f"{chart.name} has no value for {listed(blank)}"
    carried = [t.label for ticks, d in due.items() if d.is_carried for t in ticks if t.beyond]
    if carried:
        periods = listed(list(dict.fromkeys(carried)))
        yield f"{chart.name} keeps the example's values for {periods}: the table has none"


def _point_name(ticks: Sequence[Tick]) -> str:
    return " › ".join(own.label for own in ticks if own.label)
