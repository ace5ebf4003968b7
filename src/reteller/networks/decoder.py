"""The decoder: joint attention, and copying from the table only (equation 7)."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor, nn

from reteller.networks.attention import Attention, attended
from reteller.networks.location import Location
from reteller.networks.recurrent import State, first_state


class Memory(NamedTuple):
    """What the decoder attends to."""

    fusion: Tensor  # F: (batch, records, width)
    record_mask: Tensor
    words: Tensor  # W: (batch, words, width)
    word_mask: Tensor


class Decoded(NamedTuple):
    predicted: Tensor  # log P: (batch, n, vocabulary + records)
    log_look: Tensor  # of the attention to the example: (batch, n, words)


class TiedOutput(nn.Module):
    """A word's logit is its embedding's product with a projection of the state."""

    def __init__(self, width: int, embedding: nn.Embedding, words: int) -> None:
        super().__init__()
        self.embedding = embedding
        self.projection = nn.Linear(width, embedding.embedding_dim, bias=False)
        self.bias = nn.Parameter(torch.zeros(words))

    def forward(self, states: Tensor) -> Tensor:
        written = self.embedding.weight[: self.bias.shape[0]]
        return nn.functional.linear(self.projection(states), written, self.bias)


class CopyDecoder(nn.Module):
    """A step's attention is not fed to the LSTM, so a known text takes one fused LSTM call."""

    def __init__(
        self,
        *,
        inputs: int,
        width: int,
        layers: int,
        dropout: float,
        words: int,
        chained: bool,
        tied_to: nn.Embedding | None = None,
        keeps_place: bool = False,
    ) -> None:
        """If `chained`, what was found in the example helps to look for the record."""
        super().__init__()
        self.chained = chained
        self.bridge = nn.Linear(width, layers * width)
        self.lstm = nn.LSTM(inputs, width, layers, batch_first=True, dropout=dropout * (layers > 1))
        self.over_words = Attention(width, width)
        self.location = Location() if keeps_place else None
        self.over_records = Attention(width * (1 + chained), width)
        self.joint = nn.Linear(3 * width, width)
        self.dropout = nn.Dropout(dropout)
        self.switch = nn.Linear(width, 1)
        self.vocabulary = TiedOutput(width, tied_to, words) if tied_to else nn.Linear(width, words)

    def start(self, table: Tensor) -> State:
        """From the table's representation, (batch, width)."""
        return first_state(self.bridge(table).tanh().to(table.dtype), self.lstm.num_layers)

    def forward(self, states: Tensor, memory: Memory, last_look: Tensor | None = None) -> Decoded:
        """From the LSTM's (batch, n, width): a text's n steps or, with `last_look`, n beams' next.

        P is (1 − g) β for a word of the vocabulary, and g α for a record.
        """
        scores = self.over_words.scores(states, memory.words, memory.word_mask)
        if self.location:
            last_look = self.location.trace(scores) if last_look is None else last_look
            scores = scores + self.location(last_look)
        style, log_look = attended(scores, memory.words)
        query = torch.cat([states, style], dim=2) if self.chained else states
        content, alpha = self.over_records(query, memory.fusion, memory.record_mask)
        joint = self.dropout(self.joint(torch.cat([states, content, style], dim=2)).tanh())
        switch, beta = self.switch(joint).float(), self.vocabulary(joint).float().log_softmax(dim=2)
        parts = [beta - nn.functional.softplus(switch), alpha - nn.functional.softplus(-switch)]
        return Decoded(torch.cat(parts, dim=2), log_look)
