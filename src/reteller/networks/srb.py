"""Ma and Sun's semantic-relevance network, and the sequence-to-sequence models that it extends."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from reteller.inference.sources import PAD, START, UNKNOWN
from reteller.networks.attention import Attention
from reteller.networks.likelihood import surprise
from reteller.networks.recurrent import State, first_state
from reteller.networks.relevance import last_of, semantic_relevance
from reteller.networks.self_gated import SelfGatedEncoder

TIED_SCALE = 0.3  # an embedding's usual first weights are too large for a softmax


@dataclass(frozen=True, kw_only=True)
class SRBSettings:
    embedding: int
    width: int
    layers: int
    dropout: float
    gate: int  # the width of g; 0 gives a plain LSTM encoder
    attention: bool = True
    copying: bool = False  # as in COPYNET
    tied: bool = False  # W is the embedding. Not in the paper: few pairs then teach it to repeat

    def __post_init__(self) -> None:
        if min(self.embedding, self.width, self.layers) < 1 or self.gate < 0:
            raise ValueError("sizes have to be positive")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout has to be at least 0 and under 1")
        if self.copying and not self.attention:
            raise ValueError("copying needs attention")
        if self.tied and self.embedding != self.width:
            raise ValueError("tied weights need the embedding to be as large as the width")


class Prediction(NamedTuple):
    words: Tensor  # log P: (batch, n, vocabulary), with the source's length more under copying
    attention: Tensor  # log α: (batch, n, N)
    states: Tensor  # ŝ: (batch, n, width)


class SRBNetwork(nn.Module):
    """Word `vocabulary + i` is one outside the vocabulary that the source first has at place i."""

    def __init__(self, settings: SRBSettings, vocabulary: int) -> None:
        super().__init__()
        size, width, layers = settings.embedding, settings.width, settings.layers
        self.settings, self.vocabulary = settings, vocabulary
        self.embedding = nn.Embedding(vocabulary, size, padding_idx=PAD)
        self.dropout = nn.Dropout(settings.dropout)
        between = settings.dropout * (layers > 1)
        self.encoder = SelfGatedEncoder(size, width, layers, between, settings.gate)
        self.bridge = nn.Linear(width, layers * width)
        self.decoder = nn.LSTM(size, width, layers, batch_first=True, dropout=between)
        self.attention = Attention(width, width)
        self.joint = nn.Linear(2 * width, width, bias=False)  # W_c
        self.generator = nn.Linear(width, vocabulary)  # W
        if settings.tied:
            self.embedding.weight.data *= TIED_SCALE
            self.generator.weight = self.embedding.weight
        self.switch = nn.Linear(width, 1) if settings.copying else None

    def embed(self, words: Tensor) -> Tensor:
        embedded: Tensor = self.embedding(words.masked_fill(words >= self.vocabulary, UNKNOWN))
        return self.dropout(embedded)  # type: ignore[no-any-return]

    def start(self, summary: Tensor) -> State:
        """The decoder's first state, from ĥ_N."""
        return first_state(self.bridge(summary).tanh().float(), self.settings.layers)

    def predict(self, states: Tensor, bank: Tensor, source: Tensor) -> Prediction:
        """ŝ = tanh(W_c [s; c]) and P = softmax(W ŝ), for the decoder's (batch, n, width)."""
        context, alpha = self.attention(states, bank, source != PAD)
        if not self.settings.attention:  # c = ĥ_N: the first state alone is soon forgotten
            context = last_of(bank, source != PAD)[:, None].expand_as(context)
        joint = self.joint(torch.cat([states, context], dim=2)).tanh()
        words = self.generator(self.dropout(joint)).float().log_softmax(dim=2)
        if self.switch:
            copy = self.switch(joint).float().sigmoid()
            chances = torch.cat([(1 - copy) * words.exp(), torch.zeros_like(alpha)], dim=2)
            chances = chances.scatter_add(2, source[:, None].expand_as(alpha), copy * alpha.exp())
            words = chances.clamp(min=torch.finfo(torch.float32).tiny).log()
        return Prediction(words, alpha, joint)

    def step(
        self, last: Tensor, state: State, bank: Tensor, source: Tensor
    ) -> tuple[Prediction, State]:
        """After the (batch, beams) `last` words. `state` has batch × beams rows."""
        states, state = self.decoder(self.embed(last).flatten(0, 1)[:, None], state)
        return self.predict(states.reshape(last.shape[0], last.shape[1], -1), bank, source), state

    def forward(
        self, batch: tuple[Tensor, Tensor], weights: Mapping[str, float]
    ) -> dict[str, Tensor]:
        """The loss is `likelihood` + λ `relevance`: −log p(y | x) − λ cos(V_s, V_t)."""
        source, target = batch
        bank = self.encoder(self.embed(source))
        summary = last_of(bank, source != PAD)
        before = nn.functional.pad(target[:, :-1], (1, 0), value=START)
        states, _ = self.decoder(self.embed(before), self.start(summary))
        predicted = self.predict(states, bank, source)
        losses = {
            "likelihood": surprise(predicted.words, target),
            "relevance": -semantic_relevance(summary, last_of(predicted.states, target != PAD)),
        }
        return {name: losses[name] for name in weights}
