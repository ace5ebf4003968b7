"""Where a recap keeps what no table backs, only those words are marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from reteller.domains.predicates import PredicateForm
from reteller.language.clauses import Kind, Sentence
from reteller.statements.account import shown_places
from reteller.statements.claims import Fault, Passage
from reteller.writing.draft import Draft

PAIRS = (('"', '"'), ("“", "”"), ("(", ")"))


def narrowed(passage: Passage, draft: Draft, faults: Sequence[Fault]) -> list[Fault]:
    """Runs of words, between which the names and figures are the new game's."""
    sentence = passage.sentence
    made = {i for piece in draft.pieces if piece.claim for i in sentence.places_of(piece.span)}
    reasons = {i: f.reason for f in reversed(faults) for i in _places(passage, f, made)}
    for piece in draft.pieces:  # "won" is part of "now won four in a row"
        own = sentence.places_of(piece.span)
        is_enclosed = own.start - 1 in reasons and own.stop in reasons
        if is_enclosed and piece.claim and isinstance(piece.claim.form, PredicateForm):
            reasons |= dict.fromkeys(own, reasons[own.stop])
    runs = []
    for is_marked, group in groupby(range(len(sentence.tokens)), lambda i: i in reasons):
        words = [place for place in group if sentence.tokens[place].is_word]
        if is_marked and words:
            span = sentence.span_of(_with_partners(sentence, range(words[0], words[-1] + 1)))
            runs.append(Fault(span, sentence.root, reasons[words[0]], spare=span))
    return runs


def _with_partners(sentence: Sentence, places: range) -> range:
    """A quotation mark or a bracket beside them, whose other half they have."""
    start, stop = places.start, places.stop
    for opening, closing in PAIRS:
        words = sentence.words[start:stop]
        is_odd = sum(word in (opening, closing) for word in words) % 2
        opens, closes = (
            sentence.word(start - 1) == opening,
            closing in sentence.words[stop : stop + 2],
        )
        is_split = is_odd or (opens and closes and closing in words)  # "…," he said, "…"
        start -= bool(is_split and opens)
        if is_split and closes and not (is_odd and opens):
            stop = sentence.words.index(closing, stop) + 1
    return range(start, stop)


def _places(passage: Passage, fault: Fault, made: set[int]) -> Iterator[int]:
    """All of a clause that tells nothing else, and of another, the fault's own words."""
    sentence, clause = passage.sentence, fault.clause
    own = sentence.places_of(fault.span)
    if not fault.spare and clause.parent and made.isdisjoint(clause.places):
        own = shown_places(sentence, clause)
    elif not passage.is_backed(clause) and clause.kind is Kind.PREDICATE:
        own = range(clause.start, clause.end)
    is_its_own = len(own) == 1  # a figure that was told before
    verbs = [c.start for c in clause.walk() if c.kind is Kind.PREDICATE and c.start in own]
    start = verbs[0] if verbs and len(own) == len(clause.places) else own.start
    return (place for place in range(start, own.stop) if is_its_own or place not in made)
