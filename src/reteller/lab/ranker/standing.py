"""Fit the model of standing text: on labelled sentences, and on which a next report keeps whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from reteller.documents.document import Document, Part
from reteller.documents.sentences import sentences_of
from reteller.reading.index import TableIndex
from reteller.reading.mentions import find_mentions
from reteller.reading.search.planes import Floats
from reteller.reading.standing import features_of
from reteller.tables.table import Table

PRIOR, FEWEST = 0.5, 2
NO_TABLE = TableIndex(Table([]))
Sample = tuple[set[str], bool]


def labelled_sample(text: Document, *, is_standing: bool) -> Iterator[Sample]:
    for block, span in sentences_of(text):
        sentence = find_mentions(text.prose, span, NO_TABLE).sentence
        yield features_of(sentence, block, text), is_standing


def kept_samples(example: Document, expected: Document, table: Table) -> Iterator[Sample]:
    """A sentence with a figure or a row's name may be kept by chance, so it counts only if not."""
    index = TableIndex(table)
    for block, span in sentences_of(example):
        mentions = find_mentions(example.prose, span, index)
        is_kept = span.of(example.prose) in expected.prose
        is_past = any(token.tag == "VBD" for token in mentions.sentence.tokens)
        is_by_chance = is_kept and is_past and (mentions.figures or mentions.names)
        if block.part is not Part.CELL and not is_by_chance:
            yield features_of(mentions.sentence, block, example), is_kept


def fit_standing(samples: Sequence[Sample]) -> dict[str, float]:
    counts = Counter(name for features, _ in samples for name in features)
    numbers = {
        name: n for n, name in enumerate(sorted(k for k, c in counts.items() if c >= FEWEST))
    }
    entries = [
        (row, numbers[n]) for row, (own, _) in enumerate(samples) for n in own if n in numbers
    ]
    matrix = csr_matrix(
        (np.ones(len(entries)), tuple(zip(*entries, strict=True))), (len(samples), len(numbers))
    )
    signs = np.array([1 if is_standing else -1 for _, is_standing in samples])

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins = signs * (matrix @ weights)
        slope = matrix.T @ (-signs / (1 + np.exp(margins))) + PRIOR * weights
        return float(np.logaddexp(0, -margins).sum() + PRIOR * weights @ weights / 2), slope

    weights = minimize(loss, np.zeros(len(numbers)), jac=True, method="L-BFGS-B").x
    return {
        name: round(float(weights[n]), 2) for name, n in numbers.items() if abs(weights[n]) >= 0.05
    }
