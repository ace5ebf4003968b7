"""Distil a sentence encoder into one fixed vector for each piece of its vocabulary."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

COMMON = 400  # the rank at which a piece has half its weight: "of" and "the" say little of a label


@torch.no_grad()
def distil_meanings(encoder: Any, tokenizer: Any, size: int) -> NDArray[np.int8]:
    """Each piece is encoded as a sentence, and the vectors are put on their principal components.

    The vocabulary is in order of frequency, after its special and single-character pieces.
    """
    pieces = torch.arange(tokenizer.vocab_size)
    first, last = (torch.full_like(pieces, end) for end in tokenizer("")["input_ids"])
    batches = torch.split(torch.stack([first, pieces, last], dim=1), 512)
    vectors = torch.cat([encoder.eval()(batch)[0].mean(dim=1) for batch in batches]).numpy()
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False).Vh[:size].T
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    names = tokenizer.convert_ids_to_tokens(pieces.tolist())
    ranks = np.arange(len(names)) - tokenizer.convert_tokens_to_ids("the") + 20.0
    ranks[ranks < 20] = COMMON
    ranks[[not name[-1].isalnum() for name in names]] = 20
    vectors *= (ranks / (ranks + COMMON))[:, None]
    table: NDArray[np.int8] = np.round(127 * vectors / np.abs(vectors).max()).astype(np.int8)
    return table
