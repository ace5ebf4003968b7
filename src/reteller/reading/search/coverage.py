"""How much of each label some words cover. A word that few labels have counts for more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from reteller.inference.annotator import Floats as Meanings
from reteller.inference.annotator import packaged
from reteller.inference.pieces import label_parts
from reteller.language.words import stem
from reteller.reading.search.planes import Floats, Term
from reteller.reading.zones import Zones

UNLIKE = 0.25  # the cosine that unrelated words reach


class Coverage:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        words = dict.fromkeys(word for term in terms for word in (*term.words, *term.context))
        self._places = {word: place for place, word in enumerate(words)}
        # (2, terms, words): each label's own words, and those of its context, adding up to 1.
        self._shares = np.stack(
            [self._matrix([term.words for term in terms]), self._matrix([t.context for t in terms])]
        )

    def linked(self, zones: Zones) -> Floats:
        """(2, terms): how much of each is covered by the figure's words, or by words like them."""
        likeness = (self._word_meanings @ zones.meanings.T - UNLIKE) / (1 - UNLIKE)
        alike = (likeness * zones.about).max(axis=1, initial=0)
        same = [zones.linked.get(word, 0) for word in self._places]
        covered: Floats = self._shares @ np.maximum(alike, same)
        return covered

    def implied(self, zones: Zones) -> Floats:
        """(terms,): the logits that the figure is of each, though no word names it."""
        logits: Floats = (self._label_meanings @ zones.implied).astype(float)
        return logits

    @cached_property
    def _word_meanings(self) -> Meanings:
        labels = dict.fromkeys(label for term in self.terms for label in term.labels)
        written = {stem(word.lower()): word for label in labels for word in label_parts(label)}
        return packaged().meanings([written.get(word, "") for word in self._places])

    @cached_property
    def _label_meanings(self) -> Meanings:
        return packaged().meanings([term.labels[0] for term in self.terms])

    def _matrix(self, labels: Sequence[tuple[str, ...]]) -> Floats:
        counts = Counter(word for label in set(labels) for word in label)
        matrix = np.zeros((len(labels), len(self._places)))
        for number, label in enumerate(labels):
            for word in label:
                matrix[number, self._places[word]] = counts[word] ** -0.5
        shares: Floats = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1e-9)
        return shares

    def of(self, zones: Sequence[Collection[str]]) -> Floats:
        """(2, terms, zones)"""
        present = np.zeros((len(self._places), len(zones)))
        for number, words in enumerate(zones):
            present[[self._places[word] for word in words if word in self._places], number] = 1
        return self._shares @ present

    def in_order(self, words: Collection[str], first: Collection[str]) -> list[int]:
        """The terms of the `first` sorts, and then the others, best covered first."""
        covered = self.of([words]).sum(axis=0)[:, 0]
        order = range(len(self.terms))
        return sorted(order, key=lambda n: (self.terms[n].sort not in first, -covered[n]))
