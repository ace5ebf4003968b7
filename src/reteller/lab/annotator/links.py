"""From the labels that a figure is of, to what its two linking heads should say."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from reteller.inference.pieces import Pieces, label_parts
from reteller.lab.annotator.marks import MarkedSentence
from reteller.language.words import FUNCTION_WORDS

NOT_KNOWN = -1
ALIKE = 0.55  # the cosine from which a word is taken to name a word of a label
Targets = NDArray[np.int_]


def link_targets(
    sentence: MarkedSentence, pieces: Pieces, table: NDArray[np.int8]
) -> Iterator[tuple[int, Targets, Targets]]:
    """Each figure's place, with 1, 0 or NOT_KNOWN for each word and for each label.

    A word is about the figure if it names one of its labels, and is not if it names only others.
    The figure has to imply those of its labels that no word names.
    """
    if not sentence.links:
        return
    words = pieces.meanings(sentence.words, table)
    words[[not word.isalpha() or word.lower() in FUNCTION_WORDS for word in sentence.words]] = 0
    parts = (pieces.meanings(label_parts(label) or [""], table) for label in sentence.labels)
    names = np.stack([(words @ own.T).max(axis=1) > ALIKE for own in parts], axis=1)
    for place, named in sentence.links.items():
        is_own = np.array([label in named for label in sentence.labels])
        about = np.where(names.any(axis=1), names[:, is_own].any(axis=1), NOT_KNOWN)
        yield place, about, np.where(names.any(axis=0) & is_own, NOT_KNOWN, is_own)
