"""Maximise the probability of the right readings, summed over all runs of them, by Adam."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_matrix

from reteller.lab.ranker.supervision import Labelled
from reteller.reading.search.planes import Floats
from reteller.reading.search.ranker import BITS, NAMES, forward_backward, relations

EPOCHS, BATCH, RATE = 10, 16, 0.06
PRIOR, CROSSED_PRIOR = 3.0, 32.0  # the precision of a weight's normal prior, best on held-out jobs
SETTINGS = ("| any", "| as proof", "| as hint", "| as partial", "| among decoys")  # as a plain one
FEWEST = 3  # texts that have to hold a feature
NEVER = -50.0


class Text(NamedTuple):
    """One text's choices as arrays. Feature numbers are its own, and `names` gives them."""

    names: list[str]
    groups: csr_matrix  # (candidates, groups): each shape and each set of features, for one figure
    features: csr_matrix  # (groups, names)
    bounds: list[int]  # of each figure's candidates
    right: NDArray[np.bool_]
    links: list[tuple[NDArray[np.int_], NDArray[np.int16]]]  # its weights, and the relations
    evidence: str


def as_text(labelled: Labelled) -> Text:
    names: dict[str, int] = {}
    members: list[list[int]] = []
    groups: list[dict[int, float]] = []
    for choice, _ in labelled:
        known: dict[object, int] = {}
        for candidate in choice.candidates:
            own = [
                (t, {f"{t} | {cue}": 1.0 for cue in choice.cues})
                for t in candidate.shape
                if t not in known
            ]
            for key, features in [*own, *((id(g), g) for g in candidate.features)]:
                if key not in known:
                    known[key] = len(groups)
                    groups.append({names.setdefault(n, len(names)): v for n, v in features.items()})
            members.append([known[key] for key in (*candidate.shape, *map(id, candidate.features))])
    links = [
        (
            np.array([names.setdefault(f"{after.link} & {name}", len(names)) for name in NAMES]),
            relations(before.candidates, after.candidates).astype(np.int16),
        )
        for (before, _), (after, _) in pairwise(labelled)
    ]
    return Text(
        list(names),
        _sparse([dict.fromkeys(own, 1.0) for own in members], len(groups)),
        _sparse(groups, len(names)),
        [0, *accumulate(len(right) for _, right in labelled)],
        np.concatenate([right for _, right in labelled]),
        links,
        labelled[0][0].evidence.value,
    )


def _sparse(rows: Sequence[dict[int, float]], width: int) -> csr_matrix:
    values, columns = [v for row in rows for v in row.values()], [c for row in rows for c in row]
    starts = [0, *accumulate(map(len, rows))]
    return csr_matrix((np.array(values, dtype=np.float32), columns, starts), (len(rows), width))


def gradient(text: Text, weights: Floats) -> tuple[float, Floats]:
    """The negative log-likelihood of the right readings, and its gradient."""
    scores = text.groups @ (text.features @ weights)
    tables: dict[int, Floats] = {}
    for own, _ in text.links:
        if own[0] not in tables:
            tables[own[0]] = BITS @ weights[own]
    between = [tables[own[0]][masks] for own, masks in text.links]
    loss, chances, total = 0.0, np.zeros(len(scores)), np.zeros(len(weights))
    shared = {first: np.zeros(len(BITS)) for first in tables}
    for sign, masked in ((1, scores), (-1, np.where(text.right, scores, scores + NEVER))):
        states = [masked[start:end] for start, end in pairwise(text.bounds)]
        forward, backward, normaliser = forward_backward(states, between)
        loss += sign * normaliser
        chances += sign * np.concatenate(
            [a * b / (a @ b) for a, b in zip(forward, backward, strict=True)]
        )
        for n, (own, masks) in enumerate(text.links):
            ahead = np.exp(states[n + 1] - states[n + 1].max()) * backward[n + 1]
            joint = forward[n][:, None] * np.exp(between[n]) * ahead[None, :]
            np.add.at(shared[own[0]], masks.ravel(), sign * joint.ravel() / joint.sum())
    for own in {own[0]: own for own, _ in text.links}.values():
        total[own] += shared[own[0]] @ BITS
    return loss, total + text.features.T @ (text.groups.T @ chances)


def fit(texts: Iterable[Text], seed: int = 0) -> tuple[dict[str, float], float]:
    """The weights, and the last epoch's loss for each figure."""
    texts = list(texts)
    counts = Counter(name for text in texts for name in text.names)
    numbers = {name: n for n, name in enumerate(sorted(counts))}
    places = [np.array([numbers[name] for name in text.names]) for text in texts]
    is_fitted = np.array([counts[name] >= FEWEST for name in numbers])
    is_lexical = (" | " in name and not name.endswith(SETTINGS) for name in numbers)
    prior = np.array([CROSSED_PRIOR if own else PRIOR for own in is_lexical])
    weights, first, second = np.zeros((3, len(numbers)))
    order, draw, step, loss = list(range(len(texts))), random.Random(seed), 0, 0.0
    for epoch in range(EPOCHS):
        draw.shuffle(order)
        loss = 0
        for start in range(0, len(order), BATCH):
            total = prior * weights * BATCH / len(texts)
            for n in order[start : start + BATCH]:
                own, slope = gradient(texts[n], weights[places[n]])
                total[places[n]] += slope
                loss += own
            step += 1
            first, second = 0.9 * first + 0.1 * total, 0.999 * second + 0.001 * total**2
            move = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.999**step)) + 0.05)
            weights -= RATE * (1 - epoch / EPOCHS) * move * is_fitted
    fitted = {name: round(float(weights[n]), 2) for name, n in numbers.items()}
    figures = sum(len(text.bounds) - 1 for text in texts)
    return {name: weight for name, weight in fitted.items() if abs(weight) >= 0.02}, loss / figures


def calibrate(weights: Mapping[str, float], texts: Sequence[Text]) -> dict[str, float]:
    """For each kind of evidence, the temperature that suits texts which were not fitted to."""

    def temperature(own: Sequence[Text]) -> float:
        local = [np.array([weights.get(name, 0) for name in text.names]) for text in own]

        def loss(heat: float) -> float:
            return sum(gradient(text, w / heat)[0] for text, w in zip(own, local, strict=True))

        best = minimize_scalar(loss, bounds=(0.5, 3), options={"xatol": 0.02})
        return round(float(best.x), 2)

    kinds = sorted({text.evidence for text in texts})
    return {kind: temperature([text for text in texts if text.evidence == kind]) for kind in kinds}
