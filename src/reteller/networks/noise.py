"""The noise of denoising auto-encoding (Lample et al. 2018): words dropped and moved."""

from __future__ import annotations

import torch
from torch import Tensor

from reteller.inference.sources import PAD

DROPPED = 0.1
REACH = 3  # a word moves fewer places than this


def corrupted(example: Tensor) -> Tensor:
    """(batch, words, features), with the padding last. The first word is never dropped."""
    batch, length, _ = example.shape
    places = torch.arange(length, device=example.device)
    dropping, moving = torch.rand(2, batch, length, device=example.device)
    is_gone = (example[..., 0] == PAD) | ((dropping < DROPPED) & (places > 0))
    order = (places + REACH * moving).masked_fill(is_gone, torch.inf).argsort(dim=1)
    return example.masked_fill(is_gone[..., None], PAD).take_along_dim(order[..., None], dim=1)
