"""Location-based attention (Chorowski et al. 2015): where the decoder last looked in the example.

Content alone can't tell one "points and" from another, so the decoder loses its place. The authors'
code feeds each step's attention to the next, through the LSTM. This feeds it to the scores alone,
so that a known text still takes one fused LSTM call.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

REACH = 8  # words; all longer moves in one direction share a score
SCALE = 10.0  # Adam moves a weight by about the learning rate a step, and these have far to go


class Location(nn.Module):
    """A learnt score for each length of move, forwards and backwards."""

    def __init__(self) -> None:
        super().__init__()
        self.moves = nn.Parameter(torch.zeros(2 * REACH + 1))

    def forward(self, last: Tensor) -> Tensor:
        """The last step's weights, (batch, n, words) -> what to add to this step's scores."""
        return last @ self._between(last)

    @torch.no_grad()
    def trace(self, scores: Tensor) -> Tensor:
        """From a text's scores by content, (batch, n, words), the weights before each step."""
        between, weights = self._between(scores), [torch.zeros_like(scores[:, 0]).float()]
        for own in scores.float().unbind(dim=1)[:-1]:
            weights.append(own.addmm(weights[-1], between).softmax(dim=1))
        return torch.stack(weights, dim=1)

    def _between(self, like: Tensor) -> Tensor:
        """The score of a move from each word to each: (words, words)."""
        places = torch.arange(like.shape[2], device=like.device)
        moves = (places[None] - places[:, None]).clamp(-REACH, REACH) + REACH
        return nn.functional.embedding(moves, SCALE * self.moves[:, None])[..., 0]
