"""A BiLSTM that labels each word and can point from one word to another."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn

MAX_DISTANCE = 48


class Pointer(nn.Module):
    """score(i, j) = query(h_i) · key(h_j) + bias(j - i)."""

    def __init__(self, width: int, size: int = 96) -> None:
        super().__init__()
        self.query = nn.Linear(width, size)
        self.key = nn.Linear(width, size)
        self.distance = nn.Parameter(torch.zeros(2 * MAX_DISTANCE + 1))
        self.scale = size**-0.5

    def forward(self, states: Tensor) -> Tensor:
        """(batch, words, width) -> (batch, words, words)."""
        places = torch.arange(states.shape[1], device=states.device)
        offsets = (places[None] - places[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE)
        scores: Tensor = self.query(states) @ self.key(states).transpose(1, 2) * self.scale
        return scores + self.distance[offsets + MAX_DISTANCE]


class TaggerNetwork(nn.Module):
    def __init__(
        self,
        *,
        vocabulary: int,
        heads: Sequence[int],
        pointer: bool,
        embedding: int,
        hidden: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, embedding)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.encoder = nn.LSTM(
            2 * embedding, hidden, 2, batch_first=True, bidirectional=True, dropout=dropout
        )
        self.dropout = nn.Dropout(dropout)
        self.heads = nn.ModuleList(nn.Linear(2 * hidden, labels) for labels in heads)
        if pointer:
            self.heads.append(Pointer(2 * hidden))

    def forward(self, features: Tensor) -> list[Tensor]:
        """(batch, words, 4) feature numbers -> each head's logits, (batch, words, labels)."""
        embedded = self.embedding(features)
        word, spelling = embedded[:, :, 0], embedded[:, :, 1:].sum(dim=2)
        states, _ = self.encoder(self.dropout(torch.cat([word, spelling], dim=2)))
        states = self.dropout(states)
        return [head(states) for head in self.heads]
