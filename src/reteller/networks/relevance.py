"""Semantic relevance: the cosine between a source's vector and that of the text written from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

from torch import Tensor, nn

from reteller.networks.likelihood import IGNORED, surprise
from reteller.networks.recurrent import pick

LOSSES = ("likelihood", "relevance")


def last_of(states: Tensor, mask: Tensor) -> Tensor:
    """(batch, length, width) at the last place that isn't padding."""
    return pick(states, mask.sum(dim=1, keepdim=True) - 1)[:, 0]


def semantic_relevance(encoded: Tensor, decoded: Tensor) -> Tensor:
    """The mean cos(V_s, V_t), with V_s = ĥ_N and V_t = ŝ_M − ĥ_N, each (batch, width)."""
    return nn.functional.cosine_similarity(encoded.float(), (decoded - encoded).float()).mean()


class RelevantTransformer(nn.Module):
    """A Hugging Face encoder-decoder under SRB's objective."""

    def __init__(self, model: Any, *, dropout: bool = True) -> None:
        super().__init__()
        self.model, self.dropout = model, dropout

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.model.train(mode and self.dropout)
        return self

    def forward(self, batch: Sequence[Tensor], weights: Mapping[str, float]) -> dict[str, Tensor]:
        """`batch` is a source, its mask, a target and its mask."""
        source, source_mask, target, target_mask = batch
        labels = target.masked_fill(target_mask == 0, IGNORED)
        output = self.model(
            input_ids=source,
            attention_mask=source_mask,
            decoder_input_ids=self.model.prepare_decoder_input_ids_from_labels(labels),
            output_hidden_states=True,
            use_cache=False,
        )
        encoded = last_of(output.encoder_last_hidden_state, source_mask)
        decoded = last_of(output.decoder_hidden_states[-1], target_mask)
        # The model's own loss would take this softmax in bf16, whose gradient is slow on a CPU.
        predicted = output.logits.float().log_softmax(dim=2)
        losses = {
            "likelihood": surprise(predicted, labels, IGNORED),
            "relevance": -semantic_relevance(encoded, decoded),
        }
        return {name: losses[name] for name in weights}
