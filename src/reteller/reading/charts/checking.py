"""Verdicts on the values that a document's charts show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reteller.documents.charts import Chart, printed
from reteller.documents.document import Document
from reteller.documents.formats import Revision
from reteller.language.numbers import rounded
from reteller.language.spans import Edit
from reteller.query.cast import Cast
from reteller.query.locating import locate
from reteller.query.measures import Earlier, earlier
from reteller.query.nodes import Node
from reteller.query.queries import Measure, OnTimeline
from reteller.query.timelines import Back
from reteller.reading.charts.binding import bind_charts, title_of
from reteller.reading.evidence import Witness
from reteller.reading.findings import Check, Finding
from reteller.statements.charts.axes import Formulas, Periods
from reteller.statements.charts.dates import dates_in
from reteller.statements.charts.plot import Plot, Point, agrees, places_of

LOOKS_BACK = re.compile(r"\b(?:last|previous|prior|ago|earlier|before|[LP][YMQW])\b", re.I)
BEFORE_A_BASE = re.compile(r"\b(?:on|vs\.?|versus|since|from|against|over|with|to|than)\s+$", re.I)
UNBOUND = "the table doesn't give its values"
NO_VALUE = "the table has no value for it"


def with_charts(check: Check, document: Document, witness: Witness) -> Check:
    plots, findings = bind_charts(document, witness), list(check.findings)
    remarks = list(check.revision.remarks) if check.revision else []
    for number, chart in enumerate(document.charts):
        if plot := plots.get(number):
            plot = _as_labelled(plot, chart, title_of(chart, document), witness.cast)
            found = list(_verdicts(chart, plot, witness.cast))
        else:
            found = [(chart.name, _unbound(chart))]
        start, slide = document.locate(chart.span).start, document.slide_at(chart.span)
        for name, own in found:
            findings.append(replace(own, start=start + own.start, end=start + own.end, slide=slide))
            if own.verdict != "true":
                remarks.append(Edit(chart.span, f"{name}: {own.verdict}: {own.explanation}"))
    findings.sort(key=lambda finding: finding.start)
    return replace(check, findings=findings, revision=Revision(document, remarks=remarks))


def _unbound(chart: Chart) -> Finding:
    """At its first value."""
    text, places = chart.data.listing()
    span = min(places.values())
    return Finding(*span, span.of(text), "unsupported", reason=f"{chart.name}: {UNBOUND}")


def _verdicts(chart: Chart, plot: Plot, cast: Cast) -> Iterator[tuple[str, Finding]]:
    """Each with the name of its point, and placed in the chart's listing."""
    data = chart.data
    text, spans = data.listing()
    all_series, categories = plot.ticks(data, cast, cast)
    for row, (series, values) in enumerate(zip(all_series, data.values, strict=True)):
        places = places_of(values)
        for column, (category, drawn) in enumerate(zip(categories, values, strict=True)):
            if not (span := spans.get((row, column))):
                continue
            name = f"{' › '.join(filter(None, [series.label, category.label]))}, {span.of(text)}"
            unjudged = Finding(*span, span.of(text), "unsupported", reason=NO_VALUE)
            if found := _judged(unjudged, drawn, places, plot.point(series, category, cast)):
                yield name, found


def _judged(finding: Finding, drawn: Decimal | None, places: int, point: Point) -> Finding | None:
    """Nothing is said of a target that only the chart states, or of a zero for a period to come."""
    if not (value := point.measure.evaluate(point.scope)) or not value.cells:
        return finding if drawn and not value else None
    return replace(
        finding,
        verdict="true" if agrees(drawn, value.content, places) else "false",
        expected=printed(rounded(value.content, places)),
        cells=tuple(dict.fromkeys(value.cells)),
        reason="",
        working=point.measure.working(point.scope),
    )


def _as_labelled(plot: Plot, chart: Chart, title: str, cast: Cast) -> Plot:
    """Last period's values are false under this period's name, though the table has them."""
    if isinstance(plot.categories, Periods) or not isinstance(plot.series, Formulas):
        return plot
    measures = zip(plot.series.measures, chart.data.names, strict=False)
    return replace(
        plot, series=Formulas(tuple(_of_its_period(*own, title, cast) for own in measures))
    )


def _of_its_period(measure: Measure, label: str, title: str, cast: Cast) -> Measure:
    timeline = next(measure.timelines(), None)
    now = cast.period(timeline) if timeline else None
    dates = dates_in(label) or dates_in(title)
    if not timeline or not now or len(dates) > 1 or LOOKS_BACK.search(label):
        return measure
    track = cast.track(timeline)
    if not (meant := locate(dates[0], track, timeline.sheet.forecasts) if dates else now):
        return measure
    plain = _of_the_latest(measure)
    back, bases = track.index(now) - track.index(meant), set(_backs(plain)) - {0}
    words = label if dates_in(label) else title
    if dates and bases and BEFORE_A_BASE.search(words[: dates[0].span.start]):
        # "Change on July" names the period that is compared with, and not the chart's own.
        base = bases.pop()
        if bases or not isinstance(base, int) or back < base:
            return measure
        back -= base
    return earlier(plain, back)


def _of_the_latest(measure: Measure) -> Measure:
    """Moved forward, until its newest cell is of the period in hand."""
    if isinstance(measure, Earlier):
        return measure.measure
    backs = list(_backs(measure))
    lead = min(own if isinstance(own, int) else 0 for own in backs or [0])

    def forward(node: Node) -> Node | None:
        if isinstance(node, Earlier) and isinstance(node.back, int):
            return earlier(node.measure, node.back - lead)
        return None

    return measure.mapped(forward)


def _backs(node: Node) -> Iterator[Back]:
    """How far back each of its cells lies."""
    if isinstance(node, Earlier):
        yield node.back
    elif isinstance(node, OnTimeline):
        yield 0
    else:
        for part in node.parts():
            yield from _backs(part)
