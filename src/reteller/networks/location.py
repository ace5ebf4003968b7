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
        # A move of at least d words ends at i with the weight of all the words up to i − d. So the
        # scores' steps are convolved with a running sum, and the cost is linear in the words.
        steps = SCALE * (self.moves[1:] - self.moves[:-1]).flip(0)
        sums = nn.functional.pad(last, (REACH, REACH - 1)).cumsum(dim=2).flatten(0, 1)
        return nn.functional.conv1d(sums[:, None], steps[None, None]).reshape(last.shape)

    @torch.no_grad()
    def trace(self, scores: Tensor) -> Tensor:
        """From a text's scores by content, (batch, n, words), the weights before each step.

        No gradient flows through them to earlier steps.
        """
        between = self(torch.eye(scores.shape[2], device=scores.device)[None])[0].float()
        weights = [torch.zeros_like(scores[:, 0]).float()]
        for own in scores.float().unbind(dim=1)[:-1]:
            weights.append(own.addmm(weights[-1], between).softmax(dim=1))
        return torch.stack(weights, dim=1)
