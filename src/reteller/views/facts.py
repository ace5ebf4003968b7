"""A result's facts, each with its values and its working, and what among them needs attention."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from textwrap import shorten
from typing import NamedTuple

from reteller.documents.markdown import read_markdown
from reteller.language.spans import Span
from reteller.reading.findings import Finding
from reteller.rewriting.result import Link, Rewrite
from reteller.views.data import Result
from reteller.views.marking import Tagged, tagged
from reteller.views.quotes import Quote, Sentences
from reteller.views.sheets import Layout
from reteller.writing.report import LeftOut, Question, Report
from reteller.writing.tracing import Trace, traces_of

KINDS = ("false", "doubtful", "unsupported", "gap", "true")  # in order of need
HINT = 40  # characters of the example's words, shown in their gap


class Fact(NamedTuple):
    key: str
    finding: Finding
    kind: str

    @property
    def span(self) -> Span:
        return Span(self.finding.start, self.finding.end)

    @property
    def working(self) -> str:
        """Empty if it only repeats a cell."""
        own = self.finding
        return "" if any(own.working == cell.text for cell in own.cells[:1]) else own.working


class Entry(NamedTuple):
    """A sentence with its facts and, in a rewrite, what it was made from."""

    quote: Quote
    facts: list[list[Fact]]  # those with one working together: "rose" and its "5%"
    links: list[tuple[str, Link]]


class Concern(NamedTuple):
    kind: str
    quote: Quote
    reason: str
    target: str  # the key of its place in the text


@dataclass
class Facts:
    result: Result

    @cached_property
    def layout(self) -> Layout:
        cells = (cell for finding in self.result.findings for cell in finding.cells)
        return Layout(self.result.table, cells)

    @cached_property
    def all(self) -> list[Fact]:
        findings = enumerate(self.result.findings, 1)
        return [Fact(f"fact-{number}", own, self._kind_of(own)) for number, own in findings]

    @property
    def slides(self) -> int:
        return len(self.result.revision.document.slides) if self.result.revision else 0

    @property
    def counts(self) -> dict[str, int]:
        kinds = [own.kind for own in self.concerns]
        kinds += (own.kind for own in self.all if own.kind == "true" and own.finding.cells)
        return {kind: kinds.count(kind) for kind in KINDS if kind in kinds}

    def tags(self) -> Iterator[Tagged]:
        gaps = {own.origin: own.text for own in self._left_out}
        for key, link in self._links:
            linking = {"class": "link", "tabindex": "0", "data-note": f"{key}-note"}
            yield tagged(Span(link.start, link.end), "span", linking)
        groups = (alike for entry in self.entries for alike in entry.facts)
        notes = {fact.key: f"{alike[0].key}-note" for alike in groups for fact in alike}
        for fact in self.all:
            origin, note = fact.finding.origin, notes.get(fact.key)
            was = gaps[origin] if fact.kind == "gap" else ""
            attributes = {
                "id": fact.key,
                "class": fact.kind,
                "tabindex": "0",
                "aria-describedby": note,
                "data-note": note,
                "data-cells": " ".join(self.layout.keys(fact.finding.cells)),
                "data-was": shorten(was, HINT, placeholder=" …"),
                "data-at": origin and f"{origin.start},{origin.end}",
            }
            yield tagged(fact.span, "mark", attributes)

    def cut_tags(self) -> Iterator[Tagged]:
        """Where each passage that is left out would have stood."""
        for key in dict.fromkeys(own.target for own in self.concerns):
            if found := re.fullmatch(r"cut-(\d+)", key):
                place = Span(int(found[1]), int(found[1]))
                yield tagged(place, "span", {"id": key, "class": "cut", "tabindex": "-1"})

    @cached_property
    def entries(self) -> list[Entry]:
        if self._links:
            return [
                Entry(
                    Quote("", "", self._words(own), ""),
                    _by_working(self._within(own)),
                    [(key, own)],
                )
                for key, own in self._links
            ]
        groups = groupby(self.all, lambda own: self._quote(own).whole())
        return [Entry(quote, _by_working(facts), []) for quote, facts in groups]

    @cached_property
    def concerns(self) -> list[Concern]:
        found = [
            Concern(own.kind, self._quote(own), self._reason(own.finding), own.key)
            for own in self.all
            if own.kind != "true"
        ]
        if isinstance(report := self.result, Report):
            shown = [own.origin for own in report.findings if own.origin]
            found += (
                self._unprinted("doubtful", own.text, own.origin, _doubt(own))
                for own in report.questions
                if not any(self._question_on(finding) is own for finding in report.findings)
            )
            found += (
                self._unprinted("gap", own.text, own.origin, own.reason)
                for own in report.left_out
                if own.origin not in shown
            )
        return sorted(found, key=lambda own: KINDS.index(own.kind))

    def _kind_of(self, finding: Finding) -> str:
        if finding.verdict == "true":
            return "doubtful" if self._question_on(finding) else "true"
        is_a_gap = finding.origin and any(own.origin == finding.origin for own in self._left_out)
        return "gap" if is_a_gap and finding.verdict == "unsupported" else finding.verdict

    def _question_on(self, finding: Finding) -> Question | None:
        questions = self.result.questions if isinstance(self.result, Report) else []
        origin = finding.origin if finding.verdict == "true" else None
        return next(
            (q for q in questions if origin and q.origin and q.origin.overlaps(origin)), None
        )

    def _reason(self, finding: Finding) -> str:
        question = self._question_on(finding)
        if finding.verdict == "false" and finding.expected:
            return f"the table says {finding.expected}"
        return _doubt(question) if question else finding.explanation

    def _unprinted(self, kind: str, text: str, origin: Span | None, reason: str) -> Concern:
        """It is quoted from the example, and linked to the last word that came before it."""
        example = self._example
        pattern = r"\s+".join(map(re.escape, text.split()))
        places = [Span(*own.span()) for own in re.finditer(pattern, example.document.prose)]
        if not origin or not places:
            return Concern(kind, Quote("", "", text, ""), reason, "text")
        words = min(places, key=lambda place: abs(place.start - origin.start))
        slide = example.document.slide_at(words)
        before = [place.end for place, own in self._traces if own.end <= words.start]
        return Concern(
            kind,
            example.quote(words)._replace(labels="The example" + f", slide {slide}" * bool(slide)),
            reason,
            f"cut-{before[-1]}" if before else "text",
        )

    @property
    def _left_out(self) -> list[LeftOut]:
        return self.result.left_out if isinstance(self.result, Report) else []

    @cached_property
    def _links(self) -> list[tuple[str, Link]]:
        links = self.result.links if isinstance(self.result, Rewrite) else []
        return [(f"link-{number}", link) for number, link in enumerate(links, 1)]

    def _within(self, link: Link) -> list[Fact]:
        return [own for own in self.all if link.start <= own.span.start < link.end]

    def _words(self, link: Link) -> str:
        return self._sentences.quote_source(Span(link.start, link.end)).words

    def _quote(self, fact: Fact) -> Quote:
        return self._sentences.quote_source(fact.span).on(fact.finding.slide)

    @cached_property
    def _sentences(self) -> Sentences:
        return Sentences(read_markdown(self.result.text))

    @cached_property
    def _example(self) -> Sentences:
        revision = self.result.revision
        return Sentences(revision.document) if revision else self._sentences

    @cached_property
    def _traces(self) -> list[Trace]:
        return traces_of(self.result) if isinstance(self.result, Report) else []


def _by_working(facts: Iterable[Fact]) -> list[list[Fact]]:
    def working(fact: Fact) -> object:
        return (fact.finding.cells, fact.finding.working) if fact.kind == "true" else fact.key

    return [list(alike) for _, alike in groupby(facts, working)]


def _doubt(question: Question) -> str:
    first, *others = (f"{answer.gloss} ({answer.result})" for answer in question.answers)
    return f"read as {first}, but it could be {' or '.join(others)}"
