"""Choose the readings of all a text's figures at once, by a chain with fitted weights.

A reading scores the weights of its features, and each two neighbours those of what they share.
`reteller.lab.ranker` fits the weights; docs/models.md has their card.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reteller.reading.search.candidates import Candidate, Choice, Features, Keys
from reteller.reading.search.planes import Floats

WEIGHTS = Path(__file__).parent / "weights.json"
# What a reading may share with the one before: a key of that, and a key of its own.
RELATIONS = {
    "sheet": ("sheet", "sheet"),
    "subject": ("subject", "subject"),
    "quantity": ("quantity", "quantity"),
    "series": ("series", "series"),
    "period": ("view", "view"),
    "timing": ("timing", "timing"),
    "is at its base": ("base", "view"),
    "is based on it": ("view", "base"),
    "is its other subject": ("other_subject", "subject"),
    "is its other quantity": ("other_quantity", "quantity"),
    "has it as other quantity": ("quantity", "other_quantity"),
    "other subject": ("other_subject", "other_subject"),
    "is the next quantity": ("next_quantity", "quantity"),
}
NAMES = [*RELATIONS, "says the same"]
SIDES = [
    [Keys._fields.index(key) for key in side] for side in zip(*RELATIONS.values(), strict=True)
]
# For each set of relations, as the bits of a number, which it holds.
BITS = (np.arange(1 << len(NAMES))[:, None] >> np.arange(len(NAMES)) & 1).astype(float)


def relations(before: Sequence[Candidate], after: Sequence[Candidate]) -> NDArray[np.int_]:
    """(before, after): the set of relations between each two."""
    left, right = (np.array([own.codes for own in side]) for side in (before, after))
    left, right = left[:, None, SIDES[0]], right[None, :, SIDES[1]]
    shared = (left == right) & (left != 0)
    says_the_same = shared[..., NAMES.index("series")] & shared[..., NAMES.index("timing")]
    found: NDArray[np.int_] = shared @ (1 << np.arange(len(RELATIONS))) + says_the_same * (
        1 << len(RELATIONS)
    )
    return found


def forward_backward(
    own: Sequence[Floats], between: Sequence[Floats]
) -> tuple[list[Floats], list[Floats], float]:
    """From scores, each state's chances given all before it and all after it, and the log total."""
    steps = [np.exp(scores) for scores in between]
    states = [np.exp(scores - scores.max()) for scores in own]
    total = sum(float(scores.max()) for scores in own)
    forward, backward = list[Floats](), [np.ones(len(own[-1]))]
    for number, state in enumerate(states):
        reached = forward[-1] @ steps[number - 1] * state if number else state
        forward.append(reached / reached.sum())
        total += float(np.log(reached.sum()))
    for step, state in zip(steps[::-1], states[::-1], strict=False):
        ahead = step @ (state * backward[-1])
        backward.append(ahead / ahead.sum())
    return forward, backward[::-1], total


class Ranker:
    """A temperature softens the scores, so that probabilities hold on cases not fitted to."""

    def __init__(self, weights: Mapping[str, float], temperatures: Mapping[str, float]) -> None:
        self.weights, self.temperatures = weights, temperatures
        self._links = cache(self._link_scores)

    def score(self, groups: Iterable[Features]) -> float:
        get = self.weights.get
        return sum(get(name, 0) * value for group in groups for name, value in group.items())

    def scores(self, choice: Choice) -> Floats:
        """Each candidate keeps its own, since a figure's readings are ranked more than once."""
        get, known = self.weights.get, dict[int, float]()
        shapes = cache(lambda token: sum(get(f"{token} | {cue}", 0) for cue in choice.cues))
        for candidate in (own for own in choice.candidates if own.score is None):
            for group in (own for own in candidate.features if id(own) not in known):
                known[id(group)] = self.score([group])
            own = [*map(shapes, candidate.shape), *(known[id(g)] for g in candidate.features)]
            candidate.score = sum(own)
        return np.array([candidate.score for candidate in choice.candidates])

    def _link_scores(self, link: str) -> Floats:
        scores: Floats = BITS @ [self.weights.get(f"{link} & {name}", 0) for name in NAMES]
        return scores

    def choose(self, choices: Sequence[Choice]) -> list[Candidate]:
        """The likeliest run of readings. Each candidate is given its own probability."""
        if not choices:
            return []
        own = [self.scores(choice) for choice in choices]
        between = [
            self._links(after.link)[relations(before.candidates, after.candidates)]
            for before, after in pairwise(choices)
        ]
        temperature = self.temperatures.get(choices[0].evidence.value, 1)
        softened = ([scores / temperature for scores in side] for side in (own, between))
        forward, backward, _ = forward_backward(*softened)
        for choice, ahead, behind in zip(choices, forward, backward, strict=True):
            chances = (ahead * behind / (ahead @ behind)).tolist()
            for candidate, chance in zip(choice.candidates, chances, strict=True):
                candidate.probability = chance
        return [
            choice.candidates[n] for choice, n in zip(choices, _viterbi(own, between), strict=True)
        ]


def _viterbi(own: Sequence[Floats], between: Sequence[Floats]) -> list[int]:
    best, trail = own[0], []
    for scores, step in zip(own[1:], between, strict=True):
        paths = best[:, None] + step
        trail.append(paths.argmax(axis=0))
        best = paths.max(axis=0) + scores
    path = [int(best.argmax())]
    for previous in reversed(trail):
        path.append(int(previous[path[-1]]))
    return path[::-1]


@cache
def packaged_ranker() -> Ranker:
    return Ranker(**json.loads(WEIGHTS.read_text("utf-8")))
