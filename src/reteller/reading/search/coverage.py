"""How much of each label some words cover. A word that few labels have counts for more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from reteller.reading.search.planes import Floats, Term


class Coverage:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        words = dict.fromkeys(word for term in terms for word in (*term.words, *term.context))
        self._places = {word: place for place, word in enumerate(words)}
        # (2, terms, words): each label's own words, and those of its context, adding up to 1.
        self._shares = np.stack(
            [self._matrix([term.words for term in terms]), self._matrix([t.context for t in terms])]
        )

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
