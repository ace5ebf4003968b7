"""A report while it is being taught: each of its words leads to the example's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from markupsafe import Markup

from reteller.documents.document import Document
from reteller.language.spans import Span
from reteller.statements.account import Gap
from reteller.views.facts import Facts
from reteller.views.marking import Tagged, differences, marked, tagged
from reteller.views.page import TEMPLATES
from reteller.views.sheets import Layout
from reteller.writing.editing.places import figure_told
from reteller.writing.report import Report
from reteller.writing.styles.style import Style
from reteller.writing.tracing import WORD, Trace, traces_of, words_of


def report_html(report: Report, facts: Facts, example: Document) -> Markup:
    placed = {fact.span for fact in facts.all if fact.finding.origin}
    charts = {chart.span for chart in example.charts}  # a tag round one would break its listing
    traces = (
        own
        for own in traces_of(report, example)
        if own.place not in placed and own.origin not in charts
    )
    tags = [*_selectable(traces, set(report.supplied)), *facts.tags()]
    return marked(report.text, tags, facts.slides)


def example_html(style: Style) -> Markup:
    """With what the table gives, and what is left out, marked."""
    example, marks = style.example, []
    for own in style.script.all if style.script else ():
        kind = "gap" if isinstance(own, Gap) else "true" if getattr(own, "formula", None) else ""
        spans = {own.words, figure_told(own) or own.words} if kind else ()
        marks += [tagged(example.locate(span), "mark", {"class": kind}) for span in spans]
    return marked(
        example.source, [*marks, *_selectable(words_of(example), set())], len(example.slides)
    )


def changes_html(report: Report) -> Markup:
    return _part("changes", differences(report.example, report.text))


def table_html(layout: Layout) -> Markup:
    return _part("sheets", layout.sheets)


def workings_html(facts: Facts) -> Markup:
    return _part("workings", facts, "")


def pieces_of(example: Document, sentence: Span, words: Span) -> list[dict[str, Any]]:
    """A sentence of the example, word by word, with those that are asked about picked out."""
    found = (Span(*word.span()) for word in WORD.finditer(example.prose, *sentence))
    spans = set(found)
    edges = sorted({*sentence, *words, *(edge for span in spans for edge in span)})
    return [
        {"text": example.said(own), "at": own if own in spans else None, "chosen": words.holds(own)}
        for own in map(Span, edges, edges[1:])
    ]


def _selectable(traces: Iterable[Trace], supplied: set[Span]) -> Iterator[Tagged]:
    for place, origin in traces:
        attributes = {"data-at": f"{origin.start},{origin.end}"}
        own = {"class": "own", "tabindex": "0"} if place in supplied else {}
        yield tagged(place, "span", attributes | own)


def _part(name: str, *arguments: object) -> Markup:
    return Markup(getattr(TEMPLATES.get_template("parts.html").module, name)(*arguments))
