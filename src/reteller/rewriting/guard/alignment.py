"""What two texts' words have in common, and the form in which a difference is told."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from reteller.inference.annotator import packaged
from reteller.rewriting.guard.content import Content
from reteller.rewriting.guard.terms import Word
from reteller.rewriting.guard.words import SYNONYMS

APART = 8  # steps in a parse, between words of two sentences
Pair = tuple[Word, Word]  # the candidate's, and the source's


class Difference(NamedTuple):
    kind: str
    objection: str
    size: float = 1.0  # up to 1


def roots_of(words: Sequence[Word]) -> set[str]:
    return {word.root for word in words}


def distance(a: Word, b: Word) -> float:
    """Half by the parse and half by the order of words, since the parse is sometimes wrong."""
    if a.line is not b.line:
        return APART
    above_a, above_b = (set(a.line.sentence.tree.lineage(word.place)) for word in (a, b))
    between = a.line.sentence.words[min(a.place, b.place) : max(a.place, b.place)]
    pauses = sum(word in (",", ";", "and", "while", "but", "than") for word in between)
    return min(APART, max(1.0, len(above_a ^ above_b) / 2 + len(between) / 6 + pauses))


def shared_words(
    candidate: Content, source: Content, tags: Sequence[str] = ("NN", "JJ")
) -> list[tuple[Word, Word]]:
    """Those that each side has just once. A period counts as a noun."""

    def once(content: Content) -> dict[str, Word]:
        words = [w for w in [*content.terms, *content.periods] if w.token.tag[:2] in tags]
        roots = [word.root for word in words]
        return {word.root: word for word in words if roots.count(word.root) == 1}

    new, old = once(candidate), once(source)
    return [(word, old[root]) for root, word in new.items() if root in old]


def novelty(word: Word, other: Content) -> float:
    """0 if the other text has the word or a synonym, and up to 1 by how unlike its words are."""
    if word.root in other.roots or not other.roots.isdisjoint(SYNONYMS.get(word.root, ())):
        return 0.0
    vectors = packaged().meanings([word.token.word, *(own.token.word for own in other.terms)])
    return float(1 - (vectors[1:] @ vectors[0]).max(initial=0))
