"""Luong's attention over a padded bank."""

from __future__ import annotations

import torch
from torch import Tensor, nn

NEVER = -1e9  # finite, so that an impossible choice has a gradient of 0 and not NaN


def masked(scores: Tensor, mask: Tensor) -> Tensor:
    """Scores for a softmax in which the places outside `mask` get nothing."""
    return scores + torch.where(mask, 0.0, NEVER).to(scores.dtype)


class Attention(nn.Module):
    """score(s, h) = (W s) · h, and c = Σ softmax(score) h."""

    def __init__(self, query: int, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(query, width, bias=False)

    def forward(self, queries: Tensor, bank: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, n, query) over (batch, length, width) -> contexts, and the weights' logarithms.

        The results are (batch, n, width) and (batch, n, length).
        """
        return attended(self.scores(queries, bank, mask), bank)

    def scores(self, queries: Tensor, bank: Tensor, mask: Tensor) -> Tensor:
        return masked(self.query(queries) @ bank.transpose(1, 2), mask[:, None])


def attended(scores: Tensor, bank: Tensor) -> tuple[Tensor, Tensor]:
    weights = scores.float().log_softmax(dim=2)
    return weights.exp() @ bank, weights
