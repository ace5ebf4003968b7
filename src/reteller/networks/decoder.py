"""The decoder: joint attention, and copying from the table only (equation 7)."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor, nn

from reteller.networks.attention import Attention
from reteller.networks.recurrent import State, first_state


class Memory(NamedTuple):
    """What the decoder attends to."""

    fusion: Tensor  # F: (batch, records, width)
    record_mask: Tensor
    words: Tensor  # W: (batch, words, width)
    word_mask: Tensor


class CopyDecoder(nn.Module):
    """A step's attention is not fed to the next, so a known text takes one fused LSTM call."""

    def __init__(
        self, *, inputs: int, width: int, layers: int, dropout: float, words: int, chained: bool
    ) -> None:
        """If `chained`, what was found in the example helps to look for the record."""
        super().__init__()
        self.chained = chained
        self.bridge = nn.Linear(width, layers * width)
        self.lstm = nn.LSTM(inputs, width, layers, batch_first=True, dropout=dropout * (layers > 1))
        self.over_words = Attention(width, width)
        self.over_records = Attention(width * (1 + chained), width)
        self.joint = nn.Linear(3 * width, width)
        self.dropout = nn.Dropout(dropout)
        self.switch = nn.Linear(width, 1)
        self.vocabulary = nn.Linear(width, words)

    def start(self, table: Tensor) -> State:
        """From the table's representation, (batch, width)."""
        return first_state(self.bridge(table).tanh().to(table.dtype), self.lstm.num_layers)

    def forward(self, states: Tensor, memory: Memory) -> Tensor:
        """The LSTM's (batch, n, width) -> log P, as (batch, n, words + records).

        P is (1 − g) β for a word of the vocabulary, and g α for a record.
        """
        style, _ = self.over_words(states, memory.words, memory.word_mask)
        query = torch.cat([states, style], dim=2) if self.chained else states
        content, alpha = self.over_records(query, memory.fusion, memory.record_mask)
        joint = self.dropout(self.joint(torch.cat([states, content, style], dim=2)).tanh())
        switch, beta = self.switch(joint).float(), self.vocabulary(joint).float().log_softmax(dim=2)
        return torch.cat(
            [beta - nn.functional.softplus(switch), alpha - nn.functional.softplus(-switch)], dim=2
        )
