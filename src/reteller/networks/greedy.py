"""Greedy decoding during training, on the device that trains."""

from __future__ import annotations

import torch
from torch import Tensor

from reteller.inference.sources import END, PAD, START
from reteller.networks.biaspect import BiAspectNetwork, Encoding


@torch.no_grad()
def decode_greedily(
    network: BiAspectNetwork, record_words: Tensor, encoding: Encoding, longest: int
) -> Tensor:
    """(batch, at most `longest`), with padding after each text's END."""
    last, state, text = torch.full_like(record_words[:, :1, 0], START), encoding.state, []
    for _ in range(longest):
        predicted, state = network.step(last, state, record_words, encoding.memory)
        last = likeliest(predicted).masked_fill((last == END) | (last == PAD), PAD)
        if not last.any():
            break
        text.append(last)
    return torch.cat(text, dim=1)


def likeliest(predicted: Tensor) -> Tensor:
    """Never padding, which would cut the text short."""
    return predicted[..., PAD + 1 :].argmax(dim=2) + PAD + 1
