"""Simplify a document's sentences in place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from reteller.documents.document import OPAQUE
from reteller.documents.formats import Revision
from reteller.language.spans import Edit, Span
from reteller.rewriting.controls import LEVELS, Level, Reach
from reteller.rewriting.guard.rewordings import Veto
from reteller.rewriting.leading import has_a_quantity, is_exacting
from reteller.rewriting.proposers import Proposer
from reteller.rewriting.relevance import count_words
from reteller.rewriting.result import Link, Rewrite
from reteller.rewriting.rewording import Rewording
from reteller.rewriting.source import Source
from reteller.rewriting.splicing import anchors_in, edits_for

SIMPLE_ENOUGH = 6  # words; the model is not asked about a sentence of no more
LONGEST = 150  # words; more are no sentence, and each edit would cost a parse of them all
STAND_IN = "Zorbex"  # for code or an address: the model copies a name, and the guard keeps it
BATCH = 128  # sentences, whose parses are all still remembered when the model has answered


class _Job:
    """One sentence, in its place in a document."""

    def __init__(
        self, prose: str, span: Span, following: str, anchors: list[Span], reach: Reach, veto: Veto
    ) -> None:
        self.prose, self.span, self._anchors, self._veto = prose, span, anchors, veto
        self._stand_in = STAND_IN
        while self._stand_in in span.of(prose):
            self._stand_in += "a"
        self._original = span.of(prose).replace(OPAQUE, self._stand_in)
        self.rewording = Rewording(self._original, reach, self._objections, following)
        is_anchored = any(anchor.holds(span) for anchor in anchors)
        self.is_open = not is_anchored and count_words(self._original) <= LONGEST

    def _edits_for(self, text: str) -> list[Edit] | None:
        return edits_for(self.prose, self.span, text.replace(self._stand_in, OPAQUE), self._anchors)

    def _objections(self, text: str) -> Iterator[str]:
        if self._anchors and self._edits_for(text) is None:
            yield "it changes a link, code or a quotation"
        yield from self._veto(text)

    @property
    def edits(self) -> list[Edit]:
        text = self.rewording.text
        return [] if text == self._original else self._edits_for(text) or []

    @property
    def left_out(self) -> tuple[str, ...]:
        return tuple(self.rewording.left_out) if self.edits else ()

    @property
    def fallback(self) -> str:
        return self.rewording.objection if self.rewording.text == self._original else ""


def simplify(
    sources: Sequence[Source],
    level: Level,
    proposer: Proposer,
    veto: Veto,
    *,
    exact: bool = False,
    is_users_model: bool = False,
) -> list[Rewrite]:
    """With `exact`, nothing is dropped and no model is asked. Who brings one wants its words."""
    freely, exactly = LEVELS[level], LEVELS[level].exactly()
    if exact:
        freely = exactly = exactly._replace(drops_statistics=False)
    elif is_users_model:
        freely, exactly = (reach._replace(takes_new_words=True) for reach in (freely, exactly))
    jobs = [_jobs(source, freely, exactly, veto) for source in sources]
    waiting: list[tuple[Rewording, bool]] = []
    for source, own in zip(sources, jobs, strict=True):
        is_english = proposer.is_english(source.text)
        waiting += [(job.rewording, is_english) for job in own if job.is_open]
    for start in range(0, len(waiting), BATCH):
        _reword(waiting[start : start + BATCH], proposer)
    return [_rewrite(source, own) for source, own in zip(sources, jobs, strict=True)]


def _reword(batch: Sequence[tuple[Rewording, bool]], proposer: Proposer) -> None:
    """Sentences are split before their words are changed, while the parse is the author's."""
    for rewording, is_english in batch:
        if is_english:
            rewording.drop_statistics()
    wanted = (rewording for rewording, _ in batch if rewording.reach.asks_the_model)
    asked = [r for r in wanted if count_words(r.text) > SIMPLE_ENOUGH and proposer.fits(r.text)]
    answers = proposer.simplifications([(r.text, r.reach.controls) for r in asked]) if asked else []
    candidates = {r: list(filter(None, own)) for r, own in zip(asked, answers, strict=True)}
    for rewording, is_english in batch:
        if is_english:
            rewording.take_from(candidates.get(rewording, []))
            rewording.split()
            rewording.put_plain_words()
        else:
            rewording.take_foreign(candidates.get(rewording, []))


def _jobs(source: Source, freely: Reach, exactly: Reach, veto: Veto) -> list[_Job]:
    """An exacting text is kept exactly, and in any text so is a sentence with a quantity."""
    is_all_exact = freely == exactly or is_exacting(source)
    anchors, prose = anchors_in(source.document), source.document.prose
    following = {a: b.text for a, b in pairwise(source.sentences) if a.block is b.block}
    jobs = []
    for sentence in source.sentences:
        own = exactly if is_all_exact or _is_quantified(sentence.text) else freely
        inside = list(filter(sentence.span.overlaps, anchors))
        jobs.append(_Job(prose, sentence.span, following.get(sentence, ""), inside, own, veto))
    return jobs


def _is_quantified(sentence: str) -> bool:
    return count_words(sentence) <= LONGEST and has_a_quantity(sentence)


def _rewrite(source: Source, jobs: Sequence[_Job]) -> Rewrite:
    document = source.document
    # An edit that changes nothing is a way to learn where a span has gone.
    kept = [Edit(job.span, job.span.of(job.prose)) for job in jobs]
    edits = [edit for job in jobs for edit in job.edits]
    text, spans = document.apply([*kept, *edits])
    links = [
        Link(*span, span.of(text), (document.locate(job.span),), job.fallback, job.left_out)
        for job, span in zip(jobs, spans, strict=False)
    ]
    return Rewrite(text, document.source, links, revision=Revision(document, edits))
