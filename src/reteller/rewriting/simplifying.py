"""Simplify a document's sentences in place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from reteller.documents.document import OPAQUE
from reteller.documents.formats import Revision
from reteller.language.spans import Edit, Span
from reteller.rewriting.controls import LEVELS, LONG, Controls, Level
from reteller.rewriting.guard import Veto, rewording_objections
from reteller.rewriting.models import relevance
from reteller.rewriting.proposers import Proposer
from reteller.rewriting.relevance import cosine, count_words, terms
from reteller.rewriting.result import Link, Rewrite
from reteller.rewriting.source import Source
from reteller.rewriting.splicing import anchors_in, edits_for

SIMPLE_ENOUGH = 6  # words; a sentence of no more is left alone
STAND_IN = "Zorbex"  # for code or an address: the model copies a name


@dataclass(eq=False)
class _Job:
    """One sentence, until a rewording of it has passed."""

    prose: str
    span: Span
    anchors: list[Span]
    is_english: bool
    edits: list[Edit] = field(default_factory=list)
    objection: str = ""

    @property
    def text(self) -> str:
        return self.span.of(self.prose).replace(OPAQUE, STAND_IN)

    @property
    def is_open(self) -> bool:
        is_anchored = any(anchor.holds(self.span) for anchor in self.anchors)
        return not self.edits and not is_anchored and count_words(self.text) > SIMPLE_ENOUGH

    def asking(self, controls: Controls, level: Level) -> tuple[str, Controls]:
        return self.text, controls._replace(splits=int(count_words(self.text) >= LONG[level]))

    def consider(self, candidates: Sequence[str], veto: Veto) -> None:
        changed = [text for text in dict.fromkeys(candidates) if text not in ("", self.text)]
        for text in sorted(changed, key=lambda text: -self._relevance(text)):
            edits = edits_for(self.prose, self.span, text.replace(STAND_IN, OPAQUE), self.anchors)
            objections = rewording_objections(text, self.text, is_english=self.is_english)
            lost = "it changes a link, code or a quotation" if edits is None else ""
            if not (objection := lost or next(chain(objections, veto(text)), "")):
                self.edits, self.objection = edits or [], ""
                return
            self.objection = self.objection or objection

    def _relevance(self, text: str) -> float:
        if self.is_english:
            return relevance([text], [self.text])
        return cosine(terms(text), terms(self.text))


def simplify(
    sources: Sequence[Source], level: Level, proposer: Proposer, veto: Veto
) -> list[Rewrite]:
    jobs = [_jobs(source, is_english=proposer.is_english(source.text)) for source in sources]
    for controls in LEVELS[level]:
        waiting = [job for own in jobs for job in own if job.is_open and proposer.fits(job.text)]
        asked = [job.asking(controls, level) for job in waiting]
        proposed = proposer.simplifications(asked) if asked else []
        for job, candidates in zip(waiting, proposed, strict=True):
            job.consider(candidates, veto)
    return [_rewrite(source, own) for source, own in zip(sources, jobs, strict=True)]


def _jobs(source: Source, *, is_english: bool) -> list[_Job]:
    anchors, prose = anchors_in(source.document), source.document.prose
    return [
        _Job(prose, span, list(filter(span.overlaps, anchors)), is_english)
        for span in (sentence.span for sentence in source.sentences)
    ]


def _rewrite(source: Source, jobs: Sequence[_Job]) -> Rewrite:
    document = source.document
    # An edit that changes nothing is a way to learn where a span has gone.
    kept = [Edit(job.span, job.span.of(job.prose)) for job in jobs]
    edits = [edit for job in jobs for edit in job.edits]
    text, spans = document.apply([*kept, *edits])
    links = [
        Link(*span, span.of(text), (document.locate(job.span),), job.objection)
        for job, span in zip(jobs, spans, strict=False)
    ]
    return Rewrite(text, document.source, links, revision=Revision(document, edits))
