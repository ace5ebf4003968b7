"""Why a sentence of a summary says what its source doesn't, if it does."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reteller.language.verbs import root_of
from reteller.language.words import fold
from reteller.rewriting.guard.content import Content, content_of
from reteller.rewriting.guard.differences import additions
from reteller.rewriting.guard.figures import figure_shifts, matches
from reteller.rewriting.guard.rewordings import (
    CLEAR,
    MEASURES,
    NAMING,
    TOO_NEW,
    foreign_objections,
    new_share,
    structural,
)
from reteller.rewriting.guard.terms import terms_of
from reteller.rewriting.guard.weighing import NOT_ENTAILED
from reteller.rewriting.guard.words import CONCESSION, NEGATION, RESERVATIONS, occurs
from reteller.rewriting.models import entailment
from reteller.rewriting.relevance import cosine, leans_back, terms
from reteller.rewriting.source import Source, joined

# Tuned on CLIFF's validation split and on false splices of its articles' sentences.
ENTAILED, SPLICE_ENTAILED = 0.1, 0.98
MOST_NEW_TERMS, COPIED = 0.3, 0.1  # shares of a sentence's terms
STRAY_TERMS = 3
# News calls one subject by many names and tells it in many tenses, so only these tell against it.
FAULTS_IN_NEWS = ("other bound", "lead", "direction", "level for change", "swap")


def summary_objections(
    sentence: str, source: Source, drawn_from: Sequence[int], *, is_english: bool = True
) -> Iterator[str]:
    """`drawn_from` are the source's sentences that hold its words, the closest first."""

    def premise(numbers: Sequence[int]) -> str:
        return joined(source.sentences[n].text for n in sorted(set(numbers)) if n >= 0)

    if not is_english:
        yield from foreign_objections(sentence, source.whole)
        return
    first = drawn_from[0]
    if _letters(sentence) == _letters(source.sentences[first].text):
        return
    candidate, passage = content_of(sentence), content_of(premise(drawn_from))
    yield from _additions(candidate, passage, source)
    shifts = structural(figure_shifts(candidate, passage))
    yield from (own.objection for own in shifts if own.kind in FAULTS_IN_NEWS)
    if (new := new_share(sentence, passage.text)) > MOST_NEW_TERMS:
        yield TOO_NEW
    # The model is small, and each further sentence may hide the one that matters.
    premises = map(premise, ([first], drawn_from, [first - 1, *drawn_from]))
    # It also takes almost anything for entailed that is made of the premise's own words.
    least = SPLICE_ENTAILED if new <= COPIED and _is_spliced(candidate, source) else ENTAILED
    if all(entailment(text, sentence) < least for text in premises):
        yield NOT_ENTAILED


def _letters(text: str) -> str:
    return "".join(text.split()).rstrip(".")


def report_objections(sentence: str, passage: str) -> Iterator[str]:
    """In a report, what is said of a figure comes from one sentence."""
    candidate, source = content_of(sentence), content_of(passage)
    if any(sentence == line.span.of(passage) for line in source.lines):
        return
    pairs = matches(candidate, source)
    for new, old in pairs:
        near = {word.root for word in terms_of(old.line)}
        for word, chance in new.labels.items():
            if chance > CLEAR and word.root not in near:
                yield f"it makes “{new.text}” a figure of “{word.token.text}”"
    if len({old.line for _, old in pairs}) > 1:
        yield "it joins the figures of two sentences"
    shifts = list(figure_shifts(candidate, source))
    yield from (own.objection for own in structural(shifts))
    yield from (own.objection for own in shifts if own.kind in MEASURES and own.size > NAMING)


def lost_reservations(sentence: str, passage: str) -> Iterator[str]:
    """ "If the regulator agrees" or "although he denies it", of the sentences that it draws on."""
    candidate, source = content_of(sentence), content_of(passage)
    own = terms(sentence)
    closest = max(source.lines, key=lambda line: cosine(own, terms(line.span.of(passage))))
    for line in dict.fromkeys([closest, *(old.line for _, old in matches(candidate, source))]):
        for places, kind in source.markers_in(line):
            looks_back = (
                kind == CONCESSION and not places.start and leans_back(line.span.of(passage))
            )
            if kind in RESERVATIONS and kind not in candidate.markers and not looks_back:
                yield f"it loses {kind}"


def _additions(candidate: Content, passage: Content, source: Source) -> Iterator[str]:
    """A name may come from anywhere in the source, and a figure only from its own sentence."""
    roots = {root_of(fold(word)) for word in re.findall(r"\w+", source.whole)}
    is_named = all(
        word.root in roots or occurs(word.token.text, source.whole)
        for word in candidate.terms
        if word.is_a_name
    )
    is_dated = all(occurs(word.token.word, source.whole.lower()) for word in candidate.periods)
    for own in additions(candidate, passage):
        if not {"new name": is_named, "new period": is_dated}.get(own.kind):
            yield own.objection
    if NEGATION in candidate.markers.keys() - passage.markers.keys() - passage.implied:
        yield "it adds a negation"


def _is_spliced(candidate: Content, source: Source) -> bool:
    """Whether its subject, or much of its predicate, is from another sentence than the rest."""
    verb = next(
        (token.span.start for token in candidate.lines[0].sentence.tokens if token.is_finite), 0
    )
    subject, predicate = terms(candidate.text[:verb]).keys(), terms(candidate.text[verb:]).keys()
    held = [other.terms.keys() for other in source.sentences]
    home = max(held, key=lambda own: (len(predicate & own), len(subject & own)))
    stray = [term for term in predicate - home if any(term in own for own in held)]
    return len(stray) >= STRAY_TERMS or bool(subject and subject.isdisjoint(home))
