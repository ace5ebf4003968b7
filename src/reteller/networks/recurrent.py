"""A BiLSTM over padded sequences.

PyTorch's own needs packed sequences to ignore padding, and those miss the fused CPU kernels. Here
each sequence is reversed within its own length, so that padding always comes last.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

State = tuple[Tensor, Tensor]  # an LSTM's, each (layers, batch, width)


def first_state(hidden: Tensor, layers: int) -> State:
    """From (batch, layers × width), with empty cells."""
    hidden = hidden.reshape(hidden.shape[0], layers, -1).transpose(0, 1).contiguous()
    return hidden, torch.zeros_like(hidden)


def pick(states: Tensor, places: Tensor) -> Tensor:
    """(batch, length, width) at (batch, n) -> (batch, n, width)."""
    starts = torch.arange(states.shape[0], device=states.device)[:, None] * states.shape[1]
    return nn.functional.embedding(starts + places, states.flatten(0, 1))


def mean_of(states: Tensor, mask: Tensor) -> Tensor:
    """(batch, length, width) over the places that aren't padding -> (batch, width)."""
    return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)


class BiLSTM(nn.Module):
    """`width` is that of both directions together."""

    def __init__(self, inputs: int, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        sizes = [inputs, *[width] * (layers - 1)]
        self.forwards = nn.ModuleList(nn.LSTM(size, width // 2, batch_first=True) for size in sizes)
        self.backwards = nn.ModuleList(
            nn.LSTM(size, width // 2, batch_first=True) for size in sizes
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, length, inputs) -> each place's state, and each direction's last one.

        The results are (batch, length, width) and (batch, width).
        """
        places = torch.arange(states.shape[1], device=states.device)[None]
        last = (mask.sum(dim=1, keepdim=True) - 1).clamp(min=0)
        mirror = torch.where(mask, last - places, places)
        for layer, (forward, backward) in enumerate(
            zip(self.forwards, self.backwards, strict=True)
        ):
            states = self.dropout(states) if layer else states
            rightwards = forward(states)[0]
            leftwards = pick(backward(pick(states, mirror))[0], mirror)
            states = torch.cat([rightwards, leftwards], dim=2)
        return states, torch.cat([pick(rightwards, last)[:, 0], leftwards[:, 0]], dim=1)
