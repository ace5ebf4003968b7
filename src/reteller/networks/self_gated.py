"""The self-gated encoder: each word's importance β scales its state and the next word."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from reteller.networks.recurrent import State


class SelfGatedEncoder(nn.Module):
    def __init__(self, inputs: int, width: int, layers: int, dropout: float, gate: int) -> None:
        """Without a `gate`, β is 1."""
        super().__init__()
        self.lstm = nn.LSTM(inputs, width, layers, batch_first=True, dropout=dropout)
        self.gate = (
            nn.Sequential(nn.Linear(width, gate), nn.Tanh(), nn.Linear(gate, 1)) if gate else None
        )

    def forward(self, embedded: Tensor) -> Tensor:
        """e, (batch, N, inputs) -> ĥ, (batch, N, width). Padding comes last, so it can't matter."""
        if not self.gate:
            return self.lstm(embedded)[0]  # type: ignore[no-any-return]
        beta, state = self.start(embedded)
        gated = []
        with torch.autocast(embedded.device.type, enabled=False):  # a step is too small to gain
            for word in torch.split(embedded.float(), 1, dim=1):
                output, beta, state = self.step(word, beta, state)
                gated.append(output)
        return torch.cat(gated, dim=1)

    def start(self, embedded: Tensor) -> tuple[Tensor, State]:
        zeros = embedded.new_zeros(self.lstm.num_layers, len(embedded), self.lstm.hidden_size)
        return torch.ones_like(embedded[:, :1, :1]), (zeros, zeros)

    def step(self, word: Tensor, beta: Tensor, state: State) -> tuple[Tensor, Tensor, State]:
        """ê_t = β_{t−1} e_t, h_t = LSTM(ê_t), β_t = sigmoid(g(h_t)) and ĥ_t = β_t h_t."""
        hidden, hiddens, cells = (beta * word)[:, 0], [], []
        for layer, weights in enumerate(self.lstm.all_weights):  # cheaper than a fused call
            hidden = nn.functional.dropout(hidden, self.lstm.dropout, self.training and layer > 0)
            hidden, cell = torch.lstm_cell(hidden, (state[0][layer], state[1][layer]), *weights)
            hiddens.append(hidden)
            cells.append(cell)
        hidden = hidden[:, None]
        beta = self.gate(hidden).sigmoid() if self.gate else torch.ones_like(beta)
        return beta * hidden, beta, (torch.stack(hiddens), torch.stack(cells))
