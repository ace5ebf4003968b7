"""The one beam search, for a batch of inputs and any model that can take a step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reteller.inference.sources import END, START, Numbers

# Takes the texts so far, (batch, beams, length); their last words or START, (batch, beams); and the
# row of the last step's state that each continues, (batch × beams,). Returns log P of the next
# word, (batch, beams, words); -inf forbids it.
Step = Callable[[Numbers, Numbers, Numbers], NDArray[np.float32]]


@dataclass(frozen=True, kw_only=True)
class Search:
    beam: int
    min_words: int
    max_words: int

    def __post_init__(self) -> None:
        if self.beam < 1 or not 0 <= self.min_words <= self.max_words:
            raise ValueError("needs beam ≥ 1 and 0 ≤ min_words ≤ max_words")


def beam_search(step: Step, batch: int, search: Search) -> list[list[int]]:
    """Each input's likeliest text, by log P per word, without its END.

    An input is done once its best beam ends. One that can't go on ends where it stands.
    """
    beams, rows = search.beam, np.arange(batch)[:, None]
    texts = np.zeros((batch, beams, 0), dtype=np.int64)
    parents = np.zeros((batch, beams), dtype=np.int64)
    scores = np.full((batch, beams), -np.inf, dtype=np.float32)
    scores[:, 0] = 0  # the others would only repeat it
    best: list[tuple[float, list[int]]] = [(-np.inf, [])] * batch
    is_done = np.zeros(batch, dtype=bool)
    for length in range(search.max_words + 1):
        last = texts[..., -1] if length else np.full_like(parents, START)
        totals = scores[..., None] + step(texts, last, (parents + beams * rows).ravel())
        ended = (
            totals[..., END].copy() if length >= search.min_words else np.full_like(scores, -np.inf)
        )
        totals[..., END] = -np.inf
        flat = totals.reshape(batch, -1)
        chosen = np.argpartition(-flat, beams - 1, axis=1)[:, :beams]
        following = flat[rows, chosen]
        is_stuck = np.isneginf(following.max(axis=1)) | (length == search.max_words)
        for row in np.flatnonzero(~is_done):
            is_cut = is_stuck[row] and np.isneginf(ended[row].max())
            final = scores[row] if is_cut else ended[row]
            is_in_beam = is_stuck[row] or final.max() >= following[row].min()
            if is_in_beam and (score := final.max() / (length + 1)) > best[row][0]:
                best[row] = float(score), texts[row, final.argmax()].tolist()
        is_done |= is_stuck | (ended.max(axis=1) >= following.max(axis=1))
        if is_done.all():
            break
        parents, words = np.divmod(chosen, totals.shape[2])
        texts, scores = np.concatenate([texts[rows, parents], words[..., None]], axis=2), following
    return [text for _, text in best]
