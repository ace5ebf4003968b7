"""The objectives of equations 1, 2 and 8, and those of the baselines, as losses."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from torch import Tensor, nn

from reteller.inference.sources import PAD
from reteller.networks.biaspect import BiAspectNetwork, Encoding, Table
from reteller.networks.discriminator import Discriminator, Written
from reteller.networks.greedy import decode_greedily, likeliest
from reteller.networks.likelihood import IGNORED, surprise
from reteller.networks.noise import corrupted
from reteller.networks.recurrent import mean_of

PseudoText = Literal["forced", "free"]


class Batch(NamedTuple):
    table: Table  # x
    text: Tensor  # y_aux, which was written for x
    example: Tensor  # y', as the reference encoder reads it
    example_table: Table  # x'
    example_text: Tensor  # y', as the decoder writes it
    told: Tensor  # 1 for the records of x that y_aux gives: (batch, records)
    pointers: Tensor  # the record of x for each word of y', or IGNORED: (batch, words)


class BiAspectObjectives(nn.Module):
    NAMES = (
        *("content", "style", "back_translation"),  # the paper's
        *("coverage", "denoising", "adversarial", "discriminator"),  # its baselines'
        *("selection", "pointing"),  # these teach the scores used in casting
    )

    def __init__(
        self, network: BiAspectNetwork, pseudo_text: PseudoText, losses: Collection[str] = ()
    ) -> None:
        """`losses` are those that any stage weighs: some have weights of their own."""
        super().__init__()
        self.network, self.pseudo_text = network, pseudo_text
        if {"adversarial", "discriminator"} & set(losses):
            self.discriminator = Discriminator(network.settings.width)

    def forward(self, batch: Batch, weights: Mapping[str, float]) -> dict[str, Tensor]:
        """The losses that `weights` name. The trainer's weighted sum of them is equation 9."""
        losses = _Losses(self, batch)
        return {name: getattr(losses, name)() for name in weights}


class _Losses:
    """Of one batch, a method for each. What several share is computed once, and only if needed."""

    def __init__(self, objectives: BiAspectObjectives, batch: Batch) -> None:
        self.objectives, self.network, self.batch = objectives, objectives.network, batch

    def content(self) -> Tensor:
        """(1) p(y_aux | x, y')"""
        return surprise(self._predicted, self.batch.text)

    def style(self) -> Tensor:
        """(2) p(y' | x', y')"""
        return self._reconstruction(self._beside_own_table(self.batch.example))

    def back_translation(self) -> Tensor:
        """(8) p(y' | x', z)"""
        example = self.network.as_words(self._pseudo_text, self.batch.table.words)
        return self._reconstruction(self._beside_own_table(example))

    def coverage(self) -> Tensor:
        """Each record should be copied once: (Σ_t g_t α_t − 1)², as in Wang et al. 2019."""
        copies = self._predicted[..., self.network.written :].exp()
        counts = (copies * (self.batch.text != PAD)[..., None]).sum(dim=1)
        return (counts[self._encoding.memory.record_mask] - 1).square().mean()

    def denoising(self) -> Tensor:
        """p(y' | x', noise(y'))"""
        return self._reconstruction(self._noisy)

    def adversarial(self) -> Tensor:
        return self.objectives.discriminator.writers_loss(self._generated)

    def discriminator(self) -> Tensor:
        real = self._written(self.batch.example_text, self.batch.example_table, self._noisy)
        return self.objectives.discriminator.own_loss(real, self._generated)

    def selection(self) -> Tensor:
        mask, told = self._encoding.memory.record_mask, self.batch.told
        errors = nn.functional.binary_cross_entropy_with_logits(
            self._encoding.selection[mask], told[mask].float(), reduction="sum"
        )
        return errors / told.sum().clamp(min=1)

    def pointing(self) -> Tensor:
        return surprise(self._encoding.pointers, self.batch.pointers, IGNORED)

    @cached_property
    def _encoding(self) -> Encoding:
        return self.network.encode(self.batch.table.fields, self.batch.example)

    @cached_property
    def _predicted(self) -> Tensor:
        return self.network.decode(self.batch.text, self.batch.table.words, self._encoding)

    @cached_property
    def _noisy(self) -> Encoding:
        return self._beside_own_table(corrupted(self.batch.example))

    @cached_property
    def _pseudo_text(self) -> Tensor:
        """z, through which no gradient flows."""
        if self.objectives.pseudo_text == "forced":
            return likeliest(self._predicted).masked_fill(self.batch.text == PAD, PAD)
        longest = self.batch.example.shape[1]
        return decode_greedily(self.network, self.batch.table.words, self._encoding, longest)

    @cached_property
    def _generated(self) -> Written:
        return self._written(self._pseudo_text, self.batch.table, self._encoding)

    def _beside_own_table(self, example: Tensor) -> Encoding:
        return self.network.encode(self.batch.example_table.fields, example)

    def _reconstruction(self, encoding: Encoding) -> Tensor:
        text, table = self.batch.example_text, self.batch.example_table
        return surprise(self.network.decode(text, table.words, encoding), text)

    def _written(self, text: Tensor, table: Table, encoding: Encoding) -> Written:
        mean = mean_of(encoding.memory.fusion, encoding.memory.record_mask)
        return Written(self.network.states(text, table.words, encoding), text != PAD, mean)
