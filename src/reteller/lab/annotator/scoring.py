"""How far an exported annotator agrees with labels that it wasn't trained on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from reteller.inference.annotator import NEUTRAL, PART, RELATION, ROLE, TAG, Annotator
from reteller.inference.pieces import Pieces
from reteller.lab.annotator.links import NOT_KNOWN, link_targets
from reteller.lab.annotator.marks import MarkedSentence


def score(
    annotator: Annotator,
    sentences: Sequence[MarkedSentence],
    pieces: Pieces,
    table: NDArray[np.int8],
) -> dict[str, float]:
    trials = defaultdict(list)
    for sentence in sentences:
        for name, is_met in [
            *_trials(annotator, sentence),
            *_link_trials(annotator, sentence, pieces, table),
        ]:
            trials[name].append(is_met)
    return {f"{name} %": 100 * sum(met) / len(met) for name, met in sorted(trials.items())}


def _trials(annotator: Annotator, sentence: MarkedSentence) -> Iterator[tuple[str, bool]]:
    found = annotator(sentence.words)
    for head in sentence.choices.keys() & {TAG, RELATION, PART}:
        pairs = zip(found.best(head), sentence.choices[head], strict=True)
        yield from ((head, ours in theirs) for ours, theirs in pairs if theirs)
    for place, governor in enumerate(sentence.governors):
        if sentence.words[place][-1].isalnum():
            yield "governor", found.arcs[place].argmax() == governor
    marked = zip(sentence.choices.get(ROLE, ()), found.best(ROLE), strict=False)
    for choice, run in groupby(marked, lambda pair: tuple(pair[0])):
        are_flagged = [ours != NEUTRAL for _, ours in run]
        if choice == (NEUTRAL,):
            yield from (("neutral words flagged", is_flagged) for is_flagged in are_flagged)
        elif choice:
            yield "asserting spans found", any(are_flagged)
    if sentence.is_standing is not None:
        name = "standing text found" if sentence.is_standing else "other text taken for standing"
        yield name, found.standing > 0.5


def _link_trials(
    annotator: Annotator, sentence: MarkedSentence, pieces: Pieces, table: NDArray[np.int8]
) -> Iterator[tuple[str, bool]]:
    found, labels = annotator(sentence.words), annotator.meanings(sentence.labels)
    for place, about, implied in link_targets(sentence, pieces, table):
        is_picked = found.about[place] > 0.5
        yield from (("words of a figure's labels picked", own) for own in is_picked[about == 1])
        yield from (("words of other labels picked", own) for own in is_picked[about == 0])
        if (implied == 1).any():
            scores = np.where(implied == NOT_KNOWN, -np.inf, labels @ found.implied[place])
            yield "unnamed labels found", implied[scores.argmax()] == 1
