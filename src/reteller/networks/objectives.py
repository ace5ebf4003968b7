"""The content, style and back-translation objectives (equations 1, 2, 8 and 9), as losses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from reteller.inference.sources import END, PAD, START
from reteller.networks.biaspect import BiAspectNetwork, Encoding, Table

PseudoText = Literal["forced", "free"]
NOWHERE = -100


class Batch(NamedTuple):
    table: Table  # x
    text: Tensor  # y_aux, which was written for x
    example: Tensor  # y', as the reference encoder reads it
    example_table: Table  # x'
    example_text: Tensor  # y', as the decoder writes it
    told: Tensor  # 1 for the records of x that y_aux gives: (batch, records)
    pointers: Tensor  # the record of x for each word of y', or NOWHERE: (batch, words)


class BiAspectObjectives(nn.Module):
    """`selection` and `pointing` are not in the paper: they teach the scores used in casting."""

    NAMES = ("content", "style", "back_translation", "selection", "pointing")

    def __init__(self, network: BiAspectNetwork, pseudo_text: PseudoText) -> None:
        super().__init__()
        self.network, self.pseudo_text = network, pseudo_text

    def forward(self, batch: Batch, weights: Mapping[str, float]) -> dict[str, Tensor]:
        """The losses that `weights` name. The trainer's weighted sum of them is equation 9."""
        network, losses = self.network, {}
        if "style" in weights:  # (2) p(y' | x', y')
            losses["style"] = self._reconstruction(batch, batch.example)
        if weights.keys() - {"style"}:
            encoding = network.encode(batch.table.fields, batch.example)
            predicted = network.decode(batch.text, batch.table.words, encoding)
            losses["content"] = surprise(predicted, batch.text)  # (1) p(y_aux | x, y')
        if "back_translation" in weights:  # (8) p(y' | x', z)
            if self.pseudo_text == "forced":
                pseudo = _likeliest(predicted).masked_fill(batch.text == PAD, PAD)
            else:
                pseudo = self._decode_freely(batch, encoding)
            example = network.as_words(pseudo, batch.table.words)
            losses["back_translation"] = self._reconstruction(batch, example)
        if "selection" in weights:
            mask = encoding.memory.record_mask
            errors = nn.functional.binary_cross_entropy_with_logits(
                encoding.selection[mask], batch.told[mask].float(), reduction="sum"
            )
            losses["selection"] = errors / batch.told.sum().clamp(min=1)
        if "pointing" in weights:
            losses["pointing"] = surprise(encoding.pointers, batch.pointers, NOWHERE)
        return {name: losses[name] for name in weights}

    def _reconstruction(self, batch: Batch, example: Tensor) -> Tensor:
        encoding = self.network.encode(batch.example_table.fields, example)
        predicted = self.network.decode(batch.example_text, batch.example_table.words, encoding)
        return surprise(predicted, batch.example_text)

    @torch.no_grad()
    def _decode_freely(self, batch: Batch, encoding: Encoding) -> Tensor:
        """Greedily, and no longer than the example."""
        last, state, text = torch.full_like(batch.text[:, :1], START), encoding.state, []
        for _ in range(batch.example.shape[1]):
            predicted, state = self.network.step(last, state, batch.table.words, encoding.memory)
            last = _likeliest(predicted).masked_fill((last == END) | (last == PAD), PAD)
            if not last.any():
                break
            text.append(last)
        return torch.cat(text, dim=1)


def _likeliest(predicted: Tensor) -> Tensor:
    """Never padding, which would cut the text short."""
    return predicted[..., PAD + 1 :].argmax(dim=2) + PAD + 1


def surprise(predicted: Tensor, wanted: Tensor, ignored: int = PAD) -> Tensor:
    """The negative log-likelihood of a place, on average."""
    total = nn.functional.nll_loss(
        predicted.flatten(0, 1), wanted.flatten(), ignore_index=ignored, reduction="sum"
    )
    return total / (wanted != ignored).sum().clamp(min=1)
