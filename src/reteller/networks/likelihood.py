"""The loss of every network that predicts one thing at each place."""

from __future__ import annotations

from torch import Tensor, nn

from reteller.inference.sources import PAD

IGNORED = -100  # a place that has no label; Hugging Face's models use the same


def surprise(predicted: Tensor, wanted: Tensor, ignored: int = PAD) -> Tensor:
    """The negative log-likelihood of a place, on average."""
    total = nn.functional.nll_loss(
        predicted.flatten(0, 1), wanted.flatten(), ignore_index=ignored, reduction="sum"
    )
    return total / (wanted != ignored).sum().clamp(min=1)
